/* A control's picture. It is faint, so that the game shows through, and stronger while held. */
#include "touch.h"

#define KNOB_SHARE 0.42F

static TnColor faded(TnColor color, float share) {
    color.a = (uint8_t)((float)color.a * share);
    return color;
}

/* The label shrinks until it fits. */
static void paint_label(const TnPen *pen, const char *label, Circle place, TnColor color) {
    TnTextStyle style = {.size = sizeof style,
                         .font_size = place.radius * 0.8F,
                         .align = TN_ALIGN_CENTER,
                         .vertical_align = TN_ALIGN_MIDDLE};
    float width = tn_draw_measure(pen->draw, label, &style).x, room = place.radius * 1.5F;
    style.font_size *= width > room ? room / width : 1;
    tn_draw_styled_text(pen, label, place.center, &style, color);
}

void control_paint(const TnInstance *self, const Control *control) {
    TnPen pen = tn_screen_pen(self->draw, 0);
    pen.space = TN_SPACE_WINDOW;
    Circle place = control_place(self, control);
    TnColor ink = faded(control->color, control->is_held ? 1 : 0.7F);
    TnColor shade = tn_color(0x00000050);
    tn_draw_circle(&pen, place.center, place.radius,
                   control->is_held ? faded(control->color, 0.3F) : shade);
    tn_draw_ring(&pen, place.center, place.radius, place.radius / 20, faded(ink, 0.8F));
    if (control->is_stick) {
        float travel = place.radius * (1 - KNOB_SHARE);
        place.center = tn_vec2_add(place.center, tn_vec2_scale(control->tilt, travel));
        place.radius *= KNOB_SHARE;
        tn_draw_circle(&pen, place.center, place.radius, faded(ink, 0.6F));
    }
    if (control->image.id) {
        float half = place.radius * 0.85F;
        TnRect square = {place.center.x - half, place.center.y - half, 2 * half, 2 * half};
        tn_draw_image(&pen, control->image, square, ink);
    }
    if (*control->label) {
        paint_label(&pen, control->label, place, ink);
    }
}
