#include "bind/values/values.h"

#include "bind/grammar/grammar.h"
#include "bind/graph/graph.h"
#include "bind/module.h"
#include "bind/rule/rule.h"
#include "bind/values/packed.h"

const Written written_kinds[] = {
    {&rule_type, PACKED_RULE}, {&graph_type, PACKED_GRAPH}, {&grammar_type, PACKED_NIL}, {0}};

const Written *written_kind(lua_State *L, int index, const void **object) {
  for (const Written *kind = written_kinds; kind->type; kind++) {
    *object = object_peek(L, index, kind->type);
    if (*object) return kind;
  }
  return NULL;
}

void bind_values(lua_State *L) {
  bind_addresses(L);
  bind_pairs(L);
  bind_save(L);
  bind_pack(L);
  bind_unpack(L);
  bind_reach(L);
}
