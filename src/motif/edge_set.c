#include "motif/edge_set.h"

Status edge_set_init(Arena *arena, EdgeSet *set, uint32_t size, size_t capacity) {
  set->size = size;
  if (size <= MATRIX_NODES) {
    TRY(TAKE_ZEROED(arena, set->matrix, (size_t)size * size));
    for (uint32_t node = 0; node < size; node++) set->matrix[node * size + node] = true;
    return STATUS_OK;
  }
  size_t slots = 2;
  while (slots < 4 * capacity) slots *= 2;
  set->mask = slots - 1;
  return TAKE_ZEROED(arena, set->slots, slots);
}

// Later keys move back into the gap, so that no search stops short (Knuth's Algorithm 6.4R).
void edge_set_vacate(EdgeSet *set, size_t slot) {
  for (size_t next = (slot + 1) & set->mask; set->slots[next]; next = (next + 1) & set->mask) {
    size_t displacement = (next - edge_set_home(set, set->slots[next])) & set->mask;
    if (displacement < ((next - slot) & set->mask)) continue;
    set->slots[slot] = set->slots[next];
    slot = next;
  }
  set->slots[slot] = 0;
}
