// All that a grammar holds: see core/sink.h. Of a processor written in Lua that is only the name.
#pragma once

#include "core/sink.h"

void grammar_write(const void *object, Sink sink);
