/* Whether the last layout still holds. Whatever changes the tree says so with `layout_due`. The
 * rest comes from outside with no notice: the screen, the world and the assets. That is hashed in
 * each frame, which costs far less than measuring and placing. */
#include "cells.h"

static uint64_t with_number(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * TN_FNV_PRIME;
    return hash ^ hash >> 32;
}

static uint64_t with_font(const TnInstance *self, uint64_t hash, TnAsset font) {
    return font.id ? with_number(hash, tn_assets_generation(self->assets, font)) : hash;
}

static uint64_t with_named_font(const TnInstance *self, uint64_t hash, const char *path) {
    return *path ? with_font(self, hash, tn_asset(self->assets, path)) : hash;
}

/* Any text may take characters from these. */
static uint64_t with_default_fonts(const TnInstance *self, uint64_t hash) {
    const TnHost *host = self->host;
    const TnYaml *fallbacks = tn_config(host, "text.fallbacks");
    for (uint32_t i = 0; i < tn_yaml_count(host, fallbacks); i++) {
        hash = with_named_font(self, hash, tn_yaml_text(host, tn_yaml_item(host, fallbacks, i)));
    }
    return with_named_font(self, hash, tn_config_text(host, "text.font"));
}

/* Asking for the image also keeps it loaded while it is scrolled out of view. */
static uint64_t with_image(const TnInstance *self, uint64_t hash, TnAsset asset) {
    const TnImage *image = tn_image_get(self->assets, asset);
    return with_number(hash, image ? (uint64_t)image->width << 32 | image->height : 0);
}

/* A value counts only as it reads, so a bar that fills or a pool that regenerates between two whole
 * numbers needs no new layout. */
static uint64_t with_widget(TnInstance *self, uint64_t hash, const Widget *widget) {
    if (!takes_room(widget)) {
        return hash;
    }
    hash = with_font(self, hash, widget->style.font);
    if (has_cells(widget)) {
        hash = with_number(hash, source_of(widget)->count(self, widget));
    } else if (widget->kind == TN_UI_IMAGE && widget->image.id) {
        hash = with_image(self, hash, widget->image);
    } else if (widget->shows_a_value) {
        hash = with_number(hash, tn_hash(shown_text(self, widget)));
    }
    ARRAY_EACH(child, widget->children) {
        hash = with_widget(self, hash, *child);
    }
    return hash;
}

uint64_t layout_inputs(TnInstance *self) {
    TnVec2 screen = tn_draw_info(self->draw).screen;
    uint64_t size;
    TN_STATIC_ASSERT(sizeof size == sizeof screen, "both sides fit in one number");
    memcpy(&size, &screen, sizeof size);
    return with_widget(self, with_default_fonts(self, with_number(1, size)), &self->screen);
}
