#include "kernel/wire.h"

#include <sodium.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/memory.h"

enum { HEADER, PARENT, METADATA, CONTENT, PARTS };  // what a signature covers
enum { SIGNATURE_SIZE = 2 * crypto_auth_hmacsha256_BYTES + 1, ID_SIZE = 33 };
enum { MOST_SIGNATURES = 1 << 16, LINGER_MILLISECONDS = 1000 };

static const char delimiter[] = "<IDS|MSG>";
static const int64_t largest_frame = 64 << 20;

struct Wire {
  void *context, *sockets[CHANNELS];
  bool has_key;
  crypto_auth_hmacsha256_state keyed;
  json_t *signatures;  // the latest that were accepted, as keys
  char session[ID_SIZE];
};

static void make_id(char id[ID_SIZE]) {
  unsigned char bytes[ID_SIZE / 2];
  randombytes_buf(bytes, sizeof bytes);
  sodium_bin2hex(id, ID_SIZE, bytes, sizeof bytes);
}

static Status listen_on(Wire *wire, Channel channel, json_t *connection) {
  static const char *const ports[] = {"shell_port", "control_port", "hb_port", "iopub_port",
                                      "stdin_port"};
  static const int kinds[] = {ZMQ_ROUTER, ZMQ_ROUTER, ZMQ_REP, ZMQ_PUB, ZMQ_ROUTER};
  const char *transport, *ip;
  int port;
  json_error_t error;
  if (json_unpack_ex(connection, &error, 0, "{s:s, s:s, s:i}", "transport", &transport, "ip", &ip,
                     ports[channel], &port))
    return FAIL(STATUS_INVALID, "the connection file will not do: %s", error.text);
  char address[1024];
  snprintf(address, sizeof address, "%s://%s%c%d", transport, ip,
           strcmp(transport, "ipc") == 0 ? '-' : ':', port);
  void *socket = wire->sockets[channel] = zmq_socket(wire->context, kinds[channel]);
  zmq_setsockopt(socket, ZMQ_LINGER, &(int){LINGER_MILLISECONDS}, sizeof(int));
  zmq_setsockopt(socket, ZMQ_SNDHWM, &(int){0}, sizeof(int));  // a slow reader loses nothing
  zmq_setsockopt(socket, ZMQ_MAXMSGSIZE, &largest_frame, sizeof largest_frame);
  if (zmq_bind(socket, address))
    return FAIL(STATUS_IO, "cannot listen on %s: %s", address, zmq_strerror(zmq_errno()));
  return STATUS_OK;
}

static Status take_key(Wire *wire, json_t *connection) {
  const char *key, *scheme = "hmac-sha256";
  size_t size;
  json_error_t error;
  if (json_unpack_ex(connection, &error, 0, "{s:s%, s?s}", "key", &key, &size, "signature_scheme",
                     &scheme))
    return FAIL(STATUS_INVALID, "the connection file will not do: %s", error.text);
  wire->has_key = size > 0;
  if (wire->has_key && strcmp(scheme, "hmac-sha256") != 0)
    return FAIL(STATUS_INVALID, "the signature scheme must be hmac-sha256, not '%s'", scheme);
  crypto_auth_hmacsha256_init(&wire->keyed, (const unsigned char *)key, size);
  return STATUS_OK;
}

Status wire_open(const char *connection_file, Wire **result) {
  TRY(ALLOCATE_ZEROED(*result, 1));
  Wire *wire = *result;
  json_error_t error;
  json_auto_t *connection = json_load_file(connection_file, 0, &error);
  if (!connection) return FAIL(STATUS_INVALID, "cannot read the connection file: %s", error.text);
  if (sodium_init() < 0) return FAIL(STATUS_IO, "libsodium cannot start");
  TRY(take_key(wire, connection));
  make_id(wire->session);
  wire->signatures = json_object();
  wire->context = zmq_ctx_new();
  for (Channel channel = 0; channel < CHANNELS; channel++)
    TRY(listen_on(wire, channel, connection));
  return STATUS_OK;
}

void wire_close(Wire *wire) {
  if (!wire) return;
  for (Channel channel = 0; channel < CHANNELS; channel++) zmq_close(wire->sockets[channel]);
  zmq_ctx_term(wire->context);
  json_decref(wire->signatures);
  memory_free(wire);
}

zmq_pollitem_t wire_poll_item(const Wire *wire, Channel channel) {
  return (zmq_pollitem_t){.socket = wire->sockets[channel], .events = ZMQ_POLLIN};
}

// With no key the signature is empty.
static void sign(const Wire *wire, zmq_msg_t parts[PARTS], char signature[SIGNATURE_SIZE]) {
  crypto_auth_hmacsha256_state state = wire->keyed;
  unsigned char digest[crypto_auth_hmacsha256_BYTES];
  for (int i = 0; i < PARTS; i++)
    crypto_auth_hmacsha256_update(&state, zmq_msg_data(&parts[i]), zmq_msg_size(&parts[i]));
  crypto_auth_hmacsha256_final(&state, digest);
  sodium_bin2hex(signature, SIGNATURE_SIZE, digest, wire->has_key ? sizeof digest : 0);
}

// In constant time.
static bool holds(zmq_msg_t *frame, const char *text) {
  size_t size = strlen(text);
  return zmq_msg_size(frame) == size && sodium_memcmp(zmq_msg_data(frame), text, size) == 0;
}

