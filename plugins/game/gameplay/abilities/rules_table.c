/* The private interface tenon.ability_rules/1: the catalog's share in a blow, and what `tenon sim`
 * needs. */
#include "../gameplay.h"
#include "numbers.h"

#include <math.h>

static void attach_combat(TnInstance *self) {
    self->abilities.has_combat = true;
}

static bool deals_params(TnInstance *self) {
    return self->abilities.catalog->occasions != 0;
}

static bool blow_number(TnInstance *self, BlowNumber which, const TnBlow *blow, double *value) {
    const Catalog *catalog = self->abilities.catalog;
    if (!catalog->extended && !blow->type.id) {
        return false;
    }
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    const DamageRule *rule =
        blow->type.id ? rule_or_complain(&moment, DAMAGE_TYPES, blow->type) : NULL;
    rule = rule && rule->given[which] ? rule : &catalog->damage;
    if (!rule->given[which]) {
        return false;
    }
    Caster target = caster_of(&moment, blow->target);
    Cause cause = {.ability = blow->ability,
                   .level = 1,
                   .arguments = {{self->abilities.damage_name}, {blow->amount}}};
    Scope scope = {&target, blow->source, blow->target, &cause, .roll = next_roll(&moment)};
    *value = number_in(&scope, rule->numbers[which]);
    return true;
}

static bool roll(TnInstance *self, double chance) {
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    return chance_holds(&moment, next_roll(&moment), chance);
}

static Incident incident_of(Occasion occasion, TnEntity other, const TnBlow *blow, double amount) {
    return (Incident){occasion,      other,       blow->ability, blow->type,
                      blow->trigger, blow->chain, amount};
}

/* The oldest shield goes first. */
static double absorb(TnInstance *self, const TnBlow *blow, double amount) {
    if (!self->abilities.catalog->extended) {
        return 0;
    }
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    Caster target = caster_of(&moment, blow->target);
    Effects effects = target.state ? effects_of(&target) : (Effects){0};
    Details details = target.state ? details_of(&target) : (Details){0};
    double left = amount;
    bool broke_any = false;
    for (uint32_t i = 0; i < effects.count && i < details.count && left > 0; i++) {
        Detail *detail = &details.items[i];
        const EffectRule *rule = catalog_find(moment.catalog, EFFECTS, effects.items[i].name);
        if (!rule || !rule->shields ||
            (rule->absorbs.count && !names_have(rule->absorbs, blow->type))) {
            continue;
        }
        double taken = fmin(left, fmax(detail->absorb, 0));
        left -= taken;
        detail->absorb -= taken;
        if (detail->absorb <= SLACK) {
            Incident broken = incident_of(ON_BROKEN, blow->source, blow, amount);
            triggers_fire_instance(&target, rule, &effects.items[i], &broken);
            detail->absorb = -1;
            broke_any = true;
        }
    }
    if (broke_any) {
        effects_remove_broken(&target);
    }
    return amount - left;
}

static void struck(TnInstance *self, const TnBlow *blow, double amount) {
    if (!self->abilities.catalog->occasions) {
        return;
    }
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    Incident incident = incident_of(ON_HIT, blow->target, blow, amount);
    triggers_fire(&moment, blow->source, &incident);
    if (blow->critical) {
        incident.occasion = ON_CRITICAL;
        triggers_fire(&moment, blow->source, &incident);
    }
    incident = incident_of(ON_HURT, blow->source, blow, amount);
    triggers_fire(&moment, blow->target, &incident);
}

static void died(TnInstance *self, TnEntity entity, TnEntity killer) {
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    triggers_fire(&moment, killer, &(Incident){.occasion = ON_KILL, .other = entity});
    triggers_fire(&moment, entity, &(Incident){.occasion = ON_DEATH, .other = killer});
}

static void land_triggered(TnInstance *self) {
    if (self->abilities.firings.count) {
        Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
        self->abilities.crowd.listed = false;
        systems_finish_landings(&moment);
    }
}

static TnResult define_rotations(TnInstance *self, TnOwner owner, const TnYaml *map,
                                 TnError *error) {
    return sources_define(&self->abilities, (Part){owner, map, .has_other_keys = true}, error);
}

static const char *choice_at(const Abilities *abilities, const char *name, uint32_t index) {
    const RotationRule *rotation =
        catalog_find(abilities->catalog, ROTATIONS, (TnName){tn_hash(name)});
    return rotation && index < rotation->priority.count
               ? tn_name_text(abilities->host, rotation->priority.items[index].ability)
               : NULL;
}

static const char *name_at(TnInstance *self, const char *key, uint32_t index) {
    static const char prefix[] = "rotations.";
    if (strncmp(key, prefix, strlen(prefix)) == 0) {
        return choice_at(&self->abilities, key + strlen(prefix), index);
    }
    uint32_t section = catalog_section(key);
    const Section *sections = self->abilities.catalog->sections;
    return section < SECTION_COUNT && index < sections[section].count
               ? sections[section].names[index]
               : NULL;
}

static void observe(TnInstance *self, ChangeObserver observer, void *data) {
    self->abilities.observer = observer;
    self->abilities.observer_data = data;
}

static const LastingCue *cues(TnInstance *self, uint32_t *count) {
    *count = self->abilities.cues.count;
    return self->abilities.cues.items;
}

const AbilityRulesTable ability_rules_table = {.size = sizeof(AbilityRulesTable),
                                               .attach_combat = attach_combat,
                                               .deals_params = deals_params,
                                               .blow_number = blow_number,
                                               .roll = roll,
                                               .absorb = absorb,
                                               .struck = struck,
                                               .died = died,
                                               .land_triggered = land_triggered,
                                               .define_rotations = define_rotations,
                                               .name_at = name_at,
                                               .observe = observe,
                                               .cues = cues};
