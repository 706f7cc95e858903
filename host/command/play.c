/* The launcher of a packed game: `tenon run` on the folder that it lies in. */
#include "launcher.h"
#include "os/process.h"

#include <stdlib.h>
#include <tenon/engine.h>

static bool is_first(int argc, char **argv, const char *word) {
    return argc > 1 && strcmp(argv[1], word) == 0;
}

static int play(int argc, char **argv) {
    if (is_first(argc, argv, "--help") || is_first(argc, argv, "-h")) {
        puts("Usage: play [OPTIONS]\n\n"
             "  --renderer NAME   vulkan, opengl or software, if the game has it\n"
             "  --set KEY=VALUE   changes a setting, as in --set window.fullscreen=true\n"
             "  --log debug       says more about what happens\n"
             "  --check           looks for missing or damaged files, with no window\n"
             "  --version         prints the engine's version\n\n"
             "The other options of `tenon run` work too, if the game has their plugins.");
        return 0;
    }
    if (is_first(argc, argv, "--version")) {
        return tn_main(argc, (const char *const *)argv);
    }
    Path program = os_program_path();
    Path folder = path_parent(program.text);
    const char **words = *program.text ? calloc((size_t)argc + 3, sizeof *words) : NULL;
    if (!words) {
        perror("play: cannot find its own folder");
        return 1;
    }
    bool checks = is_first(argc, argv, "--check");
    int32_t count = 0;
    words[count++] = "play";
    words[count++] = checks ? "check" : "run";
    words[count++] = folder.text;
    for (int i = checks ? 2 : 1; i < argc; i++) {
        words[count++] = argv[i];
    }
    int32_t status = tn_main(count, words);
    free(words);
    return status;
}

int main(int argc, char **argv) {
    launcher_begin();
    os_begin_program(&argc, &argv);
    int status = play(argc, argv);
    launcher_end(status);
    return status;
}
