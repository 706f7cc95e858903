/* The hero's abilities: an icon, a cooldown sweep, the charges left and the key for each. */
#include "view.h"

#define RADIUS 30.0F
#define SPACING 78.0F

/* The time until it can be cast, and what part of the whole wait that is. */
static void draw_sweep(const TnPen *pen, TnVec2 at, const TnAbilityInfo *info) {
    bool recharging = info->charges == 0 && info->recharge_left > info->cooldown_left;
    double left = recharging ? info->recharge_left : info->cooldown_left;
    double whole = recharging ? info->recharge : info->cooldown;
    if (left <= 0 || whole <= 0) {
        return;
    }
    tn_draw_arc(pen, at, RADIUS, 0, -TN_PI / 2, -2 * TN_PI * (float)(left / whole),
                faded(tn_color(INK), 0.78F));
    if (whole >= 1) {
        char text[32];
        snprintf(text, sizeof text, "%.1f", left);
        draw_label(pen, text, at, 20, tn_color(PARCHMENT));
    }
}

static void draw_charges(const TnPen *pen, TnVec2 at, const TnAbilityInfo *info) {
    TnVec2 badge = {at.x + 0.8F * RADIUS, at.y - 0.8F * RADIUS};
    char text[16];
    snprintf(text, sizeof text, "%u", info->charges);
    tn_draw_circle(pen, badge, 13, tn_color(INK));
    float back = info->recharge > 0 ? 1 - (float)(info->recharge_left / info->recharge) : 1;
    tn_draw_arc(pen, badge, 12, 2.5F, -TN_PI / 2, 2 * TN_PI * back, tn_color(GOLD));
    draw_label(pen, text, badge, 14, tn_color(PARCHMENT));
}

/* The first key that is bound to the action. */
static void draw_key(const TnGame *game, const TnPen *pen, TnVec2 at, const char *action) {
    const char *keys = tn_input_binding(game->input, action);
    char key[32];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(keys, " "), keys);
    const char *text = strcmp(key, "mouse_left") == 0 ? "click" : key;
    float width = 12 + tn_draw_measure(game->draw, text, TN_TEXT_STYLE(.font_size = 14)).x;
    tn_draw_box(pen, (TnRect){at.x - width / 2, at.y + RADIUS - 6, width, 20}, 6, 0, tn_color(INK));
    draw_label(pen, text, tn_vec2(at.x, at.y + RADIUS + 4), 14, tn_color(PARCHMENT));
}

static void draw_slot(const TnGame *game, const TnWorld *world, const TnPen *pen, TnEntity hero,
                      const char *ability, TnVec2 at) {
    TnAbilityInfo info = tn_ability_info(game->abilities, world, hero, ability);
    const char *refusal = tn_ability_refusal(game->abilities, world, hero, ability, NULL);
    const char *casting = tn_cast_info(game->abilities, world, hero).ability;
    bool barred = refusal && (strcmp(refusal, "cost") == 0 || strcmp(refusal, "blocked") == 0);
    bool waiting = info.charges == 0 && info.recharge >= 1;
    bool in_use = casting && strcmp(casting, ability) == 0;
    tn_draw_circle(pen, at, RADIUS + 5, tn_color(INK));
    tn_draw_image(pen, find_spell(world, tn_name(game->host, ability)).icon, square(at, 2 * RADIUS),
                  tn_color(barred || (waiting && !in_use) ? 0x9090a8ff : 0xffffffff));
    if (!in_use) {
        draw_sweep(pen, at, &info);
    }
    tn_draw_ring(pen, at, RADIUS + 2, 3,
                 tn_color(in_use         ? PARCHMENT
                          : info.charges ? GOLD
                                         : 0x5a5078ff));
    if (info.max_charges > 1) {
        draw_charges(pen, at, &info);
    }
}

static void draw_action_bar(TnGame *game, const TnBatch *batch) {
    TnEntity hero = local_hero(game, batch->world);
    if (!hero.id || !state_is(game, "main")) {
        return;
    }
    TnPen pen = tn_screen_pen(game->draw, LAYER_HUD);
    TnVec2 at = {(SCREEN_WIDTH - SPACING * (SLOTS - 1)) / 2, SCREEN_HEIGHT - 56};
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        const char *ability = tn_ability_at(game->abilities, batch->world, hero, slot);
        if (ability) {
            draw_slot(game, batch->world, &pen, hero, ability, at);
            draw_key(game, &pen, at, slot_action(slot));
        }
        at.x += SPACING;
    }
}

void add_action_bar(TnGame *game) {
    TN_SYSTEM(game, "arena.action_bar", .run = draw_action_bar, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_READ(Match)));
}
