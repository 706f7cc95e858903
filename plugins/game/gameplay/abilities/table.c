/* The interface tenon.abilities/1. Reads change nothing, so any number of threads may make them. */
#include "../gameplay.h"
#include "numbers.h"

#include <math.h>
#include <tenon/log.h>
#include <tenon/time.h>

static TnName hashed(const char *text) {
    return (TnName){text && *text ? tn_hash(text) : 0};
}

/* The catalog has remembered its own names. Another is remembered here, to be named in an error. */
static TnName remembered(const TnInstance *self, uint32_t section, const char *text) {
    TnName name = hashed(text);
    return !name.id || catalog_find(self->abilities.catalog, section, name)
               ? name
               : tn_name(self->abilities.host, text);
}

/* A refusal outside `setup` is the caller's to report. */
static TnResult registered(const Abilities *abilities, TnOwner owner, const TnError *why,
                           TnError *error) {
    if (why->code != TN_OK) {
        tn_fail(error, why->code, "%s", why->message);
        if (!error || !abilities->started || abilities->replaced.count) {
            tn_host_fail_setup(abilities->host, owner, why, NULL);
        }
    }
    return why->code;
}

static TnResult define(TnInstance *self, TnOwner owner, const char *origin, const char *yaml,
                       TnError *error) {
    TnYaml *root = NULL;
    TnError why = {0};
    yaml = yaml ? yaml : "";
    if (tn_yaml_parse(self->abilities.host, origin ? origin : "catalog", yaml, strlen(yaml), &root,
                      &why) == TN_OK) {
        sources_define(&self->abilities, (Part){owner, root, .parsed = root}, &why);
    }
    return registered(&self->abilities, owner, &why, error);
}

static TnResult define_node(TnInstance *self, TnOwner owner, const TnYaml *node, TnError *error) {
    TnError why = {0};
    sources_define(&self->abilities, (Part){owner, .node = node}, &why);
    return registered(&self->abilities, owner, &why, error);
}

static TnResult add_gate(TnInstance *self, TnOwner owner, const char *reason, TnGate gate,
                         TnError *error) {
    TnError why = {0};
    sources_add_gate(&self->abilities, owner, reason, gate, &why);
    return registered(&self->abilities, owner, &why, error);
}

static TnResult check_name(const Abilities *abilities, uint32_t section, const TnYaml *node,
                           TnError *error) {
    const Section *known = &abilities->catalog->sections[section];
    TnName name = hashed(tn_yaml_text(abilities->host, node));
    if (abilities->unsound || tn_yaml_kind(abilities->host, node) != TN_YAML_SCALAR ||
        catalog_find(abilities->catalog, section, name)) {
        return TN_OK;
    }
    return tn_yaml_unknown(abilities->host, node, catalog_noun(section), known->names, known->count,
                           error);
}

static TnResult check_loadout(TnInstance *self, const TnYaml *loadout, TnError *error) {
    const TnHost *host = self->abilities.host;
    const TnYaml *granted = tn_yaml_find(host, loadout, "abilities");
    for (uint32_t i = 0; i < tn_yaml_count(host, granted); i++) {
        TN_TRY(check_name(&self->abilities, ABILITIES, tn_yaml_item(host, granted, i), error));
    }
    return check_name(&self->abilities, KINDS, tn_yaml_find(host, loadout, "kind"), error);
}

TnResult check_autocast(TnInstance *self, const TnYaml *autocast, TnError *error) {
    return check_name(&self->abilities, ROTATIONS,
                      tn_yaml_find(self->abilities.host, autocast, "rotation"), error);
}

static void command(TnInstance *self, const TnWorld *world, uint32_t what, TnEntity entity,
                    const char *name, double amount) {
    uint32_t section = what == TN_ABILITIES_SET_BASE      ? STATS
                       : what == TN_ABILITIES_CHANGE_POOL ? POOLS
                                                          : ABILITIES;
    if (what <= TN_ABILITIES_CHANGE_POOL) {
        TN_POST(world, Command, entity, remembered(self, section, name), amount, .kind = what);
    }
}

