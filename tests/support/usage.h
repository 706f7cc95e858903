/* What this process holds. */
#ifndef USAGE_H
#define USAGE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Usage {
    size_t heap;     /* bytes in use */
    size_t resident; /* bytes */
    size_t descriptors, threads, mappings;
} Usage;

Usage usage_now(void);

/* Gives the heap's free pages back to the system, so that they do not count as resident. */
void usage_trim(void);

/* From now on. Otherwise each thread's arena keeps megabytes that `usage_trim` does not reach. */
void usage_keep_no_free_memory(void);

/* Waits a while, since the kernel still lists a thread for a moment after it was joined. */
bool usage_threads_fall_to(size_t count);

#endif
