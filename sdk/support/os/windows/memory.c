#include "os/memory.h"

#include <malloc.h>

enum { PAGE = 4096 };

void *os_alloc_aligned(size_t alignment, size_t bytes) {
    return _aligned_malloc(bytes ? bytes : 1, alignment);
}

/* Large pages need a privilege that players do not have. */
void *os_alloc_pages(size_t bytes) {
    return os_alloc_aligned(PAGE, bytes);
}

void os_free_aligned(void *block) {
    _aligned_free(block);
}
