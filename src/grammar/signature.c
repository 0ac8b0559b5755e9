#include "grammar/signature.h"

#include <stdio.h>
#include <string.h>

#include "core/bits.h"

uint32_t signals_width(const SignalType *types, uint32_t count) {
  uint32_t width = 0;
  for (uint32_t i = 0; i < count; i++) width += signal_width(types[i]);
  return width;
}

SignalName signal_name(SignalType type) {
  SignalName name = {"bit"};
  if (type == SIGNAL_REAL) name = (SignalName){"real"};
  if (type > SIGNAL_REAL) snprintf(name.text, sizeof name.text, "real[%u]", signal_width(type));
  return name;
}

static bool are_bits(const SignalType *types, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (types[i] != SIGNAL_BIT) return false;
  }
  return true;
}

bool signature_is_boolean(const Signature *signature) {
  return are_bits(signature->inputs, signature->input_count) &&
         are_bits(signature->outputs, signature->output_count);
}

bool signature_equal(const Signature *a, const Signature *b) {
  return a->input_count == b->input_count && a->output_count == b->output_count &&
         memcmp(a->inputs, b->inputs, a->input_count * sizeof *a->inputs) == 0 &&
         memcmp(a->outputs, b->outputs, a->output_count * sizeof *a->outputs) == 0;
}

uint64_t signature_hash(const Signature *signature) {
  uint64_t hash = signature->input_count;
  for (uint32_t i = 0; i < signature->input_count; i++)
    hash = hash * 0x100000001b3 + signature->inputs[i];
  for (uint32_t i = 0; i < signature->output_count; i++)
    hash = hash * 0x100000001b3 + signature->outputs[i];
  return hash_mix(hash);
}

static Status check_side(const char *side, const SignalType *given, uint32_t given_count,
                         const SignalType *wanted, uint32_t wanted_count, const char *owner) {
  if (given_count != wanted_count) {
    return FAIL(STATUS_INVALID, "%s has %u %s%s, but the grammar has %u", owner, wanted_count, side,
                wanted_count == 1 ? "" : "s", given_count);
  }
  for (uint32_t i = 0; i < given_count; i++) {
    if (given[i] == wanted[i]) continue;
    return FAIL(STATUS_INVALID, "%s %u is a %s in %s, but a %s in the grammar", side, i + 1,
                signal_name(wanted[i]).text, owner, signal_name(given[i]).text);
  }
  return STATUS_OK;
}

Status signature_check_fit(const Signature *given, const Signature *wanted, const char *owner) {
  TRY(check_side("input", given->inputs, given->input_count, wanted->inputs, wanted->input_count,
                 owner));
  return check_side("output", given->outputs, given->output_count, wanted->outputs,
                    wanted->output_count, owner);
}

void *pack(char **space, const void *source, size_t bytes) {
  void *copy = *space;
  if (bytes) memcpy(copy, source, bytes);
  *space += bytes;
  return copy;
}

Signature signature_pack(const Signature *signature, char **space) {
  Signature copy = *signature;
  copy.inputs = pack(space, copy.inputs, copy.input_count * sizeof *copy.inputs);
  copy.outputs = pack(space, copy.outputs, copy.output_count * sizeof *copy.outputs);
  return copy;
}
