/* Rigid bodies in 2D. step.c has the order of a step, and space.h the data that it works on. */
#include "hook_order.h"
#include "instance.h"
#include "queries/queries.h"
#include "settings.h"
#include "wrong_transform.h"

#include <tenon/character.h>
#include <tenon/draw.h>
#include <tenon/plugin.h>
#include <tenon/states.h>

/* Queries early in a tick must not see what the last step left, which no snapshot holds. */
static TnResult refresh(TnInstance *self, TnError *error) {
    self->context.world = tn_ecs_world(self->ecs);
    if (!self->context.space.out_of_memory) {
        gather(&self->gathering);
    }
    return self->context.space.out_of_memory ? tn_out_of_memory(error) : TN_OK;
}

static TnResult check_world(TnInstance *self, TnError *error) {
    TN_TRY(refresh(self, error));
    joints_gather(&self->joints, TN_GET_RESOURCE(self->context.world, Memory));
    return TN_OK;
}

/* The keys of the `collision` plugin are easily written in place of these. */
static void complain_of_mixtures(TnInstance *self, const TnWorld *world) {
    Complaints *complaints = &self->context.complaints;
    TN_EACH(batch, world, TN_WITH(TnRigidShape), TN_WITH(TnBody), TN_WITHOUT(TnRigidBody),
            TN_WITHOUT(TnCollider)) {
        complain(complaints, world, batch->entities[0], "rigid_shape",
                 "is beside a `body`, and needs a `rigid_body`", "it does not fall");
    }
    TN_EACH(batch, world, TN_WITH(TnRigidBody), TN_WITH(TnCollider), TN_WITHOUT(TnRigidShape),
            TN_WITHOUT(TnBody)) {
        complain(complaints, world, batch->entities[0], "rigid_body",
                 "is beside a `collider`, and needs a `rigid_shape`",
                 "the collider does not stop it");
    }
}

static TnResult check_components(TnInstance *self, TnError *error) {
    (void)error;
    complain_of_mixtures(self, tn_ecs_world(self->ecs));
    const TnTypeDesc *const types[] = {TN_DESC(TnRigidShape)};
    warn_of_wrong_transforms(self->host, tn_ecs_world(self->ecs), types, TN_COUNT(types),
                             TN_DESC(TnTransform), &self->warned_of_transforms);
    return TN_OK;
}

static void query_mass(TnInstance *self, TnEntity entity, TnMass *mass) {
    const Space *space = &self->context.space;
    const Body *body = &space->bodies.items[space_body_of(space, entity)];
    *mass = (TnMass){body->entity, body->center, body->mass, body->inertia};
}

static uint32_t overlap(TnInstance *self, const TnProbe *probe, TnEntity *found,
                        uint32_t capacity) {
    Scenery scenery = {&self->context.space, self->context.maps};
    return query_overlap(self->host, scenery, probe, found, capacity);
}

static void cast(TnInstance *self, const TnProbe *probe, TnVec2 to, TnHit *hit) {
    *hit = query_cast(self->host, (Scenery){&self->context.space, self->context.maps}, probe, to);
}

static void config_changed(TnInstance *self, const char *key) {
    (void)key;
    Space *space = &self->context.space;
    Settings settings = settings_read(self->host);
    /* The pieces and their bounds were made with the old tolerances. */
    for (uint32_t at = 1; settings.meter != space->settings.meter && at < space->bodies.count;
         at++) {
        if (space->bodies.items[at].entity.id) {
            space_remove_body(space, at);
        }
    }
    space->settings = settings;
    self->shows_shapes = tn_config_bool(self->host, "physics.debug");
}

static TnResult add_types(TnInstance *self, TnError *error) {
    static const TnTypeDesc *const types[] = {TN_DESC(TnRigidBody), TN_DESC(TnRigidShape),
                                              TN_DESC(TnJoint), TN_DESC(Memory)};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(tn_ecs_add_type(self->ecs, types[i], error));
    }
    TN_TRY(characters_setup(&self->characters, self->host, &self->context.space, error));
    return TN_HAS(self->ecs, add_check) ? checks_setup(self, error) : TN_OK;
}

