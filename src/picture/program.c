#include "picture/program.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/interrupt.h"
#include "core/memory.h"

extern char **environ;

Status spool_add(FILE **spool, const char *bytes, size_t size) {
  if (!*spool) *spool = tmpfile();
  if (*spool && fwrite(bytes, 1, size, *spool) == size && fflush(*spool) == 0) return STATUS_OK;
  return FAIL(STATUS_IO, "cannot write a temporary file: %s", strerror(errno));
}

void spool_close(FILE **spool) {
  if (*spool) fclose(*spool);
}

Status spool_read(FILE *spool, Text *output) {
  long length = fseek(spool, 0, SEEK_END) ? -1 : ftell(spool);
  if (length >= 0 && fseek(spool, 0, SEEK_SET) == 0) {
    TRY(ALLOCATE_ZEROED(output->bytes, (size_t)length + 1));
    output->size = fread(output->bytes, 1, (size_t)length, spool);
    if (output->size == (size_t)length) return STATUS_OK;
  }
  return FAIL(STATUS_IO, "cannot read a temporary file: %s", strerror(errno));
}

// gnuplot 6.0.5 crashes in a locale that is not installed, as one that ssh brings along may be.
static Status plain_environment(char ***variables) {
  size_t count = 0;
  while (environ[count]) count++;
  TRY(ALLOCATE(*variables, count + 2));
  **variables = "LC_ALL=C";  // of two with one name, the first holds
  memcpy(*variables + 1, environ, (count + 1) * sizeof *environ);
  return STATUS_OK;
}

static Status start(const Program *program, FILE *const streams[3], pid_t *child) {
  const char *name = program->arguments[0];
  SCOPED char **variables = NULL;
  TRY(plain_environment(&variables));
  posix_spawn_file_actions_t actions;
  int error = lseek(fileno(streams[STDIN_FILENO]), 0, SEEK_SET) ? errno : 0;
  if (!error) error = posix_spawn_file_actions_init(&actions);
  if (!error) {
    for (int i = 0; i < 3 && !error; i++)
      error = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    if (!error)
      error =
          posix_spawnp(child, name, &actions, NULL, (char *const *)program->arguments, variables);
    posix_spawn_file_actions_destroy(&actions);
  }
  if (error == ENOENT)
    return FAIL(STATUS_MISSING,
                "%s need %s, which is not on the PATH: install it (%s on Debian and Ubuntu; "
                "conda-forge has it too, and needs no root)",
                program->needed_by, name, program->package);
  return error ? FAIL(STATUS_IO, "cannot start %s: %s", name, strerror(error)) : STATUS_OK;
}

static Status wait_for(const char *name, pid_t child, int *outcome) {
  while (waitpid(child, outcome, 0) < 0) {
    if (errno != EINTR) return FAIL(STATUS_IO, "cannot wait for %s: %s", name, strerror(errno));
    if (interrupt_check()) kill(child, SIGKILL);
  }
  return interrupt_check();
}

// A program's last line gives the reason.
static Status report_failure(const char *name, FILE *errors) {
  SCOPED_TEXT text = {0};
  TRY(spool_read(errors, &text));
  while (text.size && text.bytes[text.size - 1] == '\n') text.bytes[--text.size] = '\0';
  const char *last_break = strrchr(text.bytes, '\n');
  const char *reason = last_break ? last_break + 1 : text.bytes;
  return FAIL(STATUS_IO, "%s failed: %s", name, text.size ? reason : "it gave no reason");
}

Status program_run(const Program *program, FILE *input, Text *output) {
  const char *name = program->arguments[0];
  SCOPED_SPOOL *printed = NULL;
  SCOPED_SPOOL *errors = NULL;
  TRY(spool_add(&printed, "", 0));
  TRY(spool_add(&errors, "", 0));
  pid_t child;
  int outcome;
  TRY(start(program, (FILE *[]){input, printed, errors}, &child));
  TRY(wait_for(name, child, &outcome));
  if (!WIFEXITED(outcome) || WEXITSTATUS(outcome)) return report_failure(name, errors);
  return spool_read(printed, output);
}

Status program_filter(const Program *program, const char *input, size_t size, Text *output) {
  SCOPED_SPOOL *given = NULL;
  TRY(spool_add(&given, input, size));
  return program_run(program, given, output);
}
