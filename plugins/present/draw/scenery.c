/* Which sprites stand still. Those in and around the view are staged and sorted once, and each
 * frame then hands the same arrays to the renderer. */
#include "draw_plugin.h"
#include "scramble.h"

#include <tenon/draw3.h>
#include <tenon/material.h>
#include <tenon/sprite_clips.h>

enum {
    /* By then nothing is drawn between two ticks any more, or glides after a rollback. */
    TICKS_TO_SETTLE = 32,
    /* Fewer would not repay the filling of the shelf when they change. */
    LEAST_SPRITES = 64
};

/* How far the shelf reaches past each side of the view, as a part of the view. */
#define MARGIN 0.125F

static void settle(Scenery *scenery, uint64_t newest, uint32_t ticks) {
    scenery->ticks_left -= ticks;
    if (scenery->ticks_left <= 0) {
        scenery->settled = scenery->next_settled;
        scenery->next_settled = newest;
        scenery->ticks_left = TICKS_TO_SETTLE;
    }
}

/* Returns a signature of the batches that it found. A companion can change a sprite's look while
 * the world stands still, and a shape or a text has to be sorted together with its entity's sprite.
 */
static uint64_t find_batches(TnInstance *self) {
    Scenery *scenery = &self->scenery;
    uint64_t signature = 0;
    uint64_t newest = scenery->next_settled;
    map_clear(&scenery->batches);
    TN_EACH(batch, self->world, TN_READ(TnSprite), TN_READ(TnTransform), TN_WITHOUT(TnParent),
            TN_WITHOUT(TnAnimation), TN_WITHOUT(TnShading), TN_WITHOUT(TnSpriteClips),
            TN_WITHOUT(TnParallax), TN_WITHOUT(TnOverhead), TN_WITHOUT(TnBillboard),
            TN_WITHOUT(TnShape), TN_WITHOUT(TnText)) {
        uint64_t version = batch->count >= LEAST_SPRITES ? tn_batch_version(batch) : 0;
        newest = version > newest ? version : newest;
        if (version && version <= scenery->settled) {
            signature = scramble(signature, version);
            allocated(self, map_put(&scenery->batches, (uintptr_t)batch->entities, 1));
        }
    }
    settle(scenery, newest, tn_time(self->host)->ticks);
    return signature;
}

static bool holds(TnRect outer, TnRect inner) {
    return outer.x <= inner.x && inner.x + inner.width <= outer.x + outer.width &&
           outer.y <= inner.y && inner.y + inner.height <= outer.y + outer.height;
}

static TnRect with_margin(TnRect view) {
    TnVec2 margin = {view.width * MARGIN, view.height * MARGIN};
    return (TnRect){view.x - margin.x, view.y - margin.y, view.width + 2 * margin.x,
                    view.height + 2 * margin.y};
}

static bool shelf_serves(const TnInstance *self) {
    const Scenery *scenery = &self->scenery;
    bool serves = true;
    for (uint32_t space = 0; space < TN_COUNT(scenery->shelf.wanted); space++) {
        serves &= holds(scenery->shelf.wanted[space], self->views.spaces[space].visible);
    }
    ARRAY_EACH(image, scenery->images) {
        TnVec2 size = size_of_image(self, image->asset);
        serves &= size.x == image->size.x && size.y == image->size.y;
    }
    return serves;
}

void scenery_review(TnInstance *self) {
    Scenery *scenery = &self->scenery;
    uint64_t signature = find_batches(self);
    if (self->views.on_grid) {
        signature = scramble(signature, sort_word(grid_density(&self->views, TN_SPACE_WORLD)));
    }
    scenery->stale = signature != scenery->signature || !shelf_serves(self);
    if (!scenery->stale) {
        return;
    }
    scenery->signature = signature;
    shelf_clear(&scenery->shelf);
    scenery->images.count = 0;
    map_clear(&scenery->image_set);
    for (uint32_t space = 0; space < TN_COUNT(scenery->shelf.wanted); space++) {
        scenery->shelf.wanted[space] = with_margin(self->views.spaces[space].visible);
    }
}

bool scenery_has(const Scenery *scenery, const TnBatch *batch) {
    return map_get(&scenery->batches, (uintptr_t)batch->entities) != 0;
}

void scenery_note_image(TnInstance *self, TnAsset image, TnVec2 size) {
    Scenery *scenery = &self->scenery;
    if (!map_get(&scenery->image_set, image.id)) {
        allocated(self, map_put(&scenery->image_set, image.id, 1) &&
                            ARRAY_PUSH(scenery->images, (SizedImage){image, size}));
    }
}

void scenery_free(Scenery *scenery) {
    shelf_free(&scenery->shelf);
    map_free(&scenery->batches);
    map_free(&scenery->image_set);
    ARRAY_FREE(scenery->images);
}
