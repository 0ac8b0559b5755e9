// Works back from the outputs: a cell is replaced, or a processor made, when something reads it.
#include "grammar/express.h"

#include <stdlib.h>
#include <string.h>

#include "core/bits.h"
#include "core/interrupt.h"

#define UNKNOWN UINT32_MAX
#define OUTSIDE (UINT32_MAX - 1)  // the maker of the network's inputs

// What a reference turned out to be.
typedef struct {
  uint32_t maker, value;
} Signal;

// One occurrence of a cell. Its slots remember what its inputs, outputs and units turned out to be.
typedef struct {
  const Production *production;
  const Reference *arguments;  // in its parent's terms
  uint64_t address;
  uint32_t parent, first_input, first_unit, depth;
  uint32_t site;  // or UNKNOWN
  uint32_t recursions : 31;
  bool replaced : 1;
} Instance;

typedef struct {
  Node node;
  const Reference *arguments;  // in its instance's terms
  uint32_t instance, wired;    // how many of its inputs are
  uint32_t depth, place;
  uint32_t below;  // the next on whichever stack it is on
  enum { UNSEEN, OPEN, PLACED } state;
} Maker;

#define ARRAY(type)         \
  struct {                  \
    type *at;               \
    size_t count, capacity; \
  }
#define EXTEND(array, more) RESERVE((array).at, (array).capacity, (array).count + (more))

typedef struct {
  const Grammar *grammar;
  Growth growth;
  bool *used, too_large;
  Netlist netlist;
  uint32_t delays;  // a stack of those whose inputs are still to be wired
  ARRAY(Instance) instances;
  ARRAY(Signal) slots;
  ARRAY(Maker) makers;
  ARRAY(Site) sites;
  ARRAY(uint32_t) sources, trail;
} Expression;

static void expression_clear(Expression *e) {
  memory_free(e->instances.at);
  memory_free(e->slots.at);
  memory_free(e->makers.at);
  memory_free(e->sites.at);
  memory_free(e->sources.at);
  memory_free(e->trail.at);
}

static Status stop_as_too_large(Expression *e) {
  e->too_large = true;
  return STATUS_INVALID;
}

// How often this cell stands among its own ancestors.
static uint32_t tally(const Expression *e, const Production *production, uint32_t ancestor) {
  for (; ancestor != UNKNOWN; ancestor = e->instances.at[ancestor].parent) {
    const Instance *instance = &e->instances.at[ancestor];
    if (instance->production == production) return instance->recursions + 1;
    if (instance->production->family != production->family) break;
  }
  return 0;
}

// A cell that develops, and that its tally would let be replaced, waits for its state to say so.
static Status add_site(Expression *e, Instance *instance) {
  const Growth *growth = &e->growth;
  instance->replaced =
      growth->in_full ||
      (growth->replaced_count && bsearch(&instance->address, growth->replaced,
                                         growth->replaced_count, sizeof(uint64_t), address_order));
  TRY(EXTEND(e->sites, 1));
  instance->site = (uint32_t)e->sites.count++;
  e->sites.at[instance->site] =
      (Site){instance->production->cell,   instance->address, 0, NO_MEMBER,
             (uint32_t)e->instances.count, instance->replaced};
  return STATUS_OK;
}

static Status add_instance(Expression *e, Instance instance) {
  const Cell *cell = instance.production->cell;
  instance.site = UNKNOWN;
  instance.recursions = tally(e, instance.production, instance.parent);
  instance.replaced =
      cell->part_count && instance.depth < e->growth.depth && instance.recursions <= cell->limit;
  if (instance.replaced && cell->developer.watch) TRY(add_site(e, &instance));
  if (instance.replaced && e->netlist.replacements++ == e->growth.max_size)
    return stop_as_too_large(e);
  uint32_t ports = cell->signature.inputs.count + cell->signature.outputs.count;
  size_t slots = ports + (instance.replaced ? cell_unit_count(cell) : cell->own_count);
  if (e->slots.count + slots > INT32_MAX) return stop_as_too_large(e);
  TRY(EXTEND(e->instances, 1));
  TRY(EXTEND(e->slots, slots));
  instance.first_input = (uint32_t)e->slots.count;
  instance.first_unit = instance.first_input + ports;
  memset(e->slots.at + e->slots.count, 0xff, slots * sizeof(Signal));
  e->slots.count += slots;
  e->instances.at[e->instances.count++] = instance;
  return interrupt_poll(e->instances.count);
}

ALWAYS_INLINE Status add_maker(Expression *e, uint32_t instance, const Processor *processor,
                               const Reference *arguments, uint64_t address) {
  Netlist *netlist = &e->netlist;
  uint32_t inputs = processor->signature.inputs.count;
  if (e->makers.count == e->growth.max_size || netlist->value_count > INT32_MAX ||
      e->sources.count > INT32_MAX)
    return stop_as_too_large(e);
  TRY(EXTEND(e->makers, 1));
  TRY(EXTEND(e->sources, inputs));
  e->makers.at[e->makers.count++] =
      (Maker){.node = {address, processor, (uint32_t)e->sources.count, netlist->value_count,
                       .earlier_member = NO_MEMBER},
              .arguments = arguments,
              .instance = instance};
  e->sources.count += inputs;
  netlist->value_count += processor->output_width;
  netlist->is_boolean &= processor->is_boolean;
  netlist->has_delays |= processor->kind == KIND_DELAY;
  netlist->learns |= processor_learns(processor);
  return interrupt_poll(e->makers.count);
}

