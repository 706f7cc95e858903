/* tenon-conformance: holds a render backend to the rules of docs/backends.md. */
#include "checks.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/process.h"
#include "shaders.h"

#define FOLDER "conformance"
#define MOUNTS "mounts: [" FOLDER "]\n"

static const char usage[] =
    "usage: tenon-conformance [--keep] RENDERER [YAML]\n"
    "\n"
    "Draws test scenes with the plugin render-RENDERER, and prints the results as TAP.\n"
    "YAML is more config, such as 'plugin_path: [mine]'. Each scene that fails leaves a picture "
    "in\n"
    "./" FOLDER "; with --keep, so does each that passes.\n";

static int run(Suite *suite, const char *config) {
    TnError error;
    if (os_make_folders(FOLDER, OS_ORDINARY, &error) != TN_OK ||
        shaders_write(FOLDER, &error) != TN_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    suite->stage = stage_try(suite->name, path_of(MOUNTS "%s", config).text);
    if (!suite->stage) {
        return 1;
    }
    suite->reference = stage_open("software", MOUNTS "software: {simd: false}");
    check_backend(suite);
    stage_close(suite->reference);
    stage_close(suite->stage);
    printf("1..%u\n# %u failed\n", suite->count, suite->failures);
    return suite->failures ? 1 : 0;
}

int main(int count, char **words) {
    os_begin_program(&count, &words);
    if (count == 2 && strcmp(words[1], "--help") == 0) {
        fputs(usage, stdout);
        return 0;
    }
    bool keep = count > 1 && strcmp(words[1], "--keep") == 0;
    int first = keep ? 2 : 1;
    if (count <= first || count > first + 2 || words[first][0] == '-') {
        fputs(usage, stderr);
        return 2;
    }
    Suite suite = {.name = words[first], .folder = FOLDER, .keeps_pictures = keep};
    return run(&suite, count > first + 1 ? words[first + 1] : "");
}
