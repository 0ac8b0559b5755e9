// The files of lua/ and examples/, compiled in so that the product runs from anywhere.
#pragma once

#include <stddef.h>

typedef struct {
  const char *path;  // from the project's root
  size_t size;
  const char *bytes;
} BundledFile;

extern const BundledFile bundled_files[];  // ends with a NULL path

extern const char sources_digest[];  // of every file in src/ and lua/
