/* The sky: a sphere around the camera, just within its far plane. */
#include "path.h"
#include "solid.h"

enum { SKY_ROWS = 256 };

static uint8_t mix_channel(uint8_t from, uint8_t to, float amount) {
    return (uint8_t)(tn_lerp(from, to, amount) + 0.5F);
}

/* The horizon's colour gives way slowly above it, and quickly below. Where there is fog, that hides
 * the horizon and the ground, so that far land meets the sky with no seam. */
static void paint_gradient(const TnEnvironment *is, TnColor pixels[SKY_ROWS]) {
    bool is_foggy = is->fog_end > 0;
    bool has_color = is->fog.r || is->fog.g || is->fog.b || is->fog.a;
    TnColor level = is_foggy && has_color ? is->fog : is->horizon;
    TnColor below = is_foggy ? level : is->ground;
    for (uint32_t row = 0; row < SKY_ROWS; row++) {
        float height = 1 - ((float)row + 0.5F) * 2 / SKY_ROWS;
        float rest = 1 - confine(height > 0 ? 1.6F * height : -5 * height, 0, 1);
        float amount = 1 - rest * rest * rest;
        TnColor far = height > 0 ? is->sky : below;
        pixels[row] =
            (TnColor){mix_channel(level.r, far.r, amount), mix_channel(level.g, far.g, amount),
                      mix_channel(level.b, far.b, amount), 255};
    }
}

static TnAsset gradient_of(TnInstance *self, const View3 *view) {
    TnAsset *asset = &self->models.skies[view - self->models.views];
    if (!asset->id) {
        TnImage *image = tn_image_alloc(self->assets, 1, SKY_ROWS);
        Path name = path_of("tenon/sky/%d", (int)(view - self->models.views));
        *asset = image ? tn_assets_put(self->assets, name.text, TN_IMAGE_KIND, image) : *asset;
    }
    TnColor wanted[SKY_ROWS];
    paint_gradient(&view->environment, wanted);
    const TnImage *shown =
        allocated(self, asset->id != 0) ? tn_image_get(self->assets, *asset) : NULL;
    TnImage *edited = shown && memcmp(shown->pixels, wanted, sizeof wanted) != 0
                          ? tn_assets_edit(self->assets, *asset)
                          : NULL;
    if (edited) {
        memcpy(edited->pixels, wanted, sizeof wanted);
    }
    return *asset;
}

bool sky_batch(TnInstance *self, View3 *view, TnRenderBatch *batch) {
    const TnEnvironment *is = &view->environment;
    if (!view->has_environment || !is->show_sky) {
        return false;
    }
    /* Mirrored, so that its faces point inwards and a panorama reads the right way round. */
    float across = 2 * tn_lerp(view->near_plane, view->far_plane, 0.99F);
    view->sky = (TnRenderInstance){
        tn_mat4_compose(view->eye, tn_quat_identity(), tn_vec3(across, across, -across)),
        {255, 255, 255, 255}};
    view->sky_surface = plain_coat().is;
    view->sky_surface.flags = TN_SURFACE_NO_FOG;
    view->sky_surface.finish.sampling = TN_SAMPLE_CLAMP_V;
    *batch = (TnRenderBatch){TN_BATCH_MESHES,
                             1,
                             &view->sky,
                             is->panorama.id ? is->panorama : gradient_of(self, view),
                             TN_STYLE_UNLIT,
                             .mesh = tn_asset(self->assets, TN_SPHERE),
                             .surface = view->lighting.size ? &view->sky_surface : NULL};
    return true;
}

void sky_release(TnInstance *self) {
    for (uint32_t i = 0; i < TN_COUNT(self->models.skies); i++) {
        if (self->models.skies[i].id) {
            tn_assets_release(self->assets, self->models.skies[i]);
            self->models.skies[i].id = 0;
        }
    }
}
