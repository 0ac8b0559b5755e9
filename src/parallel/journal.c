#include "parallel/journal.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/bits.h"
#include "core/confine.h"
#include "core/memory.h"
#include "parallel/lock.h"

typedef struct {
  uint64_t size, checksum;
} Header;

struct Journal {
  FILE *file;
  bool writing;
  off_t at, end;  // the part not yet read
  char *entry;
  size_t capacity;
  char path[PATH_MAX];
};

static Status refused(const Journal *journal) {
  return FAIL(STATUS_IO, "cannot keep checkpoints in '%s': %s", journal->path, strerror(errno));
}

Status journal_open(const char *path, bool writing, Journal **result) {
  TRY(file_permit(path, writing ? FILE_WRITE : FILE_READ));
  TRY(ALLOCATE_ZEROED(*result, 1));
  Journal *journal = *result;
  snprintf(journal->path, sizeof journal->path, "%s", path);
  journal->writing = writing;
  journal->file = fopen(path, writing ? "a+e" : "re");
  if (!journal->file) return refused(journal);
  if (writing) TRY(lock_take(fileno(journal->file), path));
  struct stat info;
  if (fstat(fileno(journal->file), &info)) return refused(journal);
  journal->end = info.st_size;
  return STATUS_OK;
}

void journal_free(Journal *journal) {
  if (!journal) return;
  if (journal->file) fclose(journal->file);
  if (journal->writing) lock_release(journal->path);
  memory_free(journal->entry);
  memory_free(journal);
}

static uint64_t checksum(const char *bytes, size_t size) {
  uint64_t hash = size, word;
  for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
    memcpy(&word, bytes, sizeof word);
    hash = hash_add(hash, word);
  }
  word = 0;
  memcpy(&word, bytes, size);
  return hash_mix(hash_add(hash, word));
}

// The caller knows that the file is long enough.
static Status read_at(const Journal *journal, off_t at, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    errno = EIO;
    ssize_t got = pread(fileno(journal->file), (char *)bytes + done, size - done, at + (off_t)done);
    if (got <= 0) return refused(journal);
    done += (size_t)got;
  }
  return STATUS_OK;
}

static Status drop_the_rest(Journal *journal) {
  if (journal->writing && journal->at < journal->end &&
      ftruncate(fileno(journal->file), journal->at))
    return refused(journal);
  journal->end = journal->at;
  return STATUS_OK;
}

size_t journal_place(const Journal *journal) { return (size_t)journal->at; }

Status journal_read(Journal *journal, size_t place, const char **bytes, size_t *size) {
  *bytes = NULL;
  Header header;
  size_t end = (size_t)journal->end, start = place + sizeof header;
  if (place > end || start > end) return STATUS_OK;
  TRY(read_at(journal, (off_t)place, &header, sizeof header));
  if (header.size > end - start) return STATUS_OK;
  TRY(RESERVE(journal->entry, journal->capacity, header.size));
  TRY(read_at(journal, (off_t)start, journal->entry, header.size));
  if (checksum(journal->entry, header.size) == header.checksum) *bytes = journal->entry;
  *size = header.size;
  return STATUS_OK;
}

Status journal_next(Journal *journal, const char **bytes, size_t *size) {
  TRY(journal_read(journal, journal_place(journal), bytes, size));
  if (!*bytes) return drop_the_rest(journal);
  journal->at += (off_t)(sizeof(Header) + *size);
  return STATUS_OK;
}

Status journal_append(Journal *journal, const char *bytes, size_t size) {
  Header header = {size, checksum(bytes, size)};
  bool whole = fwrite(&header, sizeof header, 1, journal->file) == 1 &&
               fwrite(bytes, 1, size, journal->file) == size;
  return whole ? STATUS_OK : refused(journal);
}

Status journal_flush(Journal *journal) {
  return fflush(journal->file) ? refused(journal) : STATUS_OK;
}
