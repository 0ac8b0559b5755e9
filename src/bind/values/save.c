// dgca.save and dgca.load: a value inside a versioned JSON envelope.
#include <string.h>

#include "bind/support/interrupts.h"
#include "bind/values/json.h"
#include "bind/values/values.h"
#include "core/file.h"
#include "core/json.h"
#include "core/limits.h"
#include "core/memory.h"

enum { FORMAT_VERSION = 1 };

typedef struct {
  json_t *json;
  char *text;
} Document;

static void document_free(void *object) {
  Document *document = object;
  json_decref(document->json);
  json_free_t free_text;
  json_get_alloc_funcs(NULL, &free_text);
  if (document->text) free_text(document->text);
  memory_free(document);
}

static const Type document_type = {
    .name = "dgca.Document", .release = document_free, .nature = UNSEEN};

static Document *push_document(lua_State *L) {
  Document **document = object_new(L, &document_type);
  lua_toclose(L, -1);
  check(L, ALLOCATE_ZEROED(*document, 1));
  return *document;
}

// The text of the value at `index`. It lasts until the calling function returns.
static const char *text_of(lua_State *L, int index) {
  Document *document = push_document(L);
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

static int from_json(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 1, &size);
  Document *document = push_document(L);
  json_error_t error;
  json_was_refused = false;
  document->json = json_loadb(text, size, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
  if (json_was_refused) raise_status(L, STATUS_NO_MEMORY);
  if (document->json) {
    json_push_value(L, document->json);
  } else {
    lua_pushnil(L);
  }
  lua_pushstring(L, document->json ? NULL : error.text);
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

static int push_decoded(lua_State *L, Document *document, const char *text, size_t size) {
  size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;  // some editors add one
  json_error_t error;
  json_was_refused = false;
  document->json =
      json_loadb(text + mark, size - mark, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
  if (json_was_refused) raise_status(L, STATUS_NO_MEMORY);
  if (!document->json) {
    bool cut = json_error_code(&error) == json_error_premature_end_of_input;
    raise_error(L, "%s (line %d: %s)", cut ? "it is cut short" : "it is not valid UTF-8 JSON",
                error.line, error.text);
  }
  const char *format = json_string_value(json_object_get(document->json, "format"));
  json_int_t version = json_integer_value(json_object_get(document->json, "version"));
  json_t *value = json_object_get(document->json, "value");
  bool ours = format && strcmp(format, "dgca") == 0;
  if (ours && version > FORMAT_VERSION) {
    raise_error(L, "it has format version %I, and this dgca reads up to %d: upgrade dgca",
                (lua_Integer)version, FORMAT_VERSION);
  }
  if (!ours || version < 1 || !value) raise_error(L, "it was not written by dgca.save");
  json_push_value(L, value);
  return 1;
}

static int decode(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, 1, &size);
  return push_decoded(L, push_document(L), text, size);
}

// An error's text without the "file:line: " that the script's position put before it.
static const char *without_position(const char *message) {
  for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
    size_t digits = strspn(colon + 1, "0123456789");
    if (digits && strncmp(colon + 1 + digits, ": ", 2) == 0) return colon + digits + 3;
  }
  return message;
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
  if (is_interrupt(L, -1)) return lua_error(L);
  raise_error(L, "cannot load '%s': %s", path, without_position(luaL_tolstring(L, -1, NULL)));
}

void bind_save(lua_State *L) {
  object_define(L, &document_type);
  library_add(L, "dgca", (luaL_Reg[]){{"save", save}, {"load", load}, {0}});
  library_add(L, "internal.codec",
              (luaL_Reg[]){{"encode", encode},
                           {"decode", decode},
                           {"to_json", to_json},
                           {"from_json", from_json},
                           {0}});
}
