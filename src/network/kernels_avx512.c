#include "network/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNELS kernels_avx512
#define TARGET __attribute__((target("avx512f,fma")))
#define WIDTH 8
#define VECTOR_OF(f) ((Vector){f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)})
#define VECTOR_MIN _mm512_min_pd
#define VECTOR_MAX _mm512_max_pd
#include "network/step_kernels.inc"
#endif
