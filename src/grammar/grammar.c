#include "grammar/grammar.h"

#include <string.h>

typedef struct GatherMark {
  uint32_t visit;   // from 1, in the order of first visits; 0 between gatherings
  uint32_t finish;  // from 1, in the order that families are completed
  uint32_t family;  // the finish of the family's first visit
} Mark;

// Tarjan's search for strongly connected components. Cells wait at the start of `places` until
// their family is complete, and then move to the end of it, which fills backward.
typedef struct {
  const Source *source;
  Mark *marks;
  uint32_t *places;
  uint32_t room, visited, waiting, finished, link_count;
  bool overflowed;
} Walk;

static const Production *production_at(const Source *source, uint32_t place) {
  for (uint32_t i = 0; i < source->patch_count; i++) {
    if (source->patches[i].place == place) return &source->patches[i].production;
  }
  return &source->table[place];
}

static void finish_family(Walk *walk, uint32_t first_waiting) {
  uint32_t family = walk->finished + walk->waiting - first_waiting;
  while (walk->waiting > first_waiting) {
    uint32_t place = walk->places[--walk->waiting];
    walk->marks[place].finish = ++walk->finished;
    walk->marks[place].family = family;
    walk->places[walk->room - walk->finished] = place;
  }
}

// Returns the earliest visit that is still waiting and can be reached from here.
static uint32_t visit(Walk *walk, uint32_t place) {
  const Production *production = production_at(walk->source, place);
  uint32_t own_visit = ++walk->visited, earliest = own_visit, first_waiting = walk->waiting;
  walk->marks[place] = (Mark){.visit = own_visit};
  walk->places[walk->waiting++] = place;
  walk->link_count += production->cell->part_count;
  for (uint32_t i = 0; i < production->cell->part_count; i++) {
    const Mark *next = &walk->marks[production->links[i]];
    if (next->finish) continue;
    walk->overflowed |= !next->visit && walk->visited == walk->room;
    if (walk->overflowed) break;
    uint32_t reached = next->visit ? next->visit : visit(walk, production->links[i]);
    if (reached < earliest) earliest = reached;
  }
  if (earliest == own_visit) finish_family(walk, first_waiting);
  return earliest;
}

static Status copy_out(const Walk *walk, Grammar **result) {
  uint32_t size = walk->finished;
  Grammar *grammar = memory_alloc(
      1, sizeof *grammar + size * sizeof(Production) + walk->link_count * sizeof(uint32_t));
  if (!grammar) return STATUS_NO_MEMORY;
  *grammar = (Grammar){.references = 1, .size = size, .link_count = walk->link_count};
  uint32_t *links = (uint32_t *)(grammar->productions + size);
  for (uint32_t i = 0; i < size; i++) {
    const Production *original = production_at(walk->source, walk->places[i]);
    grammar->productions[i] =
        (Production){RETAIN(original->cell), links, size - walk->marks[walk->places[i]].family};
    for (uint32_t part = 0; part < original->cell->part_count; part++)
      *links++ = size - walk->marks[original->links[part]].finish;
  }
  *result = grammar;
  return STATUS_OK;
}

Status grammar_gather(Gatherer *gatherer, const Source *source, uint32_t max_cells,
                      Grammar **result) {
  *result = NULL;
  size_t marked = gatherer->mark_capacity;
  TRY(RESERVE(gatherer->marks, gatherer->mark_capacity, source->size + 1));
  memset(gatherer->marks + marked, 0, (gatherer->mark_capacity - marked) * sizeof(Mark));
  uint32_t room = max_cells <= source->size ? max_cells : source->size + 1;
  TRY(RESERVE(gatherer->places, gatherer->place_capacity, room));

  Walk walk = {
      .source = source, .marks = gatherer->marks, .places = gatherer->places, .room = room};
  visit(&walk, source->start);
  memmove(walk.places, walk.places + room - walk.finished, walk.finished * sizeof *walk.places);
  Status status = walk.overflowed ? STATUS_OK : copy_out(&walk, result);
  for (uint32_t i = 0; i < walk.finished; i++) walk.marks[walk.places[i]] = (Mark){0};
  return status;
}

void gatherer_clear(Gatherer *gatherer) {
  memory_free(gatherer->marks);
  memory_free(gatherer->places);
}

void grammar_release(Grammar *grammar) {
  if (!grammar || --grammar->references) return;
  netlist_release(grammar->netlist);
  for (uint32_t i = 0; i < grammar->size; i++) cell_release(grammar->productions[i].cell);
  memory_free(grammar);
}

bool grammar_equal(const Grammar *a, const Grammar *b) {
  if (a->size != b->size) return false;
  for (uint32_t i = 0; i < a->size; i++) {
    if (!cell_equal(a->productions[i].cell, b->productions[i].cell)) return false;
  }
  return memcmp(a->productions[0].links, b->productions[0].links,
                a->link_count * sizeof(uint32_t)) == 0;
}
