// Boolean networks, on 64 patterns to a word. Gives exactly what grammar/automata.h would.
#pragma once

#include "grammar/dataset.h"

Status bitwise_pack(Dataset *dataset);
Status bitwise_test(const Dataset *dataset, const Netlist *netlist, Settling settling,
                    Outcome *outcome);
