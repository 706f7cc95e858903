/* Reading a theme's file, and the files of icons that it names. */
#include <tenon/clip.h>
#include <tenon/text.h>

#include "ui_plugin.h"

enum { MOST_LENGTH = 16384, MOST_ICON_FILES = 64 };

static const char *const part_names[PART_COUNT] = {
    "panel", "button", "toggle", "slider", "choice", "text_field", "row",
    "slot",  "bar",    "track",  "fill",   "knob",   "scrollbar",  "tooltip"};
/* A state has all of these but the last four, which name the states. */
static const char *const look_keys[] = {"image",  "source", "slice",        "tint",    "background",
                                        "radius", "border", "border_color", "font",    "font_size",
                                        "color",  "accent", "padding",      "gap",     "size",
                                        "sound",  "hover",  "focus",        "pressed", "disabled"};
enum { STATE_KEY_COUNT = TN_COUNT(look_keys) - (LOOK_COUNT - 1) };

/* One map of a theme. */
typedef struct ThemeReader {
    TnInstance *self;
    const TnHost *host;
    Theme *theme;
    const TnYaml *map;
    TnError *error;
} ThemeReader;

static ThemeReader within(const ThemeReader *reader, const TnYaml *map) {
    ThemeReader inner = *reader;
    inner.map = map;
    return inner;
}

static const TnYaml *at(const ThemeReader *reader, const char *key) {
    return tn_yaml_find(reader->host, reader->map, key);
}

static TnResult get_float(const ThemeReader *reader, const TnYaml *node, double min, double max,
                          float *value) {
    double number = *value;
    TN_TRY(tn_yaml_get_number(reader->host, node, min, max, &number, reader->error));
    *value = (float)number;
    return TN_OK;
}

