// dgca-kernel: the interpreter, with host.kernel, which lua/dgca/cli/kernel.lua makes a kernel of.
#include <sodium.h>
#include <stdlib.h>
#include <time.h>

#include "cli/interpreter.h"
#include "cli/kernel/kernel.h"
#include "core/process.h"

static int base64(lua_State *L) {
  size_t size;
  const unsigned char *bytes = (const unsigned char *)luaL_checklstring(L, 1, &size);
  size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
  char *text = push_scratch(L, room, 1);
  lua_pushstring(L, sodium_bin2base64(text, room, bytes, size, sodium_base64_VARIANT_ORIGINAL));
  return 1;
}

static int hmac(lua_State *L) {
  size_t key_size, size;
  const char *key = luaL_checklstring(L, 1, &key_size), *text = luaL_checklstring(L, 2, &size);
  crypto_auth_hmacsha256_state state;
  unsigned char digest[crypto_auth_hmacsha256_BYTES];
  char hex[2 * sizeof digest + 1];
  crypto_auth_hmacsha256_init(&state, (const unsigned char *)key, key_size);
  crypto_auth_hmacsha256_update(&state, (const unsigned char *)text, size);
  crypto_auth_hmacsha256_final(&state, digest);
  lua_pushstring(L, sodium_bin2hex(hex, sizeof hex, digest, sizeof digest));
  return 1;
}

static int now(lua_State *L) {
  struct timespec moment;
  clock_gettime(CLOCK_REALTIME, &moment);
  lua_pushinteger(L, moment.tv_sec);
  lua_pushinteger(L, moment.tv_nsec / 1000);
  return 2;
}

static int find_program(lua_State *L) {
  char *path = process_find_program(luaL_checkstring(L, 1));
  lua_pushstring(L, path);
  free(path);
  return 1;
}

static int prepare(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"base64", base64}, {"hmac", hmac}, {"now", now}, {"find_program", find_program}, {0}};
  if (sodium_init() < 0) raise_error(L, "libsodium cannot start");
  library_add(L, "internal.host.kernel", functions);
  library_push(L, "internal.host.kernel");
#ifdef __APPLE__
  set_boolean(L, "is_apple", true);
#endif
  bind_link(L);
  bind_sockets(L);
  return 0;
}

int main(int argc, char **argv) { return interpreter_main(argc, argv, "dgca.cli.kernel", prepare); }
