#include "core/process.h"

#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

static pid_t parent;

static void end_if_orphaned(int number) {
  (void)number;
  if (getppid() != parent) _exit(EXIT_FAILURE);
}

static bool system_ends_orphans(void) {
#ifdef __linux__
  return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
#else
  return false;
#endif
}

// The timer runs only while the copy computes, so it cuts no wait short. It is a last resort, since
// on Linux it would make the processor's clock move in steps of milliseconds.
pid_t process_fork(void) {
  pid_t self = getpid(), child = fork();
  if (child != 0) return child;
  parent = self;
  if (!system_ends_orphans()) {
    const struct timeval often = {.tv_usec = 100000};
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = end_if_orphaned, .sa_flags = SA_RESTART},
              NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){often, often}, NULL);
  }
  end_if_orphaned(0);
  return 0;
}

char *process_find_program(const char *name) {
  if (strchr(name, '/')) return realpath(name, NULL);
  for (const char *folder = getenv("PATH"); folder;) {
    int length = (int)strcspn(folder, ":");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s%s", length, folder, length ? "/" : "", name);
    struct stat info;
    if (!stat(path, &info) && S_ISREG(info.st_mode) && !access(path, X_OK))
      return realpath(path, NULL);
    folder = folder[length] ? folder + length + 1 : NULL;
  }
  return NULL;
}
