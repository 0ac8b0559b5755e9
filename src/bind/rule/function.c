// Rules that are Lua functions: of one node's neighbourhood, or of the whole graph.
#include <string.h>

#include "bind/graph/graph.h"
#include "bind/random/random.h"
#include "bind/rule/actions.h"
#include "bind/rule/rule.h"
#include "bind/values/reach.h"
#include "graph/edit.h"

static const char functions_key, reaches_key, node_key;

static void set_counts(lua_State *L, const char *key, const Graph *graph, uint32_t node,
                       Direction direction, uint32_t states) {
  uint32_t counts[MAX_STATES];
  memset(counts, 0, states * sizeof *counts);
  FOR_EACH_NEIGHBOUR (other, graph, node, direction) counts[graph->states[other]]++;
  lua_createtable(L, (int)states, 0);
  for (uint32_t state = 0; state < states; state++) put_integer(L, state, counts[state]);
  lua_setfield(L, -2, key);
}

// A misspelt field raises: `node.degree ~= 0` would always be true.
static int index_node(lua_State *L) {
  const char *key = value_string(L, 2, "a node's field");
  if (strcmp(key, "inputs") == 0) return 0;  // the rule takes none
  raise_error(
      L, "a node has no '%s'%s", key,
      suggest(L, key,
              NAMES("state", "in_degree", "out_degree", "loop", "incoming", "outgoing", "inputs")));
}

static void set_node_metatable(lua_State *L) {
  if (!registry_push(L, &node_key)) {
    lua_createtable(L, 0, 1);
    luaL_setfuncs(L, (luaL_Reg[]){{"__index", index_node}, {0}}, 0);
    registry_keep(L, &node_key);
  }
  lua_setmetatable(L, -2);
}

static const double zeros[MAX_INPUTS];

// It leaves out the node's number, so that the function cannot depend on how nodes are numbered.
static void push_neighbourhood(lua_State *L, const RuleShape *shape, const Graph *graph,
                               uint32_t node, const double *inputs) {
  lua_createtable(L, 0, 7);
  set_integer(L, "state", graph->states[node] + 1);
  set_integer(L, "in_degree", graph_degree(graph, node, IN));
  set_integer(L, "out_degree", graph_degree(graph, node, OUT));
  set_boolean(L, "loop", graph_has_edge(graph, node, node));
  set_counts(L, "incoming", graph, node, IN, shape->states);
  set_counts(L, "outgoing", graph, node, OUT, shape->states);
  if (shape->inputs > 0) {
    set_number_list(L, "inputs", inputs ? inputs + (size_t)node * shape->inputs : zeros,
                    shape->inputs);
  }
  set_node_metatable(L);
}

typedef struct {
  const Rule *rule;
  const Graph *graph;
  const double *inputs;
  Action *actions;
  Step *step;
} Request;

// The function is on top of the stack, here and in ask_whole_graph.
static void ask_each_node(lua_State *L, const Request *request) {
  const Graph *graph = request->graph;
  for (uint32_t node = 0; node < graph->size; node++) {
    lua_pushvalue(L, -1);
    push_neighbourhood(L, &request->rule->shape, graph, node, request->inputs);
    lua_call(L, 1, 1);
    request->actions[node] = action_on_top(L, graph->states[node], request->rule->shape.states);
    lua_pop(L, 1);
  }
}

// A list by node for each input.
static void push_inputs(lua_State *L, const Request *request) {
  size_t width = request->rule->shape.inputs, size = request->graph->size;
  push_list(L, width, 0);
  for (size_t i = 0; i < width; i++) {
    push_list(L, size, 0);
    for (size_t node = 0; node < size; node++)
      put_number(L, node, request->inputs ? request->inputs[node * width + i] : 0);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
}

static void ask_whole_graph(lua_State *L, const Request *request) {
  const Graph *old = request->graph;
  Step *step = request->step;
  int result = lua_gettop(L), origins = result + 1;
  push_graph(L, old);
  push_inputs(L, request);
  lua_call(L, 2, 2);
  if (lua_istable(L, result)) {
    const Action *actions = value_actions(L, result, old, request->rule->shape.states);
    memcpy(request->actions, actions, old->size * sizeof *actions);
    return;
  }
  const Graph *next = object_test(L, result, &graph_type);
  if (!next)
    raise_error(L, "'rewrite' must return a graph or a table of actions, got %s",
                describe(L, result));
  step->graph = graph_retain(next);
  check(L, ALLOCATE(step->sources, next->size));
  if (!lua_isnil(L, origins)) {
    memcpy(step->sources, value_origins(L, origins, next->size, old->size),
           next->size * sizeof(uint32_t));
  } else if (next->tokens) {
    check(L, graph_trace(next, old, step->sources));
  } else {
    for (uint32_t node = 0; node < next->size; node++)
      step->sources[node] = node < old->size ? node : NO_NODE;
  }
}

static int ask(lua_State *L) {
  const Request *request = lua_touserdata(L, 1);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &functions_key);
  lua_rawgetp(L, -1, request->rule);
  (request->rule->shape.sees_whole_graph ? ask_whole_graph : ask_each_node)(L, request);
  return 0;
}

static Status decide_in_lua(const Rule *rule, const Graph *graph, const double *inputs,
                            Action *actions, Step *step) {
  lua_State *L = rule->context;
  if (!lua_checkstack(L, 1)) return FAIL(STATUS_NO_MEMORY, "stack overflow");
  Random before = *current_random(L);
  TRY(call_protected(L, ask, &(Request){rule, graph, inputs, actions, step}));
  if (memcmp(&before, current_random(L), sizeof before) != 0) step->repeatable = false;
  return STATUS_OK;
}

static void push_weak_table(lua_State *L, const void *key, const char *mode) {
  if (registry_push(L, key)) return;
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  set_string(L, "__mode", mode);
  lua_setmetatable(L, -2);
  registry_keep(L, key);
}

typedef struct {
  const Rule *rule;
  uint64_t *digest;
} Look;

// A function's reach is kept, and found afresh only once it has changed.
static int look(lua_State *L) {
  enum { FUNCTION = 3, REACHES, REACH };
  const Look *request = lua_touserdata(L, 1);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &functions_key);
  lua_rawgetp(L, -1, request->rule);
  push_weak_table(L, &reaches_key, "k");
  lua_pushvalue(L, FUNCTION);
  lua_rawget(L, REACHES);
  const Reach *reach = lua_touserdata(L, REACH);
  if (!reach || reach_changed(L, REACH)) {
    lua_pushvalue(L, FUNCTION);
    reach = push_reach(L, FUNCTION, "rule");
    lua_rawset(L, REACHES);
  }
  *request->digest = reach->unknown ? *request->digest + 1 : reach->digest + reach->addresses;
  return 0;
}

static Status look_around(const Rule *rule,
                          uint64_t *digest) {  // NOLINT(readability-non-const-parameter)
  return call_protected(rule->context, look, &(Look){rule, digest});
}

// The callback finds the function in a weak table; the userdata is what keeps it alive, so that a
// function which refers to its own rule can still be collected.
void rule_set_function(lua_State *L, int index, Rule *rule) {
  push_weak_table(L, &functions_key, "v");
  lua_pushvalue(L, -2);
  lua_rawsetp(L, -2, rule);
  lua_pop(L, 1);
  lua_setiuservalue(L, index, 1);
  rule->function = decide_in_lua;
  rule->surroundings = look_around;
  rule->context = main_thread(L);
}
