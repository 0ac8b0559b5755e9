#include "grammar/bitwise.h"

#include <string.h>

#include "core/bits.h"
#include "core/interrupt.h"

enum { WORDS = VECTOR_BYTES / sizeof(uint64_t), LANES = 64 * WORDS };

// One value in each of LANES sequences.
typedef uint64_t Bits __attribute__((vector_size(VECTOR_BYTES), may_alias));

typedef struct {
  Bits live;  // the lanes that hold a sequence
  const Dataset *dataset;
  const Netlist *netlist;
  Settling settling;
  Bits *values, *next;
  size_t wrong, unstable;
} Bench;

Status bitwise_pack(Dataset *dataset) {
  size_t inputs = dataset->signature.inputs.width, outputs = dataset->signature.outputs.width;
  size_t columns = inputs + outputs;
  size_t blocks = (dataset->count / dataset->sequence + LANES - 1) / LANES;
  Bits *rows;
  TRY(TAKE_ZEROED(&dataset->arena, rows, blocks * dataset->sequence * columns));
  dataset->packed = rows;
  for (size_t row = 0; row < dataset->count; row++) {
    size_t sequence = row / dataset->sequence, step = row % dataset->sequence;
    Bits *bits = rows + (sequence / LANES * dataset->sequence + step) * columns;
    for (size_t i = 0; i < columns; i++) {
      double bit = i < inputs ? dataset->patterns[row * inputs + i]
                              : dataset->labels[row * outputs + i - inputs];
      bits[i][sequence % LANES / 64] |= (uint64_t)(bit != 0) << sequence % 64;
    }
  }
  return STATUS_OK;
}

// A row of a truth table, in every lane.
static const Bits LEVELS[2] = {{0}, {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

// Shannon's expansion, depth first: two halves of the truth table are joined, by the input that
// tells them apart, as soon as both are known.
ALWAYS_INLINE void step_any_gate(const Processor *gate, const uint32_t *sources, const Bits *values,
                                 Bits *output) {
  Bits halves[MAX_GATE_INPUTS + 1];
  for (uint32_t row = 0; row >> gate->input_width == 0; row++) {
    Bits whole = LEVELS[gate->table >> row & 1];
    uint32_t input = 0;
    for (; row >> input & 1; input++)
      whole = halves[input] ^ (values[sources[input]] & (halves[input] ^ whole));
    halves[input] = whole;
  }
  *output = halves[gate->input_width];
}

ALWAYS_INLINE void step_small_gate(uint64_t table, const Bits *a, const Bits *b, Bits *output) {
  Bits if_clear = (LEVELS[table & 1] & ~*a) | (LEVELS[table >> 1 & 1] & *a);
  Bits if_set = (LEVELS[table >> 2 & 1] & ~*a) | (LEVELS[table >> 3 & 1] & *a);
  *output = (if_clear & ~*b) | (if_set & *b);
}

// Steps either the delays or all the others, into `target`.
ALWAYS_INLINE void sweep(const Bench *bench, bool delays, Bits *target) {
  const Netlist netlist = *bench->netlist;
  const Bits *values = bench->values;
  for (const Node *node = netlist.nodes; node != netlist.nodes + netlist.size; node++) {
    const Processor *gate = node->processor;
    if ((gate->kind == KIND_DELAY) != delays) continue;
    const uint32_t *sources = netlist.sources + node->first_source;
    Bits *output = target + node->first_value;
    if (gate->input_width == 2) {
      step_small_gate(gate->table, values + sources[0], values + sources[1], output);
    } else if (gate->input_width == 1) {
      step_small_gate(gate->table, values + sources[0], &LEVELS[0], output);
    } else {
      step_any_gate(gate, sources, values, output);
    }
  }
}

ALWAYS_INLINE void look_ahead(const Bench *bench, bool delays) {
  memcpy(bench->next, bench->values, bench->netlist->value_count * sizeof(Bits));
  sweep(bench, delays, bench->next);
}

ALWAYS_INLINE void advance(Bench *bench) {
  Bits *spare = bench->values;
  bench->values = bench->next;
  bench->next = spare;
}

ALWAYS_INLINE size_t count_live(const Bench *bench, const Bits *bits) {
  size_t count = 0;
  for (size_t w = 0; w < WORDS; w++) count += bit_count((*bits)[w] & bench->live[w]);
  return count;
}

ALWAYS_INLINE Status settle(Bench *bench) {
  if (settles_in_one_pass(bench->netlist, bench->settling)) {
    sweep(bench, false, bench->values);
    return STATUS_OK;
  }
  for (uint32_t cycle = 0;; cycle++) {
    look_ahead(bench, false);
    Bits changes = {0};
    for (size_t i = 0; i < bench->netlist->value_count; i++)
      changes |= bench->values[i] ^ bench->next[i];
    size_t changing = bench->settling.tolerance < 1 ? count_live(bench, &changes) : 0;
    if (changing == 0 || cycle == cycle_limit(bench->settling)) {
      bench->unstable += changing;
      return STATUS_OK;
    }
    advance(bench);
    TRY(interrupt_check());
  }
}

ALWAYS_INLINE Status present(Bench *bench, const Bits *row) {
  const Signature *ports = &bench->dataset->signature;
  if (bench->netlist->has_delays) {
    look_ahead(bench, true);
    advance(bench);
  }
  memcpy(bench->values, row, ports->inputs.count * sizeof *row);
  TRY(settle(bench));
  for (uint32_t i = 0; i < ports->outputs.count; i++) {
    Bits errors = bench->values[bench->netlist->sources[i]] ^ row[ports->inputs.count + i];
    bench->wrong += count_live(bench, &errors);
  }
  return interrupt_check();
}

CPU_CLONES static Status present_blocks(Bench *bench) {
  const Dataset *dataset = bench->dataset;
  const Bits *row = dataset->packed;
  bool remembers =
      bench->netlist->has_delays || !settles_in_one_pass(bench->netlist, bench->settling);
  for (size_t left = dataset->count / dataset->sequence; left;) {
    for (size_t w = 0; w < WORDS; w++) {
      bench->live[w] = left >= 64 ? UINT64_MAX : bit_of((uint32_t)left) - 1;
      left -= bit_count(bench->live[w]);
    }
    if (remembers) memset(bench->values, 0, bench->netlist->value_count * sizeof *row);
    for (size_t step = 0; step < dataset->sequence; step++) {
      TRY(present(bench, row));
      row += dataset->signature.inputs.count + dataset->signature.outputs.count;
    }
  }
  return STATUS_OK;
}

Status bitwise_test(const Dataset *dataset, const Netlist *netlist, Settling settling,
                    Outcome *outcome) {
  SCOPED_ARENA arena = {0};
  Bench bench = {.dataset = dataset, .netlist = netlist, .settling = settling};
  TRY(TAKE(&arena, bench.values, 2 * (size_t)netlist->value_count));
  bench.next = bench.values + netlist->value_count;
  TRY(present_blocks(&bench));
  double bits = (double)dataset->count * dataset->signature.outputs.count;
  *outcome = (Outcome){(double)bench.wrong / bits, bench.unstable};
  return STATUS_OK;
}
