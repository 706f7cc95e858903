/* One stat, pool, effect, ability or kind, as a designer writes it. */
#include "catalog_reader.h"
#include "suggest.h"

#include <math.h>

static TnResult lacks(const Reader *reader, const TnYaml *key, const char *what,
                      const char *missing) {
    return tn_yaml_fail(reader->host, key, reader->error, "the %s \"%s\" needs a %s", what,
                        tn_yaml_text(reader->host, key), missing);
}

static TnResult read_stat(const Reader *reader, const TnYaml *key, StatRule *stat) {
    const TnYaml *node = stat->entry.node;
    stat->acts_at_once = stat->entry.name.id == tn_hash(COOLDOWN_RATE);
    stat->min = -INFINITY;
    stat->max = INFINITY;
    if (tn_yaml_kind(reader->host, node) == TN_YAML_SCALAR) {
        TN_TRY(read_value(reader, node, SEES_STATS, &stat->base));
    } else {
        TN_TRY(CHECK_KEYS("base", "min", "max"));
        TN_TRY(AT("base") ? read_value(reader, AT("base"), SEES_STATS, &stat->base)
                          : lacks(reader, key, "stat", "`base`"));
    }
    TN_TRY(read_number(reader, AT("min"), &stat->min));
    TN_TRY(read_number(reader, AT("max"), &stat->max));
    if (stat->min > stat->max) {
        return tn_yaml_fail(reader->host, AT("min"), reader->error, "min is above max, which is %s",
                            tn_yaml_text(reader->host, AT("max")));
    }
    return TN_OK;
}

static TnResult read_pool(const Reader *reader, const TnYaml *key, PoolRule *pool) {
    const TnYaml *node = pool->entry.node;
    pool->start = INFINITY;
    if (tn_yaml_kind(reader->host, node) == TN_YAML_SCALAR) {
        TN_TRY(read_quantity(reader, node, &pool->max));
    } else {
        TN_TRY(CHECK_KEYS("max", "regen", "start"));
        TN_TRY(AT("max") ? read_quantity(reader, AT("max"), &pool->max)
                         : lacks(reader, key, "pool", "`max`"));
    }
    if (pool->max.stat) {
        StatRule *stats = reader->catalog->sections[STATS].rules;
        stats[pool->max.stat - stats].acts_at_once = true;
    }
    TN_TRY(read_quantity(reader, AT("regen"), &pool->regen));
    return read_number(reader, AT("start"), &pool->start);
}

static TnResult read_modifier(const Reader *reader, const TnYaml *node, void *item) {
    Modifier *modifier = item;
    TN_TRY(CHECK_KEYS("stat", "add", "percent", "multiply"));
    if (!AT("stat") || !(AT("add") || AT("percent") || AT("multiply"))) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "a modifier needs a `stat` and one of `add`, `percent` and `multiply`");
    }
    TnName stat = {0};
    TN_TRY(read_name(reader, AT("stat"), STATS, &stat));
    modifier->stat = catalog_find(reader->catalog, STATS, stat);
    return read_terms(reader, node, &modifier->terms);
}

/* A time, or `forever`. */
static TnResult read_duration(const Reader *reader, const TnYaml *node, uint64_t *ticks,
                              Number *seconds) {
    static const char *const forever[] = {"forever"};
    const char *text = tn_yaml_text(reader->host, node);
    uint32_t index = 0;
    if (*text && tn_yaml_get_keyword(reader->host, node, forever, 1, &index, NULL) == TN_OK) {
        *ticks = NEVER;
        seconds->constant = INFINITY;
        reader_mix(reader, NEVER);
        return TN_OK;
    }
    TnResult result = read_time(reader, node, 1, ticks, seconds);
    if (result == TN_INVALID && suggest_is_close(text, forever[0])) {
        return tn_yaml_fail(
            reader->host, node, reader->error,
            "a duration is a number of seconds, a formula or \"forever\", not \"%s\"", text);
    }
    return result;
}

