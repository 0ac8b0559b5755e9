// What flows between processors, and the typed ports that it flows through.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/status.h"

// Stated limits, each far above real use. docs/grammars.md lists them for users.
enum {
  MAX_PORTS = 4096,  // the inputs, or the outputs, of one processor or cell
  MAX_VECTOR = 65536,
  MAX_UNITS = 60000,          // the processors and parts of one cell
  MAX_GRAMMAR_CELLS = 10000,  // in one grammar
  MAX_PARTS = 50000,          // in a cell that evolves
  MAX_PROCESSORS = 1000,      // to evolve from
  MAX_NETWORK_SIZE = 10000000,
  MAX_NETWORK_CYCLES = 1000000000,
};

// A bit, a real number, or SIGNAL_REAL + n for a vector of n real numbers.
typedef uint32_t SignalType;
enum { SIGNAL_BIT, SIGNAL_REAL };

typedef struct {
  const SignalType *types;
  uint32_t count;
  uint32_t width;  // the numbers that they carry in all
} Ports;

typedef struct {
  Ports inputs, outputs;
} Signature;

static inline uint32_t signal_width(SignalType type) {
  return type <= SIGNAL_REAL ? 1 : type - SIGNAL_REAL;
}

Ports ports_of(const SignalType *types, uint32_t count);

typedef struct {
  char text[24];
} SignalName;

SignalName signal_name(SignalType type);  // "bit", "real" or "real[8]"

bool signature_is_boolean(const Signature *signature);
bool signature_equal(const Signature *a, const Signature *b);
uint64_t signature_hash(const Signature *signature);

// Fails, naming the port, unless a grammar's ports are those that `owner` wants.
Status signature_check_fit(const Signature *given, const Signature *wanted, const char *owner);

static inline size_t signature_bytes(const Signature *signature) {
  return ((size_t)signature->inputs.count + signature->outputs.count) * sizeof(SignalType);
}

// A copy whose types are kept at `*space`, which moves on by signature_bytes.
Signature signature_pack(const Signature *signature, char **space);

// Copies `bytes` to `*space`, which moves past them. For objects that live in one allocation.
void *pack(char **space, const void *source, size_t bytes);
