#include "format/values.h"

#include <string.h>
#include <strings.h>

void values_release(Values *values) {
  for (uint32_t list = 0; list < values->names.count; list++)
    memory_free(values->lists[list].starts);
  names_release(&values->names);
  text_release(&values->text);
}

Status values_set(Values *values, size_t item, const char *name, const char *value, bool is_text) {
  if (!*value) return STATUS_OK;
  uint32_t number = names_find(&values->names, name);
  if (number == NO_LIST && values->names.count == MAX_ATTRIBUTES) return refuse_attributes();
  if (number == NO_LIST) TRY(names_add(&values->names, name, &number));
  ValueList *list = &values->lists[number];
  TRY(RESERVE(list->starts, list->capacity, item + 1));
  while (list->count <= item) list->starts[list->count++] = 0;
  list->starts[item] = values->text.size + 1;
  list->is_text |= is_text;
  text_add_bytes(&values->text, value, strlen(value) + 1);
  return values->text.status;
}

const char *values_get(const Values *values, uint32_t list, size_t item) {
  if (list == NO_LIST || item >= values->lists[list].count) return "";
  size_t start = values->lists[list].starts[item];
  return start ? values->text.bytes + start - 1 : "";
}

uint32_t values_find(const Values *values, const char *name) {
  uint32_t found = names_find(&values->names, name);
  for (uint32_t list = 0; found == NO_LIST && list < values->names.count; list++) {
    if (strcasecmp(names_at(&values->names, list), name) == 0) found = list;
  }
  return found;
}
