#include "usage.h"

#include <dirent.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static size_t heap_bytes(void) {
#ifdef __SANITIZE_ADDRESS__
    size_t __sanitizer_get_current_allocated_bytes(void); /* GCC has no header for it */
    return __sanitizer_get_current_allocated_bytes();
#else
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

static size_t count_entries(const char *path) {
    DIR *folder = opendir(path);
    if (!folder) {
        abort();
    }
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    return count;
}

static size_t count_mappings(void) {
    FILE *file = fopen("/proc/self/maps", "r");
    if (!file) {
        abort();
    }
    size_t count = 0;
    for (int byte; (byte = getc_unlocked(file)) != EOF;) {
        count += byte == '\n';
    }
    fclose(file);
    return count;
}

static size_t resident_bytes(void) {
    FILE *file = fopen("/proc/self/statm", "r");
    size_t pages;
    if (!file || fscanf(file, "%*u %zu", &pages) != 1) {
        abort();
    }
    fclose(file);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

Usage usage_now(void) {
    /* Listing the descriptors takes one. */
    return (Usage){heap_bytes(), resident_bytes(), count_entries("/proc/self/fd") - 1,
                   count_entries("/proc/self/task"), count_mappings()};
}

void usage_keep_no_free_memory(void) {
    mallopt(M_TRIM_THRESHOLD, 128 * 1024); /* the default, which stops sliding once it is set */
}

void usage_trim(void) {
    malloc_trim(0);
}

bool usage_threads_fall_to(size_t count) {
    for (int i = 0; i < 1000 && count_entries("/proc/self/task") > count; i++) {
        usleep(10000);
    }
    return count_entries("/proc/self/task") <= count;
}
