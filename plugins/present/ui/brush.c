#include "brush.h"

#include <math.h>

#define CONTROL_RADIUS 0.4F

Brush brush_for(TnInstance *self, const Widget *widget) {
    return (Brush){.self = self,
                   .widget = widget,
                   .pen = tn_screen_pen(self->draw, TN_UI_LAYER),
                   .style = widget->style,
                   .em = widget->style.font_size,
                   .is_faded = !widget->enabled};
}

uint32_t state_of(const TnInstance *self, Spot spot) {
    bool is_hovered = same_spot(spot, self->hovered);
    if (!spot.widget->enabled) {
        return LOOK_DISABLED;
    }
    if (is_hovered && same_spot(spot, self->pressed)) {
        return LOOK_PRESSED;
    }
    if (spot.widget == self->typing.field) {
        return LOOK_FOCUS;
    }
    if (same_spot(spot, focused_spot(self))) {
        return is_hovered && !self->by_keys ? LOOK_HOVER : LOOK_FOCUS;
    }
    return is_hovered && !is_navigable(spot.widget) ? LOOK_HOVER : LOOK_NORMAL;
}

const Look *brush_enter_state(Brush *brush, uint32_t state) {
    const Widget *widget = brush->widget;
    const Look *look = look_of(widget, state);
    Style themed = widget->style;
    uint32_t own = widget->own_style;
    style_take_look(&themed, look);
    brush->style.font = own & OWN_FONT ? widget->style.font : themed.font;
    brush->style.font_size = own & OWN_FONT_SIZE ? widget->style.font_size : themed.font_size;
    brush->style.color = own & OWN_COLOR ? widget->style.color : themed.color;
    brush->style.accent = own & OWN_ACCENT ? widget->style.accent : themed.accent;
    brush->is_faded = state == LOOK_DISABLED && !(look && look->is_given);
    return look;
}

bool brush_clip(Brush *brush, TnRect rect) {
    TnRect old = brush->pen.clip.width > 0 ? brush->pen.clip : rect;
    float x = fmaxf(old.x, rect.x), y = fmaxf(old.y, rect.y);
    brush->pen.clip = (TnRect){x, y, fminf(old.x + old.width, rect.x + rect.width) - x,
                               fminf(old.y + old.height, rect.y + rect.height) - y};
    return brush->pen.clip.width > 0 && brush->pen.clip.height > 0;
}

static uint8_t mix_channel(uint8_t from, uint8_t to, float amount) {
    return (uint8_t)(tn_lerp(from, to, amount) + 0.5F);
}

TnColor mix(TnColor from, TnColor to, float amount) {
    return (TnColor){mix_channel(from.r, to.r, amount), mix_channel(from.g, to.g, amount),
                     mix_channel(from.b, to.b, amount), mix_channel(from.a, to.a, amount)};
}

TnColor faded(TnColor color, float opacity) {
    color.a = mix_channel(0, color.a, opacity);
    return color;
}

TnColor as_enabled(const Brush *brush, TnColor color) {
    return brush->is_faded ? faded(color, 0.4F) : color;
}

