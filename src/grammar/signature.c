#include "grammar/signature.h"

#include <stdio.h>
#include <string.h>

#include "core/bits.h"

Ports ports_of(const SignalType *types, uint32_t count) {
  Ports ports = {types, count, 0};
  for (uint32_t i = 0; i < count; i++) ports.width += signal_width(types[i]);
  return ports;
}

SignalName signal_name(SignalType type) {
  SignalName name = {"bit"};
  if (type == SIGNAL_REAL) name = (SignalName){"real"};
  if (type > SIGNAL_REAL) snprintf(name.text, sizeof name.text, "real[%u]", signal_width(type));
  return name;
}

static bool are_bits(Ports ports) {
  for (uint32_t i = 0; i < ports.count; i++) {
    if (ports.types[i] != SIGNAL_BIT) return false;
  }
  return true;
}

bool signature_is_boolean(const Signature *signature) {
  return are_bits(signature->inputs) && are_bits(signature->outputs);
}

static bool ports_equal(Ports a, Ports b) {
  return a.count == b.count && memcmp(a.types, b.types, a.count * sizeof *a.types) == 0;
}

bool signature_equal(const Signature *a, const Signature *b) {
  return ports_equal(a->inputs, b->inputs) && ports_equal(a->outputs, b->outputs);
}

uint64_t signature_hash(const Signature *signature) {
  Ports inputs = signature->inputs, outputs = signature->outputs;
  uint64_t hash = inputs.count;
  for (uint32_t i = 0; i < inputs.count; i++) hash = hash * 0x100000001b3 + inputs.types[i];
  for (uint32_t i = 0; i < outputs.count; i++) hash = hash * 0x100000001b3 + outputs.types[i];
  return hash_mix(hash);
}

static Status check_side(const char *side, Ports given, Ports wanted, const char *owner) {
  if (given.count != wanted.count) {
    return FAIL(STATUS_INVALID, "%s has %u %s%s, but the grammar has %u", owner, wanted.count, side,
                wanted.count == 1 ? "" : "s", given.count);
  }
  for (uint32_t i = 0; i < given.count; i++) {
    if (given.types[i] == wanted.types[i]) continue;
    return FAIL(STATUS_INVALID, "%s %u is a %s in %s, but a %s in the grammar", side, i + 1,
                signal_name(wanted.types[i]).text, owner, signal_name(given.types[i]).text);
  }
  return STATUS_OK;
}

Status signature_check_fit(const Signature *given, const Signature *wanted, const char *owner) {
  TRY(check_side("input", given->inputs, wanted->inputs, owner));
  return check_side("output", given->outputs, wanted->outputs, owner);
}

void *pack(char **space, const void *source, size_t bytes) {
  void *copy = *space;
  if (bytes) memcpy(copy, source, bytes);
  *space += bytes;
  return copy;
}

Signature signature_pack(const Signature *signature, char **space) {
  Signature copy = *signature;
  copy.inputs.types = pack(space, copy.inputs.types, copy.inputs.count * sizeof(SignalType));
  copy.outputs.types = pack(space, copy.outputs.types, copy.outputs.count * sizeof(SignalType));
  return copy;
}
