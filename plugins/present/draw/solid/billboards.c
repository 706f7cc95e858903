/* Sprites that stand in the 3D world and face each camera. Each is the built-in plane. */
#include "solid.h"

#define USUAL_SCALE 0.01F

void billboards_add(TnInstance *self, const Standing *standing, const TnRenderSprite *sprite) {
    TnVec2 across = tn_vec2_rotate(tn_vec2(sprite->size.x, 0), sprite->rotation);
    TnVec2 down = tn_vec2_rotate(tn_vec2(0, sprite->size.y), sprite->rotation);
    /* A flipped sprite is mirrored twice, so that its normal stays towards the camera. */
    float front = sprite->size.x * sprite->size.y < 0 ? -1 : 1;
    Solid solid = {.instance = {{{across.x, 0, across.y, 0, 0, front, 0, 0, down.x, 0, down.y, 0,
                                  sprite->center.x, 0, sprite->center.y, 1}},
                                sprite->color},
                   .center = standing->center,
                   .radius = tn_vec2_length(sprite->center) + tn_vec2_length(sprite->size) / 2,
                   .facing = standing->facing,
                   .entity = standing->entity};
    Surface surface = {{tn_hash(TN_PLANE)},
                       standing->image,
                       .index_count = 6,
                       .style = standing->style | TN_STYLE_TWO_SIDED};
    Coat coat = plain_coat();
    coat.is.finish.sampling = TN_SAMPLE_CLAMP_U | TN_SAMPLE_CLAMP_V;
    const TnImage *image = sprite->source_width && sprite->source_height
                               ? tn_image_get(self->assets, standing->image)
                               : NULL;
    if (image) {
        float width = (float)image->width;
        float height = (float)image->height;
        /* A smooth filter would otherwise reach into the next frame. */
        float inset = standing->style & TN_STYLE_NEAREST ? 0.01F : 0.5F;
        coat.is.uv = (TnRect){((float)sprite->source_x + inset) / width,
                              ((float)sprite->source_y + inset) / height,
                              ((float)sprite->source_width - 2 * inset) / width,
                              ((float)sprite->source_height - 2 * inset) / height};
    }
    coat.is_vital = true;
    solids_open(self);
    solids_add(self, solid, surface, &coat);
}

void billboards_add_entity(TnInstance *self, TnEntity entity, const TnBillboard *billboard,
                           const StagedSprite *staged) {
    TnMat4 matrix = drawn_matrix(self, entity);
    float scale = (billboard->scale != 0 ? billboard->scale : USUAL_SCALE) *
                  tn_vec3_length(tn_mat4_column(matrix, 1));
    TnRenderSprite sprite = staged->sprite;
    sprite.center = tn_vec2_scale(sprite.center, scale);
    sprite.size = tn_vec2_scale(sprite.size, scale);
    uint32_t style = (staged->style & ~(uint32_t)TN_STYLE_MULTIPLY) |
                     (billboard->lit ? 0U : TN_STYLE_UNLIT) |
                     (billboard->cutout ? TN_STYLE_CUTOUT : TN_STYLE_TRANSLUCENT);
    Standing standing = {tn_mat4_column(matrix, 3), staged->image, style,
                         billboard->upright ? FACES_UPRIGHT : FACES_THE_VIEW, entity};
    billboards_add(self, &standing, &sprite);
}

void billboards_draw_one(TnInstance *self, const TnModel *model, const TnVec3 *center,
                         TnVec2 size) {
    if (model && canvas_may_draw(self)) {
        TnColor color = color_or_white(model->color);
        Standing standing = {*center, model->image, models_style(model, color),
                             .facing = FACES_THE_VIEW};
        billboards_add(self, &standing, &(TnRenderSprite){.size = size, .color = color});
    }
}