static void cast(TnInstance *self, const TnWorld *world, TnEntity caster, const char *ability,
                 const TnAim *aim) {
    TN_POST(world, Command, caster, remembered(self, ABILITIES, ability),
            .aim = aim ? *aim : (TnAim){.target = {0}}, .kind = COMMAND_CAST);
}

static void apply(TnInstance *self, const TnWorld *world, TnEntity target, const char *effect,
                  TnEntity source) {
    TN_POST(world, Command, target, remembered(self, EFFECTS, effect), .aim.target = source,
            .kind = COMMAND_APPLY);
}

static void post_with(const TnInstance *self, const TnWorld *world, Command first,
                      const TnArgument *arguments, uint32_t count) {
    const TnHost *host = self->abilities.host;
    if (count > TN_MAX_ARGUMENTS) {
        tn_log(host, TN_LOG_ERROR,
               "\"%s\" is dropped: it is given %u arguments, and takes at most %d",
               tn_name_text(host, first.name), count, TN_MAX_ARGUMENTS);
        return;
    }
    first.amount = count;
    tn_post(world, TN_ID(Command), &first);
    for (uint32_t i = 0; i < count; i++) {
        TN_POST(world, Command, .name = tn_name(host, arguments[i].name ? arguments[i].name : ""),
                .amount = arguments[i].value, .kind = first.kind);
    }
}

static void cast_with(TnInstance *self, const TnWorld *world, TnEntity caster, const char *ability,
                      const TnAim *aim, const TnArgument *arguments, uint32_t count) {
    Command request = {caster, remembered(self, ABILITIES, ability),
                       .aim = aim ? *aim : (TnAim){.target = {0}}, .kind = COMMAND_CAST};
    post_with(self, world, request, arguments, count);
}

static void apply_with(TnInstance *self, const TnWorld *world, TnEntity target, const char *effect,
                       TnEntity source, const TnArgument *arguments, uint32_t count) {
    Command landing = {target, remembered(self, EFFECTS, effect), .aim.target = source,
                       .kind = COMMAND_APPLY};
    post_with(self, world, landing, arguments, count);
}

static void remove_effect(TnInstance *self, const TnWorld *world, TnEntity target,
                          const char *effect) {
    TN_POST(world, Command, target, remembered(self, EFFECTS, effect), .kind = COMMAND_REMOVE);
}

static double change_now(TnInstance *self, TnEntity entity, const char *pool, double amount,
                         TnEntity source) {
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    Caster caster = caster_of(&moment, entity);
    TnName name = remembered(self, POOLS, pool);
    return caster.state && rule_or_complain(&moment, POOLS, name)
               ? pool_change(&caster, name, amount, source)
               : 0;
}

/* Reads go through the main view, which is why the caller's own needs no declaration. */
static Caster look_at(TnInstance *self, const TnWorld *world, TnEntity entity, Moment *moment) {
    (void)world;
    *moment = moment_of(&self->abilities, TN_ACCESS_READ);
    return caster_of(moment, entity);
}

static double seconds_of(const Moment *moment, uint64_t ticks) {
    return ticks == NEVER ? INFINITY : (double)ticks / tn_time(moment->abilities->host)->tick_rate;
}

static double seconds_until(const Moment *moment, uint64_t tick) {
    return seconds_of(moment, tick == NEVER ? NEVER : tick - earlier(tick, moment->now));
}

static const char *refusal(TnInstance *self, const TnWorld *world, TnEntity entity,
                           const char *ability, const TnAim *aim) {
    Moment moment;
    Caster caster = look_at(self, world, entity, &moment);
    TnName reason = cast_refusal(&caster, world, hashed(ability), aim ? aim : &(TnAim){0}, NULL);
    return reason.id ? tn_name_text(self->abilities.host, reason) : NULL;
}

