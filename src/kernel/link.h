// The kernel is two processes. The front speaks to Jupyter, and so has ZeroMQ's threads. The
// interpreter has none, so it can fork workers, and the front answers however busy it is.
//
// The front asks for one task at a time. The interpreter and its workers send lines of JSON, and
// wait until each is taken, which keeps the lines in order with what they print.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#include "core/status.h"

typedef enum { FROM_STDOUT, FROM_STDERR, FROM_LINK, SOURCES } Source;

typedef struct {
  pid_t interpreter;     // 0 in the interpreter itself
  int sources[SOURCES];  // this process's ends
  FILE *turn;            // locked by whichever process is sending
} Link;

typedef struct {
  char type[32];     // of Jupyter's request
  int64_t number;    // the cell's, or the cursor's place
  size_t size;       // of the text that follows
  size_t code_size;  // the rest of it is a cell's user_expressions: name, 0, expression, 0, ...
} Task;

// Returns in both processes. The interpreter gets a process group of its own and no input.
Status link_fork(Link *link);

// The front's side.
void link_ask(const Link *link, Task task, const char *code);
void link_acknowledge(const Link *link);
void link_interrupt(const Link *link);
bool link_has_ended(const Link *link);
int link_close(const Link *link);  // ends the interpreter, and returns its exit status

// The interpreter's side. Each is false once the front has gone. Release `*code` with free.
bool link_await(const Link *link, Task *task, char **code);
bool link_send(const Link *link, const char *line, size_t size);
