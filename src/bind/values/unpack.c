// codec.unpack: the value in what codec.pack gave. A checkpoint is a file like any other, so
// nothing in the bytes is trusted.
#include <string.h>

#include "bind/graph/graph.h"
#include "bind/random/random.h"
#include "bind/rule/rule.h"
#include "bind/support/object.h"
#include "bind/support/type.h"
#include "bind/values/packed.h"
#include "bind/values/reach.h"
#include "core/interrupt.h"
#include "graph/contents.h"
#include "rule/contents.h"

enum { BYTES = 1, REACH, START, MADE };

typedef struct {
  const char *bytes;
  size_t left;
  size_t promised;  // bytes that the open tables still need, at least
  bool has_shape;
  RuleShape shape;
  uint32_t count;  // of the tables and objects in MADE
  int open_objects;
} Unpacker;

static _Noreturn void damaged(lua_State *L) { raise_error(L, "packed data is damaged"); }

static inline const char *take(lua_State *L, Unpacker *from, size_t size) {
  if (size > from->left) damaged(L);
  from->bytes += size;
  from->left -= size;
  return from->bytes - size;
}

static PackedCount take_number(lua_State *L, Unpacker *from) {
  PackedCount number;
  memcpy(&number, take(L, from, sizeof number), sizeof number);
  return number;
}

static size_t take_count(lua_State *L, Unpacker *from) {
  PackedCount count = take_number(L, from);
  if (count > from->left) damaged(L);
  return count;
}

static void push_value(lua_State *L, Unpacker *from, int depth);

static void number_latest(lua_State *L, Unpacker *from) {
  if (from->open_objects) return;
  lua_pushvalue(L, -1);
  lua_rawseti(L, MADE, ++from->count);
}

static void push_known(lua_State *L, Unpacker *from) {
  if (lua_isnil(L, REACH) || !reach_push_part(L, REACH, take_number(L, from))) damaged(L);
}

static void push_table(lua_State *L, Unpacker *from, int depth) {
  size_t length = take_count(L, from);
  from->promised += length;
  if (from->promised > from->left) damaged(L);
  push_list(L, length, 0);
  number_latest(L, from);
  for (size_t i = 1; i <= length; i++) {
    from->promised--;
    push_value(L, from, depth);
    lua_rawseti(L, -2, (lua_Integer)i);
  }
  for (push_value(L, from, depth); !lua_isnil(L, -1); push_value(L, from, depth)) {
    push_value(L, from, depth);
    lua_rawset(L, -3);
  }
  lua_pop(L, 1);
}

static void push_instance(lua_State *L, Unpacker *from, int depth) {
  push_known(L, from);
  if (!lua_istable(L, -1)) damaged(L);
  push_table(L, from, depth);
  lua_insert(L, -2);
  lua_setmetatable(L, -2);
}

static void push_object(lua_State *L, Unpacker *from, int depth) {
  library_push(L, "internal.types");
  push_value(L, from, depth);
  if (lua_type(L, -1) == LUA_TSTRING) {
    lua_pushstring(L, type_name_now(lua_tostring(L, -1)));
    lua_replace(L, -2);
  }
  if (lua_rawget(L, -2) != LUA_TTABLE || lua_getfield(L, -1, "__load") == LUA_TNIL)
    raise_error(L, "a type that dgca cannot load cannot pass between processes");
  from->open_objects++;
  push_value(L, from, depth);
  from->open_objects--;
  Random *current = current_random(L), before = *current;
  lua_call(L, 1, 1);
  *current = before;  // a result must not depend on whether it was passed
  lua_replace(L, -3);
  lua_pop(L, 1);
  const Rule *rule = object_test(L, -1, &rule_type);
  if (!rule) return;
  from->has_shape = !rule->function;
  from->shape = rule->shape;
}

static void push_contents(lua_State *L, Unpacker *from, int tag) {
  const Written *kind = written_kinds;
  while (kind->type && (int)kind->tag != tag) kind++;
  if (!kind->type || !kind->type->rebuild) damaged(L);
  size_t size = take_count(L, from);
  const char *bytes = take(L, from, size);
  check(L, kind->type->rebuild(bytes, size, object_new(L, kind->type)));
}

