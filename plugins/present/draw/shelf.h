/* Entities that were found to show, on their way to the canvas. */
#ifndef DRAW_SHELF_H
#define DRAW_SHELF_H

#include "affine.h"
#include "map.h"
#include "sort.h"

#include <tenon/draw.h>
#include <tenon/world.h>

/* Marks a sort item's index as one of a figure. */
#define FIGURE (1U << 31)

typedef struct StagedSprite {
    TnRenderSprite sprite;
    TnAsset image;
    uint32_t style, material;
} StagedSprite;

typedef struct Shelf {
    TnRect wanted[TN_SPACE_SCREEN + 1]; /* by space: what lies outside is left off */
    ARRAY(StagedSprite) sprites;
    Sorter sorter;
} Shelf;

typedef struct SizedImage {
    TnAsset asset;
    TnVec2 size; /* zero while it loads */
} SizedImage;

/* The sprites that stand still, on a shelf that is kept from frame to frame. */
typedef struct Scenery {
    Shelf shelf;
    bool stale;         /* this frame fills the shelf again */
    uint64_t signature; /* of the batches on it, and the grid that they were put on */
    Map batches;        /* the address of the entities of each */
    ARRAY(SizedImage) images;
    Map image_set;
    /* Batches with a version up to `settled` have not changed for a while. The next takes its place
     * in `ticks_left`. */
    uint64_t settled, next_settled;
    int64_t ticks_left;
} Scenery;

static inline bool sprite_reaches(const TnRenderSprite *sprite, TnRect area) {
    return rect_reaches(area, sprite->center, (fabsf(sprite->size.x) + fabsf(sprite->size.y)) / 2);
}

static inline void shelf_free(Shelf *shelf) {
    ARRAY_FREE(shelf->sprites);
    sorter_free(&shelf->sorter);
}

#endif
