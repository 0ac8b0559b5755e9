// Other programs that draw for us. Each is started with no shell, and has nameless files for its
// streams: unlike pipes, they cannot fill or break.
#pragma once

#include <stdio.h>

#include "format/text.h"

typedef struct {
  const char *const *arguments;  // the first is looked for on the PATH
  const char *needed_by;         // such as "charts"
  const char *package;           // Debian's
} Program;

// Gives it all of `input`, and adds what it prints to the end of `output`.
Status program_run(const Program *program, FILE *input, FILE *output);

// The same for text in memory.
Status program_filter(const Program *program, const char *input, Text *output);

#define SCOPED_SPOOL SCOPED_BY(spool_close) FILE

// A nameless file that begins with `text`.
Status spool_open(const char *text, FILE **spool);
void spool_close(FILE **spool);

// All of it, into an empty text.
Status spool_read(FILE *spool, Text *output);
