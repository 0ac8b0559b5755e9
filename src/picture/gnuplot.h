// Charts: gnuplot, given only programs that can do nothing but draw.
#pragma once

#include "format/text.h"

// Runs a program in a small part of gnuplot's language, with no way to name a file or run a
// command: listed commands made of listed words, numbers, blocks of numbers, and labels whose every
// byte is written as an octal escape. `output` is what it drew.
Status gnuplot_run(const char *program, Text *output);
