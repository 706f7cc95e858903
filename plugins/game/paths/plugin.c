/* Paths: the descriptor, and the entries of tenon.paths/1. */
#include "hook_order.h"
#include "instance.h"

#include <tenon/collision.h>
#include <tenon/descriptor.h>
#include <tenon/log.h>
#include <tenon/plugin.h>
#include <tenon/states.h>

static bool read_query(const TnInstance *self, const TnPathQuery *given, TnPathQuery *query) {
    TnError error;
    if (TN_DESCRIPTOR_READ(query, given, "a path's query", &error) != TN_OK) {
        tn_log(self->routes.host, TN_LOG_ERROR, "%s", error.message);
        return false;
    }
    return true;
}

static uint32_t find(TnInstance *self, const TnPathQuery *given, TnVec2 from, TnVec2 *points,
                     uint32_t capacity) {
    TnPathQuery query;
    if (!read_query(self, given, &query)) {
        return 0;
    }
    os_lock(&self->lock);
    uint32_t count = routes_find(&self->routes, &query, from, points, capacity);
    os_unlock(&self->lock);
    return count;
}

static void direction(TnInstance *self, const TnPathQuery *given, TnVec2 from, TnVec2 *out) {
    TnPathQuery query;
    *out = tn_vec2(0, 0);
    if (!read_query(self, given, &query)) {
        return;
    }
    os_lock(&self->lock);
    Aim aim = routes_aim(&self->routes, routes_flow(&self->routes, &query), from);
    os_unlock(&self->lock);
    *out = tn_vec2_normalize(tn_vec2_sub(aim.next, from));
}

static TnResult follow_terrain(TnInstance *self, TnError *error) {
    bool fits = terrain_follow(&self->routes.terrain, self->scene, tn_ecs_world(self->ecs));
    return fits ? TN_OK : tn_out_of_memory(error);
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->scene = tn_host_lookup(host, TN_SCENE);
    self->routes.host = host;
    self->routes.terrain.maps = tn_host_lookup(host, TN_TILEMAPS);
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnPathFollower), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnPathObstacle), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnTileCollider), error));
    TN_TRY(checks_setup(self, error));
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_INDEX_COLLIDERS, follow_terrain, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_INDEX_COLLIDERS, follow_terrain, error));
    return TN_ECS_SYSTEM(self->ecs, "tenon.paths.follow", .run = followers_move, .set = TN_RUNNING,
                         .phase = TN_PHASE_PHYSICS - 1, .flags = TN_SYSTEM_EXCLUSIVE);
}

static void teardown(TnInstance *self) {
    routes_free(&self->routes);
}

static const TnPathsTable table = {.size = sizeof table, .find = find, .direction = direction};

TN_PLUGIN("tenon-paths", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, info), TN_NEED(TN_STATES, TnStatesTable, add),
                   TN_NEED(TN_SCENE, TnSceneTable, read_value), TN_OPTIONAL_NEED(TN_TILEMAPS)),
          TN_PROVIDES(TN_PROVIDE(TN_PATHS, &table)), .setup = setup, .teardown = teardown);
