/* --json: one object a line. */
#include "sim.h"

#include <inttypes.h>

static void print_text(const char *text) {
    putchar('"');
    escape_print(stdout, text, AS_JSON);
    putchar('"');
}

void json_print_member(const char *key, const char *text) {
    printf(", \"%s\": ", key);
    print_text(text);
}

/* Fifteen digits hide the rounding of a double's last bit. */
static void print_amount(uint32_t index, const char *name, double value) {
    fputs(index ? ", " : "", stdout);
    print_text(name);
    printf(": %.15g", value);
}

void json_print_event(const Sim *sim, const Event *event) {
    static const char *const names[HAPPENING_COUNT] = {
        [CHARGE_RESTORED] = "charge_restored", [EFFECT_TICKED] = "effect_ticked",
        [EFFECT_EXPIRED] = "effect_expired",   [CHANNEL_PULSED] = "channel_pulsed",
        [CHANNEL_ENDED] = "channel_ended",     [CAST_ACCEPTED] = "cast_accepted",
        [CAST_STARTED] = "cast_started",       [CAST_REJECTED] = "cast_rejected",
        [EFFECT_BLOCKED] = "effect_blocked",   [EFFECT_REMOVED] = "effect_removed",
        [EFFECT_APPLIED] = "effect_applied",   [CAST_INTERRUPTED] = "cast_interrupted"};
    printf("{\"tick\": %" PRIu64 ", \"event\": \"%s\"", event->tick, names[event->what]);
    json_print_member(event->of_effect ? "target" : "caster",
                      sim->scenario->names.items[event->actor]);
    json_print_member(event->of_effect ? "effect" : "ability", event->name);
    if (event->reason) {
        json_print_member("reason", event->reason);
    }
    if (event->of_effect && event->what != EFFECT_BLOCKED && event->what != EFFECT_REMOVED) {
        printf(", \"stacks\": %" PRIu32, event->stacks);
    }
    puts("}");
}

static void print_actor(const Sim *sim, const char *key, uint32_t actor) {
    if (actor == NOBODY) {
        printf(", \"%s\": null", key);
    } else {
        json_print_member(key, sim->scenario->names.items[actor]);
    }
}

void json_print_blow(const Sim *sim, const Blow *blow) {
    printf("{\"tick\": %" PRIu64 ", \"event\": \"%s\"", sim->tick,
           blow->heals ? "healing" : "damage");
    print_actor(sim, "caster", blow->dealer);
    print_actor(sim, "target", blow->target);
    json_print_member("source", blow->source);
    printf(", \"amount\": %.15g, \"critical\": %s}\n", blow->amount,
           blow->critical ? "true" : "false");
}

void json_print_show(const Sim *sim, uint64_t tick, uint32_t actor) {
    const Scenario *scenario = sim->scenario;
    TnEntity entity = sim->players.items[actor].entity;
    printf("{\"tick\": %" PRIu64 ", \"event\": \"show\"", tick);
    json_print_member("entity", scenario->names.items[actor]);
    fputs(", \"stats\": {", stdout);
    for (uint32_t i = 0; i < scenario->stats.count; i++) {
        const char *stat = scenario->stats.items[i];
        print_amount(i, stat, tn_stat_value(sim->abilities, sim->world, entity, stat));
    }
    fputs("}, \"pools\": {", stdout);
    for (uint32_t i = 0; i < scenario->pools.count; i++) {
        const char *pool = scenario->pools.items[i];
        print_amount(i, pool, tn_pool_level(sim->abilities, sim->world, entity, pool).value);
    }
    fputs("}, \"charges\": {", stdout);
    for (uint32_t i = 0; tn_ability_at(sim->abilities, sim->world, entity, i); i++) {
        const char *ability = tn_ability_at(sim->abilities, sim->world, entity, i);
        print_amount(i, ability,
                     tn_ability_info(sim->abilities, sim->world, entity, ability).charges);
    }
    puts("}}");
}
