/* The life of what abilities spawn, and of dashes. */
#include "field.h"

#include <math.h>
#include <tenon/time.h>

/* For a projectile that has neither a lifetime nor a range. */
#define USUAL_FLIGHT_SECONDS 10.0
/* Collision stops a projectile a little short of what it hits. */
#define CONTACT_MARGIN 1.02F

static uint64_t ticks_in(const Scope *scope, Number seconds) {
    uint64_t ticks = ticks_of(scope->owner->moment->abilities->host, number_in(scope, seconds));
    return ticks ? ticks : 1;
}

static uint64_t lifetime_of(const Use *use, const Scope *scope, const Spawn *spawn, float speed) {
    if (!spawn->flies || spawn->lifetime.constant != INFINITY) {
        return ticks_in(scope, spawn->lifetime);
    }
    double range = use_range(use);
    double seconds = isinf(range) || speed == 0 ? USUAL_FLIGHT_SECONDS : range / speed;
    return ticks_in(scope, (Number){.constant = seconds});
}

static Flight plan_flight(const Use *use, const Scope *scope, const Launch *launch,
                          const Spawn *spawn) {
    const Moment *moment = use->caster->moment;
    Flight flight = {.cause = launch->cause,
                     .source = launch->caster,
                     .target = launch->aim.target,
                     .side = side_of(moment->world, launch->caster),
                     .next_pulse = spawn->pulses ? moment->now : NEVER,
                     .of_channel = launch->pulse};
    flight.speed = size_in(scope, spawn->speed);
    flight.radius = size_in(scope, spawn->radius);
    flight.pierce = (uint32_t)fminf(size_in(scope, spawn->pierce), 1e9F);
    flight.period = ticks_in(scope, spawn->period);
    flight.extent = spawn->area ? extent_in(scope, spawn->area) : (Extent){0};
    /* The tick of the cast is the first of its life. */
    flight.ends = after(moment->now, lifetime_of(use, scope, spawn, flight.speed) - 1);
    return flight;
}

/* What is given here takes the place of the prefab's own. */
static TnEntity spawn_entity(const TnWorld *world, const Spawn *spawn, const Flight *flight) {
    const TnSpawned *summoner = TN_GET(world, flight->source, TnSpawned);
    const TnTeam *found = TN_GET(world, flight->source, TnTeam);
    TnTeam team = found ? *found : (TnTeam){0};
    TnSpawned spawned = {summoner ? summoner->owner : flight->source, flight->cause.ability};
    TnTransform place = {flight->last_position, 0, {1, 1}};
    if (spawn->flies || (spawn->area && (spawn->area->is_line || flight->extent.cone < 360))) {
        place.rotation = tn_atan2(flight->direction.y, flight->direction.x);
    }
    TnLoadout loadout = {.kind = spawn->kind};
    TnAutocast autocast = {.rotation = spawn->rotation};
    TnPrefab prefab = {spawn->prefab};
    TnValue values[7] = {{TN_ID(TnTransform), &place},
                         {TN_ID(TnSpawned), &spawned},
                         {TN_ID(TnTeam), &team},
                         {TN_ID(Flight), flight}};
    uint32_t count = 4;
    if (spawn->kind.id) {
        values[count++] = (TnValue){TN_ID(TnLoadout), &loadout};
    }
    if (spawn->rotation.id) {
        values[count++] = (TnValue){TN_ID(TnAutocast), &autocast};
    }
    if (spawn->prefab.id) {
        values[count++] = (TnValue){TN_ID(TnPrefab), &prefab};
    }
    return tn_spawn(world, values, count, 0);
}

static void equip_summon(const Moment *moment, const Launch *launch, const Spawn *spawn,
                         TnEntity entity) {
    const TnWorld *world = moment->world;
    const TnCombatant *model = TN_GET(world, launch->caster, TnCombatant);
    if (spawn->kind.id && model && !tn_has(world, entity, TN_ID(TnCombatant))) {
        TN_SET(world, entity, TnCombatant, .pool = model->pool, .despawn = true);
    }
    Caster caster = caster_of(moment, launch->caster);
    Caster summon = caster_of(moment, entity);
    Scope scope = {&caster, launch->caster, launch->aim.target, &launch->cause,
                   .roll = next_roll(moment)};
    for (uint32_t i = 0; summon.state && i < spawn->stats.count; i++) {
        const Amount *stat = &spawn->stats.items[i];
        stat_set_base(&summon, stat->name, number_in(&scope, stat->number));
    }
}

/* The first spawn can move the caster's row, so `use` serves only until then. */
void flights_begin(const Use *use, const Launch *launch, const Spawn *spawn) {
    const Moment *moment = use->caster->moment;
    Scope scope = scope_of_use(use, &launch->cause);
    Heading heading = heading_of(moment->world, launch->caster, &launch->aim);
    Flight flight = plan_flight(use, &scope, launch, spawn);
    uint32_t count = (uint32_t)fminf(size_in(&scope, spawn->count), MOST_SPAWNED);
    float spread = fminf(size_in(&scope, spawn->spread), 360);
    /* Round a full circle, the last would otherwise lie on the first. */
    float step = count > 1 ? spread / (float)(spread < 360 ? count - 1 : count) : 0;
    flight.last_position = spawn->at_aim ? heading.to : heading.from;
    for (uint32_t i = 0; i < count; i++) {
        float degrees = step * ((float)i - (float)(count - 1) / 2);
        flight.direction = tn_vec2_rotate(heading.direction, degrees * (TN_PI / 180));
        equip_summon(moment, launch, spawn, spawn_entity(moment->world, spawn, &flight));
    }
}

