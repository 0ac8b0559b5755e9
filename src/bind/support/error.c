#include "bind/support/error.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "bind/support/interrupts.h"
#include "core/interrupt.h"

static const char kept_error_key;

static void push_user_position(lua_State *L) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "Sl", &frame);
    if (frame.currentline > 0 && strncmp(frame.source, "@[dgca]", 7) != 0) {
      lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
      return;
    }
  }
  lua_pushliteral(L, "");
}

static _Noreturn void raise_top(lua_State *L) {
  lua_error(L);
  abort();  // lua_error does not return, but is not declared so
}

void raise_error(lua_State *L, const char *format, ...) {
  luaL_checkstack(L, 4, NULL);
  push_user_position(L);
  va_list arguments;
  va_start(arguments, format);
  lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  lua_concat(L, 2);
  raise_top(L);
}

void raise_status(lua_State *L, Status status) {
  luaL_checkstack(L, 4, NULL);
  if (status == STATUS_CALLBACK) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &kept_error_key);
    raise_top(L);
  }
  if (status == STATUS_INTERRUPTED) interrupt_clear();
  push_user_position(L);
  lua_pushstring(L, status_message());
  lua_concat(L, 2);
  if (status == STATUS_INTERRUPTED) wrap_interrupt(L);
  if (status == STATUS_NO_MEMORY) lua_gc(L, LUA_GCCOLLECT);  // the next call gets all there is
  raise_top(L);
}

const char *error_reason(lua_State *L) {
  if (is_interrupt(L, -1)) raise_top(L);
  const char *message = luaL_tolstring(L, -1, NULL);
  for (const char *at = message; *at && *at != '\n'; at++) {
    size_t digits = *at == ':' ? strspn(at + 1, "0123456789") : 0;
    if (digits && strncmp(at + 1 + digits, ": ", 2) == 0) return at + digits + 3;
  }
  return message;
}

Status call_protected(lua_State *L, lua_CFunction body, void *data) {
  if (!lua_checkstack(L, 3)) return FAIL(STATUS_NO_MEMORY, "stack overflow");
  lua_pushcfunction(L, body);
  lua_pushlightuserdata(L, data);
  if (lua_pcall(L, 1, 0, 0) == LUA_OK) return STATUS_OK;
  lua_rawsetp(L, LUA_REGISTRYINDEX, &kept_error_key);
  return STATUS_CALLBACK;
}

lua_State *main_thread(lua_State *L) {
  // Making the slot now means that call_protected never allocates outside protected mode.
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &kept_error_key) == LUA_TNIL) {
    lua_pushboolean(L, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &kept_error_key);
  }
  lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
  lua_State *thread = lua_tothread(L, -1);
  lua_pop(L, 2);
  return thread;
}

const char *describe(lua_State *L, int index) {
  enum { LONGEST = 40 };
  index = lua_absindex(L, index);
  switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
      return lua_pushliteral(L, "nothing");
    case LUA_TNUMBER:
      if (lua_tonumber(L, index) != lua_tonumber(L, index)) return lua_pushliteral(L, "NaN");
      return luaL_tolstring(L, index, NULL);
    case LUA_TBOOLEAN:
      return luaL_tolstring(L, index, NULL);
    case LUA_TSTRING:
      if (lua_rawlen(L, index) > LONGEST) return lua_pushliteral(L, "a long string");
      return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    default: {
      int found = luaL_getmetafield(L, index, "__name");
      lua_pushfstring(L, "a %s",
                      found == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, index));
      if (found != LUA_TNIL) lua_remove(L, -2);
      return lua_tostring(L, -1);
    }
  }
}

// Levenshtein's distance, ignoring case.
static size_t distance(const char *a, const char *b) {
  size_t row[64], length = strlen(b);
  if (length >= 64 || strlen(a) >= 64) return 64;
  for (size_t j = 0; j <= length; j++) row[j] = j;
  for (; *a; a++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; j++) {
      size_t changed = diagonal + (strncasecmp(a, b + j - 1, 1) != 0);
      size_t moved = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
      diagonal = row[j];
      row[j] = changed < moved ? changed : moved;
    }
  }
  return row[length];
}

const char *suggest(lua_State *L, const char *given, const char *const *names) {
  const char *nearest = NULL, *rival = NULL;  // the first two, by name, of those equally near
  size_t least = strlen(given) > 4 ? 3 : 2;
  for (const char *const *name = names; *name; name++) {
    size_t apart = distance(given, *name);
    if (apart < least) {
      least = apart;
      nearest = *name;
      rival = NULL;
    } else if (apart == least && nearest && strcmp(*name, nearest) < 0) {
      rival = nearest;
      nearest = *name;
    } else if (apart == least && nearest && (!rival || strcmp(*name, rival) < 0)) {
      rival = *name;
    }
  }
  if (rival && strcmp(rival, nearest) != 0)
    return lua_pushfstring(L, "; did you mean '%s' or '%s'?", nearest, rival);
  if (nearest) return lua_pushfstring(L, "; did you mean '%s'?", nearest);
  lua_pushstring(L, *names ? "; accepted: " : "");
  for (const char *const *name = names; *name; name++) {
    lua_pushfstring(L, "'%s'%s", *name, name[1] ? ", " : "");
    lua_concat(L, 2);
  }
  return lua_tostring(L, -1);
}
