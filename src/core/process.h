// This process and its copies, by means that Linux and macOS share.
#pragma once

#include <sys/types.h>

// As fork, but the copy does not work on once this process has ended.
pid_t process_fork(void);

// The full path of the program that a shell would start by this name, or NULL. Release it with
// free.
char *process_find_program(const char *name);
