#ifndef HOST_SUPPORT_H
#define HOST_SUPPORT_H

#include "probe.h"
#include "scratch.h"

#include <tenon/testing.h>

#define FIXTURES BUILD_DIR "/tests"
#define BARE "stock: []\nplugin_path: ['" FIXTURES "']\n"
#define HOST_SUITE(name)                                                                           \
    TestSuite(name, .init = scratch_enter, .fini = scratch_leave, .timeout = 120)

static inline void expect_in(const char *text, const char *part) {
    cr_expect(strstr(text, part), "\"%s\" is not in:\n%s", part, text);
}

/* Expects the log to be exactly this, and empties it. */
static inline void expect_log(TnTest *test, const char *lines) {
    cr_expect_str_eq(test->log, lines, "the log is:\n%s", test->log);
    test->log[test->log_length = 0] = 0;
}

static inline void forget_log(TnTest *test) {
    test->log[test->log_length = 0] = 0;
}

static inline void set_and_step(TnTest *test, const char *key, const char *value) {
    TnError error = {0};
    cr_assert_eq(tn_config_set(test->host, key, value, 0, &error), TN_OK, "%s", error.message);
    cr_assert(tn_test_step(test, 1), "%s", test->log);
}

/* Writes the first `length` bytes of a fixture, or all but the last `-length`, to `path`. */
static inline void write_part_of(const char *fixture, long length, const char *path) {
    static char bytes[1 << 20];
    FILE *file = fopen(fixture, "rb");
    long size = file ? (long)fread(bytes, 1, sizeof bytes, file) : 0;
    if (!file || fclose(file) != 0) {
        abort();
    }
    scratch_write_bytes(path, bytes, (size_t)(length < 0 ? size + length : length));
}

#endif
