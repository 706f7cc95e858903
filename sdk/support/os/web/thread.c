/* A page has one thread, because more would need special headers from its server. */
#include "os/thread.h"

#include <stdlib.h>

OsThreadId os_thread_id(void) {
    return 1;
}

uint32_t os_core_count(void) {
    return 1;
}

TnResult os_thread_start(OsThread *thread, void (*run)(void *data), void *data, TnError *error) {
    *thread = (OsThread){.run = run, .data = data};
    return tn_fail(error, TN_UNSUPPORTED, "a page has only one");
}

void os_thread_join(OsThread *thread) {
    (void)thread;
}

void os_lock(OsMutex *mutex) {
    (void)mutex;
}

void os_unlock(OsMutex *mutex) {
    (void)mutex;
}

/* No other thread could end the wait. */
void os_wait(OsCondition *condition, OsMutex *mutex) {
    (void)condition;
    (void)mutex;
    abort();
}

void os_wake_one(OsCondition *condition) {
    (void)condition;
}

void os_wake_all(OsCondition *condition) {
    (void)condition;
}

bool os_thread_local_create(OsThreadLocal *local) {
    local->key = (uintptr_t)calloc(1, sizeof(void *));
    return local->key != 0;
}

void os_thread_local_destroy(OsThreadLocal local) {
    free((void *)local.key);
}

void *os_thread_local_get(OsThreadLocal local) {
    return *(void **)local.key;
}

bool os_thread_local_set(OsThreadLocal local, void *value) {
    *(void **)local.key = value;
    return true;
}
