/* An X display for peers that need a window: the user's, or else one of the program's own. */
#ifndef BENCH_DISPLAY_H
#define BENCH_DISPLAY_H

#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Call it before any thread starts. The server ends with this process. False if there is none. */
static inline bool bench_open_display(void) {
    int ends[2];
    if (getenv("DISPLAY") || pipe(ends) != 0) {
        return getenv("DISPLAY");
    }
    if (fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execlp("Xvfb", "Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp",
               "-noreset", (char *)NULL);
        _exit(1);
    }
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    char name[16] = ":";
    bool opened = answer && fscanf(answer, "%14s", name + 1) == 1;
    if (answer) {
        fclose(answer);
    }
    if (!opened) {
        fprintf(stderr, "DISPLAY is not set, and Xvfb did not start\n");
    }
    return opened && setenv("DISPLAY", name, 1) == 0;
}

#endif