static TnResult remember_names(const Reader *reader, Names names, Map *known) {
    SLICE_EACH(const TnName, name, names) {
        if (!map_put(known, name->id, 1)) {
            return tn_out_of_memory(reader->error);
        }
    }
    return TN_OK;
}

static TnResult read_params(const Reader *reader, const TnYaml *node, Amounts *params) {
    TN_TRY(read_amounts(reader, node, ANY_NAME, SEES_NO_PARAMS, params));
    SLICE_EACH(Amount, param, *params) {
        TN_TRY(remember_names(reader, (Names){&param->name, 1}, &reader->catalog->param_names));
    }
    return TN_OK;
}

static TnResult read_stacking(const Reader *reader, const TnYaml *node, EffectRule *effect) {
    static const char *const refreshes[] = {"reset", "keep", "extend", "carry"};
    static const char *const expiries[] = {"all", "one"};
    static const char *const owners[] = {"target", "source"};
    uint32_t expiry = 0;
    uint32_t per = 0;
    effect->max_stacks = 1;
    TN_TRY(read_count(reader, AT("max_stacks"), "max_stacks", &effect->max_stacks));
    TN_TRY(read_keyword(reader, AT("refresh"), refreshes, TN_COUNT(refreshes), &effect->refresh));
    TN_TRY(read_keyword(reader, AT("expiry"), expiries, TN_COUNT(expiries), &expiry));
    TN_TRY(read_keyword(reader, AT("per"), owners, TN_COUNT(owners), &per));
    effect->expires_by_one = expiry;
    effect->per_source = per;
    return TN_OK;
}

static const char *key_that_needs_a_duration(const EffectRule *effect) {
    const struct {
        const char *key;
        bool used;
    } keys[] = {{"period", effect->period != 0},
                {"modifiers", effect->modifiers.count != 0},
                {"tags", effect->tags.count != 0},
                {"absorb", effect->shields},
                {"adjust", effect->adjustments.count != 0},
                {"grants", effect->grants.count != 0},
                {"triggers", effect->triggers.count != 0},
                {"aura", effect->aura != NULL},
                {"while", effect->condition != NULL}};
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        if (keys[i].used) {
            return keys[i].key;
        }
    }
    return NULL;
}

/* Gives a slot to each formula that has been read since the catalog had `first` of them. */
static TnResult give_slots(const Reader *reader, uint32_t first, EffectRule *effect) {
    uint32_t count = reader->catalog->formulas.count - first;
    if (count > MOST_EFFECT_FORMULAS) {
        return tn_yaml_fail(reader->host, effect->entry.node, reader->error,
                            "an effect has at most %d formulas", MOST_EFFECT_FORMULAS);
    }
    effect->formulas.items = count ? reader_allocate(reader, count, sizeof(Formula *)) : NULL;
    if (count && !effect->formulas.items) {
        return TN_OUT_OF_MEMORY;
    }
    for (uint32_t slot = 0; slot < count; slot++) {
        Formula *formula = reader->catalog->formulas.items[first + slot];
        formula->slot = slot;
        effect->formulas.items[effect->formulas.count++] = formula;
    }
    return TN_OK;
}

