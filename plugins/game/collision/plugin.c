/* One step of collision: bodies move, then projectiles fly, then contacts are reported. */
#include "hook_order.h"
#include "physics.h"
#include "written.h"
#include "wrong_transform.h"

#include <tenon/plugin.h>
#include <tenon/states.h>

static bool run_step(TnInstance *self, const TnWorld *world, float dt) {
    if (!gather_space(self, world, dt)) {
        return false;
    }
    if (self->motions.count) {
        bodies_move(self);
        note_written_with_transform(world, TN_DESC(TnBody));
        put_back(self, world, self->space.others.items.items, &self->motions);
        /* From the world again, as a body's children have moved with it. */
        if (!gather_moved_bodies(self, world)) {
            return false;
        }
    }
    if (!gather_shots(self, world, dt) || !contacts_find(self)) {
        return false;
    }
    put_back(self, world, self->shots.items, &self->shot_motions);
    return contacts_report(self, world);
}

/* Exclusive, so that queries in other systems need no declaration. It shares its work out itself.
 */
static void step(TnInstance *self, const TnBatch *batch) {
    if (!run_step(self, batch->world, batch->dt)) {
        tn_log(self->host, TN_LOG_ERROR, "out of memory");
        tn_host_quit(self->host, 1);
    }
}

/* Queries early in a tick must not see what the last step left, which no snapshot holds. */
static TnResult refresh(TnInstance *self, TnError *error) {
    return gather_space(self, tn_ecs_world(self->ecs), 0) ? TN_OK : tn_out_of_memory(error);
}

static TnResult check_transforms(TnInstance *self, TnError *error) {
    (void)error;
    const TnTypeDesc *const types[] = {TN_DESC(TnCollider), TN_DESC(TnBody), TN_DESC(TnProjectile),
                                       TN_DESC(TnTileCollider)};
    warn_of_wrong_transforms(self->host, tn_ecs_world(self->ecs), types, TN_COUNT(types),
                             TN_DESC(TnTransform), &self->warned_of_transforms);
    return TN_OK;
}

static void config_changed(TnInstance *self, const char *key) {
    (void)key;
    self->debug = tn_config_bool(self->host, "collision.debug");
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    static const TnTypeDesc *const types[] = {TN_DESC(TnCollider),     TN_DESC(TnBody),
                                              TN_DESC(TnProjectile),   TN_DESC(TnTileCollider),
                                              TN_DESC(TnContactEnter), TN_DESC(TnContactExit),
                                              TN_DESC(Touching)};
    self->host = host;
    self->draw = tn_host_lookup(host, TN_DRAW);
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->jobs = tn_host_lookup(host, TN_JOBS);
    self->scene = tn_host_lookup(host, TN_SCENE);
    config_changed(self, "");
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(tn_ecs_add_type(self->ecs, types[i], error));
    }
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_INDEX_COLLIDERS, refresh, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_INDEX_COLLIDERS, refresh, error));
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, 0, check_transforms, error));
    TN_TRY(tn_host_hook(host, TN_AT_FRAME_END, 0, check_transforms, error));
    TN_TRY(debug_register(self));
    return TN_ECS_SYSTEM(self->ecs, "tenon.collision.step", .run = step, .set = TN_RUNNING,
                         .phase = TN_PHASE_PHYSICS, .flags = TN_SYSTEM_EXCLUSIVE,
                         TN_TERMS(TN_WRITE(TnContactEnter), TN_WRITE(TnContactExit)));
}

static void teardown(TnInstance *self) {
    for (uint32_t i = 0; i < TN_COUNT(self->space.walls); i++) {
        broad_free(&self->space.walls[i]);
    }
    for (uint32_t i = 0; i < TN_COUNT(self->wall_tables); i++) {
        wall_table_free(&self->wall_tables[i]);
    }
    broad_free(&self->space.grid_bounds);
    broad_free(&self->space.others);
    ARRAY_EACH(tiles, self->space.grids) {
        free(tiles->solid);
    }
    ARRAY_EACH(piece, self->pieces) {
        ARRAY_FREE(piece->contacts);
    }
    ARRAY_FREE(self->space.grids);
    ARRAY_FREE(self->reporters);
    ARRAY_FREE(self->pieces);
    ARRAY_FREE(self->motions);
    ARRAY_FREE(self->shots);
    ARRAY_FREE(self->shot_motions);
    ARRAY_FREE(self->lasting);
    ARRAY_FREE(self->pairs);
    ARRAY_FREE(self->entered);
    ARRAY_FREE(self->left);
    map_free(&self->earlier);
}

static const TnCollisionTable table = {
    .size = sizeof table, .overlap = query_overlap, .cast = query_cast};

TN_PLUGIN("collision", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, info), TN_NEED(TN_STATES, TnStatesTable, add),
                   TN_NEED(TN_SCENE, TnSceneTable, world_transform), TN_OPTIONAL_NEED(TN_JOBS),
                   TN_OPTIONAL_NEED(TN_DRAW)),
          TN_PROVIDES(TN_PROVIDE(TN_COLLISION, &table)),
          TN_KEYS({.key = "collision.debug",
                   .initial = "false",
                   .help = "draws the outline of every collider",
                   .kind = TN_CONFIG_BOOL}),
          .setup = setup, .teardown = teardown, .config_changed = config_changed);
