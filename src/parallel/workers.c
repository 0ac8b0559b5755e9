#include "parallel/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/interrupt.h"
#include "core/memory.h"
#include "core/process.h"
#include "core/socket.h"

enum { EAGER_LOOKS = 500 };  // about a third of a millisecond

// Only the pages that are written take memory.
typedef struct {
  _Atomic int64_t left;         // items that nobody has claimed
  _Atomic int64_t front, back;  // the first and the last of them
  int64_t sharers;
  bool parent_helps;
  size_t size;
  Range claims[MAX_WORKERS + 1];  // the last is the parent's
  char bytes[MAX_OFFER_BYTES];
} Shared;

struct Workers {
  pid_t parent, *pids;
  struct pollfd *sockets;  // the parent's ends
  size_t count, turn;
  size_t self;       // which of the claims is this process's
  int socket;        // a worker's end
  bool has_claimed;  // of the latest offer: a parent that has not has no core to itself
  Shared *shared;
  char *message;
  size_t message_capacity;
};

bool workers_is_worker(const Workers *workers) { return workers->socket >= 0; }

size_t workers_number(const Workers *workers) { return workers->self; }

static Status refused(void) {
  return FAIL(STATUS_IO, "cannot start a worker: %s (try a smaller -j)", strerror(errno));
}

static void ignore_signal(int number) { (void)number; }

void workers_leave(int status) {
  fflush(NULL);
  _exit(status);
}

static void become_worker(Workers *workers, int socket) {
  // Ctrl-C is the parent's to answer. SIG_IGN would pass to any program that the script runs.
  sigaction(SIGINT, &(struct sigaction){.sa_handler = ignore_signal, .sa_flags = SA_RESTART}, NULL);
  workers->self = workers->count;
  workers->socket = socket;
  for (; workers->count > 0; workers->count--) close(workers->sockets[workers->count - 1].fd);
}

static Status start_one(Workers *workers) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends)) return refused();
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  pid_t pid = process_fork();
  Status status = pid < 0 ? refused() : STATUS_OK;
  if (pid <= 0) close(ends[0]);
  if (pid != 0) close(ends[1]);
  if (pid == 0) become_worker(workers, ends[1]);
  if (pid <= 0) return status;
  workers->pids[workers->count] = pid;
  workers->sockets[workers->count++] = (struct pollfd){.fd = ends[0], .events = POLLIN};
  return STATUS_OK;
}

