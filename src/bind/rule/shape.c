// The options of dgca.rule that give a rule its shape.
#include "bind/rule/rule.h"

static const char *const models[] = {"v1", "v2", NULL};
static const char *const features[] = {"out", "in", "out2", "in2", "self", NULL};
static const char *const timings[] = {"simultaneous", "sequential", NULL};
static const char *const new_states[] = {"child", "parent", NULL};
static const char *const networks[] = {"state", "action", NULL};

static void refuse_options(lua_State *L, int options, const char *kind, const char *const *keys) {
  for (; *keys; keys++) {
    if (option_push(L, options, *keys)) raise_error(L, "%s has no option '%s'", kind, *keys);
  }
}

static void read_features(lua_State *L, int options, RuleShape *shape) {
  if (!option_push(L, options, "features")) {
    shape->features[0] = FEATURE_SELF;
    shape->features[1] = FEATURE_IN;
    shape->features[2] = FEATURE_OUT;
    shape->feature_count = 3;
    return;
  }
  size_t count = value_list(L, -1, "features");
  if (count == 0) raise_error(L, "'features' is empty");
  unsigned seen = 0;
  for (size_t i = 0; i < count; i++) {
    lua_rawgeti(L, -1, (lua_Integer)i + 1);
    int feature = value_choice(L, -1, "features", features);
    if (seen >> feature & 1) raise_error(L, "'features' lists \"%s\" twice", features[feature]);
    seen |= 1U << feature;
    shape->features[i] = (Feature)feature;
    lua_pop(L, 1);
  }
  shape->feature_count = (uint32_t)count;
}

static HiddenLayers widths_on_top(lua_State *L) {
  size_t count = value_list(L, -1, "hidden");
  if (count > MAX_HIDDEN_LAYERS) {
    raise_error(L, "%I hidden layers are over the limit of %d", (lua_Integer)count,
                MAX_HIDDEN_LAYERS);
  }
  HiddenLayers hidden = {.count = (uint32_t)count};
  for (size_t i = 0; i < count; i++)
    hidden.widths[i] = (uint32_t)item_integer(L, -1, i, "hidden", 1, MAX_LAYER_WIDTH);
  return hidden;
}

static void read_hidden(lua_State *L, RuleShape *shape) {
  int hidden = lua_gettop(L);
  if (!lua_istable(L, hidden) || lua_rawlen(L, hidden) > 0) {
    shape->hidden[NETWORK_STATE] = shape->hidden[NETWORK_ACTION] = widths_on_top(L);
    return;
  }
  options_check(L, hidden, networks);
  for (int network = 0; networks[network]; network++) {
    if (option_push(L, hidden, networks[network])) shape->hidden[network] = widths_on_top(L);
  }
}

RuleShape options_shape(lua_State *L, int options) {
  int top = lua_gettop(L);
  RuleShape shape = {.states = (uint32_t)option_integer(L, options, "states", 3, 1, MAX_STATES),
                     .inputs = (uint32_t)option_integer(L, options, "inputs", 0, 0, MAX_INPUTS)};
  shape.sees_whole_graph = option_push(L, options, "rewrite");
  if (shape.sees_whole_graph) refuse_options(L, options, "a rule with 'rewrite'", NAMES("decide"));
  shape.model = shape.sees_whole_graph || option_push(L, options, "decide")
                    ? MODEL_FUNCTION
                    : (Model)option_choice(L, options, "model", MODEL_V2, models);
  if (shape.model == MODEL_FUNCTION) {
    if (!lua_isfunction(L, -1)) raise_expected(L, -1, function_key(&shape), "a function");
    refuse_options(
        L, options, lua_pushfstring(L, "a rule with '%s'", function_key(&shape)),
        NAMES("model", "weights", "hidden", "features", "normalise", "timing", "new_state"));
  } else if (shape.model == MODEL_V1) {
    refuse_options(L, options, "a v1 rule",
                   NAMES("hidden", "features", "normalise", "timing", "inputs"));
    shape.parent_takes_state = option_choice(L, options, "new_state", 0, new_states);
  } else {
    refuse_options(L, options, "a v2 rule", NAMES("new_state"));
    shape.normalise = option_boolean(L, options, "normalise", true);
    shape.sequential = option_choice(L, options, "timing", 0, timings);
    read_features(L, options, &shape);
    if (option_push(L, options, "hidden")) read_hidden(L, &shape);
  }
  lua_settop(L, top);
  return shape;
}

static void set_v2_options(lua_State *L, const RuleShape *shape) {
  set_boolean(L, "normalise", shape->normalise);
  set_string(L, "timing", timings[shape->sequential]);
  lua_createtable(L, (int)shape->feature_count, 0);
  for (uint32_t i = 0; i < shape->feature_count; i++)
    put_string(L, i, features[shape->features[i]]);
  lua_setfield(L, -2, "features");
  lua_createtable(L, 0, 2);
  for (int network = 0; networks[network]; network++) {
    lua_newtable(L);
    for (uint32_t i = 0; i < shape->hidden[network].count; i++)
      put_integer(L, i, shape->hidden[network].widths[i]);
    lua_setfield(L, -2, networks[network]);
  }
  lua_setfield(L, -2, "hidden");
}

void push_shape_options(lua_State *L, const RuleShape *shape) {
  lua_createtable(L, 0, 8);
  set_integer(L, "states", shape->states);
  if (shape->model != MODEL_FUNCTION) set_string(L, "model", models[shape->model]);
  if (shape->model != MODEL_V1) set_integer(L, "inputs", shape->inputs);
  if (shape->model == MODEL_V1) set_string(L, "new_state", new_states[shape->parent_takes_state]);
  if (shape->model == MODEL_V2) set_v2_options(L, shape);
}
