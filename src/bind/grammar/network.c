// dgca.GrammarNetwork.
#include <math.h>
#include <stdlib.h>

#include "bind/grammar/grammar.h"

static const Type network_type;

static Status make_network(const Grammar *grammar, NetworkOptions options, Automata **result) {
  SCOPED_NETLIST *netlist = NULL;
  TRY(grammar_express(grammar, options.growth, NULL, &netlist));
  if (netlist) return automata_make(grammar, netlist, options, result);
  return FAIL(
      STATUS_INVALID,
      "the grammar grows past 'max_size', which is %u processors or replacements: raise it, "
      "or give a 'depth'",
      options.growth.max_size);
}

static int express(lua_State *L) {
  options_check(L, 2, NAMES(NETWORK_OPTIONS));
  NetworkOptions options = option_network(L, 2);
  Automata **network = object_new(L, &network_type);
  check(L, make_network(object_check(L, 1, &grammar_type), options, network));
  hold_lua_processors(L, (*network)->grammar);
  return 1;
}

static Automata *check_network(lua_State *L) { return object_check(L, 1, &network_type); }

static int run(lua_State *L) {
  Automata *network = check_network(L);
  if (lua_isnoneornil(L, 2)) raise_expected(L, 2, "pattern", "a list");
  double *pattern = push_scratch(L, network->ports->inputs.width, sizeof *pattern);
  value_signals(L, 2, "pattern", 0, network->ports->inputs, true, pattern);
  bool stable;
  CHECK_LOCKED(L, automata_run(network, pattern, &stable));
  push_signal_list(L, network->ports->outputs, network->outputs);
  lua_pushboolean(L, stable);
  return 2;
}

static int rest(lua_State *L) {
  automata_rest(check_network(L));
  lua_settop(L, 1);
  return 1;
}

static int train(lua_State *L) {
  Automata *network = check_network(L);
  const Dataset *task = value_object(L, 2, "task", &grammar_task_type);
  uint32_t epochs = lua_isnoneornil(L, 3)
                        ? task->epochs
                        : (uint32_t)value_integer(L, 3, "epochs", 0, MAX_NETWORK_CYCLES);
  CHECK_LOCKED(L, dataset_train(task, network, epochs));
  lua_settop(L, 1);
  return 1;
}

static int test(lua_State *L) {
  Automata *network = check_network(L);
  const Dataset *task = value_object(L, 2, "task", &grammar_task_type);
  Outcome outcome;
  CHECK_LOCKED(L, dataset_test(task, network, &outcome));
  lua_pushnumber(L, outcome.error);
  lua_pushinteger(L, (lua_Integer)outcome.unstable);
  return 2;
}

// Pushes scratch that maps the place of each signal to its node: the inputs, then the processors.
static const uint32_t *push_owners(lua_State *L, const Automata *network) {
  const Netlist *netlist = network->netlist;
  const Signature *ports = network->ports;
  uint32_t *owners = push_scratch(L, netlist->value_count, sizeof *owners);
  for (uint32_t i = 0, place = 0; i < ports->inputs.count;
       place += signal_width(ports->inputs.types[i++]))
    owners[place] = i;
  for (uint32_t i = 0; i < netlist->size; i++) {
    for (uint32_t j = 0; j < netlist->nodes[i].processor->output_width; j++)
      owners[netlist->nodes[i].first_value + j] = ports->inputs.count + i;
  }
  return owners;
}

static void push_owners_of(lua_State *L, const uint32_t *owners, const uint32_t *sources,
                           uint32_t count) {
  push_list(L, count, 0);
  for (uint32_t i = 0; i < count; i++) put_integer(L, i, owners[sources[i]] + 1);
}

static int nodes(lua_State *L) {
  const Automata *network = check_network(L);
  const Netlist *netlist = network->netlist;
  const Signature *ports = network->ports;
  const uint32_t *owners = push_owners(L, network);
  push_list(L, (size_t)ports->inputs.count + netlist->size, 250);
  for (uint32_t i = 0; i < ports->inputs.count + netlist->size; i++) {
    const Node *node = i < ports->inputs.count ? NULL : &netlist->nodes[i - ports->inputs.count];
    lua_createtable(L, 0, 2);
    set_string(L, "name", node ? node->processor->name : "input");
    push_owners_of(L, owners, netlist->sources + (node ? node->first_source : 0),
                   node ? node->processor->signature.inputs.count : 0);
    lua_setfield(L, -2, "inputs");
    if (node && node->processor->weight_count)
      set_number_list(L, "weights", network->weights + node->first_weight,
                      node->processor->weight_count);
    lua_rawseti(L, -2, i + 1);
  }
  push_owners_of(L, owners, netlist->sources, ports->outputs.count);
  return 2;
}

