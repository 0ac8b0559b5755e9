// Several nodes are decided side by side, one in each lane of a vector. So here every number is a
// group of `lanes` numbers, and `lanes` is a constant wherever these functions are inlined.
#include "rule/network.h"

#include <string.h>

#include "core/interrupt.h"
#include "core/tanh.h"

enum { COLUMNS_AT_ONCE = 4 };

_Static_assert(MAX_LAYER_WIDTH + WEIGHT_PADDING <= MAX_VALUES, "a hidden layer must fit");

// GCC makes a vector operation of a loop that stays whole, and Clang of one that it unrolls.
#ifdef __clang__
#define EACH_LANE(lane) for (size_t lane = 0; lane < lanes; lane++)
#else
#define EACH_LANE(lane) _Pragma("GCC unroll 1") for (size_t lane = 0; lane < lanes; lane++)
#endif

// Room for one batch's numbers.
typedef struct {
  double *counts;  // by Feature, then by state
  double *values, *activity, *scores[2];
} Room;

// Columns past the last read on into the weights, and are ignored.
ALWAYS_INLINE void multiply(const Rule *rule, const Layer *layer, const double *restrict inputs,
                            double *restrict outputs, size_t lanes) {
  for (size_t column = 0; column < layer->columns; column += COLUMNS_AT_ONCE) {
    const double *restrict weights = rule->weights + layer->offset + column;
    double sums[COLUMNS_AT_ONCE][NODE_LANES] = {0};
    for (size_t row = 0; row + 1 < layer->rows; row++, weights += layer->columns) {
      for (size_t i = 0; i < COLUMNS_AT_ONCE; i++)
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it has as many inputs
        EACH_LANE (lane) sums[i][lane] += inputs[row * lanes + lane] * weights[i];
    }
    for (size_t i = 0; i < COLUMNS_AT_ONCE; i++)
      EACH_LANE (lane) outputs[(column + i) * lanes + lane] = sums[i][lane] + weights[i];
  }
}

// The last layer has no tanh: it would change no choice, and its saturation would make false ties.
ALWAYS_INLINE void evaluate(const Rule *rule, Network network, Room room, size_t lanes) {
  const HiddenLayers *hidden = rule->shape.hidden;
  const Layer *layer =
      rule->layers + (network == NETWORK_STATE ? 0 : hidden[NETWORK_STATE].count + 1);
  const double *inputs = room.values;
  double *restrict activity = room.activity, *scores = room.scores[network];
  for (uint32_t left = hidden[network].count;; left--, layer++, inputs = activity) {
    multiply(rule, layer, inputs, scores, lanes);
    if (left == 0) return;
    for (size_t i = 0; i < layer->columns * lanes; i++) activity[i] = portable_tanh(scores[i]);
  }
}

// The first largest of some scores.
typedef struct {
  int64_t places[NODE_LANES];
  double scores[NODE_LANES];
} Best;

// Places must rise from one call to the next. Written as maxima, it compiles with no branch.
ALWAYS_INLINE void consider(Best *restrict best, const double *restrict scores, int64_t place,
                            size_t lanes) {
  EACH_LANE (lane) {
    double score = scores[lane], largest = best->scores[lane];
    int64_t candidate = place & -(int64_t)(score > largest);
    best->places[lane] = candidate > best->places[lane] ? candidate : best->places[lane];
    best->scores[lane] = score > largest ? score : largest;
  }
}

ALWAYS_INLINE void find_best(Best *best, const double *scores, uint32_t count, size_t lanes) {
  EACH_LANE (lane) {
    best->places[lane] = 0;
    best->scores[lane] = scores[lane];
  }
  for (uint32_t i = 1; i < count; i++) consider(best, scores + i * lanes, i, lanes);
}

// Eq. 4.17: the degree in the node's own state, less the neighbours in each state.
ALWAYS_INLINE void laplacian(const double *restrict counts, const int64_t *restrict own,
                             uint32_t states, double *restrict values, size_t lanes) {
  double degrees[NODE_LANES] = {0};
  for (size_t state = 0; state < states; state++)
    EACH_LANE (lane) degrees[lane] += counts[state * lanes + lane];
  for (int64_t state = 0; state < states; state++, values += lanes, counts += lanes)
    EACH_LANE (lane) values[lane] = (own[lane] == state ? degrees[lane] : 0) - counts[lane];
}

