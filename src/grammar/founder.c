#include "grammar/founder.h"

#include "grammar/editor.h"

typedef struct {
  const Founding *founding;
  Editor editor;
  Processor **own;
  Production *table;  // a terminal for each processor, and then the start cell
  uint32_t terminal_count;
} Founder;

static void founder_clear(Founder *founder) {
  editor_clear(&founder->editor);
  productions_free(founder->table, founder->terminal_count);
  memory_free(founder->own);
}

static bool is_among(SignalType type, Ports ports) {
  for (uint32_t i = 0; i < ports.count; i++) {
    if (ports.types[i] == type) return true;
  }
  return false;
}

// The first of their types that no unit gives, nor if `inputs_count` any input of the cell; or
// NULL.
static const SignalType *first_lacking(const Editor *editor, Ports ports, bool inputs_count) {
  for (uint32_t i = 0; i < ports.count; i++) {
    bool found = inputs_count && is_among(ports.types[i], editor->cell.signature.inputs);
    for (uint32_t unit = 0; !found && unit < cell_unit_count(&editor->cell); unit++)
      found = is_among(ports.types[i], editor->ports[unit]->outputs);
    if (!found) return &ports.types[i];
  }
  return NULL;
}

// A processor whose inputs can be had and, if `must_be_new`, that gives a type not yet given.
static uint32_t any_usable(const Founder *founder, bool must_be_new, Random *random) {
  uint32_t count = founder->founding->processor_count;
  uint32_t first = (uint32_t)random_below(random, count);
  for (uint32_t i = first; i < first + count; i++) {
    const Signature *ports = &founder->founding->processors[i % count]->signature;
    if (first_lacking(&founder->editor, ports->inputs, true)) continue;
    if (!must_be_new || first_lacking(&founder->editor, ports->outputs, false)) return i % count;
  }
  return NO_CELL;
}

// Each processor is taken at most once, since it must give something new.
static Status add_own_processors(Founder *founder, Random *random) {
  Editor *editor = &founder->editor;
  const Signature *ports = &editor->cell.signature;
  const SignalType *lacking;
  while ((lacking = first_lacking(editor, ports->outputs, false))) {
    uint32_t chosen = any_usable(founder, true, random), unit = editor->cell.own_count;
    if (chosen == NO_CELL) {
      return FAIL(STATUS_INVALID,
                  "output %u is a %s, which no chain of the processors gives from the inputs",
                  (uint32_t)(lacking - ports->outputs.types) + 1, signal_name(*lacking).text);
    }
    founder->own[unit] = founder->founding->processors[chosen];
    TRY(editor_insert(editor, unit, &founder->own[unit]->signature, NO_CELL));
  }
  editor_tie(editor, random);
  memcpy(cell_outputs(&editor->cell, false), cell_outputs(&editor->cell, true),
         ports->outputs.count * sizeof(Reference));
  return STATUS_OK;
}

static Status add_parts(Founder *founder, Random *random) {
  Editor *editor = &founder->editor;
  while (editor->cell.part_count < founder->founding->parts) {
    uint32_t link = any_usable(founder, false, random);
    TRY(editor_insert(editor, cell_unit_count(&editor->cell), &founder->table[link].cell->signature,
                      link));
  }
  editor_tie(editor, random);
  for (uint32_t i = cell_wire_count(&editor->cell); i < editor_reference_count(editor); i++)
    editor_rewire(editor, i, random);
  return STATUS_OK;
}

Status grammar_found(const Founding *founding, Random *random, Grammar **result) {
  uint32_t count = founding->processor_count;
  SCOPED_BY(founder_clear) Founder founder = {.founding = founding};
  TRY(ALLOCATE(founder.own, count));
  TRY(ALLOCATE_ZEROED(founder.table, count + 1));
  founder.terminal_count = count;
  for (uint32_t i = 0; i < count; i++)
    TRY(cell_make_terminal(founding->processors[i], &founder.table[i].cell));

  Editor *editor = &founder.editor;
  editor->feed_forward = founding->feed_forward;
  TRY(editor_begin(editor, &founding->signature, founder.own));
  TRY(add_own_processors(&founder, random));
  TRY(add_parts(&founder, random));
  SCOPED_CELL *cell = NULL;
  TRY(cell_make(&editor->cell, &cell));
  founder.table[count] = (Production){.cell = cell, .links = editor->links + cell->own_count};
  return grammar_gather(founder.table, count, MAX_GRAMMAR_CELLS, result);
}
