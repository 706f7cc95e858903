/* The particles that a catalog's cues keep on a caster. Each part of a cue's file is a group that
 * follows the caster's position, and neither its rotation nor its scale. */
#include "../solid/solid.h"
#include "group.h"

static TnTransform flat_stand(const LastingCue *cue, TnTransform caster) {
    return (TnTransform){{caster.position.x, caster.position.y - cue->height}, cue->angle, {1, 1}};
}

static TnMat4 solid_stand(const LastingCue *cue, TnMat4 caster) {
    return tn_mat4_compose(tn_vec3_add(tn_mat4_column(caster, 3), tn_vec3(0, cue->height, 0)),
                           tn_quat_axis_angle(tn_vec3(0, 1, 0), -cue->angle), tn_vec3(1, 1, 1));
}

static void follow_caster(TnInstance *self, Group *group, const LastingCue *cue) {
    group->place = flat_stand(cue, tn_scene_world_transform(self->scene, self->world, cue->entity));
    if (group->is_solid) {
        group->last_position = tn_mat4_column(group->stand, 3);
        group->stand =
            solid_stand(cue, tn_scene_world_matrix(self->scene, self->world, cue->entity));
    }
}

/* A channel's line reaches from the caster as far as the channel does, which makes a beam. */
static void take_settings(const TnInstance *self, Group *group, const LastingCue *cue,
                          const EffectPart *part) {
    uint32_t elapsed = group->settings.is.elapsed;
    group->settings = part->settings;
    TnParticles *is = &group->settings.is;
    is->elapsed = elapsed;
    is->offset = tn_vec2_add(is->offset, part->place.position);
    if (is->shape == TN_EMIT_LINE && cue->length > 0) {
        const TnGround *ground = TN_GET(self->world, cue->entity, TnGround);
        float length = cue->length * (ground && ground->scale != 0 ? ground->scale : 1);
        is->extent = tn_vec2(length, 0);
        is->offset.x += length / 2;
    }
}

static Group *group_for(TnInstance *self, const LastingCue *cue, uint64_t key) {
    Group *group = map_get_pointer(&self->particles->of_cue, key);
    if (group) {
        return group;
    }
    group = groups_add(self, key);
    if (!group || !allocated(self, map_put_pointer(&self->particles->of_cue, key, group))) {
        return NULL;
    }
    group->entity = cue->entity;
    group->cue = key;
    group->is_solid = solid_is_emitter(self, cue->entity);
    follow_caster(self, group, cue);
    return group;
}

static void visit_part(TnInstance *self, const LastingCue *cue, const EffectPart *part,
                       bool ticked) {
    Group *group = group_for(self, cue, scramble(cue->key, part->index) | 1);
    /* An effect with an instance from each source is listed once for each, and shown once. */
    if (!group || group->seen == self->particles->visits) {
        return;
    }
    group->seen = self->particles->visits;
    take_settings(self, group, cue, part);
    look_copy(self, &group->look, &part->look);
    if (ticked) {
        TnTransform from = group->place;
        follow_caster(self, group, cue);
        if (self->clock.running && !group->settings.is.off) {
            emit_tick(self, group, self->clock.ticks, &from);
        }
    } else if (group->is_solid) {
        group->drawn_stand = solid_stand(cue, drawn_matrix(self, cue->entity));
    } else {
        group->drawn_place = flat_stand(cue, drawn_transform(self, cue->entity));
    }
    motion_keep_up(self, group, self->clock.ticks);
}

void cues_visit(TnInstance *self, bool ticked) {
    uint32_t count = 0;
    const LastingCue *cues = lasting_cues(self->ability_rules, &count);
    for (uint32_t i = 0; i < count; i++) {
        bool shows = cues[i].particles.id && tn_alive(self->world, cues[i].entity);
        const Effect *effect = shows ? bursts_find_effect(self, cues[i].particles) : NULL;
        for (uint32_t j = 0; effect && j < effect->parts.count; j++) {
            visit_part(self, &cues[i], &effect->parts.items[j], ticked);
        }
    }
}
