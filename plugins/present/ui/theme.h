/* A theme: how each part of the UI looks in each state, and the icons and colours that it names. */
#ifndef UI_THEME_H
#define UI_THEME_H

#include <tenon/assets.h>

#include "array.h"
#include "map.h"

enum {
    PART_PANEL = 0,
    PART_BUTTON,
    PART_TOGGLE,
    PART_SLIDER,
    PART_CHOICE,
    PART_TEXT_FIELD,
    PART_ROW,
    PART_SLOT,
    PART_BAR,
    PART_TRACK,
    PART_FILL,
    PART_KNOB,
    PART_SCROLLBAR,
    PART_TOOLTIP,
    PART_COUNT
};

enum { LOOK_NORMAL = 0, LOOK_HOVER, LOOK_FOCUS, LOOK_PRESSED, LOOK_DISABLED, LOOK_COUNT };

/* A bit for each key of a look, in the order of `look_keys`. */
enum {
    HAS_IMAGE = 1 << 0,
    HAS_SOURCE = 1 << 1,
    HAS_SLICE = 1 << 2,
    HAS_TINT = 1 << 3,
    HAS_BACKGROUND = 1 << 4,
    HAS_RADIUS = 1 << 5,
    HAS_BORDER = 1 << 6,
    HAS_BORDER_COLOR = 1 << 7,
    HAS_FONT = 1 << 8,
    HAS_FONT_SIZE = 1 << 9,
    HAS_COLOR = 1 << 10,
    HAS_ACCENT = 1 << 11,
    HAS_PADDING = 1 << 12,
    HAS_GAP = 1 << 13,
    HAS_SIZE = 1 << 14,
    HAS_SOUND = 1 << 15
};

enum { SLICE_LEFT = 0, SLICE_TOP, SLICE_RIGHT, SLICE_BOTTOM, SLICE_COUNT };

/* An image, or a rectangle of one. */
typedef struct Picture {
    TnAsset image;
    TnRect source; /* in texels; all zero for the whole image */
    TnColor tint;
} Picture;

/* One part in one state. */
typedef struct Look {
    uint32_t has;  /* HAS_ bits */
    bool is_given; /* the file speaks of this state, so no built-in highlight is needed */
    Picture picture;
    float slice[SLICE_COUNT];
    TnColor background, border_color, color, accent;
    float radius, border, font_size, gap;
    TnVec2 padding, size;
    TnAsset font, sound;
} Look;

/* The texts and nodes belong to the theme's files. */
typedef struct Icon {
    const char *name, *title;
    Picture picture;
    const TnYaml *tooltip, *tags;
} Icon;

typedef struct ThemeFile {
    TnName path;  /* normalised */
    TnYaml *yaml; /* null if it could not be read */
} ThemeFile;

typedef struct Theme {
    Look base; /* the keys at the top of the file */
    Look looks[PART_COUNT][LOOK_COUNT];
    bool nearest;
    float scale;
    float tooltip_delay; /* below 0 for the default */
    float tooltip_width; /* 0 for the default */
    const TnYaml *colors;
    ARRAY(Icon) icons;
    Map icon_places; /* a name's hash to its index + 1 */
    ARRAY(ThemeFile) files;
} Theme;

/* Null unless the theme, which may be null, gives that part. */
static inline const Look *theme_look(const Theme *theme, uint32_t part, uint32_t state) {
    bool is_given = theme && part < PART_COUNT && theme->looks[part][LOOK_NORMAL].is_given;
    return is_given ? &theme->looks[part][state] : NULL;
}

/* In a check and under --watch, a theme with a fault is empty. */
static inline bool theme_has_failed(const Theme *theme) {
    return theme && !theme->files.count;
}

static inline bool look_has(const Look *look, uint32_t bits) {
    return look && (look->has & bits);
}

static inline const Icon *theme_icon(const Theme *theme, const char *name) {
    uint64_t place = theme && *name ? map_get(&theme->icon_places, tn_hash(name)) : 0;
    return place ? &theme->icons.items[place - 1] : NULL;
}

#endif
