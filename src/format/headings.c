// The names that people give to the columns of an edge list.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "core/bits.h"
#include "format/formats.h"

// In order of preference. The last two need a filler, as in node1 and gene_a.
static const char *const pairs[][2] = {
    {"source", "target"},
    {"from", "to"},
    {"source src origin", "destination dest dst tgt trg sink"},
    {"pre", "post"},
    {"tf transcriptionfactor regulator regulatory", "target tg regulated"},
    {"tf transcriptionfactor regulator", "gene"},
    {"sender sending", "receiver receiving recipient"},
    {"src origin", "target"},
    {"parent", "child"},
    {"citing", "cited"},
    {"1", "2"},
    {"a", "b"},
};
enum { NUMBERED = COUNT_OF(pairs) - 2, MOST_COLUMNS = 100 };

// Words that may stand before or after those, as in FromNodeId and pre_pt_root_id.
#define FILLERS \
  "node vertex neuron cell gene protein id name synaptic symbol root body pt participant"

typedef struct {
  char letters[32];  // in lower case, with the digits
  const char *core;  // what the fillers leave of them
  size_t length;
  bool is_filled;
} Heading;

static void parse_heading(const char *text, Heading *heading) {
  *heading = (Heading){.core = heading->letters};
  for (; *text && heading->length < sizeof heading->letters; text++) {
    if (is_letter(*text) || is_digit(*text))
      heading->letters[heading->length++] = (char)tolower(*text);
  }
  for (size_t cut = 2; cut < heading->length; cut++) {
    bool leads = is_among(heading->core, cut, FILLERS);
    if (!leads && !is_among(heading->core + heading->length - cut, cut, FILLERS)) continue;
    heading->core += leads ? cut : 0;
    heading->length -= cut;
    heading->is_filled = true;
    cut = 1;
  }
}

// Nodes too are called node1 or GeneA, but then the rows below have more like them.
static bool heads_numbered_column(const Rows *row, size_t column, const Heading *heading) {
  char stem[4];
  snprintf(stem, sizeof stem, "%.3s", row->fields[column].text);
  return heading->is_filled && is_letter(*stem) && row->next.at && !strstr(row->next.at, stem);
}

// Counts the columns that have one of the words, and gives the first. A bare word beats the rest.
static size_t find_end(const Rows *row, const Heading *headings, size_t count, size_t pair, int end,
                       size_t *column) {
  size_t found = 0;
  for (int filled = 0; filled < 2 && !found; filled++) {
    for (size_t i = 0; i < count; i++) {
      const Heading *heading = &headings[i];
      if (heading->is_filled != filled ||
          !is_among(heading->core, heading->length, pairs[pair][end]))
        continue;
      if (pair >= NUMBERED && !heads_numbered_column(row, i, heading)) continue;
      if (!found++) *column = i;
    }
  }
  return found;
}

size_t headings_find_ends(const Rows *row, size_t ends[2]) {
  Heading headings[MOST_COLUMNS];
  size_t count = row->count < MOST_COLUMNS ? row->count : MOST_COLUMNS, ways = 0;
  if (count_numbers(row, 0) + 2 > row->count) return 0;
  for (size_t i = 0; i < count; i++) parse_heading(row->fields[i].text, &headings[i]);
  for (size_t pair = 0; pair < COUNT_OF(pairs); pair++) {
    size_t from = 0, to = 0, found = find_end(row, headings, count, pair, 0, &from);
    if (found) found *= find_end(row, headings, count, pair, 1, &to);
    if (!found || (ways && from != ends[0] && to != ends[1])) continue;
    if (!ways) ends[0] = from, ends[1] = to;
    ways += found;
  }
  return ways;
}

bool names_head_edges(const char *from, const char *to) {
  Field ends[] = {{.text = from}, {.text = to}};
  return headings_find_ends(&(Rows){.fields = ends, .count = 2}, (size_t[2]){0});
}

// R and pandas call a third column V3 and 2.
bool heading_is_weight(const char *heading) {
  return is_one_of(heading, "weight weights w value score count synapses syn_count V3 2");
}
