/* TnBurst messages, and the prefab files that they name. Each burst is a group with no entity. */
#include "group.h"
#include "wrong_transform.h"

#include <tenon/camera_effects.h>
#include <tenon/light2.h>
#include <tenon/sound.h>

typedef struct EffectReading {
    TnInstance *self;
    Effect *effect;
    uint32_t next; /* the first part that may be given a material */
} EffectReading;

static void read_part(void *data, uint32_t index, const TnTransform *place, const void *value) {
    EffectReading *reading = data;
    EffectPart part = {.place = *place, .index = index};
    settings_make(reading->self, (TnEntity){0}, value, &part.settings);
    allocated(reading->self, ARRAY_PUSH(reading->effect->parts, part));
}

static void read_look(void *data, uint32_t index, const TnTransform *place, const void *value) {
    (void)place;
    EffectReading *reading = data;
    Effect *effect = reading->effect;
    while (reading->next < effect->parts.count &&
           effect->parts.items[reading->next].index < index) {
        reading->next++;
    }
    if (reading->next < effect->parts.count && effect->parts.items[reading->next].index == index) {
        look_read(reading->self, &effect->parts.items[reading->next].look, value);
    }
}

static void free_parts(Effect *effect) {
    ARRAY_EACH(part, effect->parts) {
        ARRAY_FREE(part->look.values);
    }
    ARRAY_FREE(effect->parts);
}

void bursts_free_effects(Particles *all) {
    ARRAY_EACH(effect, all->effects) {
        free_parts(effect);
    }
    ARRAY_FREE(all->effects);
    map_free(&all->effect_places);
}

static void note_found(void *data, uint32_t index, const TnTransform *place, const void *value) {
    (void)index;
    (void)place;
    (void)value;
    *(bool *)data = true;
}

static void warn_of_unplayed(TnInstance *self, TnAsset file) {
    const TnTypeDesc *const types[] = {TN_DESC(TnShake), TN_DESC(TnLight2), TN_DESC(TnSound)};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        bool found = false;
        tn_scene_visit_prefab(self->scene, file, (TnTypeId){tn_hash(types[i]->name)}, note_found,
                              &found);
        if (found) {
            tn_log(self->host, TN_LOG_WARNING,
                   "%s: a burst plays only `particles`; spawn the file as a prefab to get its `%s` "
                   "too",
                   tn_asset_path(self->host, file), types[i]->name);
        }
    }
}

/* An edit that breaks all of a file's particles leaves those that it had. */
static void read_effect(TnInstance *self, Effect *effect) {
    Effect fresh = {.file = effect->file};
    EffectReading reading = {self, &fresh, 0};
    tn_scene_visit_prefab(self->scene, effect->file, TN_ID(TnParticles), read_part, &reading);
    tn_scene_visit_prefab(self->scene, effect->file, TN_ID(TnShading), read_look, &reading);
    warn_of_unplayed(self, effect->file);
    if (fresh.parts.count) {
        free_parts(effect);
        *effect = fresh;
    }
    effect->generation = tn_assets_generation(self->assets, effect->file);
    if (!effect->parts.count && tn_assets_request(self->assets, effect->file) != TN_ASSET_FAILED) {
        tn_log(self->host, TN_LOG_WARNING, "%s: the file has no `particles` for a burst to play",
               tn_asset_path(self->host, effect->file));
    }
}

const Effect *bursts_find_effect(TnInstance *self, TnAsset file) {
    Particles *all = self->particles;
    uint64_t place = map_get(&all->effect_places, file.id);
    if (place) {
        Effect *effect = &all->effects.items[place - 1];
        if (effect->generation != tn_assets_generation(self->assets, file)) {
            read_effect(self, effect);
        }
        return effect;
    }
    if (!allocated(self, ARRAY_RESERVE(all->effects, all->effects.count + 1) &&
                             map_put(&all->effect_places, file.id, all->effects.count + 1))) {
        return NULL;
    }
    Effect *effect = &all->effects.items[all->effects.count++];
    *effect = (Effect){.file = file};
    read_effect(self, effect);
    return effect;
}

/* Asking for a file keeps it and its images loaded, so that only its first burst waits. */
void bursts_keep_effects(TnInstance *self) {
    ARRAY_EACH(effect, self->particles->effects) {
        tn_assets_request(self->assets, effect->file);
    }
}

/* A burst has to end, so an emitter that would go on for ever plays only its `burst`. */
static void make_finite(TnParticles *is, uint32_t count) {
    is->burst = count ? count : is->burst;
    if (is->duration == 0) {
        is->rate = 0;
        is->burst = is->burst ? is->burst : DEFAULT_AMOUNT;
    }
    is->elapsed = 0;
    is->local = false;
}

static TnTransform place_of(const TnBurst *burst, const TnTransform *part) {
    float scale = burst->scale != 0 ? burst->scale : 1;
    TnTransform whole = {burst->position, burst->rotation, {scale, scale}};
    Affine affine = affine_of(&whole);
    return (TnTransform){affine_apply(&affine, part->position), burst->rotation + part->rotation,
                         tn_vec2_scale(part->scale, scale)};
}

