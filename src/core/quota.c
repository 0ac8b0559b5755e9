#include "core/quota.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "core/limits.h"
#include "core/memory.h"

// A limit is a positive number. Its absence is spelt "max", "-1" or "0".
static double limit_in(const char *text) {
  double limit = text ? strtod(text, NULL) : 0;
  return limit > 0 ? limit : INFINITY;
}

// The first number of a group's file, over the second if it has one.
static double read_limit(const char *group, const char *name) {
  char path[2 * PATH_MAX], line[64] = "";
  snprintf(path, sizeof path, "%s/%s", group, name);
  FILE *file = fopen(path, "r");
  if (!file) return INFINITY;
  const char *period = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
  fclose(file);
  return limit_in(line) / (period ? limit_in(period) : 1);
}

// Each takes version 2's file or version 1's, whichever the group has.
static double group_cores(const char *group) {
  double period = read_limit(group, "cpu.cfs_period_us");
  return isinf(period) ? read_limit(group, "cpu.max")
                       : read_limit(group, "cpu.cfs_quota_us") / period;
}

static double group_bytes(const char *group) {
  return fmin(read_limit(group, "memory.max"), read_limit(group, "memory.limit_in_bytes"));
}

// The least limit of this process's groups and of all that hold them. A line is
// ID:CONTROLLERS:PATH, and in version 2 it names no controller.
static double least_limit(const char *root, const char *controller,
                          double (*limit_of)(const char *)) {
  char line[PATH_MAX], group[PATH_MAX];
  snprintf(group, sizeof group, "%s/proc/self/cgroup", root);
  FILE *file = fopen(group, "r");
  double least = INFINITY;
  while (file && fgets(line, sizeof line, file)) {
    char *rest = line, *names = strsep(&rest, ":") ? strsep(&rest, ":") : NULL,
         *path = strsep(&rest, "\n");
    if (!path) continue;
    const char *mount = *names ? NULL : "";
    while (names && !mount) mount = strcmp(strsep(&names, ","), controller) ? NULL : controller;
    for (char *end = path + strlen(path); mount && end; end = strrchr(path, '/')) {
      *end = '\0';
      snprintf(group, sizeof group, "%s/sys/fs/cgroup/%s%s", root, mount, path);
      least = fmin(least, limit_of(group));
    }
  }
  if (file) fclose(file);
  return least;
}

double quota_cores(const char *root) {
  double cores =
      fmin(limit_in(getenv("SLURM_CPUS_PER_TASK")), limit_in(getenv("SLURM_CPUS_ON_NODE")));
  return ceil(fmin(least_limit(root, "cpu", group_cores), cores));
}

// Slurm counts megabytes, unless a unit follows.
static double slurm_bytes(const char *variable) {
  const char *text = getenv(variable), *units = "KMGT";
  const char *letter = text ? strpbrk(text, "KMGTkmgt") : NULL;
  return limit_in(text) *
         pow(1024, 1.0 + (double)(strchr(units, letter ? toupper(*letter) : 'M') - units));
}

double quota_bytes(const char *root) {
  const char *cores = getenv("SLURM_CPUS_ON_NODE");
  if (!cores) cores = getenv("SLURM_CPUS_PER_TASK");
  double by_core = slurm_bytes("SLURM_MEM_PER_CPU") * (cores ? limit_in(cores) : 1);
  double bytes = fmin(by_core, slurm_bytes("SLURM_MEM_PER_NODE"));
  return fmin(least_limit(root, "memory", group_bytes), bytes);
}

// A quarter is left for what the engine does not count: Lua's values and the libraries.
void quota_limit_memory(int sharers) {
  struct rlimit own = {.rlim_cur = RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &own);
  double bytes = fmin(quota_bytes("") / sharers, (double)own.rlim_cur);
  memory_set_limit((size_t)fmin(0.75 * bytes, DEFAULT_MEMORY_LIMIT));
}
