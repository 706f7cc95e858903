/* The keys by which an effect deals damage, shields, lends and changes abilities, sets off others
 * and spreads as an aura. */
#include "catalog_reader.h"
#include "suggest.h"

static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static TnResult read_aspect(const Reader *reader, const TnYaml *node, Adjustment *adjustment) {
    /* In the order of Aspect. */
    static const char *const known[] = {
        "cooldown",       "recharge",     "cast_time",   "channel.duration",
        "channel.period", "combo.within", "charges",     "range",
        "level",          "cost",         "params.NAME", "cost.POOL"};
    const char *text = tn_yaml_text(reader->host, node);
    const char *pool = after_prefix(text, "cost.");
    const char *param = after_prefix(text, "params.");
    reader_extend(reader, text);
    if (!pool && !param) {
        uint32_t index = 0;
        TN_TRY(read_keyword(reader, node, known, TN_COUNT(known), &index));
        adjustment->aspect = index;
        if (index <= OF_COST) {
            return TN_OK;
        }
        return tn_yaml_fail(reader->host, node, reader->error, "write \"%s\" in lower case", text);
    }
    adjustment->aspect = pool ? OF_COST : OF_PARAM;
    adjustment->key = tn_name(reader->host, pool ? pool : param);
    if (pool && !catalog_find(reader->catalog, POOLS, adjustment->key)) {
        const Section *pools = &reader->catalog->sections[POOLS];
        return tn_yaml_fail(reader->host, node, reader->error, "unknown pool \"%s\"; %s", pool,
                            suggest(pool, pools->names, pools->count).text);
    }
    return TN_OK;
}

static TnResult read_adjustment(const Reader *reader, const TnYaml *node, void *item) {
    Adjustment *adjustment = item;
    TN_TRY(CHECK_KEYS("ability", "tag", "of", "add", "percent", "multiply"));
    if (!AT("of") || !(AT("add") || AT("percent") || AT("multiply"))) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "an adjustment needs an `of`, such as cooldown, and one of `add`, "
                            "`percent` and `multiply`");
    }
    if (AT("ability") && AT("tag")) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "an adjustment has an `ability` or a `tag`, and not both");
    }
    adjustment->node = node;
    TN_TRY(read_name(reader, AT("ability"), ABILITIES, &adjustment->ability));
    TN_TRY(read_name(reader, AT("tag"), ANY_NAME, &adjustment->tag));
    TN_TRY(read_aspect(reader, AT("of"), adjustment));
    reader->catalog->adjusts_charges |= adjustment->aspect == OF_CHARGES;
    return read_terms(reader, node, &adjustment->terms);
}

static TnResult read_dealt(const Reader *reader, const TnYaml *node, const char *key,
                           Number *amount) {
    if (!AT(key)) {
        return TN_OK;
    }
    reader_extend(reader, key);
    reader->catalog->combat_node = AT(key);
    return read_size(reader, AT(key), amount);
}

static TnResult read_blows(const Reader *reader, const TnYaml *node, EffectRule *effect) {
    TN_TRY(read_dealt(reader, node, "damage", &effect->damage));
    TN_TRY(read_dealt(reader, node, "healing", &effect->healing));
    TN_TRY(read_dealt(reader, node, "absorb", &effect->absorb));
    effect->shields = AT("absorb") != NULL;
    effect->strikes = AT("damage") || AT("healing");
    const TnYaml *stray = AT("damage") ? NULL : AT("damage_type");
    stray = AT("absorbs") && !AT("absorb") ? AT("absorbs") : stray;
    if (stray) {
        return tn_yaml_fail(reader->host, stray, reader->error,
                            "`damage_type` goes with `damage`, and `absorbs` with `absorb`");
    }
    TN_TRY(AT("absorbs") ? read_names(reader, AT("absorbs"), DAMAGE_TYPES, &effect->absorbs)
                         : TN_OK);
    return AT("damage_type")
               ? read_name(reader, AT("damage_type"), DAMAGE_TYPES, &effect->damage_type)
               : TN_OK;
}

TnResult read_effect_amounts(const Reader *reader, const TnYaml *node, EffectRule *effect) {
    TN_TRY(read_blows(reader, node, effect));
    return AT("adjust") ? READ_LIST(reader, AT("adjust"), read_adjustment, effect->adjustments)
                        : TN_OK;
}

