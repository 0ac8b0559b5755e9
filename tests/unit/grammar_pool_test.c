// Seeded properties of the gene pool over 100,000 mutations, each checked from scratch.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
// cmocka.h needs those first.
#include <cmocka.h>

#include "core/bits.h"
#include "grammar/evolution.h"
#include "grammar/express.h"

enum { SPECIES = 5, CAPACITY = 30, ROOM = 2 * CAPACITY, MUTATIONS = 50000 };
enum { BIT = SIGNAL_BIT, REAL = SIGNAL_REAL, PAIR = SIGNAL_REAL + 2, FOUR = SIGNAL_REAL + 4 };

#define OK(call) assert_int_equal(call, STATUS_OK)
#define TYPES(...) ((const SignalType[]){__VA_ARGS__})
#define PORTS(...) ports_of(TYPES(__VA_ARGS__), COUNT_OF(TYPES(__VA_ARGS__)))

static Search *make_evolution(bool feed_forward) {
  const Processor drafts[] = {
      {.kind = KIND_NAND, .signature = {PORTS(BIT, BIT), PORTS(BIT)}},
      {.kind = KIND_PRODUCT, .signature = {PORTS(BIT, PAIR), PORTS(REAL)}},
      {.kind = KIND_DELAY, .signature = {PORTS(REAL), PORTS(REAL)}},
      {.kind = KIND_RESAMPLE, .signature = {PORTS(FOUR), PORTS(PAIR)}},
      {.kind = KIND_CUSTOM, .signature = {PORTS(REAL), PORTS(FOUR, BIT, REAL)}}};
  Processor *processors[COUNT_OF(drafts)];
  for (size_t i = 0; i < COUNT_OF(drafts); i++) OK(processor_make(&drafts[i], &processors[i]));
  EvolutionSettings settings = {.breeding = {.odds = {2, 1, 2, 2, 1},
                                             .reuse_rate = 0.4,
                                             .protection = 0.2,
                                             .feed_forward = feed_forward,
                                             .max_parts = 6,
                                             .max_cells = 14,
                                             .max_size = 40,
                                             .max_limit = 3},
                                .species_count = SPECIES,
                                .offspring = 1,
                                .capacity = CAPACITY,
                                .ties = true};
  Founding founding = {.signature = {PORTS(BIT, FOUR), PORTS(REAL, BIT)},
                       .processors = processors,
                       .processor_count = COUNT_OF(drafts)};
  Search *search;
  OK(search_alloc(&evolution_method, &search));
  search->random = random_stream(7, feed_forward);
  OK(evolution_start(search, &settings, founding, NULL, 0));
  for (size_t i = 0; i < COUNT_OF(drafts); i++) processor_release(processors[i]);
  return search;
}

static const Signature *unit_ports(const Grammar *grammar, const Production *of, uint32_t unit) {
  uint32_t own = of->cell->own_count;
  assert_true(unit < cell_unit_count(of->cell));
  return unit < own ? &of->cell->processors[unit]->signature
                    : &grammar->productions[of->links[unit - own]].cell->signature;
}

static SignalType type_of(const Grammar *grammar, const Production *of, Reference reference) {
  if (reference.unit == CELL_INPUTS) {
    assert_true(reference.port < of->cell->signature.inputs.count);
    return of->cell->signature.inputs.types[reference.port];
  }
  const Signature *ports = unit_ports(grammar, of, reference.unit);
  assert_true(reference.port < ports->outputs.count);
  return ports->outputs.types[reference.port];
}

static void assert_well_typed(const Grammar *grammar) {
  for (const Production *of = grammar->productions; of < grammar->productions + grammar->size;
       of++) {
    const Cell *cell = of->cell;
    for (uint32_t unit = 0; unit < cell_unit_count(cell); unit++) {
      const Signature *ports = unit_ports(grammar, of, unit);
      const Reference *wires = cell->wires + cell->first_wire[unit];
      assert_int_equal(cell->first_wire[unit + 1] - cell->first_wire[unit], ports->inputs.count);
      for (uint32_t i = 0; i < ports->inputs.count; i++)
        assert_int_equal(type_of(grammar, of, wires[i]), ports->inputs.types[i]);
    }
    for (uint32_t i = 0; i < 2 * cell->signature.outputs.count; i++) {
      assert_int_equal(type_of(grammar, of, cell_outputs(cell, i % 2)[i / 2]),
                       cell->signature.outputs.types[i / 2]);
    }
  }
}

static void mark(const Pool *pool, uint32_t place, bool *reached) {
  if (reached[place]) return;
  reached[place] = true;
  assert_non_null(pool->table[place].cell);
  for (uint32_t i = 0; i < pool->table[place].cell->part_count; i++)
    mark(pool, pool->table[place].links[i], reached);
}

