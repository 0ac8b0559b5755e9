#include "kernel/front.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/bits.h"
#include "core/clock.h"
#include "kernel/inflow.h"
#include "kernel/wire.h"

// Jupyter's server drops output that comes in too many messages, so it is gathered for a while.
enum { GATHER_MILLISECONDS = 50, MOST_GATHERED = 1 << 20, IDLE_MILLISECONDS = 500 };

typedef struct {
  Wire *wire;
  const Link *link;
  Text inflows[SOURCES];
  double output_due;
  Message *serving;       // the request that the interpreter has
  Message *queue, **end;  // those that wait for it
  size_t aborted;         // how many of them were sent before a cell failed
  json_t *cell;           // the header of the request that output belongs to; NULL if silent
  int cells;              // how many have been numbered
  bool was_told_to_stop;
} Front;

// For the signal handler. Jupyter's interrupt counts only while there is work to stop.
static const Link *volatile at_work;

static void pass_interrupt(int number) {
  (void)number;
  if (at_work) link_interrupt(at_work);
}

static bool is(const Message *message, const char *type) {
  return strcmp(message->type, type) == 0;
}

static json_t *field(const Message *message, const char *key) {
  return json_object_get(message->content, key);
}

static void announce(Front *front, json_t *parent, const char *state) {
  wire_publish(front->wire, parent, "status", json_pack("{s:s}", "execution_state", state));
}

static void show(Front *front, const char *type, json_t *content) {
  if (front->cell) wire_publish(front->wire, front->cell, type, json_incref(content));
  json_decref(content);
}

static void pass_output(Front *front, bool is_final) {
  for (Source source = FROM_STDOUT; source <= FROM_STDERR; source++) {
    inflow_read(&front->inflows[source], front->link->sources[source]);
    json_t *text = inflow_take_text(&front->inflows[source], is_final);
    const char *name = source == FROM_STDOUT ? "stdout" : "stderr";
    if (text) show(front, "stream", json_pack("{s:s, s:o}", "name", name, "text", text));
  }
  front->output_due = clock_seconds() + GATHER_MILLISECONDS / 1e3;
}

// Frees the request. With no `reply`, there is none.
static void conclude(Front *front, Message *request, json_t *reply) {
  if (reply && is(request, "execute_request"))
    json_object_update_missing_new(reply, json_pack("{s:i, s:{}, s:[]}", "execution_count",
                                                    front->cells, "user_expressions", "payload"));
  if (reply) wire_reply(front->wire, request, reply);
  announce(front, request->header, "idle");
  message_free(request);
}

static json_t *kernel_info(void) {
  return json_pack(
      "{s:s, s:s, s:s, s:s, s:s, s:[], s:{s:s, s:s, s:s, s:s}}", "status", "ok", "protocol_version",
      PROTOCOL_VERSION, "implementation", "dgca", "implementation_version", DGCA_VERSION, "banner",
      "dgca " DGCA_VERSION ". help() lists the topics.", "help_links", "language_info", "name",
      "lua", "version", "5.4", "mimetype", "text/x-lua", "file_extension", ".lua");
}

static json_t *error_reply(const char *name, const char *words) {
  return json_pack("{s:s, s:s, s:s, s:[s]}", "status", "error", "ename", name, "evalue", words,
                   "traceback", words);
}

static json_t *refusal(Front *front, const Message *request, const char *words) {
  json_t *reply = error_reply("BadRequest", words);
  if (is(request, "execute_request"))
    wire_publish(front->wire, request->header, "error", json_incref(reply));
  return reply;
}

static bool is_task(const Message *request) {
  return is(request, "execute_request") || is(request, "complete_request") ||
         is(request, "inspect_request") || is(request, "is_complete_request");
}

