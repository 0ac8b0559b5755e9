// What is evolved, and the operators that vary it. A genome's genes are those of its parts in turn,
// and a part is a rule's weights or a list of bounded numbers.
#pragma once

#include "rule/rule.h"

enum { MAX_GENES = 10000000 };

#define RULE_MUTATION_RATE 0.02  // thesis §7.3.2
#define GAUSSIAN_SIZE 0.1

typedef enum { GENE_REAL, GENE_INTEGER, GENE_BIT } GeneKind;
typedef enum { CROSS_COLUMNS, CROSS_ROWS, CROSS_UNIFORM, CROSS_SBX, CROSS_NONE } Crossover;
typedef enum { MUTATE_RESAMPLE, MUTATE_GAUSSIAN, MUTATE_POLYNOMIAL } Mutation;
typedef enum { OPERATOR_CREATE, OPERATOR_CROSSOVER, OPERATOR_MUTATION, OPERATOR_KINDS } Operator;

typedef struct {
  char *name;          // NULL if it is the whole genome
  size_t first, size;  // its genes, among the genome's
  GeneKind kind;
  Rule *rule;          // its shape; NULL for a list of numbers
  double *low, *high;  // for each gene of a list. Weights are drawn from -1 to 1, and may leave.
  double widest;       // of a list's ranges
  Crossover crossover;
  Mutation mutation;
  double mutation_rate;  // each gene's chance
  double mutation_size;  // a Gaussian step's deviation: in weights, or a share of the range
  bool is_custom[OPERATOR_KINDS];  // whether the caller has an operator for this part alone
} Part;

typedef struct {
  size_t size, part_count;
  Part *parts;
  const void *form;  // for a genome that is an object, what the caller needs to know of it
} Genome;

#define FOR_EACH_PART(part, genome) \
  for (Part *part = (genome)->parts; part < (genome)->parts + (genome)->part_count; part++)

// Changes one gene, of any part whose rate is not 0.
void genome_mutate_one(const Genome *genome, Random *random, double *genes);

// The rest take a part's own genes, counted from its first.

// The gene that lies a share of the way through its range. Each whole number has an equal part.
double part_gene_at(const Part *part, size_t i, double share);
double part_share_of(const Part *part, size_t i, double gene);

// The nearest value that the gene may have.
double part_confined(const Part *part, size_t i, double value);

void part_randomise(const Part *part, Random *random, double *genes);

// Mixes `other` into `genes`.
void part_cross(const Part *part, Random *random, const double *other, double *genes);

// Returns whether any gene's chance came up.
bool part_mutate(const Part *part, Random *random, double *genes);
