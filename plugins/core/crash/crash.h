#ifndef CRASH_H
#define CRASH_H

#include <tenon/plugin.h>

enum { MOST_NESTED_WORK = 16 };

typedef struct Work {
    TnInstance *self; /* of the engine that it belongs to */
    TnOwner owner;
    const char *name;
} Work;

/* What one thread is in the middle of, outermost first. */
typedef struct WorkStack {
    uint32_t depth; /* may exceed what `work` holds */
    Work work[MOST_NESTED_WORK];
} WorkStack;

/* Catches fatal signals for as long as any instance asks. */
void signals_catch(TnInstance *self);
void signals_release(TnInstance *self);
/* This thread's. The first call also gives it a stack for signals. Null if memory ran out. */
WorkStack *signals_work_stack(void);

/* What a thread was doing. `stack` may be null, and `latest` speaks for a thread in no work. */
Work crash_innermost_work(const WorkStack *stack, TnInstance *latest);
/* Called in the handler. `work` has no name if the thread was in none. */
void crash_report(Work work, const char *signal, const char *meaning);

#endif
