#include "log.h"
#include "os/clock.h"
#include "os/environment.h"

enum { LONGEST_LINE = 2048, LONGEST_MODULE = 256 };

static const char *const level_names[] = {"trace", "debug", "info", "warning", "error", "off"};
static const char *const level_colours[] = {"2", "2", "32", "1;33", "1;31"};

void log_open(Log *log, TnInstance *self, TnLogSink terminal) {
    log->terminal = (Sink){.self = self, .write = terminal};
    log->colour = !terminal && os_wants_colour();
    log->host_level = TN_LOG_INFO;
    log->opened_at = os_now();
}

/* Further lines are indented, so that no name can pass for a line of the log. */
static void indent(char out[LONGEST_LINE * 3], const char *text) {
    for (; *text; text++) {
        *out++ = *text;
        if (*text == '\n') {
            *out++ = ' ';
            *out++ = ' ';
        }
    }
    *out = 0;
}

static void print_line(const Log *log, uint32_t level, const char *module, const char *text) {
    const char *name = level_names[level - TN_LOG_TRACE];
    char line[LONGEST_LINE * 3 + LONGEST_MODULE * 2];
    if (log->colour) {
        snprintf(line, sizeof line, "\033[%sm%s\033[0m [%s] %s\n",
                 level_colours[level - TN_LOG_TRACE], name, module, text);
    } else {
        snprintf(line, sizeof line, "%s [%s] %s\n", name, module, text);
    }
    os_print_error(line);
}

static void log_line(Log *log, uint32_t level, const char *module, const char *text) {
    level = level < TN_LOG_TRACE ? TN_LOG_TRACE : level;
    level = level > TN_LOG_ERROR ? TN_LOG_ERROR : level;
    const char *name = level_names[level - TN_LOG_TRACE];
    /* Names from files reach the log, and must not drive the terminal. */
    char line[LONGEST_LINE], shown[LONGEST_LINE * 3], who[LONGEST_MODULE];
    indent(shown, escape_copy(line, sizeof line, text, AS_MESSAGE));
    module = escape_copy(who, sizeof who, module, AS_LINE);
    os_lock_recursive(&log->lock);
    if (log->file) {
        uint64_t milliseconds = (os_now() - log->opened_at) / 1000000;
        fprintf(log->file, "%u.%03u %s [%s] %s\n", (unsigned)(milliseconds / 1000),
                (unsigned)(milliseconds % 1000), name, module, shown);
    }
    if (!log->terminal.write) {
        print_line(log, level, module, shown);
    }
    if (!log->in_sink) {
        log->in_sink = true;
        if (log->terminal.write) {
            log->terminal.write(log->terminal.self, level, module, line);
        }
        ARRAY_EACH(sink, log->sinks) {
            sink->write(sink->self, level, module, line);
        }
        log->in_sink = false;
    }
    os_unlock_recursive(&log->lock);
}

static void count_line(Log *log, uint32_t level) {
    if (level >= TN_LOG_ERROR) {
        log->errors++;
    } else if (level == TN_LOG_WARNING) {
        log->warnings++;
    }
}

void log_write(Log *log, uint32_t level, uint32_t least, const char *module, const char *text) {
    count_line(log, level);
    if (level >= least) {
        log_line(log, level, module, text);
    }
}

void log_host(Log *log, uint32_t level, const char *format, ...) {
    char text[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    count_line(log, level);
    HeldLine held = {level, log->configured ? NULL : strdup(text)};
    if (held.text && ARRAY_PUSH(log->held, held)) {
        return;
    }
    free(held.text);
    if (level >= log->host_level) {
        log_line(log, level, "host", text);
    }
}

void log_release_held(Log *log) {
    log->configured = true;
    ARRAY_EACH(held, log->held) {
        if (held->level >= log->host_level) {
            log_line(log, held->level, "host", held->text);
        }
        free(held->text);
    }
    ARRAY_FREE(log->held);
}

void log_close(Log *log) {
    log_release_held(log);
    if (log->file) {
        fclose(log->file);
    }
    ARRAY_FREE(log->sinks);
}

TnResult log_read_level(const TnYaml *node, uint32_t *level, TnError *error) {
    if (!node) {
        return TN_OK;
    }
    uint32_t index = TN_LOG_WARNING - TN_LOG_TRACE;
    if (!ascii_same(node->text, "warn")) {
        TN_TRY(yaml_table.get_keyword(node, level_names, TN_COUNT(level_names), &index, error));
    }
    *level = index + TN_LOG_TRACE;
    return TN_OK;
}

void log_set_file(Log *log, FILE *file) {
    os_lock_recursive(&log->lock);
    FILE *old = log->file;
    log->file = file;
    os_unlock_recursive(&log->lock);
    if (old) {
        fclose(old);
    }
}

bool log_add_sink(Log *log, Sink sink) {
    os_lock_recursive(&log->lock);
    bool added = ARRAY_PUSH(log->sinks, sink);
    os_unlock_recursive(&log->lock);
    return added;
}

void log_drop_sinks(Log *log, TnOwner owner) {
    os_lock_recursive(&log->lock);
    for (uint32_t i = log->sinks.count; i-- > 0;) {
        if (log->sinks.items[i].owner.id == owner.id) {
            ARRAY_REMOVE(log->sinks, i);
        }
    }
    os_unlock_recursive(&log->lock);
}
