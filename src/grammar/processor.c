#include "grammar/processor.h"

#include <string.h>

#include "core/bits.h"
#include "core/memory.h"

const char *const processor_kinds[] = {"and",   "or",       "xor",     "nand",     "nor",
                                       "xnor",  "not",      "mux",     "gate",     "threshold",
                                       "tanh",  "sum",      "product", "constant", "buffer",
                                       "delay", "resample", "compete", "lua",      NULL};

// What the kind needs of its ports, if these fall short.
static const char *unmet_need(ProcessorKind kind, const Signature *ports) {
  uint32_t count = ports->inputs.count;
  if (kind == KIND_CUSTOM) return ports->outputs.count ? NULL : "an output";
  if (ports->outputs.count != 1) return "one output";
  SignalType output = ports->outputs.types[0];
  if (kind <= KIND_GATE && !signature_is_boolean(ports)) return "bits for its inputs and output";
  switch (kind) {
    case KIND_NOT:
      return count == 1 ? NULL : "one input";
    case KIND_MUX:
      return count == 3 ? NULL : "three inputs";
    case KIND_THRESHOLD:
      return count && output <= SIGNAL_REAL ? NULL : "an input, and a bit or a real for its output";
    case KIND_TANH:
    case KIND_SUM:
    case KIND_PRODUCT:
      return count && output == SIGNAL_REAL ? NULL : "an input, and a real for its output";
    case KIND_CONSTANT:
      return count == 0 ? NULL : "no inputs";
    case KIND_BUFFER:
    case KIND_DELAY:
      return count == 1 && ports->inputs.types[0] == output ? NULL
                                                            : "one input of its output's type";
    case KIND_RESAMPLE:
      return count == 1 && ports->inputs.types[0] != SIGNAL_BIT && output != SIGNAL_BIT
                 ? NULL
                 : "one input and one output of real numbers, such as real[8] and real[2]";
    case KIND_COMPETE:
      return count && output > SIGNAL_REAL
                 ? NULL
                 : "an input, and for its output a vector with a number for each prototype";
    default:
      return count >= 1 && count <= MAX_GATE_INPUTS ? NULL : "from 1 to 6 inputs";
  }
}

static Status check_prototypes(const Processor *layer) {
  uint32_t stride = layer->input_width + 1;
  if (layer->weight_count != (uint64_t)stride * layer->output_width) {
    return FAIL(STATUS_INVALID,
                "processor '%s' needs %u numbers and a count of wins for each of %u prototypes, "
                "got %u 'weights'",
                layer->name, layer->input_width, layer->output_width, layer->weight_count);
  }
  for (uint32_t i = stride - 1; i < layer->weight_count; i += stride) {
    if (layer->weights[i] >= 0) continue;
    return FAIL(STATUS_INVALID, "'weights[%u]' of processor '%s' counts wins, but is below 0",
                i + 1, layer->name);
  }
  return STATUS_OK;
}

static Status check_rows(const Processor *resampler) {
  const uint32_t widths[] = {resampler->input_width, resampler->output_width};
  for (int i = 0; i < 2; i++) {
    if (widths[i] % resampler->rows[i] == 0) continue;
    return FAIL(STATUS_INVALID,
                "the %u numbers that processor '%s' %s do not divide into %u 'rows'", widths[i],
                resampler->name, i ? "gives" : "reads", resampler->rows[i]);
  }
  return STATUS_OK;
}

static Status check_sizes(const Processor *processor) {
  if (processor->kind == KIND_COMPETE) return check_prototypes(processor);
  if (processor->kind == KIND_RESAMPLE) return check_rows(processor);
  if (kind_is_neuron(processor->kind) && processor->weight_count != processor->input_width + 1) {
    return FAIL(STATUS_INVALID,
                "processor '%s' reads %u numbers and needs a weight for each, got %u",
                processor->name, processor->input_width, processor->weight_count - 1);
  }
  return STATUS_OK;
}

