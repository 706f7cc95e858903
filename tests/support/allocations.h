/* Counts the allocations of the whole process. One file of a program includes it. */
#ifndef ALLOCATIONS_H
#define ALLOCATIONS_H

#include <criterion/criterion.h>
#include <stdatomic.h>
#include <tenon/base.h>

/* A sanitizer has its own allocator. Otherwise this program's stands in front of glibc's. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && defined(__GLIBC__)
enum { COUNTING = true };
static atomic_uint allocations;

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *glibc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

TN_EXPORT void *malloc(size_t size) {
    allocations++;
    return glibc_malloc(size);
}

TN_EXPORT void *calloc(size_t nmemb, size_t size) {
    allocations++;
    return glibc_calloc(nmemb, size);
}

TN_EXPORT void *realloc(void *ptr, size_t size) {
    allocations++;
    return glibc_realloc(ptr, size);
}

TN_EXPORT void *aligned_alloc(size_t alignment, size_t size) {
    allocations++;
    return glibc_memalign(alignment, size);
}
#else
enum { COUNTING = false };
static const unsigned allocations = 0;
#endif

static inline void skip_unless_allocations_are_counted(void) {
    if (!COUNTING) {
        cr_skip_test("allocations are counted only in front of glibc's allocator");
    }
}

#endif
