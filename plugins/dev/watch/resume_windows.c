/* A process cannot replace itself on Windows. So the first one only supervises: it runs the command
 * as a child, and again whenever that ends with a status that asks for it. What a child hands over
 * is in a temporary folder. The filter for exceptions belongs to the process, as do the statics. */
#include "resume.h"

#include "os/environment.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/match.h"
#include "os/process.h"
#include "os/windows/win32.h"

#include <stdlib.h>

/* It holds the digit of a Start, and then the folder. */
#define VARIABLE "TENON_RESUME"

/* With a Start added. No command ends with such a status of its own. */
enum { RESTART_STATUS = 0x7e4e00 };

static struct {
    bool is_armed, restarts_at_unload;
    LPTOP_LEVEL_EXCEPTION_FILTER previous;
    Path snapshot, draft, files;
} process;

static void name_files(const char *folder) {
    process.snapshot = path_join(folder, "snapshot");
    process.draft = path_join(folder, "draft");
    process.files = path_join(folder, "files");
}

void resume_now(Start why) {
    if (process.is_armed) {
        TerminateProcess(GetCurrentProcess(), RESTART_STATUS + why);
    }
}

void resume_after_shutdown(void) {
    process.restarts_at_unload = true;
}

static LONG WINAPI handle(EXCEPTION_POINTERS *exception) {
    (void)exception;
    resume_now(START_AFTER_FAULT);
    return EXCEPTION_CONTINUE_SEARCH;
}

/* Ctrl-C reaches the child too, and this process ends when that does. */
static BOOL WINAPI leave_to_child(DWORD event) {
    (void)event;
    return TRUE;
}

/* False if it did not start. The job ends the child if this process is killed. */
static bool run_child(HANDLE job, const char *folder, Start why, DWORD *status) {
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    SetEnvironmentVariableW(L"" VARIABLE, win32_widen(path_of("%d%s", why, folder).text).text);
    if (!CreateProcessW(win32_path(os_program_path().text).text, GetCommandLineW(), NULL, NULL,
                        TRUE, 0, NULL, NULL, &start, &child)) {
        return false;
    }
    AssignProcessToJobObject(job, child.hProcess);
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return true;
}

/* The Start that a child's status asks for, or -1. A C runtime may abort past every filter. */
static int restart_asked_by(DWORD status) {
    if (status >= RESTART_STATUS && status <= RESTART_STATUS + START_AFTER_CHANGE) {
        return (int)(status - RESTART_STATUS);
    }
    return status == STATUS_STACK_BUFFER_OVERRUN ? START_AFTER_FAULT : -1;
}

/* It returns only if the command cannot be started again. */
static void supervise(void) {
    Path folder = path_join(os_temporary_folder().text, "tenon-resume-");
    if (os_make_unique_folder(&folder, NULL) != TN_OK) {
        return;
    }
    HANDLE job = win32_make_job();
    DWORD status = 1;
    bool has_run = false;
    SetConsoleCtrlHandler(leave_to_child, TRUE);
    for (int why = START_FIRST; why >= 0 && run_child(job, folder.text, (Start)why, &status);) {
        has_run = true;
        why = restart_asked_by(status);
    }
    SetConsoleCtrlHandler(leave_to_child, FALSE);
    CloseHandle(job);
    name_files(folder.text);
    os_remove(process.snapshot.text);
    os_remove(process.draft.text);
    os_remove(process.files.text);
    os_remove_folder(folder.text);
    if (has_run) {
        exit((int)status);
    }
}

/* A debugger follows no child, and wants the crash for itself. */
Start resume_arm(void) {
    const char *inherited = os_variable(VARIABLE);
    if (!inherited && !process.is_armed && !is_being_debugged()) {
        supervise();
    }
    SetEnvironmentVariableW(L"" VARIABLE, NULL);
    if (!inherited) {
        return START_FIRST;
    }
    name_files(inherited + 1);
    process.is_armed = true;
    /* If no world comes to take the snapshot, the new build was no good one: wait for another. */
    process.restarts_at_unload = os_is_file(process.snapshot.text);
    process.previous = SetUnhandledExceptionFilter(handle);
    return (Start)(inherited[0] - '0');
}

/* The command that arms has no `teardown`, and no filter may outlive its code. */
__attribute__((destructor)) static void disarm(void) {
    if (process.restarts_at_unload) {
        fflush(NULL);
        resume_now(START_AFTER_FAULT);
    }
    if (process.is_armed) {
        SetUnhandledExceptionFilter(process.previous);
    }
}

static bool is_alive(DWORD id) {
    HANDLE other = OpenProcess(SYNCHRONIZE, FALSE, id);
    bool is_running = other && WaitForSingleObject(other, 0) == WAIT_TIMEOUT;
    if (other) {
        CloseHandle(other);
    }
    return is_running;
}

/* The host names a copy tenon-copy-PROCESS-NUMBER-FILE. The folder is this user's alone. */
static bool remove_if_dead_copy(void *folder, const char *name) {
    if (os_matches("tenon-copy-[1-9]*-*-*", name) &&
        !is_alive(strtoul(name + strlen("tenon-copy-"), NULL, 10))) {
        os_remove(path_join(folder, name).text);
    }
    return true;
}

void resume_remove_dead_copies(void) {
    Path folder = os_temporary_folder();
    os_list(folder.text, OS_ANY_ORDER, remove_if_dead_copy, folder.text, NULL);
}

bool resume_is_armed(void) {
    return process.is_armed;
}

/* As a temporary file, which the system keeps in memory where it can. */
static bool write_file(const char *path, DWORD access, DWORD disposition, const void *bytes,
                       uint64_t length) {
    HANDLE file = process.is_armed ? win32_open(path, access, disposition, FILE_ATTRIBUTE_TEMPORARY)
                                   : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    bool is_written = win32_write_all(file, bytes, length);
    CloseHandle(file);
    return is_written;
}

bool resume_keep(const void *bytes, uint64_t length) {
    return write_file(process.draft.text, GENERIC_WRITE, CREATE_ALWAYS, bytes, length) &&
           win32_move(process.draft.text, process.snapshot.text);
}

static char *read_file(const char *path, uint64_t *length) {
    char *bytes = NULL;
    size_t got = 0;
    if (process.is_armed) {
        os_read(path, SIZE_MAX, &bytes, &got, NULL);
    }
    *length = got;
    return bytes;
}

void *resume_take(uint64_t *length) {
    process.restarts_at_unload = false;
    return read_file(process.snapshot.text, length);
}

bool resume_forget_files(void) {
    return write_file(process.files.text, GENERIC_WRITE, CREATE_ALWAYS, "", 0);
}

bool resume_add_file(const char *path) {
    return write_file(process.files.text, FILE_APPEND_DATA, OPEN_ALWAYS, path, strlen(path) + 1);
}

char *resume_files(uint64_t *length) {
    return read_file(process.files.text, length);
}

bool is_being_debugged(void) {
    return IsDebuggerPresent();
}
