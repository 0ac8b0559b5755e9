#include "grammar/dataset.h"

#include <math.h>

#include "core/interrupt.h"
#include "grammar/bitwise.h"
#include "grammar/development.h"

Status dataset_make(const Dataset *spec, Dataset **result) {
  Dataset dataset = *spec;
  const Signature *ports = &spec->signature;
  if (dataset.count % dataset.sequence) {
    return FAIL(STATUS_INVALID, "%zu patterns do not divide into sequences of %zu", dataset.count,
                dataset.sequence);
  }
  size_t pattern_bytes = dataset.count * ports->inputs.width * sizeof(double);
  size_t label_bytes = dataset.count * ports->outputs.width * sizeof(double);
  *result = memory_alloc(1, sizeof dataset + pattern_bytes + label_bytes + signature_bytes(ports));
  if (!*result) return STATUS_NO_MEMORY;
  char *space = (char *)(*result + 1);
  dataset.patterns = pack(&space, dataset.patterns, pattern_bytes);
  dataset.labels = pack(&space, dataset.labels, label_bytes);
  dataset.signature = signature_pack(ports, &space);
  dataset.references = 1;
  **result = dataset;
  return signature_is_boolean(ports) ? bitwise_pack(*result) : STATUS_OK;
}

void dataset_release(Dataset *dataset) {
  if (!dataset || --dataset->references) return;
  arena_free(&dataset->arena);
  memory_free(dataset);
}

static void dataset_release_at(Dataset **dataset) { dataset_release(*dataset); }
#define HOLD(dataset) \
  SCOPED_BY(dataset_release_at) __attribute__((unused)) Dataset *held = RETAIN(dataset)

static Status check_fit(const Dataset *dataset, const Grammar *grammar) {
  return signature_check_fit(grammar_signature(grammar), &dataset->signature, "the task");
}

static Status present(const Dataset *dataset, Automata *network, size_t row, bool *stable) {
  TRY(interrupt_check());
  if (dataset->sequence == 1 || row % dataset->sequence == 0) automata_rest(network);
  return automata_run(network, dataset->patterns + row * dataset->signature.inputs.width, stable);
}

static Status train_once(const Dataset *dataset, Automata *network) {
  bool develops = network->netlist->site_count > 0;
  if (develops) TRY(epoch_begin(network));
  for (size_t row = 0; row < dataset->count; row++) {
    bool stable;
    TRY(present(dataset, network, row, &stable));
    TRY(automata_learn(network, dataset->labels + row * dataset->signature.outputs.width));
    if (develops) TRY(epoch_observe(network));
  }
  epoch_end(network, dataset->count);
  return STATUS_OK;
}

Status dataset_train(const Dataset *dataset, Automata *network, uint32_t epochs) {
  HOLD(dataset);
  TRY(check_fit(dataset, network->grammar));
  bool changes = network->netlist->learns || network->netlist->site_count;
  for (uint32_t epoch = 0; changes && epoch < epochs; epoch++) TRY(train_once(dataset, network));
  automata_rest(network);
  return STATUS_OK;
}

static Status test_one_by_one(const Dataset *dataset, Automata *network, Outcome *outcome) {
  *outcome = (Outcome){0};
  const double *label = dataset->labels;
  for (size_t row = 0; row < dataset->count; row++) {
    bool stable;
    TRY(present(dataset, network, row, &stable));
    outcome->unstable += !stable;
    for (uint32_t i = 0; i < dataset->signature.outputs.width; i++) {
      double difference = *label++ - network->outputs[i];
      outcome->error += difference * difference;
    }
  }
  outcome->error /= (double)dataset->count * dataset->signature.outputs.width;
  return STATUS_OK;
}

Status dataset_test(const Dataset *dataset, Automata *network, Outcome *outcome) {
  HOLD(dataset);
  TRY(check_fit(dataset, network->grammar));
  TRY(network->netlist->is_boolean
          ? bitwise_test(dataset, network->netlist, network->options.settling, outcome)
          : test_one_by_one(dataset, network, outcome));
  automata_rest(network);
  return STATUS_OK;
}

Status dataset_score(const Dataset *dataset, const Grammar *grammar, double *error) {
  HOLD(dataset);
  TRY(check_fit(dataset, grammar));
  Outcome outcome = {.error = NAN};
  SCOPED_BY(automata_free_at) Automata *network = NULL;
  SCOPED_NETLIST *netlist = NULL;
  TRY(grammar_express(grammar, dataset->options.growth, NULL, &netlist));
  if (netlist && netlist->is_boolean && !netlist->site_count) {
    TRY(bitwise_test(dataset, netlist, dataset->options.settling, &outcome));
  } else if (netlist) {
    TRY(automata_make(grammar, netlist, dataset->options, &network));
    TRY(dataset_train(dataset, network, dataset->epochs));
    TRY(dataset_test(dataset, network, &outcome));
  }
  *error = outcome.error;
  return STATUS_OK;
}
