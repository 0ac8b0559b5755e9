// Development from the state of the cells: a network that grows and shrinks while it learns.
#pragma once

#include "grammar/automata.h"

// First lets each site decide, from the last epoch's state, whether its cell is replaced.
// Processors that remain keep their weights. If that would pass `max_size`, sites only withdraw.
Status epoch_begin(Automata *network);

// After automata_learn: notes each site's state, and lets the own processors of replaced cells
// learn to give what their cells should have.
Status epoch_observe(Automata *network);

void epoch_end(Automata *network, size_t patterns);