static TnResult read_trigger(const Reader *reader, const TnYaml *node, void *item) {
    /* In the order of Occasion. */
    static const char *const occasions[] = {"expire",   "max_stacks", "broken", "cast", "hit",
                                            "critical", "hurt",       "kill",   "death"};
    Trigger *trigger = item;
    TN_TRY(CHECK_KEYS("on", "if", "ability", "damage_type", "cooldown", "consume", "on_self",
                      "on_target", "area"));
    if (!AT("on") || !(AT("on_self") || AT("on_target") || AT("consume"))) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "a trigger needs an `on`, such as hit, and one of `on_self`, "
                            "`on_target` and `consume`");
    }
    uint32_t occasion = 0;
    TN_TRY(read_keyword(reader, AT("on"), occasions, TN_COUNT(occasions), &occasion));
    trigger->occasion = occasion;
    reader->catalog->occasions |= 1U << occasion;
    if (occasion >= ON_HIT) {
        reader->catalog->combat_node = AT("on");
    }
    TN_TRY(read_formula(reader, AT("if"), SEES_ALL, &trigger->condition));
    TN_TRY(read_name(reader, AT("ability"), ABILITIES, &trigger->ability));
    TN_TRY(read_name(reader, AT("damage_type"), DAMAGE_TYPES, &trigger->damage_type));
    TN_TRY(read_size(reader, AT("cooldown"), &trigger->cooldown));
    TN_TRY(read_flag(reader, AT("consume"), &trigger->consumes));
    TN_TRY(read_names(reader, AT("on_self"), EFFECTS, &trigger->payload.on_self));
    TN_TRY(read_names(reader, AT("on_target"), EFFECTS, &trigger->payload.on_target));
    return read_area(reader, AT("area"), &trigger->payload.area);
}

static TnResult read_aura(const Reader *reader, const TnYaml *node, EffectRule *effect) {
    reader_extend(reader, "aura");
    TN_TRY(CHECK_KEYS("radius", "cone", "length", "width", "most", "targets", "effects"));
    if (!tn_yaml_count(reader->host, AT("effects"))) {
        return tn_yaml_fail(reader->host, node, reader->error, "an aura needs a list of `effects`");
    }
    Area *area = reader_allocate(reader, 1, sizeof *area);
    if (!area) {
        return TN_OUT_OF_MEMORY;
    }
    area->targets = ALLIES;
    effect->aura = area;
    TN_TRY(read_area_keys(reader, node, area));
    return read_names(reader, AT("effects"), EFFECTS, &effect->aura_effects);
}

TnResult read_effect_powers(const Reader *reader, const TnYaml *node, EffectRule *effect) {
    if (AT("live")) {
        reader_extend(reader, "live");
        TN_TRY(read_flag(reader, AT("live"), &effect->live));
    }
    if (AT("grants")) {
        reader_extend(reader, "grants");
        reader->catalog->lends = true;
        TN_TRY(read_names(reader, AT("grants"), ABILITIES, &effect->grants));
    }
    if (AT("triggers")) {
        reader_extend(reader, "triggers");
        TN_TRY(READ_LIST(reader, AT("triggers"), read_trigger, effect->triggers));
    }
    TN_TRY(AT("aura") ? read_aura(reader, AT("aura"), effect) : TN_OK);
    TN_TRY(read_formula(reader, AT("while"), SEES_ALL, &effect->condition));
    bool is_always_in_use =
        effect->modifiers.count || effect->adjustments.count || effect->params.count;
    effect->watched = effect->aura || effect->condition ||
                      (effect->live && effect->formulas.count && is_always_in_use);
    reader->catalog->watches |= effect->watched;
    return read_cue(reader, AT("cue"), effect->duration != 0, &effect->cue);
}

TnResult read_damage_rule(const Reader *reader, const TnYaml *node, DamageRule *rule) {
    /* In the order of BlowNumber. */
    static const char *const keys[BLOW_NUMBER_COUNT] = {"critical_chance", "critical_multiplier",
                                                        "armor", "resistance", "life_steal"};
    reader_extend(reader, "damage");
    TN_TRY(tn_yaml_check_keys(reader->host, node, keys, TN_COUNT(keys), reader->error));
    for (uint32_t i = 0; i < BLOW_NUMBER_COUNT; i++) {
        rule->given[i] = AT(keys[i]) != NULL;
        reader_mix(reader, rule->given[i]);
        TN_TRY(read_value(reader, AT(keys[i]), SEES_ALL, &rule->numbers[i]));
        bool is_share = i == BLOW_CRITICAL_CHANCE || i == BLOW_RESISTANCE;
        if (is_share && !rule->numbers[i].formula && rule->numbers[i].constant > 1) {
            return tn_yaml_fail(reader->host, AT(keys[i]), reader->error,
                                "`%s` is at most 1, so 30%% is 0.3", keys[i]);
        }
    }
    return TN_OK;
}
