// dgca.Grammar.
#include "bind/grammar/grammar.h"

#include "bind/random/random.h"

Founding option_founding(lua_State *L, int options) {
  Founding founding = {.signature = option_signature(L, options)};
  founding.processors = option_objects(L, options, "processors", &processor_type, MAX_PROCESSORS,
                                       &founding.processor_count);
  if (!founding.processor_count) raise_error(L, "'processors' must list at least one");
  return founding;
}

static int make_random(lua_State *L) {
  options_check(L, 1, NAMES("inputs", "outputs", "processors", "parts", "feed_forward", "rng"));
  Random *random = option_random(L, 1);
  Founding founding = option_founding(L, 1);
  founding.parts = (uint32_t)option_integer(L, 1, "parts", 10, 0, MAX_PARTS);
  founding.feed_forward = option_boolean(L, 1, "feed_forward", true);
  Grammar **grammar = object_new(L, &grammar_type);
  check(L, grammar_found(&founding, random, grammar));
  hold_lua_processors(L, *grammar);
  return 1;
}

static const Grammar *check_grammar(lua_State *L) { return object_check(L, 1, &grammar_type); }

static int ports(lua_State *L) {
  const Signature *signature = grammar_signature(check_grammar(L));
  lua_newtable(L);
  set_signature(L, signature);
  return 1;
}

static int length(lua_State *L) {
  lua_pushinteger(L, check_grammar(L)->size);
  return 1;
}

static int equal(lua_State *L) {
  const Grammar *a = object_test(L, 1, &grammar_type), *b = object_test(L, 2, &grammar_type);
  lua_pushboolean(L, a && b && grammar_equal(a, b));
  return 1;
}

static void release(void *grammar) { grammar_release(grammar); }

static const luaL_Reg methods[] = {{"ports", ports}, {0}};
static const luaL_Reg metamethods[] = {{"__len", length}, {"__eq", equal}, {0}};
const Type grammar_type = {"dgca.Grammar", release,   methods,       NULL,
                           metamethods,    IMMUTABLE, grammar_write, NULL};

void bind_grammar_type(lua_State *L) {
  object_define(L, &grammar_type);
  library_add(L, "internal.grammar", (luaL_Reg[]){{"random_grammar", make_random}, {0}});
}