/* Null if an edit of the catalog has taken it away. */
static const Spawn *rule_of(const Moment *moment, const Flight *flight) {
    const AbilityRule *rule = catalog_find(moment->catalog, ABILITIES, flight->cause.ability);
    if (!rule) {
        return NULL;
    }
    return flight->of_channel ? rule->pulse.spawn : rule->commit.spawn;
}

static void steer(const Moment *moment, TnEntity entity, Flight *flight) {
    const TnWorld *world = moment->world;
    const Spawn *spawn = rule_of(moment, flight);
    if (!spawn || !spawn->flies) {
        return;
    }
    flight->last_position = position_of(world, entity);
    TnTransform *transform = TN_GET_MUT(world, entity, TnTransform);
    if (spawn->homing && transform && is_living_caster(world, flight->target)) {
        flight->direction = heading_of(world, entity, &(TnAim){.target = flight->target}).direction;
        transform->rotation = tn_atan2(flight->direction.y, flight->direction.x);
    }
    drive(moment, entity, tn_vec2_scale(flight->direction, flight->speed));
}

void flights_steer(const Moment *moment) {
    TN_EACH(batch, moment->world, TN_WRITE(Flight)) {
        Flight *flights = TN_WRITES(batch, Flight);
        for (uint32_t i = 0; i < batch->count; i++) {
            steer(moment, batch->entities[i], &flights[i]);
        }
    }
    TN_EACH(batch, moment->world, TN_READ(Dash)) {
        const Dash *dashes = TN_READS(batch, Dash);
        for (uint32_t i = 0; i < batch->count; i++) {
            TnEntity entity = batch->entities[i];
            bool is_over =
                dashes[i].ends <= moment->now || !is_living_caster(moment->world, entity);
            drive(moment, entity, is_over ? tn_vec2(0, 0) : dashes[i].velocity);
            if (is_over) {
                TN_REMOVE(moment->world, entity, Dash);
            }
        }
    }
}

static void land_around(const Moment *moment, const Flight *flight, const Spawn *spawn, TnVec2 at) {
    Seeker seeker = {flight->source, flight->side, spawn->area->targets};
    crowd_find_in_area(moment, &seeker, spawn->area, flight->extent, at, flight->direction);
    crowd_land(moment, spawn->on_hit, flight->source, &flight->cause);
}

/* False if it had struck that one before. */
static bool note_struck(const TnWorld *world, Flight *flight, TnEntity entity) {
    uint32_t count = 0;
    const TnEntity *struck = TN_LIST_ITEMS(world, flight->struck, TnEntity, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (struck[i].id == entity.id) {
            return false;
        }
    }
    TnEntity *entry = LIST_APPEND(world, &flight->struck, TnEntity);
    if (entry) {
        *entry = entity;
    }
    return true;
}

/* Strikes those on its way to `*at`. Returns whether it is spent, and then moves `*at` to where. */
static bool strike_on_way(const Moment *moment, TnEntity entity, Flight *flight, const Spawn *spawn,
                          TnVec2 *at) {
    const Crowd *crowd = &moment->abilities->crowd;
    Seeker seeker = {flight->source, flight->side, spawn->targets};
    float radius = fmaxf(flight->radius, radius_of(moment->world, entity) * CONTACT_MARGIN);
    crowd_find_on_way(moment, &seeker, flight->last_position, *at, radius);
    for (uint32_t i = 0; i < crowd->found.count; i++) {
        const Member *member = crowd_found(crowd, i);
        Caster target = caster_of(moment, member->entity);
        bool is_shooter = member->entity.id == flight->source.id || member->entity.id == entity.id;
        if (!target.state || is_shooter || !note_struck(moment->world, flight, member->entity)) {
            continue;
        }
        if (!spawn->area || flight->pierce) {
            effects_land(&target, spawn->on_hit, flight->source, &flight->cause);
        }
        if (!flight->pierce) {
            *at = member->position;
            return true;
        }
        flight->pierce--;
    }
    return false;
}

static bool has_met_a_wall(const Moment *moment, const Flight *flight, TnVec2 at) {
    float step = flight->speed * (float)tn_time(moment->abilities->host)->tick_seconds;
    return tn_vec2_length(tn_vec2_sub(at, flight->last_position)) < step / 2;
}

/* Returns whether it is over. */
static bool live_one_tick(const Moment *moment, TnEntity entity, Flight *flight) {
    const Spawn *spawn = rule_of(moment, flight);
    if (!spawn) {
        return true;
    }
    TnVec2 at = position_of(moment->world, entity);
    bool pulses = spawn->pulses && spawn->area;
    bool is_over = flight->ends <= moment->now;
    if (spawn->flies) {
        is_over |= has_met_a_wall(moment, flight, at);
        is_over |= !pulses && strike_on_way(moment, entity, flight, spawn, &at);
    }
    if (pulses && flight->next_pulse <= moment->now) {
        flight->next_pulse = after(moment->now, flight->period);
        land_around(moment, flight, spawn, at);
    } else if (is_over && spawn->area && !pulses) {
        land_around(moment, flight, spawn, at);
    }
    return is_over;
}

void flights_strike(const Moment *moment) {
    TN_EACH(batch, moment->world, TN_WRITE(Flight)) {
        Flight *flights = TN_WRITES(batch, Flight);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (live_one_tick(moment, batch->entities[i], &flights[i])) {
                tn_despawn(moment->world, batch->entities[i]);
            }
        }
    }
}
