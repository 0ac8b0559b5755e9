// The engine's calls to the script: its operators, and a method written in Lua.
#include "bind/optimise/optimiser.h"
#include "bind/random/random.h"
#include "optimise/elitism.h"

Search *lock_search(lua_State *L) {
  Search *search = check_search(L);
  search->context = L;
  object_lock(L, 1, true);
  return search;
}

void unlock_search(lua_State *L, Status status) {
  object_lock(L, 1, false);
  if (status == STATUS_CALLBACK) lua_error(L);
  check(L, status);
}

typedef struct {
  Search *search;
  Operator which;
  const Part *part;
  const double *other;
  double *genes;
  const Individual *migrant;
} Call;

// `body` gets the core and the call. It draws from the search's own stream. An error is left on top
// of the stack.
static Status call_script(lua_CFunction body, Call call) {
  lua_State *L = call.search->context;
  Random *current = current_random(L), outer = *current;
  *current = call.search->random;
  lua_pushcfunction(L, body);
  lua_pushvalue(L, 1);
  lua_pushlightuserdata(L, &call);
  bool failed = lua_pcall(L, 2, 0, 0) != LUA_OK;
  call.search->random = *current;
  *current = outer;
  return failed ? STATUS_CALLBACK : STATUS_OK;
}

enum { CALL = 2, TABLE, FUNCTION };

static void push_operand(lua_State *L, const Call *call, const double *genes) {
  const Part *part = call->part;
  if (part) {
    push_part(L, part, genes + part->first);
  } else {
    push_genes(L, &call->search->genome, genes);
  }
}

static int run_operator(lua_State *L) {
  const Call *call = lua_touserdata(L, CALL);
  const Part *part = call->part;
  Operator which = call->which;
  push_search_table(L, "options");
  lua_getfield(L, TABLE, operator_names[which]);
  if (part) {
    lua_getfield(L, FUNCTION, part->name);
    lua_replace(L, FUNCTION);
  }
  if (which != OPERATOR_CREATE) push_operand(L, call, call->genes);
  if (call->other) push_operand(L, call, call->other);
  lua_call(L, lua_gettop(L) - FUNCTION, 1);
  const char *name = NAMES("create's result", "crossover's result", "mutation's result")[which];
  if (part) {
    value_part(L, FUNCTION, name, part, call->genes + part->first);
  } else {
    value_genes(L, FUNCTION, name, &call->search->genome, call->genes);
  }
  return 0;
}

Status call_operator(Search *search, Operator which, const Part *part, const double *other,
                     double *genes) {
  return call_script(run_operator, (Call){search, which, part, other, genes, NULL});
}

// Pushes one of the method's functions and the state, and returns whether it has that function.
static bool push_method(lua_State *L, const char *name) {
  push_search_table(L, "method");
  bool has_it = lua_getfield(L, TABLE, name) != LUA_TNIL;
  push_search_table(L, "own");
  return has_it;
}

static int call_method(lua_State *L) {
  lua_getfield(L, TABLE, "options");
  lua_call(L, lua_gettop(L) - FUNCTION, 1);
  return 0;
}

static int run_ask(lua_State *L) {
  const Call *call = lua_touserdata(L, CALL);
  push_method(L, "ask");
  call_method(L);
  size_t count = value_list(L, FUNCTION, "ask's result");
  if (count < 1 || count > MAX_POPULATION)
    raise_error(L, "a method's 'ask' must return 1 to %d genomes, got %I", MAX_POPULATION,
                (lua_Integer)count);
  add_genomes(L, FUNCTION, "ask's result", call->search);
  return 0;
}

static int run_tell(lua_State *L) {
  const Search *search = ((const Call *)lua_touserdata(L, CALL))->search;
  push_method(L, "tell");
  push_list(L, search->batch.count, 16 * search->genome.size);
  push_list(L, search->batch.count, 0);
  for (size_t i = 0; i < search->batch.count; i++) {
    const Individual *individual = search->batch.items[i];
    push_genome(L, search, individual);
    lua_rawseti(L, -3, (lua_Integer)i + 1);
    if (individual->viable) {
      push_score(L, search, individual);
    } else {
      lua_pushboolean(L, 0);
    }
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return call_method(L);
}

static int run_welcome(lua_State *L) {
  const Call *call = lua_touserdata(L, CALL);
  if (!push_method(L, "welcome")) return 0;
  push_genome(L, call->search, call->migrant);
  push_score(L, call->search, call->migrant);
  return call_method(L);
}

// Its own state may hold old scores anywhere, so unless it can `forget` them it begins again.
static int run_forget(lua_State *L) {
  if (push_method(L, "forget")) return call_method(L);
  lua_pushnil(L);
  hold(L, "own");
  return 0;
}

static Status forget(Search *search) {
  return search->batch.count ? call_script(run_forget, (Call){.search = search}) : STATUS_OK;
}

static Status propose(Search *search) {
  if (search->generations == 0) return search_fill_at_random(search);
  return call_script(run_ask, (Call){.search = search});
}

static Status select_members(Search *search) {
  TRY(elitism_select(search));
  return call_script(run_tell, (Call){.search = search});
}

static Status welcome(Search *search, Individual *migrant) {
  TRY(call_script(run_welcome, (Call){.search = search, .migrant = migrant}));
  return elitism_admit(search, migrant);
}

// Its members are the best that it has been told.
const Method scripted_method = {.name = "scripted",
                                .takes = TAKES_ANY_SCORES,
                                .propose = propose,
                                .admit = elitism_admit,
                                .select = select_members,
                                .welcome = welcome,
                                .forget = forget};