TnVec2 centre_of(TnRect rect) {
    return tn_vec2(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

void box(const Brush *brush, TnRect rect, float radius, float outline, TnColor color) {
    if (color.a && rect.width > 0 && rect.height > 0) {
        radius = fminf(radius, fminf(rect.width, rect.height) / 2);
        tn_draw_box(&brush->pen, rect, radius, outline, as_enabled(brush, color));
    }
}

/* The picture's rectangle, cut to its image. It has no width while that loads. */
static TnRect texels_of(const Brush *brush, Picture picture) {
    const TnImage *image =
        picture.image.id ? tn_image_get(brush->self->assets, picture.image) : NULL;
    if (!image) {
        return (TnRect){0};
    }
    TnRect whole = {0, 0, (float)image->width, (float)image->height}, source = picture.source;
    if (source.width < 1 || source.x >= whole.width || source.y >= whole.height) {
        return whole;
    }
    source.width = fminf(source.width, whole.width - source.x);
    source.height = fminf(source.height, whole.height - source.y);
    return source;
}

static bool is_pixel_art(const Brush *brush) {
    return brush->style.theme && brush->style.theme->nearest;
}

static void stretch(const Brush *brush, Picture picture, TnRect texels, TnRect rect) {
    if (texels.width < 1 || texels.height < 1 || rect.width <= 0 || rect.height <= 0) {
        return;
    }
    TnPen pen = brush->pen;
    pen.style |= is_pixel_art(brush) ? TN_STYLE_NEAREST : 0U;
    TnRenderSprite sprite = {.center = centre_of(rect),
                             .size = {rect.width, rect.height},
                             .color = as_enabled(brush, picture.tint),
                             .source_x = (uint16_t)texels.x,
                             .source_y = (uint16_t)texels.y,
                             .source_width = (uint16_t)texels.width,
                             .source_height = (uint16_t)texels.height};
    tn_draw_sprites(&pen, picture.image, &sprite, 1);
}

/* The four lines that cut one side of a nine-slice, in the image and on the screen. */
typedef struct Cuts {
    float texels[4], units[4];
} Cuts;

/* `before` and `after` keep their size, unless the rectangle is too small for both. */
static Cuts cut_side(TnVec2 texels, TnVec2 units, float before, float after, float scale) {
    before = fminf(floorf(before), texels.y);
    after = fminf(floorf(after), texels.y - before);
    scale = before + after > 0 ? fminf(scale, units.y / (before + after)) : scale;
    float texel_end = texels.x + texels.y, end = units.x + units.y;
    return (Cuts){{texels.x, texels.x + before, texel_end - after, texel_end},
                  {units.x, units.x + before * scale, end - after * scale, end}};
}

static void paint_nine_slice(const Brush *brush, const Look *look, TnRect rect) {
    TnRect texels = texels_of(brush, look->picture);
    float scale = brush->style.theme->scale;
    Cuts x = cut_side(tn_vec2(texels.x, texels.width), tn_vec2(rect.x, rect.width),
                      look->slice[SLICE_LEFT], look->slice[SLICE_RIGHT], scale);
    Cuts y = cut_side(tn_vec2(texels.y, texels.height), tn_vec2(rect.y, rect.height),
                      look->slice[SLICE_TOP], look->slice[SLICE_BOTTOM], scale);
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            TnRect from = {x.texels[column], y.texels[row], x.texels[column + 1] - x.texels[column],
                           y.texels[row + 1] - y.texels[row]};
            TnRect to = {x.units[column], y.units[row], x.units[column + 1] - x.units[column],
                         y.units[row + 1] - y.units[row]};
            stretch(brush, look->picture, from, to);
        }
    }
}

static float radius_of(const Look *look, float usual) {
    if (look_has(look, HAS_RADIUS)) {
        return look->radius;
    }
    return look_has(look, HAS_IMAGE) ? 0 : usual;
}

void paint_look(const Brush *brush, const Look *look, TnRect rect, TnColor background,
                float radius) {
    radius = radius_of(look, radius);
    if (look_has(look, HAS_BACKGROUND) || !look_has(look, HAS_IMAGE)) {
        box(brush, rect, radius, 0, look_has(look, HAS_BACKGROUND) ? look->background : background);
    }
    if (look_has(look, HAS_IMAGE)) {
        paint_nine_slice(brush, look, rect);
    }
    if (look_has(look, HAS_BORDER | HAS_BORDER_COLOR)) {
        float width = look_has(look, HAS_BORDER) ? look->border : 1;
        TnColor color = look_has(look, HAS_BORDER_COLOR) ? look->border_color : brush->style.accent;
        box(brush, rect, radius, width, width > 0 ? color : (TnColor){0});
    }
}

bool paint_part(const Brush *brush, uint32_t part, TnRect rect, TnColor background) {
    const Look *look = theme_look(brush->style.theme, part, LOOK_NORMAL);
    if (look) {
        paint_look(brush, look, rect, background, 0.3F * brush->em);
    }
    return look != NULL;
}

/* A widget's own `background` wins over the theme's. The built-in outline shows the focus wherever
 * the theme has no look for it. */
