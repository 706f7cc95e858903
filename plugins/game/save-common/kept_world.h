/* A snapshot in memory that is used again and again. */
#ifndef SAVE_COMMON_KEPT_WORLD_H
#define SAVE_COMMON_KEPT_WORLD_H

#include "array.h"

#include <tenon/snapshot.h>

typedef ARRAY(uint8_t) KeptWorld;

typedef uint64_t (*WorldWriter)(const TnSnapshot *snapshot, void *bytes, uint64_t capacity);

static inline TnResult world_keep_by(WorldWriter write, const TnSnapshot *snapshot, KeptWorld *kept,
                                     TnError *error) {
    uint64_t length = write(snapshot, kept->items, kept->capacity);
    if (length > kept->capacity) {
        if (!ARRAY_RESERVE(*kept, length + length / 8)) {
            return tn_out_of_memory(error);
        }
        length = write(snapshot, kept->items, kept->capacity);
    }
    kept->count = (uint32_t)length;
    return TN_OK;
}

static inline TnResult world_keep(const TnSnapshot *snapshot, KeptWorld *kept, TnError *error) {
    return world_keep_by(tn_snapshot_write, snapshot, kept, error);
}

static inline TnResult world_keep_for_rollback(const TnSnapshot *snapshot, KeptWorld *kept,
                                               TnError *error) {
    return world_keep_by(tn_snapshot_keep, snapshot, kept, error);
}

#endif
