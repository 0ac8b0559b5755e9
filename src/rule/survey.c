#include "rule/survey.h"

#include <string.h>

#include "core/interrupt.h"

// The fewest words whose fields can hold the largest possible count.
static Packing choose_packing(uint32_t states, uint32_t groups, uint32_t size) {
  uint32_t bits = (32 - (uint32_t)__builtin_clz(size | 1)) * groups / 2;
  uint32_t words = bits * states <= 64 ? 1 : (states + 64 / bits - 1) / (64 / bits);
  uint8_t fields = words == 1 ? states : (states + words - 1) / words;
  return (Packing){states, groups, words, fields, (uint8_t)64 / fields};
}

// The states that some node has. Most graphs use few, and the rest need no counting.
typedef struct {
  uint32_t count;
  uint8_t states[MAX_STATES];
} Present;

// For each block, the nodes in each state that is present.
ALWAYS_INLINE void mask_states(uint64_t *masks, Present *present, const Graph *graph,
                               uint32_t states) {
  size_t blocks = block_count(graph->size);
  uint64_t last = UINT64_MAX >> (-graph->size % 64);  // the nodes of the last block
  present->count = 0;
  for (uint32_t state = 0; state < states; state++) {
    uint64_t *own = masks + present->count, any = 0;
    for (size_t block = 0; block < blocks; block++) {
      own[block * states] = bits_where_equal(graph->states + 64 * block, (uint8_t)state);
      any |= own[block * states] & (block + 1 < blocks ? UINT64_MAX : last);
    }
    present->states[present->count] = (uint8_t)state;
    present->count += any != 0;
  }
}

// What is counted in one word of the keys.
typedef struct {
  const uint64_t *masks;  // the first block's
  size_t stride;          // from one block's masks to the next's
  uint8_t shifts[64];
} Fields;

// A node's counts are the difference of two running totals, which may wrap round: a loop over its
// own few spans would end on a branch that cannot be predicted.
ALWAYS_INLINE void total_spans(uint64_t (*restrict totals)[2], const Span *span, const Span *end,
                               const Fields *restrict fields, uint32_t count) {
  uint64_t out = 0, in = 0;
  for (; span != end; span++) {
    const uint64_t *mask = fields->masks + span->block * fields->stride;
    for (uint32_t i = 0; i < count; i++) {
      out += (uint64_t)bit_count(span->edges[OUT] & mask[i]) << fields->shifts[i];
      in += (uint64_t)bit_count(span->edges[IN] & mask[i]) << fields->shifts[i];
    }
    ++totals;
    (*totals)[OUT] = out;
    (*totals)[IN] = in;
  }
}

ALWAYS_INLINE void count_word(const Survey *survey, const Graph *graph, uint32_t first,
                              uint32_t end, uint32_t word, const Fields *fields, uint32_t count) {
  const uint32_t *rows = graph->rows, base = rows[first];
  const Span *start = graph->spans + base, *stop = graph->spans + rows[end];
  uint64_t(*totals)[2] = survey->totals;
  totals[0][OUT] = totals[0][IN] = 0;
  // Constant counts let the compiler unroll the usual cases.
  switch (count) {
    case 1:
      total_spans(totals, start, stop, fields, 1);
      break;
    case 2:
      total_spans(totals, start, stop, fields, 2);
      break;
    case 3:
      total_spans(totals, start, stop, fields, 3);
      break;
    case 4:
      total_spans(totals, start, stop, fields, 4);
      break;
    case 5:
      total_spans(totals, start, stop, fields, 5);
      break;
    default:
      total_spans(totals, start, stop, fields, count);
  }
  const size_t words = survey->packing.group_words, key_words = survey->packing.groups * words;
  uint64_t *restrict key = survey->keys + first * key_words + word, out = 0, in = 0;
  for (size_t node = first; node < end; node++, key += key_words) {
    const uint64_t *total = totals[rows[node + 1] - base];
    uint64_t next_out = total[OUT], next_in = total[IN];
    key[0] = next_out - out;
    key[words] = next_in - in;
    out = next_out;
    in = next_in;
  }
}

ALWAYS_INLINE void count_nodes(const Survey *survey, const Graph *graph, uint32_t first,
                               uint32_t end, const Present *present) {
  for (uint32_t word = 0, next = 0; word < survey->packing.group_words; word++) {
    Fields fields;
    fields.masks = survey->state_masks + next;
    fields.stride = survey->packing.states;
    uint32_t count = 0, lowest = word * survey->packing.fields;
    for (; next < present->count && count < sizeof fields.shifts &&
           present->states[next] < lowest + survey->packing.fields;
         next++)
      fields.shifts[count++] =
          (uint8_t)((present->states[next] - lowest) * survey->packing.field_bits);
    count_word(survey, graph, first, end, word, &fields, count);
  }
}

// Its high bits are the good ones.
ALWAYS_INLINE uint64_t hash_key(const uint64_t *key, size_t words, uint8_t state) {
  uint64_t hash = state;
  for (size_t i = 0; i < words; i++)
    hash = ((hash << 29 | hash >> 35) + key[i]) * 0x9e3779b97f4a7c15;
  return hash;
}

ALWAYS_INLINE void hash_each(uint32_t *restrict hashes, const uint64_t *restrict keys,
                             const Graph *graph, size_t words) {
  const uint8_t *restrict states = graph->states;
  for (size_t node = 0, size = graph->size; node < size; node++)
    hashes[node] = (uint32_t)(hash_key(keys + node * words, words, states[node]) >> 32);
}