Status workers_start(size_t count, Workers **result) {
  TRY(ALLOCATE(*result, 1));
  Workers *workers = *result;
  *workers = (Workers){.parent = getpid(), .self = MAX_WORKERS, .socket = -1};
  TRY(ALLOCATE(workers->pids, count));
  TRY(ALLOCATE(workers->sockets, count));
  void *shared =
      mmap(NULL, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return refused();
  workers->shared = shared;
  fflush(NULL);  // or each worker would write what is buffered again
  for (size_t i = 0; i < count && !workers_is_worker(workers); i++) TRY(start_one(workers));
  return STATUS_OK;
}

// Returns how it ended, as waitpid gives it.
static int reap(pid_t *pid) {
  int ending = 0;
  while (*pid && waitpid(*pid, &ending, 0) < 0 && errno == EINTR) {
  }
  *pid = 0;
  return ending;
}

void workers_free(Workers *workers) {
  if (!workers || getpid() != workers->parent) return;
  for (size_t i = 0; i < workers->count; i++) {
    if (workers->pids[i]) kill(workers->pids[i], SIGKILL);
    close(workers->sockets[i].fd);
  }
  for (size_t i = 0; i < workers->count; i++) reap(&workers->pids[i]);
  if (workers->shared) munmap(workers->shared, sizeof(Shared));
  memory_free(workers->pids);
  memory_free(workers->sockets);
  memory_free(workers->message);
  memory_free(workers);
}

Status workers_offer(Workers *workers, size_t count, Range range, bool helps, const char *bytes,
                     size_t size) {
  Shared *shared = workers->shared;
  if (count > workers->count || size > MAX_OFFER_BYTES)
    return FAIL(STATUS_INVALID, "the offer is too large for these workers");
  memcpy(shared->bytes, bytes, size);
  workers->has_claimed = false;
  shared->size = size;
  shared->sharers = (int64_t)count;
  shared->parent_helps = helps;
  shared->front = range.first;
  shared->back = range.last;
  shared->left = range.last - range.first + 1;
  // A worker that has died is reported by the next workers_receive.
  for (size_t i = 0; i < count; i++) socket_send(workers->sockets[i].fd, "", 1);
  return STATUS_OK;
}

// A process that sleeps takes a good part of a short batch to wake, so this looks for a while
// first.
static int await_any(struct pollfd *sockets, size_t count, int eager_looks, int milliseconds) {
  int ready = 0;
  for (; eager_looks > 0 && !(ready = poll(sockets, count, 0)); eager_looks--) sched_yield();
  return ready ? ready : poll(sockets, count, milliseconds);
}

static Status report_death(Workers *workers, size_t i, Range *claimed) {
  *claimed = workers->shared->claims[i];
  int ending = reap(&workers->pids[i]);
  if (!WIFSIGNALED(ending))
    return FAIL(STATUS_IO, "a worker exited with status %d", WEXITSTATUS(ending));
  return FAIL(STATUS_IO, "a worker died of signal %d (%s%s)", WTERMSIG(ending),
              strsignal(WTERMSIG(ending)),
              WTERMSIG(ending) == SIGKILL ? ", as the system does when memory runs out" : "");
}

Status workers_receive(Workers *workers, int milliseconds, const char **bytes, size_t *size,
                       Range *claimed) {
  *bytes = NULL;
  int ready = await_any(workers->sockets, workers->count, workers->has_claimed ? EAGER_LOOKS : 0,
                        milliseconds);
  if (ready <= 0) workers->has_claimed = false;
  TRY(interrupt_check());
  if (ready <= 0) return STATUS_OK;
  size_t i = workers->turn;  // in turn, so that none is kept waiting
  do i = (i + 1) % workers->count;
  while (!workers->sockets[i].revents);
  workers->turn = i;
  if (!socket_receive(workers->sockets[i].fd, size, sizeof *size))
    return report_death(workers, i, claimed);
  TRY(RESERVE(workers->message, workers->message_capacity, *size));
  if (!socket_receive(workers->sockets[i].fd, workers->message, *size))
    return report_death(workers, i, claimed);
  *bytes = workers->message;
  return STATUS_OK;
}

const char *workers_await(Workers *workers, size_t *size) {
  char wake;
  await_any(&(struct pollfd){.fd = workers->socket, .events = POLLIN}, 1, EAGER_LOOKS, 0);
  if (!socket_receive(workers->socket, &wake, 1)) workers_leave(0);
  *size = workers->shared->size;
  return workers->shared->bytes;
}

Range workers_claim(Workers *workers, int64_t least, int64_t most) {
  Shared *shared = workers->shared;
  workers->has_claimed = true;
  int64_t count = shared->left / (2 * shared->sharers + 2);
  count = count > most ? most : count;
  count = count < least ? least : count;
  int64_t left = atomic_fetch_sub(&shared->left, count);
  count = left < 0 ? 0 : left < count ? left : count;
  int64_t first = shared->parent_helps && workers_is_worker(workers)
                      ? atomic_fetch_sub(&shared->back, count) - count + 1
                      : atomic_fetch_add(&shared->front, count);
  return shared->claims[workers->self] = (Range){first, first + count - 1};
}

void workers_send(Workers *workers, const char *bytes, size_t size) {
  enum { SMALL = 4096 };  // sent in one piece, so that the parent wakes once
  char start[sizeof size + SMALL];
  size_t head = size < SMALL ? size : SMALL;
  memcpy(start, &size, sizeof size);
  memcpy(start + sizeof size, bytes, head);
  fflush(NULL);  // what a C module has printed, since a worker ends by being killed
  if (!socket_send(workers->socket, start, sizeof size + head) ||
      !socket_send(workers->socket, bytes + head, size - head))
    workers_leave(1);
}
