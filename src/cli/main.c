#include "cli/interpreter.h"

int main(int argc, char **argv) { return interpreter_main(argc, argv, "dgca.cli.main", NULL); }
