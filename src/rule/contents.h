// All that a rule holds, but for a function: see core/sink.h.
#pragma once

#include "core/sink.h"
#include "rule/rule.h"

void rule_write(const void *object, Sink sink);

// These two trust nothing in the bytes, which must be those of a rule with weights.
Status rule_rebuild(const char *bytes, size_t size, void **result);
Status rule_read_weights(Rule *rule, const char *bytes, size_t size);
