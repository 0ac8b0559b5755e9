// Where an object writes all that it holds, as it lies in memory. Its digest is made of those
// bytes, and so is the copy that passes to another process on the same kind of machine.
#pragma once

#include <stddef.h>

typedef struct {
  void (*put)(void *context, const void *bytes, size_t size);
  void *context;
} Sink;

static inline void sink_put(Sink sink, const void *bytes, size_t size) {
  sink.put(sink.context, bytes, size);
}
