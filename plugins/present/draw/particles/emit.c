/* Births. A particle's random numbers depend only on its group's seed, its tick and its place among
 * that tick's births, so the past can be emitted again after a load. */
#include "group.h"
#include "matrices.h"

#define SHORTEST_LIFE 1e-3F

typedef struct Dice {
    uint64_t seed, rolls;
} Dice;

/* Where and when some particles are born. */
typedef struct Cradle {
    Affine place;
    float rotation, scale;
    float mirror; /* -1 if the place is mirrored, and otherwise 1 */
    float born;   /* seconds after the epoch */
    Motion back;  /* from then to the epoch */
    TnMat4 stand; /* in 3D, in place of `place` */
} Cradle;

static float roll(Dice *dice) {
    return unit_of_bits(scramble(dice->seed, dice->rolls++));
}

static float roll_in(Dice *dice, TnRange range) {
    return range.min == range.max ? range.min : tn_lerp(range.min, range.max, roll(dice));
}

static TnVec2 heading(float angle) {
    return tn_vec2(tn_cos(angle), tn_sin(angle));
}

/* A random point of the shape, from its centre. */
static TnVec2 point_in_shape(const TnParticles *is, Dice *dice) {
    switch (is->shape) {
    case TN_EMIT_CIRCLE: {
        float distance = is->radius * tn_sqrt(roll(dice));
        return tn_vec2_scale(heading(2 * TN_PI * roll(dice)), distance);
    }
    case TN_EMIT_RING:
        return tn_vec2_scale(heading(2 * TN_PI * roll(dice)), is->radius);
    case TN_EMIT_BOX: {
        float x = is->extent.x * (roll(dice) - 0.5F);
        return tn_vec2(x, is->extent.y * (roll(dice) - 0.5F));
    }
    case TN_EMIT_LINE:
        return tn_vec2_scale(is->extent, roll(dice) - 0.5F);
    default:
        return tn_vec2(0, 0);
    }
}

static TnVec2 first_velocity(const TnParticles *is, TnVec2 point, Dice *dice) {
    float angle = roll_in(dice, (TnRange){-is->spread / 2, is->spread / 2});
    bool outward = is->outward && (point.x != 0 || point.y != 0);
    TnVec2 way = outward ? tn_vec2_rotate(tn_vec2_normalize(point), angle)
                         : heading(angle + roll_in(dice, is->direction));
    return tn_vec2_scale(way, roll_in(dice, is->speed));
}

/* Where a particle is born, and how fast. Its z counts only in 3D. */
typedef struct Launch {
    TnVec3 position, velocity;
} Launch;

static Launch launch_flat(const TnParticles *is, const Cradle *cradle, Dice *dice) {
    TnVec2 point = point_in_shape(is, dice);
    TnVec2 position = affine_apply(&cradle->place, tn_vec2_add(point, is->offset));
    TnVec2 velocity = affine_turn(&cradle->place, first_velocity(is, point, dice));
    return (Launch){{position.x, position.y, 0}, {velocity.x, velocity.y, 0}};
}

/* The shape lies on the ground, and the plane of `direction` is turned about y at random. */
static Launch launch_solid(const TnParticles *is, const Cradle *cradle, Dice *dice) {
    TnVec2 point = point_in_shape(is, dice);
    bool outward = is->outward && (point.x != 0 || point.y != 0);
    TnVec2 level = outward ? tn_vec2_normalize(point) : heading(2 * TN_PI * roll(dice));
    TnVec2 upright = first_velocity(is, tn_vec2(outward, 0), dice);
    TnVec3 at =
        tn_mat4_point(cradle->stand, tn_vec3(point.x + is->offset.x, -is->offset.y, point.y));
    TnVec3 way = tn_mat4_direction(cradle->stand,
                                   tn_vec3(level.x * upright.x, -upright.y, level.y * upright.x));
    return (Launch){{at.x, -at.y, at.z}, {way.x, -way.y, way.z}};
}

