// Signals and their types, to and from Lua.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bind/grammar/grammar.h"

static SignalType value_type(lua_State *L, const char *key, size_t i) {
  const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
  unsigned long width = strncmp(text, "real[", 5) == 0 ? strtoul(text + 5, NULL, 10) : 0;
  SignalType type = text[0] == 'b' || width > MAX_VECTOR ? SIGNAL_BIT : SIGNAL_REAL + width;
  if (strcmp(text, signal_name(type).text) == 0) return type;
  raise_error(L, "'%s[%d]' must be \"bit\", \"real\" or \"real[n]\" with n from 1 to %d, got %s",
              key, (int)i + 1, MAX_VECTOR, describe(L, -1));
}

Ports option_ports(lua_State *L, int options, const char *key, SignalType usual,
                   uint32_t usual_count) {
  int given = lua_getfield(L, options, key);
  size_t length = usual_count;
  if (given == LUA_TTABLE) {
    length = value_list(L, -1, key);
  } else if (given == LUA_TNUMBER) {
    length = (size_t)value_integer(L, -1, key, 0, MAX_PORTS);
  } else if (given != LUA_TNIL) {
    raise_expected(L, -1, key, "a list of types, or a count");
  }
  if (length > MAX_PORTS)
    raise_error(L, "'%s' has over %d ports: join some into a vector", key, MAX_PORTS);
  SignalType *types = push_scratch(L, length, sizeof *types);
  for (size_t i = 0; i < length; i++) {
    types[i] = usual;
    if (given != LUA_TTABLE) continue;
    lua_rawgeti(L, -2, (lua_Integer)i + 1);
    types[i] = value_type(L, key, i);
    lua_pop(L, 1);
  }
  lua_remove(L, -2);
  return ports_of(types, (uint32_t)length);
}

Signature option_signature(lua_State *L, int options) {
  Signature signature;
  signature.inputs = option_ports(L, options, "inputs", SIGNAL_BIT, 1);
  signature.outputs = option_ports(L, options, "outputs", SIGNAL_BIT, 1);
  if (signature.outputs.count == 0) raise_error(L, "'outputs' must have at least one type");
  return signature;
}

static void set_types(lua_State *L, const char *key, Ports ports) {
  push_list(L, ports.count, 0);
  for (uint32_t i = 0; i < ports.count; i++) put_string(L, i, signal_name(ports.types[i]).text);
  lua_setfield(L, -2, key);
}

void set_signature(lua_State *L, const Signature *signature) {
  set_types(L, "inputs", signature->inputs);
  set_types(L, "outputs", signature->outputs);
}

void option_name(lua_State *L, int options, char name[MAX_NAME]) {
  if (!option_push(L, options, "name")) return;
  const char *text = value_string(L, -1, "name");
  if (!text[0] || strlen(text) >= MAX_NAME)
    raise_expected(L, -1, "name", "a string of 1 to 63 bytes");
  memcpy(name, text, strlen(text) + 1);
  lua_pop(L, 1);
}

void *option_objects(lua_State *L, int options, const char *key, const Type *type, uint32_t most,
                     uint32_t *count) {
  // A metamethod could close an object while its pointer is held.
  if (lua_getmetatable(L, options)) raise_error(L, "the table with '%s' must be plain", key);
  size_t length = lua_getfield(L, options, key) == LUA_TNIL ? 0 : value_list(L, -1, key);
  if (length > most)
    raise_error(L, "'%s' has %I items, but the most is %d", key, (lua_Integer)length, (int)most);
  *count = (uint32_t)length;
  void **objects = push_scratch(L, length, sizeof *objects);
  for (size_t i = 0; i < length; i++) {
    lua_rawgeti(L, -2, (lua_Integer)i + 1);
    objects[i] = value_object(L, -1, key, type);
    lua_pop(L, 1);
  }
  return objects;
}

typedef struct {
  lua_State *L;
  const char *name;
  size_t row;
  const SignalType *type, *end;  // the port being filled, and past the last
  uint32_t filled;               // of that port
  size_t given;
  bool finite;
  double *number;
} RowReader;

static const char *push_row_name(const RowReader *reader) {
  if (reader->row == 0) return reader->name;
  return lua_pushfstring(reader->L, "%s[%I]", reader->name, (lua_Integer)reader->row);
}

// Takes the value on top of the stack.
static void read_number(RowReader *reader) {
  lua_State *L = reader->L;
  reader->given++;
  if (reader->type == reader->end) return;
  int kind = lua_type(L, -1);
  double number = kind == LUA_TBOOLEAN ? lua_toboolean(L, -1) : lua_tonumber(L, -1);
  bool is_bit = *reader->type == SIGNAL_BIT;
  bool fits = is_bit ? number == 0 || number == 1 : !reader->finite || isfinite(number);
  if (!fits || (kind != LUA_TNUMBER && kind != LUA_TBOOLEAN)) {
    const char *got = describe(L, -1);
    raise_error(L, "number %I of '%s' must be %s, got %s", (lua_Integer)reader->given,
                push_row_name(reader), is_bit ? "a bit: 0, 1, false or true" : "a finite number",
                got);
  }
  *reader->number++ = number;
  if (++reader->filled < signal_width(*reader->type)) return;
  reader->filled = 0;
  reader->type++;
}

// Takes and pops the value on top of the stack: a number, or lists of them `depth` deep at most.
static void read_numbers(RowReader *reader, int depth) {
  lua_State *L = reader->L;
  if (depth > 0 && lua_istable(L, -1)) {
    for (size_t i = 1, length = value_list(L, -1, reader->name); i <= length; i++) {
      lua_rawgeti(L, -1, (lua_Integer)i);
      read_numbers(reader, depth - 1);
    }
  } else {
    read_number(reader);
  }
  lua_pop(L, 1);
}

void value_signals(lua_State *L, int index, const char *name, size_t row, Ports ports, bool finite,
                   double *numbers) {
  RowReader reader = {L, name, row, ports.types, ports.types + ports.count, .finite = finite};
  reader.number = numbers;
  lua_pushvalue(L, index);
  read_numbers(&reader, 2);
  if (reader.given == ports.width) return;
  raise_error(L, "'%s' must have %d number%s, got %I", push_row_name(&reader), (int)ports.width,
              ports.width == 1 ? "" : "s", (lua_Integer)reader.given);
}

static void push_signal(lua_State *L, SignalType type, const double *numbers) {
  if (type == SIGNAL_BIT) {
    lua_pushinteger(L, *numbers != 0);
  } else if (type == SIGNAL_REAL) {
    lua_pushnumber(L, *numbers);
  } else {
    push_numbers(L, numbers, signal_width(type));
  }
}

void push_signals(lua_State *L, Ports ports, const double *numbers) {
  luaL_checkstack(L, (int)ports.count + LUA_MINSTACK, NULL);
  for (uint32_t i = 0; i < ports.count; numbers += signal_width(ports.types[i++]))
    push_signal(L, ports.types[i], numbers);
}

void push_signal_list(lua_State *L, Ports ports, const double *numbers) {
  push_list(L, ports.count, 0);
  for (uint32_t i = 0; i < ports.count; numbers += signal_width(ports.types[i++])) {
    push_signal(L, ports.types[i], numbers);
    lua_rawseti(L, -2, i + 1);
  }
}
