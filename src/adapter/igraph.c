#include "adapter/igraph.h"

#include "core/interrupt.h"

// What a host that uses igraph itself had set, put back after each call.
static struct {
  igraph_error_handler_t *on_error;
  igraph_warning_handler_t *on_warning;
  igraph_interruption_handler_t *on_poll;
  igraph_rng_t rng;
} outside;

static bool described;

// igraph calls this again at each level it unwinds, with an empty reason.
static void on_error(const char *reason, const char *file, int line, igraph_error_t error) {
  (void)file, (void)line, (void)error;
  if (!described && *reason) {
    status_describe("%s", reason);
    described = true;
  }
  IGRAPH_FINALLY_FREE();
}

static bool should_stop(void) {
  if (interrupt_check() == STATUS_OK) return false;
  IGRAPH_FINALLY_FREE();
  return true;
}

#if IGRAPH_VERSION_MAJOR >= 1
static igraph_bool_t on_poll(void) { return should_stop(); }
#else
static igraph_error_t on_poll(void *unused) {
  (void)unused;
  return should_stop() ? IGRAPH_INTERRUPTED : IGRAPH_SUCCESS;
}
#endif

static igraph_uint_t draw(void *random) { return random_bits(random); }

void adapter_enter(Random *random) {
  static const igraph_rng_type_t type = {.name = "xoshiro256++", .bits = 64, .get = draw};
  static Random fixed;
  fixed = random_stream(0, 0);
  described = false;
  outside.on_error = igraph_set_error_handler(on_error);
  outside.on_warning = igraph_set_warning_handler(igraph_warning_handler_ignore);
  outside.on_poll = igraph_set_interruption_handler(on_poll);
  outside.rng = *igraph_rng_default();
  *igraph_rng_default() = (igraph_rng_t){&type, random ? random : &fixed, true};
}

Status adapter_leave(igraph_error_t error) {
  igraph_set_error_handler(outside.on_error);
  igraph_set_warning_handler(outside.on_warning);
  igraph_set_interruption_handler(outside.on_poll);
  *igraph_rng_default() = outside.rng;
  if (error == IGRAPH_SUCCESS) return STATUS_OK;
  if (error == IGRAPH_INTERRUPTED) return FAIL(STATUS_INTERRUPTED, "interrupted");
  if (error == IGRAPH_ENOMEM) return FAIL(STATUS_NO_MEMORY, "not enough memory");
  if (!described) status_describe("%s", igraph_strerror(error));
  return STATUS_INVALID;
}

void adapter_release(igraph_t *converted) {
  if (converted->from.stor_begin) igraph_destroy(converted);
  *converted = (igraph_t){0};
}

static bool is_kept(const Graph *graph, Conversion conversion, uint32_t from, uint32_t to) {
  if (from == to) return false;
  return conversion == AS_DIRECTED_NO_LOOPS || from < to || !graph_has_edge(graph, to, from);
}

Status graph_to_igraph(const Graph *graph, Conversion conversion, igraph_t *converted) {
  SCOPED_INTEGERS ends = {0};
  size_t edge_count = graph_edge_count(graph);
  TRY(memory_check(80.0 * (double)edge_count + 32.0 * graph->size));
  TRY(CALL_IGRAPH(igraph_vector_int_init(&ends, 2 * (igraph_integer_t)edge_count)));
  igraph_integer_t used = 0;
  for (uint32_t from = 0; from < graph->size; from++) {
    FOR_EACH_NEIGHBOUR (to, graph, from, OUT) {
      if (!is_kept(graph, conversion, from, to)) continue;
      VECTOR(ends)[used++] = from;
      VECTOR(ends)[used++] = to;
    }
  }
  TRY(CALL_IGRAPH(igraph_vector_int_resize(&ends, used)));
  igraph_t made;
  TRY(CALL_IGRAPH(igraph_create(&made, &ends, graph->size, conversion != AS_UNDIRECTED_NO_LOOPS)));
  *converted = made;
  return STATUS_OK;
}
