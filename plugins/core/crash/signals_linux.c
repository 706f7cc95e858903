/* Fatal signals. Handlers belong to the process, so the statics here are shared by all engines. */
#include "crash.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIGNAL_STACK_BYTES = 128 * 1024, SECONDS_TO_REPORT = 3 };

static const struct {
    int number;
    const char *name, *meaning;
} fatal[] = {
    {SIGSEGV, "SIGSEGV", "a bad pointer, or a stack overflow"},
    {SIGBUS, "SIGBUS", "memory that is not there"},
    {SIGFPE, "SIGFPE", "an integer division by zero, or one that overflows"},
    {SIGILL, "SIGILL", "an illegal instruction, or a trap"},
    {SIGABRT, "SIGABRT", "a failed assertion, or a call to abort"},
};

typedef struct Thread {
    WorkStack work;
    char signal_stack[SIGNAL_STACK_BYTES];
} Thread;

static struct {
    pthread_mutex_t lock;
    pthread_key_t thread_key;
    bool has_key;
    uint32_t users;
    struct sigaction previous[TN_COUNT(fatal)];
    TnInstance *_Atomic latest; /* speaks for threads that are in no engine's work */
    _Atomic int dying_of;
} process = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void restore_handlers(void) {
    for (uint32_t i = 0; i < TN_COUNT(fatal); i++) {
        sigaction(fatal[i].number, &process.previous[i], NULL);
    }
}

/* The crash may have left a lock held that the log needs. */
static void give_up_reporting(int number) {
    (void)number;
    sigset_t all;
    sigfillset(&all);
    restore_handlers();
    pthread_sigmask(SIG_UNBLOCK, &all, NULL);
    raise(process.dying_of);
}

static void report(int number) {
    const Thread *thread = process.has_key ? pthread_getspecific(process.thread_key) : NULL;
    Work work = crash_innermost_work(thread ? &thread->work : NULL, process.latest);
    for (uint32_t i = 0; work.self && i < TN_COUNT(fatal); i++) {
        if (fatal[i].number == number) {
            crash_report(work, fatal[i].name, fatal[i].meaning);
        }
    }
}

/* Then the signal goes to whoever had it before: as a rule nobody, and the process dies by it. */
static void handle(int number, siginfo_t *info, void *context) {
    (void)context;
    int none = 0;
    if (atomic_compare_exchange_strong(&process.dying_of, &none, number)) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up_reporting}, NULL);
        alarm(SECONDS_TO_REPORT);
        report(number);
        alarm(0);
    } else {
        sleep(SECONDS_TO_REPORT); /* another thread is reporting */
    }
    restore_handlers();
    /* A fault happens again on return, which shows a debugger or a sanitizer its true place. */
    if (info->si_code <= 0) {
        raise(number);
    }
}

static void free_thread(void *data) {
    Thread *thread = data;
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == thread->signal_stack) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    }
    free(thread);
}

WorkStack *signals_work_stack(void) {
    Thread *thread = process.has_key ? pthread_getspecific(process.thread_key) : NULL;
    if (thread || !process.has_key) {
        return thread ? &thread->work : NULL;
    }
    thread = malloc(sizeof *thread);
    if (!thread || pthread_setspecific(process.thread_key, thread) != 0) {
        free(thread);
        return NULL;
    }
    thread->work.depth = 0;
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE)) {
        sigaltstack(&(stack_t){.ss_sp = thread->signal_stack, .ss_size = SIGNAL_STACK_BYTES}, NULL);
    }
    return &thread->work;
}

void signals_catch(TnInstance *self) {
    pthread_mutex_lock(&process.lock);
    if (!process.has_key) {
        process.has_key = pthread_key_create(&process.thread_key, free_thread) == 0;
    }
    struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (uint32_t i = 0; !process.users && i < TN_COUNT(fatal); i++) {
        sigaction(fatal[i].number, &action, &process.previous[i]);
    }
    process.users++;
    process.latest = self;
    pthread_mutex_unlock(&process.lock);
}

void signals_release(TnInstance *self) {
    pthread_mutex_lock(&process.lock);
    if (process.latest == self) {
        process.latest = NULL;
    }
    if (--process.users == 0) {
        restore_handlers();
    }
    pthread_mutex_unlock(&process.lock);
}