// Leaves in the unit's slot its first output, or else its instance with an UNKNOWN value. A part
// that is just one processor needs no instance.
static Status add_unit(Expression *e, uint32_t parent, uint32_t unit, Signal *slot) {
  const Instance *instance = &e->instances.at[parent];
  const Cell *cell = instance->production->cell;
  const Reference *arguments = cell->wires + cell->first_wire[unit];
  uint64_t address = instance->address + unit;
  *slot = (Signal){(uint32_t)e->makers.count, e->netlist.value_count};
  if (unit < cell->own_count)
    return add_maker(e, parent, cell->processors[unit], arguments, address);

  const uint32_t *link = &instance->production->links[unit - cell->own_count];
  const Production *part = &e->grammar->productions[*link];
  if (e->used) e->used[link - e->grammar->productions[0].links] = true;
  if (part->cell->is_bare)
    return add_maker(e, parent, part->cell->processors[0], arguments, address);
  *slot = (Signal){(uint32_t)e->instances.count, UNKNOWN};
  return add_instance(e, (Instance){.production = part,
                                    .arguments = arguments,
                                    .address = hash_add(address, 0),
                                    .parent = parent,
                                    .depth = instance->depth + 1});
}

static uint32_t value_of_port(const Expression *e, Signal first, uint32_t port) {
  const Processor *processor = e->makers.at[first.maker].node.processor;
  return first.value + ports_of(processor->signature.outputs.types, port).width;
}

// Follows a reference up through inputs and down through outputs to a processor, and leaves the
// answer in every slot on the way.
ALWAYS_INLINE Status resolve(Expression *e, uint32_t at, Reference reference, Signal *signal) {
  for (e->trail.count = 0;;) {
    const Instance *instance = &e->instances.at[at];
    uint32_t slot = instance->first_input + reference.port;
    const Reference *onward = instance->arguments;
    if (reference.unit == CELL_INPUTS) {
      at = instance->parent;
    } else {
      slot = instance->first_unit + reference.unit;
      if (e->slots.at[slot].maker == UNKNOWN)
        TRY(add_unit(e, at, reference.unit, &e->slots.at[slot]));
      *signal = e->slots.at[slot];
      if (signal->value != UNKNOWN) {
        if (reference.port) signal->value = value_of_port(e, *signal, reference.port);
        break;
      }
      const Instance *part = &e->instances.at[at = signal->maker];
      slot = part->first_input + part->production->cell->signature.inputs.count + reference.port;
      onward = cell_outputs(part->production->cell, part->replaced);
    }
    *signal = e->slots.at[slot];
    if (signal->maker != UNKNOWN) break;
    TRY(EXTEND(e->trail, 1));
    e->trail.at[e->trail.count++] = slot;
    reference = onward[reference.port];
  }
  for (size_t i = 0; i < e->trail.count; i++) e->slots.at[e->trail.at[i]] = *signal;
  return STATUS_OK;
}

// Makes a maker the next node of the netlist.
ALWAYS_INLINE void place(Expression *e, Maker *maker) {
  Netlist *netlist = &e->netlist;
  maker->state = PLACED;
  maker->place = netlist->size++;
  maker->node.first_weight = (uint32_t)netlist->weight_count;  // automata_make refuses more
  netlist->weight_count += maker->node.processor->weight_count;
  if (maker->depth > netlist->depth) netlist->depth = maker->depth;
  uint32_t home = e->instances.at[maker->instance].site;
  if (home == UNKNOWN) return;
  Site *site = &e->sites.at[home];
  if (maker->node.address - site->address >= site->cell->own_count) return;  // a part
  maker->node.earlier_member = site->last_member;
  site->last_member = maker->place;
}

// Puts an unseen maker on top of the stack. A delay waits for nothing, so it is placed at once.
ALWAYS_INLINE void open_maker(Expression *e, uint32_t index, uint32_t *top) {
  if (index == OUTSIDE || e->makers.at[index].state != UNSEEN) return;
  Maker *maker = &e->makers.at[index];
  bool is_delay = maker->node.processor->kind == KIND_DELAY;
  uint32_t *stack = is_delay ? &e->delays : top;
  maker->below = *stack;
  *stack = index;
  maker->state = OPEN;
  maker->depth = !is_delay;
  if (is_delay) place(e, maker);
}

static void wait_for(Expression *e, Maker *reader, const Maker *source) {
  e->netlist.has_loops |= source->state == OPEN;
  if (source->depth >= reader->depth) reader->depth = source->depth + 1;
}