// The reply to a request that does not reach the interpreter, or NULL for one that is unknown.
static json_t *answer(Front *front, const Message *request) {
  if (is_task(request))
    return refusal(front, request,
                   "the request has no code that can be read: is a character of it broken?");
  if (is(request, "kernel_info_request")) return kernel_info();
  if (is(request, "comm_info_request")) return json_pack("{s:s, s:{}}", "status", "ok", "comms");
  if (is(request, "history_request")) return json_pack("{s:s, s:[]}", "status", "ok", "history");
  if (is(request, "interrupt_request")) {
    pass_interrupt(SIGINT);
    return json_pack("{s:s}", "status", "ok");
  }
  if (!is(request, "shutdown_request")) return NULL;
  front->was_told_to_stop = true;
  return json_pack("{s:s, s:b}", "status", "ok", "restart",
                   json_is_true(field(request, "restart")));
}

static void receive(Front *front, Channel channel) {
  Message *request = wire_receive(front->wire, channel);
  if (!request) return;
  if (channel == SHELL) {
    *front->end = request;
    front->end = &request->next;
    return;
  }
  announce(front, request->header, "busy");
  conclude(front, request, answer(front, request));
}

static void begin_cell(Front *front, const Message *request, json_t *code) {
  bool is_silent = json_is_true(field(request, "silent"));
  pass_output(front, true);
  json_decref(front->cell);
  front->cell = is_silent ? NULL : json_incref(request->header);
  front->cells += !is_silent && !json_is_false(field(request, "store_history"));
  show(front, "execute_input",
       json_pack("{s:O, s:i}", "code", code, "execution_count", front->cells));
}

static void hand_over(Front *front, Message *request, json_t *code) {
  Task task = {.number = json_integer_value(field(request, "cursor_pos")),
               .code_size = json_string_length(code)};
  SCOPED_TEXT text = {0};
  text_add_bytes(&text, json_string_value(code), task.code_size);
  const char *name;
  json_t *expression;
  json_object_foreach(field(request, "user_expressions"), name, expression) {
    if (json_is_string(expression))
      text_format(&text, "%s%c%s%c", name, 0, json_string_value(expression), 0);
  }
  task.size = text.size;
  if (text.status) {
    conclude(front, request, refusal(front, request, "the kernel is out of memory"));
    return;
  }
  snprintf(task.type, sizeof task.type, "%s", request->type);
  if (is(request, "execute_request")) {
    begin_cell(front, request, code);
    task.number = front->cells;
  }
  front->serving = request;
  at_work = front->link;
  link_ask(front->link, task, text.bytes);
}

static void take_next(Front *front) {
  Message *request = front->queue;
  front->queue = request->next;
  if (!front->queue) front->end = &front->queue;
  bool is_aborted = front->aborted > 0 && is(request, "execute_request");
  front->aborted -= front->aborted > 0;
  announce(front, request->header, "busy");
  json_t *code = field(request, "code");
  if (is_aborted) {
    conclude(front, request, json_pack("{s:s}", "status", "aborted"));
  } else if (is_task(request) && json_is_string(code)) {
    hand_over(front, request, code);
  } else {
    conclude(front, request, answer(front, request));
  }
}

// The cells that were sent with a failed one are not run. Some may still be on their way.
static void abort_queue(Front *front) {
  zmq_pollitem_t shell = wire_poll_item(front->wire, SHELL);
  double deadline = clock_seconds() + 1;
  while (clock_seconds() < deadline && zmq_poll(&shell, 1, GATHER_MILLISECONDS) > 0)
    receive(front, SHELL);
  front->aborted = 0;
  for (const Message *message = front->queue; message; message = message->next) front->aborted++;
}

static void finish(Front *front, json_t *reply) {
  Message *request = front->serving;
  at_work = NULL;
  front->serving = NULL;
  if (is(request, "execute_request") && json_object_get(reply, "ename")) {
    show(front, "error", json_incref(reply));
    if (front->cell && !json_is_false(field(request, "stop_on_error"))) abort_queue(front);
  }
  conclude(front, request, reply);
}

