// A graph's triads, subgraph counts, rewirings and significance profile.
#include "bind/graph/graph.h"
#include "bind/random/random.h"
#include "bind/support/object.h"
#include "motif/profile.h"
#include "motif/triads.h"

enum { MAX_SHUFFLES = 10000000, MAX_SWAPS = 100000 };
#define LEAST_RATE 1e-6

static const char *const null_names[] = {"degrees", "mutual", "auto", NULL};

static NullModel option_null(lua_State *L, int options) {
  return (NullModel)option_choice(L, options, "null", KEEP_AS_FITS, null_names);
}

static Sampling options_sampling(lua_State *L, int options) {
  Sampling sampling = {(uint32_t)option_integer(L, options, "size", 3, 3, 4), {1, 1, 1, 1}};
  if (!option_push(L, options, "sampling")) return sampling;
  size_t count = value_list(L, -1, "sampling");
  if (count != sampling.size) {
    raise_error(L, "'sampling' must have a rate for each of the %d nodes, got %I",
                (int)sampling.size, (lua_Integer)count);
  }
  for (size_t i = 0; i < count; i++) {
    sampling.rates[i] = item_number(L, lua_gettop(L), i, "sampling", LEAST_RATE, 1);
  }
  lua_pop(L, 1);
  return sampling;
}

// Exact counts are integers.
static void push_counts(lua_State *L, const double *counts, const Sampling *sampling) {
  push_numbers(L, counts, shape_count(sampling->size));
  for (uint32_t i = 0; i < shape_count(sampling->size) && sampling_share(sampling) == 1; i++)
    put_integer(L, i, (lua_Integer)counts[i]);
}

static int count_motifs(lua_State *L) {
  check_graph(L, 1);
  options_check(L, 2, NAMES("size", "sampling", "rng"));
  Sampling sampling = options_sampling(L, 2);
  double counts[MAX_SHAPES];
  Random *random = option_random(L, 2);
  check(L, motifs_count(check_graph(L, 1), &sampling, random, counts));
  push_counts(L, counts, &sampling);
  return 1;
}

static int triads(lua_State *L) {
  int64_t counts[TRIAD_COUNT];
  check(L, triads_count(check_graph(L, 1), counts));
  push_list(L, TRIAD_COUNT, 0);
  for (int i = 0; i < TRIAD_COUNT; i++) put_integer(L, i, counts[i]);
  return 1;
}

static int triad_members(lua_State *L) {
  enum { TRIPLE_BYTES = 120 };
  check_graph(L, 1);
  Triad triad = lua_type(L, 2) == LUA_TSTRING
                    ? (Triad)value_choice(L, 2, "triad", triad_names)
                    : (Triad)(value_integer(L, 2, "triad", 1, TRIAD_COUNT) - 1);
  options_check(L, 3, NAMES("limit"));
  lua_Integer limit = option_integer(L, 3, "limit", LUA_MAXINTEGER, 0, LUA_MAXINTEGER);
  int64_t counts[TRIAD_COUNT];
  check(L, triads_count(check_graph(L, 1), counts));
  size_t count = (size_t)(counts[triad] < limit ? counts[triad] : limit);
  check(L, memory_check((double)count * TRIPLE_BYTES));
  Members *members = push_scratch(L, count, sizeof *members);
  check(L, triads_list(check_graph(L, 1), triad, count, members));
  push_list(L, count, TRIPLE_BYTES);
  for (size_t i = 0; i < count; i++) {
    push_indices(L, members[i].nodes, 3);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

static int rewired(lua_State *L) {
  check_graph(L, 1);
  options_check(L, 2, NAMES("null", "swaps", "rng"));
  NullModel model = option_null(L, 2);
  uint32_t swaps = (uint32_t)option_integer(L, 2, "swaps", REWIRING_SWAPS, 0, MAX_SWAPS);
  Random *random = option_random(L, 2);
  Graph **result = new_graph(L);
  check(L, graph_rewired(check_graph(L, 1), model, swaps, random, result));
  return 1;
}

static int shapes(lua_State *L) {
  uint32_t size = lua_isnoneornil(L, 1) ? 3 : (uint32_t)value_integer(L, 1, "size", 3, 4);
  push_list(L, shape_count(size), 0);
  for (uint32_t i = 0; i < shape_count(size); i++) {
    Shape shape = shape_at(size, i);
    lua_createtable(L, 0, 3);
    set_integer(L, "id", shape_id(shape));
    if (size == 3) {
      lua_pushstring(L, triad_names[i]);
    } else {
      lua_pushfstring(L, "id%d", (int)shape.edges);
    }
    lua_setfield(L, -2, "name");
    check(L, shape_graph(shape, new_graph(L)));
    lua_setfield(L, -2, "graph");
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

static ProfileOptions options_profile(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TTABLE);
  ProfileOptions options;
  options.sampling = options_sampling(L, index);
  options.model = option_null(L, index);
  options.shuffles = (uint32_t)option_integer(L, index, "shuffles", 500, 1, MAX_SHUFFLES);
  options.swaps = (uint32_t)option_integer(L, index, "swaps", 3, 1, MAX_SWAPS);
  options.burn_in = (uint32_t)option_integer(L, index, "burn_in", 20, 0, MAX_SWAPS);
  return options;
}

static int settle_options(lua_State *L) {
  ProfileOptions options = options_profile(L, 1);
  lua_createtable(L, 0, 7);
  set_integer(L, "shuffles", options.shuffles);
  set_integer(L, "swaps", options.swaps);
  set_integer(L, "burn_in", options.burn_in);
  set_string(L, "null", null_names[options.model]);
  set_integer(L, "size", options.sampling.size);
  if (sampling_share(&options.sampling) < 1)
    set_number_list(L, "sampling", options.sampling.rates, options.sampling.size);
  return 1;
}

static int profile(lua_State *L) {
  ProfileOptions options = options_profile(L, 2);
  luaL_checktype(L, 3, LUA_TTABLE);
  Random *random = option_random(L, 3);
  Profile result;
  check(L, motifs_profile(value_object(L, 1, "graph", &graph_type), &options, random, &result));
  lua_createtable(L, 0, 6);
  push_counts(L, result.counts, &options.sampling);
  lua_setfield(L, -2, "counts");
  uint32_t count = shape_count(options.sampling.size);
  set_number_list(L, "mean", result.mean, count);
  set_number_list(L, "sd", result.sd, count);
  set_number_list(L, "z", result.z, count);
  set_number_list(L, "profile", result.profile, count);
  set_number(L, "norm", result.norm);
  return 1;
}

static const luaL_Reg graph_methods[] = {{"triads", triads},
                                         {"triad_members", triad_members},
                                         {"motif_counts", count_motifs},
                                         {"rewired", rewired},
                                         {0}};

void bind_motif(lua_State *L) {
  object_extend(L, &graph_type, graph_methods);
  library_add(L, "internal.motif",
              (luaL_Reg[]){{"settle", settle_options}, {"profile", profile}, {0}});
  library_add(L, "dgca.motifs", (luaL_Reg[]){{"shapes", shapes}, {0}});
}
