// What the bindings of dgca.grammar share. Each file uses only those above it here.
#pragma once

#include "bind/support/object.h"
#include "grammar/dataset.h"
#include "grammar/founder.h"

// signals.c

// Pushes scratch with the objects in the list under `key`. The list must outlive it.
void *option_objects(lua_State *L, int options, const char *key, const Type *type, uint32_t most,
                     uint32_t *count);

// Pushes scratch with the types under `key`: a list of their names, or a count of `usual` ones.
Ports option_ports(lua_State *L, int options, const char *key, SignalType usual,
                   uint32_t usual_count);

// The options `inputs` and `outputs`, which by default are one bit each. Pushes scratch.
Signature option_signature(lua_State *L, int options);
void set_signature(lua_State *L, const Signature *signature);

void option_name(lua_State *L, int options, char name[MAX_NAME]);

// Reads the numbers for these ports from a list, in which a vector may be a list of its own. `row`
// is the list's number in messages, or 0. Any number will do unless `finite`.
void value_signals(lua_State *L, int index, const char *name, size_t row, Ports ports, bool finite,
                   double *numbers);

// Pushes one value for each port, or a list of them.
void push_signals(lua_State *L, Ports ports, const double *numbers);
void push_signal_list(lua_State *L, Ports ports, const double *numbers);

// processor.c

extern const Type processor_type;
void push_processor_options(lua_State *L, const Processor *processor);

// Gives the object on top of the stack the functions of a grammar's Lua processors as its user
// value. They are not saved with it, so this is how checkpoints and workers see them change.
void hold_lua_processors(lua_State *L, const Grammar *grammar);

// grammar.c

extern const Type grammar_type;

static inline void push_grammar(lua_State *L, const Grammar *grammar) {
  Grammar **slot = object_new(L, &grammar_type);
  *slot = RETAIN(grammar);
  hold_lua_processors(L, grammar);
}

// The options `inputs`, `outputs` and `processors`. Pushes scratch.
Founding option_founding(lua_State *L, int options);

// notation.c

// Pushes a cell as dgca.grammar reads one. `numbers` maps its links to places in a list, or is
// NULL.
void push_cell(lua_State *L, const Production *production, const uint32_t *numbers);

// task.c

extern const Type grammar_task_type;

#define NETWORK_OPTIONS "max_size", "depth", "cycles", "tolerance"
NetworkOptions option_network(lua_State *L, int options);
void set_network_options(lua_State *L, NetworkOptions options);

// network.c and evolution.c
