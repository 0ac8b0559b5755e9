#include "network/network.h"

Status network_prepare(Arena *arena, NeuralNetwork *network, const double *traits, size_t stride,
                       const uint32_t *nodes) {
  size_t width = network->width = lanes_padded(network->links.size);
  size_t trait_count = INPUT_WEIGHTS + network->input_count;
  TRY(sliced_init(arena, &network->sliced, &network->links));
  TRY(TAKE_ZEROED(arena, network->traits, trait_count * width));
  network->all_tanh = true;
  for (uint32_t unit = 0; unit < network->links.size; unit++) {
    const double *own = traits + (nodes ? nodes[unit] : unit) * stride;
    for (size_t k = 0; k < trait_count; k++) network->traits[k * width + unit] = own[k];
    if (own[ACTIVATION] != TANH) network->all_tanh = false;
  }
  return STATUS_OK;
}

void network_forget(NeuralNetwork *network) {
  for (uint32_t entry = 0; entry < sparse_count(&network->links); entry++)
    *network_weight(network, entry) = network->links.values[entry];
}
