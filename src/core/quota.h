// What Slurm and control groups allow this job on this machine. Infinite where they set no limit.
#pragma once

// `root` stands before /proc and /sys: it is empty except in tests.
double quota_cores(const char *root);
double quota_bytes(const char *root);

// Sets the default memory limit, for one of `sharers` processes that divide the job's memory.
void quota_limit_memory(int sharers);
