// A cell being changed. Every reference is either right for its port or marked as loose, and
// editor_tie ties the loose ones, so no change can break the types.
#pragma once

#include "core/random.h"
#include "grammar/grammar.h"

// Start it zeroed. The arrays after `cell` have an item for each unit.
typedef struct {
  Cell cell;  // points into the editor's own arrays, except for its signature and processors
  const Signature **ports;
  uint32_t *links;
  bool *is_expressed;
  bool feed_forward;  // whether new references must keep to the units' order
  bool shows;         // whether a change has touched anything expressed
  bool has_loose;
  size_t unit_room, wire_room;
} Editor;

// It changes the units' wires and the graph's outputs. One is known by its place in `cell.wires`.
static inline uint32_t editor_reference_count(const Editor *editor) {
  return cell_wire_count(&editor->cell) + editor->cell.signature.outputs.count;
}

void editor_clear(Editor *editor);

// `used` says which parts were expressed.
Status editor_load(Editor *editor, const Production *table, uint32_t place, const bool *used);

// A cell with no units yet. Its own processors are added first, with NO_CELL for their links.
Status editor_begin(Editor *editor, const Signature *signature, Processor **processors);

// A new unit before `unit`, with loose inputs.
Status editor_insert(Editor *editor, uint32_t unit, const Signature *ports, uint32_t link);

// Another cell for a part. References into and out of it stay where their types still fit.
Status editor_substitute(Editor *editor, uint32_t unit, const Signature *ports, uint32_t link);

// What read the part reads one of its inputs instead, where one will do.
void editor_remove(Editor *editor, uint32_t unit, Random *random);

// Points a reference at any other signal that it may read.
void editor_rewire(Editor *editor, uint32_t reference, Random *random);

// Puts a new part in the path of some reference, if one of the right type is found.
void editor_splice(Editor *editor, uint32_t unit, Random *random);

// Ties each loose reference at random. False if one has nothing to read.
bool editor_tie(Editor *editor, Random *random);
