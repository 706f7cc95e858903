/* Stats, which modifiers change, and pools, which costs and changes move. */
#include "numbers.h"

#include <math.h>
#include <tenon/time.h>

/* Stacked multipliers can overflow, and an infinity would spread to every sum it met. */
#define LARGEST_STAT 1e200

static double clamp(double value, double min, double max) {
    value = value > max ? max : value;
    return value > min ? value : min;
}

enum { FEW_STATS = 16 };

static uint32_t place_of(const Catalog *catalog, const StatRule *rule) {
    const StatRule *first = catalog->sections[STATS].rules;
    return (uint32_t)(rule - first);
}

/* Stats stand as in the catalog, except between an edit of it and the next tick. */
Stat *stat_named(const Caster *caster, TnName name) {
    Stats stats = stats_of(caster);
    if (stats.count > FEW_STATS) {
        const StatRule *rule = catalog_find(caster->moment->catalog, STATS, name);
        uint32_t place = rule ? place_of(caster->moment->catalog, rule) : stats.count;
        if (place < stats.count && stats.items[place].name.id == name.id) {
            return &stats.items[place];
        }
    }
    SLICE_EACH(Stat, stat, stats) {
        if (stat->name.id == name.id) {
            return stat;
        }
    }
    return NULL;
}

static Pool *find_pool(Pools pools, TnName name) {
    SLICE_EACH(Pool, pool, pools) {
        if (pool->name.id == name.id) {
            return pool;
        }
    }
    return NULL;
}

Pool *pool_named(const Caster *caster, TnName name) {
    return find_pool(pools_of(caster), name);
}

/* Regen runs one way between two changes, so one clamp stands for that of every tick. */
double pool_value(const Caster *caster, const Pool *pool) {
    double ticks = (double)(caster->moment->now - caster->state->pools_at);
    return clamp(pool->value + pool->regen * ticks, 0, pool->max);
}

/* A caster, its list and that list's items each miss the cache. Taking each step for many casters
 * lets those misses overlap. */
void pools_read_many(const Moment *moment, const TnEntity *entities, uint32_t count, TnName name,
                     TnPoolLevel *levels) {
    enum { AT_ONCE = 64 };
    TnColumn column = tn_column(moment->world, TN_ID(CasterState), TN_ACCESS_READ);
    for (uint32_t first = 0; first < count; first += AT_ONCE) {
        uint32_t some = count - first < AT_ONCE ? count - first : AT_ONCE;
        void *states[AT_ONCE];
        Pools pools[AT_ONCE];
        tn_column_get_many(moment->world, column, entities + first, some, states);
        for (uint32_t i = 0; i < some; i++) {
            pools[i] = states[i] ? pools_of(&(Caster){moment, .state = states[i]}) : (Pools){0};
            __builtin_prefetch(pools[i].items);
        }
        for (uint32_t i = 0; i < some; i++) {
            const Pool *pool = find_pool(pools[i], name);
            Caster caster = {moment, .state = states[i]};
            levels[first + i] = pool && caster.state
                                    ? (TnPoolLevel){pool_value(&caster, pool), pool->max}
                                    : (TnPoolLevel){0, 0};
        }
    }
}

static Pools pools_caught_up(const Caster *caster) {
    Pools pools = pools_of(caster);
    SLICE_EACH(Pool, pool, pools) {
        pool->value = pool_value(caster, pool);
    }
    caster->state->pools_at = caster->moment->now;
    return pools;
}

double pool_change(const Caster *caster, TnName name, double amount, TnEntity source) {
    Pool *pool = find_pool(pools_caught_up(caster), name);
    if (!pool || isnan(amount)) {
        return 0;
    }
    double before = pool->value;
    pool->value = clamp(before + amount, 0, pool->max);
    double moved = pool->value == before + amount ? amount : pool->value - before;
    if (moved != 0) {
        TN_SEND(caster->moment->world, TnPoolChanged, caster->entity, source, name, moved);
    }
    return moved;
}

void sum_add_terms(StatSum *sum, const Terms *terms, Results results, uint32_t stacks) {
    sum->add += result_of(results, terms->add) * stacks;
    sum->percent += result_of(results, terms->percent) * stacks;
    sum->factor *= whole_power(result_of(results, terms->multiply), stacks);
}

double sum_total(const StatSum *sum) {
    double value = (sum->base + sum->add) * (1 + sum->percent / 100) * sum->factor;
    return isnan(value) || value == 0 ? 0 : clamp(value, -LARGEST_STAT, LARGEST_STAT);
}