static int sites(lua_State *L) {
  const Automata *network = check_network(L);
  push_list(L, network->netlist->site_count, 150);
  for (uint32_t i = 0; i < network->netlist->site_count; i++) {
    const Site *site = &network->netlist->sites[i];
    lua_createtable(L, 0, 3);
    if (site->cell->name[0]) set_string(L, "name", site->cell->name);
    if (!isnan(network->states[i])) set_number(L, "state", network->states[i]);
    set_boolean(L, "replaced", site->replaced);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static int grammar(lua_State *L) {
  push_grammar(L, check_network(L)->grammar);
  return 1;
}

static int has_loops(lua_State *L) {
  lua_pushboolean(L, check_network(L)->netlist->has_loops);
  return 1;
}

static int length(lua_State *L) {
  lua_pushinteger(L, check_network(L)->netlist->size);
  return 1;
}

static size_t state_size(const Automata *network) {
  return (size_t)(network->states - network->weights) + network->netlist->site_count;
}

static void set_replaced(lua_State *L, const Netlist *netlist) {
  lua_newtable(L);
  for (uint32_t i = 0, count = 0; i < netlist->site_count; i++) {
    if (!netlist->sites[i].replaced) continue;
    put_integer(L, count++, (lua_Integer)netlist->sites[i].address);
  }
  lua_setfield(L, -2, "replaced");
}

// Pushes scratch.
static void read_replaced(lua_State *L, Growth *growth) {
  if (!option_push(L, 1, "replaced")) return;
  size_t count = value_list(L, -1, "replaced");
  uint64_t *addresses = push_scratch(L, count, sizeof *addresses);
  for (size_t i = 0; i < count; i++)
    addresses[i] = (uint64_t)item_integer(L, -2, i, "replaced", LUA_MININTEGER, LUA_MAXINTEGER);
  qsort(addresses, count, sizeof *addresses, address_order);
  growth->replaced = addresses;
  growth->replaced_count = count;
}

static int save(lua_State *L) {
  const Automata *network = check_network(L);
  lua_newtable(L);
  push_grammar(L, network->grammar);
  lua_setfield(L, -2, "grammar");
  set_number_list(L, "state", network->weights, state_size(network));
  if (network->netlist->site_count) set_replaced(L, network->netlist);
  set_network_options(L, network->options);
  return 1;
}

static int load(lua_State *L) {
  options_check(L, 1, NAMES("grammar", "state", "replaced", NETWORK_OPTIONS));
  NetworkOptions options = option_network(L, 1);
  read_replaced(L, &options.growth);
  lua_getfield(L, 1, "state");
  lua_getfield(L, 1, "grammar");
  Automata **network = object_new(L, &network_type);
  check(L, make_network(value_object(L, -2, "grammar", &grammar_type), options, network));
  if (state_size(*network) > INT32_MAX) raise_error(L, "the network is too large to load");
  SignalType numbers = SIGNAL_REAL + (uint32_t)state_size(*network);
  value_signals(L, -3, "state", 0, ports_of(&numbers, 1), false, (*network)->weights);
  hold_lua_processors(L, (*network)->grammar);
  return 1;
}

static void release(void *network) { automata_free(network); }

static const luaL_Reg methods[] = {{"run", run},
                                   {"rest", rest},
                                   {"train", train},
                                   {"test", test},
                                   {"nodes", nodes},
                                   {"sites", sites},
                                   {0}};
static const luaL_Reg fields[] = {{"grammar", grammar}, {"has_loops", has_loops}, {0}};
static const luaL_Reg metamethods[] = {
    {"__len", length}, {"__state", save}, {"__save", save}, {"__load", load}, {0}};
static const Type network_type = {.name = "dgca.GrammarNetwork",
                                  .release = release,
                                  .methods = methods,
                                  .fields = fields,
                                  .metamethods = metamethods,
                                  .nature = MUTABLE};

void bind_grammar_network(lua_State *L) {
  object_define(L, &network_type);
  object_extend(L, &grammar_type, (luaL_Reg[]){{"express", express}, {0}});
}
