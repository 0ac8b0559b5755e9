// One spelling for a name that people and programs write in several.
#pragma once

#include "format/text.h"

// Narrows a span to leave out the blanks around it, pasted ones such as no-break spaces too.
void trim_blanks(const char **start, const char **end);

// Trims it, with plain spaces for blanks, and 1 for 1.0 or 1e+00.
Status tidy_name(Text *name, char decimal);