// Each line is a list of a type and a content. The type "reply" ends the task.
static void pass_lines(Front *front) {
  for (json_t *line; (line = inflow_take_line(&front->inflows[FROM_LINK])); json_decref(line)) {
    const char *type;
    json_t *content;
    if (json_unpack(line, "[s, O]", &type, &content) == 0) {
      bool is_reply = front->serving && strcmp(type, "reply") == 0;
      pass_output(front, is_reply);
      if (is_reply) {
        finish(front, content);
      } else {
        show(front, type, content);
      }
    }
    link_acknowledge(front->link);
  }
}

// Waits for something to happen, and deals with it. False once the interpreter has gone.
static bool attend(Front *front) {
  enum { FIRST_SOURCE = HEARTBEAT + 1 };
  zmq_pollitem_t items[FIRST_SOURCE + SOURCES];
  for (Channel channel = 0; channel < (Channel)FIRST_SOURCE; channel++)
    items[channel] = wire_poll_item(front->wire, channel);
  size_t gathered = front->inflows[FROM_STDOUT].size + front->inflows[FROM_STDERR].size;
  for (Source source = 0; source < SOURCES; source++) {
    bool has_room = source == FROM_LINK || gathered < MOST_GATHERED;
    items[FIRST_SOURCE + source] =
        (zmq_pollitem_t){.fd = front->link->sources[source], .events = has_room ? ZMQ_POLLIN : 0};
  }
  int ready = zmq_poll(items, COUNT_OF(items), gathered ? GATHER_MILLISECONDS : IDLE_MILLISECONDS);
  if (items[HEARTBEAT].revents) wire_echo_heartbeat(front->wire);
  if (items[CONTROL].revents) receive(front, CONTROL);
  if (items[SHELL].revents) receive(front, SHELL);
  bool is_linked = ready != 0 || !link_has_ended(front->link);
  for (Source source = 0; source < SOURCES; source++) {
    if (items[FIRST_SOURCE + source].revents)
      is_linked &= inflow_read(&front->inflows[source], front->link->sources[source]);
  }
  if (items[FIRST_SOURCE + FROM_LINK].revents) pass_lines(front);
  if (clock_seconds() >= front->output_due) pass_output(front, false);
  return is_linked;
}

// What the interpreter said before it served any cell belongs in Jupyter's log.
static Status report_end(Front *front, int exit_status) {
  Text *complaint = &front->inflows[FROM_STDERR];
  inflow_read(complaint, front->link->sources[FROM_STDERR]);
  if (!front->cell && complaint->size) return FAIL(STATUS_INVALID, "%s", complaint->bytes);
  pass_output(front, true);
  if (!front->serving) return STATUS_OK;
  json_auto_t *words = json_sprintf("the interpreter ended with status %d", exit_status);
  finish(front, error_reply("Exit", json_string_value(words)));
  return STATUS_OK;
}

static void release(Front *front) {
  for (Message *next; front->queue; front->queue = next) {
    next = front->queue->next;
    message_free(front->queue);
  }
  message_free(front->serving);
  json_decref(front->cell);
  for (Source source = 0; source < SOURCES; source++) text_release(&front->inflows[source]);
  wire_close(front->wire);
}

Status front_serve(const char *connection_file, const Link *link, int *exit_status) {
  SCOPED_BY(release) Front front = {.link = link};
  front.end = &front.queue;
  sigaction(SIGINT, &(struct sigaction){.sa_handler = pass_interrupt, .sa_flags = SA_RESTART},
            NULL);
  pid_t jupyter = getenv("JPY_PARENT_PID") ? getppid() : 0;  // set by a launcher that stays
  Status status = wire_open(connection_file, &front.wire);
  if (!status) announce(&front, NULL, "starting");
  while (!status && !front.was_told_to_stop && (!jupyter || getppid() == jupyter) &&
         attend(&front)) {
    while (front.queue && !front.serving) take_next(&front);
  }
  at_work = NULL;
  *exit_status = link_close(link);
  if (front.was_told_to_stop) *exit_status = 0;
  return status || front.was_told_to_stop ? status : report_end(&front, *exit_status);
}
