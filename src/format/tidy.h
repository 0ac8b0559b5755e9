// One spelling for a name that people and programs write in several.
#pragma once

#include "format/text.h"

// Narrows a span to leave out the blanks around it, pasted ones such as no-break spaces too.
void trim_blanks(const char **start, const char **end);

// Trims `*name`, makes its blanks plain spaces, and spells 1.0 and 1e+00 as 1. It then points
// into `room`.
Status tidy_name(const char **name, char decimal, Text *room);
