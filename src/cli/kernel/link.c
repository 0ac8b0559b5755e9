// The kernel is two processes. The front speaks to Jupyter, and so has ZeroMQ's threads. The
// interpreter has none, so it can fork workers, and the front answers however busy it is.
//
// The front sends one task at a time, after its size. The interpreter and its workers send lines,
// and wait for an empty task in answer to each, which keeps the lines in order with what they
// print.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/interpreter.h"
#include "cli/kernel/kernel.h"
#include "core/interrupt.h"
#include "core/process.h"
#include "core/socket.h"

static pid_t interpreter, launcher;
static int line;    // this process's end of the link
static FILE *turn;  // locked by whichever process is sending

// The front's side.

static volatile sig_atomic_t is_at_work;  // Jupyter's interrupt counts only with work to stop

static void pass_interrupt(int number) {
  if (is_at_work) kill(-interpreter, number);
}

static int interrupt(lua_State *L) {
  (void)L;
  pass_interrupt(SIGINT);
  return 0;
}

static int send_task(lua_State *L) {
  size_t size;
  const char *task = luaL_checklstring(L, 1, &size);
  is_at_work = lua_toboolean(L, 2);
  if (socket_send(line, &size, sizeof size)) socket_send(line, task, size);
  return 0;
}

static int read_waiting(lua_State *L) {
  static char bytes[1 << 20];  // more than a pipe holds
  struct pollfd source = {.fd = (int)luaL_checkinteger(L, 1), .events = POLLIN};
  ssize_t size = poll(&source, 1, 0) > 0 ? read(source.fd, bytes, sizeof bytes) : -1;
  lua_pushlstring(L, bytes, size > 0 ? (size_t)size : 0);
  lua_pushboolean(L, size == 0);
  return 2;
}

static bool has_ended(void) {
  siginfo_t ending = {0};
  waitid(P_PID, (id_t)interpreter, &ending, WEXITED | WNOHANG | WNOWAIT);
  return ending.si_pid != 0;
}

static int who_has_gone(lua_State *L) {
  lua_pushboolean(L, has_ended());
  lua_pushboolean(L, getppid() != launcher);
  return 2;
}

static int end_interpreter(lua_State *L) {
  enum { PATIENCE = 1000 };  // milliseconds, in which it closes the script's files
  is_at_work = false;
  shutdown(line, SHUT_RDWR);
  kill(-interpreter, SIGINT);
  for (int waited = 0; waited < PATIENCE && !has_ended(); waited++)
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
  kill(-interpreter, SIGKILL);
  kill(interpreter, SIGKILL);  // it may not have its group yet
  int ending = 0;
  waitpid(interpreter, &ending, 0);
  lua_pushinteger(L, WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending));
  return 1;
}

// The interpreter's side.

// The first newline ends whatever a killed worker left half said.
static bool say(const char *words, size_t size) {
  fflush(NULL);
  while (lockf(fileno(turn), F_LOCK, 0) && errno == EINTR) {
  }
  bool sent = socket_send(line, "\n", 1) && socket_send(line, words, size) &&
              socket_send(line, "\n", 1) && socket_receive(line, &size, sizeof size);
  return lockf(fileno(turn), F_ULOCK, 0) == 0 && sent;
}

static int send_line(lua_State *L) {
  const char *words = luaL_checkstring(L, 1);
  if (!say(words, lua_rawlen(L, 1))) raise_error(L, "the kernel is shutting down");
  return 0;
}

// False once the front has gone.
static bool push_task(lua_State *L) {
  size_t size = 0;
  while (size == 0) {  // a worker that was killed may have left its empty one
    if (!socket_receive(line, &size, sizeof size)) return false;
  }
  luaL_Buffer task;
  bool is_whole = socket_receive(line, luaL_buffinitsize(L, &task, size), size);
  luaL_pushresultsize(&task, size);
  return is_whole;
}

static void let_interrupts_in(bool welcome) {
  sigset_t interrupts;
  sigemptyset(&interrupts);
  sigaddset(&interrupts, SIGINT);
  sigprocmask(welcome ? SIG_UNBLOCK : SIG_BLOCK, &interrupts, NULL);
}

// Forgets any that came too late for the work that it was meant for.
static void shut_interrupts_out(void) {
  let_interrupts_in(true);
  let_interrupts_in(false);
  interrupt_clear();
}

static int serve(lua_State *L) {
  enum { ANSWER = 1, FAILURE };
  for (shut_interrupts_out();; shut_interrupts_out()) {
    lua_settop(L, FAILURE);
    lua_pushvalue(L, FAILURE);
    lua_pushvalue(L, ANSWER);
    if (!push_task(L)) return 0;
    let_interrupts_in(true);
    bool failed = lua_pcall(L, 1, 1, 0) != LUA_OK;
    shut_interrupts_out();
    if (failed) lua_call(L, 1, 1);
    say(lua_tostring(L, -1), lua_rawlen(L, -1));
  }
}

static void require_that(lua_State *L, bool has_worked) {
  if (!has_worked) raise_error(L, "cannot start the interpreter: %s", strerror(errno));
}

static int fork_interpreter(lua_State *L) {
  enum { OUTPUT, ERRORS, LINK, SOURCES };
  int ends[SOURCES][2];
  require_that(L, !pipe(ends[OUTPUT]) && !pipe(ends[ERRORS]) &&
                      !socketpair(AF_UNIX, SOCK_STREAM, 0, ends[LINK]));
  launcher = getppid();
  interpreter = process_fork();
  require_that(L, interpreter >= 0);
  int own = interpreter ? 0 : 1;
  for (int i = 0; i < SOURCES; i++) {
    close(ends[i][!own]);
    fcntl(ends[i][own], F_SETFD, FD_CLOEXEC);
    lua_pushinteger(L, ends[i][own]);
  }
  line = ends[LINK][own];
  if (interpreter) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = pass_interrupt, .sa_flags = SA_RESTART},
              NULL);
    return SOURCES;
  }
  // Jupyter has a button to end the kernel, so a second interrupt must not.
  sigaction(SIGINT, &(struct sigaction){.sa_handler = interpreter_interrupt}, NULL);
  setsid();
  dup2(ends[OUTPUT][own], STDOUT_FILENO);
  dup2(ends[ERRORS][own], STDERR_FILENO);
  setvbuf(stdout, NULL, _IOLBF, 0);
  turn = tmpfile();
  require_that(L, turn && freopen("/dev/null", "r", stdin));
  return 0;
}

void bind_link(lua_State *L) {
  library_add(L, "internal.host.kernel",
              (luaL_Reg[]){{"fork", fork_interpreter},
                           {"interrupt", interrupt},
                           {"send_task", send_task},
                           {"read", read_waiting},
                           {"who_has_gone", who_has_gone},
                           {"end_interpreter", end_interpreter},
                           {"send", send_line},
                           {"serve", serve},
                           {0}});
}
