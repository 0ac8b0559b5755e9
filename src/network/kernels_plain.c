// For Arm, and for x86-64 without AVX2.
#define KERNELS kernels_plain
#define TARGET
#define WIDTH 2
#define VECTOR_OF(f) ((Vector){f(0), f(1)})
#define VECTOR_MIN(a, b) choose((Mask)((a) < (b)), a, b)
#define VECTOR_MAX(a, b) choose((Mask)((a) > (b)), a, b)
#include "network/step_kernels.inc"
