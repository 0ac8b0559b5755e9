// dgca-mpi: the interpreter, with host.cluster. Every rank runs the script; the first one
// speaks. MPI's default handler ends the job on any error of its own, so no call's status is read.
#include <errno.h>
#include <limits.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bind/parallel/parallel.h"
#include "cli/interpreter.h"
#include "core/interrupt.h"
#include "core/quota.h"

enum { TAG_ORDER, TAG_ANSWER };

static int rank, size;
static MPI_Request sending;
static int real_stderr;  // of a rank whose messages go to a temporary file

static int broadcast(lua_State *L) {
  enum { SHORT = 248 };  // bytes that travel with their length
  size_t given;
  const char *bytes = luaL_checklstring(L, 1, &given);
  struct {
    uint64_t length;
    char start[SHORT];
  } head = {.length = given};
  memcpy(head.start, bytes, given < SHORT ? given : SHORT);
  MPI_Bcast(&head, sizeof head, MPI_BYTE, 0, MPI_COMM_WORLD);
  uint64_t length = head.length;
  luaL_Buffer buffer;
  char *room = rank == 0 ? (char *)bytes : luaL_buffinitsize(L, &buffer, length);
  if (rank != 0) memcpy(room, head.start, length < SHORT ? length : SHORT);
  for (uint64_t at = SHORT; at < length; at += INT_MAX)
    MPI_Bcast(room + at, length - at < INT_MAX ? (int)(length - at) : INT_MAX, MPI_BYTE, 0,
              MPI_COMM_WORLD);
  if (rank != 0) luaL_pushresultsize(&buffer, length);
  return 1;
}

static int barrier(lua_State *L) {
  (void)L;
  MPI_Barrier(MPI_COMM_WORLD);
  return 0;
}

// Buffered, since the receiver may be busy, or itself waiting to send.
static int order(lua_State *L) {
  int to = (int)value_integer(L, 1, "rank", 1, size - 1);
  int64_t range[] = {luaL_checkinteger(L, 2), luaL_checkinteger(L, 3)};
  MPI_Bsend(range, 2, MPI_INT64_T, to, TAG_ORDER, MPI_COMM_WORLD);
  return 0;
}

