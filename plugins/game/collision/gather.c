/* From the world's columns to the space, and positions back again. */
#include "physics.h"

#include <inttypes.h>

enum { LARGE_TABLE_ROWS = 1024 };

static TnVec2 place_of(const TnInstance *self, const TnBatch *batch, const TnTransform *transforms,
                       const TnParent *parents, uint32_t i) {
    return parents
               ? tn_scene_world_transform(self->scene, batch->world, batch->entities[i]).position
               : transforms[i].position;
}

static bool check_item(TnInstance *self, const Item *item) {
    if (shape_is_sane(&item->shape)) {
        return true;
    }
    if (!self->warned_of_place) {
        tn_log(self->host, TN_LOG_WARNING,
               "entity %" PRIx64 " has a position or a collider that is NaN or is beyond "
               "1e9; such entities do not move or collide",
               item->entity.id);
    }
    self->warned_of_place = true;
    return false;
}

static inline uint32_t flags_of(const TnCollider *collider) {
    if (collider->sensor) {
        return ITEM_SENSOR | ITEM_REPORTS;
    }
    return collider->reports ? ITEM_REPORTS : 0U;
}

static inline Item item_of(TnEntity entity, TnVec2 position, const TnCollider *collider) {
    return (Item){
        entity,
        shape_make(tn_vec2_add(position, collider->offset), collider->size, collider->radius),
        collider->layers ? collider->layers : 1, collider->mask, flags_of(collider)};
}

/* In place, since a wide copy of what was just written in narrow parts stalls the processor. */
static inline void make_motion(Motion *motion, TnTransform *transform, TnVec2 *velocity,
                               const TnParent *parent, float mass, float dt) {
    TnVec2 step = velocity ? tn_vec2_scale(*velocity, dt) : tn_vec2(0, 0);
    motion->transform = transform;
    motion->velocity = velocity;
    motion->parent = parent;
    motion->step = is_sane(step) ? step : tn_vec2(0, 0);
    motion->mass = mass > 0 ? lesser(mass, 1e30F) : 1;
}

typedef struct Gathering {
    TnInstance *self;
    float dt;
    bool columns_unchanged; /* nothing but bodies was written since the last gathering */
    Refill walls, others;
} Gathering;

/* Adds rows `first` to `end` of a batch. Its walls go to `walls`, and nowhere if that is null. */
static bool gather_rows(Gathering *gathering, const TnBatch *batch, uint32_t first, uint32_t end,
                        Refill *walls) {
    TnInstance *self = gathering->self;
    Refill *others = &gathering->others;
    /* Only a step, which may write them, keeps these two pointers. */
    TnTransform *transforms = (TnTransform *)TN_READS(batch, TnTransform);
    TnBody *bodies = (TnBody *)TN_READS(batch, TnBody);
    const TnCollider *colliders = TN_READS(batch, TnCollider);
    const TnParent *parents = TN_READS(batch, TnParent);
    uint32_t count = end - first;
    float dt = gathering->dt;
    if ((walls && !bodies && !ARRAY_RESERVE(walls->broad->items, walls->count + count)) ||
        !ARRAY_RESERVE(others->broad->items, others->count + count) ||
        !ARRAY_RESERVE(self->motions, others->count + count)) {
        return false;
    }
    for (uint32_t i = first; i < end; i++) {
        TnVec2 position = place_of(self, batch, transforms, parents, i);
        /* A body with no collider only moves: it is a sensor with no layer and nothing to say. */
        Item item = colliders ? item_of(batch->entities[i], position, &colliders[i])
                              : (Item){batch->entities[i], {.center = position}, 0, 0, ITEM_SENSOR};
        if (!check_item(self, &item)) {
            continue;
        }
        if (!bodies && !(item.flags & ITEM_SENSOR)) {
            if (walls) {
                refill_add(walls, &item);
            }
            continue;
        }
        if (dt > 0) {
            Motion *motion = &self->motions.items[self->motions.count++];
            TnVec2 *velocity = bodies ? &bodies[i].velocity : NULL;
            const TnParent *parent = parents ? &parents[i] : NULL;
            float mass = bodies ? bodies[i].mass : 0;
            make_motion(motion, &transforms[i], velocity, parent, mass, dt);
        }
        refill_add(others, &item);
    }
    return true;
}

