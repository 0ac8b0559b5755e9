// Genomes to and from Lua.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bind/optimise/optimiser.h"
#include "bind/rule/rule.h"

#define MAX_WHOLE 1e15  // so that a double holds every gene, and every range, exactly

// One number for all the genes, or a list.
static void read_bounds(lua_State *L, int table, const char *key, double absent, size_t size,
                        double *bounds) {
  bool by_gene = lua_getfield(L, table, key) == LUA_TTABLE;
  if (by_gene && value_list(L, -1, key) != size)
    raise_error(L, "'%s' has %I numbers for %I genes", key, luaL_len(L, -1), (lua_Integer)size);
  if (isinf(lua_tonumber(L, -1)))
    raise_error(L,
                "'%s' must be finite: a search starts from genomes drawn between the bounds, so "
                "give a range that is sure to hold the answer, and not much more",
                key);
  double shared = by_gene ? 0 : option_number(L, table, key, absent, -MAX_WEIGHT, MAX_WEIGHT);
  for (size_t i = 0; i < size; i++)
    bounds[i] = by_gene ? item_number(L, -1, i, key, -MAX_WEIGHT, MAX_WEIGHT) : shared;
  lua_pop(L, 1);
}

static void check_bounds(lua_State *L, const Part *part, size_t i) {
  double low = part->low[i], high = part->high[i];
  if (low > high)
    raise_error(L, "gene %I has 'low' %f above 'high' %f", (lua_Integer)i + 1, low, high);
  if (part->kind == GENE_BIT && (low != 0 || high != 1))
    raise_error(L, "bits are 0 or 1, so they take no 'low' or 'high'");
  if (part->kind == GENE_INTEGER &&
      (low != floor(low) || high != floor(high) || low < -MAX_WHOLE || high > MAX_WHOLE)) {
    raise_error(L,
                "gene %I needs whole numbers within 1e15 of 0 as 'low' and 'high', got %f and %f",
                (lua_Integer)i + 1, low, high);
  }
}

static void read_list(lua_State *L, int table, Part *part, Arena *arena) {
  options_check(L, table, NAMES("size", "low", "high", "kind"));
  lua_getfield(L, table, "size");
  part->size = (size_t)value_integer(L, -1, "size", 1, MAX_GENES);
  part->kind = option_choice(L, table, "kind", GENE_REAL, NAMES("real", "integer", "bit"));
  check(L, TAKE(arena, part->low, part->size));
  check(L, TAKE(arena, part->high, part->size));
  read_bounds(L, table, "low", 0, part->size, part->low);
  read_bounds(L, table, "high", 1, part->size, part->high);
  for (size_t i = 0; i < part->size; i++) {
    check_bounds(L, part, i);
    part->widest = fmax(part->widest, part->high[i] - part->low[i]);
  }
}

// From the value on top of the stack.
static void read_part(lua_State *L, const char *name, Part *part, Arena *arena) {
  int top = lua_gettop(L);
  if (lua_istable(L, top) && luaL_getmetafield(L, top, "__call") != LUA_TNIL)
    raise_error(L,
                "'%s' must be a rule, not what makes one: call it, as in dgca.rule { states = 3 }",
                name);
  if (lua_istable(L, top)) {
    read_list(L, top, part, arena);
    return;
  }
  const Rule *rule = object_test(L, top, &rule_type);
  if (!rule) raise_expected(L, top, name, "a rule, or { size = n, low = a, high = b }");
  if (rule->function) raise_error(L, "a rule with 'decide' has no weights to evolve");
  part->size = rule->weight_count;
  part->rule = RETAIN(rule);
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const Part *)a)->name, ((const Part *)b)->name);
}

// In the order of their names, since a table has none.
static void read_parts(lua_State *L, int parts, Genome *genome, Arena *arena) {
  size_t count = 0;
  for (lua_pushnil(L); lua_istable(L, parts) && lua_next(L, parts); lua_pop(L, 1)) count++;
  if (count == 0) raise_expected(L, parts, "parts", "a table of named rules and lists");
  check(L, TAKE_ZEROED(arena, genome->parts, count));
  for (lua_pushnil(L); genome->part_count < count && lua_next(L, parts); lua_settop(L, parts + 1)) {
    const char *name = value_string(L, parts + 1, "a name in 'parts'");
    Part *part = &genome->parts[genome->part_count++];
    check(L, TAKE(arena, part->name, strlen(name) + 1));
    memcpy(part->name, name, strlen(name) + 1);
    read_part(L, name, part, arena);
  }
  qsort(genome->parts, genome->part_count, sizeof(Part), by_name);
}

