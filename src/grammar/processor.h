// Processors: the automata of a network. Immutable and shared by reference count. What one learns
// belongs to the network that holds it.
#pragma once

#include "core/status.h"
#include "grammar/signature.h"

enum { MAX_GATE_INPUTS = 6, MAX_NAME = 64, MAX_PROTOTYPE_NUMBERS = 1 << 24 };

typedef enum {
  KIND_AND,
  KIND_OR,
  KIND_XOR,
  KIND_NAND,
  KIND_NOR,
  KIND_XNOR,
  KIND_NOT,
  KIND_MUX,
  KIND_GATE,  // any truth table; the last of the logic gates
  KIND_THRESHOLD,
  KIND_TANH,
  KIND_SUM,
  KIND_PRODUCT,
  KIND_CONSTANT,
  KIND_BUFFER,
  KIND_DELAY,
  KIND_RESAMPLE,
  KIND_COMPETE,
  KIND_CUSTOM,
} ProcessorKind;

extern const char *const processor_kinds[];  // ends with NULL

typedef struct Processor Processor;

// One processor at work. Each array holds its ports' numbers one after another.
typedef struct {
  const Processor *processor;
  const double *inputs;
  double *outputs, *weights;
  const double *errors;  // when learning: how far each output falls short of its target
  double *blame;         // when learning: zeros, to be given the errors of the inputs
} Activity;

// The caller's own kind of processor. `learn` may be NULL.
typedef struct {
  Status (*step)(const Activity *activity), (*learn)(const Activity *activity);
  void (*release)(const Processor *processor);
  void *context;
  int handle;
} Custom;

struct Processor {
  char name[MAX_NAME];
  Signature signature;
  // A neuron has a weight for each number it reads and then a bias; a constant's are its outputs.
  // A competitive layer has, for each prototype, its numbers and then its count of wins.
  // NULL: each copy in a network starts from small weights of its own.
  const double *weights;
  uint32_t weight_count;
  ProcessorKind kind;
  uint32_t rows[2];  // of a resampler's input and output, as images; may be left 0 for vectors
  double rate;       // of learning
  uint64_t table;    // bit i is the output when input j is bit j of i
  Custom custom;

  // Set by processor_make.
  uint32_t input_width, output_width;
  bool is_boolean;  // `table` says all that it does
  size_t references;
  uint64_t hash;
};

static inline bool kind_is_neuron(ProcessorKind kind) {
  return kind >= KIND_THRESHOLD && kind <= KIND_SUM;
}

static inline bool processor_learns(const Processor *processor) {
  return processor->rate > 0 || processor->custom.learn;
}

// Checks the ports and weights against the kind, and copies all that `spec` points to.
Status processor_make(const Processor *spec, Processor **result);

void processor_release(Processor *processor);  // accepts NULL
bool processor_equal(const Processor *a, const Processor *b);

// Computes the outputs. A delay passes its input on: the network chooses when.
Status processor_step(const Activity *activity);

// The generalised delta rule: moves the weights against the error, and shares out the blame. A
// competitive layer learns from its inputs alone.
Status processor_learn(const Activity *activity);
