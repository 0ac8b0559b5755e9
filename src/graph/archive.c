// A graph is filed under its cheap invariant while it is alone there. Once two different graphs
// share an invariant, all with it are filed under their refined hashes instead.
#include "graph/archive.h"

#include "graph/isomorphism.h"

enum { EMPTY, ALONE, CROWDED, REFINED };

static ArchiveSlot *first_slot(const Archive *archive, uint64_t key) {
  return &archive->slots[hash_mix(key) & (archive->capacity - 1)];
}

static ArchiveSlot *next_slot(const Archive *archive, ArchiveSlot *slot) {
  return slot + 1 == archive->slots + archive->capacity ? archive->slots : slot + 1;
}

static void insert(Archive *archive, ArchiveSlot entry) {
  if (entry.index == ARCHIVE_NONE) return;
  ArchiveSlot *slot = first_slot(archive, entry.key);
  while (slot->kind != EMPTY) slot = next_slot(archive, slot);
  *slot = entry;
  archive->used++;
}

static Status make_room(Archive *archive) {
  if (2 * (archive->used + 2) <= archive->capacity) return STATUS_OK;
  Archive larger = *archive;
  larger.capacity = archive->capacity ? 4 * archive->capacity : 32;
  larger.used = 0;
  TRY(ALLOCATE_ZEROED(larger.slots, larger.capacity));
  for (size_t i = 0; i < archive->capacity; i++) {
    if (archive->slots[i].kind != EMPTY) insert(&larger, archive->slots[i]);
  }
  memory_free(archive->slots);
  *archive = larger;
  return STATUS_OK;
}

static Status compare(const Archive *archive, const Graph *a, const Graph *b, bool *same) {
  if (!archive->numbered) return graph_isomorphic(a, b, same);
  *same = graph_equal(a, b);
  return STATUS_OK;
}

static Status refined_hash(const Archive *archive, const Graph *graph, uint64_t *hash) {
  if (!archive->numbered) return graph_hash(graph, hash);
  *hash = graph_numbered_hash(graph);
  return STATUS_OK;
}

static Status find_refined(Archive *archive, const Graph *graph, uint32_t *found) {
  uint64_t key;
  TRY(refined_hash(archive, graph, &key));
  for (ArchiveSlot *slot = first_slot(archive, key); slot->kind != EMPTY;
       slot = next_slot(archive, slot)) {
    if (slot->kind != REFINED || slot->key != key) continue;
    SCOPED_GRAPH *known = NULL;
    bool same;
    TRY(archive->source(archive->owner, slot->index, &known));
    TRY(compare(archive, graph, known, &same));
    if (same) {
      *found = slot->index;
      return STATUS_OK;
    }
  }
  insert(archive, (ArchiveSlot){key, *found, REFINED});
  return STATUS_OK;
}

Status archive_find_or_add(Archive *archive, const Graph *graph, uint64_t invariant, uint32_t index,
                           uint32_t *found) {
  TRY(make_room(archive));
  *found = index;
  ArchiveSlot *slot = first_slot(archive, invariant);
  while (slot->kind != EMPTY && (slot->kind == REFINED || slot->key != invariant)) {
    slot = next_slot(archive, slot);
  }
  if (slot->kind == EMPTY) {
    insert(archive, (ArchiveSlot){invariant, index, ALONE});
    return STATUS_OK;
  }
  SCOPED_GRAPH *fetched = NULL;
  if (!graph) TRY(archive->source(archive->owner, index, &fetched));
  if (!graph) graph = fetched;
  if (slot->kind == ALONE) {
    SCOPED_GRAPH *known = NULL;
    bool same;
    uint64_t key;
    TRY(archive->source(archive->owner, slot->index, &known));
    TRY(compare(archive, graph, known, &same));
    if (same) {
      *found = slot->index;
      return STATUS_OK;
    }
    TRY(refined_hash(archive, known, &key));
    insert(archive, (ArchiveSlot){key, slot->index, REFINED});
    slot->kind = CROWDED;
  }
  return find_refined(archive, graph, found);
}

void archive_clear(Archive *archive) {
  memory_free(archive->slots);
  archive->slots = NULL;
  archive->capacity = archive->used = 0;
}
