#include "core/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "core/memory.h"

FileListener file_listener;

static Status refused(const char *verb, const char *path) {
  TRY(interrupt_check());
  return FAIL(STATUS_IO, "cannot %s '%s': %s", verb, path, strerror(errno));
}

static Status read_all(int file, const char *path, char **bytes, size_t *size) {
  struct stat info;
  if (fstat(file, &info)) return refused("read", path);
  size_t capacity = 0, expected = (size_t)info.st_size;  // 0 for a pipe
  for (*size = 0; expected <= MAX_FILE_BYTES; expected = *size) {
    TRY(RESERVE(*bytes, capacity, expected + 2));
    ssize_t got = read(file, *bytes + *size, capacity - *size - 1);
    if (got < 0) return refused("read", path);
    *size += (size_t)got;
    (*bytes)[*size] = '\0';
    if (got == 0) return STATUS_OK;
  }
  return FAIL(STATUS_INVALID, "cannot read '%s': it is over the limit of %d MB", path,
              MAX_FILE_BYTES >> 20);
}

Status file_read(const char *path, char **bytes, size_t *size) {
  *bytes = NULL;
  char source[PATH_MAX];
  errno = ENAMETOOLONG;
  if (snprintf(source, sizeof source, "%s", path) >= PATH_MAX) return refused("read", path);
  if (file_listener.context) TRY(file_listener.will_read(file_listener.context, source));
  TRY(file_permit(source, FILE_READ));
  int file = open(source, O_RDONLY | O_CLOEXEC);
  if (file < 0) return refused("read", path);
  Status status = read_all(file, path, bytes, size);
  close(file);
  if (status) {
    memory_free(*bytes);
    *bytes = NULL;
  }
  return status;
}

static bool write_and_close(int file, const char *bytes, size_t size, bool durable) {
  if (file < 0) return false;
  ssize_t written = 0;
  while (size && (written = write(file, bytes, size)) >= 0) {
    bytes += written;
    size -= (size_t)written;
  }
  bool whole = written >= 0 && (!durable || fsync(file) == 0);
  return close(file) == 0 && whole;
}

Status file_write(const char *path, const void *bytes, size_t size) {
  TRY(file_permit(path, FILE_WRITE));
  bool taken = false;
  if (file_listener.context)
    TRY(file_listener.will_write(file_listener.context, path, bytes ? bytes : "", size, &taken));
  if (taken) return STATUS_OK;
  struct stat info;
  bool exists = stat(path, &info) == 0;
  if (exists && !S_ISREG(info.st_mode)) {  // a pipe or a device must not be replaced
    bool sent = write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, size, false);
    return sent ? STATUS_OK : refused("write", path);
  }
  char resolved[PATH_MAX], part[PATH_MAX + 32];
  const char *target = exists ? realpath(path, resolved) : path;  // a link stays a link
  if (!target || (exists && access(target, W_OK))) return refused("write", path);
  sigset_t stops, before;  // held back meanwhile, so that only `kill -9` can leave the part behind
  sigemptyset(&stops);
  sigaddset(&stops, SIGTERM);
  sigaddset(&stops, SIGHUP);
  sigprocmask(SIG_BLOCK, &stops, &before);
  snprintf(part, sizeof part, "%s.%ld.part", target, (long)getpid());
  int file = open(part, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (file >= 0 && exists) fchmod(file, info.st_mode & 0777);
  bool done = write_and_close(file, bytes, size, true) && rename(part, target) == 0;
  Status status = done ? STATUS_OK : refused("write", path);
  if (!done) unlink(part);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return status;
}