static void ability_info(TnInstance *self, const TnWorld *world, TnEntity entity,
                         const char *ability, TnAbilityInfo *info) {
    Moment moment;
    Caster caster = look_at(self, world, entity, &moment);
    const AbilityRule *rule = catalog_find(moment.catalog, ABILITIES, hashed(ability));
    const Grant *grant = rule && caster.state ? grant_named(&caster, rule->entry.name) : NULL;
    TnAbilityInfo found = {.size = sizeof found};
    if (grant) {
        /* A timer that stands still reads as it would at the normal rate. */
        double rate = caster.state->cooldown_rate > 0 ? caster.state->cooldown_rate : 1;
        double per_second = rate * tn_time(self->abilities.host)->tick_rate;
        Use use = {.caster = &caster, .rule = rule};
        found.granted = 1;
        found.charges = grant->charges;
        found.max_charges = use_charges(&use);
        found.cooldown_left = timer_left(&caster, grant->cooldown) / per_second;
        found.cooldown = (double)use_ticks(&use, OF_COOLDOWN) / per_second;
        found.recharge_left = timer_left(&caster, grant->recharge) / per_second;
        found.recharge = (double)use_ticks(&use, OF_RECHARGE) / per_second;
        found.cast_time = seconds_of(&moment, use_ticks(&use, OF_CAST_TIME));
        found.range = use_range(&use);
        found.level = cause_of_use(&use).level;
        found.toggled = is_toggled(&caster, rule);
    }
    if (grant && rule->global_cooldown) {
        found.global_left = seconds_until(&moment, *global_cooldown_of(&caster));
        found.global = seconds_of(&moment, moment.catalog->global_cooldown);
    }
    tn_descriptor_write(info, &found, sizeof found);
}

static void cast_info(TnInstance *self, const TnWorld *world, TnEntity entity, TnCastInfo *info) {
    Moment moment;
    Caster caster = look_at(self, world, entity, &moment);
    const CasterState *state = caster.state;
    const AbilityRule *rule =
        state ? catalog_find(moment.catalog, ABILITIES, state->cast.ability) : NULL;
    TnCastInfo found = {.size = sizeof found};
    if (rule) {
        found.channelling = state->next_pulse != 0;
        found.ability = tn_name_text(self->abilities.host, rule->entry.name);
        found.left = seconds_until(&moment, state->cast.ends);
        const Extra *extra = rule->has_formulas || rule->adjusted ? extra_of(&caster) : NULL;
        uint64_t ticks = rule->ticks[found.channelling ? OF_CHANNEL_DURATION : OF_CAST_TIME];
        found.duration = seconds_of(&moment, extra ? extra->action_ticks : ticks);
    }
    tn_descriptor_write(info, &found, sizeof found);
}

static void effect_info(TnInstance *self, const TnWorld *world, TnEntity entity, const char *name,
                        TnEffectInfo *info) {
    Moment moment;
    Caster target = look_at(self, world, entity, &moment);
    const EffectRule *rule = catalog_find(moment.catalog, EFFECTS, hashed(name));
    TnEffectInfo found = {.size = sizeof found};
    Effects effects = rule && target.state ? effects_of(&target) : (Effects){0};
    SLICE_EACH(const Effect, effect, effects) {
        if (effect->name.id == rule->entry.name.id) {
            found.stacks += effect->stacks;
            found.left = fmax(found.left, seconds_until(&moment, effect->ends));
            uint64_t ticks = effect_ticks(&moment, results_of(&target, effect), rule->duration,
                                          rule->duration_seconds);
            found.duration = fmax(found.duration, seconds_of(&moment, ticks));
            const Detail *detail = detail_of(&target, effect);
            found.absorb += detail ? detail->absorb : 0;
        }
    }
    tn_descriptor_write(info, &found, sizeof found);
}

static double stat(TnInstance *self, const TnWorld *world, TnEntity entity, const char *name) {
    Moment moment;
    Caster caster = look_at(self, world, entity, &moment);
    const Stat *found = caster.state ? stat_named(&caster, hashed(name)) : NULL;
    return found ? found->value : 0;
}

static TnPoolLevel pool(TnInstance *self, const TnWorld *world, TnEntity entity, const char *name) {
    Moment moment;
    Caster caster = look_at(self, world, entity, &moment);
    const Pool *found = caster.state ? pool_named(&caster, hashed(name)) : NULL;
    return found ? (TnPoolLevel){pool_value(&caster, found), found->max} : (TnPoolLevel){0, 0};
}

static void pool_levels(TnInstance *self, const TnWorld *world, const TnEntity *entities,
                        uint32_t count, const char *name, TnPoolLevel *levels) {
    (void)world;
    Moment moment = moment_of(&self->abilities, TN_ACCESS_READ);
    pools_read_many(&moment, entities, count, hashed(name), levels);
}

