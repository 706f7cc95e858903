/* A snapshot in memory that is used again and again. */
#ifndef SAVE_COMMON_KEPT_WORLD_H
#define SAVE_COMMON_KEPT_WORLD_H

#include "array.h"

#include <tenon/snapshot.h>

typedef ARRAY(uint8_t) KeptWorld;

static inline TnResult world_keep(const TnSnapshot *snapshot, KeptWorld *kept, TnError *error) {
    uint64_t length = tn_snapshot_write(snapshot, kept->items, kept->capacity);
    if (length > kept->capacity) {
        if (!ARRAY_RESERVE(*kept, length + length / 8)) {
            return tn_out_of_memory(error);
        }
        length = tn_snapshot_write(snapshot, kept->items, kept->capacity);
    }
    kept->count = (uint32_t)length;
    return TN_OK;
}

#endif
