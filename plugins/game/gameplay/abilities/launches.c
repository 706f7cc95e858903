/* What a commit, a pulse or an aura does to others, where that depends on positions. */
#include "field.h"

#include <math.h>
#include <tenon/time.h>

/* One that is aimed at something nearer than its distance stops there. */
static void begin_dash(const Scope *scope, const DashRule *rule, const TnAim *aim) {
    const Moment *moment = scope->owner->moment;
    const TnHost *host = moment->abilities->host;
    TnEntity entity = scope->owner->entity;
    Heading heading = heading_of(moment->world, entity, aim);
    double distance = fmin(fmax(number_in(scope, rule->distance), -1e15), 1e15);
    if (heading.has_end && aim->target.id != entity.id) {
        float own = aim->target.id ? radius_of(moment->world, entity) : 0;
        distance = fmin(distance, fmaxf(heading.gap - own, 0));
    }
    uint64_t ticks = ticks_of(host, number_in(scope, rule->duration));
    ticks = ticks ? ticks : 1;
    float speed = (float)(distance * tn_time(host)->tick_rate / (double)ticks);
    TN_SET(moment->world, entity, Dash, tn_vec2_scale(heading.direction, speed),
           after(moment->now, ticks));
}

static void land_in_area(const Scope *scope, const Payload *payload, const TnAim *aim) {
    const Moment *moment = scope->owner->moment;
    const Area *area = payload->area;
    TnEntity caster = scope->owner->entity;
    Heading heading = heading_of(moment->world, caster, aim);
    Seeker seeker = {caster, side_of(moment->world, caster), area->targets};
    crowd_find_in_area(moment, &seeker, area, extent_in(scope, area),
                       area->at_aim ? heading.to : heading.from, heading.direction);
    crowd_land(moment, payload->on_target, caster, scope->cause);
}

void launch_land(const Moment *moment, const Launch *launch) {
    const AbilityRule *rule = catalog_find(moment->catalog, ABILITIES, launch->cause.ability);
    Caster caster = caster_of(moment, launch->caster);
    if (!rule) {
        return;
    }
    const Payload *payload = launch->pulse ? &rule->pulse : &rule->commit;
    Use use = {&caster, rule, launch->aim.target, &launch->cause.arguments};
    Scope scope = scope_of_use(&use, &launch->cause);
    Caster target = caster_of(moment, launch->aim.target);
    if (payload->area) {
        land_in_area(&scope, payload, &launch->aim);
    } else if (target.state) {
        effects_land(&target, payload->on_target, launch->caster, &launch->cause);
    }
    /* Each of these two can move the caster's row, so it is looked up again between them. */
    if (payload->dash && caster.state) {
        begin_dash(&scope, payload->dash, &launch->aim);
        caster = caster_of(moment, launch->caster);
    }
    if (payload->spawn && caster.state) {
        flights_begin(&use, launch, payload->spawn);
    }
}

static void spread(const Moment *moment, const Aura *aura) {
    Caster bearer = caster_of(moment, aura->bearer);
    if (!bearer.state || !is_living_caster(moment->world, aura->bearer)) {
        return;
    }
    const Area *area = aura->rule->aura;
    Scope scope = {&bearer,    aura->source, aura->bearer,     &aura->cause,
                   aura->rule, aura->stacks, next_roll(moment)};
    Heading heading = heading_of(moment->world, aura->bearer, &(TnAim){0});
    Seeker seeker = {aura->bearer, side_of(moment->world, aura->bearer), area->targets};
    crowd_find_in_area(moment, &seeker, area, extent_in(&scope, area), heading.from,
                       heading.direction);
    const Crowd *crowd = &moment->abilities->crowd;
    for (uint32_t i = 0; i < crowd->found.count; i++) {
        Caster target = caster_of(moment, crowd_found(crowd, i)->entity);
        for (uint32_t j = 0; target.state && j < aura->rule->aura_effects.count; j++) {
            TnName name = aura->rule->aura_effects.items[j];
            effect_hold(&target, catalog_find(moment->catalog, EFFECTS, name), aura->bearer,
                        &aura->cause);
        }
    }
}

void auras_spread(const Moment *moment) {
    Abilities *abilities = moment->abilities;
    ARRAY_EACH(aura, abilities->auras) {
        spread(moment, aura);
    }
    abilities->auras.count = 0;
}
