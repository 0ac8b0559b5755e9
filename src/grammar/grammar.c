#include "grammar/grammar.h"

#include <string.h>

// Tarjan's search for strongly connected components. Cells wait at the start of `places` until
// their family is complete, and then move to the end of it, which fills backward.
typedef struct {
  Production *table;
  uint32_t *places;
  uint32_t room, visited, waiting, finished, link_count;
  bool overflowed;
} Walk;

static void finish_family(Walk *walk, uint32_t first_waiting) {
  uint32_t family = walk->finished + walk->waiting - first_waiting;
  while (walk->waiting > first_waiting) {
    uint32_t place = walk->places[--walk->waiting];
    walk->table[place].mark.finish = ++walk->finished;
    walk->table[place].mark.family = family;
    walk->places[walk->room - walk->finished] = place;
  }
}

// Returns the earliest visit that is still waiting and can be reached from here.
static uint32_t visit(Walk *walk, uint32_t place) {
  Production *production = &walk->table[place];
  uint32_t own_visit = ++walk->visited, earliest = own_visit, first_waiting = walk->waiting;
  production->mark.visit = own_visit;
  walk->places[walk->waiting++] = place;
  walk->link_count += production->cell->part_count;
  for (uint32_t i = 0; i < production->cell->part_count; i++) {
    const GatherMark *next = &walk->table[production->links[i]].mark;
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
    uint32_t place = walk->places[walk->room - size + i];
    const Production *original = &walk->table[place];
    grammar->productions[i] =
        (Production){RETAIN(original->cell), links, size - original->mark.family, .origin = place};
    for (uint32_t part = 0; part < original->cell->part_count; part++)
      *links++ = size - walk->table[original->links[part]].mark.finish;
  }
  *result = grammar;
  return STATUS_OK;
}

Status grammar_gather(Production *table, uint32_t start, uint32_t max_cells, Grammar **result) {
  *result = NULL;
  uint32_t places[MAX_GRAMMAR_CELLS];
  Walk walk = {.table = table, .places = places, .room = max_cells};
  visit(&walk, start);
  Status status = walk.overflowed ? STATUS_OK : copy_out(&walk, result);
  for (uint32_t i = 1; i <= walk.finished; i++) table[places[max_cells - i]].mark = (GatherMark){0};
  return status;
}

void productions_free(Production *table, size_t size) {
  for (size_t i = 0; i < size; i++) {
    cell_release(table[i].cell);
    memory_free(table[i].links);
  }
  memory_free(table);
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

void grammar_write(const void *object, Sink sink) {
  const Grammar *grammar = object;
  sink_put(sink, grammar->productions[0].links, grammar->link_count * sizeof(uint32_t));
  for (uint32_t i = 0; i < grammar->size; i++) {
    const Cell *cell = grammar->productions[i].cell;
    sink_put(sink, &cell->hash, sizeof cell->hash);
    sink_put(sink, cell->name, strlen(cell->name));
    sink_put(sink, &cell->developer, sizeof cell->developer);
  }
}