static int await_order(lua_State *L) {
  int64_t range[2];
  MPI_Recv(range, 2, MPI_INT64_T, 0, TAG_ORDER, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (range[0] == 0) return MPI_Wait(&sending, MPI_STATUS_IGNORE), 0;  // NOLINT: as below
  lua_pushinteger(L, range[0]);
  lua_pushinteger(L, range[1]);
  return 2;
}

// The rank goes on while its answer travels, since the first rank may be busy with items of its
// own.
static int send_answer(lua_State *L) {
  size_t length;
  const char *bytes = luaL_checklstring(L, 1, &length);
  if (length > INT_MAX) raise_error(L, "a result of over 2 GB cannot pass between ranks");
  lua_settop(L, 1);
  MPI_Wait(&sending, MPI_STATUS_IGNORE);  // NOLINT: the checker does not know of null requests
  lua_rawsetp(L, LUA_REGISTRYINDEX, &sending);
  MPI_Isend(bytes, (int)length, MPI_BYTE, 0, TAG_ANSWER, MPI_COMM_WORLD, &sending);
  return 0;
}

static int has_sent(lua_State *L) {
  int done;
  MPI_Test(&sending, &done, MPI_STATUS_IGNORE);
  lua_pushboolean(L, done);
  return 1;
}

static int receive_answer(lua_State *L) {
  MPI_Status status;
  int has_come = lua_toboolean(L, 1), length;
  if (has_come) MPI_Probe(MPI_ANY_SOURCE, TAG_ANSWER, MPI_COMM_WORLD, &status);
  // A probe may only set in motion the message that the next one finds.
  for (int tries = 0; !has_come && tries < 2; tries++)
    MPI_Iprobe(MPI_ANY_SOURCE, TAG_ANSWER, MPI_COMM_WORLD, &has_come, &status);
  if (!has_come) return 0;
  MPI_Get_count(&status, MPI_BYTE, &length);
  luaL_Buffer buffer;
  MPI_Recv(luaL_buffinitsize(L, &buffer, (size_t)length), length, MPI_BYTE, status.MPI_SOURCE,
           TAG_ANSWER, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  luaL_pushresultsize(&buffer, (size_t)length);
  lua_pushinteger(L, status.MPI_SOURCE);
  return 2;
}

// The messages' file has no name, so nothing is left of it however the rank ends.
static void fall_silent(void) {
  FILE *messages = tmpfile();
  real_stderr = dup(STDERR_FILENO);
  if (messages && freopen("/dev/null", "w", stdout) && dup2(fileno(messages), STDERR_FILENO) >= 0)
    return;
  dprintf(real_stderr, "dgca: rank %d cannot open a file: %s\n", rank, strerror(errno));
  MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
}

static void speak_up(void) {
  char line[1024];
  FILE *messages = fdopen(STDERR_FILENO, "r");
  if (!messages || fseek(messages, 0, SEEK_SET)) return;
  while (fgets(line, sizeof line, messages)) dprintf(real_stderr, "rank %d: %s", rank, line);
}

static bool all_have_ended(double patience) {
  MPI_Request request;
  MPI_Ibarrier(MPI_COMM_WORLD, &request);
  int ended = 0;
  for (double start = MPI_Wtime(); !ended && MPI_Wtime() - start < patience;) {
    MPI_Test(&request, &ended, MPI_STATUS_IGNORE);
    if (!ended) nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
  }
  return ended;
}

// A rank that ends alone would leave the others waiting for it, so it ends the job. The first rank
// may be long after the others, since it alone writes files.
static int finish(int status) {
  enum { PATIENCE = 5 };  // seconds
  fflush(NULL);
  if (!all_have_ended(status ? PATIENCE : DBL_MAX)) {
    if (rank != 0) speak_up();
    MPI_Abort(MPI_COMM_WORLD, status);
  }
  int first_status = status;
  MPI_Bcast(&first_status, 1, MPI_INT, 0, MPI_COMM_WORLD);
  if (status && !first_status) speak_up();
  MPI_Finalize();
  return status;
}

static int exit_together(lua_State *L) {
  exit(finish(lua_isboolean(L, 1) ? !lua_toboolean(L, 1) : (int)luaL_optinteger(L, 1, 0)));
}

static int ranks_on_this_machine(void) {
  MPI_Comm machine;
  int count;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &count);
  MPI_Comm_free(&machine);
  return count;
}

static int pause_briefly(lua_State *L) {
  nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
  check(L, interrupt_check());
  return 0;
}

static int prepare(lua_State *L) {
  hooks_replace(L, "os.exit", exit_together);
  if (size == 1) return 0;
  quota_limit_memory(ranks_on_this_machine());
  library_add(L, "internal.host.cluster",
              (luaL_Reg[]){{"broadcast", broadcast},
                           {"barrier", barrier},
                           {"pause", pause_briefly},
                           {"order", order},
                           {"await_order", await_order},
                           {"send", send_answer},
                           {"has_sent", has_sent},
                           {"receive", receive_answer},
                           {0}});
  library_push(L, "internal.host.cluster");
  set_integer(L, "rank", rank);
  set_integer(L, "size", size);
  return 0;
}

// How many copies a launcher says that it started. SLURM_NTASKS would not do: a job's own shell has
// that too.
static long copies_started(void) {
  for (const char *const *name = NAMES("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS");
       *name; name++) {
    const char *count = getenv(*name);
    if (count) return strtol(count, NULL, 10);
  }
  return 1;
}

int main(int argc, char **argv) {
  enum { ORDERS_EACH = 16 };  // at most three are ever on their way to one rank
  long copies = copies_started();
  MPI_Init(&argc, &argv);
  sending = MPI_REQUEST_NULL;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size == 1 && copies > 1) {
    fprintf(stderr,
            "dgca-mpi: %ld copies were started, but MPI has not connected them, so each would do "
            "all the work. Use `srun --mpi=pmix`, or the mpirun of the MPI that dgca was built "
            "with.\n",
            copies);
    MPI_Finalize();
    return EXIT_FAILURE;
  }
  if (rank == 0) {
    int bytes = size * ORDERS_EACH * (2 * (int)sizeof(int64_t) + MPI_BSEND_OVERHEAD);
    MPI_Buffer_attach(malloc((size_t)bytes), bytes);
  } else {
    fall_silent();
  }
  return finish(interpreter_main(argc, argv, "dgca.cli.main", prepare));
}
