// All engine memory is counted, so that growth past the limit is refused before it is taken.
#pragma once

#include <stddef.h>

#include "core/status.h"

// These return NULL, with the failure described, when refused. A count of zero is allowed.
void *memory_alloc(size_t count, size_t size);
void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t count, size_t size);  // a refusal leaves `block` whole
void memory_free(void *block);

// Whether `bytes` more would fit: ask before a library allocates on its own.
Status memory_check(double bytes);

size_t memory_in_use(void);
size_t memory_limit(void);
void memory_set_limit(size_t bytes);

// For tests: refuses the nth allocation from now (0: none). Returns what was left of the last n.
size_t memory_fail_at(size_t nth);

Status memory_grow(void *array_address, size_t *capacity, size_t needed, size_t size);
void memory_free_at(void *pointer_address);

#define ALLOCATE(array, count) \
  (((array) = memory_alloc((count), sizeof(__typeof__(*(array))))) ? STATUS_OK : STATUS_NO_MEMORY)

#define ALLOCATE_ZEROED(array, count) \
  (((array) = memory_zeroed((count), sizeof(__typeof__(*(array))))) ? STATUS_OK : STATUS_NO_MEMORY)

// Makes room for `needed` items in a growing array, keeping its contents. Never leaves it NULL.
#define RESERVE(array, capacity, needed)     \
  ((array) && (size_t)(needed) <= (capacity) \
       ? STATUS_OK                           \
       : memory_grow(&(array), &(capacity), (needed), sizeof(__typeof__(*(array)))))

// One more holder of an immutable object that is shared by reference count.
#define RETAIN(shared) memory_retain((shared), &(shared)->references)

static inline void *memory_retain(const void *shared, const size_t *references) {
  ++*(size_t *)references;  // the count is no part of the value
  return (void *)shared;
}

// Releases a local however its scope is left, so that TRY leaks nothing. Always initialise it.
#define SCOPED_BY(release) __attribute__((cleanup(release)))
#define SCOPED SCOPED_BY(memory_free_at)
