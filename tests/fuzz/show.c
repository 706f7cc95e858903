/* The target for `tenon show`. It takes the inputs of the save target, and checks that what is
 * printed is JSON. */
#include "fuzz.h"

#include <cJSON.h>
#include <fcntl.h>
#include <unistd.h>

/* Returns a copy of the descriptor as it was. */
static int redirect(int descriptor, const char *path) {
    unlink(path);
    int original = dup(descriptor);
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    require(original >= 0 && file >= 0 && dup2(file, descriptor) >= 0, NULL, "output is caught");
    close(file);
    return original;
}

/* Returns the exit status. `other` may be null. */
static int32_t show(const char *path, const char *other) {
    const char *arguments[] = {"tenon", "show", path, other};
    fflush(stdout);
    int original = redirect(STDOUT_FILENO, "shown.json");
    int32_t status = tn_main(other ? 4 : 3, arguments);
    fflush(stdout);
    dup2(original, STDOUT_FILENO);
    close(original);
    return status;
}

static uint32_t count_printed_objects(void) {
    Input text = read_file("shown.json");
    const char *at = (const char *)text.bytes;
    const char *end = at + text.length;
    uint32_t count = 0;
    for (; at < end; count++) {
        cJSON *value = cJSON_ParseWithLengthOpts(at, (size_t)(end - at), &at, false);
        require(cJSON_IsObject(value) && *at == '\n', NULL, "it prints lines of JSON");
        cJSON_Delete(value);
        at++;
    }
    free(text.bytes);
    return count;
}

/* The last seed stays, for each input to be compared with. */
static void show_seeds(Seeds seeds) {
    save_target.seeds(seeds);
    require(rename("seed", "other.save") == 0, NULL, "a seed is left");
}

static bool show_run(const uint8_t *bytes, size_t length) {
    write_mended_save(bytes, length);
    int32_t status = show("input.save", NULL);
    require(count_printed_objects() == (status == 0), NULL, "it prints one world, or fails");
    if (status != 0) {
        return false;
    }
    require(show("input.save", "input.save") == 0, NULL, "a save is the same as itself");
    status = show("input.save", "other.save");
    require((count_printed_objects() > 0) == (status == 1), NULL, "the status matches the output");
    return true;
}

static bool show_mutate(Input *input, uint64_t *random) {
    return save_target.mutate(input, random);
}

const FuzzTarget show_target = {"show", show_seeds, show_run, .mutate = show_mutate};
