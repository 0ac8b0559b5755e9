#pragma once

#include <lua.h>

// Sets up Lua and hands the command line to the module `entry`. Returns the exit status.
// `prepare`, unless NULL, is called once dgca is loaded.
int interpreter_main(int argc, char **argv, const char *entry, lua_CFunction prepare);

// A signal handler that stops the script, as the first Ctrl-C does.
void interpreter_interrupt(int number);

void bind_line_editor(lua_State *L);
void bind_sampler(lua_State *L);
void bind_sandbox(lua_State *L);
