#include "os/thread.h"
#include "os/clock.h"
#include "win32.h"

#include <process.h>

/* As on Linux. It is only reserved, until it is used. */
enum { STACK_BYTES = 8 << 20 };

_Static_assert(sizeof(OsMutex) >= sizeof(SRWLOCK), "OsMutex is too small");
_Static_assert(sizeof(OsCondition) >= sizeof(CONDITION_VARIABLE), "OsCondition is too small");

OsThreadId os_thread_id(void) {
    return GetCurrentThreadId();
}

uint32_t os_core_count(void) {
    DWORD_PTR allowed = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? (uint32_t)__builtin_popcountll(allowed) : 1;
}

static unsigned WINAPI run_thread(void *data) {
    const OsThread *thread = data;
    thread->run(thread->data);
    return 0;
}

TnResult os_thread_start(OsThread *thread, void (*run)(void *data), void *data, TnError *error) {
    *thread = (OsThread){.run = run, .data = data};
    thread->handle = _beginthreadex(NULL, STACK_BYTES, run_thread, thread,
                                    STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle ? TN_OK
                          : tn_fail(error, TN_FAILED, "%.300s", win32_cause(GetLastError()).text);
}

void os_thread_join(OsThread *thread) {
    WaitForSingleObject((HANDLE)thread->handle, INFINITE);
    CloseHandle((HANDLE)thread->handle);
}

void os_lock(OsMutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void os_unlock(OsMutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void os_wait(OsCondition *condition, OsMutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

bool os_wait_until(OsCondition *condition, OsMutex *mutex, uint64_t deadline) {
    uint64_t now = os_now();
    if (now < deadline) {
        DWORD milliseconds = (DWORD)((deadline - now + 999999) / 1000000);
        SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, milliseconds,
                                  0);
    }
    return os_now() < deadline;
}

void os_wake_one(OsCondition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void os_wake_all(OsCondition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

bool os_thread_local_create(OsThreadLocal *local) {
    local->key = TlsAlloc();
    return local->key != TLS_OUT_OF_INDEXES;
}

void os_thread_local_destroy(OsThreadLocal local) {
    TlsFree((DWORD)local.key);
}

void *os_thread_local_get(OsThreadLocal local) {
    return TlsGetValue((DWORD)local.key);
}

bool os_thread_local_set(OsThreadLocal local, void *value) {
    return TlsSetValue((DWORD)local.key, value);
}