// The next three are forms in which earlier releases remembered values.

static void push_weights(lua_State *L, Unpacker *from) {
  if (!from->has_shape) damaged(L);
  Rule **rule = new_rule(L);
  check(L, rule_alloc(&from->shape, rule));
  size_t size = (*rule)->weight_count * sizeof(double);
  check(L, rule_read_weights(*rule, take(L, from, size), size));
}

static void push_edges(lua_State *L, Unpacker *from) {
  size_t size = take_count(L, from), edge_count = take_count(L, from);
  const uint8_t *states = (const uint8_t *)take(L, from, size);
  const char *unaligned = take(L, from, edge_count * sizeof(Edge));
  Edge *edges =
      memcpy(push_scratch(L, edge_count, sizeof(Edge)), unaligned, edge_count * sizeof(Edge));
  check(L, graph_from_edges(size, states, edges, edge_count, new_graph(L)));
  lua_remove(L, -2);
}

static void push_userdata(lua_State *L, Unpacker *from, int tag, int depth);

static void push_edited(lua_State *L, Unpacker *from, int depth) {
  int tag = (uint8_t)*take(L, from, 1);
  if (tag == PACKED_EDITED) damaged(L);
  push_userdata(L, from, tag, depth);
  Graph *graph = object_test(L, -1, &graph_type);
  if (!graph || graph->references > 1) damaged(L);
  const char *at = from->bytes;
  check(L, graph_read_tokens(graph, &at, at + from->left));
  take(L, from, (size_t)(at - from->bytes));
}

static void push_userdata(lua_State *L, Unpacker *from, int tag, int depth) {
  if (tag == PACKED_OBJECT) {
    push_object(L, from, depth);
  } else if (tag == PACKED_WEIGHTS) {
    push_weights(L, from);
  } else if (tag == PACKED_EDGES) {
    push_edges(L, from);
  } else if (tag == PACKED_EDITED) {
    push_edited(L, from, depth);
  } else {
    push_contents(L, from, tag);
  }
}

static void push_compound(lua_State *L, Unpacker *from, int tag, int depth) {
  if (depth > MAX_NESTING) damaged(L);
  luaL_checkstack(L, 8, NULL);
  check(L, interrupt_check());
  if (tag == PACKED_TABLE) {
    push_table(L, from, depth);
  } else if (tag == PACKED_INSTANCE) {
    push_instance(L, from, depth);
  } else if (tag == PACKED_KNOWN) {
    push_known(L, from);
  } else if (tag == PACKED_AGAIN) {
    if (lua_rawgeti(L, MADE, take_number(L, from)) == LUA_TNIL) damaged(L);
  } else {
    push_userdata(L, from, tag, depth);
    number_latest(L, from);
  }
}

static void push_value(lua_State *L, Unpacker *from, int depth) {
  int tag = (uint8_t)*take(L, from, 1);
  if (tag == PACKED_INTEGER) {
    lua_Integer integer;
    memcpy(&integer, take(L, from, sizeof integer), sizeof integer);
    lua_pushinteger(L, integer);
  } else if (tag == PACKED_FLOAT) {
    double number;
    memcpy(&number, take(L, from, sizeof number), sizeof number);
    lua_pushnumber(L, number);
  } else if (tag == PACKED_STRING) {
    size_t length = take_count(L, from);
    lua_pushlstring(L, take(L, from, length), length);
  } else if (tag == PACKED_NIL) {
    lua_pushnil(L);
  } else if (tag == PACKED_FALSE || tag == PACKED_TRUE) {
    lua_pushboolean(L, tag == PACKED_TRUE);
  } else {
    push_compound(L, from, tag, depth + 1);
  }
}

static int unpack(lua_State *L) {
  Unpacker from = {0};
  from.bytes = luaL_checklstring(L, BYTES, &from.left);
  take(L, &from, (size_t)luaL_optinteger(L, START, 1) - 1);
  lua_settop(L, START);
  lua_newtable(L);
  push_value(L, &from, 0);
  if (from.left) damaged(L);
  return 1;
}

void bind_unpack(lua_State *L) {
  library_add(L, "internal.codec", (luaL_Reg[]){{"unpack", unpack}, {0}});
}
