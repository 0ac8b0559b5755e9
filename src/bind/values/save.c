// dgca.save and dgca.load: a value inside a versioned JSON envelope.
#include <string.h>

#include "bind/support/object.h"
#include "bind/values/json.h"
#include "core/file.h"
#include "core/json.h"
#include "core/limits.h"

enum { FORMAT_VERSION = 1 };

typedef struct {
  json_t *json;
  char *text;
} Document;

static void document_release(void *object) {
  Document *document = object;
  json_decref(document->json);
  json_free_t free_text;
  json_get_alloc_funcs(NULL, &free_text);
  if (document->text) free_text(document->text);
}

// The text of the value at `index`. It lasts until the calling function returns.
static const char *text_of(lua_State *L, int index) {
  Document *document = push_temporary(L, sizeof *document, document_release);
  document->json = json_array();
  lua_pushvalue(L, index);
  json_append_value(L, document->json);
  json_was_refused = false;
  document->text = json_dumps(json_array_get(document->json, 0), JSON_COMPACT | JSON_ENCODE_ANY);
  if (json_was_refused || !document->text) raise_status(L, STATUS_NO_MEMORY);
  return document->text;
}

static void push_encoded(lua_State *L, int index) {
  lua_pushfstring(L, "{\"format\":\"dgca\",\"version\":%d,\"value\":%s}\n", FORMAT_VERSION,
                  text_of(L, index));
}

static int to_json(lua_State *L) {
  lua_settop(L, 1);
  lua_pushstring(L, text_of(L, 1));
  return 1;
}

// NULL unless the text is JSON. It lasts until the calling function returns.
static json_t *parse(lua_State *L, const char *text, size_t size, size_t flags,
                     json_error_t *error) {
  Document *document = push_temporary(L, sizeof *document, document_release);
  json_was_refused = false;
  document->json = json_loadb(text, size, JSON_ALLOW_NUL | flags, error);
  if (json_was_refused) raise_status(L, STATUS_NO_MEMORY);
  return document->json;
}

static int from_json(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 1, &size);
  json_error_t error;
  json_t *json = parse(L, text, size, JSON_DECODE_ANY, &error);
  json_push_value(L, json ? json : json_null());
  lua_pushstring(L, json ? NULL : error.text);
  return 2;
}

static int encode(lua_State *L) {
  lua_settop(L, 1);
  push_encoded(L, 1);
  return 1;
}

static int save(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  if (lua_isnoneornil(L, 2)) raise_error(L, "there is no value to save to '%s'", path);
  push_encoded(L, 2);
  if (lua_rawlen(L, -1) > MAX_FILE_BYTES) {
    raise_error(L, "cannot save '%s': it would be over the limit of %d MB", path,
                MAX_FILE_BYTES >> 20);
  }
  check(L, file_write(path, lua_tostring(L, -1), lua_rawlen(L, -1)));
  return 0;
}

static int decode(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 1, &size);
  size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;  // some editors add one
  json_error_t error;
  json_t *json = parse(L, text + mark, size - mark, JSON_REJECT_DUPLICATES, &error);
  if (!json) {
    bool cut = json_error_code(&error) == json_error_premature_end_of_input;
    raise_error(L, "%s (line %d: %s)", cut ? "it is cut short" : "it is not valid UTF-8 JSON",
                error.line, error.text);
  }
  const char *format = json_string_value(json_object_get(json, "format"));
  json_int_t version = json_integer_value(json_object_get(json, "version"));
  json_t *value = json_object_get(json, "value");
  bool ours = format && strcmp(format, "dgca") == 0;
  if (ours && version > FORMAT_VERSION) {
    raise_error(L, "it has format version %I, and this dgca reads up to %d: upgrade dgca",
                (lua_Integer)version, FORMAT_VERSION);
  }
  if (!ours || version < 1 || !value) raise_error(L, "it was not written by dgca.save");
  json_push_value(L, value);
  return 1;
}

static int load(lua_State *L) {
  const char *path = value_string(L, 1, "path");
  lua_pushcfunction(L, decode);
  library_push(L, "internal.disk");
  lua_getfield(L, -1, "read_file");
  lua_replace(L, -2);
  lua_pushvalue(L, 1);
  lua_call(L, 1, 1);
  if (lua_pcall(L, 1, 1, 0) == LUA_OK) return 1;
  raise_error(L, "cannot load '%s': %s", path, error_reason(L));
}

void bind_save(lua_State *L) {
  library_add(L, "dgca", (luaL_Reg[]){{"save", save}, {"load", load}, {0}});
  library_add(L, "internal.codec",
              (luaL_Reg[]){{"encode", encode},
                           {"decode", decode},
                           {"to_json", to_json},
                           {"from_json", from_json},
                           {0}});
}
