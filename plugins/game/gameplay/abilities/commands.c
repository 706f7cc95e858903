/* What a game asks of casters. */
#include "numbers.h"

#include <math.h>
#include <tenon/time.h>

void command_keep(const Moment *moment, TnList *list, const Command *command) {
    Command *kept = LIST_APPEND(moment->world, list, Command);
    if (kept) {
        *kept = *command;
    }
}

uint32_t command_arguments(const Command *commands, uint32_t count, Arguments *arguments) {
    uint32_t taken = 0;
    while (taken < commands->amount && taken < TN_MAX_ARGUMENTS && taken + 1 < count &&
           !commands[taken + 1].entity.id) {
        double value = commands[taken + 1].amount;
        arguments->names[taken] = commands[taken + 1].name;
        arguments->values[taken] = isfinite(value) ? value : 0;
        taken++;
    }
    return taken;
}

static void grant_for_good(const Caster *caster, TnName name, double level) {
    const AbilityRule *ability = rule_or_complain(caster->moment, ABILITIES, name);
    if (ability) {
        grant_add(caster, ability);
        loan_forget(caster, name);
    }
    if (ability && level > 0) {
        level_set(caster, name, level);
    }
}

static void take_away(const Caster *caster, TnName name) {
    const AbilityRule *ability = catalog_find(caster->moment->catalog, ABILITIES, name);
    if (ability && grant_named(caster, name)) {
        toggle_off(caster, ability);
    }
    cast_stop(caster, name, NOT_GRANTED);
    grant_remove(caster, name);
    loan_forget(caster, name);
}

static Caster enrolled(const Moment *moment, TnEntity entity) {
    if (tn_alive(moment->world, entity) && !caster_of(moment, entity).state) {
        caster_enrol(moment, entity, NULL);
    }
    return caster_of(moment, entity);
}

/* A null name stands for all. */
static bool names_any(const Moment *moment, uint32_t section, TnName name) {
    return !name.id || rule_or_complain(moment, section, name);
}

static void carry_out(const Caster *caster, const Command *command) {
    const Moment *moment = caster->moment;
    TnName name = command->name;
    if (command->kind == TN_ABILITIES_GRANT) {
        grant_for_good(caster, name, command->amount);
    } else if (command->kind == TN_ABILITIES_REVOKE && name.id) {
        if (grant_named(caster, name) || rule_or_complain(moment, ABILITIES, name)) {
            take_away(caster, name);
        }
    } else if (command->kind == TN_ABILITIES_CANCEL) {
        cast_stop(caster, (TnName){0}, CANCELLED);
    } else if (command->kind == TN_ABILITIES_SHORTEN && names_any(moment, ABILITIES, name)) {
        double ticks = ceil(command->amount * tn_time(moment->abilities->host)->tick_rate - SLACK);
        timers_shorten(caster, name, ticks > 0 ? ticks : 0);
    } else if (command->kind == TN_ABILITIES_RESET && names_any(moment, ABILITIES, name)) {
        timers_reset(caster, name);
    } else if (command->kind == TN_ABILITIES_SET_BASE && rule_or_complain(moment, STATS, name)) {
        stat_set_base(caster, name, command->amount);
    } else if (command->kind == TN_ABILITIES_CHANGE_POOL && rule_or_complain(moment, POOLS, name)) {
        pool_change(caster, name, command->amount, (TnEntity){0});
    }
}

void commands_receive(const Moment *moment, const TnWorld *view, bool keep_casts) {
    uint32_t count = 0;
    const Command *received = TN_MESSAGES(view, Command, &count);
    /* Copied first: making a caster runs other plugins' hooks, which may post more. */
    Abilities *abilities = moment->abilities;
    if (!count || !moment_has_memory(moment, ARRAY_RESERVE(abilities->inbox, count))) {
        return;
    }
    memcpy(abilities->inbox.items, received, count * sizeof *received);
    for (uint32_t i = 0; i < count; i++) {
        const Command *command = &abilities->inbox.items[i];
        if (command->kind == COMMAND_CAST) {
            if (keep_casts) {
                command_keep(moment, &moment->progress->requests, command);
            }
        } else if (command->kind == COMMAND_APPLY || command->kind == COMMAND_REMOVE) {
            command_keep(moment, &moment->progress->landings, command);
        } else {
            bool enrols =
                command->kind == TN_ABILITIES_GRANT || command->kind == TN_ABILITIES_SET_BASE;
            Caster caster = (enrols ? enrolled : caster_of)(moment, command->entity);
            if (caster.state) {
                carry_out(&caster, command);
            }
        }
    }
}
