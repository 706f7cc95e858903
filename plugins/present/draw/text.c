/* Drawing and measuring text. */
#include "typesetter.h"

enum { DEFAULT_FONT_SIZE = 16 };

/* How a text's glyphs get from its own units onto the canvas. */
typedef struct Press {
    Ink ink;
    TnColor color;
    uint32_t size;   /* of the glyphs, in SIZE_STEPS */
    bool snapped;    /* each texel falls on one pixel */
    bool one_view;   /* no second camera sees it, through other pixels */
    Affine to_grid;  /* from the text's units to texels; these are the frame's pixels if snapped */
    Affine to_space; /* from texels */
    TnVec2 texel;    /* its size in the space, along the text's own axes */
    float rotation;
    float font_size;
} Press;

void text_free(TnInstance *self) {
    Typesetter *setter = self->typesetter;
    if (!setter) {
        return;
    }
    glyphs_free(self);
    fonts_close(setter);
    hb_buffer_destroy(setter->buffer);
    ARRAY_FREE(setter->characters);
    ARRAY_FREE(setter->bidi_types);
    ARRAY_FREE(setter->brackets);
    ARRAY_FREE(setter->levels);
    ARRAY_FREE(setter->choices);
    ARRAY_FREE(setter->shaped);
    ARRAY_FREE(setter->placed);
    ARRAY_FREE(setter->layouts);
    map_free(&setter->layout_places);
    free(setter);
    self->typesetter = NULL;
}

void text_begin_frame(TnInstance *self) {
    if (self->typesetter && fonts_changed(self)) {
        text_free(self);
    }
    if (self->typesetter) {
        layout_trim(self->typesetter);
        glyphs_trim(self);
    }
}

/* A game that draws no text never starts the libraries. */
static bool start_typesetter(TnInstance *self) {
    if (self->typesetter) {
        return true;
    }
    self->typesetter = calloc(1, sizeof *self->typesetter);
    if (!self->typesetter || !fonts_open(self, self->typesetter)) {
        text_free(self);
        return allocated(self, false);
    }
    self->typesetter->buffer = hb_buffer_create();
    return true;
}

/* Lays the text out, and fills `style` with the given one and its defaults. */
static const Layout *prepare(TnInstance *self, const char *text, const TnTextStyle *given,
                             TnTextStyle *style) {
    TnError error;
    *style = (TnTextStyle){0};
    if (given && TN_DESCRIPTOR_READ(style, given, "a TnTextStyle", &error) != TN_OK &&
        first_warning(self, "style", 0)) {
        tn_log(self->host, TN_LOG_WARNING, "%s", error.message);
    }
    style->font_size = style->font_size == 0 ? DEFAULT_FONT_SIZE : style->font_size;
    style->line_height = style->line_height > 0 ? style->line_height : 1;
    style->align = style->align > TN_ALIGN_RIGHT ? 0 : style->align;
    style->vertical_align = style->vertical_align > TN_ALIGN_BOTTOM ? 0 : style->vertical_align;
    if (!text || !(style->font_size > 0) || !start_typesetter(self)) {
        return NULL;
    }
    return layout_text(self, text, style);
}

TnVec2 text_measure(TnInstance *self, const char *text, const TnTextStyle *style) {
    /* A caller may keep the size, so it must be of an edited font even before the frame's first
     * drawing has taken that font up. */
    if (!self->canvas.open && self->typesetter && fonts_changed(self)) {
        canvas_open(self);
    }
    TnTextStyle full;
    const Layout *layout = prepare(self, text, style, &full);
    return layout ? layout->size : tn_vec2(0, 0);
}

/* Upright text is rasterised at the size that it has in the frame, and put on whole pixels. Text
 * that is turned, stretched or huge is filtered instead. False if it is too small to see. */
static bool set_press(const TnInstance *self, const Brush *brush, float font_size, Press *press) {
    uint32_t space = depth_space(brush->ink.depth);
    const Affine *view = &view_of_ink(self, &brush->ink)->to_pixels;
    Affine to_pixels = affine_join(view, &brush->place);
    float pixels = font_size * affine_scale(&to_pixels);
    if (!(pixels >= 1 && pixels < TN_MAX_COORDINATE)) {
        return false;
    }
    press->font_size = font_size;
    press->ink = brush->ink;
    press->ink.style &= ~(uint32_t)TN_STYLE_NEAREST;
    press->size = (uint32_t)roundf(fminf(pixels, MOST_GLYPH_SIZE) * SIZE_STEPS);
    press->snapped = affine_keeps_axes(&to_pixels) && to_pixels.x.x > 0 &&
                     to_pixels.x.x == to_pixels.y.y && pixels <= MOST_GLYPH_SIZE;
    if (press->snapped) {
        press->to_grid = to_pixels;
        press->to_space = affine_invert(view);
        press->one_view = space != TN_SPACE_WORLD || self->views.camera_count == 1;
    } else {
        press->to_grid = affine_scaling((float)press->size / SIZE_STEPS / font_size, tn_vec2(0, 0));
        Affine to_text = affine_invert(&press->to_grid);
        press->to_space = affine_join(&brush->place, &to_text);
    }
    TnVec2 x = press->to_space.x;
    TnVec2 y = press->to_space.y;
    press->texel = tn_vec2(tn_vec2_length(x), (x.x * y.y - x.y * y.x) / tn_vec2_length(x));
    press->rotation = tn_atan2(x.y, x.x);
    return true;
}

/* A pixel font blurs anywhere but on whole pixels. Its line is rounded as one, and then each
 * glyph's place within the line, so that the gaps between letters hold still as the text moves. */
