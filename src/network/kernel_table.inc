// Defines KERNELS, for the register that vector.inc describes.
#pragma once

#include "network/dense_kernels.inc"
#include "network/step_kernels.inc"

const Kernels KERNELS = {multiply, step,       step_lanes, learn,      deal,
                         products, add_scaled, add_gram,   add_normal, add_moments};
