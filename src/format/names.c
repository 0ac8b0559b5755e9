#include "format/names.h"

#include <string.h>

#include "core/limits.h"

void names_release(Names *names) {
  text_release(&names->text);
  memory_free(names->starts);
  memory_free(names->slots);
}

static uint32_t hash_of(const char *name) {
  uint64_t hash = 0;
  for (; *name; name++) hash = (hash ^ (unsigned char)*name) * 0x100000001b3;  // as in FNV-1a
  return (uint32_t)hash_mix(hash);
}

// The slot that holds the name, or else the one that would.
static uint32_t *slot_of(const Names *names, const char *name) {
  for (size_t i = hash_of(name);; i++) {
    uint32_t *slot = &names->slots[i & (names->slot_count - 1)];
    if (!*slot || strcmp(names_at(names, *slot - 1), name) == 0) return slot;
  }
}

static Status add_slots(Names *names) {
  uint32_t *slots = NULL;
  TRY(ALLOCATE_ZEROED(slots, names->slot_count ? 2 * names->slot_count : 64));
  memory_free(names->slots);
  names->slots = slots, names->slot_count = names->slot_count ? 2 * names->slot_count : 64;
  for (uint32_t i = 0; i < names->count; i++) *slot_of(names, names_at(names, i)) = i + 1;
  return STATUS_OK;
}

Status names_add(Names *names, const char *name, uint32_t *number) {
  if (2 * (size_t)names->count >= names->slot_count) TRY(add_slots(names));
  TRY(RESERVE(names->starts, names->capacity, names->count + 1));
  uint32_t *slot = slot_of(names, name);
  if (!*slot) {
    if (names->count == MAX_NODES)
      return FAIL(STATUS_INVALID, "it is over the limit of %d nodes", MAX_NODES);
    names->starts[names->count] = names->text.size;
    text_add_bytes(&names->text, name, strlen(name) + 1);
    TRY(names->text.status);
    *slot = ++names->count;
  }
  *number = *slot - 1;
  return STATUS_OK;
}

uint32_t names_find(const Names *names, const char *name) {
  return names->count ? *slot_of(names, name) - 1 : NO_NODE;
}
