// A search's core: one population and its method. lua/dgca/optimise/search.lua makes dgca.Search
// and dgca.GrammarEvolution of it. Every function here expects the core at index 1.
//
// Its user value is a table of its `options`, a script's `method` and that one's `own` state, and
// `data`: what came with each score, by the individual's serial.
#pragma once

#include "bind/support/object.h"
#include "optimise/method.h"

extern const Type search_type;
extern const Method scripted_method;
extern const char *const crossover_names[], *const mutation_names[], *const operator_names[];

// A Genome's `form`: how objects pass between individuals and Lua.
typedef struct {
  void (*push)(lua_State *L, const Individual *individual);
  void (*read)(lua_State *L, int index, const Search *search, Individual *individual);
} GenomeForm;

static inline Search *check_search(lua_State *L) { return object_check(L, 1, &search_type); }

// Puts a new core at index 1, in place of what was there.
Search *new_search(lua_State *L, const Method *method);

// For the core's user value: the first pushes a table in it, and the second pops a value into it.
void push_search_table(lua_State *L, const char *name);
void hold(lua_State *L, const char *name);

// Pushes and returns an empty group, which lasts while it is on the stack.
Group *push_group(lua_State *L);

// genomes.c
void option_genome(lua_State *L, int options, Genome *genome, Arena *arena);
void push_part(lua_State *L, const Part *part, const double *genes);  // its own genes
void value_part(lua_State *L, int index, const char *name, const Part *part, double *genes);
void check_part_names(lua_State *L, int index, const char *name, const Genome *genome);
void push_genes(lua_State *L, const Genome *genome, const double *genes);
void value_genes(lua_State *L, int index, const char *name, const Genome *genome, double *genes);
void push_genome(lua_State *L, const Search *search, const Individual *individual);
void add_genomes(lua_State *L, int list, const char *name, Search *search);  // to the batch

// operators.c. These read the options at index 2. The method starts between the last two.
void read_creation(lua_State *L, Search *search);
void read_crossover(lua_State *L, Search *search);
void read_mutation(lua_State *L, Search *search);

// callbacks.c. Whatever asks or tells does so between these two, since it may reach the script.
Search *lock_search(lua_State *L);
void unlock_search(lua_State *L, Status status);  // and checks it
Status call_operator(Search *search, Operator which, const Part *part, const double *other,
                     double *genes);

// members.c. A score is one number, or a list if the search has several objectives.
void push_score(lua_State *L, const Search *search, const Individual *individual);
void push_data(lua_State *L, const Individual *individual);
void keep_data(lua_State *L, uint64_t serial);  // pops it
void keep_all_data(lua_State *L, int table);    // by serial; it may be nil

// saved.c. Individuals as plain data, in fields of the table on top of the stack, or at `table`.
// For another process, numbers are left as bytes and data is put in the table at `aside`; else it
// is 0.
void set_individuals(lua_State *L, const char *key, const Search *search, Group group, int aside);
void set_ancestors(lua_State *L, const Search *search, const Group *living, int aside);
Group *push_individuals(lua_State *L, int table, const char *key, Search *search,
                        const Group *ancestors);
void read_dimensions(lua_State *L, int table, Search *search);
size_t saved_count(lua_State *L, int table, const char *key, size_t most);
void set_numbers(lua_State *L, const char *key, const double *numbers, size_t count, bool as_bytes);

// Each lies within `bound` of 0. A `bound` of NaN admits any number, NaN too.
void saved_numbers(lua_State *L, int table, const char *key, double bound, double *numbers,
                   size_t count);

// Each adds its functions to the core, to rules or to dgca.internal.