static double steady_number(const Caster *caster, Number number) {
    return number_in(&(Scope){.owner = caster, .cause = &no_cause}, number);
}

static void start_sums(const Caster *caster, StatSum *sums) {
    const Catalog *catalog = caster->moment->catalog;
    const StatRule *rules = catalog->sections[STATS].rules;
    for (uint32_t i = 0; i < catalog->sections[STATS].count; i++) {
        sums[i] = (StatSum){.base = rules[i].base.constant, .factor = 1};
    }
    const KindRule *kind = catalog_find(catalog, KINDS, caster->state->kind);
    for (uint32_t i = 0; kind && i < kind->stats.count; i++) {
        const Amount *base = &kind->stats.items[i];
        StatSum *sum = &sums[place_of(catalog, catalog_find(catalog, STATS, base->name))];
        sum->base = base->number.constant;
        sum->has_kinds_base = true;
    }
}

/* Oldest first, as the rounding of a sum depends on its order. */
static void add_up_modifiers(const Caster *caster, StatSum *sums) {
    const Catalog *catalog = caster->moment->catalog;
    Effects effects = effects_of(caster);
    SLICE_EACH(const Effect, effect, effects) {
        const EffectRule *cause = catalog_find(catalog, EFFECTS, effect->name);
        if (!cause) {
            continue;
        }
        Results results = cause->formulas.count ? results_of(caster, effect) : (Results){0};
        SLICE_EACH(const Modifier, modifier, cause->modifiers) {
            sum_add_terms(&sums[place_of(catalog, modifier->stat)], &modifier->terms, results,
                          effect->stacks);
        }
    }
}

static double derive_stat(const Catalog *catalog, const StatSum *sums, const Stat *stat) {
    const StatRule *rule = catalog_find(catalog, STATS, stat->name);
    if (!rule) {
        return stat->value;
    }
    StatSum sum = sums[place_of(catalog, rule)];
    sum.base = stat->has_own_base ? stat->own_base : sum.base;
    return clamp(sum_total(&sum), rule->min, rule->max);
}

static void derive_from_formulas(const Caster *caster, StatSum *sums) {
    const Catalog *catalog = caster->moment->catalog;
    const StatRule *rules = catalog->sections[STATS].rules;
    SLICE_EACH(const uint32_t, place, catalog->derived) {
        Stat *stat = stat_named(caster, rules[*place].entry.name);
        if (stat && !stat->has_own_base && !sums[*place].has_kinds_base) {
            sums[*place].base = steady_number(caster, rules[*place].base);
            stat->value = derive_stat(catalog, sums, stat);
        }
    }
}

static double quantity_value(const Caster *caster, Quantity quantity) {
    const Stat *stat = quantity.stat ? stat_named(caster, quantity.stat->entry.name) : NULL;
    return stat ? stat->value : steady_number(caster, quantity.number);
}

static void derive_pool(const Caster *caster, Pool *pool) {
    const PoolRule *rule = catalog_find(caster->moment->catalog, POOLS, pool->name);
    if (rule) {
        double max = quantity_value(caster, rule->max);
        pool->max = max > 0 ? max : 0;
        pool->regen = quantity_value(caster, rule->regen) /
                      tn_time(caster->moment->abilities->host)->tick_rate;
        pool->value = clamp(pool->value, 0, pool->max);
    }
}

static double cooldown_rate_of(const Caster *caster) {
    const Stat *stat = stat_named(caster, (TnName){tn_hash(COOLDOWN_RATE)});
    if (!stat) {
        return 1;
    }
    return stat->value > 0 ? stat->value : 0;
}

static void derive_values(const Caster *caster) {
    const Moment *moment = caster->moment;
    Abilities *abilities = moment->abilities;
    uint32_t count = moment->catalog->sections[STATS].count;
    if (!moment_has_memory(moment, ARRAY_RESERVE(abilities->stat_sums, count + 1))) {
        return;
    }
    StatSum *sums = abilities->stat_sums.items;
    start_sums(caster, sums);
    add_up_modifiers(caster, sums);
    Stats stats = stats_of(caster);
    SLICE_EACH(Stat, stat, stats) {
        stat->value = derive_stat(moment->catalog, sums, stat);
    }
    derive_from_formulas(caster, sums);
    double rate = cooldown_rate_of(caster);
    if (rate != caster->state->cooldown_rate) {
        timers_catch_up(caster);
        caster->state->cooldown_rate = rate;
        timers_schedule(caster);
    }
}

