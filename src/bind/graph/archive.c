// dgca.internal.graph.new_archive: numbers graphs up to isomorphism, for the product's Lua.
#include "graph/archive.h"

#include "bind/graph/graph.h"

typedef struct {
  Archive archive;
  Graph **graphs;
  size_t count, capacity;
} GraphSet;

static const Type archive_type;

static Status stored_graph(void *owner, uint32_t index, Graph **graph) {
  *graph = graph_retain(((GraphSet *)owner)->graphs[index]);
  return STATUS_OK;
}

static int new_archive(lua_State *L) {
  GraphSet **set = object_new(L, &archive_type);
  check(L, ALLOCATE_ZEROED(*set, 1));
  (*set)->archive = (Archive){.source = stored_graph, .owner = *set};
  return 1;
}

// Pushes the number of the graph or of one like it, which is 0 if it is new and not added.
static int look_up(lua_State *L, bool adds) {
  GraphSet *set = object_check(L, 1, &archive_type);
  Graph *graph = value_object(L, 2, "graph", &graph_type);
  uint32_t found, index = adds ? (uint32_t)set->count : ARCHIVE_NONE;
  uint64_t invariant = hash_add(graph->size, graph_edge_count(graph));
  check(L, RESERVE(set->graphs, set->capacity, set->count + 1));
  check(L, archive_find_or_add(&set->archive, graph, invariant, index, &found));
  if (found == set->count) set->graphs[set->count++] = graph_retain(graph);
  lua_pushinteger(L, (uint32_t)(found + 1));
  return 1;
}

static int add(lua_State *L) { return look_up(L, true); }
static int find(lua_State *L) { return look_up(L, false); }

static void release(void *object) {
  GraphSet *set = object;
  archive_clear(&set->archive);
  for (size_t i = 0; i < set->count; i++) graph_release(set->graphs[i]);
  memory_free(set->graphs);
  memory_free(set);
}

static const luaL_Reg methods[] = {{"add", add}, {"find", find}, {0}};
static const Type archive_type = {
    .name = "dgca.Archive", .release = release, .methods = methods, .nature = UNSEEN};

void bind_archive(lua_State *L) {
  object_define(L, &archive_type);
  library_add(L, "internal.graph", (luaL_Reg[]){{"new_archive", new_archive}, {0}});
}