static bool gate_output(const Processor *gate, uint32_t row) {
  bool all = bit_count(row) == gate->input_width, odd = bit_count(row) % 2;
  bool chosen = row >> (1 + row % 2) & 1, listed = gate->table >> row & 1;
  const bool by_kind[] = {all, row != 0, odd, !all, row == 0, !odd, row == 0, chosen, listed};
  return by_kind[gate->kind];
}

// Whatever maps a few bits to one bit, always alike, can be run on 64 patterns at once.
static void tabulate(Processor *processor, double *weights) {
  processor->is_boolean = processor->kind != KIND_CUSTOM && !processor_learns(processor) &&
                          signature_is_boolean(&processor->signature) &&
                          processor->input_width <= MAX_GATE_INPUTS;
  uint64_t table = 0;
  for (uint32_t row = 0; processor->is_boolean && row >> processor->input_width == 0; row++) {
    double inputs[MAX_GATE_INPUTS], output = 0;
    for (uint32_t i = 0; i < MAX_GATE_INPUTS; i++) inputs[i] = row >> i & 1;
    if (processor->kind <= KIND_GATE) {
      output = gate_output(processor, row);
    } else {
      processor_step(&(Activity){processor, inputs, &output, weights, NULL, NULL});
    }
    if (output != 0) table |= bit_of(row);
  }
  processor->table = table;
}

static size_t weight_bytes(const Processor *processor) {
  return processor->weights ? processor->weight_count * sizeof *processor->weights : 0;
}

static uint64_t hash_number(uint64_t hash, double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return hash_add(hash, bits);
}

static uint64_t hash_of(const Processor *processor) {
  uint64_t hash = signature_hash(&processor->signature);
  const uint64_t words[] = {processor->kind, processor->table, processor->rows[0],
                            processor->rows[1]};
  for (size_t i = 0; i < COUNT_OF(words); i++) hash = hash_add(hash, words[i]);
  for (const char *letter = processor->name; *letter; letter++)
    hash = hash_add(hash, (uint8_t)*letter);
  for (size_t i = 0; processor->weights && i < processor->weight_count; i++)
    hash = hash_number(hash, processor->weights[i]);
  return hash_number(hash, processor->rate);
}

Status processor_make(const Processor *spec, Processor **result) {
  Processor made = *spec;
  if (!made.rows[0]) made.rows[0] = made.rows[1] = 1;
  const char *need = unmet_need(made.kind, &made.signature);
  if (need) return FAIL(STATUS_INVALID, "processor '%s' must have %s", made.name, need);
  made.input_width = made.signature.inputs.width;
  made.output_width = made.signature.outputs.width;
  TRY(check_sizes(&made));

  *result = memory_alloc(1, sizeof made + weight_bytes(&made) + signature_bytes(&made.signature));
  if (!*result) return STATUS_NO_MEMORY;
  char *space = (char *)(*result + 1);
  double *weights = made.weights ? pack(&space, made.weights, weight_bytes(&made)) : NULL;
  made.weights = weights;
  made.signature = signature_pack(&made.signature, &space);
  tabulate(&made, weights);
  made.references = 1;
  made.hash = hash_of(&made);
  **result = made;
  return STATUS_OK;
}

void processor_release(Processor *processor) {
  if (!processor || --processor->references) return;
  if (processor->custom.release) processor->custom.release(processor);
  memory_free(processor);
}

bool processor_equal(const Processor *a, const Processor *b) {
  if (a == b) return true;
  return a->kind == b->kind && a->kind != KIND_CUSTOM && strcmp(a->name, b->name) == 0 &&
         a->table == b->table && a->rate == b->rate &&
         memcmp(a->rows, b->rows, sizeof a->rows) == 0 &&
         signature_equal(&a->signature, &b->signature) && weight_bytes(a) == weight_bytes(b) &&
         (!a->weights || memcmp(a->weights, b->weights, weight_bytes(a)) == 0);
}
