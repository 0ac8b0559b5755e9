#include "bind/support/object.h"
#include "core/memory.h"

typedef struct {
  void (*release)(void *);
  max_align_t contents[];
} Temporary;

static void release_temporary(void *object) {
  Temporary *temporary = object;
  temporary->release(temporary->contents);
  memory_free(temporary);
}

static const Type temporary_type = {
    .name = "dgca.Temporary", .release = release_temporary, .nature = UNSEEN};

void temporary_define(lua_State *L) { object_define(L, &temporary_type); }

static void *new_temporary(lua_State *L, size_t size, void (*release)(void *)) {
  Temporary **slot = object_new(L, &temporary_type);
  *slot = memory_zeroed(1, sizeof(Temporary) + size);
  if (!*slot) raise_status(L, STATUS_NO_MEMORY);
  (*slot)->release = release;
  return (*slot)->contents;
}

void *push_temporary(lua_State *L, size_t size, void (*release)(void *)) {
  void *contents = new_temporary(L, size, release);
  lua_toclose(L, -1);
  return contents;
}

void *shared_workspace(lua_State *L, const void *key, size_t size, void (*release)(void *)) {
  if (!registry_push(L, key)) {
    new_temporary(L, size, release);
    registry_keep(L, key);
  }
  Temporary *temporary = object_check(L, -1, &temporary_type);
  lua_pop(L, 1);
  return temporary->contents;
}