void paint_surface(const Brush *brush, const Look *look, TnRect rect, float glow, bool is_held) {
    const Widget *widget = brush->widget;
    bool is_button = widget->kind == TN_UI_BUTTON;
    bool is_themed = look && !(widget->own_style & OWN_BACKGROUND);
    float radius = CONTROL_RADIUS * brush->em;
    TnColor accent = brush->style.accent;
    TnColor fill = mix(widget->background, accent, glow * (is_button ? 0.55F : 0.18F));
    fill = is_held && is_button ? mix(fill, BLACK, 0.25F) : fill;
    if (is_themed) {
        paint_look(brush, look, rect, fill, radius);
    } else {
        box(brush, rect, radius_of(look, radius), 0, fill);
    }
    if (!is_themed || !look->is_given) {
        float width = look ? fminf(2, ceilf(brush->em / 10)) : 2;
        box(brush, rect, radius_of(look, radius), width, faded(accent, glow));
    }
}

/* Pixel art is enlarged by a whole factor, and lies on whole units. */
void paint_picture(const Brush *brush, Picture picture, TnRect rect) {
    TnRect texels = texels_of(brush, picture);
    if (texels.width < 1 || texels.height < 1) {
        return;
    }
    float scale = fminf(rect.width / texels.width, rect.height / texels.height);
    scale = is_pixel_art(brush) && scale > 1 ? floorf(scale) : scale;
    TnVec2 size = {texels.width * scale, texels.height * scale};
    TnRect fitted = {roundf(rect.x + (rect.width - size.x) / 2),
                     roundf(rect.y + (rect.height - size.y) / 2), size.x, size.y};
    stretch(brush, picture, texels, fitted);
}

Picture picture_named(const Brush *brush, const char *name) {
    const Icon *icon = theme_icon(brush->style.theme, name);
    if (icon) {
        return icon->picture;
    }
    const char *path = strchr(name, '.') ? name : "";
    return (Picture){.image = tn_asset(brush->self->assets, path), .tint = WHITE};
}

static float line_width(const Piece *piece, const Piece *end) {
    while (piece + 1 < end && piece[1].line == piece->line) {
        piece++;
    }
    return piece->x + piece->width;
}

static void write_markup(const Brush *brush, const char *text, TnRect rect, uint32_t align,
                         float wrap) {
    TnInstance *self = brush->self;
    TnTextStyle style = text_style_of(&brush->style, 0);
    float height = line_height_of(self, &brush->style), left = 0;
    float top = centre_of(rect).y - markup_lay_out(self, &brush->style, text, wrap).y / 2;
    ARRAY_EACH(piece, self->pieces) {
        if (piece == self->pieces.items || piece->line != piece[-1].line) {
            float width = line_width(piece, self->pieces.items + self->pieces.count);
            left = rect.x + (rect.width - width) * (float)align / 2;
        }
        TnRect place = {left + piece->x, top + height * (float)piece->line, piece->width, height};
        if (piece->icon) {
            paint_picture(brush, piece->icon->picture, place);
            continue;
        }
        TnColor color = piece->has_color ? piece->color : brush->style.color;
        tn_draw_styled_text(&brush->pen, builder_text(&self->piece_texts) + piece->start,
                            tn_vec2(place.x, centre_of(place).y), &style, as_enabled(brush, color));
    }
}

void write_wrapped(const Brush *brush, const char *text, TnRect rect, uint32_t align, float wrap) {
    TnTextStyle style = text_style_of(&brush->style, wrap);
    style.align = align == ALIGN_STRETCH ? ALIGN_LEFT : align;
    TnVec2 position = {rect.x + rect.width * (float)style.align / 2, centre_of(rect).y};
    if (brush->style.markup && strchr(text, '[')) {
        write_markup(brush, text, rect, style.align, wrap);
    } else if (*text) {
        tn_draw_styled_text(&brush->pen, text, position, &style,
                            as_enabled(brush, brush->style.color));
    }
}

void write_in(const Brush *brush, const char *text, TnRect rect, uint32_t align) {
    write_wrapped(brush, text, rect, align, 0);
}
