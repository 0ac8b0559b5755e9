// GNU readline, for the REPL: editing, history and completion.
#include <stdio.h>
// readline.h needs FILE declared first.
#include <errno.h>
#include <readline/history.h>
#include <readline/readline.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <unistd.h>

#include "bind/support/object.h"
#include "cli/interpreter.h"
#include "core/confine.h"
#include "core/interrupt.h"

enum { COMPLETER = 2, HISTORY_LINES = 1000 };

// Readline's callbacks carry no context.
static lua_State *reading;
static char *line, *history_path;
static bool line_ended;

// The completer is called once for each word, and its list stays on the stack meanwhile.
static char *next_match(const char *word, int found) {
  if (!found) {
    lua_settop(reading, COMPLETER);
    lua_pushvalue(reading, COMPLETER);
    lua_pushlstring(reading, rl_line_buffer, (size_t)rl_point);
    lua_pushstring(reading, word);
    lua_pcall(reading, 2, 1, 0);
  }
  if (!lua_istable(reading, -1)) return NULL;
  bool listed = lua_rawgeti(reading, -1, found + 1) == LUA_TSTRING;
  char *match = listed ? strdup(lua_tostring(reading, -1)) : NULL;
  lua_pop(reading, 1);
  return match;
}

// Within quotes, readline's own completion of file names is the useful one.
static char **complete(const char *word, int start, int end) {
  (void)start;
  (void)end;
  if (rl_completion_quote_character) return NULL;
  rl_attempted_completion_over = 1;
  rl_completion_append_character = '\0';
  return rl_completion_matches(word, next_match);
}

static void set_up(void) {
  static char word_breaks[] = " \t\n\"'=+-*/%^#<>~&|,;(){}[]";
  rl_readline_name = "dgca";
  rl_catch_signals = rl_catch_sigwinch = 0;
  rl_change_environment = 0;  // LINES and COLUMNS would go stale, and be believed
  rl_attempted_completion_function = complete;
  rl_completer_word_break_characters = word_breaks;
  rl_completer_quote_characters = "\"'";
  rl_initialize();
  // A sandboxed script must neither see nor add to what the user has typed.
  if (file_is_confined() || !isatty(STDIN_FILENO)) return;
  history_path = tilde_expand("~/.dgca_history");
  history_truncate_file(history_path, HISTORY_LINES);
  read_history(history_path);
}

// Each line is stored at once, so that neither a crash nor another REPL loses it.
static void remember(const char *text) {
  const HIST_ENTRY *last = history_get(history_base + history_length - 1);
  if (!*text || (last && strcmp(last->line, text) == 0)) return;
  add_history(text);
  if (history_path && append_history(1, history_path) == ENOENT) write_history(history_path);
}

static void on_line(char *typed) {
  line = typed;
  line_ended = true;
  rl_callback_handler_remove();
}

static volatile sig_atomic_t caught;

static void note_signal(int number) { caught = number; }

// The shell gets the terminal as it left it, and the line is drawn again after `fg`.
static void suspend(void) {
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGTSTP);
  rl_deprep_terminal();
  void (*handler)(int) = signal(SIGTSTP, SIG_DFL);
  raise(SIGTSTP);
  sigprocmask(SIG_UNBLOCK, &stops, NULL);
  sigprocmask(SIG_BLOCK, &stops, NULL);
  signal(SIGTSTP, handler);
  rl_prep_terminal(true);
  rl_reset_screen_size();
  rl_forced_update_display();
}

// Until the line ends or Ctrl-C comes. Signals are let in only during the wait, so none is missed.
static void edit_line(void) {
  sigset_t watched, before;
  sigemptyset(&watched);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTSTP);
  sigaddset(&watched, SIGWINCH);
  sigprocmask(SIG_BLOCK, &watched, &before);
  void (*on_stop)(int) = signal(SIGTSTP, note_signal);
  void (*on_resize)(int) = signal(SIGWINCH, note_signal);
  while (!line_ended && !interrupt_is_pending()) {
    fd_set input;
    FD_ZERO(&input);
    FD_SET(STDIN_FILENO, &input);
    caught = 0;
    if (pselect(STDIN_FILENO + 1, &input, NULL, NULL, NULL, &before) >= 0 || errno != EINTR)
      rl_callback_read_char();
    if (caught == SIGTSTP) suspend();
    if (caught == SIGWINCH) rl_resize_terminal();
  }
  signal(SIGTSTP, on_stop);
  signal(SIGWINCH, on_resize);
  sigprocmask(SIG_SETMASK, &before, NULL);
}

int host_read_line(lua_State *L) {
  const char *prompt = luaL_checkstring(L, 1);
  if (reading) raise_error(L, "a line is being read already");
  if (rl_attempted_completion_function != complete) set_up();
  lua_settop(L, COMPLETER);
  reading = L;
  line_ended = false;
  rl_reset_screen_size();  // the window may have changed while the last line ran
  rl_callback_handler_install(prompt, on_line);
  edit_line();
  reading = NULL;
  if (!line_ended) {
    puts("^C");
    rl_free_line_state();
    rl_callback_sigcleanup();
    rl_callback_handler_remove();
    interrupt_clear();
    lua_pushboolean(L, false);
    return 1;
  }
  if (line) remember(line);
  lua_pushstring(L, line);
  free(line);
  return 1;
}
