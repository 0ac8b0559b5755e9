// Another program, kept running, that answers each line with a line. What it writes to standard
// error is passed on. It and whatever it starts end with the process that started it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/status.h"

typedef struct Coprocess Coprocess;

// The first word is looked for on the PATH. Even on failure, the result must be freed.
Status coprocess_start(char *const *words, Coprocess **result);

// It gets a moment to finish, unless it is in the middle of an answer.
void coprocess_free(Coprocess *coprocess);

// False in a fork of the process that started it, and after any failure.
bool coprocess_is_ready(const Coprocess *coprocess);

// `line` ends with a newline. The answer lacks its own, and lasts until the next call. A failure's
// message goes on from the program's name.
Status coprocess_ask(Coprocess *coprocess, const char *name, const char *line, size_t size,
                     const char **answer, size_t *answer_size);

// The end of what it has written to standard error.
const char *coprocess_last_words(const Coprocess *coprocess);
