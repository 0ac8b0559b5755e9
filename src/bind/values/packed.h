// What codec.pack writes and codec.unpack reads. What releases 1 and 2 remembered is read
// too, so new tags go at the end.
#pragma once

#include "bind/support/object.h"

// A packed value is a tag and then, in the machine's own byte order, what the comment says.
typedef enum {
  PACKED_NIL,
  PACKED_FALSE,
  PACKED_TRUE,
  PACKED_INTEGER,
  PACKED_FLOAT,
  PACKED_STRING,    // its length, its bytes
  PACKED_TABLE,     // its length n, the values at 1..n, then keys and values up to a nil key
  PACKED_OBJECT,    // its type's name and what __save gives, both packed
  PACKED_WEIGHTS,   // releases 1 and 2: those of a rule with the shape of the latest rule before it
  PACKED_EDGES,     // release 1: the numbers of nodes and edges, the states, the edges
  PACKED_EDITED,    // releases 1 and 2: a graph in any form, its first token, its tokens
  PACKED_KNOWN,     // its number in the reach that both sides have
  PACKED_AGAIN,     // its number among the tables and objects so far, leaving out what objects save
  PACKED_INSTANCE,  // a known metatable's number, then what PACKED_TABLE has
  PACKED_GRAPH,     // its length, then what its type writes
  PACKED_RULE,      // likewise
} PackedTag;

typedef uint32_t PackedCount;

// The types that write themselves as bytes. One that cannot be rebuilt from them needs no tag.
typedef struct {
  const Type *type;
  PackedTag tag;
} Written;

extern const Written written_kinds[];  // ends with no type

// The kind of the open object at `index`, or NULL if it is none of those. It never raises.
const Written *written_kind(lua_State *L, int index, const void **object);
