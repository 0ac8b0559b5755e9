// A file of entries that only grows. Each has a checksum, so after a kill or a power cut at any
// moment the entries that can be read are whole, and are the first of those that were written.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/status.h"

typedef struct Journal Journal;

// Only one process at a time can hold a journal for writing.
Status journal_open(const char *path, bool writing, Journal **result);
void journal_free(Journal *journal);  // accepts NULL

// The next entry, which lasts until the next call, or NULL at the end. There, a journal open for
// writing drops whatever is torn, and is ready for journal_append.
Status journal_next(Journal *journal, const char **bytes, size_t *size);

// Where the next entry stands, and the entry that stood at such a place. Forks may read too.
size_t journal_place(const Journal *journal);
Status journal_read(Journal *journal, size_t place, const char **bytes, size_t *size);

// Buffered until journal_flush, or the end of the process.
Status journal_append(Journal *journal, const char *bytes, size_t size);
Status journal_flush(Journal *journal);
