/* What the renderer can draw, and what stands in for the rest. */
#include "draw_plugin.h"

bool features_has(TnInstance *self, uint32_t feature) {
    Features *features = &self->features;
    if (!features->known || features->generation != self->render->generation) {
        *features = (Features){.known = true,
                               .generation = self->render->generation,
                               .flags = tn_render_info(self->render).features};
    }
    return features->flags & feature;
}

bool features_allow(TnInstance *self, uint32_t feature) {
    if (features_has(self, feature)) {
        return true;
    }
    const char *renderer = self->features.warned ? NULL : tn_render_info(self->render).name;
    self->features.warned = true;
    if (renderer && first_warning(self, "features", tn_hash(renderer))) {
        uint32_t flags = self->features.flags;
        tn_log(self->host, TN_LOG_WARNING,
               "the renderer '%s' lacks features that this game uses, so the picture is plainer."
               "%s%s%s%s",
               renderer, flags & TN_FEATURE_MATERIALS ? "" : " It draws no materials.",
               flags & TN_FEATURE_TARGETS ? ""
                                          : " It has no targets, which post and "
                                            "window.pixel_perfect need.",
               flags & TN_FEATURE_MULTIPLY ? "" : " It cannot multiply colours.",
               flags & TN_FEATURE_SURFACES
                   ? ""
                   : " Its models have no skins, shadows or physical lighting.");
    }
    return false;
}

/* Multiplying by a grey is the same as covering with translucent black. A colour counts as the grey
 * of its brightness, and so does an image, as a whole. */
static TnColor shade_of(TnColor color, float image_brightness) {
    float brightness = (float)(color.r + 2 * color.g + color.b) / (4 * 255) * image_brightness;
    return (TnColor){0, 0, 0, (uint8_t)((float)color.a * (1 - brightness) + 0.5F)};
}

/* From a lattice of its texels, each counted by its alpha. */
static float brightness_of(const TnInstance *self, TnAsset asset) {
    enum { STEPS = 16 };
    const TnImage *image = asset.id ? tn_image_get(self->assets, asset) : NULL;
    float sum = 0;
    float weight = 0;
    for (uint32_t i = 0; image && i < STEPS * STEPS; i++) {
        size_t x = (size_t)(i % STEPS) * image->width / STEPS;
        size_t y = (size_t)(i / STEPS) * image->height / STEPS;
        TnColor texel = image->pixels[y * image->width + x];
        sum += (float)((texel.r + 2 * texel.g + texel.b) * texel.a) / (4 * 255);
        weight += (float)texel.a;
    }
    return weight > 0 ? sum / weight : 1;
}

static void turn_into_shade(TnInstance *self, Run *run) {
    /* With both flags a run only brightens, which black cannot do. */
    if (run->ink.style & TN_STYLE_ADDITIVE) {
        run->count = 0;
    }
    run->ink.style &= ~(uint32_t)(TN_STYLE_MULTIPLY | TN_STYLE_ADDITIVE);
    float brightness = brightness_of(self, run->ink.image);
    for (uint32_t i = run->first; i < run->first + run->count; i++) {
        TnColor *color = run->kind == TN_BATCH_SPRITES ? &self->canvas.sprites.items[i].color
                                                       : &self->canvas.vertices.items[i].color;
        *color = shade_of(*color, brightness);
    }
}

void features_replace_multiply(TnInstance *self) {
    if (features_has(self, TN_FEATURE_MULTIPLY)) {
        return;
    }
    ARRAY_EACH(run, self->canvas.runs) {
        if (run->ink.style & TN_STYLE_MULTIPLY && !features_allow(self, TN_FEATURE_MULTIPLY)) {
            turn_into_shade(self, run);
        }
    }
}