static void add_particle(Group *group, const Cradle *cradle, Dice dice) {
    const TnParticles *is = &group->settings.is;
    Launch launch =
        group->is_solid ? launch_solid(is, cradle, &dice) : launch_flat(is, cradle, &dice);
    TnVec2 position = {launch.position.x, launch.position.y};
    TnVec2 velocity = {launch.velocity.x, launch.velocity.y};
    const Motion *back = &cradle->back;
    Particle particle = {.born = cradle->born};
    particle.position =
        tn_vec2_add(position, tn_vec2_add(tn_vec2_scale(velocity, back->glide), back->fall));
    particle.velocity = tn_vec2_add(tn_vec2_scale(velocity, back->keep), back->gain);
    particle.ageing = 1 / confine(roll_in(&dice, is->life), SHORTEST_LIFE, INFINITY);
    /* A negative size is a factor on the image's own, which may not have loaded yet. */
    bool sized = is->size.min > 0 || is->size.max > 0;
    particle.size = (sized ? roll_in(&dice, is->size) : -1) * cradle->scale;
    particle.rotation = roll_in(&dice, is->rotation) * cradle->mirror;
    particle.rotation += is->align ? 0 : cradle->rotation;
    particle.spin = roll_in(&dice, is->spin) * cradle->mirror;
    particle.frame = is->random_frame ? (uint32_t)(roll(&dice) * (float)is->frames) : 0;
    if (group->is_solid) {
        group->depths.items[group->particles.count] = (Depth){
            launch.position.z + launch.velocity.z * back->glide, launch.velocity.z * back->keep};
    }
    group->particles.items[group->particles.count++] = particle;
}

static void place_cradle(Cradle *cradle, const TnTransform *place) {
    cradle->place = affine_of(place);
    cradle->rotation = place->rotation;
    cradle->scale = mean_scale(place);
    cradle->mirror = place->scale.x * place->scale.y < 0 ? -1 : 1;
}

/* `early` is the share of the tick by which the birth comes before its end. */
static void stand_cradle(Cradle *cradle, const Group *group, float early) {
    if (!group->is_solid) {
        return;
    }
    cradle->stand = group->settings.is.local ? tn_mat4_identity() : group->stand;
    if (!group->settings.is.local) {
        TnVec3 origin = tn_vec3_lerp(tn_mat4_column(group->stand, 3), group->last_position, early);
        memcpy(cradle->stand.m + 12, &origin, sizeof origin);
    }
    cradle->scale = matrix_stretch(&cradle->stand);
    cradle->rotation = 0;
    cradle->mirror = 1;
}

static void time_cradle(Cradle *cradle, const Group *group, double born) {
    cradle->born = (float)born;
    cradle->back = motion_over(group->forces, -born);
}

/* Makes room for `count` more particles, and returns how many of them fit. */
static uint32_t make_room(TnInstance *self, Group *group, int64_t tick, uint32_t count) {
    Particles *all = self->particles;
    if (count > MOST_PARTICLES - all->count) {
        motion_settle(self, group, tick);
    }
    if (count > MOST_PARTICLES - all->count) {
        count = MOST_PARTICLES - all->count;
        if (first_warning(self, "particles", 0)) {
            tn_log(self->host, TN_LOG_WARNING,
                   "there is room for %d particles, and no more are born until some die; lower a "
                   "`rate`, `burst` or `life`",
                   MOST_PARTICLES);
        }
    }
    if (!allocated(self, ARRAY_RESERVE(group->particles, group->particles.count + count) &&
                             (!group->is_solid ||
                              ARRAY_RESERVE(group->depths, group->particles.count + count)))) {
        return 0;
    }
    all->count += count;
    return count;
}

/* Where the particles of a group are placed: local ones stay in their emitter's own space. */
static TnTransform birthplace(const Group *group, const TnTransform *place) {
    return group->settings.is.local ? (TnTransform){.scale = {1, 1}} : *place;
}

static bool emit_burst(TnInstance *self, Group *group, int64_t tick, uint64_t seed) {
    const TnParticles *is = &group->settings.is;
    uint32_t count = make_room(self, group, tick, is->burst);
    TnTransform place = birthplace(group, &group->place);
    Cradle cradle;
    place_cradle(&cradle, &place);
    stand_cradle(&cradle, group, 0);
    time_cradle(&cradle, group, (double)(tick - group->epoch) * tn_time(self->host)->tick_seconds);
    for (uint32_t i = 0; i < count; i++) {
        add_particle(group, &cradle, (Dice){scramble(seed, i), 0});
    }
    return count == is->burst;
}

