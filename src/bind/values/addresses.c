#include "bind/values/addresses.h"

#include <string.h>

#include "bind/support/object.h"
#include "core/memory.h"

static const Type block_type = {.name = "dgca.Block", .release = memory_free, .nature = UNSEEN};

void *push_block(lua_State *L, size_t count, size_t size) {
  enum { LARGE = 1 << 18 };
  if (count < LARGE / size) return push_scratch(L, count, size);
  void **block = object_new(L, &block_type);
  *block = memory_alloc(count, size);
  if (!*block) raise_status(L, STATUS_NO_MEMORY);
  return *block;
}

void addresses_grow(lua_State *L, Addresses *map, size_t count, int anchor) {
  Addresses larger = {.capacity = 16};
  while (4 * count > 3 * larger.capacity) larger.capacity *= 2;
  larger.cells = push_block(L, larger.capacity, sizeof *larger.cells);
  memset(larger.cells, 0, larger.capacity * sizeof *larger.cells);
  for (size_t i = 0; i < map->capacity; i++) {
    if (map->cells[i].address) *addresses_cell(&larger, map->cells[i].address) = map->cells[i];
  }
  lua_replace(L, anchor);
  *map = larger;
}

void bind_addresses(lua_State *L) { object_define(L, &block_type); }
