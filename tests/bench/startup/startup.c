/* From the start of a process to its first frame in a window. */
#include "../bench.h"
#include "../render/display.h"

#include <spawn.h>
#include <sys/wait.h>

/* `data` is the command line of a program that prints "presented", and then ends by itself. */
static double launch(void *data) {
    char **command = data;
    int ends[2];
    posix_spawn_file_actions_t actions;
    bench_check(pipe2(ends, O_CLOEXEC) == 0 && posix_spawn_file_actions_init(&actions) == 0 &&
                    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0,
                "making a pipe");
    pid_t child;
    double start = bench_nanoseconds();
    bench_check(posix_spawn(&child, command[0], &actions, NULL, command, environ) == 0, command[0]);
    close(ends[1]);
    char answer[32] = "";
    ssize_t length = read(ends[0], answer, sizeof answer - 1);
    double elapsed = bench_nanoseconds() - start;
    int status = 1;
    waitpid(child, &status, 0);
    close(ends[0]);
    posix_spawn_file_actions_destroy(&actions);
    bench_check(length > 0 && strcmp(answer, "presented\n") == 0 && status == 0, command[0]);
    return elapsed / 1e6;
}

int main(int argc, char **argv) {
    if (!bench_wanted(argc, argv, "startup.software") &&
        !bench_wanted(argc, argv, "startup.default")) {
        return 0;
    }
    if (!bench_open_display()) {
        fprintf(stderr, "startup is left out, as it needs a window\n");
        return 0;
    }
    char command[] = BUILD_DIR "/tenon";
    char game[] = SOURCE_DIR "/tests/bench/startup";
    char probe[] = "plugins=['" BUILD_DIR "/tests/startup-probe.so']";
    char peer[] = BUILD_DIR "/tests/bench/startup/sdl-first-frame";
    char *tenon[] = {command, "run", game, "--set", probe, "--log", "error", NULL};
    char *software[] = {command, "run",   game,         "--set",    probe,
                        "--log", "error", "--renderer", "software", NULL};
    char *sdl[] = {peer, "0", NULL};
    char *sdl_default[] = {peer, "1", NULL};
    double (*launch_peer)(void *) = access(peer, X_OK) == 0 ? launch : NULL;
    if (bench_wanted(argc, argv, "startup.software")) {
        bench_row("startup.software", "ms",
                  (Contestant[]){{"tenon", launch, software}, {"sdl", launch_peer, sdl}}, 2);
    }
    if (bench_wanted(argc, argv, "startup.default")) {
        bench_row("startup.default", "ms",
                  (Contestant[]){{"tenon", launch, tenon}, {"sdl", launch_peer, sdl_default}}, 2);
    }
    return 0;
}
