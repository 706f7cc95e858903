#include "os/process.h"

int os_run(const OsCommand *command, char **output) {
    if (output) {
        *output = NULL;
    }
    OsProcess process;
    if (os_process_start(&process, command, NULL) != TN_OK) {
        return -1;
    }
    os_process_wait(&process);
    int status = process.status;
    if (output) {
        *output = os_process_output(&process);
        status = *output ? status : -1;
    }
    os_process_close(&process);
    return status;
}