static void assert_counts_exact(const Evolution *evolution) {
  const Pool *pool = &evolution->pool;
  uint32_t references[ROOM] = {0}, species[ROOM] = {0}, size = 0;
  assert_true(pool->extent <= ROOM);
  for (uint32_t i = 0; i < SPECIES; i++) {
    bool reached[ROOM] = {0};
    mark(pool, evolution->pool.starts[i], reached);
    references[evolution->pool.starts[i]]++;
    for (uint32_t place = 0; place < pool->extent; place++) {
      species[place] += reached[place];
      if (reached[place])
        assert_false(rating_is_better(evolution->pool.ratings[i], pool->genes[place].rating));
    }
  }
  for (uint32_t place = 0; place < pool->extent; place++) {
    const Production *production = &pool->table[place];
    for (uint32_t i = 0; production->cell && i < production->cell->part_count; i++)
      references[production->links[i]] += production->links[i] != place;
  }
  for (uint32_t place = 0; place < pool->extent; place++) {
    if (!pool->table[place].cell) continue;
    size++;
    assert_int_equal(pool->genes[place].references, references[place]);
    assert_int_equal(pool->genes[place].species, species[place]);
    assert_true(species[place] || pool->genes[place].is_pinned);
  }
  assert_int_equal(pool->size, size);
  assert_true(size <= CAPACITY);
}

static Grammar *grammar_at(Pool *pool, uint32_t place) {
  Grammar *grammar;
  OK(grammar_gather(pool->table, place, MAX_GRAMMAR_CELLS, &grammar));
  return grammar;
}

static void assert_no_duplicates(Pool *pool) {
  for (uint32_t a = 0; a < pool->extent; a++) {
    for (uint32_t b = 0; pool->table[a].cell && b < a; b++) {
      if (!pool->table[b].cell || !cell_equal(pool->table[a].cell, pool->table[b].cell)) continue;
      SCOPED_GRAMMAR *first = grammar_at(pool, a);
      SCOPED_GRAMMAR *second = grammar_at(pool, b);
      assert_false(grammar_equal(first, second));
    }
  }
}

static void assert_same_network(const Grammar *a, const Grammar *b) {
  SCOPED_NETLIST *first = NULL;
  SCOPED_NETLIST *second = NULL;
  OK(grammar_express(a, full_growth(40), NULL, &first));
  OK(grammar_express(b, full_growth(40), NULL, &second));
  assert_true(first && second && first->size == second->size);
  for (uint32_t i = 0; i < first->size; i++) {
    Node x = first->nodes[i], y = second->nodes[i];
    assert_true(x.processor == y.processor && x.first_value == y.first_value);
    assert_memory_equal(first->sources + x.first_source, second->sources + y.first_source,
                        x.processor->signature.inputs.count * sizeof(uint32_t));
  }
}

static bool recurs_through_another(const Grammar *grammar) {
  for (uint32_t i = 0; i < grammar->size; i++) {
    if (grammar->productions[i].family != i) return true;
  }
  return false;
}

// Now and then an allocation fails, which must change nothing.
static void tell_one(Search *search, double rating, uint32_t turn) {
  memory_fail_at(turn % 10 ? 0 : 1 + turn / 10 % 3);
  Status status = search_tell(search, &(double){-rating}, NULL);
  memory_fail_at(0);
  if (!status) return;
  assert_counts_exact(search->state);
  OK(search_tell(search, &(double){-rating}, NULL));
}

static void check_mutations(bool feed_forward) {
  size_t before = memory_in_use(), accepted = 0, mutual = 0;
  Search *search = make_evolution(feed_forward);
  Evolution *evolution = search->state;
  Grammar *known[SPECIES];
  for (uint32_t i = 0; i < SPECIES; i++)
    known[i] = grammar_at(&evolution->pool, evolution->pool.starts[i]);
  for (uint32_t turn = 0; turn < MUTATIONS + SPECIES; turn++) {
    OK(search_ask(search));
    size_t parent = search->told;
    SCOPED_GRAMMAR *child = RETAIN((Grammar *)search->batch.items[parent]->object);
    assert_well_typed(child);
    OK(evolution_check(evolution, grammar_signature(known[0]), child));
    mutual += recurs_through_another(child);

    double rating = turn % 7 == 6 ? -1.0 : (double)turn;
    tell_one(search, rating, turn);
    for (uint32_t i = 0; i < SPECIES; i++) {
      SCOPED_GRAMMAR *now = grammar_at(&evolution->pool, evolution->pool.starts[i]);
      if (i == parent && evolution->pool.ratings[i] == rating) {
        assert_same_network(now, child);
        grammar_release(known[i]);
        known[i] = RETAIN(now);
        accepted++;
      }
      assert_true(grammar_equal(now, known[i]));
    }
    assert_counts_exact(evolution);
    if (turn % 5 == 0) assert_no_duplicates(&evolution->pool);
  }
  assert_true(accepted > MUTATIONS / 2 && mutual > 100 && evolution->refusals > 100);
  for (uint32_t i = 0; i < SPECIES; i++) grammar_release(known[i]);
  search_free(search);
  assert_int_equal(memory_in_use(), before);
}

static void the_pool_stays_sound_without_loops(void **state) {
  (void)state;
  check_mutations(true);
}

static void the_pool_stays_sound_with_loops(void **state) {
  (void)state;
  check_mutations(false);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_pool_stays_sound_without_loops),
                                     cmocka_unit_test(the_pool_stays_sound_with_loops)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
