/* The targets as one libFuzzer program: fuzz --target=NAME [--seeds=FOLDER] [libFuzzer's own]. */
#include "fuzz.h"

#include <xxhash.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);

static const FuzzTarget *target;

static void write_seed(void *folder, const uint8_t *bytes, size_t length) {
    static unsigned count;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%u", (const char *)folder, count++);
    write_file(path, bytes, length);
}

static char *option(char **arguments, const char *prefix) {
    for (; *arguments; arguments++) {
        if (strncmp(*arguments, prefix, strlen(prefix)) == 0) {
            return *arguments + strlen(prefix);
        }
    }
    return NULL;
}

TN_EXPORT int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    const FuzzTarget *targets[] = {
        &config_target, &catalog_target,  &scene_target, &map_target,
        &clips_target,  &shader_target,   &save_target,  &recording_target,
        &show_target,   &elf_target,      &net_target,   &theme_target,
        &font_target,   &language_target, &gltf_target,  &formula_target};
    const char *name = option(*arguments, "--target=");
    char *seeds = option(*arguments, "--seeds=");
    for (uint32_t i = 0; name && i < TN_COUNT(targets); i++) {
        target = strcmp(targets[i]->name, name) == 0 ? targets[i] : target;
    }
    require(target, NULL, "--target=NAME names a target");
    /* libFuzzer sizes its tables by the code that is loaded now, and plugins stay once loaded. */
    game_stop(game_try("stock: [watch, crash, trace, inspector, ui, tilemap, sound, collision, "
                       "save, replay, import-image, import-sound, import-font, render-null]"));
    game_stop(game_try(""));
    remove("fuzzed.yaml");
    if (seeds) {
        target->seeds((Seeds){write_seed, seeds});
    }
    return 0;
}

TN_EXPORT int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    /* It follows from the input, so that one that failed fails again. */
    game_set_thorough(!target->thorough_one_in ||
                      XXH3_64bits(bytes, length) % target->thorough_one_in == 0);
    target->run(bytes, length);
    return 0;
}

TN_EXPORT size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room,
                                         unsigned seed) {
    uint64_t random = seed;
    Input input = {bytes, length, room};
    bool changed = target->mutate && length && length <= room && draw_below(&random, 3) &&
                   target->mutate(&input, &random);
    return changed ? input.length : LLVMFuzzerMutate(bytes, length, room);
}