ALWAYS_INLINE void decide_v1(const Rule *rule, const int64_t *own, Room room, Action *actions,
                             size_t lanes) {
  size_t states = rule->shape.states, block = states * lanes;
  double *scores = room.scores[NETWORK_STATE];
  laplacian(room.counts + FEATURE_IN * block, own, states, room.values, lanes);
  laplacian(room.counts + FEATURE_OUT * block, own, states, room.values + block, lanes);
  multiply(rule, rule->layers, room.values, scores, lanes);
  static const Fate fates[] = {FATE_STAY, FATE_REMOVE, FATE_DIVIDE};
  Best state, fate;
  find_best(&state, scores, states, lanes);
  EACH_LANE (lane) {
    fate.places[lane] = 0;
    fate.scores[lane] = state.scores[lane];
  }
  consider(&fate, scores + block, 1, lanes);
  consider(&fate, scores + block + lanes, 2, lanes);
  for (size_t i = 0; i < lanes; i++)
    actions[i] =
        v1_action(&rule->shape, fates[fate.places[i]], (uint8_t)own[i], (uint8_t)state.places[i]);
}

// The inputs from outside are in place already.
ALWAYS_INLINE void gather_v2(const RuleShape *shape, const int64_t *restrict own, Room room,
                             size_t lanes) {
  double *restrict values = room.values, largest[NODE_LANES];
  EACH_LANE (lane) largest[lane] = 1;
  for (uint32_t i = 0; i < shape->feature_count; i++) {
    Feature feature = shape->features[i];
    for (int64_t state = 0; state < shape->states; state++, values += lanes) {
      if (feature == FEATURE_SELF) {
        EACH_LANE (lane) values[lane] = own[lane] == state ? 1 : 0;
        continue;
      }
      const double *restrict counts = room.counts + (feature * shape->states + state) * lanes;
      EACH_LANE (lane) {
        values[lane] = counts[lane];
        largest[lane] = counts[lane] > largest[lane] ? counts[lane] : largest[lane];
      }
    }
  }
  while (shape->normalise && values != room.values) {  // Eq. 6.17
    values -= lanes;
    EACH_LANE (lane) values[lane] /= largest[lane];
  }
}

ALWAYS_INLINE void decide_v2(const Rule *rule, const int64_t *own, Parts parts, Room room,
                             Action *actions, size_t lanes) {
  gather_v2(&rule->shape, own, room, lanes);
  if (parts & ASK_STATE) evaluate(rule, NETWORK_STATE, room, lanes);
  if (parts & ASK_ACTION) {
    Best fate, links[3];
    evaluate(rule, NETWORK_ACTION, room, lanes);
    find_best(&fate, room.scores[NETWORK_ACTION], 3, lanes);
    for (size_t i = 0; i < 3; i++)
      find_best(&links[i], room.scores[NETWORK_ACTION] + (3 + 4 * i) * lanes, 4, lanes);
    for (size_t i = 0; i < lanes; i++) {
      actions[i] = (Action){.fate = (uint8_t)fate.places[i],
                            .child_state = (uint8_t)own[i],
                            .from_old = links[0].places[i],
                            .to_old = links[1].places[i],
                            .to_new = links[2].places[i]};
    }
  } else {
    for (size_t i = 0; i < lanes; i++) actions[i] = action_staying(0);
  }
  if (!(parts & ASK_STATE)) return;
  Best state;
  find_best(&state, room.scores[NETWORK_STATE], rule->shape.states, lanes);
  for (size_t i = 0; i < lanes; i++) actions[i].state = (uint8_t)state.places[i];
}

ALWAYS_INLINE void decide(const Rule *rule, const int64_t *own, Parts parts, Room room,
                          Action *actions, size_t lanes) {
  if (rule->shape.model == MODEL_V1) {
    decide_v1(rule, own, room, actions, lanes);
  } else {
    decide_v2(rule, own, parts, room, actions, lanes);
  }
}

