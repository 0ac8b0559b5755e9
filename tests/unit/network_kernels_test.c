// A machine uses only one set of kernels, so every set that it can run is checked here.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
// cmocka.h needs those first.
#include <cmocka.h>
#include <math.h>

#include "core/random.h"
#include "network/kernels.h"

static Arena arena;

static void for_each_set(void (*check)(const Kernels *, size_t size, Random *)) {
#ifdef __x86_64__
  const Kernels *const sets[] = {&kernels_plain, &kernels_avx2, &kernels_avx512};
#else
  const Kernels *const sets[] = {&kernels_plain};
#endif
  Random random = random_stream(1, 0);
  for (size_t i = 0; i == 0 || sets[i - 1] != kernels(); i++)
    for (size_t size = 1; size < 70; size += 3) check(sets[i], size, &random);
  arena_free(&arena);
}

// Small whole numbers, so that every sum is exact.
static double *whole_numbers(size_t count, Random *random) {
  double *numbers;
  assert_false(TAKE(&arena, numbers, count));
  for (size_t i = 0; i < count; i++) numbers[i] = (double)random_below(random, 19) - 9;
  return numbers;
}

static void check_dense(const Kernels *set, size_t size, Random *random) {
  size_t count = 1 + random_below(random, 40), width = lanes_padded(size);
  size_t stride = lanes_stride(width);
  double *x = whole_numbers(count * stride, random), *v = whole_numbers(width, random);
  double *gram = NULL, *product = NULL;
  assert_false(TAKE_ZEROED(&arena, gram, width * stride));
  assert_false(TAKE_ZEROED(&arena, product, 3 * width));
  Matrix rows = {x, count, width, stride};
  set->add_gram(rows, gram);
  set->add_moments(rows, v, product + width, product + 2 * width);
  double squares = set->add_normal(rows, v, product), sums[LANES];
  set->products(v, product, width, sums);
  assert_true(squares == lanes_total(sums));
  for (size_t i = 0; i < width; i++) {
    double total = 0, bent = 0;
    for (size_t j = 0; j < width; j++) {
      double sum = 0;
      for (size_t t = 0; t < count; t++) sum += x[t * stride + i] * x[t * stride + j];
      assert_true(j < i || gram[i * stride + j] == sum);
      bent += sum * v[j];
    }
    for (size_t t = 0; t < count; t++) total += x[t * stride + i] - v[i];
    assert_true(product[i] == bent && product[width + i] == total);
    assert_true(product[2 * width + i] ==
                gram[i * stride + i] - v[i] * (2 * total + (double)count * v[i]));
  }
}

enum { TRAITS = INPUT_WEIGHTS + 2 };

static NeuralNetwork random_network(size_t size, Random *random) {
  NeuralNetwork network = {.input_count = 2};
  Sparse *links = &network.links;
  double *traits = whole_numbers(size * TRAITS, random);
  assert_false(sparse_alloc(&arena, links, (uint32_t)size, 5 * size));
  for (size_t unit = 0, used = 0; unit < size; unit++) {
    traits[unit * TRAITS + ACTIVATION] = size % 2 ? (double)random_below(random, 3) : TANH;
    traits[unit * TRAITS + LEAK] = random_uniform(random);
    for (size_t left = random_below(random, 6); left; left--, used++) {
      links->columns[used] = (uint32_t)random_below(random, size);
      links->values[used] = random_uniform(random) - 0.5;
    }
    links->starts[unit + 1] = (uint32_t)used;
  }
  assert_false(network_prepare(&arena, &network, traits, TRAITS, NULL));
  return network;
}

static double plain_step(const NeuralNetwork *network, size_t unit, const double *inputs,
                         const double *now) {
  double sum = network_trait(network, BIAS)[unit], leak = network_trait(network, LEAK)[unit];
  for (size_t k = 0; k < 2; k++) sum += network_trait(network, INPUT_WEIGHTS + k)[unit] * inputs[k];
  for (uint32_t i = network->links.starts[unit]; i < network->links.starts[unit + 1]; i++)
    sum += network->links.values[i] * now[network->links.columns[i]];
  double activated[] = {[TANH] = tanh(sum), [LINEAR] = sum, [RELU] = fmax(sum, 0)};
  return (1 - leak) * now[unit] + leak * activated[(int)network_trait(network, ACTIVATION)[unit]];
}

static void check_steps(const Kernels *set, size_t size, Random *random) {
  NeuralNetwork network = random_network(size, random);
  size_t width = network.width;
  double *now = whole_numbers(width * LANES, random), *inputs = whole_numbers(2 * LANES, random);
  double *next = NULL, *dealt = NULL;
  assert_false(TAKE(&arena, next, LANES * width));
  assert_false(TAKE(&arena, dealt, 2 * LANES * width));
  double *rows[2 * LANES];
  for (size_t i = 0; i < 2 * LANES; i++) rows[i] = dealt + i * width;
  set->step_lanes(&network, inputs, now, next);
  set->deal(now, width, rows);
  set->deal(next, width, rows + LANES);
  for (size_t lane = 0; lane < LANES; lane++) {
    double own[] = {inputs[lane], inputs[LANES + lane]};
    set->step(&network, own, rows[lane], next);
    for (size_t unit = 0; unit < size; unit++) {
      double expected = plain_step(&network, unit, own, rows[lane]);
      assert_true(rows[lane][unit] == now[unit * LANES + lane]);
      assert_true(fabs(next[unit] - expected) < 1e-13);
      assert_true(fabs(rows[LANES + lane][unit] - expected) < 1e-13);
    }
  }
}

static void dense_kernels_match_plain_sums(void **unused) {
  (void)unused;
  for_each_set(check_dense);
}

static void steps_match_the_equation(void **unused) {
  (void)unused;
  for_each_set(check_steps);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(dense_kernels_match_plain_sums),
                                     cmocka_unit_test(steps_match_the_equation)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
