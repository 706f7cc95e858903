/* Finds the abilities that a caster's rotation names and that the caster never has. An effect, a
 * variant or the game's code may grant one, so only the end of the last run can tell. */
#include "sim.h"

#include <tenon/targeting.h>

static bool add_need(Journal *journal, Need need) {
    ARRAY_EACH(known, journal->needs) {
        if (known->actor == need.actor && strcmp(known->ability, need.ability) == 0) {
            return true;
        }
    }
    return ARRAY_PUSH(journal->needs, need);
}

static bool add_needs(const Sim *sim, uint32_t actor, const char *rotation) {
    const AbilityRules *rules = tn_host_lookup(sim->host, ABILITY_RULES);
    char path[256];
    snprintf(path, sizeof path, "rotations.%s", rotation);
    for (uint32_t i = 0; rules->table->name_at(rules->self, path, i); i++) {
        const char *name = rules->table->name_at(rules->self, path, i);
        Need need = {actor, rotation, scenario_keep(sim->scenario, name), .is_met = false};
        if (!add_need(sim->journal, need)) {
            return false;
        }
    }
    return true;
}

bool needs_begin(const Sim *sim) {
    for (uint32_t actor = 0; actor < sim->players.count; actor++) {
        const TnAutocast *autocast = TN_GET(sim->world, entity_of(sim, actor), TnAutocast);
        if (autocast && !add_needs(sim, actor, text_of(sim, autocast->rotation))) {
            return false;
        }
    }
    return true;
}

void needs_watch(const Sim *sim) {
    ARRAY_EACH(need, sim->journal->needs) {
        if (!need->is_met) {
            TnEntity entity = entity_of(sim, need->actor);
            need->is_met =
                tn_ability_info(sim->abilities, sim->world, entity, need->ability).granted;
        }
    }
}

void needs_warn(const Journal *journal, const Scenario *scenario) {
    ARRAY_EACH(need, journal->needs) {
        if (!need->is_met) {
            fprintf(stderr,
                    "warning [sim] %s: \"%s\" never has the ability \"%s\", which its rotation "
                    "\"%s\" names; add it to the `abilities` of the caster or of its kind\n",
                    escape_line(scenario->path).text,
                    escape_line(scenario->names.items[need->actor]).text,
                    escape_line(need->ability).text, escape_line(need->rotation).text);
        }
    }
}