static TnResult read_effect(const Reader *reader, const TnYaml *key, EffectRule *effect) {
    const TnYaml *node = effect->entry.node;
    uint32_t first_formula = reader->catalog->formulas.count;
    TN_TRY(CHECK_KEYS("duration", "period", "change", "modifiers", "max_stacks", "refresh",
                      "expiry", "per", "tags", "blocked_by", "removes", "params", "live", "while",
                      "damage", "damage_type", "healing", "absorb", "absorbs", "adjust", "grants",
                      "triggers", "aura", "cue"));
    TN_TRY(read_duration(reader, AT("duration"), &effect->duration, &effect->duration_seconds));
    TN_TRY(read_time(reader, AT("period"), 1, &effect->period, &effect->period_seconds));
    TN_TRY(read_amounts(reader, AT("change"), POOLS, SEES_ALL, &effect->change));
    TN_TRY(READ_LIST(reader, AT("modifiers"), read_modifier, effect->modifiers));
    TN_TRY(read_stacking(reader, node, effect));
    TN_TRY(read_granted_tags(reader, AT("tags"), &effect->tags));
    TN_TRY(read_tags(reader, AT("blocked_by"), &effect->blocked_by));
    TN_TRY(read_tags(reader, AT("removes"), &effect->removes));
    TN_TRY(read_params(reader, AT("params"), &effect->params));
    TN_TRY(remember_names(reader, effect->tags, &reader->catalog->granted_tags));
    TN_TRY(read_effect_amounts(reader, node, effect));
    TN_TRY(give_slots(reader, first_formula, effect));
    TN_TRY(read_effect_powers(reader, node, effect));
    const char *lasting = key_that_needs_a_duration(effect);
    if (lasting && !effect->duration) {
        return tn_yaml_fail(reader->host, AT(lasting), reader->error,
                            "the effect \"%s\" has `%s` but no `duration`, so it is instant; give "
                            "it a duration in seconds, or forever",
                            tn_yaml_text(reader->host, key), lasting);
    }
    return TN_OK;
}

static TnResult read_payload(const Reader *reader, const TnYaml *node, Payload *payload) {
    TN_TRY(read_names(reader, AT("on_self"), EFFECTS, &payload->on_self));
    TN_TRY(read_names(reader, AT("on_target"), EFFECTS, &payload->on_target));
    TN_TRY(read_reach(reader, node, payload));
    if (payload->area && !payload->on_target.count) {
        return tn_yaml_fail(reader->host, AT("area"), reader->error,
                            "an `area` needs an `on_target` beside it, to land on those inside");
    }
    return TN_OK;
}

static TnResult read_ability_time(const Reader *reader, const TnYaml *node, uint64_t least,
                                  Aspect time, AbilityRule *ability) {
    return read_time(reader, node, least, &ability->ticks[time], &ability->seconds[time]);
}

static TnResult read_channel(const Reader *reader, const TnYaml *node, AbilityRule *ability) {
    TN_TRY(CHECK_KEYS("duration", "period", "on_self", "on_target", "area", "spawn", "cue"));
    if (node && (!AT("duration") || !AT("period"))) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "a channel needs a `duration` and a `period`");
    }
    TN_TRY(read_duration(reader, AT("duration"), &ability->ticks[OF_CHANNEL_DURATION],
                         &ability->seconds[OF_CHANNEL_DURATION]));
    TN_TRY(read_ability_time(reader, AT("period"), 1, OF_CHANNEL_PERIOD, ability));
    TN_TRY(read_cue(reader, AT("cue"), true, &ability->pulse.cue));
    return read_payload(reader, node, &ability->pulse);
}

static TnResult read_combo(const Reader *reader, const TnYaml *node, AbilityRule *ability) {
    reader_extend(reader, "combo");
    reader->catalog->has_combos = true;
    TN_TRY(CHECK_KEYS("after", "within"));
    if (!AT("after") || !AT("within")) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "a combo needs an `after`, which is an ability, and a `within`");
    }
    TN_TRY(read_name(reader, AT("after"), ABILITIES, &ability->follows));
    return read_ability_time(reader, AT("within"), 1, OF_COMBO_WINDOW, ability);
}

/* The keys that say when and at whom it can be cast, beyond those of 1.0. */
static TnResult read_usage(const Reader *reader, const TnYaml *node, AbilityRule *ability) {
    ability->range.constant = INFINITY;
    if (AT("range")) {
        reader_extend(reader, "range");
        TN_TRY(read_size(reader, AT("range"), &ability->range));
    }
    if (AT("targets")) {
        reader_extend(reader, "targets");
        ability->needs_target = true;
        TN_TRY(read_targets(reader, AT("targets"), &ability->targets));
    }
    if (AT("tags")) {
        reader_extend(reader, "tags");
        TN_TRY(read_granted_tags(reader, AT("tags"), &ability->tags));
        TN_TRY(remember_names(reader, ability->tags, &reader->catalog->ability_tags));
    }
    if (AT("toggle")) {
        reader_extend(reader, "toggle");
        TN_TRY(read_names(reader, AT("toggle"), EFFECTS, &ability->toggle));
    }
    return AT("combo") ? read_combo(reader, AT("combo"), ability) : TN_OK;
}