static bool is_genuine(Wire *wire, zmq_msg_t *signature, zmq_msg_t parts[PARTS]) {
  if (!wire->has_key) return true;
  char expected[SIGNATURE_SIZE];
  sign(wire, parts, expected);
  if (!holds(signature, expected) || json_object_get(wire->signatures, expected)) return false;
  if (json_object_size(wire->signatures) == MOST_SIGNATURES)
    json_object_del(wire->signatures, json_object_iter_key(json_object_iter(wire->signatures)));
  return json_object_set_new(wire->signatures, expected, json_true()) == 0;
}

static json_t *parse(zmq_msg_t *frame) {
  return json_loadb(zmq_msg_data(frame), zmq_msg_size(frame), JSON_ALLOW_NUL, NULL);
}

static Message *assemble(Wire *wire, zmq_msg_t *frames, size_t count) {
  size_t hops = 0;
  while (hops < count && !holds(&frames[hops], delimiter)) hops++;
  if (hops + 2 + PARTS > count) return NULL;
  zmq_msg_t *parts = frames + hops + 2;
  Message *message;
  if (!is_genuine(wire, &frames[hops + 1], parts) || ALLOCATE_ZEROED(message, 1)) return NULL;
  for (; message->hops < hops; message->hops++) {
    zmq_msg_init(&message->route[message->hops]);
    zmq_msg_move(&message->route[message->hops], &frames[message->hops]);
  }
  message->header = parse(&parts[HEADER]);
  message->content = parse(&parts[CONTENT]);
  message->type = json_string_value(json_object_get(message->header, "msg_type"));
  if (message->type) return message;
  message_free(message);
  return NULL;
}

Message *wire_receive(Wire *wire, Channel channel) {
  enum { KEPT = LONGEST_ROUTE + 2 + PARTS };
  zmq_msg_t frames[KEPT + 1];  // the last takes any further frames, in turn
  for (size_t i = 0; i <= KEPT; i++) zmq_msg_init(&frames[i]);
  size_t count = 0;
  for (bool more = true; more; count += count < KEPT) {
    more = zmq_msg_recv(&frames[count], wire->sockets[channel], ZMQ_DONTWAIT) >= 0 &&
           zmq_msg_more(&frames[count]);
  }
  Message *message = assemble(wire, frames, count);
  if (message) message->channel = channel;
  for (size_t i = 0; i <= KEPT; i++) zmq_msg_close(&frames[i]);
  return message;
}

void message_free(Message *message) {
  if (!message) return;
  for (size_t i = 0; i < message->hops; i++) zmq_msg_close(&message->route[i]);
  json_decref(message->header);
  json_decref(message->content);
  memory_free(message);
}

static json_t *new_header(const Wire *wire, const char *type) {
  char id[ID_SIZE], second[32];
  make_id(id);
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  strftime(second, sizeof second, "%FT%T", gmtime(&now.tv_sec));
  return json_pack("{s:s, s:s, s:s, s:o, s:s, s:s}", "msg_id", id, "session", wire->session,
                   "username", "dgca", "date",
                   json_sprintf("%s.%06ldZ", second, now.tv_nsec / 1000), "msg_type", type,
                   "version", PROTOCOL_VERSION);
}

static void free_text(void *text, void *unused) {
  (void)unused;
  free(text);
}

// All that follows the route.
static void send_body(Wire *wire, void *socket, json_t *parent, const char *type, json_t *content) {
  json_t *values[PARTS] = {new_header(wire, type), parent ? json_incref(parent) : json_object(),
                           json_object(), content};
  zmq_msg_t parts[PARTS];
  for (int i = 0; i < PARTS; i++) {
    char *text = json_dumps(values[i], JSON_COMPACT);
    zmq_msg_init_data(&parts[i], text, text ? strlen(text) : 0, text ? free_text : NULL, NULL);
    json_decref(values[i]);
  }
  char signature[SIGNATURE_SIZE];
  sign(wire, parts, signature);
  zmq_send(socket, delimiter, strlen(delimiter), ZMQ_SNDMORE);
  zmq_send(socket, signature, strlen(signature), ZMQ_SNDMORE);
  for (int i = 0; i < PARTS; i++) {
    zmq_msg_send(&parts[i], socket, i < CONTENT ? ZMQ_SNDMORE : 0);
    zmq_msg_close(&parts[i]);
  }
}

void wire_reply(Wire *wire, Message *request, json_t *content) {
  void *socket = wire->sockets[request->channel];
  char type[64];
  snprintf(type, sizeof type, "%.*sreply", (int)(strlen(request->type) - strlen("request")),
           request->type);
  for (zmq_msg_t *hop = request->route; hop < request->route + request->hops; hop++)
    zmq_send(socket, zmq_msg_data(hop), zmq_msg_size(hop), ZMQ_SNDMORE);
  send_body(wire, socket, request->header, type, content);
}

void wire_publish(Wire *wire, json_t *parent_header, const char *type, json_t *content) {
  zmq_send(wire->sockets[IOPUB], type, strlen(type), ZMQ_SNDMORE);
  send_body(wire, wire->sockets[IOPUB], parent_header, type, content);
}

void wire_echo_heartbeat(Wire *wire) {
  void *socket = wire->sockets[HEARTBEAT];
  zmq_msg_t beat;
  zmq_msg_init(&beat);
  if (zmq_msg_recv(&beat, socket, ZMQ_DONTWAIT) >= 0) zmq_msg_send(&beat, socket, 0);
  zmq_msg_close(&beat);
}
