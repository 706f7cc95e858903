/* The path of a particle. With gravity g and drag k its velocity obeys v' = g - k v, so after t
 *
 *     v(t) = v e^(-k t) + g A    p(t) = p + v A + g B    A = (1 - e^(-k t)) / k    B = (t - A) / k
 *
 * All of a group's particles are stored as they are at one moment, its epoch, so one A and one B
 * serve them all. The epoch moves on now and then, to keep these small and to drop the dead. */
#include "group.h"
#include "invariant.h"

/* Below this, drag would vanish in the rounding of A and B. */
#define LEAST_DRAG 1e-4F

Motion motion_over(Forces forces, double seconds) {
    double glide = seconds;
    double fall = seconds * seconds / 2;
    if (forces.drag >= LEAST_DRAG) {
        glide = -expm1(-forces.drag * seconds) / forces.drag;
        fall = (seconds - glide) / forces.drag;
    }
    return (Motion){.glide = (float)glide,
                    .keep = (float)(1 - forces.drag * glide),
                    .fall = tn_vec2_scale(forces.gravity, (float)fall),
                    .gain = tn_vec2_scale(forces.gravity, (float)glide)};
}

void motion_settle(TnInstance *self, Group *group, int64_t tick) {
    double step = tn_time(self->host)->tick_seconds;
    double seconds = (double)(tick - group->epoch) * step;
    Motion motion = motion_over(group->forces, seconds);
    /* A frame may still be drawn up to one tick back. */
    float earliest = (float)(seconds - step);
    Particle *particles = group->particles.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < group->particles.count; i++) {
        Particle particle = particles[i];
        bool lives = (earliest - particle.born) * particle.ageing < 1;
        TnVec2 way = tn_vec2_add(tn_vec2_scale(particle.velocity, motion.glide), motion.fall);
        particle.position = tn_vec2_add(particle.position, way);
        particle.velocity = tn_vec2_add(tn_vec2_scale(particle.velocity, motion.keep), motion.gain);
        particle.born -= (float)seconds;
        particles[kept] = particle;
        if (group->is_solid) {
            Depth depth = group->depths.items[i];
            group->depths.items[kept] = (Depth){depth.position + depth.velocity * motion.glide,
                                                depth.velocity * motion.keep};
        }
        kept += lives;
    }
    INVARIANT(self->particles->count >= group->particles.count);
    self->particles->count -= group->particles.count - kept;
    group->particles.count = kept;
    group->epoch = tick;
}

void motion_keep_up(TnInstance *self, Group *group, int64_t tick) {
    const TnParticles *is = &group->settings.is;
    const TnTime *time = tn_time(self->host);
    /* Drawing undoes up to a tick of drag, which must leave some of the speed to undo. */
    Forces forces = {is->gravity, fminf(is->drag, 8 * (float)time->tick_rate)};
    bool changed = forces.drag != group->forces.drag ||
                   forces.gravity.x != group->forces.gravity.x ||
                   forces.gravity.y != group->forces.gravity.y;
    double seconds = (double)(tick - group->epoch) * time->tick_seconds;
    bool many_dead = seconds > (is->life.min + is->life.max) / 8;
    if (changed || many_dead || seconds > 4 || seconds * forces.drag > 2) {
        motion_settle(self, group, tick);
        group->forces = forces;
    }
}
