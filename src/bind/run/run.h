#pragma once

#include "bind/support/object.h"
#include "run/run.h"

extern const Type run_type, runner_type;

static inline Run *check_run(lua_State *L) { return object_check(L, 1, &run_type); }

static inline const Runner *check_runner(lua_State *L, int index) {
  return object_check(L, index, &runner_type);
}

// If it protects nodes, it takes their list from the top of the stack.
void push_runner(lua_State *L, Runner limits);

// Pushes scratch with the nodes of `seed` that a runner protects; NULL if there are none.
const uint32_t *value_protected(lua_State *L, int runner, const Graph *seed);
