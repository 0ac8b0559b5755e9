// ZeroMQ, for the front. Its threads start with the first socket, so fork before that.
#include <zmq.h>

#include "cli/kernel/kernel.h"

enum { MOST_SOCKETS = 8, LINGER_MILLISECONDS = 1000 };

static void *context, *sockets[MOST_SOCKETS];
static int socket_count;

static void *value_socket(lua_State *L, int index) {
  return sockets[value_integer(L, index, "socket", 0, socket_count - 1)];
}

static int listen_on(lua_State *L) {
  int kind = value_choice(L, 1, "kind", NAMES("router", "reply", "publish"));
  const char *address = value_string(L, 2, "address");
  if (socket_count == MOST_SOCKETS) raise_error(L, "too many sockets");
  if (!context) context = zmq_ctx_new();
  void *socket = zmq_socket(context, (int[]){ZMQ_ROUTER, ZMQ_REP, ZMQ_PUB}[kind]);
  lua_pushinteger(L, socket_count);
  sockets[socket_count++] = socket;
  zmq_setsockopt(socket, ZMQ_LINGER, &(int){LINGER_MILLISECONDS}, sizeof(int));
  zmq_setsockopt(socket, ZMQ_SNDHWM, &(int){0}, sizeof(int));  // a slow reader loses nothing
  zmq_setsockopt(socket, ZMQ_MAXMSGSIZE, &(int64_t){64 << 20}, sizeof(int64_t));
  if (zmq_bind(socket, address))
    raise_error(L, "cannot listen on %s: %s", address, zmq_strerror(zmq_errno()));
  return 1;
}

static int close_sockets(lua_State *L) {
  (void)L;
  while (socket_count) zmq_close(sockets[--socket_count]);
  zmq_ctx_term(context);
  context = NULL;
  return 0;
}

static int receive_frames(lua_State *L) {
  void *socket = value_socket(L, 1);
  zmq_msg_t frame;
  zmq_msg_init(&frame);
  lua_newtable(L);
  for (lua_Integer i = 1; zmq_msg_recv(&frame, socket, ZMQ_DONTWAIT) >= 0; i++) {
    lua_pushlstring(L, zmq_msg_data(&frame), zmq_msg_size(&frame));
    lua_rawseti(L, -2, i);
    if (!zmq_msg_more(&frame)) break;
  }
  zmq_msg_close(&frame);
  return 1;
}

static int send_frames(lua_State *L) {
  void *socket = value_socket(L, 1);
  for (size_t i = 1, size, count = value_list(L, 2, "frames"); i <= count; i++) {
    lua_rawgeti(L, 2, (lua_Integer)i);
    const char *bytes = luaL_checklstring(L, -1, &size);
    zmq_send(socket, bytes, size, i < count ? ZMQ_SNDMORE : 0);
    lua_pop(L, 1);
  }
  return 0;
}

static int await(lua_State *L) {
  size_t first_file = value_list(L, 1, "sockets"), count = first_file + value_list(L, 2, "files");
  zmq_pollitem_t *items = push_scratch(L, count, sizeof *items);
  for (size_t i = 0; i < count; i++) {
    items[i] = (zmq_pollitem_t){.events = ZMQ_POLLIN};
    if (i < first_file) {
      items[i].socket = sockets[item_integer(L, 1, i, "sockets", 0, socket_count - 1)];
    } else {
      items[i].fd = (int)item_integer(L, 2, i - first_file, "files", 0, INT32_MAX);
    }
  }
  lua_pushboolean(L, zmq_poll(items, (int)count, (long)(1000 * luaL_checknumber(L, 3))) > 0);
  return 1;
}

void bind_sockets(lua_State *L) {
  library_add(L, "internal.host.kernel",
              (luaL_Reg[]){{"listen", listen_on},
                           {"close_sockets", close_sockets},
                           {"receive_frames", receive_frames},
                           {"send_frames", send_frames},
                           {"await", await},
                           {0}});
}
