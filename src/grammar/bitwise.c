#include "grammar/bitwise.h"

#include <string.h>

#include "core/bits.h"
#include "core/interrupt.h"

// A value is a block of this many words, or of one when the task has no more to give.
enum { WIDE = 8 };

static const uint64_t NOTHING[WIDE];

typedef struct {
  const Dataset *dataset;
  const Netlist *netlist;
  Settling settling;
  uint64_t *values, *next;
  size_t wrong, unstable;
} Bench;

static size_t sequence_count(const Dataset *dataset) { return dataset->count / dataset->sequence; }
static size_t block_words(const Dataset *dataset) {
  return sequence_count(dataset) > 64 ? WIDE : 1;
}

Status bitwise_pack(const Dataset *dataset, uint64_t **words) {
  size_t width = block_words(dataset), lanes = 64 * width;
  size_t inputs = dataset->signature.inputs.width, outputs = dataset->signature.outputs.width,
         columns = inputs + outputs;
  size_t blocks = (sequence_count(dataset) + lanes - 1) / lanes;
  TRY(ALLOCATE_ZEROED(*words, blocks * dataset->sequence * columns * width));
  for (size_t row = 0; row < dataset->count; row++) {
    size_t sequence = row / dataset->sequence, step = row % dataset->sequence;
    uint64_t *word = *words + (sequence / lanes * dataset->sequence + step) * columns * width +
                     sequence % lanes / 64;
    for (size_t i = 0; i < columns; i++) {
      double bit = i < inputs ? dataset->patterns[row * inputs + i]
                              : dataset->labels[row * outputs + i - inputs];
      word[i * width] |= (uint64_t)(bit != 0) << sequence % 64;
    }
  }
  return STATUS_OK;
}

ALWAYS_INLINE uint64_t row_mask(uint64_t table, uint32_t row) { return -(table >> row & 1); }

ALWAYS_INLINE uint64_t choose(uint64_t selector, uint64_t if_clear, uint64_t if_set) {
  return if_clear ^ (selector & (if_clear ^ if_set));
}

// Shannon's expansion, depth first: two halves of the truth table are joined, by the input that
// tells them apart, as soon as both are known.
ALWAYS_INLINE void step_any_gate(const Processor *gate, const uint32_t *sources,
                                 const uint64_t *values, uint64_t *output, size_t width) {
  uint64_t halves[MAX_GATE_INPUTS + 1][WIDE] = {0}, whole[WIDE] = {0};
  for (uint32_t row = 0; row >> gate->input_width == 0; row++) {
    for (size_t w = 0; w < width; w++) whole[w] = row_mask(gate->table, row);
    uint32_t input = 0;
    for (; row >> input & 1; input++) {
      const uint64_t *selector = values + sources[input] * width;
      for (size_t w = 0; w < width; w++) whole[w] = choose(selector[w], halves[input][w], whole[w]);
    }
    memcpy(halves[input], whole, width * sizeof *whole);
  }
  memcpy(output, whole, width * sizeof *output);
}

ALWAYS_INLINE void step_small_gate(uint64_t table, const uint64_t *a, const uint64_t *b,
                                   uint64_t *output, size_t width) {
  uint64_t result[WIDE];
  for (size_t w = 0; w < width; w++) {
    result[w] = choose(b[w], choose(a[w], row_mask(table, 0), row_mask(table, 1)),
                       choose(a[w], row_mask(table, 2), row_mask(table, 3)));
  }
  memcpy(output, result, width * sizeof *output);
}

// Steps either the delays or all the others, into `target`.
ALWAYS_INLINE void sweep(const Bench *bench, bool delays, uint64_t *target, size_t width) {
  const Netlist *netlist = bench->netlist;
  const uint64_t *values = bench->values;
  for (const Node *node = netlist->nodes, *end = node + netlist->size; node != end; node++) {
    const Processor *gate = node->processor;
    if ((gate->kind == KIND_DELAY) != delays) continue;
    const uint32_t *sources = netlist->sources + node->first_source;
    uint64_t *output = target + node->first_value * width;
    if (gate->input_width == 2) {
      step_small_gate(gate->table, values + sources[0] * width, values + sources[1] * width, output,
                      width);
    } else if (gate->input_width == 1) {
      const uint64_t *input = values + sources[0] * width;
      step_small_gate(gate->table, input, NOTHING, output, width);
    } else {
      step_any_gate(gate, sources, values, output, width);
    }
  }
}

