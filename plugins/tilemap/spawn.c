/* Keeps a map's walls and objects in the world, as children of its entity. */
#include "tilemap.h"

/* Before the systems, and after the scene plugin has applied edits. */
enum { FOLLOW_ORDER = -135 };

/* What an entity's children were spawned from. Hashes of the contents mean the same in a save, and
 * painting a wall leaves the objects as they are. */
typedef struct Built {
    TnAsset map;
    uint64_t walls, objects;
} Built;
TN_COMPONENT(Built, "tenon.map_built", TN_FIELD(Built, map), TN_FIELD(Built, walls),
             TN_FIELD(Built, objects));

typedef struct Piece {
    bool is_wall;
} Piece;
TN_COMPONENT(Piece, "tenon.map_piece", TN_FIELD(Piece, is_wall));

static void spawn_thing(const TnWorld *world, TnEntity parent, const Thing *thing, bool is_wall) {
    TnTransform transform = {thing->position, thing->rotation, {1, 1}};
    TnCollider collider = {.radius = thing->radius, .size = thing->size, .sensor = thing->sensor};
    TnValue values[6] = {
        {TN_ID(TnTransform), &transform}, TN_VALUE(TnParent, parent), TN_VALUE(Piece, is_wall)};
    uint32_t count = 3;
    if (thing->name.id) {
        values[count++] = (TnValue){TN_ID(TnNamed), &thing->name};
    }
    if (thing->collides) {
        values[count++] = (TnValue){TN_ID(TnCollider), &collider};
    }
    if (thing->prefab.id) {
        values[count++] = (TnValue){TN_ID(TnPrefab), &thing->prefab};
    }
    tn_spawn(world, values, count, 0);
}

static void spawn_walls(const TnWorld *world, TnEntity entity, const Tilemap *map) {
    ARRAY_EACH(grid, map->grids) {
        TN_SPAWN(world, TN_AT(grid->corner.x, grid->corner.y), TN_VALUE(TnParent, entity),
                 TN_VALUE(Piece, true),
                 TN_VALUE(TnTileCollider, .cells = tn_string(world, grid->cells),
                          .cell_size = map->cell_size));
    }
    ARRAY_EACH(wall, map->walls) {
        spawn_thing(world, entity, wall, true);
    }
}

static void despawn_pieces(const TnWorld *world, TnEntity entity, bool walls, bool objects) {
    TN_EACH(batch, world, TN_READ(Piece), TN_READ(TnParent)) {
        const Piece *pieces = TN_READS(batch, Piece);
        const TnParent *parents = TN_READS(batch, TnParent);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (parents[i].entity.id == entity.id && (pieces[i].is_wall ? walls : objects)) {
                tn_despawn(world, batch->entities[i]);
            }
        }
    }
}

/* Waits for the map, since a tick must not depend on the speed of the disk. */
static void build(const TnInstance *self, const TnWorld *world, TnEntity entity, TnAsset asset) {
    const Tilemap *map = tn_assets_wait(self->assets, asset, MAP_KIND);
    const Built *old = TN_GET(world, entity, Built);
    Built fresh = {asset, map ? map->walls_hash : 0, map ? map->objects_hash : 0};
    bool other = !old || old->map.id != asset.id;
    bool walls = other || (map && old->walls != fresh.walls);
    bool objects = other || (map && old->objects != fresh.objects);
    if (!walls && !objects) {
        return;
    }
    if (old) {
        despawn_pieces(world, entity, walls, objects);
    }
    tn_set(world, entity, TN_ID(Built), &fresh);
    if (map && walls) {
        spawn_walls(world, entity, map);
    }
    for (uint32_t i = 0; map && objects && i < map->objects.count; i++) {
        spawn_thing(world, entity, &map->objects.items[i], false);
    }
}

static void on_add(TnInstance *self, const TnWorld *world, TnEntity entity, void *component) {
    build(self, world, entity, ((const TnTilemap *)component)->map);
}

static TnResult follow_changes(TnInstance *self, TnError *error) {
    (void)error;
    const TnWorld *world = tn_ecs_world(self->ecs);
    TN_EACH(batch, world, TN_WITH(Built), TN_READ_OPTIONAL(TnTilemap)) {
        const TnTilemap *tilemaps = TN_READS(batch, TnTilemap);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (tilemaps) {
                build(self, world, batch->entities[i], tilemaps[i].map);
            } else {
                despawn_pieces(world, batch->entities[i], true, true);
                TN_REMOVE(world, batch->entities[i], Built);
            }
        }
    }
    return TN_OK;
}

TnResult spawn_setup(TnInstance *self, TnError *error) {
    const TnTypeDesc *types[] = {TN_DESC(TnTilemap), TN_DESC(Built), TN_DESC(Piece),
                                 TN_DESC(TnCollider), TN_DESC(TnTileCollider)};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(tn_ecs_add_type(self->ecs, types[i], error));
    }
    TN_TRY(tn_ecs_add_hook(self->ecs, TN_DESC(TnTilemap), TN_ON_ADD, on_add, error));
    return tn_host_hook(self->host, TN_AT_TICK, FOLLOW_ORDER, follow_changes);
}
