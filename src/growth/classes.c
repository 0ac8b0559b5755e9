#include "growth/classes.h"

#include <string.h>

#include "core/interrupt.h"
#include "rule/network.h"

#define FOR_EACH_BUNDLE(bundle, table, class)                                        \
  for (const Bundle *bundle = (table)->bundles + (table)->starts[class],             \
                    *bundle##_end = (table)->bundles + (table)->starts[(class) + 1]; \
       bundle != bundle##_end; bundle++)

static Status classes_alloc(Classes *classes, uint32_t size, size_t bundles) {
  classes->table.size = size;
  TRY(TAKE_ZEROED(&classes->arena, classes->table.starts, (size_t)size + 1));
  TRY(TAKE(&classes->arena, classes->table.states, size));
  TRY(TAKE(&classes->arena, classes->table.bundles, bundles));
  return TAKE_ZEROED(&classes->arena, classes->sizes, size);
}

// Appends to the list of `class`, which must be the last one begun.
static void append(Multigraph *table, uint32_t class, uint32_t other, uint64_t out, uint64_t in) {
  if (other != NO_NODE && (out | in))
    table->bundles[table->starts[class + 1]++] = (Bundle){{out, in}, other};
}

static void begin_class(Classes *classes, uint32_t class, uint8_t state, double size) {
  classes->table.starts[class + 1] = classes->table.starts[class];
  classes->table.states[class] = state;
  classes->sizes[class] = size;
}

// Numbers the cells in their order, and gives each node its cell's number.
static void number_cells(const Partition *partition, uint32_t size, uint32_t *labels) {
  for (uint32_t place = 0, label = 0; place < size; place++) {
    uint32_t node = partition->order[place];
    label += place > 0 && partition->cells[node] == place;
    labels[node] = label;
  }
}

// Joins the classes that refinement cannot tell apart. `labels` gets the place of each.
static Status coarsen(const Classes *fine, Classes *coarse, uint32_t *labels) {
  const Multigraph *table = &fine->table;
  SCOPED_PARTITION partition = {0};
  SCOPED Bundle *sums = NULL;
  SCOPED KeyedNode *touched = NULL;
  TRY(partition_init_multigraph(&partition, table));
  TRY(classes_alloc(coarse, partition.cell_count, table->starts[table->size]));
  TRY(ALLOCATE_ZEROED(sums, partition.cell_count));
  TRY(ALLOCATE(touched, partition.cell_count));
  number_cells(&partition, table->size, labels);
  for (uint32_t class = 0, place = 0; class < partition.cell_count; ++class) {
    uint32_t count = 0;
    begin_class(coarse, class, table->states[partition.order[place]], 0);
    for (uint32_t end = place + partition.lengths[place]; place < end; place++) {
      coarse->sizes[class] += fine->sizes[partition.order[place]];
      FOR_EACH_BUNDLE(bundle, table, partition.order[place]) {
        // The first of each cell stands for it.
        if (partition.places[bundle->node] != partition.cells[bundle->node]) continue;
        uint32_t other = labels[bundle->node];
        uint64_t *sum = sums[other].counts;
        if (!(sum[OUT] | sum[IN])) touched[count++] = (KeyedNode){other, other};
        sum[OUT] += bundle->counts[OUT];
        sum[IN] += bundle->counts[IN];
      }
    }
    keyed_nodes_sort(touched, count);
    for (uint32_t i = 0; i < count; i++) {
      Bundle *sum = &sums[touched[i].node];
      append(&coarse->table, class, touched[i].node, sum->counts[OUT], sum->counts[IN]);
      *sum = (Bundle){0};
    }
  }
  return STATUS_OK;
}

Status classes_of_graph(Classes *classes, const Graph *graph, uint32_t *labels) {
  SCOPED_CLASSES nodes = {0};
  TRY(classes_alloc(&nodes, graph->size, 2 * graph_edge_count(graph)));
  for (uint32_t node = 0; node < graph->size; node++) {
    TRY(interrupt_poll(node));
    begin_class(&nodes, node, graph->states[node], 1);
    FOR_EACH_NEIGHBOUR (other, graph, node, IN) append(&nodes.table, node, other, 1, 0);
    FOR_EACH_NEIGHBOUR (other, graph, node, OUT) append(&nodes.table, node, other, 0, 1);
  }
  return coarsen(&nodes, classes, labels);
}

void classes_count_neighbours(const Multigraph *table, const RuleShape *shape, double *counts) {
  size_t states = shape->states, stride = FEATURE_SELF * states;
  for (uint32_t class = 0; class < table->size; ++class) {
    FOR_EACH_BUNDLE(bundle, table, class) {
      double *seen = counts + bundle->node * stride + table->states[class];
      seen[FEATURE_OUT * states] += (double)bundle->counts[OUT];
      seen[FEATURE_IN * states] += (double)bundle->counts[IN];
    }
  }
  if (!rule_sees_walks(shape)) return;
  for (uint32_t class = 0; class < table->size; ++class) {
    FOR_EACH_BUNDLE(bundle, table, class) {
      double *walks = counts + bundle->node * stride + FEATURE_OUT2 * states;
      for (size_t i = 0; i < 2 * states; i++)
        walks[i] += (double)bundle->counts[i >= states] * counts[class * stride + i];
    }
  }
}

static Status decide(const Multigraph *table, const Rule *rule, Action *actions) {
  SCOPED double *counts = NULL;
  size_t stride = (size_t)FEATURE_SELF * rule->shape.states;
  TRY(ALLOCATE_ZEROED(counts, table->size * stride));
  classes_count_neighbours(table, &rule->shape, counts);
  Working working;
  for (uint32_t class = 0; class < table->size; ++class) {
    TRY(interrupt_check());
    actions[class] =
        network_decide_counts(rule, table->states[class], counts + class * stride, &working);
  }
  return STATUS_OK;
}

// How many of a bundle's edges a link passes on, as edges in `direction`.
static uint64_t passed(const Bundle *bundle, Link link, Direction direction) {
  return link >= LINK_EQUIVALENT ? bundle->counts[direction ^ (link == LINK_REVERSED)] : 0;
}

static void wire_survivors(const Multigraph *old, uint32_t class, const Action *actions,
                           const Heirs *heirs, Multigraph *grown) {
  uint32_t place = heirs[class].survivors;
  FOR_EACH_BUNDLE(bundle, old, class) {
    Action far = actions[bundle->node];
    append(grown, place, heirs[bundle->node].survivors, bundle->counts[OUT], bundle->counts[IN]);
    append(grown, place, heirs[bundle->node].children, passed(bundle, far.to_old, OUT),
           passed(bundle, far.from_old, IN));
  }
  append(grown, place, heirs[class].children, actions[class].to_old == LINK_SELF,
         actions[class].from_old == LINK_SELF);
}

static void wire_children(const Multigraph *old, uint32_t class, const Action *actions,
                          const Heirs *heirs, Multigraph *grown) {
  uint32_t place = heirs[class].children;
  Action own = actions[class];
  FOR_EACH_BUNDLE(bundle, old, class) {
    append(grown, place, heirs[bundle->node].survivors, passed(bundle, own.from_old, OUT),
           passed(bundle, own.to_old, IN));
    append(grown, place, heirs[bundle->node].children,
           passed(bundle, actions[bundle->node].to_new, OUT), passed(bundle, own.to_new, IN));
  }
  append(grown, place, heirs[class].survivors, own.from_old == LINK_SELF, own.to_old == LINK_SELF);
  append(grown, place, place, own.to_new == LINK_SELF, own.to_new == LINK_SELF);
}

// Eq. 6.40 on counts. With `inherit`, every class has its old or its parent's state.
static Status wire(const Classes *classes, const Action *actions, bool inherit, Classes *grown,
                   Heirs *heirs) {
  const Multigraph *old = &classes->table;
  uint32_t size = 0;
  for (uint32_t class = 0; class < old->size; ++class) {
    heirs[class].survivors = actions[class].fate != FATE_REMOVE ? size++ : NO_NODE;
    heirs[class].children = actions[class].fate == FATE_DIVIDE ? size++ : NO_NODE;
  }
  TRY(classes_alloc(grown, size, 4 * (size_t)old->starts[old->size] + 3 * (size_t)old->size));
  for (uint32_t class = 0; class < old->size; ++class) {
    Action action = actions[class];
    if (inherit) action.state = action.child_state = old->states[class];
    if (action.fate == FATE_REMOVE) continue;
    begin_class(grown, heirs[class].survivors, action.state, classes->sizes[class]);
    wire_survivors(old, class, actions, heirs, &grown->table);
    if (action.fate == FATE_STAY) continue;
    begin_class(grown, heirs[class].children, action.child_state, classes->sizes[class]);
    wire_children(old, class, actions, heirs, &grown->table);
  }
  return STATUS_OK;
}

Status classes_step(const Classes *classes, const Rule *rule, Classes *next, Heirs *heirs) {
  SCOPED_CLASSES grown = {0};
  SCOPED Action *actions = NULL;
  SCOPED uint32_t *labels = NULL;
  uint32_t size = classes->table.size;
  TRY(ALLOCATE(actions, 2 * (size_t)size));
  TRY(ALLOCATE(labels, 2 * (size_t)size));
  TRY(decide(&classes->table, rule, actions));
  TRY(wire(classes, actions, rule->shape.sequential, &grown, heirs));
  if (rule->shape.sequential) {
    TRY(decide(&grown.table, rule, actions));
    for (uint32_t class = 0; class < grown.table.size; ++class)
      grown.table.states[class] = actions[class].state;
  }
  TRY(coarsen(&grown, next, labels));
  for (Heirs *heir = heirs; heir != heirs + size; heir++) {
    if (heir->survivors != NO_NODE) heir->survivors = labels[heir->survivors];
    if (heir->children != NO_NODE) heir->children = labels[heir->children];
  }
  return STATUS_OK;
}

bool classes_are_exact(const Classes *classes) {
  const Multigraph *table = &classes->table;
  uint64_t total = 0;  // no degree is larger
  for (uint32_t i = 0; i < table->starts[table->size]; i++) {
    total += table->bundles[i].counts[OUT] + table->bundles[i].counts[IN];
    if (total >> 53) return false;
  }
  return true;
}

bool classes_same_table(const Classes *a, const Classes *b) {
  const Multigraph *x = &a->table, *y = &b->table;
  if (x->size != y->size || memcmp(x->states, y->states, x->size) != 0 ||
      memcmp(x->starts, y->starts, (x->size + 1) * sizeof *x->starts) != 0)
    return false;
  for (uint32_t i = 0; i < x->starts[x->size]; i++) {
    const Bundle *p = &x->bundles[i], *q = &y->bundles[i];
    if (p->node != q->node || p->counts[OUT] != q->counts[OUT] || p->counts[IN] != q->counts[IN])
      return false;
  }
  return true;
}
