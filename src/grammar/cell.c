#include "grammar/cell.h"

#include <string.h>

#include "core/bits.h"
#include "core/memory.h"

static bool is_bare(const Cell *cell) {
  bool bare = cell->part_count == 0 && cell->own_count == 1 &&
              signature_equal(&cell->signature, &cell->processors[0]->signature);
  for (uint32_t i = 0; bare && i < cell->signature.inputs.count; i++)
    bare = cell->wires[i].unit == CELL_INPUTS && cell->wires[i].port == i;
  for (uint32_t i = 0; bare && i < cell->signature.outputs.count; i++)
    bare = cell_outputs(cell, false)[i].port == i;
  return bare;
}

static uint64_t hash_of(const Cell *cell) {
  uint64_t hash =
      hash_add(hash_add(signature_hash(&cell->signature), cell->limit), cell->part_count);
  for (uint32_t i = 0; i < cell->own_count; i++) hash = hash_add(hash, cell->processors[i]->hash);
  for (uint32_t i = 0; i < cell_reference_count(cell); i++)
    hash = hash * 0x100000001b3 + ((uint32_t)cell->wires[i].unit << 16 | cell->wires[i].port);
  return hash_mix(hash);
}

// Of its first wires and its references, which a made cell keeps in one run.
static size_t wiring_bytes(const Cell *cell) {
  return (cell_unit_count(cell) + 1) * sizeof(uint32_t) +
         cell_reference_count(cell) * sizeof(Reference);
}

Status cell_make(const Cell *spec, Cell **result) {
  Cell cell = *spec;
  size_t processor_bytes = cell.own_count * sizeof(Processor *);
  *result = memory_alloc(
      1, sizeof cell + processor_bytes + signature_bytes(&cell.signature) + wiring_bytes(&cell));
  if (!*result) return STATUS_NO_MEMORY;
  char *space = (char *)(*result + 1);
  cell.processors = pack(&space, cell.processors, processor_bytes);
  cell.signature = signature_pack(&cell.signature, &space);
  cell.first_wire = pack(&space, cell.first_wire, (cell_unit_count(&cell) + 1) * sizeof(uint32_t));
  cell.wires = pack(&space, cell.wires, cell_reference_count(&cell) * sizeof(Reference));
  if (cell.part_count == 0) {  // so that terminals that act alike are equal
    memcpy(cell_outputs(&cell, true), cell_outputs(&cell, false),
           cell.signature.outputs.count * sizeof(Reference));
    cell.limit = 0;
    cell.developer = (Developer){0};
  }
  for (uint32_t i = 0; i < cell.own_count; i++) RETAIN(cell.processors[i]);
  cell.is_bare = is_bare(&cell);
  cell.references = 1;
  cell.hash = hash_of(&cell);
  **result = cell;
  return STATUS_OK;
}

Status cell_make_terminal(Processor *processor, Cell **result) {
  const Signature *ports = &processor->signature;
  SCOPED Reference *wires = NULL;
  TRY(ALLOCATE(wires, ports->inputs.count + 2 * ports->outputs.count));
  Cell spec = {.signature = *ports,
               .own_count = 1,
               .processors = &processor,
               .first_wire = (uint32_t[]){0, ports->inputs.count},
               .wires = wires};
  for (uint32_t i = 0; i < ports->inputs.count; i++) wires[i] = (Reference){CELL_INPUTS, i};
  for (uint32_t i = 0; i < ports->outputs.count; i++)
    cell_outputs(&spec, false)[i] = (Reference){0, i};
  return cell_make(&spec, result);
}

void cell_release(Cell *cell) {
  if (!cell || --cell->references) return;
  for (uint32_t i = 0; i < cell->own_count; i++) processor_release(cell->processors[i]);
  memory_free(cell);
}

static bool developer_equal(const Developer *a, const Developer *b) {
  return a->watch == b->watch && a->signal.unit == b->signal.unit &&
         a->signal.port == b->signal.port && a->above == b->above && a->below == b->below;
}

bool cell_equal(const Cell *a, const Cell *b) {
  if (a == b) return true;
  if (a->hash != b->hash || a->own_count != b->own_count || a->part_count != b->part_count ||
      a->limit != b->limit || !developer_equal(&a->developer, &b->developer) ||
      cell_wire_count(a) != cell_wire_count(b) || !signature_equal(&a->signature, &b->signature))
    return false;
  for (uint32_t i = 0; i < a->own_count; i++) {
    if (!processor_equal(a->processors[i], b->processors[i])) return false;
  }
  return memcmp(a->first_wire, b->first_wire, wiring_bytes(a)) == 0;
}