// Wires a source, and depth first, all that it depends on.
static Status wire(Expression *e, uint32_t source, uint32_t instance, Reference reference) {
  Signal signal;
  uint32_t top = UNKNOWN;
  TRY(resolve(e, instance, reference, &signal));
  e->sources.at[source] = signal.value;
  open_maker(e, signal.maker, &top);
  while (top != UNKNOWN) {
    uint32_t index = top;
    Maker *maker = &e->makers.at[index];
    if (maker->wired == maker->node.processor->signature.inputs.count) {
      place(e, maker);
      top = maker->below;
      if (top != UNKNOWN) wait_for(e, &e->makers.at[top], maker);
      continue;
    }
    TRY(resolve(e, maker->instance, maker->arguments[maker->wired], &signal));
    maker = &e->makers.at[index];
    e->sources.at[maker->node.first_source + maker->wired++] = signal.value;
    open_maker(e, signal.maker, &top);
    if (top == index && signal.maker != OUTSIDE) wait_for(e, maker, &e->makers.at[signal.maker]);
  }
  return STATUS_OK;
}

static Status wire_site(Expression *e, uint32_t index) {
  Site site = e->sites.at[index];
  const Cell *cell = site.cell;
  uint32_t outputs = cell->signature.outputs.count, source = (uint32_t)e->sources.count;
  if (source > INT32_MAX) return stop_as_too_large(e);
  TRY(EXTEND(e->sources, 2 * outputs + 1));
  e->sources.count += 2 * outputs + (cell->developer.watch == WATCHES_SIGNAL);
  e->sites.at[index].first_source = source;
  for (uint32_t i = 0; i < outputs; i++)
    TRY(wire(e, source++, site.instance, cell_outputs(cell, false)[i]));
  for (uint32_t i = 0; i < outputs; i++)
    TRY(wire(e, source++, site.instance, cell_outputs(cell, site.replaced)[i]));
  if (cell->developer.watch != WATCHES_SIGNAL) return STATUS_OK;
  return wire(e, source, site.instance, cell->developer.signal);
}

// Most networks fit in this, and so never move.
static Status make_room(Expression *e) {
  enum { USUAL_SIZE = 128 };
  TRY(EXTEND(e->instances, USUAL_SIZE));
  TRY(EXTEND(e->slots, 8 * USUAL_SIZE));
  TRY(EXTEND(e->makers, USUAL_SIZE));
  return EXTEND(e->sources, grammar_signature(e->grammar)->outputs.count + 2 * USUAL_SIZE);
}

static Status unfold(Expression *e) {
  const Production *start = e->grammar->productions;
  const Signature *ports = &start->cell->signature;
  TRY(make_room(e));
  TRY(add_instance(e, (Instance){.production = start, .parent = UNKNOWN}));
  for (uint32_t i = 0; i < ports->inputs.count; i++) {
    e->slots.at[i] = (Signal){OUTSIDE, e->netlist.value_count};
    e->netlist.value_count += signal_width(ports->inputs.types[i]);
  }
  e->sources.count = ports->outputs.count;
  const Reference *outputs = cell_outputs(start->cell, e->instances.at[0].replaced);
  for (uint32_t i = 0; i < ports->outputs.count; i++) TRY(wire(e, i, 0, outputs[i]));
  while (e->delays != UNKNOWN || e->netlist.site_count < e->sites.count) {
    if (e->delays == UNKNOWN) {
      TRY(wire_site(e, e->netlist.site_count++));
      continue;
    }
    Maker delay = e->makers.at[e->delays];
    e->delays = delay.below;
    TRY(wire(e, delay.node.first_source, delay.instance, delay.arguments[0]));
  }
  return STATUS_OK;
}

static Status copy_out(const Expression *e, Netlist **result) {
  size_t size = e->makers.count, source_bytes = e->sources.count * sizeof(uint32_t);
  Netlist *netlist = memory_alloc(
      1, sizeof *netlist + size * sizeof(Node) + e->sites.count * sizeof(Site) + source_bytes);
  if (!netlist) return STATUS_NO_MEMORY;
  *netlist = e->netlist;
  netlist->nodes = (Node *)(netlist + 1);
  for (size_t i = 0; i < size; i++) netlist->nodes[e->makers.at[i].place] = e->makers.at[i].node;
  char *space = (char *)(netlist->nodes + size);
  netlist->sites = pack(&space, e->sites.at, e->sites.count * sizeof(Site));
  netlist->sources = pack(&space, e->sources.at, source_bytes);
  *result = netlist;
  return STATUS_OK;
}

Status grammar_express(const Grammar *grammar, Growth growth, bool *used, Netlist **result) {
  *result = NULL;
  Netlist *kept = grammar->netlist;
  if (kept && !used && !kept->site_count && growth.depth == ANY_DEPTH) {
    if (kept->size <= growth.max_size && kept->replacements <= growth.max_size)
      *result = RETAIN(kept);
    return STATUS_OK;
  }
  SCOPED_BY(expression_clear)
  Expression e = {
      .grammar = grammar,
      .growth = growth,
      .used = used,
      .netlist = {.references = 1, .is_boolean = signature_is_boolean(grammar_signature(grammar))},
      .delays = UNKNOWN};
  Status status = unfold(&e);
  if (e.too_large) return STATUS_OK;
  return status ? status : copy_out(&e, result);
}
