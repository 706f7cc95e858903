#include "os.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS = 1000000000 };

/* The host's one global, as signals belong to the process. Only `tn_main` uses it. */
static _Atomic uint64_t interrupted; /* when it first was, or 0 */

uint64_t os_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

void os_sleep_until(uint64_t nanoseconds) {
    struct timespec until = {(time_t)(nanoseconds / NANOSECONDS),
                             (long)(nanoseconds % NANOSECONDS)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR && !interrupted) {
    }
}

void os_join(char out[PATH_BYTES], const char *folder, const char *path) {
    bool alone = path[0] == '/' || !*folder || strcmp(folder, ".") == 0;
    const char *slash = alone || folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(out, PATH_BYTES, "%s%s%s", alone ? "" : folder, slash, path) >= PATH_BYTES) {
        out[0] = 0;
    }
}

void os_parent(char *path) {
    char *slash = strrchr(path, '/');
    if (slash) {
        slash[slash == path] = 0;
    } else {
        memcpy(path, ".", 2);
    }
}

void os_folder_name(char out[PATH_BYTES], const char *folder) {
    char real[PATH_BYTES];
    const char *slash = realpath(folder, real) ? strrchr(real, '/') : NULL;
    snprintf(out, PATH_BYTES, "%s", slash ? slash + 1 : "");
}

bool os_is_file(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && !S_ISDIR(about.st_mode);
}

bool os_is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

void os_list(const char *folder, bool (*visit)(void *data, const char *name), void *data) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, versionsort);
    bool going = true;
    for (int i = 0; i < count; i++) {
        going = going && visit(data, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

static TnResult fail_on(const char *path, const char *verb, TnError *error) {
    return tn_fail(error, errno == ENOENT ? TN_NOT_FOUND : TN_FAILED, "%s: cannot %s it: %s", path,
                   verb, strerror(errno));
}

/* Reads to the end rather than trusting the size, so that a pipe works too. */
static TnResult read_all(int file, const char *path, size_t limit, char **bytes, size_t *length,
                         TnError *error) {
    for (size_t capacity = 0;;) {
        if (*length > limit) {
            return tn_fail(error, TN_INVALID, "%s:1:1: the file is over the limit of %zu MiB", path,
                           limit >> 20);
        }
        if (*length == capacity) {
            capacity = !capacity ? 16384 : capacity * 4 > limit ? limit + 1 : capacity * 4;
            char *grown = realloc(*bytes, capacity);
            if (!grown) {
                return tn_out_of_memory(error);
            }
            *bytes = grown;
        }
        ssize_t got = read(file, *bytes + *length, capacity - *length);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return got ? fail_on(path, "read", error) : TN_OK;
        }
        *length += got > 0 ? (size_t)got : 0;
    }
}

TnResult os_read(const char *path, size_t limit, char **bytes, size_t *length, TnError *error) {
    *bytes = NULL;
    *length = 0;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return fail_on(path, "read", error);
    }
    TnResult result = read_all(file, path, limit, bytes, length, error);
    close(file);
    if (result != TN_OK) {
        free(*bytes);
        *bytes = NULL;
    }
    return result;
}

TnResult os_replace(const char *path, const char *text, TnError *error) {
    /* A device, a pipe or a link, such as /dev/stdout, is written through and not replaced. */
    struct stat about;
    bool direct = lstat(path, &about) == 0 && !S_ISREG(about.st_mode);
    char draft[PATH_BYTES + 64];
    snprintf(draft, sizeof draft, "%s.%d-%llx", path, getpid(), (unsigned long long)os_now());
    FILE *file = direct ? fopen(path, "we") : fopen(draft, "wxe");
    if (!file) {
        return fail_on(path, "write", error);
    }
    bool written = fputs(text, file) >= 0 && fflush(file) == 0 && (direct || !fsync(fileno(file)));
    written = fclose(file) == 0 && written;
    if (written && (direct || rename(draft, path) == 0)) {
        return TN_OK;
    }
    TnResult result = fail_on(path, "write", error);
    unlink(draft);
    return result;
}

void os_make_parents(const char *path) {
    char folder[PATH_BYTES];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
}

bool os_settings_folder(char out[PATH_BYTES]) {
    const char *xdg = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (xdg && xdg[0] == '/') {
        os_join(out, xdg, "tenon");
    } else if (home && *home) {
        os_join(out, home, ".config/tenon");
    } else {
        out[0] = 0;
    }
    return out[0] != 0;
}

void os_stock_folder(char out[PATH_BYTES]) {
    Dl_info library;
    char folder[PATH_BYTES] = ".";
    if (dladdr((const void *)&interrupted, &library) && realpath(library.dli_fname, folder)) {
        os_parent(folder);
    }
    os_join(out, folder, "tenon/plugins");
    if (!os_is_folder(out)) {
        os_join(out, folder, "plugins");
    }
}

bool os_wants_colour(void) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

/* The C library hands out its built-in C locale here, so these neither allocate nor fail. */
double os_parse_number(const char *text) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    double value = strtod_l(text, NULL, plain);
    freelocale(plain);
    return value;
}

void os_format_number(char out[32], double value) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    snprintf(out, 32, "%.15g", value);
    if (strtod(out, NULL) != value) {
        snprintf(out, 32, "%.17g", value);
    }
    uselocale(previous);
    freelocale(plain);
}

TnResult os_copy_library(const char *path, char copy[PATH_BYTES], TnError *error) {
    int from = open(path, O_RDONLY | O_CLOEXEC);
    if (from < 0) {
        return fail_on(path, "read", error);
    }
    const char *folder = getenv("TMPDIR"), *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    /* The process id lets a later run tell the copies that a dead process left. */
    snprintf(copy, PATH_BYTES, "%s/tenon-copy-%d-XXXXXX-%s", folder && *folder ? folder : "/tmp",
             getpid(), name);
    int to = mkostemps(copy, (int)strlen(name) + 1, O_CLOEXEC);
    ssize_t sent = to < 0 ? -1 : 1;
    while (sent > 0) {
        sent = sendfile(to, from, NULL, 1 << 30);
    }
    TnResult result = sent < 0 ? fail_on(copy, "write", error) : TN_OK;
    close(from);
    if (to >= 0) {
        close(to);
        if (result != TN_OK) {
            unlink(copy);
        }
    }
    return result;
}

TnResult os_open_library(const char *path, void **library, TnError *error) {
    int flags = RTLD_NOW | RTLD_LOCAL;
#ifdef KEEP_PLUGINS_MAPPED
    flags |= RTLD_NODELETE;
#endif
    /* Given a bare name, dlopen would search the system's folders. */
    char explicit[PATH_BYTES + 2];
    snprintf(explicit, sizeof explicit, "%s%s", strchr(path, '/') ? "" : "./", path);
    *library = dlopen(explicit, flags);
    if (*library) {
        return TN_OK;
    }
    const char *why = dlerror();
    size_t length = strlen(explicit);
    why += strncmp(why, explicit, length) == 0 && why[length] == ':' ? length + 2 : 0;
    return tn_fail(error, TN_FAILED, "%s; install or link what it lacks", why);
}

void *os_library_symbol(void *library, const char *name) {
    return dlsym(library, name);
}

void os_close_library(void *library) {
    dlclose(library);
}

/* One request may arrive twice, as when it is sent to a process and to its group. */
static void note_interrupt(int number) {
    if (!interrupted) {
        interrupted = os_now();
    } else if (os_now() - interrupted > NANOSECONDS / 4) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void os_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    interrupted = 0;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool os_interrupted(void) {
    return interrupted != 0;
}
