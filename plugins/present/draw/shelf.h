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

/* What sprites must share, beside their depth, to be drawn together. */
typedef struct SpriteLook {
    TnAsset image;
    uint32_t style, material;
} SpriteLook;

/* Sorted items up to `end`: one figure, or sprites of one depth and look. */
typedef struct Bundle {
    const TnRenderSprite *sprites; /* null for a figure */
    SpriteLook look;
    uint32_t first, end;
} Bundle;

/* The index of a sprite's sort item is its place in `sprites` and `looks`. */
typedef struct Shelf {
    TnRect wanted[TN_SPACE_SCREEN + 1]; /* by space: what lies outside is left off */
    ARRAY(TnRenderSprite) sprites;
    ARRAY(SpriteLook) looks; /* its count is not kept */
    Sorter sorter;
    ARRAY(Bundle) bundles;
    ARRAY(TnRenderSprite) gathered; /* copies, for the bundles whose sprites did not lie in order */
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

void shelf_clear(Shelf *shelf);
/* These two give false if memory ran out. The second sorts the items, and makes the bundles. */
bool shelf_make_room(Shelf *shelf, uint32_t more_sprites);
bool shelf_finish(Shelf *shelf);
void shelf_free(Shelf *shelf);

#endif
