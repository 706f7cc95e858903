/* Less detail for a camera that is far out. Filtering mixes 2 by 2 texels, so where a pixel covers
 * dozens of them it costs the software renderer much and shows nothing. */
#include "view.h"

static bool is_far_out(const TnGame *game) {
    return tn_draw_info(game->draw).visible.width > 2.5F * SCREEN_WIDTH;
}

static bool while_far_out(TnGame *game, const TnWorld *world) {
    (void)world;
    return is_far_out(game);
}

TnPen world_pen(const TnGame *game, int32_t layer) {
    TnPen pen = tn_world_pen(game->draw, layer);
    pen.style = is_far_out(game) ? TN_STYLE_NEAREST : 0;
    return pen;
}

/* A level's zoom never changes, so nothing undoes this. */
static void coarsen(TnGame *game, const TnBatch *batch) {
    (void)game;
    TnSprite *sprite = TN_WRITES(batch, TnSprite);
    for (uint32_t i = 0; i < batch->count; i++) {
        sprite[i].filter = TN_FILTER_NEAREST;
    }
}

void add_distance(TnGame *game) {
    TN_SYSTEM(game, "arena.coarsen", .run = coarsen, .stage = TN_STAGE_UPDATE,
              .condition = while_far_out, .flags = TN_SYSTEM_SPLIT,
              TN_TERMS(TN_WRITE(TnSprite), TN_WITHOUT(TnProjectile)));
}
