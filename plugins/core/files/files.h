/* What the parts of the files plugin share. */
#ifndef FILES_H
#define FILES_H

#include "array.h"
#include "map.h"
#include "os/thread.h"

#include <tenon/files.h>

enum { MAX_FILE_MIB = 512 };
#define MAX_FILE_BYTES ((uint64_t)MAX_FILE_MIB << 20)

typedef struct Archive Archive;

typedef struct Mount {
    TnPath path;
    Archive *archive; /* null for a folder */
} Mount;

typedef struct Zip Zip;

/* Its errors give only the cause, and the caller puts the file's name before it. */
typedef struct ZipReader {
    TnResult (*open)(const char *path, Zip **opened, TnError *error);
    void (*close)(Zip *zip);
    bool (*has)(const Zip *zip, const char *path);
    bool (*find_in_any_case)(const Zip *zip, const char *path, TnPath *found);
    void (*each_path)(const Zip *zip, TnPathVisitor visit, void *data);
    TnResult (*read)(Zip *zip, const char *path, TnBytes *bytes, TnError *error);
} ZipReader;

/* Both texts are remembered names. */
typedef struct Record {
    const char *path, *system_path;
    uint64_t hash;
} Record;

typedef struct Subscriber {
    TnOwner owner;
    TnFileChanged changed;
} Subscriber;

struct TnInstance {
    const TnHost *host;
    ARRAY(Mount) mounts; /* fixed after setup */
    TnPath user_folder;
    ARRAY(Subscriber) subscribers;
    bool warned_of_archive;
    _Atomic bool warned_of_name;
    _Atomic uint64_t names_compared; /* in the search for other spellings of missing files */

    OsMutex lock; /* over the rest */
    ARRAY(Record *) records;
    uint32_t sorted_records; /* so many at the start are in the order of their paths */
    Map record_by_path;
    Map writes_by_folder;
};

/* path.c */
TnResult path_normalize(const char *beside, const char *path, TnPath *normal, TnError *error);
/* The same for a folder, which may be the top one: "". */
TnResult path_normalize_folder(const char *path, TnPath *normal, TnError *error);
/* False if the result is too long. */
bool path_append(const char *folder, const char *path, TnPath *joined);

/* zip.c */
TN_EXPORT extern const ZipReader zip_reader;

/* archive.c */
TnResult archive_open(const char *path, Archive **opened, TnError *error);
void archive_close(Archive *archive);
bool archive_has(const Archive *archive, const char *path);
bool archive_find_in_any_case(const Archive *archive, const char *path, TnPath *found);
void archive_each_path(const Archive *archive, TnPathVisitor visit, void *data);
TnResult archive_read(Archive *archive, const char *path, TnBytes *bytes, TnError *error);

/* mounts.c */
TnResult mounts_load(TnInstance *self, TnError *error);
void mounts_free(TnInstance *self);
const Mount *mounts_find(const TnInstance *self, const char *path);

/* letter_case.c */
/* Looks in every mount for a file whose path differs from `path` only in letter case. */
bool find_in_other_case(TnInstance *self, const char *path, TnPath *found);

/* portable.c */
/* For TN_AT_CHECK: warns of each file of the game that Windows cannot have. */
TnResult portable_check(TnInstance *self, TnError *error);
/* Before a player's file is written. A name that Windows forbids fails there, and warns here. */
TnResult portable_allow_write(TnInstance *self, const char *path, TnError *error);

/* list.c */
TnResult list_folder(TnInstance *self, const char *folder, TnPathVisitor visit, void *data,
                     TnError *error);

/* record.c */
void record_read(TnInstance *self, const Mount *mount, const char *path, uint64_t hash);
void record_each(TnInstance *self, TnFileVisitor visit, void *data);
TnResult record_subscribe(TnInstance *self, TnOwner owner, TnFileChanged changed, TnError *error);
void record_drop(TnInstance *self, TnOwner owner);
void record_changed(TnInstance *self, const char *path);
void records_free(TnInstance *self);

static inline TnResult fail_too_large(uint64_t length, TnError *error) {
    return tn_fail(error, TN_INVALID, "the file has %llu bytes, and the limit is %d MiB",
                   (unsigned long long)length, MAX_FILE_MIB);
}

#endif
