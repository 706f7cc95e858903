/* Says whose code crashed, before the process dies. */
#include "crash.h"

#include <tenon/log.h>

struct TnInstance {
    const TnHost *host;
};

Work crash_innermost_work(const WorkStack *stack, TnInstance *latest) {
    uint32_t depth = stack ? stack->depth : 0;
    if (!depth) {
        return (Work){.self = latest};
    }
    return stack->work[(depth < MOST_NESTED_WORK ? depth : MOST_NESTED_WORK) - 1];
}

void crash_report(Work work, const char *signal, const char *meaning) {
    const TnHost *host = work.self->host;
    if (work.name) {
        tn_log(host, TN_LOG_ERROR, "the plugin %s crashed in \"%s\" with %s (%s)",
               tn_host_owner(host, work.owner).name, work.name, signal, meaning);
    } else {
        tn_log(host, TN_LOG_ERROR, "a thread crashed outside any system, job or hook with %s (%s)",
               signal, meaning);
    }
}

static void observe(TnInstance *self, TnOwner owner, const char *name) {
    WorkStack *stack = signals_work_stack();
    if (!stack) {
        return;
    }
    if (!name) {
        stack->depth -= stack->depth != 0;
    } else if (stack->depth++ < MOST_NESTED_WORK) {
        stack->work[stack->depth - 1] = (Work){self, owner, name};
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    signals_catch(self);
    /* The host is about to report the end of this very call. */
    observe(self, host->owner, "setup");
    return tn_host_observe(host, observe, error);
}

TN_PLUGIN("crash", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
          .teardown = signals_release);
