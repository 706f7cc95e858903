/* What a game's binaries were built from, as a number that is the same on every system. */
#ifndef SUPPORT_SOURCE_HASH_H
#define SUPPORT_SOURCE_HASH_H

#include <stdint.h>

/* Of the names and texts of the C and C++ files under a folder, whatever their line ends. It leaves
 * out hidden folders, builds and tests. 0 if there are no such files. */
uint64_t source_hash(const char *folder);

#endif
