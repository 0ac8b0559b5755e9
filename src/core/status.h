// How the engine fails: a function returns a Status and leaves a message for whoever reports it.
#pragma once

typedef enum {
  STATUS_OK,
  STATUS_INVALID,      // bad input, or input past a stated limit
  STATUS_NO_MEMORY,    // the memory limit, or the system's
  STATUS_IO,           // a file or a process
  STATUS_MISSING,      // another program is not installed
  STATUS_INTERRUPTED,  // Ctrl-C
  STATUS_CALLBACK,     // the caller's own function failed, and the caller knows why
} Status;

void status_describe(const char *format, ...) __attribute__((format(printf, 1, 2), cold));

// The description of the latest failure.
const char *status_message(void);

#define FAIL(status, ...) (status_describe(__VA_ARGS__), (status))

#define TRY(call)                                        \
  do {                                                   \
    Status tried_ = (call);                              \
    if (__builtin_expect(tried_ != 0, 0)) return tried_; \
  } while (0)
