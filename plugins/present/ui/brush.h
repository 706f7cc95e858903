/* Drawing the boxes, pictures and texts that widgets are made of. */
#ifndef UI_BRUSH_H
#define UI_BRUSH_H

#include "ui_plugin.h"

#define WHITE ((TnColor){255, 255, 255, 255})
#define BLACK ((TnColor){0, 0, 0, 255})

typedef struct Brush {
    TnInstance *self;
    const Widget *widget;
    TnPen pen;
    Style style;
    float em;
    bool is_faded; /* as a disabled widget is, unless its theme says how it looks */
} Brush;

/* brush.c */
Brush brush_for(TnInstance *self, const Widget *widget);
/* Takes the text's font and colour from a state of the widget's look, and returns that look. */
const Look *brush_enter_state(Brush *brush, uint32_t state);
/* The LOOK_ state that the pointer and the keys have put a control or a cell in. */
uint32_t state_of(const TnInstance *self, Spot spot);
/* False if nothing is left to draw in. */
bool brush_clip(Brush *brush, TnRect rect);
TnColor mix(TnColor from, TnColor to, float amount);
TnColor faded(TnColor color, float opacity);
TnColor as_enabled(const Brush *brush, TnColor color);
TnVec2 centre_of(TnRect rect);
void box(const Brush *brush, TnRect rect, float radius, float outline, TnColor color);
/* `background` and `radius` serve where the look has none. */
void paint_look(const Brush *brush, const Look *look, TnRect rect, TnColor background,
                float radius);
/* The same for a part of the theme. False, with nothing drawn, if it has no such part. */
bool paint_part(const Brush *brush, uint32_t part, TnRect rect, TnColor background);
/* The surface of a control or a cell, lit by `glow`. */
void paint_surface(const Brush *brush, const Look *look, TnRect rect, float glow, bool is_held);
/* As large as fits, in the middle. */
void paint_picture(const Brush *brush, Picture picture, TnRect rect);
/* An icon of the theme, or else the image with that path. */
Picture picture_named(const Brush *brush, const char *name);
void write_wrapped(const Brush *brush, const char *text, TnRect rect, uint32_t align, float wrap);
void write_in(const Brush *brush, const char *text, TnRect rect, uint32_t align);

/* paint_cells.c */
void paint_cells(const Brush *brush, Widget *widget);
void paint_carried(TnInstance *self);

#endif
