#define _GNU_SOURCE  // NOLINT: for sched_getaffinity
#include <sched.h>
#include <unistd.h>

#include "core/quota.h"
#include "parallel/workers.h"

size_t workers_cores(void) {
  long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  double quota = quota_cores("");
  if (quota < (double)cores) cores = (long)quota;
  return cores < 1 ? 1 : cores > MAX_WORKERS ? MAX_WORKERS : (size_t)cores;
}
