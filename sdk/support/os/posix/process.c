#include "os/process.h"
#include "array.h"
#include "os/environment.h"
#include "os/file.h"
#include "posix.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* This process's variables, with `variable` in place of any of its name. The caller frees the list.
 */
static const char **environment_with(const char *variable) {
    ARRAY(const char *) entries = {0};
    size_t name_length = variable ? strcspn(variable, "=") + 1 : 0;
    bool fits = !variable || ARRAY_PUSH(entries, variable);
    for (char **entry = environ; fits && entry && *entry; entry++) {
        if (!variable || strncmp(*entry, variable, name_length) != 0) {
            fits = ARRAY_PUSH(entries, *entry);
        }
    }
    if (!fits || !ARRAY_PUSH(entries, NULL)) {
        ARRAY_FREE(entries);
    }
    return entries.items;
}

/* This and `spawn` return 0 or an error number. */
static int redirect(posix_spawn_file_actions_t *files, const OsCommand *command, int output) {
    int cause = posix_spawn_file_actions_adddup2(files, output, STDOUT_FILENO);
    if (!cause && command->errors == OS_ERRORS_CAPTURED) {
        cause = posix_spawn_file_actions_adddup2(files, output, STDERR_FILENO);
    }
    if (!cause && command->errors == OS_ERRORS_DROPPED) {
        cause = posix_spawn_file_actions_addopen(files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    }
    if (!cause && command->in_background) {
        cause = posix_spawn_file_actions_addopen(files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    }
    return cause;
}

static int spawn(OsProcess *process, const OsCommand *command) {
    const char **environment = environment_with(command->variable);
    if (!environment) {
        return ENOMEM;
    }
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, command->in_background ? POSIX_SPAWN_SETPGROUP : 0);
    pid_t child = 0;
    int cause = redirect(&files, command, fileno(process->output));
    if (!cause) {
        cause = posix_spawnp(&child, command->words[0], &files, &attributes,
                             (char *const *)command->words, (char *const *)environment);
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    free(environment);
    process->id = cause ? 0 : child;
    return cause;
}

TnResult os_process_start(OsProcess *process, const OsCommand *command, TnError *error) {
    /* A file and not a pipe, so that the child never waits for a reader. */
    *process = (OsProcess){.output = tmpfile(), .in_background = command->in_background};
    int cause = process->output ? spawn(process, command) : errno;
    if (process->id) {
        return TN_OK;
    }
    os_process_close(process);
    return tn_fail(error, TN_FAILED, "cannot start %s: %s", command->words[0], strerror(cause));
}

static void reap(OsProcess *process, int options) {
    while (process->id) {
        int status = 0;
        pid_t ended = waitpid((pid_t)process->id, &status, options);
        if (ended == 0) {
            return;
        }
        if (ended > 0 || errno != EINTR) {
            process->status = ended > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
            process->id = 0;
        }
    }
}

bool os_process_has_ended(OsProcess *process) {
    reap(process, WNOHANG);
    return process->id == 0;
}

void os_process_wait(OsProcess *process) {
    reap(process, 0);
}

char *os_process_output(OsProcess *process) {
    char *text = NULL;
    size_t length;
    int descriptor = fileno(process->output);
    lseek(descriptor, 0, SEEK_SET);
    posix_read_rest(descriptor, "the output", SIZE_MAX, &text, &length, NULL);
    return text;
}

void os_process_close(OsProcess *process) {
    if (process->id) {
        kill((pid_t)(process->in_background ? -process->id : process->id), SIGTERM);
        os_process_wait(process);
    }
    if (process->output) {
        fclose(process->output);
    }
    *process = (OsProcess){0};
}

void os_begin_program(int *count, char ***arguments) { /* NOLINT(readability-non-const-parameter) */
    (void)count;
    (void)arguments;
}

bool os_program_exists(const char *name) {
    const char *folders = os_variable("PATH");
    while (folders && *folders) {
        size_t length = strcspn(folders, OS_PATH_LIST_SEPARATOR);
        Path path = path_join(path_of("%.*s", (int)length, folders).text, name);
        if (os_is_file(path.text) && access(path.text, X_OK) == 0) {
            return true;
        }
        folders += length + (folders[length] != '\0');
    }
    return false;
}

Path os_program_path(void) {
    return os_real_path("/proc/self/exe");
}
