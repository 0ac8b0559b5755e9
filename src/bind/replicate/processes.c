// dgca.internal.replicate.fork and dgca.internal.replicate.wait: whole copies of the interpreter,
// one for each seed.
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bind/support/object.h"
#include "core/confine.h"
#include "core/interrupt.h"
#include "core/process.h"

static int fork_logged(lua_State *L) {
  const char *path = value_string(L, 1, "log");
  if (file_is_confined()) raise_error(L, "the sandbox cannot start a process");
  int log = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  if (log < 0) raise_error(L, "cannot write '%s': %s", path, strerror(errno));
  fflush(NULL);  // or the copy would write what is buffered again
  pid_t pid = process_fork();
  int problem = errno;
  if (pid == 0) {
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
  }
  close(log);
  if (pid < 0) raise_error(L, "cannot start a process: %s (try a smaller -j)", strerror(problem));
  lua_pushinteger(L, pid);
  return 1;
}

// Ctrl-C at a terminal reaches the copies too, and they are given the time to keep their work.
static int wait_for_one(lua_State *L) {
  int ending;
  pid_t pid = wait(&ending);
  if (pid < 0 && errno == EINTR) {
    while (wait(NULL) > 0) {
    }
  }
  check(L, interrupt_check());
  if (pid < 0) raise_error(L, "cannot wait for a process: %s", strerror(errno));
  lua_pushinteger(L, pid);
  lua_pushinteger(L, WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending));
  return 2;
}

void bind_replicate(lua_State *L) {
  library_add(L, "internal.replicate",
              (luaL_Reg[]){{"fork", fork_logged}, {"wait", wait_for_one}, {0}});
}
