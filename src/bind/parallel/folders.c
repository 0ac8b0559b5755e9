// Folders and files, for results.
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "bind/parallel/parallel.h"
#include "core/confine.h"
#include "core/folder.h"
#include "core/interrupt.h"
#include "parallel/digest.h"

static int make_folder(lua_State *L) {
  bool made;
  check(L, folder_make(value_string(L, 1, "path"), &made));
  lua_pushboolean(L, made);
  return 1;
}

// Takes the table, the name as light userdata, and the value.
static int set_entry(lua_State *L) {
  lua_setfield(L, 1, lua_touserdata(L, 2));
  return 0;
}

static Status add_entry(void *context, const char *name, bool is_folder) {
  lua_State *L = context;
  lua_pushcfunction(L, set_entry);
  lua_pushvalue(L, -2);
  lua_pushlightuserdata(L, (void *)name);
  lua_pushboolean(L, is_folder);
  return lua_pcall(L, 3, 0, 0) ? STATUS_CALLBACK : STATUS_OK;
}

static int list_folder(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  lua_newtable(L);
  Status status = folder_list(path, add_entry, L);
  if (status == STATUS_CALLBACK) return lua_error(L);
  check(L, status);
  return 1;
}

static int flush_files(lua_State *L) {
  (void)L;
  fflush(NULL);
  return 0;
}

static int close_stream(lua_State *L) {
  luaL_Stream *stream = luaL_checkudata(L, 1, LUA_FILEHANDLE);
  return luaL_fileresult(L, fclose(stream->f) == 0, NULL);
}

// Pushes a file of Lua's own kind.
static FILE *push_stream(lua_State *L, const char *path, const char *mode) {
  luaL_Stream *stream = lua_newuserdatauv(L, sizeof *stream, 0);
  stream->closef = NULL;
  luaL_setmetatable(L, LUA_FILEHANDLE);
  stream->f = fopen(path, mode);
  if (stream->f) stream->closef = close_stream;
  return stream->f;
}

static int null_file(lua_State *L) {
  if (!push_stream(L, "/dev/null", "we")) raise_error(L, "cannot open a file: %s", strerror(errno));
  return 1;
}

static uint64_t digest_contents(lua_State *L, const char *path) {
  FILE *file = push_stream(L, path, "re");
  if (file) lua_toclose(L, -1);
  char block[1 << 14];
  uint64_t hash = 1;
  for (size_t size; file && (size = fread(block, 1, sizeof block, file));) {
    check(L, interrupt_check());
    hash = hash_add(hash, digest_bytes(block, size));
  }
  lua_pop(L, 1);
  return hash;
}

// Any write moves a file's time of change, so a large one that has been at rest is read only once.
static uint64_t digest_file(lua_State *L, const char *path, const struct stat *info) {
  enum { LARGE = 1 << 16, AT_REST = 10 };  // bytes; seconds
  if (info->st_size < LARGE || info->st_ctime + AT_REST > time(NULL))
    return digest_contents(L, path);
  int64_t stamp[] = {(int64_t)info->st_dev, (int64_t)info->st_ino, info->st_size, info->st_ctime};
  lua_Integer key = (lua_Integer)digest_bytes(stamp, sizeof stamp);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, "dgca.file_digests");
  if (lua_rawgeti(L, -1, key) == LUA_TNUMBER) return (uint64_t)lua_tointeger(L, -1);
  uint64_t hash = digest_contents(L, path);
  lua_pushinteger(L, (lua_Integer)hash);
  lua_rawseti(L, -3, key);
  return hash;
}

static int file_digest(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  struct stat info;
  uint64_t hash = 0;
  if (file_permit(path, FILE_READ) == STATUS_OK && stat(path, &info) == 0) {
    if (!S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode)) return 0;
    // What is in /proc has no size: it belongs with the clock, and is not read.
    hash = S_ISREG(info.st_mode) && info.st_size ? digest_file(L, path, &info) : 1;
  }
  lua_pushinteger(L, (lua_Integer)hash);
  return 1;
}

static int file_size(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  struct stat info;
  bool is_file =
      file_permit(path, FILE_READ) == STATUS_OK && stat(path, &info) == 0 && S_ISREG(info.st_mode);
  if (is_file) {
    lua_pushinteger(L, info.st_size);
  } else {
    lua_pushnil(L);
  }
  return 1;
}

static int real_path(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  char real[PATH_MAX];
  struct stat info;
  if (lstat(path, &info) && errno == ENOENT) return 0;
  if (file_permit(path, FILE_READ) == STATUS_OK && realpath(path, real)) {
    lua_pushstring(L, real);
  } else {
    lua_pushboolean(L, false);
  }
  return 1;
}

void bind_folders(lua_State *L) {
  library_add(L, "internal.disk",
              (luaL_Reg[]){{"make_folder", make_folder},
                           {"list_folder", list_folder},
                           {"flush_files", flush_files},
                           {"null_file", null_file},
                           {"file_digest", file_digest},
                           {"real_path", real_path},
                           {"file_size", file_size},
                           {0}});
}
