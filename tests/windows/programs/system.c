/* The rules of sdk/support/os, on Windows. It runs in an empty folder. With arguments, it is the
 * child that it starts, and prints them. */
#include "os/clock.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/match.h"
#include "os/number.h"
#include "os/process.h"
#include "os/thread.h"
#include "text_builder.h"

#include <locale.h>

#define EXPECT(condition) expect(condition, #condition)

static void expect(bool holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "this does not hold: %s\n", condition);
        exit(1);
    }
}

static bool is(const char *text, const char *wanted) {
    return strcmp(text, wanted) == 0;
}

static bool holds_text(const char *path, const char *wanted) {
    char *text;
    size_t length;
    bool is_same = os_read(path, SIZE_MAX, &text, &length, NULL) == TN_OK && is(text, wanted);
    free(text);
    return is_same;
}

static void check_paths(void) {
    EXPECT(path_is_absolute("C:\\a") && path_is_absolute("\\\\server\\share"));
    EXPECT(is(path_parent("C:\\a").text, "C:\\") && is(path_parent("a\\b/c").text, "a\\b"));
    EXPECT(is(path_name("C:\\a\\b.txt"), "b.txt") && is(path_join("a\\", "b").text, "a\\b"));
    EXPECT(is(path_join("a", "D:/b").text, "D:/b"));
    EXPECT(os_matches("*.[ch]", "a.b.c") && os_matches("a/*/?[!0-9]", "a/bb/cd"));
    EXPECT(!os_matches("*.c", "a/b.c") && !os_matches("[a-c]", "d") && !os_matches("a*b", "ab_"));
}

static void check_replacing(void) {
    EXPECT(os_create(".tenon-w1-dead.tmp", "", 0, false, NULL) == TN_OK);
    FILE *live = os_open_stream(".tenon-w2-live.tmp", OS_WRITE);
    EXPECT(os_replace("é", "old\n", 4, NULL) == TN_OK);
    EXPECT(!os_is_file(".tenon-w1-dead.tmp") && os_is_file(".tenon-w2-live.tmp"));
    EXPECT(os_move(".tenon-w2-live.tmp", "moved while open", NULL) == TN_OK);
    fclose(live);
    uint64_t version = os_file_info("é").version;
    EXPECT(os_replace("é", "new\n", 4, NULL) == TN_OK && holds_text("é", "new\n"));
    EXPECT(os_file_info("é").version != version);
    EXPECT(os_create("é", "", 0, false, NULL) != TN_OK && holds_text("é", "new\n"));
    EXPECT(os_replace("NUL", "x", 1, NULL) == TN_OK);
    TnError error;
    EXPECT(os_replace("no/such", "x", 1, &error) != TN_OK);
    EXPECT(strstr(error.message, "no/such: cannot write it: "));
    EXPECT(os_has_other_case("./É", strlen("É")) && !os_has_other_case("./é", strlen("é")));
}

static bool add_name(void *names, const char *name) {
    builder_add(names, "%s ", name);
    return true;
}

static void check_folders(void) {
    TextBuilder names = {0};
    EXPECT(os_make_folders("a\\level10/x", OS_PRIVATE, NULL) == TN_OK);
    EXPECT(os_make_folders("a/level2", OS_PRIVATE, NULL) == TN_OK);
    EXPECT(os_list("a", OS_NATURAL_ORDER, add_name, &names, NULL) == TN_OK);
    EXPECT(os_list("a", OS_BYTE_ORDER, add_name, &names, NULL) == TN_OK);
    EXPECT(is(builder_text(&names), "level2 level10 level10 level2 "));
    EXPECT(!os_remove_folder("a/level10") && os_remove_folder("a/level2"));
    builder_free(&names);
}

static void check_processes(void) {
    Path self = os_program_path();
    const char *words[] = {self.text, "a b", "", "\"é\"", "end\\", "\\\\\"", "%PATH% &", NULL};
    char *output;
    EXPECT(os_run(&(OsCommand){words, "GIVEN=ü", OS_ERRORS_CAPTURED, false}, &output) == 7);
    EXPECT(is(output, "ü<a b><><\"é\"><end\\><\\\\\"><%PATH% &>"));
    free(output);
    EXPECT(os_run(&(OsCommand){.words = (const char *[]){"no such program", NULL}}, NULL) == -1);
}

static void check_time_and_numbers(void) {
    OsMutex mutex = {0};
    OsCondition condition = {0};
    uint64_t deadline = os_now() + OS_SECOND / 50;
    os_lock(&mutex);
    while (os_wait_until(&condition, &mutex, deadline)) {
    }
    os_unlock(&mutex);
    EXPECT(os_now() >= deadline);
    EXPECT(setlocale(LC_ALL, "German") && is(localeconv()->decimal_point, ","));
    EXPECT(os_parse_double("1.5", NULL) == 1.5 && is(os_format_float(0.1F).text, "0.1"));
    EXPECT(is(localeconv()->decimal_point, ","));
}

static int echo(int count, char **words) {
    fputs(os_variable("GIVEN"), stdout);
    for (int i = 1; i < count; i++) {
        printf("<%s>", words[i]);
    }
    return count;
}

int main(int count, char **words) {
    os_begin_program(&count, &words);
    if (count > 1) {
        return echo(count, words);
    }
    check_paths();
    check_replacing();
    check_folders();
    check_processes();
    check_time_and_numbers();
    puts("all passed");
    return 0;
}
