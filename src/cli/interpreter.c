#include "cli/interpreter.h"

#include <errno.h>
#include <libgen.h>
#include <lualib.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "bind/module.h"
#include "bind/support/object.h"
#include "core/interrupt.h"
#include "core/json.h"
#include "core/process.h"
#include "core/quota.h"
#include "network/linear.h"

extern char **environ;

static lua_State *volatile running;

static void stop_script(lua_State *L, lua_Debug *event) {
  (void)event;
  lua_sethook(L, NULL, 0, 0);
  check(L, interrupt_check());  // the engine may have answered the request already
  if (!ferror(stdout)) return;
  clearerr(stdout);
  raise_error(L, "cannot write to standard output: %s", strerror(EPIPE));
}

// Also the answer to a closed pipe: print reports nothing, and a silent death explains nothing.
static void stop_soon(int number) {
  (void)number;
  lua_sethook(running, stop_script, LUA_MASKCALL | LUA_MASKRET | LUA_MASKCOUNT, 1);
}

void interpreter_interrupt(int number) {
  interrupt_request();
  stop_soon(number);
}

// host.within(coroutine, f, ...) calls f, which runs that coroutine. Each thread has its own hook.
static int within(lua_State *L) {
  luaL_checkany(L, 2);
  lua_State *outer = running;
  if (lua_isthread(L, 1)) running = lua_tothread(L, 1);
  if (interrupt_is_pending()) stop_soon(SIGINT);
  bool failed = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0) != LUA_OK;
  running = outer;
  if (interrupt_is_pending()) stop_soon(SIGINT);
  return failed ? lua_error(L) : lua_gettop(L) - 1;
}

// A request that nothing has answered by the next one ends the process: a script's coroutine in a
// loop never sees the main thread's hook.
static void on_interrupt(int number) {
  if (interrupt_is_pending()) {
    signal(number, SIG_DFL);
    raise(number);
  }
  interpreter_interrupt(number);
}

// os.execute. Lua's own is C's system(), which ignores Ctrl-C for as long as the command runs.
static int execute(lua_State *L) {
  char *words[] = {"sh", "-c", (char *)luaL_optstring(L, 1, NULL), NULL};
  if (!words[2]) {
    lua_pushboolean(L, true);  // there is a shell
    return 1;
  }
  pid_t child;
  int ending = -1;
  errno = posix_spawn(&child, "/bin/sh", NULL, NULL, words, environ);
  while (!errno && waitpid(child, &ending, 0) < 0) {
    if (errno == EINTR) errno = 0;
  }
  return luaL_execresult(L, ending);
}

// What package.path and package.cpath would be with no LUA_PATH. Only the library knows: luaconf.h
// need not agree with it.
static void note_default_paths(lua_State *L) {
  lua_State *plain = luaL_newstate();
  if (!plain) raise_status(L, STATUS_NO_MEMORY);
  lua_pushboolean(plain, true);
  lua_setfield(plain, LUA_REGISTRYINDEX, "LUA_NOENV");
  luaL_requiref(plain, LUA_LOADLIBNAME, luaopen_package, false);
  lua_getfield(plain, 1, "path");
  lua_getfield(plain, 1, "cpath");
  library_push(L, "internal.host");
  set_string(L, "default_path", lua_tostring(plain, 2));
  set_string(L, "default_cpath", lua_tostring(plain, 3));
  lua_close(plain);
}

typedef struct {
  int argc;
  char **argv;
  const char *entry;
  lua_CFunction prepare;
} Launch;

// A build on conda's packages finds their gnuplot, though their environment is not active. The
// archive has its own, with a font, in a folder that is relative to the interpreter's.
static void extend_path(lua_State *L, const char *own_name) {
  const char *folder = getenv("DGCA_PROGRAMS"), *path = getenv("PATH");
  if (!folder) folder = DGCA_PROGRAMS;
  if (!*folder) return;
  if (*folder != '/') {
    char *self = process_find_program(own_name);
    if (!self) return;
    folder = lua_pushfstring(L, "%s/%s", dirname(self), folder);
    free(self);
    setenv("FONTCONFIG_FILE", lua_pushfstring(L, "%s/fonts.conf", folder), false);
  }
  setenv("PATH", lua_pushfstring(L, "%s:%s", path ? path : "/usr/bin:/bin", folder), true);
}

static int launch(lua_State *L) {
  static const luaL_Reg host_functions[] = {{"read_line", host_read_line},
                                            {"sample", host_sample},
                                            {"confine", host_confine},
                                            {"within", within},
                                            {0}};
  const Launch *given = lua_touserdata(L, 1);
  extend_path(L, given->argv[0]);
  luaL_openlibs(L);
  lua_getglobal(L, LUA_OSLIBNAME);
  luaL_setfuncs(L, (luaL_Reg[]){{"execute", execute}, {0}}, 0);
  luaL_requiref(L, "dgca", luaopen_dgca, true);
  library_add(L, "internal.host", host_functions);
  note_default_paths(L);

  lua_gc(L, LUA_GCGEN, 0, 0);  // as lua does: most runs die young
  running = L;
  sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
  sigaction(SIGPIPE, &(struct sigaction){.sa_handler = stop_soon}, NULL);
  if (given->prepare) given->prepare(L);
  lua_getglobal(L, "require");
  lua_pushstring(L, given->entry);
  lua_call(L, 1, 1);
  lua_createtable(L, given->argc, 1);
  for (int i = 0; i < given->argc; i++) {
    lua_pushstring(L, given->argv[i]);
    lua_rawseti(L, -2, i);
  }
  lua_call(L, 1, 1);
  return 1;
}

static bool has_started;

// OpenBLAS asks for its number of threads before main, and reserves over 100 MB for each. No setenv
// comes early enough, so the C library's getenv is replaced by one that has the answer till then.
__attribute__((visibility("default"))) char *getenv(const char *name) {
  if (!has_started && strcmp(name, "OPENBLAS_NUM_THREADS") == 0) return "1";
  size_t length = strlen(name);
  for (char **entry = environ; entry && *entry; entry++)
    if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=') return *entry + length + 1;
  return NULL;
}

// Settings of the whole process, which the module leaves to its host.
static void tune_libraries(void) {
  has_started = true;
  count_json_memory();
  linear_use_one_thread();
  quota_limit_memory(1);
#ifdef __GLIBC__
  // Graphs come and go by the thousand: pages handed back would only be faulted in again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

int interpreter_main(int argc, char **argv, const char *entry, lua_CFunction prepare) {
  tune_libraries();
  lua_State *L = luaL_newstate();
  if (!L) {
    fputs("dgca: not enough memory\n", stderr);
    return EXIT_FAILURE;
  }
  lua_pushcfunction(L, launch);
  lua_pushlightuserdata(L, &(Launch){argc, argv, entry, prepare});
  bool failed = lua_pcall(L, 1, 1, 0) != LUA_OK;
  if (failed) fprintf(stderr, "dgca: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "failed");
  int status = failed ? EXIT_FAILURE : (int)lua_tointeger(L, -1);
  signal(SIGINT, SIG_DFL);
  signal(SIGPIPE, SIG_IGN);
  lua_close(L);
  if (fflush(stdout) || ferror(stdout)) {  // print itself reports nothing
    fprintf(stderr, "dgca: cannot write to standard output: %s\n", strerror(errno));
    return EXIT_FAILURE;
  }
  return status;
}