static float whole_pixel_x(const Press *press, const Placed *placed) {
    float left = affine_apply(&press->to_grid, tn_vec2(placed->line_left, 0)).x;
    float along = (placed->position.x - placed->line_left) * press->to_grid.x.x;
    /* Centred lines often begin on a half, where a rounding error must not decide. */
    return floorf(left + 0.51F) + floorf(along + 0.5F);
}

/* Faster than floorf, for which plain x86-64 has no instruction. */
static inline int32_t round_down(float value) {
    float confined = confine(value, -0x1p30F, 0x1p30F);
    int32_t whole = (int32_t)confined;
    return whole - ((float)whole > confined);
}

/* Moves a glyph's origin onto a pixel, and returns how far past that pixel to rasterise it. */
static inline uint32_t snap_origin(const Press *press, const Placed *placed, bool pixel_font,
                                   TnVec2 *origin) {
    origin->y = (float)round_down(origin->y + 0.5F);
    if (pixel_font) {
        origin->x = whole_pixel_x(press, placed);
        return 0;
    }
    int32_t steps = round_down(origin->x * SHIFT_STEPS + 0.5F);
    uint32_t shift = (uint32_t)steps % SHIFT_STEPS;
    origin->x = (float)(steps - (int32_t)shift) / SHIFT_STEPS;
    return shift;
}

/* A colour glyph keeps its own colours, and fades with the text. */
static TnColor color_of(const Press *press, const Placed *placed) {
    if (!placed->has_color) {
        return press->color;
    }
    TnColor color = placed->color;
    color.a = (uint8_t)((color.a * press->color.a + 127) / 255);
    return color;
}

/* `box` is on the grid. The caller adds the source. */
static inline TnRenderSprite sprite_for(const Press *press, const Placed *placed, TnRect box) {
    return (TnRenderSprite){.center = affine_apply(&press->to_space, rect_center(box)),
                            .size = {box.width * press->texel.x, box.height * press->texel.y},
                            .rotation = press->rotation,
                            .color = color_of(press, placed)};
}

/* Enlarged by a whole factor, a bitmap glyph stays sharp. At any other size it is filtered. */
static void print_bitmap_glyph(TnInstance *self, const Press *press, const Placed *placed,
                               TnVec2 position) {
    const BitmapFont *font = self->typesetter->fonts[placed->font].bitmap;
    const BitmapGlyph *glyph = &bitmap_glyphs(font)[placed->glyph];
    float scale = press->to_grid.x.x * press->font_size / font->size;
    TnVec2 origin = affine_apply(&press->to_grid, position);
    Ink ink = press->ink;
    ink.image = glyph->page;
    if (press->snapped) {
        snap_origin(press, placed, true, &origin);
        ink.style |= fabsf(scale - roundf(scale)) < 0.001F ? TN_STYLE_NEAREST : 0U;
    }
    TnRenderSprite *out = glyph->width && glyph->height ? canvas_sprites(self, &ink, 1) : NULL;
    if (!out) {
        return;
    }
    TnRect box = {origin.x + glyph->offset.x * scale,
                  origin.y + (glyph->offset.y - truncf(font->base)) * scale,
                  (float)glyph->width * scale, (float)glyph->height * scale};
    *out = sprite_for(press, placed, box);
    out->source_x = glyph->x;
    out->source_y = glyph->y;
    out->source_width = glyph->width;
    out->source_height = glyph->height;
}

static void print_glyph(TnInstance *self, const Press *press, const Placed *placed,
                        TnVec2 position) {
    if (self->typesetter->fonts[placed->font].bitmap) {
        print_bitmap_glyph(self, press, placed, position);
        return;
    }
    bool pixel_font = self->typesetter->fonts[placed->font].is_pixel_font;
    TnVec2 origin = affine_apply(&press->to_grid, position);
    uint32_t shift = press->snapped ? snap_origin(press, placed, pixel_font, &origin) : 0;
    const Glyph *glyph = glyphs_find(self, placed, press->size, shift);
    if (!glyph) {
        return;
    }
    Ink ink = press->ink;
    ink.image = glyph->page;
    if (press->snapped && glyph->size == press->size && (press->one_view || pixel_font)) {
        ink.style |= TN_STYLE_NEAREST;
    }
    TnRenderSprite *out = canvas_sprites(self, &ink, 1);
    if (!out) {
        return;
    }
    float stretch = (float)press->size / (float)glyph->size;
    TnVec2 corner = tn_vec2_add(origin, tn_vec2_scale(glyph->corner, stretch));
    TnRect box = {corner.x, corner.y, (float)glyph->width * stretch,
                  (float)glyph->height * stretch};
    *out = sprite_for(press, placed, box);
    out->source_x = glyph->x;
    out->source_y = glyph->y;
    out->source_width = glyph->width;
    out->source_height = glyph->height;
}

void text_draw(TnInstance *self, const Brush *brush, const char *text, const TnTextStyle *style,
               TnColor color) {
    TnTextStyle full;
    Press press = {.color = color};
    const Layout *layout = prepare(self, text, style, &full);
    if (!layout || !set_press(self, brush, full.font_size, &press)) {
        return;
    }
    TnRect visible = view_of_ink(self, &brush->ink)->visible;
    float reach = 2 * full.font_size * affine_scale(&brush->place);
    float top = -layout->size.y * (float)full.vertical_align / 2;
    for (uint32_t i = 0; i < layout->count; i++) {
        const Placed *placed = &self->typesetter->placed.items[layout->first + i];
        TnVec2 position = {placed->position.x, placed->position.y + top};
        if (rect_reaches(visible, affine_apply(&brush->place, position), reach)) {
            print_glyph(self, &press, placed, position);
        }
    }
}