void option_genome(lua_State *L, int options, Genome *genome, Arena *arena) {
  if (lua_getfield(L, options, "genome") == LUA_TTABLE && option_push(L, lua_gettop(L), "parts")) {
    options_check(L, lua_gettop(L) - 1, NAMES("parts"));
    read_parts(L, lua_gettop(L), genome, arena);
  } else {
    check(L, TAKE_ZEROED(arena, genome->parts, 1));
    genome->part_count = 1;
    read_part(L, "genome", genome->parts, arena);
  }
  FOR_EACH_PART (part, genome) {
    part->first = genome->size;
    genome->size += part->size;
  }
}

void check_part_names(lua_State *L, int index, const char *name, const Genome *genome) {
  if (!lua_istable(L, index)) raise_expected(L, index, name, "a table of the genome's parts");
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    Part key = {.name = lua_type(L, -2) == LUA_TSTRING ? (char *)lua_tostring(L, -2) : NULL};
    if (!key.name || !bsearch(&key, genome->parts, genome->part_count, sizeof key, by_name))
      raise_error(L, "'%s' has the key %s, which is none of the genome's parts", name,
                  describe(L, -2));
  }
}

void push_part(lua_State *L, const Part *part, const double *genes) {
  if (part->rule) {
    Rule **rule = new_rule(L);
    check(L, rule_alloc(&part->rule->shape, rule));
    memcpy((*rule)->weights, genes, part->size * sizeof *genes);
  } else if (part->kind == GENE_REAL) {
    push_numbers(L, genes, part->size);
  } else {
    push_list(L, part->size, 0);
    for (size_t i = 0; i < part->size; i++)
      put_integer(L, i, fabs(genes[i]) <= MAX_WHOLE ? (lua_Integer)genes[i] : 0);
  }
}

void value_part(lua_State *L, int index, const char *name, const Part *part, double *genes) {
  if (part->rule) {
    const Rule *rule = value_object(L, index, name, &rule_type);
    if (!rule_same_shape(&rule->shape, &part->rule->shape))
      raise_error(L, "'%s' must be a rule of the same shape as 'genome'", name);
    memcpy(genes, rule->weights, part->size * sizeof *genes);
    return;
  }
  size_t size = value_list(L, index, name);
  if (size != part->size) {
    raise_error(L, "'%s' must have %I numbers, got %I", name, (lua_Integer)part->size,
                (lua_Integer)size);
  }
  for (size_t i = 0; i < size; i++) {
    double low = part->low[i], high = part->high[i];
    genes[i] = part->kind == GENE_REAL
                   ? item_number(L, index, i, name, low, high)
                   : (double)item_integer(L, index, i, name, (lua_Integer)low, (lua_Integer)high);
  }
}

void push_genes(lua_State *L, const Genome *genome, const double *genes) {
  if (genome->parts->name) lua_createtable(L, 0, (int)genome->part_count);
  FOR_EACH_PART (part, genome) {
    push_part(L, part, genes + part->first);
    if (part->name) lua_setfield(L, -2, part->name);
  }
}

void value_genes(lua_State *L, int index, const char *name, const Genome *genome, double *genes) {
  if (!genome->parts->name) {
    value_part(L, index, name, genome->parts, genes);
    return;
  }
  check_part_names(L, index, name, genome);
  FOR_EACH_PART (part, genome) {
    const char *field = lua_pushfstring(L, "%s.%s", name, part->name);
    lua_getfield(L, index, part->name);
    value_part(L, lua_gettop(L), field, part, genes + part->first);
    lua_pop(L, 2);
  }
}

void push_genome(lua_State *L, const Search *search, const Individual *individual) {
  const GenomeForm *form = search->genome.form;
  form ? form->push(L, individual) : push_genes(L, &search->genome, individual->genes);
}

void add_genomes(lua_State *L, int list, const char *name, Search *search) {
  int top = lua_gettop(L);
  for (lua_Integer i = 1, count = (lua_Integer)lua_rawlen(L, list); i <= count; i++) {
    Individual *individual;
    check(L, search_add(search, &search->batch, &individual));
    const char *item = lua_pushfstring(L, "%s[%I]", name, i);
    lua_rawgeti(L, list, i);
    value_genes(L, top + 2, item, &search->genome, individual->genes);
    lua_settop(L, top);
  }
}