WIDE_CLONES static void hash_keys(Survey *survey, const Graph *graph) {
  size_t words = (size_t)survey->packing.groups * survey->packing.group_words;
  if (words == 2) {
    hash_each(survey->hashes, survey->keys, graph, 2);
  } else if (words == 4) {
    hash_each(survey->hashes, survey->keys, graph, 4);
  } else {
    hash_each(survey->hashes, survey->keys, graph, words);
  }
}

WIDE_CLONES static uint64_t weigh_keys(const Survey *survey, const uint32_t *weights) {
  uint64_t sum = 0;
  for (size_t node = 0; node < survey->graph->size; node++)
    sum +=
        ((uint64_t)survey->hashes[node] * survey->hashes[node] + 1) * (weights ? weights[node] : 1);
  return sum;
}

uint64_t survey_invariant(const Survey *survey, const uint32_t *weights) {
  return weigh_keys(survey, weights);
}

CPU_CLONES static Status count_all(Survey *survey, const Graph *graph) {
  enum { CHUNK = 512 };  // nodes whose totals stay in the cache
  Present present;
  TRY(RESERVE(survey->state_masks, survey->mask_capacity,
              (size_t)survey->packing.states * block_count(graph->size)));
  mask_states(survey->state_masks, &present, graph, survey->packing.states);
  for (uint32_t first = 0; first < graph->size; first += CHUNK) {
    uint32_t end = graph->size - first < CHUNK ? graph->size : first + CHUNK;
    if (first) TRY(interrupt_check());
    TRY(RESERVE(survey->totals, survey->total_capacity, graph->rows[end] - graph->rows[first] + 1));
    count_nodes(survey, graph, first, end, &present);
  }
  return STATUS_OK;
}

// Walks of length two are the sum of the neighbours' own counts.
static Status count_walks(Survey *survey, const Graph *graph) {
  size_t words = survey->packing.group_words;
  for (uint32_t node = 0; node < graph->size; node++) {
    TRY(interrupt_check());
    for (Direction direction = OUT; direction <= IN; direction++) {
      uint64_t *walks = survey->keys + (4 * (size_t)node + 2 + direction) * words;
      memset(walks, 0, words * sizeof *walks);
      FOR_EACH_NEIGHBOUR (other, graph, node, direction) {
        const uint64_t *counts = survey->keys + (4 * (size_t)other + direction) * words;
        for (size_t i = 0; i < words; i++) walks[i] += counts[i];
      }
    }
  }
  return STATUS_OK;
}

// Twins leave few enough nodes to go edge by edge. One of weight 0 is passed over.
CPU_CLONES static Status count_weighted(Survey *survey, const Graph *graph,
                                        const uint32_t *weights) {
  const Packing packing = survey->packing;
  const size_t words = packing.group_words, blocks = block_count(graph->size);
  TRY(RESERVE(survey->state_masks, survey->mask_capacity, blocks + graph->size));
  uint64_t *counted = survey->state_masks, *shares = counted + blocks;
  for (uint32_t word = 0; word < words; word++) {
    memset(counted, 0, blocks * sizeof *counted);
    for (uint32_t node = 0; node < graph->size; node++) {
      uint32_t field = graph->states[node] - word * packing.fields;
      shares[node] = (uint64_t)weights[node] << field * packing.field_bits % 64;
      counted[node / 64] |= (uint64_t)((field < packing.fields) & (weights[node] != 0))
                            << node % 64;
    }
    for (size_t node = 0; node < graph->size; node++) {
      uint64_t out = 0, in = 0;
      const Span *span = graph->spans + graph->rows[node],
                 *end = graph->spans + graph->rows[node + (weights[node] != 0)];
      for (; span != end; span++) {
        FOR_EACH_BIT (other, (span->edges[OUT] | span->edges[IN]) & counted[span->block], 0) {
          uint64_t share = shares[64 * span->block + other];
          out += share & -(span->edges[OUT] >> other & 1);
          in += share & -(span->edges[IN] >> other & 1);
        }
      }
      survey->keys[(2 * node + OUT) * words + word] = out;
      survey->keys[(2 * node + IN) * words + word] = in;
    }
  }
  return STATUS_OK;
}

static Status take(Survey *survey, Packing packing, const Graph *graph, const uint32_t *weights) {
  survey_forget(survey);
  survey->packing = packing;
  survey->is_weighted = weights;
  TRY(RESERVE(survey->keys, survey->key_capacity, (size_t)packing_words(&packing) * graph->size));
  TRY(RESERVE(survey->hashes, survey->hash_capacity, graph->size));
  TRY(weights ? count_weighted(survey, graph, weights) : count_all(survey, graph));
  if (packing.groups == 4) TRY(count_walks(survey, graph));
  hash_keys(survey, graph);
  survey->graph = graph_retain(graph);
  return STATUS_OK;
}

Status survey_take(Survey *survey, const RuleShape *shape, const Graph *graph) {
  uint32_t groups = rule_sees_walks(shape) ? 4 : 2;
  if (survey->graph == graph && !survey->is_weighted && survey->packing.states == shape->states &&
      survey->packing.groups == groups)
    return STATUS_OK;
  return take(survey, choose_packing(shape->states, groups, graph->size), graph, NULL);
}

Status survey_take_weighted(Survey *survey, const RuleShape *shape, const Graph *graph,
                            const uint32_t *weights, uint32_t total) {
  return take(survey, choose_packing(shape->states, 2, total), graph, weights);
}

void survey_forget(Survey *survey) {
  graph_release(survey->graph);
  survey->graph = NULL;
}

void survey_free(Survey *survey) {
  survey_forget(survey);
  memory_free(survey->keys);
  memory_free(survey->hashes);
  memory_free(survey->state_masks);
  memory_free(survey->totals);
  *survey = (Survey){0};
}
