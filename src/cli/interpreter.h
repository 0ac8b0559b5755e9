#pragma once

#include <lua.h>

// Sets up Lua and hands the command line to the module `entry`. Returns the exit status.
// `prepare`, unless NULL, is called once dgca is loaded.
int interpreter_main(int argc, char **argv, const char *entry, lua_CFunction prepare);

// A signal handler that stops the script, as the first Ctrl-C does.
void interpreter_interrupt(int number);

// The functions of dgca.internal.host, which lua/dgca/meta/internal/host.lua describes.
int host_read_line(lua_State *L);
int host_sample(lua_State *L);
int host_confine(lua_State *L);