/* Each particle is born at its own moment of the tick, where the emitter was at that moment. */
static bool emit_stream(TnInstance *self, Group *group, int64_t tick, uint64_t seed,
                        const TnTransform *from) {
    const TnParticles *is = &group->settings.is;
    const TnTime *time = tn_time(self->host);
    double owed = group->owed;
    uint32_t due = (uint32_t)((owed + is->rate) / time->tick_rate);
    group->owed += is->rate - (double)due * time->tick_rate;
    uint32_t count = make_room(self, group, tick, due);
    TnTransform start = birthplace(group, from);
    TnTransform end = birthplace(group, &group->place);
    float turn = remainderf(start.rotation - end.rotation, 2 * TN_PI);
    Cradle cradle;
    place_cradle(&cradle, &end);
    for (uint32_t i = 0; i < count; i++) {
        double early = 1 - ((double)(i + 1) * time->tick_rate - owed) / is->rate;
        if (turn != 0) {
            TnTransform turned = {.rotation = end.rotation + turn * (float)early, end.scale};
            place_cradle(&cradle, &turned);
        }
        cradle.place.origin = tn_vec2_lerp(end.position, start.position, (float)early);
        stand_cradle(&cradle, group, (float)early);
        time_cradle(&cradle, group, ((double)(tick - group->epoch) - early) * time->tick_seconds);
        add_particle(group, &cradle, (Dice){scramble(seed, i), 0});
    }
    return count == due;
}

static uint32_t whole_ticks(const TnInstance *self, float seconds) {
    return (uint32_t)fmin(fmax(1, round((double)seconds * tn_time(self->host)->tick_rate)), 1e9);
}

uint32_t emit_longest_life(const TnInstance *self, const Settings *settings) {
    return whole_ticks(self, fmaxf(settings->is.life.min, settings->is.life.max)) + 1;
}

bool emit_tick(TnInstance *self, Group *group, int64_t tick, const TnTransform *from) {
    TnParticles *is = &group->settings.is;
    uint32_t elapsed = is->elapsed;
    is->elapsed += elapsed < UINT32_MAX;
    motion_keep_up(self, group, tick);
    if (is->duration > 0 && elapsed >= whole_ticks(self, is->duration)) {
        return true;
    }
    uint64_t seed = scramble(group->seed, (uint64_t)tick);
    bool repeats = is->interval > 0 && elapsed % whole_ticks(self, is->interval) == 0;
    bool bursts = is->burst && (elapsed == 0 || repeats);
    bool fits = true;
    if (is->rate > 0) {
        fits &= emit_stream(self, group, tick, seed, from);
    }
    if (bursts) {
        fits &= emit_burst(self, group, tick, ~seed);
    }
    if (is->rate > 0 || bursts) {
        int64_t death = tick + emit_longest_life(self, &group->settings);
        group->last_death = death > group->last_death ? death : group->last_death;
    }
    return fits;
}

/* Gives a new group the particles that would be alive if its emitter had stood where it is for its
 * `elapsed` ticks, up to `tick`. */
void emit_history(TnInstance *self, Group *group, int64_t tick) {
    TnParticles *is = &group->settings.is;
    uint32_t elapsed = is->elapsed;
    uint32_t longest = emit_longest_life(self, &group->settings);
    uint32_t ticks = elapsed < longest ? elapsed : longest;
    double tick_rate = tn_time(self->host)->tick_rate;
    is->elapsed -= ticks;
    /* Starting from a half puts each birth in the middle of its share of time. */
    group->owed = fmod(tick_rate / 2 + (double)is->elapsed * is->rate, tick_rate);
    group->epoch = tick - ticks;
    for (int64_t past = tick - ticks + 1; past <= tick; past++) {
        if (!emit_tick(self, group, past, &group->place)) {
            break;
        }
    }
    is->elapsed = elapsed;
}
