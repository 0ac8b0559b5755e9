// The parts of host.kernel, which lua/dgca/meta/internal/host.lua describes.
#pragma once

#include "bind/support/object.h"

void bind_link(lua_State *L);
void bind_sockets(lua_State *L);
