// dgca.internal.construct.train, behind dgca.rule.fit.
#include "construct/train.h"

#include "bind/random/random.h"
#include "core/limits.h"

enum { VALUES = 1, FORBIDDEN, OPTIONS };

static const uint32_t *option_group_ends(lua_State *L, uint32_t *outputs) {
  lua_getfield(L, OPTIONS, "groups");
  size_t count = value_list(L, -1, "groups");
  uint32_t *ends = push_scratch(L, count, sizeof *ends);
  for (size_t i = 0; i < count; i++)
    ends[i] = *outputs += (uint32_t)item_integer(L, -2, i, "groups", 1, MAX_STATES - *outputs);
  return ends;
}

// (values, forbidden, { groups, inputs, hidden, rng }). Both lists are flat, and the second has 0
// or 1.
static int train(lua_State *L) {
  options_check(L, OPTIONS, NAMES("groups", "inputs", "hidden", "rng"));
  Training training = {.inputs = (uint32_t)option_integer(L, OPTIONS, "inputs", 1, 1, UINT16_MAX)};
  training.hidden = (uint32_t)option_integer(L, OPTIONS, "hidden", 0, 0, MAX_LAYER_WIDTH);
  size_t value_count;
  training.group_ends = option_group_ends(L, &training.outputs);
  training.values = value_numbers(L, VALUES, "values", &value_count);
  training.count = (uint32_t)(value_count / training.inputs);
  size_t cells = (size_t)training.count * training.outputs, count = network_weight_count(&training);
  luaL_argcheck(L, value_list(L, FORBIDDEN, "forbidden") == cells && training.outputs > 0,
                FORBIDDEN, "wrong length");
  bool *forbidden = push_scratch(L, cells, sizeof *forbidden), learnt;
  for (size_t i = 0; i < cells; i++)
    forbidden[i] = item_integer(L, FORBIDDEN, i, "forbidden", 0, 1);
  training.forbidden = forbidden;
  double *weights = push_scratch(L, count, sizeof *weights);
  check(L, network_train(&training, option_random(L, OPTIONS), weights, &learnt));
  if (learnt) push_numbers(L, weights, count);
  return learnt;
}

void bind_construct(lua_State *L) {
  library_add(L, "internal.construct", (luaL_Reg[]){{"train", train}, {0}});
}
