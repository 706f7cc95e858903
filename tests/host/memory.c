/* Fails each of the host's allocations in turn. The program's malloc stands in for the C library's,
 * and tells the host's calls from the rest by where they return to. */
#include "support.h"

HOST_SUITE(memory);

#ifdef __SANITIZE_ADDRESS__
Test(memory, every_allocation_may_fail) {
    cr_skip_test("the sanitizer has its own malloc");
}
#else
#include <link.h>

#define VISIBLE __attribute__((visibility("default")))

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *real_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void real_free(void *block) __asm__("__libc_free");

static struct {
    uintptr_t code, code_bytes;
    long countdown; /* the allocation that brings it to 0 fails */
    void *live[4096];
    size_t live_count;
} heap;

static bool is_host(const void *caller) {
    return (uintptr_t)caller - heap.code < heap.code_bytes;
}

static void *noted(void *block, const void *caller) {
    if (block && is_host(caller) && heap.live_count < TN_COUNT(heap.live)) {
        heap.live[heap.live_count++] = block;
    }
    return block;
}

static void forget(const void *block) {
    for (size_t i = heap.live_count; i-- > 0;) {
        if (heap.live[i] == block) {
            heap.live[i] = heap.live[--heap.live_count];
        }
    }
}

#define CALLER __builtin_return_address(0)
#define UNLESS_DUE(call) (is_host(CALLER) && --heap.countdown == 0 ? NULL : noted(call, CALLER))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */
VISIBLE void *malloc(size_t size) {
    return UNLESS_DUE(real_malloc(size));
}

VISIBLE void *calloc(size_t count, size_t size) {
    return UNLESS_DUE(real_calloc(count, size));
}

VISIBLE void *realloc(void *block, size_t size) {
    return UNLESS_DUE((forget(block), real_realloc(block, size)));
}

VISIBLE void *aligned_alloc(size_t alignment, size_t size) {
    return UNLESS_DUE(real_memalign(alignment, size));
}

VISIBLE void free(void *block) {
    forget(block);
    real_free(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static int find_host(struct dl_phdr_info *library, size_t size, void *data) {
    (void)size, (void)data;
    for (int i = 0; strstr(library->dlpi_name, "libtenon") && i < library->dlpi_phnum; i++) {
        if (library->dlpi_phdr[i].p_flags & PF_X) {
            heap.code = library->dlpi_addr + library->dlpi_phdr[i].p_vaddr;
            heap.code_bytes = library->dlpi_phdr[i].p_memsz;
        }
    }
    return 0;
}

static void live_a_whole_life(void) {
    TnTest *test =
        TN_TEST_TRY(.game = ".", .config = "log.modules: {base: debug}\nreport: /dev/null");
    if (!test->engine) {
        expect_in(test->error.message, "out of memory");
    } else {
        const char *file = FIXTURES "/base-new.so";
        tn_config_set(test->host, "renderer", "two", 0, NULL);
        tn_config_reread(test->host, NULL);
        tn_test_step(test, 1);
        tn_host_reload(test->host, &file, 1, NULL);
        tn_name(test->host, "name");
        tn_test_step(test, 1);
    }
    if (test->engine) {
        tn_engine_destroy(test->engine);
        test->engine = NULL;
    }
    cr_expect_eq(tn_test_logged(test, ": setup\n"), tn_test_logged(test, ": teardown\n"), "%s",
                 test->log);
    tn_test_stop(test);
}

Test(memory, every_allocation_may_fail) {
    scratch_write("game.yaml",
                  BARE "plugins: [middle, viewer]\nproviders: {test.base: base}\nrenderer: one");
    dl_iterate_phdr(find_host, NULL);
    long turn = 0;
    do {
        heap.countdown = ++turn;
        live_a_whole_life();
        cr_assert_eq(heap.live_count, 0, "failing allocation %ld leaks", turn);
    } while (heap.countdown <= 0);
    cr_expect_gt(turn, 100);
}
#endif