ALWAYS_INLINE void unpack_counts(const Packing *packing, const uint64_t *keys,
                                 const uint32_t *nodes, double *restrict counts) {
  const size_t lanes = NODE_LANES, key_words = packing_words(packing);
  const uint64_t mask = UINT64_MAX >> (64 - packing->field_bits);
  for (uint32_t group = 0; group < packing->groups; group++) {
    for (uint32_t left = packing->states; left; keys++) {
      uint64_t words[NODE_LANES];
      for (size_t i = 0; i < lanes; i++) words[i] = keys[nodes[i] * key_words];
      for (uint64_t i = 0, shift = 0; i < packing->fields && left;
           i++, left--, counts += lanes, shift += packing->field_bits)
        EACH_LANE (lane) counts[lane] = (double)(int64_t)(words[lane] >> shift & mask);
    }
  }
}

// Spare lanes repeat the last node.
WIDE_CLONES static void decide_batch(const Rule *rule, const Question *question, uint32_t first,
                                     const Room *room, Action *actions) {
  const RuleShape *shape = &rule->shape;
  double *inputs = room->values + (size_t)shape->feature_count * shape->states * NODE_LANES;
  uint32_t nodes[NODE_LANES];
  int64_t own[NODE_LANES];
  for (uint32_t i = 0; i < NODE_LANES; i++) {
    uint32_t place = first + i < question->end ? first + i : question->end - 1;
    nodes[i] = question->nodes ? question->nodes[place] : place;
    own[i] = question->states[nodes[i]];
  }
  for (size_t i = 0; i < (size_t)shape->inputs * NODE_LANES; i++)
    inputs[i] =
        question->inputs
            ? question->inputs[nodes[i % NODE_LANES] * (size_t)shape->inputs + i / NODE_LANES]
            : 0;
  unpack_counts(&question->packing, question->keys, nodes, room->counts);
  decide(rule, own, question->parts, *room, actions, NODE_LANES);
}

Status network_decide(Workspace *workspace, const Rule *rule, const Question *question,
                      Action *actions) {
  size_t widest = (size_t)FEATURE_SELF * rule->shape.states;
  for (const Layer *layer = rule->layers; layer != rule->layers + rule->layer_count; layer++) {
    if (layer->rows > widest) widest = layer->rows;
    if (layer->columns > widest) widest = layer->columns;
  }
  size_t length = (widest + COLUMNS_AT_ONCE) * NODE_LANES;
  TRY(RESERVE(workspace->numbers, workspace->capacity, 5 * length + NODE_LANES));
  double *first =
      workspace->numbers + -(uintptr_t)workspace->numbers / sizeof *first % NODE_LANES;  // aligned
  Room room = {first, first + length, first + 2 * length, {first + 3 * length, first + 4 * length}};
  for (uint32_t place = question->first; place < question->end;
       place += NODE_LANES, actions += NODE_LANES) {
    Action decided[NODE_LANES];
    if (place / NODE_LANES % 16 == 15) TRY(interrupt_check());
    decide_batch(rule, question, place, &room, decided);
    for (uint32_t i = 0; i < NODE_LANES && place + i < question->end; i++) actions[i] = decided[i];
  }
  return STATUS_OK;
}

CPU_CLONES static Action decide_counts(const Rule *rule, uint8_t state, const double *counts,
                                       Working *working) {
  double activity[MAX_VALUES];
  Room room = {
      (double *)counts, working->values, activity, {working->scores[0], working->scores[1]}};
  memset(working->values + (size_t)rule->shape.feature_count * rule->shape.states, 0,
         rule->shape.inputs * sizeof(double));
  Action action;
  decide(rule, &(int64_t){state}, ASK_BOTH, room, &action, 1);
  return action;
}

Action network_decide_counts(const Rule *rule, uint8_t state, const double *counts,
                             Working *working) {
  return decide_counts(rule, state, counts, working);
}
