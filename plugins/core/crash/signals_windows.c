/* Exceptions that nothing handles. The filter for them belongs to the process, so the statics here
 * are shared by all engines. */
#include "crash.h"
#include "os/thread.h"
#include "os/windows/win32.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { HANDLER_STACK_BYTES = 128 * 1024, MILLISECONDS_TO_REPORT = 3000 };

/* STATUS_FATAL_APP_EXIT, and the code with which Microsoft's C++ throws. */
#define ABORTED 0x40000015UL
#define THROWN 0xE06D7363UL

static const struct {
    DWORD code;
    const char *name, *meaning;
} fatal[] = {
    {EXCEPTION_ACCESS_VIOLATION, "EXCEPTION_ACCESS_VIOLATION", "a bad pointer"},
    {EXCEPTION_STACK_OVERFLOW, "EXCEPTION_STACK_OVERFLOW", "a stack overflow"},
    {EXCEPTION_IN_PAGE_ERROR, "EXCEPTION_IN_PAGE_ERROR", "memory that is not there"},
    {EXCEPTION_INT_DIVIDE_BY_ZERO, "EXCEPTION_INT_DIVIDE_BY_ZERO", "an integer division by zero"},
    {EXCEPTION_INT_OVERFLOW, "EXCEPTION_INT_OVERFLOW", "an integer division that overflows"},
    {EXCEPTION_ILLEGAL_INSTRUCTION, "EXCEPTION_ILLEGAL_INSTRUCTION",
     "an illegal instruction, or a trap"},
    {ABORTED, "SIGABRT", "a failed assertion, or a call to abort"},
    {THROWN, "an exception of C++", "nothing caught it"},
};

static struct {
    OsMutex lock;
    DWORD thread_key;
    bool has_key;
    uint32_t users;
    LPTOP_LEVEL_EXCEPTION_FILTER previous;
    void (*previous_abort)(int number);
    TnInstance *_Atomic latest; /* speaks for threads that are in no engine's work */
    _Atomic DWORD dying_of;
} process;

/* The crash may have left a lock held that the log needs. */
static void CALLBACK give_up_reporting(void *data, BOOLEAN fired) {
    (void)data;
    (void)fired;
    TerminateProcess(GetCurrentProcess(), process.dying_of);
}

static void report(DWORD code) {
    const WorkStack *stack = process.has_key ? FlsGetValue(process.thread_key) : NULL;
    Work work = crash_innermost_work(stack, process.latest);
    Path unknown = path_of("the exception 0x%lX", code);
    const char *name = unknown.text, *meaning = "nothing handled it";
    for (uint32_t i = 0; i < TN_COUNT(fatal); i++) {
        if (fatal[i].code == code) {
            name = fatal[i].name;
            meaning = fatal[i].meaning;
        }
    }
    if (work.self) {
        crash_report(work, name, meaning);
    }
}

/* Then the exception goes to whoever had it before, or else to the system. */
static LONG WINAPI handle(EXCEPTION_POINTERS *exception) {
    DWORD none = 0, code = exception->ExceptionRecord->ExceptionCode;
    if (atomic_compare_exchange_strong(&process.dying_of, &none, code)) {
        HANDLE timer = NULL;
        CreateTimerQueueTimer(&timer, NULL, give_up_reporting, NULL, MILLISECONDS_TO_REPORT, 0, 0);
        report(code);
        DeleteTimerQueueTimer(NULL, timer, NULL);
    } else {
        Sleep(MILLISECONDS_TO_REPORT); /* another thread is reporting */
    }
    return process.previous ? process.previous(exception) : EXCEPTION_CONTINUE_SEARCH;
}

/* So that an abort takes the way of every other crash. */
static void raise_abort(int number) {
    (void)number;
    /* NOLINTNEXTLINE(bugprone-signal-handler): `abort` calls this, on its own thread. */
    RaiseException(ABORTED, EXCEPTION_NONCONTINUABLE, 0, NULL);
}

WorkStack *signals_work_stack(void) {
    WorkStack *stack = process.has_key ? FlsGetValue(process.thread_key) : NULL;
    if (stack || !process.has_key) {
        return stack;
    }
    stack = calloc(1, sizeof *stack);
    if (!stack || !FlsSetValue(process.thread_key, stack)) {
        free(stack);
        return NULL;
    }
    SetThreadStackGuarantee(&(ULONG){HANDLER_STACK_BYTES});
    return stack;
}

void signals_catch(TnInstance *self) {
    os_lock(&process.lock);
    if (!process.has_key) {
        /* The key outlives the engines, so this module must too. */
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                           (const wchar_t *)(const void *)fatal, &(HMODULE){NULL});
        process.thread_key = FlsAlloc(free);
        process.has_key = process.thread_key != FLS_OUT_OF_INDEXES;
    }
    if (process.users++ == 0) {
        process.previous = SetUnhandledExceptionFilter(handle);
        process.previous_abort = signal(SIGABRT, raise_abort);
    }
    process.latest = self;
    os_unlock(&process.lock);
}

void signals_release(TnInstance *self) {
    os_lock(&process.lock);
    if (process.latest == self) {
        process.latest = NULL;
    }
    if (--process.users == 0) {
        SetUnhandledExceptionFilter(process.previous);
        signal(SIGABRT, process.previous_abort);
    }
    os_unlock(&process.lock);
}
