/* Keeps a group for each entity with `particles`, and joins them to the tick and the frame. */
#include "group.h"
#include "particles.h"
#include "wrong_transform.h"

enum { MOST_PARENTS = 64 };

/* Particles are not saved. After a load each emitter gets its own back from its `elapsed`. */
static void follow_restore(TnInstance *self) {
    Particles *all = self->particles;
    uint64_t loads = all ? world_loads(self->ecs) : 0;
    if (all && all->loads != loads) {
        all->loads = loads;
        groups_retire(self, true);
    }
}

static void note_teleports(TnInstance *self) {
    Particles *all = self->particles;
    uint32_t count = 0;
    const TnTeleport *teleports = TN_MESSAGES(self->world, TnTeleport, &count);
    map_clear(&all->teleported);
    for (uint32_t i = unread_take(&all->unread_teleports, self->host, count); i < count; i++) {
        if (teleports[i].entity.id) {
            allocated(self, map_put(&all->teleported, teleports[i].entity.id, 1));
        }
    }
}

static bool was_teleported(const TnInstance *self, TnEntity entity) {
    const Map *teleported = &self->particles->teleported;
    for (uint32_t links = 0; teleported->count && entity.id && links <= MOST_PARENTS; links++) {
        if (map_get(teleported, entity.id)) {
            return true;
        }
        const TnParent *parent = TN_GET(self->world, entity, TnParent);
        entity = parent ? parent->entity : (TnEntity){0};
    }
    return false;
}

/* `tick` is the last one that the emitter's `elapsed` counts. */
static Group *start_group(TnInstance *self, TnEntity entity, TnParticles *particles, int64_t tick) {
    Group *group = groups_add(self, entity.id);
    if (!group) {
        return NULL;
    }
    settings_make(self, entity, particles, &group->settings);
    if (!allocated(self, map_put_pointer(&self->particles->of_entity, entity.id, group))) {
        return NULL;
    }
    group->entity = entity;
    group->place = tn_scene_world_transform(self->scene, self->world, entity);
    group->drawn_place = group->place;
    group->is_solid = solid_is_emitter(self, entity);
    solid_follow_emitter(self, group, false);
    group->stand = group->drawn_stand;
    solid_follow_emitter(self, group, true);
    group->last_position = tn_mat4_column(group->stand, 3);
    if (particles->off) {
        particles->elapsed = 0;
    } else if (particles->prewarm && !particles->elapsed) {
        particles->elapsed = emit_longest_life(self, &group->settings);
    }
    group->settings.is.elapsed = particles->elapsed;
    emit_history(self, group, tick);
    return group;
}

static void advance(TnInstance *self, Group *group, TnParticles *particles) {
    TnTransform from = group->place;
    group->place = tn_scene_world_transform(self->scene, self->world, group->entity);
    solid_follow_emitter(self, group, true);
    if (was_teleported(self, group->entity)) {
        from = group->place;
        group->last_position = tn_mat4_column(group->stand, 3);
    }
    if (particles->off) {
        particles->elapsed = 0;
    } else if (self->clock.running) {
        emit_tick(self, group, self->clock.ticks, &from);
        particles->elapsed = group->settings.is.elapsed;
    }
}

/* The particles that live were born in the other space, so they stay behind as a group of their
 * own. */
static Group *unless_space_changed(TnInstance *self, Group *group, TnParticles *particles) {
    if (!group || group->settings.is.local == particles->local) {
        return group;
    }
    TnEntity entity = group->entity;
    Group *fresh = groups_add(self, entity.id);
    if (!fresh ||
        !allocated(self, map_put_pointer(&self->particles->of_entity, entity.id, fresh))) {
        return group;
    }
    fresh->entity = entity;
    fresh->place = group->place;
    fresh->is_solid = group->is_solid;
    fresh->stand = fresh->drawn_stand = group->stand;
    group->entity.id = 0;
    return fresh;
}

