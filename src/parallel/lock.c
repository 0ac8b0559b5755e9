#include "parallel/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  char host[256];
  long process, job, restarts;  // the last two are Slurm's, or 0
} Holder;

static char held[PATH_MAX];  // the path that is locked by a file
static pid_t held_by;

static long slurm_number(const char *name) {
  const char *text = getenv(name);
  return text ? strtol(text, NULL, 10) : 0;
}

// Of a process on another machine nothing can be known, unless its job has since been requeued.
static bool is_free(const char *lock, const Holder *self) {
  Holder other = {0};
  FILE *file = fopen(lock, "r");
  if (!file) return errno == ENOENT;
  bool is_whole = fread(&other, sizeof other, 1, file) == 1;
  fclose(file);
  if (!is_whole) return false;
  if (other.job == self->job && other.restarts < self->restarts) return true;
  if (memcmp(other.host, self->host, sizeof other.host) != 0) return false;
  return other.process == self->process || (kill((pid_t)other.process, 0) && errno == ESRCH);
}

static void release_held(void) { lock_release(held); }

// Only one process can make the claim, so only one at a time judges the old lock and replaces it.
static Status take_by_file(const char *path) {
  char lock[PATH_MAX + 16], claim[PATH_MAX + 16];
  snprintf(lock, sizeof lock, "%s.lock", path);
  snprintf(claim, sizeof claim, "%s.claim", path);
  Holder self = {"", getpid(), slurm_number("SLURM_JOB_ID"), slurm_number("SLURM_RESTART_COUNT")};
  gethostname(self.host, sizeof self.host - 1);
  release_held();
  int file = open(claim, O_WRONLY | O_CREAT | O_EXCL, 0666);
  bool is_busy = file < 0 ? errno == EEXIST : !is_free(lock, &self);
  bool is_written = file >= 0 && write(file, &self, sizeof self) == sizeof self;
  if (file >= 0 && !close(file) && is_written && !is_busy && !rename(claim, lock)) {
    if (!held_by) atexit(release_held);
    held_by = getpid();
    snprintf(held, sizeof held, "%s", path);
    return STATUS_OK;
  }
  int problem = errno;
  if (file >= 0) unlink(claim);
  if (!is_busy) return FAIL(STATUS_IO, "cannot write '%s': %s", lock, strerror(problem));
  return FAIL(STATUS_IO, "another process may still be running with '%s': if none is, delete '%s'",
              path, file < 0 ? claim : lock);
}

Status lock_take(int file, const char *path) {
  if (!fcntl(file, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}))
    return STATUS_OK;
  if (errno != EAGAIN && errno != EACCES) return take_by_file(path);
  return FAIL(STATUS_IO, "another process is still running with '%s'", path);
}

void lock_release(const char *path) {
  if (!*held || held_by != getpid() || strcmp(path, held) != 0) return;
  char lock[PATH_MAX + 16];
  snprintf(lock, sizeof lock, "%s.lock", path);
  unlink(lock);
  *held = '\0';
}