/* While a table is as it was, its index stands, and only its sensors are gathered again. */
static bool gather_wall_table(Gathering *gathering, const TnBatch *batch) {
    TnInstance *self = gathering->self;
    uint32_t at = self->space.wall_table_count++;
    WallTable *table = &self->wall_tables[at];
    bool same_columns = gathering->columns_unchanged || wall_table_has_columns(table, batch);
    if (same_columns && wall_table_parents_stand(table, self->scene, batch->world)) {
        bool fits = true;
        ARRAY_EACH(row, table->sensor_rows) {
            fits &= gather_rows(gathering, batch, *row, *row + 1, NULL);
        }
        return fits;
    }
    wall_table_forget(table);
    Refill walls = {&self->space.walls[1 + at], 0};
    bool fits = gather_rows(gathering, batch, 0, batch->count, &walls);
    fits &= refill_finish(&walls);
    return fits && wall_table_remember(table, self->scene, batch);
}

static bool gather_batch(Gathering *gathering, const TnBatch *batch) {
    bool has_bodies = TN_READS(batch, TnBody) != NULL;
    if (!has_bodies && !TN_READS(batch, TnCollider)) {
        return true;
    }
    if (!has_bodies && batch->count >= LARGE_TABLE_ROWS &&
        gathering->self->space.wall_table_count < MOST_WALL_TABLES) {
        return gather_wall_table(gathering, batch);
    }
    return gather_rows(gathering, batch, 0, batch->count, &gathering->walls);
}

static bool gather(TnInstance *self, const TnWorld *world, float dt, bool columns_unchanged) {
    Space *space = &self->space;
    Gathering gathering = {self, dt, columns_unchanged, {&space->walls[0], 0}, {&space->others, 0}};
    bool fits = true;
    self->motions.count = 0;
    space->wall_table_count = 0;
    TN_EACH(batch, world, TN_READ(TnTransform), TN_READ_OPTIONAL(TnCollider),
            TN_READ_OPTIONAL(TnBody), TN_READ_OPTIONAL(TnParent), TN_WITHOUT(TnProjectile)) {
        fits &= gather_batch(&gathering, batch);
    }
    fits &= refill_finish(&gathering.walls);
    fits &= refill_finish(&gathering.others);
    return gather_grids(self, world) && fits;
}

bool gather_space(TnInstance *self, const TnWorld *world, float dt) {
    return gather(self, world, dt, false);
}

bool gather_moved_bodies(TnInstance *self, const TnWorld *world) {
    return gather(self, world, 0, true);
}

bool gather_shots(TnInstance *self, const TnWorld *world, float dt) {
    static const TnCollider point = {0};
    bool fits = true;
    self->shots.count = 0;
    self->shot_motions.count = 0;
    TN_EACH(batch, world, TN_WRITE(TnTransform), TN_WRITE(TnProjectile),
            TN_READ_OPTIONAL(TnCollider), TN_READ_OPTIONAL(TnParent)) {
        TnTransform *transforms = TN_WRITES(batch, TnTransform);
        TnProjectile *projectiles = TN_WRITES(batch, TnProjectile);
        const TnCollider *colliders = TN_READS(batch, TnCollider);
        const TnParent *parents = TN_READS(batch, TnParent);
        fits &= ARRAY_RESERVE(self->shots, self->shots.count + batch->count) &&
                ARRAY_RESERVE(self->shot_motions, self->shots.count + batch->count);
        uint32_t count = self->shots.count;
        for (uint32_t i = 0; i < batch->count && fits; i++) {
            Item *item = &self->shots.items[count];
            *item = item_of(batch->entities[i], place_of(self, batch, transforms, parents, i),
                            colliders ? &colliders[i] : &point);
            if (check_item(self, item)) {
                make_motion(&self->shot_motions.items[count++], &transforms[i],
                            &projectiles[i].velocity, parents ? &parents[i] : NULL, 0, dt);
            }
        }
        self->shots.count = count;
        self->shot_motions.count = count;
    }
    return fits;
}

static TnVec2 in_parent(const TnInstance *self, const TnWorld *world, TnEntity parent,
                        TnVec2 moved) {
    TnTransform frame = tn_scene_world_transform(self->scene, world, parent);
    TnVec2 turned = tn_vec2_rotate(moved, -frame.rotation);
    TnVec2 local = {turned.x / frame.scale.x, turned.y / frame.scale.y};
    return is_sane(local) ? local : tn_vec2(0, 0);
}

void put_back(const TnInstance *self, const TnWorld *world, const Item *items,
              const Motions *motions) {
    for (uint32_t i = 0; i < motions->count; i++) {
        const Motion *motion = &motions->items[i];
        if (!motion->velocity) {
            continue;
        }
        INVARIANT(isfinite(motion->end.x) && isfinite(motion->end.y));
        TnVec2 moved = tn_vec2_sub(motion->end, items[i].shape.center);
        if (motion->parent) {
            moved = in_parent(self, world, motion->parent->entity, moved);
        }
        motion->transform->position = tn_vec2_add(motion->transform->position, moved);
    }
}
