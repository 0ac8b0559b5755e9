// Finding a reach, breadth first.
#include <stdlib.h>

#include "bind/values/reach.h"
#include "core/interrupt.h"

// The stack: the arguments, the reach and its user values, and the part being visited.
enum {
  LIST = 1,
  FIRST,
  LAST,
  NAME,
  BASE,
  APART,
  REACH,
  VALUES,
  NOTES,
  NUMBERS,
  PARTS,
  LINKS,
  CHILDREN
};
enum { PART = CHILDREN + 1 };

enum { FIELDS_OF_A_STATE = 40 };

// A table's key or value that has contents. It waits in VALUES, at `place`, until it is numbered.
typedef struct {
  uint64_t order, plain;  // from the key, and from whichever side has no contents
  uint32_t place;
} Child;

typedef struct {
  lua_State *L;
  Reach *reach;
  const void *command_line;
  Child *children;
  size_t child_count, child_room, part_room, link_room;
  size_t lead;  // of the reach's bulk over all other names
  uint32_t note_count, name;
  bool is_sorted;  // the children so far
  bool vouches;    // only functions declared pure, and what they alone lead to, are left to visit
} Walk;

static void *grown(lua_State *L, void *items, size_t *room, size_t count, size_t size, int anchor) {
  if (count <= *room) return items;
  size_t larger = count > 2 * *room ? count + 7 : 2 * *room;
  void *moved = push_block(L, larger, size);
  if (items) memcpy(moved, items, *room * size);
  lua_replace(L, anchor);
  *room = larger;
  return moved;
}

static void make_room(Walk *walk, size_t more) {
  Reach *reach = walk->reach;
  size_t count = reach->part_count + more;
  addresses_reserve(walk->L, &reach->numbers, count, NUMBERS);
  reach->parts = grown(walk->L, reach->parts, &walk->part_room, count, sizeof(ReachPart), PARTS);
}

static void absorb(Walk *walk, uint64_t hash) {
  walk->reach->digest = hash_add(walk->reach->digest, hash);
}

// Pops a value into NOTES.
static uint32_t note(Walk *walk) {
  lua_rawseti(walk->L, NOTES, ++walk->note_count);
  return walk->note_count;
}

// Adds the value on top to the digest, and pops it. One that is new is numbered, and visited later.
static void meet(Walk *walk) {
  lua_State *L = walk->L;
  Reach *reach = walk->reach;
  int type = lua_type(L, -1);
  if (!has_contents(type)) {
    absorb(walk, hash_value(L, -1, type));
    lua_pop(L, 1);
    return;
  }
  const void *address = lua_topointer(L, -1);
  make_room(walk, 1);
  AddressCell *cell = addresses_cell(&reach->numbers, address);
  uint32_t number = cell->address ? cell->number : reach_number(reach->base, address);
  if (number) {
    lua_pop(L, 1);
  } else {
    reach->parts[reach->part_count++] =
        (ReachPart){.name = walk->name, .is_vouched = walk->vouches};
    *cell = (AddressCell){address, number = reach->offset + reach->part_count};
    lua_rawseti(L, VALUES, reach->part_count);
  }
  absorb(walk, 0x7061727400000000 + number);
}

static void add_child(Walk *walk, int index, uint64_t order, uint64_t plain) {
  size_t count = walk->child_count++;
  walk->children =
      grown(walk->L, walk->children, &walk->child_room, count + 1, sizeof(Child), CHILDREN);
  walk->children[count] = (Child){order, plain, walk->reach->part_count + (uint32_t)count + 1};
  if (count > 0 && walk->children[count - 1].order > order) walk->is_sorted = false;
  lua_pushvalue(walk->L, index);
  lua_rawseti(walk->L, VALUES, walk->children[count].place);
}