static uint32_t count_tag(TnInstance *self, const TnWorld *world, TnEntity entity,
                          const char *tag) {
    Moment moment;
    Caster caster = look_at(self, world, entity, &moment);
    return caster.state ? tag_count(&caster, hashed(tag)) : 0;
}

static const char *name_at(TnInstance *self, const TnWorld *world, uint32_t of, TnEntity entity,
                           uint32_t index) {
    Moment moment;
    Caster caster = look_at(self, world, entity, &moment);
    if (!caster.state) {
        return NULL;
    }
    if (of == TN_OF_EFFECT) {
        Effects effects = effects_of(&caster);
        return index < effects.count ? tn_name_text(self->abilities.host, effects.items[index].name)
                                     : NULL;
    }
    Grants grants = grants_of(&caster);
    SLICE_EACH(const Grant, grant, grants) {
        if (catalog_find(moment.catalog, ABILITIES, grant->ability) && index-- == 0) {
            return tn_name_text(self->abilities.host, grant->ability);
        }
    }
    return NULL;
}

static double param(TnInstance *self, uint32_t of, TnName name, const char *key, double fallback) {
    const Catalog *catalog = self->abilities.catalog;
    const AbilityRule *ability =
        of == TN_OF_ABILITY ? catalog_find(catalog, ABILITIES, name) : NULL;
    const EffectRule *effect = of == TN_OF_EFFECT ? catalog_find(catalog, EFFECTS, name) : NULL;
    if (!ability && !effect) {
        return fallback;
    }
    Amounts params = ability ? ability->params : effect->params;
    const Amount *found = amount_named(params, hashed(key));
    return found && !found->number.formula ? found->number.constant : fallback;
}

static double instance_param(const Caster *target, TnName name, TnName key) {
    const EffectRule *rule = catalog_find(target->moment->catalog, EFFECTS, name);
    const Amount *found = rule ? amount_named(rule->params, key) : NULL;
    Effects effects = found ? effects_of(target) : (Effects){0};
    SLICE_EACH(const Effect, effect, effects) {
        if (effect->name.id == name.id) {
            return result_of(results_of(target, effect), found->number);
        }
    }
    return 0;
}

static double value(TnInstance *self, const TnWorld *world, uint32_t of, TnEntity entity,
                    const char *name, const char *key) {
    Moment moment;
    Caster caster = look_at(self, world, entity, &moment);
    if (caster.state && of == TN_OF_EFFECT) {
        return instance_param(&caster, hashed(name), hashed(key));
    }
    Use use = {.caster = &caster, .rule = catalog_find(moment.catalog, ABILITIES, hashed(name))};
    if (!caster.state || !use.rule) {
        return 0;
    }
    const Amount *found =
        amount_named(of == TN_OF_COST ? use.rule->cost : use.rule->params, hashed(key));
    if (!found) {
        return 0;
    }
    return of == TN_OF_COST ? use_cost(&use, found)
                            : use_number(&use, OF_PARAM, found->name, found->number);
}

static void explain(TnInstance *self, const TnWorld *world, TnEntity entity, const char *name,
                    TnStatVisitor visit, void *data) {
    Moment moment;
    Caster caster = look_at(self, world, entity, &moment);
    if (caster.state && visit) {
        stat_explain(&caster, hashed(name), visit, data);
    }
}

const TnAbilitiesTable abilities_table = {.size = sizeof(TnAbilitiesTable),
                                          .define = define,
                                          .define_node = define_node,
                                          .add_gate = add_gate,
                                          .command = command,
                                          .cast = cast,
                                          .apply = apply,
                                          .remove = remove_effect,
                                          .change_now = change_now,
                                          .refusal = refusal,
                                          .ability_info = ability_info,
                                          .cast_info = cast_info,
                                          .effect_info = effect_info,
                                          .stat = stat,
                                          .pool = pool,
                                          .tag_count = count_tag,
                                          .name_at = name_at,
                                          .param = param,
                                          .check_loadout = check_loadout,
                                          .cast_with = cast_with,
                                          .apply_with = apply_with,
                                          .value = value,
                                          .explain = explain,
                                          .pools = pool_levels};
