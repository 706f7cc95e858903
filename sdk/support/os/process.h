/* Running other programs, and what this process knows of itself. No shell reads a command line. */
#ifndef SUPPORT_OS_PROCESS_H
#define SUPPORT_OS_PROCESS_H

#include "path.h"

#include <tenon/base.h>

/* Where a child's standard error goes. Its standard output is always captured. */
typedef enum OsErrors { OS_ERRORS_SHOWN, OS_ERRORS_CAPTURED, OS_ERRORS_DROPPED } OsErrors;

typedef struct OsCommand {
    const char *const *words; /* the program, which is searched for in PATH, its arguments, null */
    const char *variable;     /* NAME=VALUE to set in its environment, or null */
    OsErrors errors;
    /* It reads no input and gets no Ctrl-C, and `os_process_close` ends its children too. */
    bool in_background;
} OsCommand;

/* All zero is no process. */
typedef struct OsProcess {
    int64_t id; /* 0 once it has ended */
    int status; /* then its exit status, or -1 if it was killed */
    FILE *output;
    bool in_background;
} OsProcess;

/* The message of an error is "cannot start PROGRAM: CAUSE". */
TnResult os_process_start(OsProcess *process, const OsCommand *command, TnError *error);
/* Does not wait. */
bool os_process_has_ended(OsProcess *process);
void os_process_wait(OsProcess *process);
/* What an ended process printed, which the caller frees; null if memory ran out. */
char *os_process_output(OsProcess *process);
/* Ends the process if it still runs, and leaves `*process` all zero. */
void os_process_close(OsProcess *process);

/* Runs a command to its end, and returns its exit status; -1 if it did not run or was killed. If
 * `output` is not null, it gets what the command printed, or null, and the caller frees that. */
int os_run(const OsCommand *command, char **output);

/* Makes the arguments of `main`, and what is printed on a console, UTF-8. Call it first in `main`.
 * The arguments live until the process ends. */
void os_begin_program(int *count, char ***arguments);

/* Whether PATH has a program of this name. */
bool os_program_exists(const char *name);
/* The program that this process runs. */
Path os_program_path(void);

/* From here on, Ctrl-C and a request to terminate set a flag, and a second one ends the process.
 * Each module has its own flag, so only the host uses these. */
void os_catch_interrupts(void);
bool os_interrupted(void);

#endif
