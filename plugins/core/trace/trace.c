/* --trace: every system, job and hook as a Chrome trace event. Without it, nothing is registered.
 */
#include "array.h"
#include "escape.h"
#include "hook_order.h"
#include "os/file.h"
#include "os/thread.h"
#include "pack_signs.h"

#include <errno.h>
#include <inttypes.h>
#include <tenon/log.h>
#include <tenon/plugin.h>
#include <tenon/time.h>

enum { MOST_DEPTH = 16, NAME_BYTES = 104 };

typedef struct Span {
    uint64_t began, ended;
    TnOwner owner;
    char name[NAME_BYTES]; /* a copy, as its plugin may be gone when it is written */
} Span;

typedef struct Thread {
    struct Thread *next;
    uint32_t number, depth;
    bool announced;
    Span open[MOST_DEPTH];
    OsMutex lock; /* over `ended`, which the main thread empties after each frame */
    ARRAY(Span) ended;
} Thread;

struct TnInstance {
    const TnHost *host;
    FILE *file;
    uint64_t origin;
    OsThreadLocal key;
    OsMutex lock; /* over `threads` */
    Thread *threads;
    _Atomic bool incomplete;
};

static Thread *this_thread(TnInstance *self) {
    Thread *thread = os_thread_local_get(self->key);
    if (thread) {
        return thread;
    }
    thread = calloc(1, sizeof *thread);
    if (!thread || !os_thread_local_set(self->key, thread)) {
        free(thread);
        return NULL;
    }
    os_lock(&self->lock);
    thread->next = self->threads;
    thread->number = thread->next ? thread->next->number + 1 : 0;
    self->threads = thread;
    os_unlock(&self->lock);
    return thread;
}

static void begin_span(Span *span, TnOwner owner, const char *name) {
    size_t length = strnlen(name, NAME_BYTES - 1);
    while (length && (name[length] & 0xc0) == 0x80) {
        length--; /* not in the middle of a character */
    }
    memcpy(span->name, name, length);
    span->name[length] = 0;
    span->owner = owner;
}

/* Spans that are nested deeper than MOST_DEPTH are counted, and not written. */
static void enter(TnInstance *self, Thread *thread, TnOwner owner, const char *name) {
    if (thread->depth < MOST_DEPTH) {
        begin_span(&thread->open[thread->depth], owner, name);
        thread->open[thread->depth].began = tn_time_now(self->host);
    }
    thread->depth++;
}

static void leave(TnInstance *self, Thread *thread) {
    thread->depth--;
    if (thread->depth >= MOST_DEPTH) {
        return;
    }
    thread->open[thread->depth].ended = tn_time_now(self->host);
    os_lock(&thread->lock);
    if (!ARRAY_PUSH(thread->ended, thread->open[thread->depth])) {
        self->incomplete = true;
    }
    os_unlock(&thread->lock);
}

static void observe(TnInstance *self, TnOwner owner, const char *name) {
    Thread *thread = this_thread(self);
    if (!thread) {
        self->incomplete = true;
    } else if (name) {
        enter(self, thread, owner, name);
    } else if (thread->depth) {
        leave(self, thread);
    }
}

static void write_text(FILE *file, const char *key, const char *text) {
    fprintf(file, ", \"%s\": \"", key);
    escape_print(file, text, AS_JSON);
    fputc('"', file);
}

/* In microseconds, and with a point in every locale. */
static void write_time(FILE *file, const char *key, uint64_t nanoseconds) {
    fprintf(file, ", \"%s\": %" PRIu64 ".%03" PRIu64, key, nanoseconds / 1000, nanoseconds % 1000);
}

static void write_thread(TnInstance *self, Thread *thread) {
    if (!thread->announced) {
        thread->announced = true;
        fprintf(self->file,
                ",\n{\"ph\": \"M\", \"pid\": 1, \"tid\": %u, \"name\": \"thread_name\", "
                "\"args\": {\"name\": \"%s%.0u\"}}",
                thread->number + 1, thread->number ? "worker " : "main", thread->number);
    }
    ARRAY_EACH(span, thread->ended) {
        fprintf(self->file, ",\n{\"ph\": \"X\", \"pid\": 1, \"tid\": %u", thread->number + 1);
        write_text(self->file, "name", span->name);
        write_text(self->file, "cat", tn_host_owner(self->host, span->owner).name);
        write_time(self->file, "ts", span->began - self->origin);
        write_time(self->file, "dur", span->ended - span->began);
        fputc('}', self->file);
    }
    thread->ended.count = 0;
}

static TnResult write_ended(TnInstance *self, TnError *error) {
    os_lock(&self->lock);
    for (Thread *thread = self->threads; thread; thread = thread->next) {
        os_lock(&thread->lock);
        write_thread(self, thread);
        os_unlock(&thread->lock);
    }
    os_unlock(&self->lock);
    if (fflush(self->file) != 0) {
        return tn_fail(error, TN_FAILED, "%s: cannot write the trace: %s",
                       tn_config_text(self->host, "trace"), strerror(errno));
    }
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    const char *path = tn_config_text(host, "trace");
    if (!*path || tn_host_purpose(host) != TN_PURPOSE_RUN) {
        return TN_OK;
    }
    if (!os_thread_local_create(&self->key)) {
        return tn_out_of_memory(error);
    }
    self->host = host;
    self->origin = tn_time_now(host);
    self->file = os_open_stream(path, OS_WRITE);
    if (!self->file) {
        return tn_fail(error, TN_FAILED, "%s: cannot write the trace: %s", path, strerror(errno));
    }
    /* A bare list, which viewers accept without its end, should a crash cut it short. */
    fputs("[{\"ph\": \"M\", \"pid\": 1, \"name\": \"process_name\", \"args\": {\"pid\": 1",
          self->file);
    write_text(self->file, "name", tn_config_text(host, "name"));
    fputs("}}", self->file);
    if (!this_thread(self)) {
        return tn_out_of_memory(error);
    }
    TN_TRY(tn_host_hook(host, TN_AT_FRAME_END, FRAME_END_WRITE_TRACE, write_ended, error));
    TN_TRY(tn_host_hook(host, TN_AT_FINISH, FINISH_WRITE_TRACE, write_ended, error));
    return tn_host_observe(host, observe, error);
}

static void teardown(TnInstance *self) {
    if (!self->host) {
        return;
    }
    if (self->file) {
        fputs("]\n", self->file);
        if (fclose(self->file) != 0 || self->incomplete) {
            tn_log(self->host, TN_LOG_WARNING, "the trace is incomplete: disk or memory ran out");
        }
    }
    for (Thread *thread = self->threads, *next; thread; thread = next) {
        next = thread->next;
        ARRAY_FREE(thread->ended);
        free(thread);
    }
    os_thread_local_destroy(self->key);
}

NOT_PACKED;

TN_PLUGIN("trace", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
          .teardown = teardown,
          TN_KEYS({"trace", .help = "writes Chrome trace events, for Perfetto",
                   .flag = "trace FILE.json", .kind = TN_CONFIG_TEXT}));
