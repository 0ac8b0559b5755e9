// Keeps a file to one process at a time. Workers do not inherit the lock.
#pragma once

#include "core/status.h"

// It lasts until the file is closed. Where the file system has no locks, PATH.lock names the holder
// instead, until lock_release, the next lock or the end of the process.
Status lock_take(int file, const char *path);
void lock_release(const char *path);
