/* The hero's health, mana, cast and effects, and the state of the waves. */
#include "view.h"

#define BAR_WIDTH 250.0F
#define BANNER_SECONDS 2.2F
#define HINT_SECONDS 6.0F

static void draw_bar(const TnPen *pen, TnRect rect, double filled, uint32_t color) {
    TnRect inside = {rect.x + 3, rect.y + 3, (rect.width - 6) * (float)filled, rect.height - 6};
    tn_draw_box(pen, rect, 8, 0, tn_color(INK));
    if (inside.width >= 1) {
        tn_draw_box(pen, inside, 5, 0, tn_color(color));
        inside.height /= 2;
        tn_draw_box(pen, inside, 5, 0, tn_color(0xffffff28));
    }
}

static void draw_pool(const TnPen *pen, TnPoolLevel pool, TnRect rect, uint32_t color) {
    char text[32];
    snprintf(text, sizeof text, "%d / %d", (int)tn_clamp((float)pool.value + 0.5F, 0, 1e9F),
             (int)tn_clamp((float)pool.max, 0, 1e9F));
    draw_bar(pen, rect, pool.max > 0 ? pool.value / pool.max : 0, color);
    draw_label(pen, text, tn_vec2(rect.x + rect.width / 2, rect.y + rect.height / 2), 14,
               tn_color(PARCHMENT));
}

static void draw_effects(const TnGame *game, const TnWorld *world, const TnPen *pen,
                         TnEntity hero) {
    uint32_t count;
    const Look *looks = all_looks(world, &count);
    TnVec2 at = {44, 106};
    for (uint32_t i = 0; i < count; i++) {
        TnEffectInfo info =
            tn_effect_info(game->abilities, world, hero, tn_name_text(game->host, looks[i].effect));
        if (!info.stacks) {
            continue;
        }
        tn_draw_circle(pen, at, 22, tn_color(INK));
        tn_draw_image(pen, looks[i].icon, square(at, 34), tn_color(0xffffffff));
        float left = info.left < info.duration ? (float)(info.left / info.duration) : 1;
        tn_draw_arc(pen, at, 21, 3, -TN_PI / 2, 2 * TN_PI * left, tn_color(PARCHMENT));
        if (info.stacks > 1) {
            char text[16];
            snprintf(text, sizeof text, "%u", info.stacks);
            draw_label(pen, text, tn_vec2(at.x + 15, at.y + 14), 16, tn_color(GOLD));
        }
        at.x += 50;
    }
}

/* A cast fills the bar, and a channel drains it. */
static void draw_cast(const TnGame *game, const TnWorld *world, TnEntity hero) {
    TnCastInfo cast = tn_cast_info(game->abilities, world, hero);
    if (cast.ability && cast.duration > 0) {
        TnPen pen = tn_world_pen(game->draw, LAYER_BARS);
        TnVec2 at = drawn_position(game, world, hero);
        double left = cast.left < cast.duration ? cast.left / cast.duration : 1;
        draw_bar(&pen, (TnRect){at.x - 34, at.y + 28, 68, 12}, cast.channelling ? left : 1 - left,
                 GOLD);
    }
}

static void draw_hero(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    TnEntity hero = local_hero(game, world);
    const Actor *actor = TN_GET(world, hero, Actor);
    if (!actor) {
        return;
    }
    TnPen pen = tn_screen_pen(game->draw, LAYER_HUD);
    float flinch = actor->flinch;
    if (flinch > 0) {
        TnPen veil = tn_screen_pen(game->draw, LAYER_HUD - 1);
        veil.style = TN_STYLE_NEAREST;
        tn_draw_image(&veil, the_book(world).veil, (TnRect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
                      faded(tn_color(RED), 0.7F * flinch));
    }
    draw_pool(&pen, tn_pool_level(game->abilities, world, hero, "health"),
              (TnRect){20, 18, BAR_WIDTH, 28}, RED);
    draw_pool(&pen, tn_pool_level(game->abilities, world, hero, "mana"),
              (TnRect){20, 50, BAR_WIDTH - 40, 24}, BLUE);
    draw_effects(game, world, &pen, hero);
    draw_cast(game, world, hero);
}

/* The game starts with no menu, so the first wave also tells the keys. */
static void draw_banner(const TnPen *pen, const Match *match) {
    float shown = match->wave_age / BANNER_SECONDS;
    if (shown > 0 && shown < 1) {
        char text[32];
        snprintf(text, sizeof text, "Wave %u", match->wave);
        draw_label(pen, match->wave == match->last_wave ? "Last wave" : text,
                   tn_vec2(SCREEN_WIDTH / 2, 190 - 30 * shown), 56,
                   faded(tn_color(GOLD), 3 * tn_sin(TN_PI * shown)));
    }
    if (match->wave == 1 && match->wave_age < HINT_SECONDS) {
        draw_label(pen, "WASD moves  ·  the mouse aims  ·  Space pauses",
                   tn_vec2(SCREEN_WIDTH / 2, SCREEN_HEIGHT - 120), 20,
                   faded(tn_color(PARCHMENT), HINT_SECONDS - match->wave_age));
    }
}

static void draw_waves(TnGame *game, const TnBatch *batch) {
    const Match *match = TN_READS(batch, Match);
    if (!tn_alive(batch->world, match->hero)) {
        return;
    }
    TnPen pen = tn_screen_pen(game->draw, LAYER_HUD);
    uint32_t wave = match->wave < match->last_wave ? match->wave : match->last_wave;
    char text[64];
    tn_draw_box(&pen, (TnRect){SCREEN_WIDTH - 210, 18, 190, 60}, 10, 0,
                faded(tn_color(INK), 0.85F));
    snprintf(text, sizeof text, "Wave %u of %u", wave, match->last_wave);
    draw_label(&pen, text, tn_vec2(SCREEN_WIDTH - 115, 38), 20, tn_color(GOLD));
    snprintf(text, sizeof text, "%u left · %u slain", match->enemies, match->kills);
    draw_label(&pen, text, tn_vec2(SCREEN_WIDTH - 115, 62), 14, tn_color(PARCHMENT));

    if (state_is(game, "main")) {
        draw_banner(&pen, match);
    }
}

void add_hud(TnGame *game) {
    TN_SYSTEM(game, "arena.hero_hud", .run = draw_hero, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_READ(Match)));
    TN_SYSTEM(game, "arena.wave_hud", .run = draw_waves, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_READ(Match)));
}
