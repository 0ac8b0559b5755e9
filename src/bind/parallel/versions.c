// What code is running: this build, its libraries, and any others that the script has loaded.
#define _GNU_SOURCE  // NOLINT: for dladdr
#include <dlfcn.h>
#include <gsl/gsl_version.h>
#include <igraph_version.h>
#include <jansson.h>

#include "bind/bundled.h"
#include "bind/parallel/parallel.h"

char *openblas_get_config(void);  // its header clashes with GSL's

static int library_versions(lua_State *L) {
  lua_newtable(L);
  set_string(L, "Lua", LUA_VERSION_MAJOR "." LUA_VERSION_MINOR "." LUA_VERSION_RELEASE);
  set_string(L, "GSL", gsl_version);
  set_string(L, "Jansson", jansson_version_str());
  set_string(L, "igraph", IGRAPH_VERSION);
  set_string(L, "OpenBLAS", openblas_get_config());
  return 1;
}

static int build_digest(lua_State *L) {
  lua_pushfstring(L, "%s %s %s %s %s", sources_digest, __VERSION__, LUA_RELEASE, gsl_version,
                  IGRAPH_VERSION);
  return 1;
}

static Dl_info locate(lua_CFunction function) {
  Dl_info info;
  return dladdr((void *)function, &info) ? info : (Dl_info){.dli_fname = ""};
}

static int foreign_library(lua_State *L) {
  luaL_argexpected(L, lua_iscfunction(L, 1), 1, "C function");
  lua_CFunction function = lua_tocfunction(L, 1);
  Dl_info info = locate(function);
  if (info.dli_fbase == locate(lua_gettop).dli_fbase) return 0;
  if (info.dli_fbase == locate(foreign_library).dli_fbase) return 0;
  lua_pushstring(L, info.dli_fname);
  lua_pushinteger(L, (lua_Integer)((uintptr_t)function - (uintptr_t)info.dli_fbase));
  return 2;
}

void bind_versions(lua_State *L) {
  library_add(L, "internal.build",
              (luaL_Reg[]){{"library_versions", library_versions},
                           {"build_digest", build_digest},
                           {"foreign_library", foreign_library},
                           {0}});
}
