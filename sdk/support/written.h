/* For a plugin that gathers its pointers with read access, since most gatherings only read. */
#ifndef SUPPORT_WRITTEN_H
#define SUPPORT_WRITTEN_H

#include <tenon/scene.h>

/* Tells change detection that every `type` was written, and the transform beside it. */
static inline void note_written_with_transform(const TnWorld *world, const TnTypeDesc *type) {
    TN_EACH(batch, world, {type, TN_ACCESS_WRITE, 0},
            {TN_DESC(TnTransform), TN_ACCESS_WRITE | TN_ACCESS_OPTIONAL, 0}) {
        /* Being shown the batch is what counts. */
    }
}

#endif