/* One number for all of the lengths, or a list of each. */
static TnResult get_lengths(const ThemeReader *reader, const char *key, float *lengths,
                            uint32_t count) {
    const TnYaml *node = at(reader, key);
    bool is_list = tn_yaml_kind(reader->host, node) == TN_YAML_LIST;
    if (is_list && tn_yaml_count(reader->host, node) != count) {
        return tn_yaml_fail(reader->host, node, reader->error, "`%s` takes a list of %u numbers",
                            key, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        const TnYaml *length = is_list ? tn_yaml_item(reader->host, node, i) : node;
        TN_TRY(get_float(reader, length, 0, MOST_LENGTH, &lengths[i]));
    }
    return TN_OK;
}

static TnResult get_pair(const ThemeReader *reader, const char *key, TnVec2 *pair) {
    float lengths[] = {pair->x, pair->y};
    TN_TRY(get_lengths(reader, key, lengths, TN_COUNT(lengths)));
    *pair = tn_vec2(lengths[0], lengths[1]);
    return TN_OK;
}

/* The assets log what is wrong with a file, and this adds where the theme first names it. */
static void check_asset(const ThemeReader *reader, const TnYaml *node, const char *kind,
                        TnAsset asset) {
    const TnAssets *assets = reader->self->assets;
    bool was_tried = tn_assets_generation(assets, asset) != 0;
    tn_assets_wait(assets, asset, kind);
    if (!was_tried && tn_assets_request(assets, asset) == TN_ASSET_FAILED) {
        TnError fault;
        tn_yaml_fail(reader->host, node, &fault, "the %s \"%s\" cannot be loaded", kind,
                     tn_yaml_text(reader->host, node));
        tn_log(reader->host, TN_LOG_ERROR, "%s", fault.message);
    }
}

static TnResult get_asset(const ThemeReader *reader, const TnYaml *node, const char *kind,
                          TnAsset *asset) {
    const char *path = NULL;
    TN_TRY(tn_yaml_get_text(reader->host, node, &path, reader->error));
    *asset = path ? tn_asset(reader->self->assets, path) : *asset;
    if (path && *path && tn_host_purpose(reader->host) == TN_PURPOSE_CHECK) {
        check_asset(reader, node, kind, *asset);
    }
    return TN_OK;
}

/* A colour as anywhere else, or the name of one of the theme's `colors`. */
static TnResult get_color(const ThemeReader *reader, const char *key, TnColor *color) {
    const TnYaml *node = at(reader, key);
    const char *name = tn_yaml_text(reader->host, node);
    const TnYaml *named = *name ? tn_yaml_find(reader->host, reader->theme->colors, name) : NULL;
    return tn_yaml_get_color(reader->host, named ? named : node, color, reader->error);
}

/* It waits for the image, so ask only about one that the theme cuts up. */
static const TnImage *image_to_check(const ThemeReader *reader, const Picture *picture) {
    if (!picture->image.id) {
        return NULL;
    }
    const TnAssets *assets = reader->self->assets;
    const TnImage *image = tn_assets_wait(assets, picture->image, TN_IMAGE_KIND);
    return tn_assets_request(assets, picture->image) == TN_ASSET_READY ? image : NULL;
}

static TnResult check_slice(const ThemeReader *reader, const Look *look) {
    const TnImage *image = look->has & HAS_SLICE ? image_to_check(reader, &look->picture) : NULL;
    if (!image) {
        return TN_OK;
    }
    TnRect source = look->picture.source;
    float width = source.width > 0 ? source.width : (float)image->width;
    float height = source.width > 0 ? source.height : (float)image->height;
    if (look->slice[SLICE_LEFT] + look->slice[SLICE_RIGHT] >= width ||
        look->slice[SLICE_TOP] + look->slice[SLICE_BOTTOM] >= height) {
        return tn_yaml_fail(reader->host, reader->map, reader->error,
                            "`slice` leaves no middle in a picture of %.0f by %.0f", width, height);
    }
    return TN_OK;
}

static TnResult check_source(const ThemeReader *reader, const Picture *picture) {
    TnRect source = picture->source;
    const TnImage *image = source.width > 0 ? image_to_check(reader, picture) : NULL;
    if (image && (source.x + source.width > (float)image->width ||
                  source.y + source.height > (float)image->height)) {
        return tn_yaml_fail(reader->host, reader->map, reader->error,
                            "`source` reaches outside %s, which is %u by %u",
                            tn_asset_path(reader->host, picture->image), image->width,
                            image->height);
    }
    return TN_OK;
}

static TnResult read_picture(const ThemeReader *reader, Picture *picture) {
    TnRect old = picture->source;
    float source[] = {old.x, old.y, old.width, old.height};
    TN_TRY(get_asset(reader, at(reader, "image"), TN_IMAGE_KIND, &picture->image));
    TN_TRY(tn_yaml_expect(reader->host, at(reader, "source"), TN_YAML_LIST, reader->error));
    TN_TRY(get_lengths(reader, "source", source, TN_COUNT(source)));
    if (at(reader, "source") && (source[2] < 1 || source[3] < 1)) {
        return tn_yaml_fail(reader->host, at(reader, "source"), reader->error,
                            "`source` is [x, y, width, height], and its sides are at least 1");
    }
    picture->source = (TnRect){source[0], source[1], source[2], source[3]};
    TN_TRY(get_color(reader, "tint", &picture->tint));
    return check_source(reader, picture);
}

static TnResult read_lettering(const ThemeReader *reader, Look *look) {
    for (uint32_t bit = 0; bit < STATE_KEY_COUNT; bit++) {
        look->has |= at(reader, look_keys[bit]) ? 1U << bit : 0;
    }
    TN_TRY(get_asset(reader, at(reader, "font"), TN_FONT_KIND, &look->font));
    TN_TRY(get_float(reader, at(reader, "font_size"), 1, 1000, &look->font_size));
    TN_TRY(get_color(reader, "color", &look->color));
    TN_TRY(get_color(reader, "accent", &look->accent));
    return get_float(reader, at(reader, "gap"), 0, MOST_LENGTH, &look->gap);
}

/* Lays the map's keys over what the look has. */
static TnResult read_look(const ThemeReader *reader, Look *look) {
    look->is_given = true;
    TN_TRY(read_lettering(reader, look));
    TN_TRY(read_picture(reader, &look->picture));
    TN_TRY(get_lengths(reader, "slice", look->slice, SLICE_COUNT));
    TN_TRY(get_color(reader, "background", &look->background));
    TN_TRY(get_color(reader, "border_color", &look->border_color));
    TN_TRY(get_float(reader, at(reader, "radius"), 0, MOST_LENGTH, &look->radius));
    TN_TRY(get_float(reader, at(reader, "border"), 0, MOST_LENGTH, &look->border));
    TN_TRY(get_pair(reader, "padding", &look->padding));
    TN_TRY(get_pair(reader, "size", &look->size));
    if (look->has & (HAS_SLICE | HAS_SOURCE) && !(look->has & HAS_IMAGE)) {
        return tn_yaml_fail(reader->host, reader->map, reader->error,
                            "`slice` and `source` need an `image`");
    }
    TN_TRY(check_slice(reader, look));
    return get_asset(reader, at(reader, "sound"), TN_CLIP_KIND, &look->sound);
}

static TnResult read_state(const ThemeReader *part, uint32_t state, const Look *from, Look *look) {
    ThemeReader reader = within(part, at(part, look_keys[STATE_KEY_COUNT + state - 1]));
    *look = *from;
    look->sound = (TnAsset){0};
    look->is_given = false;
    if (!reader.map) {
        return TN_OK;
    }
    TN_TRY(tn_yaml_check_keys(reader.host, reader.map, look_keys, STATE_KEY_COUNT, reader.error));
    return read_look(&reader, look);
}

/* Hover and focus stand in for each other, and a press looks like them unless it says more. */
static TnResult read_part(const ThemeReader *reader, Look looks[LOOK_COUNT]) {
    const Look *normal = &looks[LOOK_NORMAL];
    TN_TRY(tn_yaml_check_keys(reader->host, reader->map, look_keys, TN_COUNT(look_keys),
                              reader->error));
    looks[LOOK_NORMAL].picture.tint = tn_color(0xffffffff);
    TN_TRY(read_look(reader, &looks[LOOK_NORMAL]));
    TN_TRY(read_state(reader, LOOK_HOVER, normal, &looks[LOOK_HOVER]));
    TN_TRY(read_state(reader, LOOK_FOCUS, normal, &looks[LOOK_FOCUS]));
    if (!looks[LOOK_HOVER].is_given) {
        looks[LOOK_HOVER] = looks[LOOK_FOCUS];
    } else if (!looks[LOOK_FOCUS].is_given) {
        looks[LOOK_FOCUS] = looks[LOOK_HOVER];
    }
    Look *pressed = &looks[LOOK_PRESSED];
    TN_TRY(read_state(reader, LOOK_PRESSED, &looks[LOOK_HOVER], pressed));
    pressed->is_given |= looks[LOOK_HOVER].is_given;
    pressed->sound = pressed->sound.id ? pressed->sound : normal->sound;
    return read_state(reader, LOOK_DISABLED, normal, &looks[LOOK_DISABLED]);
}

static TnResult read_parts(const ThemeReader *reader) {
    Theme *theme = reader->theme;
    for (uint32_t part = 0; part < PART_COUNT; part++) {
        ThemeReader inner = within(reader, at(reader, part_names[part]));
        bool is_like_a_button = part > PART_BUTTON && part <= PART_ROW;
        if (inner.map) {
            TN_TRY(read_part(&inner, theme->looks[part]));
        } else if (is_like_a_button || part == PART_TOOLTIP) {
            const Look *like = theme->looks[is_like_a_button ? PART_BUTTON : PART_PANEL];
            memcpy(theme->looks[part], like, sizeof theme->looks[part]);
        }
    }
    return TN_OK;
}

static TnResult check_tags(const ThemeReader *reader, const TnYaml *tags) {
    const char *tag = NULL;
    if (tn_yaml_kind(reader->host, tags) != TN_YAML_LIST) {
        return tn_yaml_get_text(reader->host, tags, &tag, reader->error);
    }
    for (uint32_t i = 0; i < tn_yaml_count(reader->host, tags); i++) {
        TN_TRY(tn_yaml_get_text(reader->host, tn_yaml_item(reader->host, tags, i), &tag,
                                reader->error));
    }
    return TN_OK;
}

static TnResult read_icon(const ThemeReader *reader, Icon *icon) {
    static const char *const keys[] = {"image", "source", "tint", "title", "tooltip", "tags"};
    const char *tooltip = NULL;
    if (tn_yaml_kind(reader->host, reader->map) == TN_YAML_SCALAR) {
        return get_asset(reader, reader->map, TN_IMAGE_KIND, &icon->picture.image);
    }
    TN_TRY(tn_yaml_check_keys(reader->host, reader->map, keys, TN_COUNT(keys), reader->error));
    TN_TRY(read_picture(reader, &icon->picture));
    icon->tooltip = at(reader, "tooltip");
    icon->tags = at(reader, "tags");
    TN_TRY(tn_yaml_get_text(reader->host, at(reader, "title"), &icon->title, reader->error));
    TN_TRY(tn_yaml_get_text(reader->host, icon->tooltip, &tooltip, reader->error));
    return check_tags(reader, icon->tags);
}

/* A later icon takes the place of an earlier one with its name. */
static TnResult read_icon_map(const ThemeReader *reader) {
    Theme *theme = reader->theme;
    TN_TRY(tn_yaml_expect(reader->host, reader->map, TN_YAML_MAP, reader->error));
    for (uint32_t i = 0; i < tn_yaml_count(reader->host, reader->map); i++) {
        ThemeReader inner = within(reader, tn_yaml_item(reader->host, reader->map, i));
        Icon icon = {.name = tn_yaml_text(reader->host, tn_yaml_key(reader->host, reader->map, i)),
                     .picture.tint = tn_color(0xffffffff)};
        TN_TRY(read_icon(&inner, &icon));
        if (!*icon.name) {
            return tn_yaml_fail(reader->host, inner.map, reader->error, "an icon needs a name");
        }
        if (!ARRAY_PUSH(theme->icons, icon) ||
            !map_put(&theme->icon_places, tn_hash(icon.name), theme->icons.count)) {
            return tn_out_of_memory(reader->error);
        }
    }
    return TN_OK;
}

/* The file is listed even if it cannot be read, so that mending it is noticed. */
static TnResult open_file(const ThemeReader *reader, const char *path, const TnYaml **root) {
    const TnFiles *files = reader->self->files;
    TnPath normal;
    TN_TRY(tn_files_normalize(files, NULL, path, &normal, reader->error));
    if (!ARRAY_PUSH(reader->theme->files,
                    (ThemeFile){.path = tn_name(reader->host, normal.text)})) {
        return tn_out_of_memory(reader->error);
    }
    ThemeFile *file = &reader->theme->files.items[reader->theme->files.count - 1];
    TN_TRY(tn_files_read_yaml(files, TN_IN_GAME, normal.text, &file->yaml, reader->error));
    *root = file->yaml;
    return TN_OK;
}

/* A map of icons, a file that holds one, or a list of both. */
static TnResult read_icons(const ThemeReader *reader, const TnYaml *node) {
    const TnHost *host = reader->host;
    bool is_list = tn_yaml_kind(host, node) == TN_YAML_LIST;
    uint32_t count = is_list ? tn_yaml_count(host, node) : 1;
    if (count > MOST_ICON_FILES) {
        return tn_yaml_fail(host, node, reader->error, "`icons` lists %d files at most",
                            MOST_ICON_FILES);
    }
    for (uint32_t i = 0; i < count; i++) {
        const TnYaml *item = is_list ? tn_yaml_item(host, node, i) : node;
        ThemeReader inner = within(reader, item);
        TnResult opened = tn_yaml_kind(host, item) == TN_YAML_SCALAR
                              ? open_file(reader, tn_yaml_text(host, item), &inner.map)
                              : TN_OK;
        if (opened == TN_NOT_FOUND) {
            return tn_yaml_fail(host, item, reader->error, "%s", reader->error->message);
        }
        TN_TRY(opened);
        TN_TRY(read_icon_map(&inner));
    }
    ARRAY_EACH(icon, reader->theme->icons) {
        TN_TRY(markup_check(reader->self, reader->theme, icon->tooltip, reader->error));
    }
    return TN_OK;
}

static TnResult read_colors(const ThemeReader *reader) {
    const TnYaml *colors = at(reader, "colors");
    TN_TRY(tn_yaml_expect(reader->host, colors, TN_YAML_MAP, reader->error));
    for (uint32_t i = 0; i < tn_yaml_count(reader->host, colors); i++) {
        TnColor color;
        TN_TRY(tn_yaml_get_color(reader->host, tn_yaml_item(reader->host, colors, i), &color,
                                 reader->error));
    }
    reader->theme->colors = colors;
    return TN_OK;
}

static TnResult check_top_keys(const ThemeReader *reader) {
    static const char *const settings[] = {"font",   "font_size",     "color",        "accent",
                                           "gap",    "filter",        "scale",        "icons",
                                           "colors", "tooltip_delay", "tooltip_width"};
    const char *known[TN_COUNT(settings) + PART_COUNT];
    memcpy(known, settings, sizeof settings);
    memcpy(known + TN_COUNT(settings), part_names, sizeof part_names);
    return tn_yaml_check_keys(reader->host, reader->map, known, TN_COUNT(known), reader->error);
}

TnResult theme_read(TnInstance *self, const char *path, Theme *theme, TnError *error) {
    static const char *const filters[] = {"linear", "nearest"};
    ThemeReader reader = {self, self->host, theme, NULL, error};
    uint32_t filter = 0;
    *theme = (Theme){.scale = 1, .tooltip_delay = -1};
    TN_TRY(open_file(&reader, path, &reader.map));
    TN_TRY(check_top_keys(&reader));
    TN_TRY(read_colors(&reader));
    TN_TRY(read_lettering(&reader, &theme->base));
    TN_TRY(tn_yaml_get_keyword(self->host, at(&reader, "filter"), filters, TN_COUNT(filters),
                               &filter, error));
    theme->nearest = filter == 1;
    TN_TRY(get_float(&reader, at(&reader, "scale"), 0.01, 100, &theme->scale));
    TN_TRY(get_float(&reader, at(&reader, "tooltip_delay"), 0, 60, &theme->tooltip_delay));
    TN_TRY(get_float(&reader, at(&reader, "tooltip_width"), 1, MOST_LENGTH, &theme->tooltip_width));
    TN_TRY(read_parts(&reader));
    return read_icons(&reader, at(&reader, "icons"));
}

void theme_free(TnInstance *self, Theme *theme) {
    ARRAY_EACH(file, theme->files) {
        if (file->yaml) {
            tn_yaml_free(self->host, file->yaml);
        }
    }
    ARRAY_FREE(theme->files);
    ARRAY_FREE(theme->icons);
    map_free(&theme->icon_places);
}
