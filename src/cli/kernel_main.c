// dgca-kernel: the interpreter, with host.kernel, behind a front that speaks to Jupyter.
#include <signal.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "bind/support/object.h"
#include "cli/interpreter.h"
#include "core/interrupt.h"
#include "core/process.h"
#include "kernel/front.h"
#include "kernel/spec.h"

static const char usage[] =
    "usage: dgca-kernel --install [--prefix DIR] [options]   register the kernel with Jupyter\n"
    "       dgca-kernel -f CONNECTION_FILE [options]         serve; Jupyter runs this\n"
    "It is registered for this user, or else under DIR, such as a conda environment. The options\n"
    "are dgca's own, such as -j auto, and hold for every notebook.\n";

static Link link_to_front;

// host.kernel.send(line)
static int send_line(lua_State *L) {
  size_t size;
  const char *line = luaL_checklstring(L, 1, &size);
  if (!link_send(&link_to_front, line, size)) raise_error(L, "the kernel is shutting down");
  return 0;
}

// host.kernel.base64(bytes)
static int base64(lua_State *L) {
  size_t size;
  const unsigned char *bytes = (const unsigned char *)luaL_checklstring(L, 1, &size);
  size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
  char *text = push_scratch(L, room, 1);
  lua_pushstring(L, sodium_bin2base64(text, room, bytes, size, sodium_base64_VARIANT_ORIGINAL));
  return 1;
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

// host.kernel.serve(answer, failure). The line to reply with comes from answer(type, code,
// number, expressions), or from failure(problem), which cannot be interrupted. So every task gets
// one reply.
static int serve(lua_State *L) {
  enum { ANSWER = 1, FAILURE };
  Task task;
  char *code = NULL;
  for (shut_interrupts_out(); link_await(&link_to_front, &task, &code); shut_interrupts_out()) {
    lua_settop(L, FAILURE);
    lua_pushvalue(L, FAILURE);
    lua_pushvalue(L, ANSWER);
    lua_pushstring(L, task.type);
    lua_pushlstring(L, code, task.code_size);
    lua_pushinteger(L, task.number);
    lua_pushlstring(L, code + task.code_size, task.size - task.code_size);
    free(code);
    code = NULL;
    let_interrupts_in(true);
    bool failed = lua_pcall(L, 4, 1, 0) != LUA_OK;
    shut_interrupts_out();
    if (failed) lua_call(L, 1, 1);
    link_send(&link_to_front, lua_tostring(L, -1), lua_rawlen(L, -1));
  }
  free(code);
  return 0;
}

static int prepare(lua_State *L) {
  library_add(L, "internal.host.kernel",
              (luaL_Reg[]){{"send", send_line}, {"serve", serve}, {"base64", base64}, {0}});
  // Jupyter has a button to end the kernel, so a second interrupt must not.
  sigaction(SIGINT, &(struct sigaction){.sa_handler = interpreter_interrupt}, NULL);
  return 0;
}

// Removes a flag from the words, with its value if `has_value`. Returns the last word removed.
static char *take(char **words, const char *flag, bool has_value) {
  for (words++; *words && strcmp(*words, flag) != 0;) words++;
  char *taken = *words ? words[has_value] : NULL;
  if (!taken) return NULL;
  while ((*words = words[1 + has_value])) words++;
  return taken;
}

static int count_of(char *const *words) {
  int count = 0;
  while (words[count]) count++;
  return count;
}

static int prepare_trial(lua_State *L) {
  library_push(L, "internal.host");
  set_boolean(L, "only_checks_options", true);
  return 0;
}

static int report(Status status, int exit_status) {
  if (status) fprintf(stderr, "dgca-kernel: %s\n", status_message());
  return status ? EXIT_FAILURE : exit_status;
}

static int install(char **words) {
  const char *prefix = take(words, "--prefix", true);
  take(words, "--user", false);  // what other kernels call the default
  char *program = process_find_program(words[0]);
  if (!program) return report(FAIL(STATUS_IO, "start this by its full path to register it"), 0);
  words[0] = program;
  SCOPED_TEXT path = {0};
  int exit_status = interpreter_main(count_of(words), words, prepare_trial);
  if (!exit_status) exit_status = report(spec_install(prefix, words, &path), EXIT_SUCCESS);
  if (!exit_status) printf("Registered the kernel \"dgca\" in %s\n", path.bytes);
  free(program);
  return exit_status;
}

static int start(const char *connection_file, char **words) {
  int exit_status = EXIT_SUCCESS;
  Status status = link_fork(&link_to_front);
  if (!status && !link_to_front.interpreter)
    return interpreter_main(count_of(words), words, prepare);
  if (!status) status = front_serve(connection_file, &link_to_front, &exit_status);
  return report(status, exit_status);
}

int main(int argc, char **argv) {
  (void)argc;
  if (take(argv, "-h", false) || take(argv, "--help", false)) return fputs(usage, stdout) == EOF;
  if (take(argv, "--install", false)) return install(argv);
  const char *connection_file = take(argv, "-f", true);
  if (connection_file) return start(connection_file, argv);
  fputs(usage, stderr);
  return 2;
}
