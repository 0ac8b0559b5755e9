// Jobs' limits, a file system without locks and a system without prctl, each with a stand-in.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
// cmocka.h needs those first.
#include <cmocka.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "core/folder.h"
#include "core/process.h"
#include "core/quota.h"
#include "parallel/journal.h"

int fcntl(int file, int command, ...) {
  (void)file, (void)command;
  errno = ENOLCK;
  return -1;
}

int prctl(int option, ...);
int prctl(int option, ...) { return option; }

static const char *machine = "one";
int gethostname(char *name, size_t size) { return snprintf(name, size, "%s", machine) < 0; }

static char folder[32];

static int enter_new_folder(void **state) {
  (void)state;
  const char *names[] = {"CPUS_PER_TASK", "CPUS_ON_NODE", "MEM_PER_CPU",
                         "MEM_PER_NODE",  "JOB_ID",       "RESTART_COUNT"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    snprintf(folder, sizeof folder, "SLURM_%s", names[i]);
    unsetenv(folder);
  }
  snprintf(folder, sizeof folder, "/tmp/dgca-XXXXXX");
  return !mkdtemp(folder) || chdir(folder);
}

static int remove_folder(void **state) {
  (void)state;
  if (fork() == 0) _exit(execlp("rm", "rm", "-rf", folder, NULL));
  return wait(NULL) < 0;
}

static void put(const char *parent, const char *name, const char *text) {
  char path[256];
  assert_int_equal(folder_make(parent, &(bool){false}), STATUS_OK);
  snprintf(path, sizeof path, "%s/%s", parent, name);
  FILE *file = fopen(path, "w");
  assert_true(file && fputs(text, file) >= 0 && !fclose(file));
}

static void the_least_of_nested_quotas_holds(void **state) {
  (void)state;
  assert_true(isinf(quota_cores(".")) && isinf(quota_bytes(".")));
  put("proc/self", "cgroup", "0::/slurm/job/task\n");
  put("sys/fs/cgroup", "cpu.max", "800000 100000\n");
  put("sys/fs/cgroup/slurm/job", "cpu.max", "250000 100000\n");
  put("sys/fs/cgroup/slurm/job", "memory.max", "3000000000\n");
  put("sys/fs/cgroup/slurm/job/task", "cpu.max", "max 100000\n");
  put("sys/fs/cgroup/slurm/job/task", "memory.max", "max\n");
  assert_true(quota_cores(".") == 3 && quota_bytes(".") == 3e9);
  setenv("SLURM_CPUS_PER_TASK", "2", true);
  setenv("SLURM_MEM_PER_CPU", "1024", true);
  assert_true(quota_cores(".") == 2 && quota_bytes(".") == 0x1p31);
  setenv("SLURM_MEM_PER_NODE", "512", true);
  assert_true(quota_bytes(".") == 0x1p29);
}

static void quotas_of_version_1_hold(void **state) {
  (void)state;
  put("proc/self", "cgroup",
      "5:cpuset:/other\n4:cpuacct,cpu:/a/b\n3:memory:/unseen\n0::/\nnonsense\n");
  const char *quotas[][2] = {{"sys/fs/cgroup/cpu/a/b", "-1\n"},
                             {"sys/fs/cgroup/cpu/a", "200000\n"},
                             {"sys/fs/cgroup/cpu/other", "1\n"}};
  for (int i = 0; i < 3; i++) {
    put(quotas[i][0], "cpu.cfs_quota_us", quotas[i][1]);
    put(quotas[i][0], "cpu.cfs_period_us", "50000\n");
  }
  put("sys/fs/cgroup/memory", "memory.limit_in_bytes", "1000000\n");  // as a container sees its own
  assert_true(quota_cores(".") == 4 && quota_bytes(".") == 1e6);
}

// Whether another process, on this machine, can open the journal. It ends as if it were killed.
static bool opens_on(const char *name) {
  if (fork() == 0) {
    machine = name;
    _exit((int)journal_open("journal", true, &(Journal *){NULL}));
  }
  int ending;
  wait(&ending);
  return ending == 0;
}

static void without_locks_a_journal_still_has_one_writer(void **state) {
  (void)state;
  Journal *journal;
  assert_int_equal(journal_open("journal", true, &journal), STATUS_OK);
  assert_false(opens_on("one") || opens_on("two"));
  journal_free(journal);
  assert_int_not_equal(access("journal.lock", F_OK), 0);
  setenv("SLURM_JOB_ID", "7", true);
  assert_true(opens_on("two") && opens_on("two"));
  assert_int_equal(journal_open("journal", true, &journal), STATUS_IO);
  assert_non_null(strstr(status_message(), "delete 'journal.lock'"));
  journal_free(journal);
  setenv("SLURM_RESTART_COUNT", "1", true);
  assert_true(opens_on("one"));
}

static void a_busy_copy_ends_with_its_parent(void **state) {
  (void)state;
  int ends[2];
  char byte;
  assert_int_equal(pipe(ends), 0);
  pid_t parent = fork();
  if (parent == 0) {
    if (process_fork() != 0) pause();
    if (write(ends[1], "+", 1) != 1) _exit(1);
    for (clock_t start = clock(); clock() - start < 20 * CLOCKS_PER_SEC;)
      for (volatile int i = 0; i < 1000000; i++) continue;
    _exit(write(ends[1], "!", 1) != 1);
  }
  close(ends[1]);
  assert_int_equal(read(ends[0], &byte, 1), 1);
  kill(parent, SIGKILL);
  waitpid(parent, NULL, 0);
  assert_int_equal(read(ends[0], &byte, 1), 0);
  close(ends[0]);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_FOLDER(the_least_of_nested_quotas_holds),
      IN_FOLDER(quotas_of_version_1_hold),
      IN_FOLDER(without_locks_a_journal_still_has_one_writer),
      cmocka_unit_test(a_busy_copy_ends_with_its_parent),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
