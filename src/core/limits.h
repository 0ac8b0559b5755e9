// Stated limits, each far above real use. docs/limits.md lists them for users.
#pragma once

#include <stddef.h>

enum {
  MAX_NODES = 100000000,
  MAX_EDGES = 1000000000,
  MAX_STEPS = 100000000,
  MAX_STATES = 256,
  MAX_INPUTS = 256,
  MAX_HIDDEN_LAYERS = 8,
  MAX_LAYER_WIDTH = 1024,
  MAX_MATRIX_NODES = 5000,  // where every pair of nodes is worked on
  MAX_NESTING = 100,
  MAX_FILE_BYTES = 1 << 30,
};

#define MAX_WEIGHT 1e100     // for weights and inputs, so that no score overflows
#define MAX_PATH_STEPS 5e11  // edges followed, summed over the sources of shortest paths
#define DEFAULT_MEMORY_LIMIT ((size_t)4 << 30)
