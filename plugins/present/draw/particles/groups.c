/* Making and dropping groups. Those that are over wait, with their memory, for the next burst. */
#include "group.h"
#include "invariant.h"
#include "particles.h"

/* A spare group keeps room for no more particles than this. */
enum { MOST_SPARE_PARTICLES = 4096 };

Particles *particles_state(TnInstance *self) {
    if (!self->particles) {
        self->particles = calloc(1, sizeof *self->particles);
        if (allocated(self, self->particles != NULL)) {
            self->particles->loads = world_loads(self->ecs);
        }
    }
    return self->particles;
}

static void free_group(Group *group) {
    ARRAY_FREE(group->particles);
    ARRAY_FREE(group->depths);
    ARRAY_FREE(group->look.values);
    free(group);
}

Group *groups_add(TnInstance *self, uint64_t seed) {
    Particles *all = self->particles;
    uint64_t most = (uint64_t)all->groups.count + all->spare.count + 1;
    if (!allocated(self, ARRAY_RESERVE(all->groups, most) && ARRAY_RESERVE(all->spare, most))) {
        return NULL;
    }
    Group *group =
        all->spare.count ? all->spare.items[--all->spare.count] : calloc(1, sizeof *group);
    if (!allocated(self, group != NULL)) {
        return NULL;
    }
    *group = (Group){.seed = scramble(tn_ecs_info(self->ecs).seed, seed),
                     .look.values = group->look.values,
                     .particles = group->particles,
                     .depths = group->depths,
                     .epoch = self->clock.ticks,
                     .last_death = self->clock.ticks};
    all->groups.items[all->groups.count++] = group;
    return group;
}

static bool is_over(const TnInstance *self, const Group *group) {
    const TnParticles *is = &group->settings.is;
    bool emits = group->is_burst && is->elapsed * tn_time(self->host)->tick_seconds < is->duration;
    return !group->entity.id && !emits && self->clock.ticks > group->last_death;
}

void groups_detach(Particles *all, Group *group) {
    if (group->cue) {
        map_remove(&all->of_cue, group->cue);
    } else if (group->entity.id) {
        map_remove(&all->of_entity, group->entity.id);
    }
    group->cue = 0;
    group->entity.id = 0;
}

static void retire(Particles *all, Group *group) {
    groups_detach(all, group);
    all->bursts -= group->is_burst;
    all->count -= group->particles.count;
    group->particles.count = 0;
    if (group->particles.capacity > MOST_SPARE_PARTICLES) {
        ARRAY_FREE(group->particles);
        ARRAY_FREE(group->depths);
    }
    INVARIANT(all->spare.count < all->spare.capacity);
    all->spare.items[all->spare.count++] = group;
}

void groups_retire(TnInstance *self, bool all) {
    Groups *groups = &self->particles->groups;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < groups->count; i++) {
        Group *group = groups->items[i];
        if (all || group->is_withdrawn || is_over(self, group)) {
            retire(self->particles, group);
        } else {
            groups->items[kept++] = group;
        }
    }
    groups->count = kept;
    INVARIANT(kept || self->particles->count == 0);
}

void particles_free(TnInstance *self) {
    Particles *all = self->particles;
    if (!all) {
        return;
    }
    groups_retire(self, true);
    ARRAY_EACH(group, all->spare) {
        free_group(*group);
    }
    bursts_free_effects(all);
    if (all->dot.id) {
        tn_assets_release(self->assets, all->dot);
    }
    ARRAY_FREE(all->groups);
    ARRAY_FREE(all->spare);
    map_free(&all->of_entity);
    map_free(&all->of_cue);
    map_free(&all->teleported);
    free(all);
    self->particles = NULL;
}
