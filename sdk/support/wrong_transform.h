/* A 2D component is placed by `transform` and a 3D one by `transform3`, and neither looks at the
 * other. A plugin calls `warn_of_wrong_transforms` for its components in each frame and in
 * `tenon check`, so that the mix-up does not pass in silence. */
#ifndef SUPPORT_WRONG_TRANSFORM_H
#define SUPPORT_WRONG_TRANSFORM_H

#include <tenon/log.h>
#include <tenon/scene.h>
#include <tenon/time.h>

/* A search for mistakes finds none in most games, so it runs only in the first frames and then now
 * and again. */
static inline bool mistakes_are_due(const TnHost *host) {
    return tn_time(host)->frame % 64 <= 1;
}

/* Names an entity for a message. The text lives as long as the engine. */
static inline const char *entity_label(const TnHost *host, const TnWorld *world, TnEntity entity) {
    const TnNamed *named = TN_GET(world, entity, TnNamed);
    return named ? tn_name_text(host, named->name) : "an entity with no name";
}

static inline const TnTypeDesc *other_transform(const TnTypeDesc *needed) {
    return strcmp(needed->name, "transform") == 0 ? TN_DESC(TnTransform3) : TN_DESC(TnTransform);
}

/* Whether the entity has the other kind of transform, and not the one that is needed. */
static inline bool has_wrong_transform(const TnWorld *world, TnEntity entity,
                                       const TnTypeDesc *needed) {
    TnTypeId right = {tn_hash(needed->name)};
    TnTypeId wrong = {tn_hash(other_transform(needed)->name)};
    return entity.id && tn_has(world, entity, wrong) && !tn_has(world, entity, right);
}

/* These two place 2D components by a 3D transform. */
static inline bool stands_in_3d_(const TnWorld *world, TnEntity entity) {
    return tn_has(world, entity, (TnTypeId){tn_hash("overhead")}) ||
           tn_has(world, entity, (TnTypeId){tn_hash("billboard")});
}

static inline const char *ways_into_3d_(const TnTypeDesc *type) {
    if (strcmp(type->name, "sprite") == 0) {
        return ", or a `billboard` or an `overhead` to show it in 3D";
    }
    bool can_hover = strcmp(type->name, "text") == 0 || strcmp(type->name, "bar") == 0 ||
                     strcmp(type->name, "shape") == 0;
    return can_hover ? ", or an `overhead` to show it in 3D" : "";
}

static inline bool warn_of_own_transform_(const TnHost *host, const TnWorld *world,
                                          const TnTypeDesc *type, const TnTypeDesc *needed) {
    const TnTypeDesc *wrong = other_transform(needed);
    TN_EACH(batch, world, {type, 0, 0}, {wrong, 0, 0}, {needed, TN_ACCESS_EXCLUDE, 0}) {
        if (stands_in_3d_(world, batch->entities[0])) {
            continue;
        }
        tn_log(host, TN_LOG_WARNING,
               "the `%s` of %s is not placed by its `%s`; give the entity a `%s`%s", type->name,
               entity_label(host, world, batch->entities[0]), wrong->name, needed->name,
               ways_into_3d_(type));
        return true;
    }
    return false;
}

static inline bool warn_of_parents_transform_(const TnHost *host, const TnWorld *world,
                                              const TnTypeDesc *type, const TnTypeDesc *needed) {
    TN_EACH(batch, world, {type, 0, 0}, TN_READ(TnParent)) {
        const TnParent *parents = TN_READS(batch, TnParent);
        uint32_t count = stands_in_3d_(world, batch->entities[0]) ? 0 : batch->count;
        for (uint32_t i = 0; i < count; i++) {
            bool is_sibling = i > 0 && parents[i].entity.id == parents[i - 1].entity.id;
            if (!is_sibling && has_wrong_transform(world, parents[i].entity, needed)) {
                tn_log(host, TN_LOG_WARNING,
                       "the `%s` of %s does not move with its parent, %s, which has a `%s` and no "
                       "`%s`",
                       type->name, entity_label(host, world, batch->entities[i]),
                       entity_label(host, world, parents[i].entity), other_transform(needed)->name,
                       needed->name);
                return true;
            }
        }
    }
    return false;
}

/* [main] Warns once for each of up to 32 `types` that is on an entity with the wrong transform, or
 * on the child of one. `needed` is TN_DESC(TnTransform) or TN_DESC(TnTransform3). The caller keeps
 * `warned`, which starts at 0. */
static inline void warn_of_wrong_transforms(const TnHost *host, const TnWorld *world,
                                            const TnTypeDesc *const *types, uint32_t count,
                                            const TnTypeDesc *needed, uint32_t *warned) {
    if (!mistakes_are_due(host)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (*warned & 1U << i) {
            continue;
        }
        if (warn_of_own_transform_(host, world, types[i], needed) ||
            warn_of_parents_transform_(host, world, types[i], needed)) {
            *warned |= 1U << i;
        }
    }
}

#endif