// The start of a list comes in its final order, so it need not wait.
static void add_field(void *context, uint64_t key, uint64_t value, size_t place) {
  Walk *walk = context;
  lua_State *L = walk->L;
  if (place) {
    if (place == 1) make_room(walk, lua_rawlen(L, PART) & 0xffffff);
    absorb(walk, key - 1);
    meet(walk);
  } else if (!has_contents(lua_type(L, PART + 1))) {
    add_child(walk, PART + 2, key - 1, 0);
  } else {
    bool is_pair = has_contents(lua_type(L, PART + 2));
    walk->reach->is_unordered = true;
    add_child(walk, PART + 1, UINT64_MAX, is_pair ? 0 : hash_mix(~value));
    if (is_pair) add_child(walk, PART + 2, UINT64_MAX, 0);
  }
}

static int compare_children(const void *left, const void *right) {
  const Child *a = left, *b = right;
  if (a->order != b->order) return a->order > b->order ? 1 : -1;
  return (a->place > b->place) - (a->place < b->place);
}

// Numbering a child takes a place in VALUES, so those out of order must wait elsewhere.
static void meet_children(Walk *walk) {
  lua_State *L = walk->L;
  size_t count = walk->child_count;
  if (!walk->is_sorted) {
    qsort(walk->children, count, sizeof(Child), compare_children);
    push_list(L, count, 0);
    for (size_t i = 0; i < count; i++) {
      lua_rawgeti(L, VALUES, walk->children[i].place);
      lua_rawseti(L, PART + 1, walk->children[i].place = (uint32_t)i + 1);
    }
  }
  make_room(walk, count);
  for (size_t i = 0; i < count; i++) {
    absorb(walk, walk->children[i].order + walk->children[i].plain);
    lua_rawgeti(L, walk->is_sorted ? VALUES : PART + 1, walk->children[i].place);
    meet(walk);
  }
}

static void will_look(Walk *walk, uint32_t index, uint64_t hash, size_t fields) {
  ReachPart *part = &walk->reach->parts[index];
  part->hash = hash;
  part->can_change = true;
  walk->reach->size += fields + 1;
  if (part->name == walk->reach->bulk) {  // Boyer and Moore's vote
    walk->lead += fields;
  } else if (fields > walk->lead) {
    walk->reach->bulk = part->name;
    walk->lead = fields - walk->lead;
  } else {
    walk->lead -= fields;
  }
}

static void know_by_address(Walk *walk, uint64_t hash) {
  walk->reach->addresses = hash_add(walk->reach->addresses, hash) | 1;
}

static void visit_table(Walk *walk, uint32_t index) {
  walk->child_count = 0;
  walk->is_sorted = true;
  TableHash hash = hash_table(walk->L, PART, add_field, walk);
  if (walk->child_count) meet_children(walk);
  // The command line is left unread, since a resumed run has another and is still the same run.
  if (lua_topointer(walk->L, PART) == walk->command_line) {
    know_by_address(walk, hash.all);
  } else {
    absorb(walk, hash.plain);
  }
  if (hash.has_metatable && lua_getmetatable(walk->L, PART)) meet(walk);
  will_look(walk, index, hash.all, hash.size);
}

// Pushes what a new link leads to. Its holder and key are popped.
static void follow_link(Walk *walk, int upvalue) {
  Reach *reach = walk->reach;
  uint32_t key = upvalue ? 0 : note(walk), holder = note(walk);
  reach->links = grown(walk->L, reach->links, &walk->link_room, reach->link_count + 1,
                       sizeof(ReachLink), LINKS);
  ReachLink *link = &reach->links[reach->link_count++];
  *link = (ReachLink){.name = walk->name, .holder = holder, .key = key, .upvalue = upvalue};
  reach->size++;
  link->hash = hash_link(walk->L, NOTES, link);
}

static bool has_metafield(lua_State *L, int index, const char *name) {
  bool has = luaL_getmetafield(L, index, name) != LUA_TNIL;
  lua_pop(L, (int)has);
  return has;
}

// See type.h. Replaces such an object, on top of the stack, by its contents.
static bool open_contents(lua_State *L) {
  if (lua_type(L, -1) != LUA_TUSERDATA || lua_rawlen(L, -1) != 0) return false;
  if (!has_metafield(L, -1, "read_by_field")) return false;
  lua_getiuservalue(L, -1, 1);
  lua_replace(L, -2);
  return true;
}

