#include "os/process.h"
#include "os/environment.h"
#include "os/file.h"
#include "text_builder.h"
#include "win32.h"

#include <io.h>
#include <wchar.h>

/* What `OsProcess.id` points to. */
typedef struct Child {
    HANDLE process, job;
} Child;

/* The status of a process that an exception ended has these bits. */
#define EXCEPTION_BITS 0xC0000000UL

/* A program splits its command line itself: a quote needs a backslash, and so does each backslash
 * before a quote. */
static void add_quoted(TextBuilder *line, const char *word) {
    builder_add(line, "%s\"", line->chars.count ? " " : "");
    for (const char *at = word; *at; at++) {
        char after_backslashes = at[strspn(at, "\\")];
        bool is_escaped = after_backslashes == '"' || after_backslashes == '\0';
        builder_add(line, "%s%c", is_escaped ? "\\" : "", *at);
    }
    builder_add(line, "\"");
}

static wchar_t *command_line(const OsCommand *command) {
    TextBuilder line = {0};
    for (const char *const *word = command->words; *word; word++) {
        add_quoted(&line, *word);
    }
    wchar_t *wide = line.failed ? NULL : win32_widen_copy(builder_text(&line));
    builder_free(&line);
    return wide;
}

/* This process's variables, with `variable` in place of any of its name. The caller frees them. */
static wchar_t *environment_with(const char *variable) {
    Wide added = win32_widen(variable);
    size_t name_length = wcscspn(added.text, L"=") + 1;
    wchar_t *own = GetEnvironmentStringsW();
    size_t length = 0;
    while (own && own[length]) {
        length += wcslen(own + length) + 1;
    }
    wchar_t *block = own ? calloc(length + wcslen(added.text) + 2, sizeof *block) : NULL;
    wchar_t *end = block;
    for (const wchar_t *entry = own; block && *entry; entry += wcslen(entry) + 1) {
        if (_wcsnicmp(entry, added.text, name_length) != 0) {
            end += wcslen(wcscpy(end, entry)) + 1;
        }
    }
    FreeEnvironmentStringsW(own);
    if (block) {
        wcscpy(end, added.text);
    }
    return block;
}

/* Only an .exe, since a batch file's arguments would be read by a shell. */
static Path find_program(const char *name) {
    const char *suffix = strrchr(path_name(name), '.');
    Path file = path_of("%s%s", name, suffix && _stricmp(suffix, ".exe") == 0 ? "" : ".exe");
    if (path_has_folder(name)) {
        return file;
    }
    for (const char *folders = os_variable("PATH"); folders && *folders;) {
        size_t length = strcspn(folders, OS_PATH_LIST_SEPARATOR);
        Path path = path_join(path_of("%.*s", (int)length, folders).text, file.text);
        if (length && os_is_file(path.text)) {
            return path;
        }
        folders += length + (folders[length] != '\0');
    }
    return (Path){""};
}

bool os_program_exists(const char *name) {
    return os_is_file(find_program(name).text);
}

static HANDLE inheritable(HANDLE handle) {
    HANDLE copy = NULL;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                    DUPLICATE_SAME_ACCESS);
    return copy;
}

static STARTUPINFOW redirect(const OsCommand *command, HANDLE output) {
    HANDLE nothing = win32_open("NUL", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, 0);
    HANDLE errors[] = {[OS_ERRORS_SHOWN] = GetStdHandle(STD_ERROR_HANDLE),
                       [OS_ERRORS_CAPTURED] = output,
                       [OS_ERRORS_DROPPED] = nothing};
    STARTUPINFOW start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = inheritable(command->in_background ? nothing : GetStdHandle(STD_INPUT_HANDLE)),
        .hStdOutput = inheritable(output),
        .hStdError = inheritable(errors[command->errors])};
    CloseHandle(nothing);
    return start;
}

HANDLE win32_make_job(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

/* It starts suspended, so that it has no child before it is in its job. Returns an error code. */
static DWORD spawn(Child *child, const OsCommand *command, HANDLE output) {
    Path program = find_program(command->words[0]);
    wchar_t *line = command_line(command);
    wchar_t *environment = command->variable ? environment_with(command->variable) : NULL;
    STARTUPINFOW start = redirect(command, output);
    PROCESS_INFORMATION made;
    DWORD flags = CREATE_UNICODE_ENVIRONMENT | CREATE_SUSPENDED |
                  (command->in_background ? CREATE_NEW_PROCESS_GROUP : 0);
    DWORD cause = *program.text ? ERROR_NOT_ENOUGH_MEMORY : ERROR_FILE_NOT_FOUND;
    if (*program.text && line && (environment || !command->variable)) {
        bool started = CreateProcessW(win32_path(program.text).text, line, NULL, NULL, TRUE, flags,
                                      environment, NULL, &start, &made);
        cause = started ? 0 : GetLastError();
    }
    if (!cause) {
        *child = (Child){made.hProcess, win32_make_job()};
        AssignProcessToJobObject(child->job, child->process);
        ResumeThread(made.hThread);
        CloseHandle(made.hThread);
    }
    CloseHandle(start.hStdInput);
    CloseHandle(start.hStdOutput);
    CloseHandle(start.hStdError);
    free(environment);
    free(line);
    return cause;
}

/* A file and not a pipe, so that the child never waits for a reader. `tmpfile` would make it at the
 * top of the drive, where a user may not write. */
static FILE *open_output(void) {
    wchar_t name[MAX_PATH];
    bool is_made = GetTempFileNameW(win32_path(os_temporary_folder().text).text, L"tn", 0, name);
    return is_made ? _wfopen(name, L"w+bTDN") : NULL;
}

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

TnResult os_process_start(OsProcess *process, const OsCommand *command, TnError *error) {
    *process = (OsProcess){.output = open_output(), .in_background = command->in_background};
    DWORD cause = process->output ? ERROR_NOT_ENOUGH_MEMORY : ERROR_CANNOT_MAKE;
    Child *child = process->output ? malloc(sizeof *child) : NULL;
    if (child) {
        cause = spawn(child, command, handle_of(process->output));
    }
    if (!cause) {
        process->id = (intptr_t)child;
        return TN_OK;
    }
    free(child);
    os_process_close(process);
    return tn_fail(error, TN_FAILED, "cannot start %s: %.300s", command->words[0],
                   win32_cause(cause).text);
}

static void reap(OsProcess *process, DWORD milliseconds) {
    Child *child = (Child *)process->id;
    if (!child || WaitForSingleObject(child->process, milliseconds) == WAIT_TIMEOUT) {
        return;
    }
    DWORD status = EXCEPTION_BITS;
    GetExitCodeProcess(child->process, &status);
    process->status = status & EXCEPTION_BITS ? -1 : (int)status;
    process->id = 0;
    CloseHandle(child->process);
    CloseHandle(child->job);
    free(child);
}

bool os_process_has_ended(OsProcess *process) {
    reap(process, 0);
    return process->id == 0;
}

void os_process_wait(OsProcess *process) {
    reap(process, INFINITE);
}

char *os_process_output(OsProcess *process) {
    char *text = NULL;
    size_t length;
    SetFilePointer(handle_of(process->output), 0, NULL, FILE_BEGIN);
    win32_read_rest(handle_of(process->output), "the output", SIZE_MAX, &text, &length, NULL);
    return text;
}

void os_process_close(OsProcess *process) {
    if (process->id) {
        TerminateProcess(((Child *)process->id)->process, EXCEPTION_BITS);
        os_process_wait(process);
    }
    if (process->output) {
        fclose(process->output);
    }
    *process = (OsProcess){0};
}
