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

// Gives it all of `input`. What it prints goes into an empty text.
Status program_run(const Program *program, FILE *input, Text *output);

// The same for bytes in memory.
Status program_filter(const Program *program, const char *input, size_t size, Text *output);

#define SCOPED_SPOOL SCOPED_BY(spool_close) FILE

// Adds to a nameless file, which is made if `*spool` is NULL.
Status spool_add(FILE **spool, const char *bytes, size_t size);
void spool_close(FILE **spool);

// All of it, into an empty text.
Status spool_read(FILE *spool, Text *output);