static void visit(TnInstance *self, TnEntity entity, TnParticles *particles,
                  const TnShading *shading, bool ticked) {
    Group *group = map_get_pointer(&self->particles->of_entity, entity.id);
    group = unless_space_changed(self, group, particles);
    if (group) {
        settings_make(self, entity, particles, &group->settings);
    } else {
        bool advances = ticked && self->clock.running;
        group = start_group(self, entity, particles, self->clock.ticks - advances);
    }
    if (!group) {
        return;
    }
    group->seen = self->particles->visits;
    look_read(self, &group->look, shading);
    if (ticked) {
        advance(self, group, particles);
        group->drawn_place = group->place;
    } else if (group->is_solid) {
        solid_follow_emitter(self, group, false);
    } else if (particles->local) {
        group->drawn_place = drawn_transform(self, entity);
    }
    motion_keep_up(self, group, self->clock.ticks);
}

static void release_unseen(Particles *all) {
    ARRAY_EACH(each, all->groups) {
        Group *group = *each;
        if (group->entity.id && group->seen != all->visits) {
            groups_detach(all, group);
        }
    }
}

static void visit_all(TnInstance *self, bool ticked) {
    follow_restore(self);
    if (ticked && self->particles && self->clock.running) {
        bursts_tick(self);
    }
    bursts_start(self);
    uint32_t cues = 0;
    lasting_cues(self->ability_rules, &cues);
    bool has_none = !self->particles && !cues && !TN_COUNT_OF(self->world, TnParticles);
    if (has_none || !particles_state(self)) {
        return;
    }
    self->particles->visits++;
    if (ticked) {
        note_teleports(self);
    }
    TN_EACH(batch, self->world, TN_WRITE(TnParticles), TN_READ_OPTIONAL(TnShading)) {
        const TnShading *shadings = TN_READS(batch, TnShading);
        TnParticles *particles = TN_WRITES(batch, TnParticles);
        for (uint32_t i = 0; i < batch->count; i++) {
            visit(self, batch->entities[i], &particles[i], shadings ? &shadings[i] : NULL, ticked);
        }
    }
    cues_visit(self, ticked);
    release_unseen(self->particles);
    groups_retire(self, false);
}

/* A rollback sets an emitter's count back, and leaves its particles. */
static void count_again(TnInstance *self) {
    TN_EACH(batch, self->world, TN_WRITE(TnParticles)) {
        TnParticles *particles = TN_WRITES(batch, TnParticles);
        for (uint32_t i = 0; i < batch->count && !entity_is_presentation(batch->entities[i]); i++) {
            bool advances = self->clock.running && particles[i].elapsed < UINT32_MAX;
            particles[i].elapsed = particles[i].off ? 0 : particles[i].elapsed + advances;
        }
    }
}

void particles_after_tick(TnInstance *self) {
    if (tick_is_repeat(self->ecs)) {
        count_again(self);
    } else {
        visit_all(self, true);
    }
}

void particles_draw(TnInstance *self) {
    visit_all(self, false);
    if (!self->particles) {
        return;
    }
    bursts_keep_effects(self);
    ARRAY_EACH(group, self->particles->groups) {
        paint_group(self, *group);
    }
}

static void check_emitter(TnInstance *self, TnEntity entity, const TnParticles *is) {
    const char *name = entity_label(self->host, self->world, entity);
    bool round = is->shape == TN_EMIT_CIRCLE || is->shape == TN_EMIT_RING;
    bool straight = is->shape == TN_EMIT_BOX || is->shape == TN_EMIT_LINE;
    bool has_extent = is->extent.x != 0 || is->extent.y != 0;
    if (round != (is->radius > 0) || straight != has_extent) {
        tn_log(self->host, TN_LOG_WARNING,
               "the particles of %s: a `shape` of circle or ring goes with a `radius`, and one of "
               "box or line with an `extent`",
               name);
    }
    if (is->frames > 1 && !(is->image.id && is->cell.x >= 1 && is->cell.y >= 1)) {
        tn_log(self->host, TN_LOG_ERROR,
               "the particles of %s have `frames`, so they need an `image` and a `cell` size",
               name);
    }
    Settings settings;
    settings_make(self, entity, is, &settings);
    settings_check_image(self, &settings, name);
}

void particles_check(TnInstance *self) {
    TN_EACH(batch, self->world, TN_READ(TnParticles)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            check_emitter(self, batch->entities[i], &TN_READS(batch, TnParticles)[i]);
        }
    }
}

TnResult particles_setup(TnInstance *self, TnError *error) {
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnParticles), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnBurst), error));
    return tn_ecs_add_check(self->ecs, TN_DESC(TnParticles), settings_check_yaml, error);
}
