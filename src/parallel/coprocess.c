#include "parallel/coprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/confine.h"
#include "core/interrupt.h"
#include "core/memory.h"
#include "core/process.h"

enum { INPUT, OUTPUT, ERRORS, LIFELINE, PIPES };
enum { READ, WRITE };
enum {
  CHUNK = 65536,
  LAST_WORDS = 300,
  LOOK_MILLISECONDS = 100,
  GRACE_SECONDS = 1,
  PATIENCE_SECONDS = 10
};

struct Coprocess {
  pid_t owner, pid;
  int pipes[PIPES][2];  // we keep both ends of its input, so that a write raises no SIGPIPE
  bool is_ready, has_answered;
  char *answer;
  size_t capacity;
  char said[LAST_WORDS + 1];
};

static void close_end(int *end) {
  if (*end >= 0) close(*end);
  *end = -1;
}

// It leads a group of its own. When the lifeline closes, however we end, SIGIO ends all the group.
static _Noreturn void become(const Coprocess *coprocess, char *const *words) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);  // process_fork's would outlast exec
  setpgid(0, 0);
  int lifeline = dup(coprocess->pipes[LIFELINE][READ]);
  fcntl(lifeline, F_SETOWN, -getpid());
  fcntl(lifeline, F_SETFL, O_ASYNC);
  for (int i = INPUT; i <= ERRORS; i++) dup2(coprocess->pipes[i][i == INPUT ? READ : WRITE], i);
  execvp(words[0], words);
  dprintf(STDERR_FILENO, "dgca cannot start %s: %s\n", words[0], strerror(errno));
  _exit(127);
}

Status coprocess_start(char *const *words, Coprocess **result) {
  if (file_is_confined()) return FAIL(STATUS_INVALID, "the sandbox cannot start a program");
  TRY(ALLOCATE_ZEROED(*result, 1));
  Coprocess *coprocess = *result;
  memset(coprocess->pipes, -1, sizeof coprocess->pipes);
  coprocess->owner = getpid();
  bool has_pipes = true;
  for (int i = 0; has_pipes && i < PIPES; i++) {
    has_pipes = pipe(coprocess->pipes[i]) == 0;
    for (int end = READ; end <= WRITE; end++)
      fcntl(coprocess->pipes[i][end], F_SETFD, has_pipes * FD_CLOEXEC);
  }
  pid_t pid = has_pipes ? process_fork() : -1;
  if (pid < 0) return FAIL(STATUS_IO, "cannot start %s: %s", words[0], strerror(errno));
  if (pid == 0) become(coprocess, words);
  setpgid(pid, pid);
  close_end(&coprocess->pipes[OUTPUT][WRITE]);
  close_end(&coprocess->pipes[ERRORS][WRITE]);
  fcntl(coprocess->pipes[INPUT][WRITE], F_SETFL, O_NONBLOCK);
  coprocess->pid = pid;
  coprocess->is_ready = true;
  return STATUS_OK;
}

bool coprocess_is_ready(const Coprocess *coprocess) {
  return coprocess->is_ready && coprocess->owner == getpid();
}

const char *coprocess_last_words(const Coprocess *coprocess) { return coprocess->said; }

// Returns whether there were any.
static bool pass_on_errors(Coprocess *coprocess, int milliseconds) {
  int *end = &coprocess->pipes[ERRORS][READ];
  if (poll(&(struct pollfd){.fd = *end, .events = POLLIN}, 1, milliseconds) < 1) return false;
  char text[LAST_WORDS + CHUNK];
  size_t kept = strlen(coprocess->said);
  ssize_t got = read(*end, (char *)memcpy(text, coprocess->said, kept) + kept, CHUNK);
  if (got == 0) close_end(end);
  if (got <= 0) return false;
  fwrite(text + kept, 1, (size_t)got, stderr);
  int size = (int)kept + (int)got, shown = size < LAST_WORDS ? size : LAST_WORDS;
  snprintf(coprocess->said, sizeof coprocess->said, "%.*s", shown, text + size - shown);
  return true;
}

// It is left to be reaped, so that its group's number cannot pass to another.
static bool has_ended(const Coprocess *coprocess) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)coprocess->pid, &info, WEXITED | WNOHANG | WNOWAIT) || info.si_pid;
}