void stats_derive(const Caster *caster) {
    derive_values(caster);
    Pools pools = pools_caught_up(caster);
    SLICE_EACH(Pool, pool, pools) {
        derive_pool(caster, pool);
    }
    const Catalog *catalog = caster->moment->catalog;
    Extra *extra = catalog->lends ? extra_of(caster) : NULL;
    if (extra) {
        loans_settle(caster, extra);
    }
    if (catalog->adjusts_charges) {
        timers_follow_catalog(caster);
    }
}

void stat_set_base(const Caster *caster, TnName name, double base) {
    Stat *stat = stat_named(caster, name);
    if (!stat) {
        return;
    }
    stat->own_base = base;
    stat->has_own_base = true;
    /* A caster that has not yet had a tick starts with the pools that this base gives it. */
    Pools pools = pools_caught_up(caster);
    SLICE_EACH(Pool, pool, pools) {
        const PoolRule *rule = catalog_find(caster->moment->catalog, POOLS, pool->name);
        if (caster->state->born == caster->moment->now && rule &&
            pool->value == clamp(rule->start, 0, pool->max)) {
            pool->value = rule->start;
        }
    }
    derive_values(caster);
    SLICE_EACH(Pool, pool, pools) {
        derive_pool(caster, pool);
    }
}

static TnStatPart base_part(const Caster *caster, const StatRule *rule, const Stat *stat) {
    const KindRule *kind = catalog_find(caster->moment->catalog, KINDS, caster->state->kind);
    const Amount *of_kind = kind ? amount_named(kind->stats, stat->name) : NULL;
    TnStatPart part = {.size = sizeof part, .name = "", .multiply = 1};
    if (stat->has_own_base) {
        part.what = TN_PART_OWN_BASE;
        part.add = stat->own_base;
    } else if (of_kind) {
        part.what = TN_PART_KIND_BASE;
        part.name = tn_name_text(caster->moment->abilities->host, kind->entry.name);
        part.add = of_kind->number.constant;
    } else {
        part.name = rule->base.formula ? rule->base.formula->text : "";
        part.add = steady_number(caster, rule->base);
    }
    return part;
}

void stat_explain(const Caster *caster, TnName name, TnStatVisitor visit, void *data) {
    const Moment *moment = caster->moment;
    const StatRule *rule = catalog_find(moment->catalog, STATS, name);
    const Stat *stat = stat_named(caster, name);
    if (!rule || !stat) {
        return;
    }
    TnStatPart base = base_part(caster, rule, stat);
    visit(data, &base);
    Effects effects = effects_of(caster);
    SLICE_EACH(const Effect, effect, effects) {
        const EffectRule *cause = catalog_find(moment->catalog, EFFECTS, effect->name);
        for (uint32_t i = 0; cause && i < cause->modifiers.count; i++) {
            const Modifier *modifier = &cause->modifiers.items[i];
            if (modifier->stat != rule) {
                continue;
            }
            StatSum sum = {.factor = 1};
            sum_add_terms(&sum, &modifier->terms, results_of(caster, effect), effect->stacks);
            visit(data,
                  &(TnStatPart){sizeof(TnStatPart), TN_PART_MODIFIER,
                                tn_name_text(moment->abilities->host, effect->name), effect->source,
                                sum.add, sum.percent, sum.factor, .stacks = effect->stacks});
        }
    }
}

static void reorder_stats(const Caster *caster) {
    const Section *section = &caster->moment->catalog->sections[STATS];
    const StatRule *rules = section->rules;
    TnList list = {0};
    Stat *stats = TN_LIST_RESIZE(caster->moment->world, &list, Stat, section->count);
    for (uint32_t i = 0; stats && i < section->count; i++) {
        const Stat *old = stat_named(caster, rules[i].entry.name);
        stats[i] = old ? *old : (Stat){.name = rules[i].entry.name};
    }
    caster->state->stats = list;
}

void stats_follow_catalog(const Caster *caster) {
    reorder_stats(caster);
    derive_values(caster);
}

void stats_and_pools_follow_catalog(const Caster *caster) {
    stats_follow_catalog(caster);
    const Section *section = &caster->moment->catalog->sections[POOLS];
    const PoolRule *rules = section->rules;
    Pools old_pools = pools_caught_up(caster);
    TnList list = {0};
    Pool *pools = TN_LIST_RESIZE(caster->moment->world, &list, Pool, section->count);
    for (uint32_t i = 0; pools && i < section->count; i++) {
        const Pool *old = find_pool(old_pools, rules[i].entry.name);
        pools[i] = (Pool){.name = rules[i].entry.name, .value = old ? old->value : rules[i].start};
        derive_pool(caster, &pools[i]);
    }
    caster->state->pools = list;
}
