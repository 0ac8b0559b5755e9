// What nodes see, and what a network makes of it: dgca.internal.explain.
#include <string.h>

#include "bind/graph/graph.h"
#include "bind/rule/actions.h"
#include "bind/rule/rule.h"
#include "core/interrupt.h"
#include "growth/classes.h"
#include "rule/network.h"

static const char *const fields[FEATURE_SELF] = {"outgoing", "incoming", "outgoing2", "incoming2"};

static bool sees(const RuleShape *shape, Feature feature) {
  if (shape->model != MODEL_V2) return feature == FEATURE_OUT || feature == FEATURE_IN;
  for (uint32_t i = 0; i < shape->feature_count; i++) {
    if (shape->features[i] == feature) return true;
  }
  return false;
}

static void push_sight(lua_State *L, const RuleShape *shape, uint8_t state, const double *counts) {
  lua_createtable(L, 0, 3);
  set_integer(L, "state", state + 1);
  for (Feature feature = 0; feature < FEATURE_SELF; feature++, counts += shape->states) {
    if (!sees(shape, feature)) continue;
    lua_createtable(L, (int)shape->states, 0);
    for (uint32_t i = 0; i < shape->states; i++) put_integer(L, i, (lua_Integer)counts[i]);
    lua_setfield(L, -2, fields[feature]);
  }
}

// The same for two nodes only if the rule sees the same of them.
static void push_key(lua_State *L, const RuleShape *shape, uint8_t state, const double *counts) {
  luaL_Buffer key;
  luaL_buffinit(L, &key);
  luaL_addchar(&key, (char)state);
  for (uint32_t i = 0; i < FEATURE_SELF * shape->states; i++) {
    if (counts[i] == 0 || !sees(shape, i / shape->states)) continue;
    luaL_addlstring(&key, (const char *)&i, sizeof i);
    luaL_addlstring(&key, (const char *)&counts[i], sizeof *counts);
  }
  luaL_pushresult(&key);
}

// (rule, graph, known)
static int sights(lua_State *L) {
  const Rule *rule = check_rule(L, 1);
  const Graph *graph = check_graph(L, 2);
  luaL_checktype(L, 3, LUA_TTABLE);
  check(L, rule_accepts(rule, graph));
  uint32_t *labels = push_scratch(L, graph->size, sizeof *labels);
  Classes *classes = push_temporary(L, sizeof *classes, arena_free);
  check(L, classes_of_graph(classes, graph, labels));
  const Multigraph *table = &classes->table;
  size_t stride = (size_t)FEATURE_SELF * rule->shape.states;
  double *counts = push_scratch(L, table->size * stride, sizeof *counts);
  memset(counts, 0, table->size * stride * sizeof *counts);
  classes_count_neighbours(table, &rule->shape, counts);
  push_list(L, graph->size, 0);
  for (uint32_t node = 0; node < graph->size; node++) {
    check(L, interrupt_poll(node));
    const double *own = counts + labels[node] * stride;
    push_key(L, &rule->shape, graph->states[node], own);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, 3) == LUA_TNIL) {
      lua_pop(L, 1);
      push_sight(L, &rule->shape, graph->states[node], own);
      lua_pushvalue(L, -2);
      lua_pushvalue(L, -2);
      lua_rawset(L, 3);
    }
    lua_rawseti(L, -3, node + 1);
    lua_pop(L, 1);
  }
  return 1;
}

// (rule, sight)
static int weigh(lua_State *L) {
  const Rule *rule = check_rule(L, 1);
  luaL_argcheck(L, !rule->function, 1, "not neural");
  luaL_checktype(L, 2, LUA_TTABLE);
  uint32_t states = rule->shape.states;
  double counts[FEATURE_SELF * MAX_STATES];
  for (Feature feature = 0; feature < FEATURE_SELF; feature++) {
    bool given = option_push(L, 2, fields[feature]);
    if (given) value_list(L, -1, fields[feature]);
    for (uint32_t i = 0; i < states; i++)
      counts[feature * states + i] = given ? item_number(L, -1, i, fields[feature], 0, DBL_MAX) : 0;
  }
  Working working;
  uint8_t state = (uint8_t)(option_integer(L, 2, "state", 1, 1, states) - 1);
  Action action = network_decide_counts(rule, state, counts, &working);
  bool v1 = rule->shape.model == MODEL_V1;
  push_actions(L, &action, 1);
  lua_rawgeti(L, -1, 1);
  push_numbers(L, working.values, rule->layers[0].rows - 1);
  push_numbers(L, working.scores[NETWORK_STATE], v1 ? states + 2 : states);
  push_numbers(L, working.scores[NETWORK_ACTION], v1 ? 0 : ACTION_OUTPUTS);
  return 4;
}

// (rule, places, first, last): the rule with zero for the weights at those of the places. Unlike
// with_weights, it reads none of the others from Lua.
static int zeroed(lua_State *L) {
  const Rule *rule = check_rule(L, 1);
  luaL_argcheck(L, !rule->function, 1, "not neural");
  lua_Integer last = value_integer(L, 4, "last", 1, (lua_Integer)value_list(L, 2, "places"));
  lua_Integer first = value_integer(L, 3, "first", 1, last);
  Rule **changed = new_rule(L);
  check(L, rule_alloc(&rule->shape, changed));
  double *weights = memcpy((*changed)->weights, rule->weights, rule->weight_count * sizeof(double));
  for (size_t i = (size_t)first - 1; i < (size_t)last; i++)
    weights[item_integer(L, 2, i, "places", 1, (lua_Integer)rule->weight_count) - 1] = 0;
  return 1;
}

void bind_explain(lua_State *L) {
  library_add(L, "internal.explain",
              (luaL_Reg[]){{"sights", sights}, {"weigh", weigh}, {"zeroed", zeroed}, {0}});
}
