// Jupyter's wire protocol: the five sockets of a connection file, and signed messages on them.
#pragma once

#include <jansson.h>
#include <zmq.h>

#include "core/status.h"

#define PROTOCOL_VERSION "5.3"

typedef enum { SHELL, CONTROL, HEARTBEAT, IOPUB, STDIN, CHANNELS } Channel;

typedef struct Wire Wire;

enum { LONGEST_ROUTE = 8 };

typedef struct Message {
  Channel channel;
  zmq_msg_t route[LONGEST_ROUTE];  // the way back to its sender
  size_t hops;
  const char *type;
  json_t *header, *content;  // the content is NULL if it cannot be decoded
  struct Message *next;      // for its owner's queue
} Message;

// Starts ZeroMQ's threads, so fork first. Close `*result` even after a failure.
Status wire_open(const char *connection_file, Wire **result);
void wire_close(Wire *wire);

zmq_pollitem_t wire_poll_item(const Wire *wire, Channel channel);

// Takes the message that waits. NULL if it is malformed, wrongly signed, or a copy of an earlier
// one.
Message *wire_receive(Wire *wire, Channel channel);
void message_free(Message *message);

// These two take over `content`. A reply's type follows from its request's.
void wire_reply(Wire *wire, Message *request, json_t *content);
void wire_publish(Wire *wire, json_t *parent_header, const char *type, json_t *content);

void wire_echo_heartbeat(Wire *wire);
