/* Atomic replace. The bytes go to a draft beside the file, which is synced and then renamed over
 * it.
 *
 * A writer holds a lock on its draft until the rename, and the system drops the lock when a process
 * dies. So a draft that can be locked has no writer, even where process ids are used again or
 * belong to another container. */
#include "os/file.h"
#include "posix.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".tenon-"
#define DRAFT_SUFFIX ".tmp"

enum { MOST_ATTEMPTS = 100 };

typedef struct Replacement {
    const char *shown;      /* the path as the caller gave it */
    const char *target;     /* the same with its links followed */
    const struct stat *old; /* null if the file is new */
    const void *bytes;
    uint64_t length;
    bool sweeps;
} Replacement;

/* Tenon 1.0 takes no lock, and names a draft after its thread alone. */
static bool has_live_unlocked_writer(const char *name) {
    char *end;
    long thread = strtol(name + strlen(DRAFT_PREFIX), &end, 10);
    if (strcmp(end, DRAFT_SUFFIX) != 0 || thread <= 0 || thread > INT32_MAX) {
        return false;
    }
    return kill((pid_t)thread, 0) == 0 || errno != ESRCH;
}

static void remove_if_dead(int folder, const char *name) {
    if (fnmatch(DRAFT_PREFIX "[0-9]*" DRAFT_SUFFIX, name, 0) != 0 ||
        has_live_unlocked_writer(name)) {
        return;
    }
    int draft = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (draft < 0) {
        return;
    }
    if (flock(draft, LOCK_SH | LOCK_NB) == 0) {
        unlinkat(folder, name, 0);
    }
    close(draft);
}

static void remove_dead_drafts(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        remove_if_dead(dirfd(listing), entry->d_name);
    }
    closedir(listing);
}

/* False if another writer took the draft for dead in the moment before the lock. On a file system
 * with no locks nobody can lock it, so nobody removes it. */
static bool lock_draft(int draft) {
    if (flock(draft, LOCK_EX | LOCK_NB) != 0) {
        return errno != EWOULDBLOCK;
    }
    struct stat about;
    return fstat(draft, &about) == 0 && about.st_nlink > 0;
}

/* Returns its descriptor, or -1 with `errno` set. */
static int create_draft(const char *folder, mode_t mode, Path *path) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        *path = path_of("%s/" DRAFT_PREFIX "%d-%" PRIx64 DRAFT_SUFFIX, folder, (int)getpid(),
                        os_now() + (uint64_t)attempt);
        int draft = open(path->text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (draft < 0 && errno != EEXIST) {
            return -1;
        }
        if (draft >= 0 && lock_draft(draft)) {
            return draft;
        }
        if (draft >= 0) {
            unlink(path->text);
            close(draft);
        }
    }
    errno = EBUSY;
    return -1;
}

/* A rename survives a power cut only once its folder is on the disk. */
static void sync_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static TnResult write_through_draft(const Replacement *job, TnError *error) {
    Path folder = path_parent(job->target);
    if (job->sweeps) {
        /* First, as they may be what fills the disk. */
        remove_dead_drafts(folder.text);
    }
    Path draft_path;
    mode_t mode = job->old ? job->old->st_mode & 0777 : 0666;
    int draft = create_draft(folder.text, mode, &draft_path);
    if (draft < 0) {
        return posix_fail(job->shown, "write", error);
    }
    if (job->old) {
        fchmod(draft, mode); /* which the umask does not narrow */
    }
    TnResult result = TN_OK;
    if (posix_write_all(draft, job->bytes, job->length) && fsync(draft) == 0 &&
        rename(draft_path.text, job->target) == 0) {
        sync_folder(folder.text);
    } else {
        result = posix_fail(job->shown, "write", error);
        unlink(draft_path.text);
    }
    close(draft);
    return result;
}

static TnResult write_in_place(const Replacement *job, TnError *error) {
    int descriptor = open(job->shown, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return posix_fail(job->shown, "write", error);
    }
    bool written = posix_write_all(descriptor, job->bytes, job->length);
    TnResult result = written ? TN_OK : posix_fail(job->shown, "write", error);
    close(descriptor);
    return result;
}

/* Such a link may lead to a plain file, but whoever opened that would not see a replacement. */
static bool names_a_descriptor(const char *path) {
    return fnmatch("/dev/std*", path, FNM_PATHNAME) == 0 ||
           fnmatch("/dev/fd/*", path, FNM_PATHNAME) == 0 ||
           fnmatch("/proc/*/fd/*", path, FNM_PATHNAME) == 0;
}

static TnResult replace(Replacement job, TnError *error) {
    struct stat old;
    if (lstat(job.shown, &old) != 0) {
        job.target = job.shown;
        return write_through_draft(&job, error);
    }
    /* A device, a pipe and a link to nothing have no old contents to protect. */
    if (stat(job.shown, &old) != 0 || !S_ISREG(old.st_mode) || names_a_descriptor(job.shown)) {
        return write_in_place(&job, error);
    }
    Path target = os_real_path(job.shown);
    if (!*target.text || access(target.text, W_OK) != 0) {
        return posix_fail(job.shown, "write", error);
    }
    job.target = target.text;
    job.old = &old;
    return write_through_draft(&job, error);
}

TnResult os_replace(const char *path, const void *bytes, uint64_t length, TnError *error) {
    return replace((Replacement){path, .bytes = bytes, .length = length, .sweeps = true}, error);
}

TnResult os_replace_again(const char *path, const void *bytes, uint64_t length, TnError *error) {
    return replace((Replacement){path, .bytes = bytes, .length = length}, error);
}

bool os_delete(const char *path) {
    return os_remove(path);
}