static TnResult add_systems(TnInstance *self) {
    TN_TRY(TN_ECS_SYSTEM(self->ecs, "tenon.physics.draw", .run = debug_view_draw,
                         .stage = TN_STAGE_RENDER));
    return TN_ECS_SYSTEM(
        self->ecs, "tenon.physics.step", .run = step, .set = TN_RUNNING, .phase = TN_PHASE_PHYSICS,
        .flags = TN_SYSTEM_EXCLUSIVE, .after = "tenon.collision.step?",
        TN_TERMS(TN_READ(TnForce), TN_READ(TnImpulse), TN_READ(TnExplosion), TN_READ(TnTeleport),
                 TN_WRITE(TnContactEnter), TN_WRITE(TnContactExit), TN_WRITE(TnContactHit),
                 TN_WRITE(TnSensorEnter), TN_WRITE(TnSensorExit), TN_WRITE(TnJointBreak),
                 TN_WRITE(TnCharacterJump), TN_WRITE(TnCharacterLand), TN_WRITE(TnCharacterCrush)));
}

static void connect_parts(TnInstance *self) {
    Context *context = &self->context;
    self->gathering.context = context;
    self->kinematics.context = context;
    self->joints.context = context;
    self->contacts.context = context;
    self->islands.context = context;
    self->solver = (Solver){context, &self->islands, &self->contacts, .joints = &self->joints};
    self->bullets = (Bullets){context, .joints = &self->joints};
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->context = (Context){.jobs = tn_host_lookup(host, TN_JOBS),
                              .scene = tn_host_lookup(host, TN_SCENE),
                              .maps = tn_host_lookup(host, TN_TILEMAPS),
                              .complaints.host = host};
    self->draw = tn_host_lookup(host, TN_DRAW);
    connect_parts(self);
    if (!space_init(&self->context.space)) {
        return tn_out_of_memory(error);
    }
    config_changed(self, "");
    TN_TRY(add_types(self, error));
    tn_tilemap_take_walls(self->context.maps);
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_INDEX_COLLIDERS, refresh, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_INDEX_COLLIDERS, refresh, error));
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, 0, check_world, error));
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, 0, check_components, error));
    TN_TRY(tn_host_hook(host, TN_AT_FRAME_END, 0, check_components, error));
    return add_systems(self);
}

static void teardown(TnInstance *self) {
    gathering_free(&self->gathering);
    ARRAY_FREE(self->kinematics.goals);
    joints_free(&self->joints);
    contacts_free(&self->contacts);
    islands_free(&self->islands);
    solver_free(&self->solver);
    bullets_free(&self->bullets);
    characters_free(self->characters);
    ARRAY_FREE(self->touches);
    ARRAY_FREE(self->descendants);
    map_free(&self->context.complaints.given);
    space_free(&self->context.space);
}

static const TnPhysicsTable table = {
    .size = sizeof table, .mass = query_mass, .overlap = overlap, .cast = cast};

TN_PLUGIN("tenon-physics", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, info), TN_NEED(TN_STATES, TnStatesTable, add),
                   TN_NEED(TN_SCENE, TnSceneTable, read_value), TN_BARE_NEED(TN_JOBS),
                   TN_OPTIONAL_NEED(TN_TILEMAPS), TN_OPTIONAL_NEED(TN_DRAW),
                   TN_OPTIONAL_NEED(TN_INPUT)),
          TN_PROVIDES(TN_PROVIDE(TN_PHYSICS, &table)),
          TN_KEYS({.key = "physics.gravity",
                   .initial = "[0, 980]",
                   .help = "the acceleration of falling bodies, in world units a second squared",
                   .kind = TN_CONFIG_PAIR,
                   .min = -1e7,
                   .max = 1e7},
                  {.key = "physics.meter",
                   .initial = "100",
                   .help = "the world units in a metre, which set the solver's tolerances",
                   .kind = TN_CONFIG_NUMBER,
                   .min = 0.1,
                   .max = 10000},
                  {.key = "physics.substeps",
                   .initial = "4",
                   .help = "the solver's steps in a tick; more make stacks and joints stiffer",
                   .kind = TN_CONFIG_INT,
                   .min = 1,
                   .max = 64},
                  {.key = "physics.sleep",
                   .initial = "true",
                   .help = "lets bodies that are at rest stop being simulated",
                   .kind = TN_CONFIG_BOOL},
                  {.key = "physics.hit_speed",
                   .initial = "100",
                   .help = "the speed above which a collision sends contact_hit",
                   .kind = TN_CONFIG_NUMBER,
                   .max = 1e9},
                  {.key = "physics.debug",
                   .initial = "false",
                   .help = "draws rigid shapes, joints and contacts over the game",
                   .kind = TN_CONFIG_BOOL},
                  {.key = "physics.simd",
                   .initial = "true",
                   .help = "lets the solver use AVX2; the result is the same",
                   .kind = TN_CONFIG_BOOL}),
          .setup = setup, .teardown = teardown, .config_changed = config_changed);
