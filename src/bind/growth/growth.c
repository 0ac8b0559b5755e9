// dgca.internal.growth.growth, behind dgca.analyzer.growth.
#include "bind/graph/graph.h"
#include "bind/rule/rule.h"
#include "growth/law.h"

// (rule, graph, max_classes, steps)
static int find(lua_State *L) {
  const Rule *rule = check_rule(L, 1);
  luaL_argcheck(L, rule->shape.model != MODEL_FUNCTION, 1, "not neural");
  const Graph *graph = check_graph(L, 2);
  uint32_t max_classes = (uint32_t)value_integer(L, 3, "max_classes", 1, MAX_CLASSES);
  uint32_t steps = (uint32_t)value_integer(L, 4, "steps", 0, MAX_STEPS);
  double *sizes = push_scratch(L, (size_t)steps + 1, sizeof *sizes);
  GrowthLaw growth;
  check(L, growth_find(rule, graph, max_classes, steps, sizes, &growth));
  lua_createtable(L, 0, 6);
  set_string(L, "law", NAMES("unknown", "bounded", "polynomial", "exponential")[growth.law]);
  set_integer(L, "classes", growth.classes);
  set_boolean(L, "dies", growth.dies);
  if (growth.law == LAW_UNKNOWN)
    set_string(L, "limit", NAMES("steps", "classes", "degrees")[growth.limit]);
  if (growth.law == LAW_POLYNOMIAL) set_integer(L, "degree", growth.degree);
  if (growth.law == LAW_EXPONENTIAL) set_number(L, "rate", growth.rate);
  set_number_list(L, "sizes", sizes, growth.size_count);
  return 1;
}

void bind_growth(lua_State *L) {
  library_add(L, "internal.growth", (luaL_Reg[]){{"growth", find}, {0}});
}
