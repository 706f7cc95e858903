/* Small helpers for drawing. */
#include "view.h"

TnColor faded(TnColor color, float opacity) {
    color.a = (uint8_t)((float)color.a * tn_clamp(opacity, 0, 1));
    return color;
}

TnRect square(TnVec2 center, float side) {
    return (TnRect){center.x - side / 2, center.y - side / 2, side, side};
}

float noise(uint64_t seed, uint32_t index) {
    uint64_t bits = (seed * 1021 + index + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 31) * 0xbf58476d1ce4e5b9;
    return (float)(bits >> 40) / 16777216.0F;
}

float life_spent(const Life *life) {
    return life->age < life->seconds ? life->age / life->seconds : 1;
}

TnVec2 drawn_position(const TnGame *game, const TnWorld *world, TnEntity entity) {
    const TnTransform *local = TN_GET(world, entity, TnTransform);
    TnTransform drawn = {0};
    if (local) {
        tn_scene_drawn_transforms(game->scene, &entity, local, TN_GET(world, entity, TnParent), 1,
                                  &drawn);
    }
    return drawn.position;
}

/* Centred, over a shadow that keeps it legible on anything. */
void draw_label(const TnPen *pen, const char *text, TnVec2 center, float size, TnColor color) {
    const TnTextStyle *style = TN_TEXT_STYLE(.font_size = size, .align = TN_ALIGN_CENTER,
                                             .vertical_align = TN_ALIGN_MIDDLE);
    TnColor shadow = faded(tn_color(INK), (float)color.a / 255);
    float drop = 1 + size / 24;
    tn_draw_styled_text(pen, text, tn_vec2(center.x + drop / 2, center.y + drop), style, shadow);
    tn_draw_styled_text(pen, text, center, style, color);
}

bool state_is(const TnGame *game, const char *state) {
    const char *top = tn_states_at(game->states, 0);
    return top && strcmp(top, state) == 0;
}