// A path is { whether it names a variable, upvalue, whether it ends in a method's call, key... }.
static void follow_path(Walk *walk, int path) {
  lua_State *L = walk->L;
  lua_rawgeti(L, path, 1);
  if (lua_toboolean(L, -1)) {
    lua_pushvalue(L, path);
    walk->name = note(walk);
    lua_pushvalue(L, PART);
    note(walk);
  }
  lua_rawgeti(L, path, 2);
  int upvalue = (int)value_integer(L, -1, "upvalue", 1, 255);
  lua_pushvalue(L, PART);
  follow_link(walk, upvalue);
  for (lua_Integer i = 4, last = (lua_Integer)lua_rawlen(L, path); i <= last; i++) {
    open_contents(L);
    if (!lua_istable(L, -1)) break;
    lua_pushvalue(L, -1);
    lua_rawgeti(L, path, i);
    follow_link(walk, 0);
    if (lua_isnil(L, -1) && lua_getmetatable(L, -2)) {  // which may answer from any field
      lua_pop(L, 2);
      break;
    }
    absorb(walk, (uint64_t)i);
  }
  lua_rawgeti(L, path, 3);
  bool calls_method = lua_toboolean(L, -1);
  lua_pop(L, 1);
  if (!calls_method || !open_contents(L)) meet(walk);
}

static void cannot_inspect(Walk *walk) {
  if (!walk->reach->unknown) walk->reach->unknown = walk->name;
  know_by_address(walk, hash_value(walk->L, PART, LUA_TUSERDATA));
}

enum { IDENTITY = PART + 1, PATHS, OTHER, IS_DECLARED, PATH };

// Pushes what lua/dgca/parallel/code.lua says of a function, or of a C module's object.
static void describe_part(Walk *walk) {
  lua_State *L = walk->L;
  library_push(L, "internal.parallel");
  lua_getfield(L, -1, "describe_code");
  lua_replace(L, IDENTITY);
  lua_pushvalue(L, PART);
  lua_pushboolean(L, walk->vouches);
  lua_call(L, 2, 4);
  if (lua_isnil(L, IDENTITY)) cannot_inspect(walk);
}

static void visit_function(Walk *walk, uint32_t index) {
  lua_State *L = walk->L;
  describe_part(walk);
  if (lua_toboolean(L, IS_DECLARED) && !walk->vouches) {
    walk->reach->parts[index].is_vouched = true;
    return;
  }
  absorb(walk, hash_value(L, IDENTITY, lua_type(L, IDENTITY)));
  lua_pushvalue(L, OTHER);
  meet(walk);
  for (lua_Integer i = 1; lua_istable(L, PATHS) && lua_rawgeti(L, PATHS, i) == LUA_TTABLE; i++) {
    luaL_checkstack(L, (int)(lua_rawlen(L, PATH) & 0xffff) + LUA_MINSTACK, NULL);
    follow_path(walk, PATH);
    lua_settop(L, IS_DECLARED);
  }
}

static void visit_foreign_object(Walk *walk) {
  lua_State *L = walk->L;
  describe_part(walk);
  if (lua_isnil(L, IDENTITY)) return;
  know_by_address(walk, hash_value(L, PART, LUA_TUSERDATA));
  if (lua_getmetatable(L, PART)) meet(walk);
  for (int i = 1; lua_getiuservalue(L, PART, i) != LUA_TNONE; i++) meet(walk);
}

static void meet_user_value(Walk *walk, bool is_from_c) {
  uint32_t count = walk->reach->part_count;
  bool holds_table = lua_getiuservalue(walk->L, PART, 1) == LUA_TTABLE;
  meet(walk);
  if (is_from_c && holds_table && walk->reach->part_count > count)
    walk->reach->parts[count].is_private = true;
}

// An object that no script sees is described by the one that holds it. A type from Lua that cannot
// be saved is still all in its contents.
static void visit_own_object(Walk *walk, bool is_unseen) {
  lua_State *L = walk->L;
  uint64_t hash;
  bool is_from_c = lua_rawlen(L, PART) > 0;
  if (!is_unseen && hash_saved(L, PART, &hash)) {
    absorb(walk, hash);
  } else if (!is_unseen && is_from_c) {
    know_by_address(walk, hash_value(L, PART, LUA_TUSERDATA));
  }
  if (luaL_getmetafield(L, PART, "__name") != LUA_TNIL) meet(walk);
  meet_user_value(walk, is_from_c);
}

