/* What entities would draw wrongly, or not at all: `tenon check` looks at the first ones, and a run
 * at their transforms. */
#include "draw_plugin.h"
#include "lights/lights.h"
#include "particles/particles.h"
#include "solid/solid.h"
#include "wrong_transform.h"

#include <tenon/light2.h>
#include <tenon/particles.h>

static const char *name_of(const TnInstance *self, TnEntity entity) {
    return entity_label(self->host, self->world, entity);
}

/* `assets` logs what cannot be loaded, or is of another kind. */
static const void *load(const TnInstance *self, TnAsset asset, const char *kind) {
    const void *data = asset.id ? tn_assets_wait(self->assets, asset, kind) : NULL;
    return data && tn_assets_request(self->assets, asset) != TN_ASSET_FAILED ? data : NULL;
}

static void check_sprite(const TnInstance *self, TnEntity entity, const TnSprite *sprite) {
    const TnImage *image = load(self, sprite->image, TN_IMAGE_KIND);
    const TnAnimation *animation = TN_GET(self->world, entity, TnAnimation);
    if (!image) {
        return;
    }
    TnRect whole = {0, 0, (float)image->width, (float)image->height};
    TnRect source = sprite->source.width > 0 && sprite->source.height > 0 ? sprite->source : whole;
    if (animation && !(animation->frames && animation->cell.x >= 1 && animation->cell.y >= 1)) {
        tn_log(self->host, TN_LOG_ERROR, "the animation of %s needs `frames` and a `cell` size",
               name_of(self, entity));
        return;
    }
    source = animation ? animation_cell(animation, source, animation->frames - 1) : source;
    if (source.x < 0 || source.y < 0 || source.x + source.width > whole.width ||
        source.y + source.height > whole.height) {
        tn_log(self->host, TN_LOG_ERROR,
               "%s: the image is %u by %u, so the %s of %s, [%g, %g, %g, %g], lies outside it",
               tn_asset_path(self->host, sprite->image), image->width, image->height,
               animation ? "last frame" : "source", name_of(self, entity), (double)source.x,
               (double)source.y, (double)source.width, (double)source.height);
    }
}

static void check_shape(const TnInstance *self, TnEntity entity, const TnShape *shape) {
    bool circle = shape->kind == TN_SHAPE_CIRCLE;
    if (circle ? shape->radius == 0 : shape->size.x == 0 && shape->size.y == 0) {
        tn_log(self->host, TN_LOG_WARNING, "the shape of %s draws nothing until it has a `%s`",
               name_of(self, entity), circle ? "radius" : "size");
    }
}

static void check_companion(const TnInstance *self, const TnTypeDesc *type,
                            const TnTypeDesc *needed) {
    TN_EACH(batch, self->world, {type, TN_ACCESS_READ, 0}) {
        for (uint32_t i = 0; i < batch->count; i++) {
            if (!tn_has(self->world, batch->entities[i], (TnTypeId){tn_hash(needed->name)})) {
                tn_log(self->host, TN_LOG_WARNING,
                       "the `%s` of %s does nothing until it has a `%s`", type->name,
                       name_of(self, batch->entities[i]), needed->name);
            }
        }
    }
}

static void check_cameras(const TnInstance *self) {
    if (TN_COUNT_OF(self->world, TnModel) && !TN_COUNT_OF(self->world, TnCamera3)) {
        tn_log(self->host, TN_LOG_WARNING, "no `model` shows until an entity has a `camera3`");
    }
}

static void check_target(TnInstance *self, const char *field, TnEntity target,
                         const TnTypeDesc *needed) {
    if (has_wrong_transform(self->world, target, needed) && first_warning(self, field, 0)) {
        tn_log(self->host, TN_LOG_WARNING,
               "a camera's `%s` is %s, which has a `%s`; that camera needs it to have a `%s`",
               field, name_of(self, target), other_transform(needed)->name, needed->name);
    }
}

void check_transforms(TnInstance *self) {
    const TnTypeDesc *const flat[] = {TN_DESC(TnSprite), TN_DESC(TnShape),  TN_DESC(TnText),
                                      TN_DESC(TnCamera), TN_DESC(TnLight2), TN_DESC(TnBar)};
    const TnTypeDesc *const solid[] = {TN_DESC(TnModel), TN_DESC(TnLight), TN_DESC(TnCamera3)};
    warn_of_wrong_transforms(self->host, self->world, flat, TN_COUNT(flat), TN_DESC(TnTransform),
                             &self->warned_of_2d);
    warn_of_wrong_transforms(self->host, self->world, solid, TN_COUNT(solid), TN_DESC(TnTransform3),
                             &self->warned_of_3d);
    solid_warn_of_mistakes(self);
    TN_EACH(batch, self->world, TN_READ(TnCamera)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            check_target(self, "follow", TN_READS(batch, TnCamera)[i].follow, TN_DESC(TnTransform));
        }
    }
    TN_EACH(batch, self->world, TN_READ(TnCamera3)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            check_target(self, "look_at", TN_READS(batch, TnCamera3)[i].look_at,
                         TN_DESC(TnTransform3));
        }
    }
}

TnResult check_world(TnInstance *self, TnError *error) {
    (void)error;
    fonts_check_files(self);
    check_cameras(self);
    particles_check(self);
    lights_check(self);
    check_companion(self, TN_DESC(TnFraming), TN_DESC(TnCamera));
    if (!TN_COUNT_OF(self->world, TnCameraRig)) {
        check_companion(self, TN_DESC(TnFollowPlayer), TN_DESC(TnCamera));
    }
    check_companion(self, TN_DESC(TnCameraRig), TN_DESC(TnCamera3));
    check_companion(self, TN_DESC(TnShadows), TN_DESC(TnLight));
    check_companion(self, TN_DESC(TnSpot), TN_DESC(TnLight));
    check_companion(self, TN_DESC(TnSurface), TN_DESC(TnModel));
    check_companion(self, TN_DESC(TnBillboard), TN_DESC(TnSprite));
    check_companion(self, TN_DESC(TnParallax), TN_DESC(TnSprite));
    check_transforms(self);
    TN_EACH(batch, self->world, TN_READ(TnSprite)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            check_sprite(self, batch->entities[i], &TN_READS(batch, TnSprite)[i]);
        }
    }
    TN_EACH(batch, self->world, TN_READ(TnShape)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            check_shape(self, batch->entities[i], &TN_READS(batch, TnShape)[i]);
        }
    }
    TN_EACH(batch, self->world, TN_READ(TnText)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            const TnText *text = &TN_READS(batch, TnText)[i];
            text_measure(self, tn_string_text(self->world, text->text),
                         TN_TEXT_STYLE(.font = text->font));
        }
    }
    TN_EACH(batch, self->world, TN_READ(TnModel)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            load(self, TN_READS(batch, TnModel)[i].mesh, TN_MESH_KIND);
            load(self, TN_READS(batch, TnModel)[i].image, TN_IMAGE_KIND);
        }
    }
    solid_check(self);
    return TN_OK;
}
