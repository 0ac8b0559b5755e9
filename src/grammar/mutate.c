#include "grammar/mutate.h"

#include <math.h>
#include <string.h>

#include "core/interrupt.h"
#include "core/limits.h"
#include "grammar/express.h"

void mutator_clear(Mutator *mutator) {
  editor_clear(&mutator->editor);
  grammar_release(mutator->parent);
  memory_free(mutator->used);
  memory_free(mutator->odds);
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

Status mutator_choose(Mutator *mutator, uint32_t species) {
  grammar_release(mutator->parent);
  mutator->editor.feed_forward = mutator->breeding->feed_forward;
  TRY(pool_grammar(mutator->pool, species, &mutator->parent));
  Grammar *parent = mutator->parent;
  TRY(RESERVE(mutator->odds, mutator->odds_room, parent->size));
  TRY(RESERVE(mutator->used, mutator->used_room, parent->link_count));
  memset(mutator->odds, 0, parent->size * sizeof *mutator->odds);
  memset(mutator->used, 0, parent->link_count);
  Growth growth = full_growth(mutator->breeding->max_size);
  TRY(grammar_express(parent, growth, mutator->used, &parent->netlist));
  mutator->odds[0] = 1;
  for (uint32_t i = 0; i < parent->link_count; i++) {
    if (mutator->used[i]) mutator->odds[parent->productions[0].links[i]] = 1;
  }
  for (uint32_t i = 0; i < parent->size; i++) {
    mutator->odds[i] *=
        pool_odds(mutator->pool, parent->productions[i].origin, mutator->breeding->protection);
  }
  return STATUS_OK;
}

// Which of the parts of one of the parent's cells are expressed.
static const bool *used_parts(const Mutator *mutator, uint32_t index) {
  const Production *productions = mutator->parent->productions;
  return mutator->used + (productions[index].links - productions[0].links);
}

// From some species's start cell, some way down. So cells are drawn in proportion to their use.
static uint32_t wander(const Production *table, uint32_t place, Random *random) {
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
  const Pool *pool = mutator->pool;
  if (breeding->reuse == REUSE_NONE || random_uniform(random) >= breeding->reuse_rate)
    return pool->terminals[below(random, pool->terminal_count)];
  uint32_t start = mutator->parent->productions[0].origin;
  if (breeding->reuse == REUSE_POOL && random_bits(random) % 2)
    start = pool->starts[below(random, pool->species_count)];
  return wander(pool->table, start, random);
}

static const Signature *signature_at(const Mutator *mutator, uint32_t place) {
  return &mutator->pool->table[place].cell->signature;
}

static Status add_part(Mutator *mutator, Random *random) {
  Editor *editor = &mutator->editor;
  if (editor->cell.part_count >= mutator->breeding->max_parts ||
      cell_unit_count(&editor->cell) >= MAX_UNITS)
    return STATUS_OK;
  uint32_t unit = editor->cell.own_count + below(random, editor->cell.part_count + 1);
  uint32_t link = any_cell(mutator, random);
  TRY(editor_insert(editor, unit, signature_at(mutator, link), link));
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
      return editor_substitute(editor, unit, signature_at(mutator, link), link);
    }
    editor_remove(editor, unit, random);
  }
  return STATUS_OK;
}

// Changes to dormant parts cost no evaluation, so they ride along until one change shows (as in
// Goldman and Punch's "single" mutation). The result is NULL if none does.
static Status change_cell(Mutator *mutator, uint32_t index, Random *random, Cell **result) {
  Editor *editor = &mutator->editor;
  uint32_t place = mutator->parent->productions[index].origin;
  TRY(editor_load(editor, mutator->pool->table, place, used_parts(mutator, index)));
  for (uint32_t left = 100 + 2 * editor->cell.part_count; left && !editor->shows; left--) {
    TRY(change_once(mutator, place, random));
    if (!editor_tie(editor, random)) return STATUS_OK;
  }
  return editor->shows ? cell_make(&editor->cell, result) : STATUS_OK;
}

// The pool's link for one expressed use of a cell, in some other cell.
static uint32_t *any_use(const Mutator *mutator, uint32_t index, Random *random) {
  uint32_t *use = NULL, seen = 0;
  for (uint32_t i = 0; i < mutator->parent->size; i++) {
    const Production *user = &mutator->parent->productions[i];
    for (uint32_t part = 0; i != index && part < user->cell->part_count; part++) {
      if (user->links[part] == index && used_parts(mutator, i)[part] && below(random, ++seen) == 0)
        use = &mutator->pool->table[user->origin].links[part];
    }
  }
  return use;
}

// The changed cell takes the old one's place in all of the species, or in one use of it. A terminal
// is only ever changed in one. It stands in the pool's table just while the mutant is gathered.
static Status gather_mutant(Mutator *mutator, uint32_t index, Cell *cell, Random *random,
                            Grammar **result) {
  const Production *parent = mutator->parent->productions;
  Production *table = mutator->pool->table;
  uint32_t *links = mutator->editor.links + cell->own_count, *use = NULL;
  uint32_t old_place = parent[index].origin, place = old_place;
  bool is_terminal = parent[index].cell->part_count == 0;
  if (index > 0 && (is_terminal || random_bits(random) % 2)) {
    place = mutator->pool->extent;
    for (uint32_t i = 0; !is_terminal && i < cell->part_count; i++) {
      if (links[i] == old_place) links[i] = place;
    }
    use = any_use(mutator, index, random);
  }
  Production old = table[old_place];
  table[place] = (Production){.cell = cell, .links = links};
  if (use) *use = place;
  Status status = grammar_gather(table, parent[0].origin, mutator->breeding->max_cells, result);
  if (use) *use = old_place;
  table[old_place] = old;
  return status;
}

// Leaves the result as it is if nothing shows, or if the grammar or its network would be too large.
static Status try_mutation(Mutator *mutator, Random *random, Grammar **result) {
  uint32_t index = choose_by_odds(mutator->odds, mutator->parent->size, random);
  SCOPED_CELL *cell = NULL;
  SCOPED_GRAMMAR *mutant = NULL;
  TRY(change_cell(mutator, index, random, &cell));
  if (cell) TRY(gather_mutant(mutator, index, cell, random, &mutant));
  if (!mutant) return STATUS_OK;
  TRY(grammar_express(mutant, full_growth(mutator->breeding->max_size), NULL, &mutant->netlist));
  if (mutant->netlist) *result = RETAIN(mutant);
  return STATUS_OK;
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
