/* One step of physics, in its order. */
#include "forces.h"
#include "instance.h"
#include "placement.h"
#include "reports.h"
#include "written.h"

#include <tenon/log.h>

static void note_if_descendant(TnInstance *self, uint32_t at) {
    Space *space = &self->context.space;
    const Body *body = &space->bodies.items[at];
    if (body->has_parent && !body->is_character) {
        Descendant descendant = {placement_depth(self->context.world, body->entity), at};
        space->out_of_memory |= !ARRAY_PUSH(self->descendants, descendant);
    }
}

static int compare_depths(const void *a, const void *b) {
    return compare_numbers(((const Descendant *)a)->depth, ((const Descendant *)b)->depth);
}

static void write_local_transform(const Context *context, const Body *body) {
    TnEntity parent = TN_GET(context->world, body->entity, TnParent)->entity;
    TnTransform above = tn_scene_world_transform(context->scene, context->world, parent);
    if (above.scale.x == 0 || above.scale.y == 0) {
        return;
    }
    GeoPose frame = {above.position, geo_rotation(above.rotation)};
    TnVec2 local = geo_to_local(frame, body->pose.position);
    float turn = body->angle - above.rotation;
    body->transform->position = tn_vec2(local.x / above.scale.x, local.y / above.scale.y);
    body->transform->rotation = above.scale.x * above.scale.y < 0 ? -turn : turn;
}

/* A parent may be a body that has moved too, so ancestors go first. A kinematic body with no
 * velocity of its own keeps its transform, and so follows its parent. */
static void write_descendants(TnInstance *self) {
    const Space *space = &self->context.space;
    self->descendants.count = 0;
    for (uint32_t i = 0; i < self->solver.outcomes.count; i++) {
        if (self->solver.outcomes.items[i] & OUTCOME_HAS_PARENT) {
            note_if_descendant(self, self->islands.bodies.items[i]);
        }
    }
    ARRAY_EACH(at, space->kinematics) {
        const TnRigidBody *given = space->bodies.items[*at].component;
        if (given &&
            (given->velocity.x != 0 || given->velocity.y != 0 || given->angular_velocity != 0)) {
            note_if_descendant(self, *at);
        }
    }
    if (self->descendants.count) {
        qsort(self->descendants.items, self->descendants.count, sizeof(Descendant), compare_depths);
    }
    ARRAY_EACH(descendant, self->descendants) {
        write_local_transform(&self->context, &space->bodies.items[descendant->body]);
    }
}

static void find_constraints(TnInstance *self, Memory *memory) {
    kinematics_begin(&self->kinematics, memory);
    forces_apply(&self->context);
    characters_press(self->characters, self->context.world, self->context.dt);
    joints_gather(&self->joints, memory);
    contacts_find(&self->contacts, &self->joints, memory);
}

static void solve(TnInstance *self, Memory *memory) {
    islands_build(&self->islands, &self->contacts, &self->joints);
    kinematics_move(&self->kinematics);
    kinematics_remember(&self->kinematics, memory);
    if (!self->context.space.out_of_memory) {
        solver_run(&self->solver);
    }
}

static void finish_bodies(TnInstance *self, Memory *memory) {
    space_settle(&self->context.space);
    bullets_stop(&self->bullets, &self->solver);
    write_descendants(self);
    contacts_remember(&self->contacts, memory);
    joints_finish(&self->joints, memory);
}

static void move_characters_and_report(TnInstance *self, Memory *memory) {
    const TnWorld *world = self->context.world;
    reports_find_contacts(&self->contacts, &self->touches);
    characters_move(self->characters, world, self->context.dt, &self->touches);
    touches_report(&self->touches, world, &memory->touching, false);
    reports_find_sensed(&self->context, &self->touches);
    touches_report(&self->touches, world, &memory->sensed, true);
}

static bool has_failed(const TnInstance *self) {
    return self->context.space.out_of_memory || self->contacts.too_many;
}

/* Exclusive, so that queries in other systems need no declaration. It shares its work out itself.
 */
void step(TnInstance *self, const TnBatch *batch) {
    static void (*const stages[])(TnInstance *, Memory *) = {find_constraints, solve, finish_bodies,
                                                             move_characters_and_report};
    self->context.world = batch->world;
    self->context.dt = batch->dt;
    if (!has_failed(self)) {
        gather(&self->gathering);
    }
    Memory *memory = TN_GET_RESOURCE_MUT(batch->world, Memory);
    for (uint32_t i = 0; i < TN_COUNT(stages) && !has_failed(self); i++) {
        stages[i](self, memory);
    }
    note_written_with_transform(batch->world, TN_DESC(TnRigidBody));
    note_written_with_transform(batch->world, TN_DESC(TnCharacter));
    note_written_with_transform(batch->world, TN_DESC(TnJoint));
    if (self->contacts.too_many) {
        tn_log(self->host, TN_LOG_ERROR,
               "over %d pairs of rigid shapes are near each other; are thousands of bodies in one "
               "place?",
               MAX_PAIRS);
    } else if (self->context.space.out_of_memory) {
        tn_log(self->host, TN_LOG_ERROR, "out of memory");
    }
    if (has_failed(self)) {
        tn_host_quit(self->host, 1);
    }
}
