#include "bind/grammar/grammar.h"
#include "bind/graph/graph.h"
#include "bind/rule/rule.h"
#include "bind/support/object.h"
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
