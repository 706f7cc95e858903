/* What the window backends share: their config keys, and the rule of one presenter at a time. */
#ifndef WINDOW_COMMON_H
#define WINDOW_COMMON_H

#include <tenon/image.h>
#include <tenon/plugin.h>
#include <tenon/window.h>

/* clang-format off */
#define WINDOW_KEYS TN_KEYS(                                                                       \
    {.key = "window.title", .kind = TN_CONFIG_TEXT,                                                \
     .help = "the window's title; the game's name if there is none"},                              \
    {.key = "window.icon", .kind = TN_CONFIG_TEXT,                                                 \
     .help = "an image for the window's icon, and for the program's in a pack for Windows"},       \
    {.key = "window.size", .initial = "[1280, 720]", .kind = TN_CONFIG_PAIR, .min = 1,             \
     .max = 16384, .help = "the window's width and height, before HiDPI scaling"},                 \
    {.key = "window.clear", .initial = "\"#101018\"", .kind = TN_CONFIG_COLOR,                     \
     .help = "the colour behind everything"},                                                      \
    {.key = "window.vsync", .initial = "true", .kind = TN_CONFIG_BOOL,                             \
     .help = "draws one frame for each refresh of the screen"},                                    \
    {.key = "window.max_fps", .initial = "240", .kind = TN_CONFIG_NUMBER, .min = 0, .max = 100000, \
     .help = "the most frames a second without vsync; 0 for no limit"},                            \
    {.key = "window.fullscreen", .initial = "false", .kind = TN_CONFIG_BOOL,                       \
     .help = "covers the screen, at the screen's own resolution"},                                 \
    {.key = "window.capture", .initial = "false", .kind = TN_CONFIG_BOOL,                          \
     .help = "hides the cursor and keeps it in the window, for mouse look"},                       \
    {.key = "window.cursor", .initial = "true", .kind = TN_CONFIG_BOOL,                            \
     .help = "shows the mouse cursor over the window"})
/* clang-format on */

/* The config's window, as it is when there is no screen to show it on. */
static inline TnWindowInfo window_configured(const TnHost *host) {
    float size[2] = {1, 1};
    tn_yaml_get_floats(host, tn_config(host, "window.size"), size, 2, NULL);
    TnWindowInfo info = {.size = sizeof info,
                         .flags = TN_WINDOW_OFFSCREEN | TN_WINDOW_FOCUSED,
                         .width = (uint32_t)size[0],
                         .height = (uint32_t)size[1],
                         .scale = 1};
    info.flags |= tn_config_bool(host, "window.vsync") ? TN_WINDOW_VSYNC : 0;
    tn_yaml_get_color(host, tn_config(host, "window.clear"), &info.clear, NULL);
    return info;
}

/* Null if the config names none. One that cannot be loaded logs an error. */
static inline const TnImage *window_icon(const TnHost *host, const TnAssets *assets) {
    const char *path = tn_config_text(host, "window.icon");
    return *path ? tn_assets_wait(assets, tn_asset(assets, path), TN_IMAGE_KIND) : NULL;
}

static inline bool is_window_key(const char *key) {
    return strncmp(key, "window.", strlen("window.")) == 0;
}

static inline TnResult presenter_attach(const TnHost *host, TnOwner *presenter, TnOwner owner,
                                        TnError *error) {
    if (presenter->id && presenter->id != owner.id) {
        return tn_fail(error, TN_FAILED, "%s is presenting to the window, and must detach first",
                       tn_host_owner(host, *presenter).name);
    }
    *presenter = owner;
    return TN_OK;
}

/* Checks the arguments of `tn_window_present`, and cuts the size to the window's. */
static inline TnResult presenter_clip(const TnWindowInfo *window, const void *pixels,
                                      uint32_t *width, uint32_t *height, uint32_t stride,
                                      uint32_t order, TnError *error) {
    if (stride / 4 < *width || order > TN_PIXELS_BGRA || (!pixels && *width && *height)) {
        return tn_fail(error, TN_INVALID,
                       "presenting needs pixels, a TN_PIXELS_ order and a stride in bytes");
    }
    *width = *width < window->width ? *width : window->width;
    *height = *height < window->height ? *height : window->height;
    return TN_OK;
}

/* Returns whether `owner` was the presenter. */
static inline bool presenter_detach(TnOwner *presenter, TnOwner owner) {
    if (presenter->id != owner.id) {
        return false;
    }
    presenter->id = 0;
    return true;
}

#endif