static TnResult read_cooldown_group(const Reader *reader, const TnYaml *node, TnName *group) {
    TN_TRY(read_name(reader, node, ANY_NAME, group));
    Map *sizes = &reader->catalog->group_sizes;
    if (group->id && !map_put(sizes, group->id, map_get(sizes, group->id) + 1)) {
        return tn_out_of_memory(reader->error);
    }
    return TN_OK;
}

static TnResult read_ability(const Reader *reader, AbilityRule *ability) {
    const TnYaml *node = ability->entry.node;
    uint32_t first_formula = reader->catalog->formulas.count;
    TN_TRY(CHECK_KEYS("cooldown", "charges", "recharge", "cost", "cast_time", "global_cooldown",
                      "requires", "blocked_by", "on_self", "on_target", "params", "channel",
                      "cooldown_group", "tags", "toggle", "combo", "range", "targets", "area",
                      "spawn", "dash", "cue"));
    TN_TRY(read_ability_time(reader, AT("cooldown"), 0, OF_COOLDOWN, ability));
    ability->ticks[OF_RECHARGE] = ability->ticks[OF_COOLDOWN];
    ability->recharges_as_it_cools = !AT("recharge");
    TN_TRY(read_ability_time(reader, AT("recharge"), 0, OF_RECHARGE, ability));
    TN_TRY(read_ability_time(reader, AT("cast_time"), 0, OF_CAST_TIME, ability));
    ability->charges = 1;
    TN_TRY(read_count(reader, AT("charges"), "charges", &ability->charges));
    ability->global_cooldown = true;
    TN_TRY(read_flag(reader, AT("global_cooldown"), &ability->global_cooldown));
    TN_TRY(read_cooldown_group(reader, AT("cooldown_group"), &ability->cooldown_group));
    TN_TRY(read_amounts(reader, AT("cost"), POOLS, SEES_ALL, &ability->cost));
    TN_TRY(read_params(reader, AT("params"), &ability->params));
    TN_TRY(read_tags(reader, AT("requires"), &ability->requires));
    TN_TRY(read_tags(reader, AT("blocked_by"), &ability->blocked_by));
    TN_TRY(read_payload(reader, node, &ability->commit));
    TN_TRY(read_channel(reader, AT("channel"), ability));
    ability->has_formulas = reader->catalog->formulas.count > first_formula;
    TN_TRY(read_cue(reader, AT("cue"), false, &ability->commit.cue));
    return read_usage(reader, node, ability);
}

static TnResult read_kind(const Reader *reader, KindRule *kind) {
    const TnYaml *node = kind->entry.node;
    TN_TRY(CHECK_KEYS("stats", "abilities", "effects"));
    TN_TRY(read_amounts(reader, AT("stats"), STATS, SEES_NOTHING, &kind->stats));
    TN_TRY(read_names(reader, AT("abilities"), ABILITIES, &kind->abilities));
    return read_names(reader, AT("effects"), EFFECTS, &kind->effects);
}

TnResult read_rule(const Reader *reader, uint32_t section, Entry *entry, const TnYaml *key) {
    switch (section) {
    case STATS:
        return read_stat(reader, key, (StatRule *)entry);
    case POOLS:
        return read_pool(reader, key, (PoolRule *)entry);
    case EFFECTS:
        return read_effect(reader, key, (EffectRule *)entry);
    case ABILITIES:
        return read_ability(reader, (AbilityRule *)entry);
    case DAMAGE_TYPES:
        return read_damage_rule(reader, entry->node, (DamageRule *)entry);
    case ROTATIONS:
        return read_rotation(reader, (RotationRule *)entry);
    default:
        return read_kind(reader, (KindRule *)entry);
    }
}