/* Returns its group, or null if it is left out. */
static Group *play(TnInstance *self, const TnBurst *burst, const EffectPart *part) {
    Particles *all = self->particles;
    int64_t tick = self->clock.ticks;
    if (all->bursts == MOST_BURSTS) {
        if (first_warning(self, "bursts", 0)) {
            tn_log(self->host, TN_LOG_WARNING,
                   "at most %d bursts play at once, and the others are left out", MOST_BURSTS);
        }
        return NULL;
    }
    all->bursts_in_tick = all->burst_tick == tick ? all->bursts_in_tick + 1 : 0;
    all->burst_tick = tick;
    Group *group = groups_add(self, ~(uint64_t)all->bursts_in_tick);
    if (!group) {
        return NULL;
    }
    all->bursts++;
    group->is_burst = true;
    group->cause = *burst;
    group->settings = part->settings;
    group->place = group->drawn_place = place_of(burst, &part->place);
    TnVec3 size = tn_vec3_scale(tn_vec3(1, 1, 1), mean_scale(&group->place));
    group->is_solid = burst->in_3d;
    group->stand = tn_mat4_compose(burst->position3,
                                   tn_quat_axis_angle(tn_vec3(0, 1, 0), burst->rotation), size);
    group->last_position = burst->position3;
    settings_tint(&group->settings, burst->color);
    make_finite(&group->settings.is, burst->count);
    emit_history(self, group, tick);
    emit_tick(self, group, tick, &group->place);
    look_copy(self, &group->look, &part->look);
    return group;
}

static void play_effect(TnInstance *self, const TnBurst *burst) {
    const Effect *effect = bursts_find_effect(self, burst->effect);
    for (uint32_t i = 0; effect && i < effect->parts.count; i++) {
        play(self, burst, &effect->parts.items[i]);
    }
}

static void play_emitter(TnInstance *self, const TnBurst *burst) {
    TnEntity entity = burst->emitter;
    EffectPart part = {.place.scale = {1, 1}};
    const TnParticles *particles =
        entity.id ? TN_GET(self->world, entity, TnParticles) : TN_DESC(TnParticles)->defaults;
    /* An entity that a tick despawns along with its burst still has its group. */
    const Group *last = entity.id ? map_get_pointer(&self->particles->of_entity, entity.id) : NULL;
    if (particles) {
        settings_make(self, entity, particles, &part.settings);
    } else if (last) {
        part.settings = last->settings;
        part.look = last->look;
    } else {
        if (first_warning(self, "burst emitter", 0)) {
            tn_log(self->host, TN_LOG_WARNING, "the `emitter` of a burst, %s, has no `particles`",
                   entity_label(self->host, self->world, entity));
        }
        return;
    }
    Group *group = play(self, burst, &part);
    if (group && particles && entity.id) {
        look_read(self, &group->look, TN_GET(self->world, entity, TnShading));
    }
}

static bool is_placed(TnInstance *self, const TnBurst *burst) {
    bool finite = isfinite(burst->position.x + burst->position.y + burst->rotation + burst->scale +
                           tn_vec3_length(burst->position3));
    if (!finite && first_warning(self, "burst place", 0)) {
        tn_log(self->host, TN_LOG_WARNING,
               "a burst is left out, as its position, rotation or scale is NaN or infinite");
    }
    return finite;
}

static bool is_same_burst(const TnBurst *a, const TnBurst *b) {
    return a->effect.id == b->effect.id && a->emitter.id == b->emitter.id &&
           a->position.x == b->position.x && a->position.y == b->position.y &&
           a->position3.x == b->position3.x && a->position3.z == b->position3.z;
}

/* Marks the groups of bursts that did not happen after all, for `groups_retire`. */
static void mark_withdrawn(TnInstance *self) {
    Particles *all = self->particles;
    uint32_t count = 0;
    const TnBurst *withdrawn = TN_WITHDRAWN(self->ecs, TnBurst, &count);
    if (!all || !count || all->withdrawn_in == tn_time(self->host)->frame) {
        return;
    }
    all->withdrawn_in = tn_time(self->host)->frame;
    ARRAY_EACH(each, all->groups) {
        for (uint32_t i = 0; i < count && (*each)->is_burst; i++) {
            (*each)->is_withdrawn |= is_same_burst(&(*each)->cause, &withdrawn[i]);
        }
    }
}

/* A burst that a correction has only moved plays on where it began, and does not start again. */
static bool takes_over_withdrawn(Particles *all, const TnBurst *burst) {
    TnBurst old = {0};
    bool found = false;
    ARRAY_EACH(each, all->groups) {
        Group *group = *each;
        bool fits =
            found ? is_same_burst(&group->cause, &old) : group->cause.effect.id == burst->effect.id;
        if (group->is_withdrawn && fits) {
            old = group->cause;
            found = true;
            group->is_withdrawn = false;
            group->cause = *burst;
        }
    }
    return found;
}

void bursts_start(TnInstance *self) {
    mark_withdrawn(self);
    uint32_t count = 0;
    const TnBurst *bursts = TN_MESSAGES(self->world, TnBurst, &count);
    if (!count || !particles_state(self)) {
        return;
    }
    uint32_t first = unread_take(&self->particles->unread_bursts, self->host, count);
    for (const TnBurst *burst = bursts + first; burst < bursts + count; burst++) {
        bool may_take_over = self->particles->withdrawn_in == tn_time(self->host)->frame;
        if (!is_placed(self, burst) ||
            (may_take_over && takes_over_withdrawn(self->particles, burst))) {
            continue;
        }
        if (burst->effect.id) {
            play_effect(self, burst);
        } else {
            play_emitter(self, burst);
        }
    }
}

/* Groups with no entity: a burst with a `duration` goes on emitting, and the rest only age. */
void bursts_tick(TnInstance *self) {
    ARRAY_EACH(each, self->particles->groups) {
        Group *group = *each;
        if (group->is_burst && group->settings.is.duration > 0) {
            emit_tick(self, group, self->clock.ticks, &group->place);
        } else if (!group->entity.id) {
            motion_keep_up(self, group, self->clock.ticks);
        }
    }
}
