/* Adding up the damage and the healing of one run, by who dealt it and with what. */
#include "sim.h"

#include <math.h>
#include <tenon/targeting.h>

/* What a summon deals is its owner's. */
static uint32_t dealer_of(const Sim *sim, TnEntity entity) {
    uint32_t actor = actor_of(sim, entity);
    return actor == NOBODY && entity.id ? (uint32_t)map_get(&sim->owner_of, entity.id) - 1 : actor;
}

static bool add_to_meter(Sim *sim, Meter meter) {
    uint64_t place = map_get(&sim->meter_of, meter_key(&meter));
    if (place) {
        sim->meters.items[place - 1].total += meter.total;
        return true;
    }
    return ARRAY_PUSH(sim->meters, meter) &&
           map_put(&sim->meter_of, meter_key(&meter), sim->meters.count);
}

static void count_blow(Sim *sim, const Blow *blow) {
    if (!(blow->amount > 0) || (blow->dealer == NOBODY && blow->target == NOBODY)) {
        return;
    }
    if (sim->json) {
        json_print_blow(sim, blow);
    }
    if (blow->dealer == NOBODY) {
        return;
    }
    Meter meter = {blow->dealer, blow->heals, NULL, blow->amount};
    sim->out_of_memory |= !add_to_meter(sim, meter);
    meter.source = blow->source;
    sim->out_of_memory |= !add_to_meter(sim, meter);
}

/* An effect's `change` goes past combat, so it has no report. */
static void hear_change(void *data, const DirectChange *change) {
    Sim *sim = data;
    const TnCombatant *combatant = TN_GET(sim->world, change->target, TnCombatant);
    uint64_t life = combatant && combatant->pool.id ? combatant->pool.id : tn_hash("health");
    if (change->pool.id == life) {
        count_blow(sim, &(Blow){dealer_of(sim, change->source), actor_of(sim, change->target),
                                text_of(sim, change->effect), fabs(change->amount),
                                .heals = change->amount > 0});
    }
}

void meters_begin(Sim *sim) {
    const AbilityRules *rules = tn_host_lookup(sim->host, ABILITY_RULES);
    rules->table->observe(rules->self, hear_change, sim);
}

/* They are remembered, since a summon's poison can outlast it. */
static void note_summons(Sim *sim) {
    TN_EACH(batch, sim->world, TN_READ(TnSpawned), TN_WITH(TnCaster)) {
        const TnSpawned *spawned = TN_READS(batch, TnSpawned);
        for (uint32_t i = 0; i < batch->count; i++) {
            uint32_t owner = actor_of(sim, spawned[i].owner);
            if (owner != NOBODY) {
                sim->out_of_memory |= !map_put(&sim->owner_of, batch->entities[i].id, owner + 1);
            }
        }
    }
}

void meters_hear_tick(Sim *sim) {
    note_summons(sim);
    const TnCombat *combat = tn_host_lookup(sim->host, TN_COMBAT);
    uint32_t count = 0;
    const TnBlowReport *reports =
        TN_HAS(combat, blows) ? TN_MESSAGES(sim->world, TnBlowReport, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        const TnBlowReport *report = &reports[i];
        TnName source = report->effect.id ? report->effect : report->ability;
        count_blow(sim, &(Blow){dealer_of(sim, report->source), actor_of(sim, report->target),
                                source.id ? text_of(sim, source) : "other",
                                report->taken + report->absorbed, report->heals, report->critical});
    }
}
