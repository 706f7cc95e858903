/* What lies behind the menus of ui.yaml. It is in `core`, so it goes on moving in a pause. */
#include "view.h"

enum { EMBERS = 48 };

/* One entity of scene.yaml has this. */
typedef struct {
    TnAsset sigil, ember;
} Backdrop;
TN_COMPONENT(Backdrop, "arena.backdrop", TN_FIELD(Backdrop, sigil), TN_FIELD(Backdrop, ember));

static void draw_embers(const TnPen *pen, TnAsset image, double seconds) {
    TnRenderSprite embers[EMBERS];
    for (uint32_t i = 0; i < EMBERS; i++) {
        double laps = seconds * (0.05 + 0.1 * noise(i, 0)) + noise(i, 1);
        float risen = (float)(laps - (double)(uint64_t)laps);
        float size = 10 + 18 * noise(i, 2);
        TnVec2 at = {SCREEN_WIDTH * noise(i, 3) + 30 * tn_sin(9 * risen + (float)i),
                     (SCREEN_HEIGHT + 20) * (1 - risen)};
        embers[i] =
            (TnRenderSprite){at, {size, size}, .color = faded(tn_color(0xff9640ff), 1 - risen)};
    }
    tn_draw_sprites(pen, image, embers, EMBERS);
}

static void draw_progress(const TnPen *pen, const TnLoading *loading) {
    float done = loading->requested ? (float)loading->finished / (float)loading->requested : 1;
    TnVec2 center = {SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2};
    tn_draw_arc(pen, center, 70, 5, -TN_PI / 2, 2 * TN_PI * done, tn_color(GOLD));
    draw_label(pen, "Loading", center, 20, tn_color(PARCHMENT));
}

static void draw_overlay(TnGame *game, const TnBatch *batch) {
    const Backdrop *backdrop = TN_READS(batch, Backdrop);
    double seconds = tn_time(game->host)->total;
    TnPen pen = tn_screen_pen(game->draw, LAYER_OVERLAY);
    if (state_is(game, "loading")) {
        draw_progress(&pen, TN_READS(batch, TnLoading));
        bool is_online = *tn_net_address(game->net) != '\0';
        draw_label(&pen, is_online ? tn_net_text(game->net) : "",
                   tn_vec2(SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2 + 110), 20, tn_color(GOLD));
    } else if (!state_is(game, "main")) {
        bool title = state_is(game, "title");
        tn_draw_rect(&pen, (TnRect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
                     faded(tn_color(INK), title ? 0.25F : 0.65F));
        pen.style = TN_STYLE_ADDITIVE;
        TnRenderSprite sigil = {{SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2},
                                {690, 690},
                                (float)(seconds / 8),
                                .color = faded(tn_color(GOLD), 0.3F)};
        tn_draw_sprites(&pen, backdrop->sigil, &sigil, !title);
        draw_embers(&pen, backdrop->ember, seconds);
    }
}

void add_overlays(TnGame *game) {
    TN_SYSTEM(game, "arena.overlay", .run = draw_overlay, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_READ(Backdrop), TN_READ(TnLoading)));
}
