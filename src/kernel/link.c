#include "kernel/link.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "core/process.h"
#include "core/socket.h"

enum { FRONT, INTERPRETER };  // the ends of a pipe

static Status refused(void) {
  return FAIL(STATUS_IO, "cannot start the interpreter: %s", strerror(errno));
}

static Status become_interpreter(Link *link, int ends[SOURCES][2]) {
  setsid();
  dup2(ends[FROM_STDOUT][INTERPRETER], STDOUT_FILENO);
  dup2(ends[FROM_STDERR][INTERPRETER], STDERR_FILENO);
  setvbuf(stdout, NULL, _IOLBF, 0);
  link->turn = tmpfile();
  return link->turn && freopen("/dev/null", "r", stdin) ? STATUS_OK : refused();
}

Status link_fork(Link *link) {
  int ends[SOURCES][2];
  if (pipe(ends[FROM_STDOUT]) || pipe(ends[FROM_STDERR]) ||
      socketpair(AF_UNIX, SOCK_STREAM, 0, ends[FROM_LINK]))
    return refused();
  *link = (Link){.interpreter = process_fork()};
  if (link->interpreter < 0) return refused();
  int own = link->interpreter ? FRONT : INTERPRETER;
  for (Source source = 0; source < SOURCES; source++) {
    close(ends[source][!own]);
    link->sources[source] = ends[source][own];
    fcntl(link->sources[source], F_SETFD, FD_CLOEXEC);
  }
  return own == FRONT ? STATUS_OK : become_interpreter(link, ends);
}

static bool send_all(const Link *link, const void *bytes, size_t size) {
  return socket_send(link->sources[FROM_LINK], bytes, size);
}

static bool receive_all(const Link *link, void *bytes, size_t size) {
  return socket_receive(link->sources[FROM_LINK], bytes, size);
}

void link_ask(const Link *link, Task task, const char *code) {
  if (send_all(link, &task, sizeof task)) send_all(link, code, task.size);
}

// An acknowledgement is a task with no type.
void link_acknowledge(const Link *link) { link_ask(link, (Task){0}, ""); }

void link_interrupt(const Link *link) { kill(-link->interpreter, SIGINT); }

bool link_has_ended(const Link *link) {
  siginfo_t ending = {0};
  waitid(P_PID, (id_t)link->interpreter, &ending, WEXITED | WNOHANG | WNOWAIT);
  return ending.si_pid != 0;
}

int link_close(const Link *link) {
  enum { PATIENCE = 1000 };  // milliseconds, in which it closes the script's files
  shutdown(link->sources[FROM_LINK], SHUT_RDWR);
  link_interrupt(link);
  for (int waited = 0; waited < PATIENCE && !link_has_ended(link); waited++)
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
  kill(-link->interpreter, SIGKILL);
  kill(link->interpreter, SIGKILL);  // it may not have its group yet
  int ending = 0;
  waitpid(link->interpreter, &ending, 0);
  return WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending);
}

bool link_await(const Link *link, Task *task, char **code) {
  do {  // a worker that was killed may have left its acknowledgement
    if (!receive_all(link, task, sizeof *task)) return false;
  } while (!*task->type);
  *code = malloc(task->size + 1);
  return *code && receive_all(link, *code, task->size);
}

bool link_send(const Link *link, const char *line, size_t size) {
  fflush(NULL);
  while (lockf(fileno(link->turn), F_LOCK, 0) && errno == EINTR) {
  }
  // The first newline ends whatever a killed worker left half said.
  bool sent = send_all(link, "\n", 1) && send_all(link, line, size) && send_all(link, "\n", 1) &&
              receive_all(link, &(Task){0}, sizeof(Task));
  return lockf(fileno(link->turn), F_ULOCK, 0) == 0 && sent;
}