static void visit_object(Walk *walk, uint32_t index) {
  lua_State *L = walk->L;
  uint64_t hash;
  if (hash_written(L, PART, &hash)) {
    absorb(walk, hash);
    meet_user_value(walk, true);
    return;
  }
  bool is_unseen = has_metafield(L, PART, "unseen"),
       is_file = luaL_testudata(L, PART, LUA_FILEHANDLE);
  if (is_unseen || has_metafield(L, PART, "immutable")) {
    visit_own_object(walk, is_unseen);
  } else if (!is_file && !has_metafield(L, PART, "__state")) {
    visit_foreign_object(walk);
  } else if (hash_state(L, PART, &hash)) {
    will_look(walk, index, hash, is_file ? 0 : FIELDS_OF_A_STATE);
    absorb(walk, hash);
    if (!is_file) visit_own_object(walk, false);
  } else {
    cannot_inspect(walk);
  }
}

static bool is_left_out(lua_State *L) {
  if (lua_isnil(L, APART)) return false;
  return lua_rawequal(L, APART, PART) || (lua_istable(L, PART) && has_metafield(L, PART, "__mode"));
}

static void visit_parts(Walk *walk) {
  lua_State *L = walk->L;
  for (uint32_t index = 0; index < walk->reach->part_count; index++, lua_settop(L, CHILDREN)) {
    check(L, interrupt_poll(index));
    if (walk->reach->parts[index].is_vouched != walk->vouches) continue;
    walk->name = walk->reach->parts[index].name;
    int type = lua_rawgeti(L, VALUES, index + 1);
    absorb(walk, (uint64_t)type);
    if (is_left_out(L)) continue;
    if (type == LUA_TTABLE) visit_table(walk, index);
    if (type == LUA_TFUNCTION) visit_function(walk, index);
    if (type == LUA_TUSERDATA) visit_object(walk, index);
    if (type == LUA_TTHREAD) cannot_inspect(walk);
  }
}

int reach_new(lua_State *L) {
  luaL_checktype(L, LIST, LUA_TTABLE);
  lua_Integer first = value_integer(L, FIRST, "first", 1, INT32_MAX);
  lua_Integer last = value_integer(L, LAST, "last", first, INT32_MAX);
  lua_settop(L, APART);
  const Reach *base = lua_isnil(L, BASE) ? NULL : luaL_checkudata(L, BASE, REACH_NAME);
  luaL_checkstack(L, PART + LUA_MINSTACK, NULL);
  Reach *reach = lua_newuserdatauv(L, sizeof *reach, REACH_LINKS);
  *reach = (Reach){.base = base, .offset = base ? base->offset + base->part_count : 0};
  Walk walk = {.L = L, .reach = reach};
  lua_pushglobaltable(L);
  lua_pushliteral(L, "arg");
  lua_rawget(L, -2);
  walk.command_line = lua_topointer(L, -1);
  size_t room = has_contents(lua_rawgeti(L, LIST, first)) ? (size_t)(last - first + 1) : 0;
  lua_settop(L, REACH);
  push_list(L, room, 0);
  lua_createtable(L, 1, 0);
  lua_settop(L, CHILDREN);
  make_room(&walk, room);
  lua_pushvalue(L, NAME);
  walk.name = note(&walk);
  for (lua_Integer i = first; i <= last; i++) {
    lua_rawgeti(L, LIST, i);
    meet(&walk);
  }
  visit_parts(&walk);
  walk.vouches = true;
  visit_parts(&walk);
  static const int kept[] = {VALUES, NOTES, BASE, NUMBERS, PARTS, LINKS};
  for (int i = 0; i < REACH_LINKS; i++) {
    lua_pushvalue(L, kept[i]);
    lua_setiuservalue(L, REACH, i + 1);
  }
  lua_settop(L, REACH);
  luaL_setmetatable(L, REACH_NAME);
  return 1;
}
