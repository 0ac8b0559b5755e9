#include "core/arena.h"

#include <stdint.h>
#include <string.h>

void *arena_take(Arena *arena, size_t count, size_t size, bool zeroed) {
  void **block = memory_alloc(count + (LINE_BYTES + size - 1) / size, size);
  if (!block) return NULL;
  *block = arena->latest;
  arena->latest = block;
  char *array = (char *)block + LINE_BYTES - (uintptr_t)block % LINE_BYTES;
  return zeroed ? memset(array, 0, count * size) : array;
}

void arena_free(void *arena) {
  for (Arena *own = arena; own->latest;) {
    void **block = own->latest;
    own->latest = *block;
    memory_free(block);
  }
}
