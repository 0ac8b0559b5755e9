#include "grammar/mutate.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "grammar/express.h"

void mutator_clear(Mutator *mutator) {
  editor_clear(&mutator->editor);
  grammar_release(mutator->parent);
  memory_free(mutator->places);
  memory_free(mutator->used);
  memory_free(mutator->odds);
  memory_free(mutator->links);
}

static uint32_t below(Random *random, uint32_t bound) {
  return (uint32_t)random_below(random, bound);
}

// At least one of the odds is above 0.
static uint32_t choose_by_odds(const double *odds, uint32_t count, Random *random) {
  double left = 0;
  for (uint32_t i = 0; i < count; i++) left += odds[i];
  left *= random_uniform(random);
  uint32_t chosen = 0;
  for (uint32_t i = 0; i < count && left >= 0; i++) {
    if (odds[i] > 0) chosen = i;
    left -= odds[i];
  }
  return chosen;
}

// The share of the species that are rated no higher.
static double standing(const Mutator *mutator, double rating) {
  uint32_t low = 0, high = mutator->species_count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (rating_is_better(mutator->ranking[middle], rating)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return (double)low / mutator->species_count;
}

double mutator_odds(const Mutator *mutator, uint32_t place) {
  const Gene *gene = &mutator->pool->genes[place];
  double other_uses = gene->species ? gene->references + gene->species - 2.0 : 0;
  return 1 / (1 + mutator->breeding->protection * standing(mutator, gene->rating) * other_uses);
}

static const uint32_t *parent_links(const Mutator *mutator) {
  return mutator->parent->productions[0].links;
}

Status mutator_choose(Mutator *mutator, uint32_t species) {
  grammar_release(mutator->parent);
  TRY(pool_grammar(mutator->pool, mutator->starts[species], &mutator->parent));
  Grammar *parent = mutator->parent;
  TRY(RESERVE(mutator->places, mutator->place_room, parent->size));
  TRY(RESERVE(mutator->odds, mutator->odds_room, parent->size));
  TRY(RESERVE(mutator->used, mutator->used_room, parent->link_count));
  memcpy(mutator->places, mutator->pool->gatherer.places, parent->size * sizeof(uint32_t));
  memset(mutator->used, 0, parent->link_count);
  Growth growth = full_growth(mutator->breeding->max_size);
  TRY(grammar_express(parent, growth, mutator->used, &parent->netlist));

  memset(mutator->odds, 0, parent->size * sizeof *mutator->odds);
  mutator->odds[0] = mutator_odds(mutator, mutator->places[0]);
  for (uint32_t i = 0; i < parent->link_count; i++) {
    uint32_t cell = parent_links(mutator)[i];
    if (mutator->used[i] && mutator->odds[cell] == 0)
      mutator->odds[cell] = mutator_odds(mutator, mutator->places[cell]);
  }
  return STATUS_OK;
}

// From some species's start cell, some way down. So cells are drawn in proportion to their use.
static uint32_t wander(const Mutator *mutator, uint32_t place, Random *random) {
  const Production *table = mutator->pool->table;
  while (random_bits(random) % 4) {
    uint32_t count = table[place].cell->part_count, next = NO_CELL, seen = 0;
    for (uint32_t i = 0; i < count; i++) {
      uint32_t link = table[place].links[i];
      if (table[link].cell->part_count && below(random, ++seen) == 0) next = link;
    }
    if (next == NO_CELL) break;
    place = next;
  }
  return place;
}

static uint32_t any_cell(const Mutator *mutator, Random *random) {
  const Breeding *breeding = mutator->breeding;
  if (breeding->reuse == REUSE_NONE || random_uniform(random) >= breeding->reuse_rate)
    return mutator->terminals[below(random, mutator->terminal_count)];
  bool borrows = breeding->reuse == REUSE_POOL && random_bits(random) % 2;
  return wander(
      mutator,
      borrows ? mutator->starts[below(random, mutator->species_count)] : mutator->places[0],
      random);
}

static const Signature *ports_of(const Mutator *mutator, uint32_t place) {
  return &mutator->pool->table[place].cell->signature;
}

static Status add_part(Mutator *mutator, Random *random) {
  Editor *editor = &mutator->editor;
  if (editor->cell.part_count >= mutator->breeding->max_parts ||
      cell_unit_count(&editor->cell) >= MAX_UNITS)
    return STATUS_OK;
  uint32_t unit = editor->cell.own_count + below(random, editor->cell.part_count + 1);
  uint32_t link = any_cell(mutator, random);
  TRY(editor_insert(editor, unit, ports_of(mutator, link), link));
  if (random_bits(random) % 2) editor_splice(editor, unit, random);
  return STATUS_OK;
}

static void change_limit(Mutator *mutator, uint32_t place, Random *random) {
  Editor *editor = &mutator->editor;
  const Production *table = mutator->pool->table;
  bool recurs = false, raises = random_bits(random) % 2;
  for (uint32_t i = editor->cell.own_count; i < cell_unit_count(&editor->cell); i++)
    recurs |= editor->is_expressed[i] && table[editor->links[i]].family == table[place].family;
  if (!recurs ||
      (raises ? editor->cell.limit >= mutator->breeding->max_limit : !editor->cell.limit))
    return;
  editor->cell.limit += raises ? 1 : -1;
  editor->shows = true;
}

// Halves or doubles the levels at which a cell develops.
static void change_levels(Editor *editor, Random *random) {
  Developer *developer = &editor->cell.developer;
  double factor = random_bits(random) % 2 ? 2 : 0.5;
  if (fmax(fabs(developer->above), fabs(developer->below)) * factor > MAX_WEIGHT) return;
  developer->above *= factor;
  developer->below *= factor;
  editor->shows |= developer->above != 0 || developer->below != 0;
}

static Status change_once(Mutator *mutator, uint32_t place, Random *random) {
  Editor *editor = &mutator->editor;
  const Cell *cell = &editor->cell;
  MutationKind kind = choose_by_odds(mutator->breeding->odds, MUTATION_KINDS, random);
  if (kind == ADD) return add_part(mutator, random);
  if (cell->part_count == 0) return STATUS_OK;
  if (kind == CHANGE_LIMIT && cell->developer.watch && random_bits(random) % 2) {
    change_levels(editor, random);
  } else if (kind == CHANGE_LIMIT) {
    change_limit(mutator, place, random);
  } else if (kind == REWIRE) {
    uint32_t first = cell->first_wire[cell->own_count];
    editor_rewire(editor, first + below(random, editor_reference_count(editor) - first), random);
  } else {
    uint32_t unit = cell->own_count + below(random, cell->part_count);
    if (kind == SUBSTITUTE) {
      uint32_t link = any_cell(mutator, random);
      return editor_substitute(editor, unit, ports_of(mutator, link), link);
    }
    editor_remove(editor, unit, random);
  }
  return STATUS_OK;
}

// Changes to dormant parts cost no evaluation, so they ride along until one change shows (as in
// Goldman and Punch's "single" mutation). The result is NULL if none does.
static Status change_cell(Mutator *mutator, uint32_t index, Random *random, Cell **result) {
  Editor *editor = &mutator->editor;
  uint32_t place = mutator->places[index];
  const uint32_t *links = mutator->parent->productions[index].links;
  TRY(editor_load(editor, mutator->pool->table, place,
                  mutator->used + (links - parent_links(mutator))));
  editor->feed_forward = mutator->breeding->feed_forward;
  for (uint32_t left = 100 + 2 * editor->cell.part_count; left && !editor->shows; left--) {
    TRY(change_once(mutator, place, random));
    if (!editor_tie(editor, random)) return STATUS_OK;
  }
  return editor->shows ? cell_make(&editor->cell, editor->ports, 0, result) : STATUS_OK;
}

// Leads one expressed use of a cell, in some other cell, to `place` instead.
static Status divert_one_use(Mutator *mutator, uint32_t index, uint32_t place, Random *random,
                             Patch *patch) {
  uint32_t user = 0, part = 0, seen = 0;
  for (uint32_t i = 0, link = 0; i < mutator->parent->size; i++) {
    for (uint32_t j = 0; j < mutator->parent->productions[i].cell->part_count; j++, link++) {
      bool is_use = i != index && mutator->used[link] && parent_links(mutator)[link] == index;
      if (!is_use || below(random, ++seen)) continue;
      user = i;
      part = j;
    }
  }
  *patch = (Patch){mutator->places[user], mutator->pool->table[mutator->places[user]]};
  uint32_t count = patch->production.cell->part_count;
  TRY(RESERVE(mutator->links, mutator->link_room, count));
  patch->production.links = memcpy(mutator->links, patch->production.links, count * sizeof part);
  patch->production.links[part] = place;
  return STATUS_OK;
}

// The result is NULL if the grammar, or its network, would be too large.
static Status gather_within_limits(Mutator *mutator, const Source *source, Grammar **result) {
  const Breeding *breeding = mutator->breeding;
  SCOPED_GRAMMAR *grammar = NULL;
  TRY(grammar_gather(&mutator->pool->gatherer, source, breeding->max_cells, &grammar));
  if (!grammar) return STATUS_OK;
  TRY(grammar_express(grammar, full_growth(breeding->max_size), NULL, &grammar->netlist));
  if (grammar->netlist) *result = RETAIN(grammar);
  return STATUS_OK;
}

// The changed cell takes the old one's place in all of the species, or in one use of it. A terminal
// is only ever changed in one.
static Status try_mutation(Mutator *mutator, Random *random, Grammar **result) {
  uint32_t index = choose_by_odds(mutator->odds, mutator->parent->size, random);
  uint32_t place = mutator->places[index], spare = mutator->pool->extent;
  SCOPED_CELL *cell = NULL;
  TRY(change_cell(mutator, index, random, &cell));
  if (!cell) return STATUS_OK;
  Source source = {.table = mutator->pool->table,
                   .size = mutator->pool->extent,
                   .start = mutator->places[0],
                   .patches = {{place, {cell, mutator->editor.links + cell->own_count, 0}}},
                   .patch_count = 1};
  bool is_terminal = mutator->parent->productions[index].cell->part_count == 0;
  if (index > 0 && (is_terminal || random_bits(random) % 2)) {
    Patch *changed = &source.patches[0];
    changed->place = spare;
    for (uint32_t i = 0; !is_terminal && i < cell->part_count; i++) {
      if (changed->production.links[i] == place) changed->production.links[i] = spare;
    }
    TRY(divert_one_use(mutator, index, spare, random, &source.patches[source.patch_count++]));
  }
  return gather_within_limits(mutator, &source, result);
}

Status mutator_mutate(Mutator *mutator, Random *random, Grammar **result) {
  enum { TRIES = 50 };
  *result = NULL;
  for (int i = 0; i < TRIES && !*result; i++) {
    TRY(interrupt_check());
    TRY(try_mutation(mutator, random, result));
  }
  if (!*result) *result = RETAIN(mutator->parent);
  return STATUS_OK;
}
