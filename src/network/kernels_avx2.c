#include "network/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNELS kernels_avx2
#define TARGET __attribute__((target("avx2,fma")))
#define WIDTH 4
#define VECTOR_OF(f) ((Vector){f(0), f(1), f(2), f(3)})
#define VECTOR_MIN _mm256_min_pd
#define VECTOR_MAX _mm256_max_pd
#include "network/step_kernels.inc"
#endif