// Returns how it ended, as waitpid gives it.
static int stop(Coprocess *coprocess, double grace) {
  close_end(&coprocess->pipes[INPUT][WRITE]);
  for (double end = clock_seconds() + grace; clock_seconds() < end;) {
    if (!pass_on_errors(coprocess, 1) && has_ended(coprocess) && !pass_on_errors(coprocess, 0))
      break;
  }
  kill(-coprocess->pid, SIGKILL);
  int ending = 0;
  while (waitpid(coprocess->pid, &ending, 0) < 0 && errno == EINTR) {
  }
  coprocess->pid = 0;
  return ending;
}

void coprocess_free(Coprocess *coprocess) {
  if (!coprocess) return;
  if (coprocess->pid && coprocess->owner == getpid())
    stop(coprocess, coprocess->is_ready * GRACE_SECONDS);
  for (int i = 0; i < 2 * PIPES; i++) close_end(&coprocess->pipes[i / 2][i % 2]);
  memory_free(coprocess->answer);
  memory_free(coprocess);
}

static Status report_end(Coprocess *coprocess) {
  int ending = stop(coprocess, GRACE_SECONDS);
  if (WIFSIGNALED(ending))
    return FAIL(STATUS_IO, "died of signal %d (%s)", WTERMSIG(ending), strsignal(WTERMSIG(ending)));
  return FAIL(STATUS_IO, "ended with status %d, and no answer", WEXITSTATUS(ending));
}

// One line too many would put every later answer with the wrong question.
static Status report_surplus(const char *text, size_t size) {
  return FAIL(STATUS_IO,
              "wrote more than one line for a call (other text belongs on standard error): %.*s",
              size < LAST_WORDS ? (int)size : LAST_WORDS, text);
}

// A program that has taken a question's first byte has written all that it will for the last one.
static Status send_first_byte(Coprocess *coprocess, const char *line, size_t *sent) {
  enum { SPINS = 200 };
  *sent = write(coprocess->pipes[INPUT][WRITE], line, 1) == 1;
  for (int unread = 1, tries = 0; unread; tries++) {
    TRY(interrupt_check());
    if (tries < SPINS) {
      sched_yield();
    } else if (poll(&(struct pollfd){coprocess->pipes[OUTPUT][READ], POLLIN, 0}, 1, 1) > 0 ||
               (!pass_on_errors(coprocess, 0) && has_ended(coprocess))) {
      break;
    }
    if (ioctl(coprocess->pipes[INPUT][READ], FIONREAD, &unread)) break;
  }
  return STATUS_OK;
}

Status coprocess_ask(Coprocess *coprocess, const char *name, const char *line, size_t size,
                     const char **answer, size_t *answer_size) {
  coprocess->is_ready = false;
  size_t sent = 0, got = 0;
  const char *line_end = NULL;
  if (coprocess->has_answered) TRY(send_first_byte(coprocess, line, &sent));
  for (int idle = 0; !line_end;) {
    TRY(interrupt_check());
    struct pollfd ends[] = {{sent < size ? coprocess->pipes[INPUT][WRITE] : -1, POLLOUT, 0},
                            {coprocess->pipes[OUTPUT][READ], POLLIN, 0},
                            {coprocess->pipes[ERRORS][READ], POLLIN, 0}};
    int ready = poll(ends, LIFELINE, LOOK_MILLISECONDS);
    if (ready == 0 && has_ended(coprocess)) return report_end(coprocess);
    if (ready == 0 && !coprocess->has_answered &&
        ++idle == PATIENCE_SECONDS * 1000 / LOOK_MILLISECONDS)
      fprintf(stderr, "dgca: '%s' has not answered yet: it must flush each line that it writes\n",
              name);
    if (ends[ERRORS].revents) pass_on_errors(coprocess, 0);
    if (ends[OUTPUT].revents) {
      TRY(RESERVE(coprocess->answer, coprocess->capacity, got + CHUNK));
      ssize_t more = read(ends[OUTPUT].fd, coprocess->answer + got, CHUNK);
      if (more <= 0) return report_end(coprocess);
      line_end = memchr(coprocess->answer + got, '\n', (size_t)more);
      got += (size_t)more;
      if (line_end && (sent < size || line_end + 1 < coprocess->answer + got))
        return report_surplus(coprocess->answer, got);
    } else if (ends[INPUT].revents) {
      ssize_t more = write(ends[INPUT].fd, line + sent, size - sent);
      sent += more > 0 ? (size_t)more : 0;
    }
  }
  *answer = coprocess->answer;
  *answer_size = got - 1;
  coprocess->is_ready = coprocess->has_answered = true;
  return STATUS_OK;
}
