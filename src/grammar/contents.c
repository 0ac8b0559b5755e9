#include "grammar/contents.h"

#include <string.h>

#include "grammar/grammar.h"

static void write_cell(const Cell *cell, Sink sink) {
  sink_put(sink, &cell->hash, sizeof cell->hash);
  sink_put(sink, cell->name, strlen(cell->name));
  sink_put(sink, &cell->developer, sizeof cell->developer);
  sink_put(sink, cell->first_wire, (cell_unit_count(cell) + 1) * sizeof(uint32_t));
  for (uint32_t i = 0; i < cell->own_count; i++) {
    const Processor *own = cell->processors[i];
    sink_put(sink, (double[]){own->kind, own->rate, own->rows[0], own->rows[1]},
             4 * sizeof(double));
    if (own->weights) sink_put(sink, own->weights, own->weight_count * sizeof(double));
  }
}

void grammar_write(const void *object, Sink sink) {
  const Grammar *grammar = object;
  sink_put(sink, grammar->productions[0].links, grammar->link_count * sizeof(uint32_t));
  for (uint32_t i = 0; i < grammar->size; i++) write_cell(grammar->productions[i].cell, sink);
}
