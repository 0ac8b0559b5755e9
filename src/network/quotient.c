#include "network/quotient.h"

#include <string.h>

#include "core/interrupt.h"

static uint64_t bits_of(double number) {
  uint64_t bits;
  number += 0.0;  // -0 becomes 0
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

// Gives each colour a class, through a hash table of `mask` + 1 slots.
static void classify(Quotient *quotient, const uint64_t *colours, uint32_t size, uint32_t *slots,
                     size_t mask) {
  memset(slots, 0, (mask + 1) * sizeof *slots);
  quotient->count = 0;
  for (uint32_t node = 0; node < size; node++) {
    size_t slot = colours[node] & mask;
    while (slots[slot] && colours[quotient->leaders[slots[slot] - 1]] != colours[node])
      slot = (slot + 1) & mask;
    if (!slots[slot]) {
      quotient->leaders[quotient->count] = node;
      slots[slot] = ++quotient->count;
    }
    quotient->classes[node] = slots[slot] - 1;
  }
}

// A colour is a 64-bit digest of a node's class and of the multiset of what it hears. `digests` has
// one for each entry's weight, then room for one for each node.
static void recolour(const Quotient *quotient, const Sparse *links, uint64_t *digests,
                     uint64_t *colours) {
  uint64_t *of_nodes = digests + links->starts[links->size];
  for (uint32_t node = 0; node < links->size; node++)
    of_nodes[node] = hash_mix(~(uint64_t)quotient->classes[node]) | 1;
  for (uint32_t node = 0; node < links->size; node++) {
    uint64_t heard = of_nodes[node];
    for (uint32_t entry = links->starts[node]; entry < links->starts[node + 1]; entry++)
      heard += digests[entry] * of_nodes[links->columns[entry]];
    colours[node] = hash_mix(heard);
  }
}

static Status order_classes(Quotient *quotient, const Sparse *links, uint32_t *places) {
  TRY(sparse_sort_rows(links, quotient->leaders, quotient->count));
  for (uint32_t i = 0; i < quotient->count; i++)
    places[quotient->classes[quotient->leaders[i]]] = i;
  for (uint32_t node = 0; node < links->size; node++)
    quotient->classes[node] = places[quotient->classes[node]];
  return STATUS_OK;
}

Status quotient_find(Quotient *quotient, const Sparse *links, const double *traits,
                     size_t trait_count) {
  uint32_t size = links->size;
  size_t mask = 1;
  while (mask < 2 * (size_t)size) mask = 2 * mask + 1;
  SCOPED uint64_t *colours = NULL, *digests = NULL;
  SCOPED uint32_t *slots = NULL;
  TRY(ALLOCATE_ZEROED(colours, size));
  TRY(ALLOCATE(digests, (size_t)links->starts[size] + size));
  TRY(ALLOCATE(slots, mask + 1));
  for (uint32_t node = 0; node < size; node++) {
    for (size_t i = 0; i < trait_count; i++)
      colours[node] = hash_mix(hash_add(colours[node], bits_of(*traits++)));
  }
  for (uint32_t entry = 0; entry < links->starts[size]; entry++)
    digests[entry] = hash_mix(bits_of(links->values[entry])) | 1;
  for (uint32_t before = 0;; before = quotient->count) {
    TRY(interrupt_check());
    classify(quotient, colours, size, slots, mask);
    if (quotient->count == before || quotient->count == size) break;
    recolour(quotient, links, digests, colours);
  }
  return order_classes(quotient, links, slots);
}
