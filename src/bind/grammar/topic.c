#include "bind/grammar/grammar.h"
#include "bind/module.h"

void bind_grammar(lua_State *L) {
  bind_processor(L);
  bind_grammar_type(L);
  bind_grammar_notation(L);
  bind_grammar_task(L);
  bind_grammar_network(L);
  bind_evolution(L);
}
