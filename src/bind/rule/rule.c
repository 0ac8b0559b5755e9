// dgca.Rule.
#include "bind/rule/rule.h"

#include <string.h>

#include "bind/graph/graph.h"
#include "bind/random/random.h"
#include "bind/rule/actions.h"
#include "rule/contents.h"

static void release_stepper(void *stepper) { stepper_free(stepper); }

Stepper *shared_stepper(lua_State *L) {
  static const char key;
  return shared_workspace(L, &key, sizeof(Stepper), release_stepper);
}

static void read_weights(lua_State *L, int index, Rule *rule) {
  size_t count = value_list(L, index, "weights");
  if (count != rule->weight_count) {
    raise_error(L, "a rule of this shape has %I weights, got %I", (lua_Integer)rule->weight_count,
                (lua_Integer)count);
  }
  item_numbers(L, index, count, "weights", -MAX_WEIGHT, MAX_WEIGHT, rule->weights);
}

static int from_options(lua_State *L) {
  options_check(L, 1,
                NAMES("model", "states", "weights", "hidden", "features", "normalise", "timing",
                      "inputs", "new_state", "decide", "rewrite", "rng"));
  lua_settop(L, 1);
  RuleShape shape = options_shape(L, 1);
  Rule **rule = new_rule(L);
  check(L, rule_alloc(&shape, rule));
  if (shape.model == MODEL_FUNCTION) {
    lua_getfield(L, 1, function_key(&shape));
    rule_set_function(L, 2, *rule);
  } else if (option_push(L, 1, "weights")) {
    read_weights(L, 3, *rule);
  } else {
    rule_randomise(*rule, option_random(L, 1));
  }
  lua_settop(L, 2);
  return 1;
}

static int load(lua_State *L) {
  if (!lua_istable(L, 1) || !option_push(L, 1, "weights"))
    raise_error(L, "a saved rule has no weights");
  return from_options(L);
}

static int with_weights(lua_State *L) {
  const Rule *rule = check_rule(L, 1);
  if (rule->function) raise_error(L, "a rule with '%s' has no weights", function_key(&rule->shape));
  lua_settop(L, 2);
  Rule **changed = new_rule(L);
  check(L, rule_alloc(&rule->shape, changed));
  read_weights(L, 2, *changed);
  return 1;
}

static int weights(lua_State *L) {
  const Rule *rule = check_rule(L, 1);
  push_numbers(L, rule->weights, rule->weight_count);
  return 1;
}

static int layers(lua_State *L) {
  const Rule *rule = check_rule(L, 1);
  push_list(L, rule->layer_count, 0);
  for (uint32_t i = 0; i < rule->layer_count; i++) {
    lua_createtable(L, 0, 4);
    set_string(L, "network", rule->layers[i].network == NETWORK_STATE ? "state" : "action");
    set_integer(L, "rows", rule->layers[i].rows);
    set_integer(L, "columns", rule->layers[i].columns);
    set_integer(L, "first", rule->layers[i].offset + 1);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int options(lua_State *L) {
  const Rule *rule = check_rule(L, 1);
  push_shape_options(L, &rule->shape);
  if (rule->function) {
    lua_getiuservalue(L, 1, 1);
  } else {
    weights(L);
  }
  lua_setfield(L, -2, rule->function ? function_key(&rule->shape) : "weights");
  return 1;
}

const double *value_inputs(lua_State *L, int index, const Rule *rule, uint32_t size) {
  if (lua_isnoneornil(L, index)) return NULL;
  size_t width = value_list(L, index, "inputs");
  if (width != rule->shape.inputs) {
    raise_error(L, "the rule takes %d input%s, got %I", (int)rule->shape.inputs,
                rule->shape.inputs == 1 ? "" : "s", (lua_Integer)width);
  }
  double *inputs = push_scratch(L, width * size, sizeof *inputs);
  for (size_t i = 0; i < width; i++) {
    const char *name = lua_pushfstring(L, "inputs[%I]", (lua_Integer)i + 1);
    bool by_node = lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TTABLE;
    if (by_node && value_list(L, -1, name) != size) {
      raise_error(L, "'%s' has %I numbers for %d nodes", name, (lua_Integer)lua_rawlen(L, -1),
                  (int)size);
    }
    double shared = by_node ? 0 : value_number(L, -1, name, -MAX_WEIGHT, MAX_WEIGHT);
    for (size_t node = 0; node < size; node++) {
      inputs[node * width + i] =
          by_node ? item_number(L, -1, node, name, -MAX_WEIGHT, MAX_WEIGHT) : shared;
    }
    lua_pop(L, 2);
  }
  return width ? inputs : NULL;
}

// Pushes the graph after one step of (rule, graph, inputs), and returns any actions.
static const Action *push_step(lua_State *L, uint32_t *parents) {
  Rule *rule = check_rule(L, 1);
  Graph *graph = check_graph(L, 2);
  const double *inputs = value_inputs(L, 3, rule, *parents = graph->size);
  check(L, rule_accepts(rule, graph));
  Graph **next = new_graph(L);
  Stepper *stepper = shared_stepper(L);
  Step step;
  // A Lua rule could close either while it runs.
  Status status =
      stepper_step(stepper, RETAIN(rule), graph_retain(graph), inputs, NULL, UINT32_MAX, &step);
  rule_release(rule);
  graph_release(graph);
  *next = step.graph;
  memory_free(step.sources);
  check(L, status);
  return step.actions;
}

static int step(lua_State *L) {
  push_step(L, &(uint32_t){0});
  return 1;
}

static int actions(lua_State *L) {
  uint32_t parents;
  const Action *taken = push_step(L, &parents);
  if (!taken) raise_error(L, "this rule has no actions: it returned a graph");
  push_actions(L, taken, parents);
  return 1;
}

static int states(lua_State *L) {
  lua_pushinteger(L, check_rule(L, 1)->shape.states);
  return 1;
}

static int inputs(lua_State *L) {
  lua_pushinteger(L, check_rule(L, 1)->shape.inputs);
  return 1;
}

static int model(lua_State *L) {
  lua_pushstring(L, NAMES("v1", "v2", "function")[check_rule(L, 1)->shape.model]);
  return 1;
}

static int equal(lua_State *L) {
  const Rule *a = object_test(L, 1, &rule_type), *b = object_test(L, 2, &rule_type);
  lua_pushboolean(L, a && b && !a->function && rule_same_shape(&a->shape, &b->shape) &&
                         memcmp(a->weights, b->weights, a->weight_count * sizeof *a->weights) == 0);
  return 1;
}

static void release(void *rule) { rule_release(rule); }

static const luaL_Reg methods[] = {{"step", step},
                                   {"actions", actions},
                                   {"weights", weights},
                                   {"with_weights", with_weights},
                                   {"layers", layers},
                                   {"options", options},
                                   {0}};
static const luaL_Reg fields[] = {{"model", model}, {"states", states}, {"inputs", inputs}, {0}};
static const luaL_Reg metamethods[] = {{"__eq", equal}, {"__save", options}, {"__load", load}, {0}};

const Type rule_type = {"dgca.Rule", release,   methods,    fields,
                        metamethods, IMMUTABLE, rule_write, rule_rebuild};

void bind_rule(lua_State *L) {
  shared_stepper(L);  // made first, so that it is collected after every run
  object_define(L, &rule_type);
  library_set_call(L, "dgca.rule", from_options);
}