ALWAYS_INLINE void look_ahead(const Bench *bench, bool delays, size_t width) {
  memcpy(bench->next, bench->values, bench->netlist->value_count * width * sizeof(uint64_t));
  sweep(bench, delays, bench->next, width);
}

ALWAYS_INLINE void advance(Bench *bench) {
  uint64_t *spare = bench->values;
  bench->values = bench->next;
  bench->next = spare;
}

ALWAYS_INLINE size_t count_changing(const Bench *bench, const uint64_t *live, size_t width) {
  uint64_t changing[WIDE] = {0};
  for (size_t i = 0; i < bench->netlist->value_count * width; i += width) {
    for (size_t w = 0; w < width; w++) changing[w] |= bench->values[i + w] ^ bench->next[i + w];
  }
  size_t count = 0;
  for (size_t w = 0; w < width; w++) count += bit_count(changing[w] & live[w]);
  return count;
}

ALWAYS_INLINE Status settle(Bench *bench, const uint64_t *live, size_t width) {
  if (settles_in_one_pass(bench->netlist, bench->settling)) {
    sweep(bench, false, bench->values, width);
    return STATUS_OK;
  }
  for (uint32_t cycle = 0;; cycle++) {
    look_ahead(bench, false, width);
    size_t changing = count_changing(bench, live, width);
    if (changing == 0 || cycle == cycle_limit(bench->settling)) {
      bench->unstable += changing;
      return STATUS_OK;
    }
    advance(bench);
    TRY(interrupt_check());
  }
}

// `live` marks the lanes that hold a sequence.
ALWAYS_INLINE Status present(Bench *bench, const uint64_t *row, const uint64_t *live,
                             size_t width) {
  const Dataset *dataset = bench->dataset;
  if (bench->netlist->has_delays) {
    look_ahead(bench, true, width);
    advance(bench);
  }
  memcpy(bench->values, row, dataset->signature.inputs.width * width * sizeof *row);
  TRY(settle(bench, live, width));
  const uint64_t *label = row + dataset->signature.inputs.width * width;
  for (uint32_t i = 0; i < dataset->signature.outputs.width; i++) {
    const uint64_t *output = bench->values + bench->netlist->sources[i] * width;
    for (size_t w = 0; w < width; w++) bench->wrong += bit_count((output[w] ^ *label++) & live[w]);
  }
  return interrupt_check();
}

ALWAYS_INLINE Status present_all(Bench *bench, size_t width) {
  const Dataset *dataset = bench->dataset;
  const uint64_t *row = dataset->words;
  bool remembers =
      bench->netlist->has_delays || !settles_in_one_pass(bench->netlist, bench->settling);
  for (size_t left = sequence_count(dataset); left;) {
    uint64_t live[WIDE];
    for (size_t w = 0; w < width; w++) {
      live[w] = left >= 64 ? UINT64_MAX : bit_of((uint32_t)left) - 1;
      left -= bit_count(live[w]);
    }
    if (remembers) memset(bench->values, 0, bench->netlist->value_count * width * sizeof *row);
    for (size_t step = 0; step < dataset->sequence; step++) {
      TRY(present(bench, row, live, width));
      row += (dataset->signature.inputs.width + dataset->signature.outputs.width) * width;
    }
  }
  return STATUS_OK;
}

CPU_CLONES static Status present_blocks(Bench *bench) {
  return block_words(bench->dataset) == 1 ? present_all(bench, 1) : present_all(bench, WIDE);
}

Status bitwise_test(const Dataset *dataset, const Netlist *netlist, Settling settling,
                    Outcome *outcome) {
  size_t words = netlist->value_count * block_words(dataset);
  SCOPED uint64_t *space = NULL;
  TRY(ALLOCATE(space, 2 * words));
  Bench bench = {dataset, netlist, settling, space, space + words, 0, 0};
  TRY(present_blocks(&bench));
  *outcome =
      (Outcome){(double)bench.wrong / ((double)dataset->count * dataset->signature.outputs.width),
                bench.unstable};
  return STATUS_OK;
}
