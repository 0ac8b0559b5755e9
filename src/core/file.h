// Whole files in and out. Every read and write of the product's own passes through here.
#pragma once

#include <limits.h>
#include <stddef.h>

#include "core/confine.h"

// Told of each file before it is read, when it may write another path over `path`; and before it is
// written, which it may take on itself.
typedef struct {
  Status (*will_read)(void *context, char path[PATH_MAX]);
  Status (*will_write)(void *context, const char *path, const void *bytes, size_t size,
                       bool *taken);
  void *context;
} FileListener;

extern FileListener file_listener;  // there is none while `context` is NULL

// The contents, followed by a zero byte that `size` leaves out. Release with memory_free.
Status file_read(const char *path, char **bytes, size_t *size);

// Atomic: whatever happens, `path` holds its old contents or all of the new.
Status file_write(const char *path, const void *bytes, size_t size);
