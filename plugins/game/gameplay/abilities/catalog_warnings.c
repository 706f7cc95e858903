/* What `tenon check` says of a catalog that is valid, but promises what can never happen. */
#include "catalog.h"
#include "suggest.h"

#include <math.h>
#include <tenon/log.h>

/* A suggestion compares a name with every other, so only the first few warnings have one. */
enum { MOST_SUGGESTIONS = 32, POOLS_REMEMBERED = 64 };

typedef struct Review {
    const TnHost *host;
    const Catalog *catalog;
    uint32_t suggestions;
    /* The best max of a pool takes a pass over the catalog, and many abilities share a pool. */
    const PoolRule *pools[POOLS_REMEMBERED];
    double best_max[POOLS_REMEMBERED];
} Review;

TN_PRINTF(3, 4)
static void warn(const TnHost *host, const TnYaml *node, const char *format, ...) {
    TnError warning;
    va_list values;
    va_start(values, format);
    vsnprintf(warning.message, sizeof warning.message, format, values);
    va_end(values);
    tn_yaml_fail(host, node, &warning, "%s", warning.message);
    tn_log(host, TN_LOG_WARNING, "%s", warning.message);
}

static double highest_base(const Catalog *catalog, const StatRule *stat) {
    const KindRule *kinds = catalog->sections[KINDS].rules;
    double base = stat->base.constant;
    for (uint32_t i = 0; i < catalog->sections[KINDS].count; i++) {
        const Amount *own = amount_named(kinds[i].stats, stat->entry.name);
        base = own ? fmax(base, own->number.constant) : base;
    }
    return base;
}

/* With every helpful effect at its most stacks. A formula may give anything. */
static double highest_value(const Catalog *catalog, const StatRule *stat) {
    const EffectRule *effects = catalog->sections[EFFECTS].rules;
    double sum = fmax(highest_base(catalog, stat), 0);
    double percent = 0;
    double factor = 1;
    bool is_open = stat->base.formula != NULL;
    for (uint32_t i = 0; i < catalog->sections[EFFECTS].count; i++) {
        SLICE_EACH(const Modifier, modifier, effects[i].modifiers) {
            const Terms *terms = &modifier->terms;
            if (modifier->stat != stat) {
                continue;
            }
            double multiply = fabs(terms->multiply.constant);
            bool helps = terms->add.constant > 0 || terms->percent.constant > 0 || multiply > 1;
            is_open |= terms->add.formula || terms->percent.formula || terms->multiply.formula;
            is_open |= helps && effects[i].per_source;
            sum += fmax(terms->add.constant, 0) * effects[i].max_stacks;
            percent += fmax(terms->percent.constant, 0) * effects[i].max_stacks;
            factor *= whole_power(fmax(multiply, 1), effects[i].max_stacks);
        }
    }
    return is_open ? stat->max
                   : fmin(fmax(sum * (1 + percent / 100) * factor, stat->min), stat->max);
}

static double best_max_of(Review *review, const PoolRule *pool) {
    const PoolRule *first = review->catalog->sections[POOLS].rules;
    size_t slot = (size_t)(pool - first) % POOLS_REMEMBERED;
    if (review->pools[slot] != pool) {
        review->pools[slot] = pool;
        double own = pool->max.number.formula ? INFINITY : pool->max.number.constant;
        review->best_max[slot] =
            pool->max.stat ? highest_value(review->catalog, pool->max.stat) : own;
    }
    return review->best_max[slot];
}

static void warn_of_costs(Review *review, const AbilityRule *ability) {
    const TnHost *host = review->host;
    const TnYaml *costs = tn_yaml_find(host, ability->entry.node, "cost");
    for (uint32_t i = 0; i < ability->cost.count; i++) {
        const Amount *cost = &ability->cost.items[i];
        double max = best_max_of(review, catalog_find(review->catalog, POOLS, cost->name));
        if (!ability->adjusted && fmax(max, 0) < cost->number.constant - SLACK) {
            warn(host, tn_yaml_item(host, costs, i),
                 "\"%s\" can never be cast: its cost of %g is above the max of the pool \"%s\", "
                 "which is %g at best",
                 tn_name_text(host, ability->entry.name), cost->number.constant,
                 tn_name_text(host, cost->name), max);
        }
    }
}

/* A granted tag that `tag` may be a slip for, or null. */
static const char *nearest_granted(const TnHost *host, const Catalog *catalog, TnName tag) {
    const EffectRule *effects = catalog->sections[EFFECTS].rules;
    uint32_t count = catalog->sections[EFFECTS].count;
    const char *nearest = NULL;
    for (uint32_t i = 0; i < count; i++) {
        SLICE_EACH(const TnName, granted, effects[i].tags) {
            const char *text = tn_name_text(host, *granted);
            const char *pair[] = {nearest ? nearest : text, text};
            nearest = tn_nearest(host, tn_name_text(host, tag), pair, 2);
        }
    }
    return suggest_is_close(tn_name_text(host, tag), nearest) ? nearest : NULL;
}

static void warn_of_tags(Review *review, const AbilityRule *ability) {
    const TnHost *host = review->host;
    const TnYaml *required = tn_yaml_find(host, ability->entry.node, "requires");
    const char *name = tn_name_text(host, ability->entry.name);
    for (uint32_t i = 0; i < ability->requires.count; i++) {
        TnName tag = ability->requires.items[i];
        if (!map_get(&review->catalog->granted_tags, tag.id)) {
            bool suggests = review->suggestions++ < MOST_SUGGESTIONS;
            const char *nearest = suggests ? nearest_granted(host, review->catalog, tag) : NULL;
            warn(host, tn_yaml_item(host, required, i),
                 "\"%s\" can never be cast: it requires the tag \"%s\", which no effect "
                 "grants%s%s%s",
                 name, tn_name_text(host, tag), nearest ? "; did you mean \"" : "",
                 nearest ? nearest : "", nearest ? "\"?" : "");
        } else if (names_have(ability->blocked_by, tag)) {
            warn(host, tn_yaml_item(host, required, i),
                 "\"%s\" can never be cast: it both requires and is blocked by the tag \"%s\"",
                 name, tn_name_text(host, tag));
        }
    }
}

static void warn_of_times(const TnHost *host, const AbilityRule *ability) {
    const char *name = tn_name_text(host, ability->entry.name);
    const uint64_t *ticks = ability->ticks;
    if (ability->has_formulas || ability->adjusted) {
        return;
    }
    if (ability->charges > 1 && ticks[OF_RECHARGE] <= ticks[OF_COOLDOWN]) {
        warn(host, tn_yaml_find(host, ability->entry.node, "charges"),
             "\"%s\" can never use its extra charges: they recharge no slower than its cooldown; "
             "give it a longer `recharge`",
             name);
    }
    if (ticks[OF_CHANNEL_PERIOD] > ticks[OF_CHANNEL_DURATION]) {
        warn(host, tn_yaml_find(host, ability->entry.node, "channel"),
             "\"%s\" never pulses: its channel's period is longer than its duration", name);
    }
}

void catalog_warn(const TnHost *host, const Catalog *catalog) {
    Review review = {.host = host, .catalog = catalog};
    const AbilityRule *abilities = catalog->sections[ABILITIES].rules;
    for (uint32_t i = 0; i < catalog->sections[ABILITIES].count; i++) {
        warn_of_costs(&review, &abilities[i]);
        warn_of_tags(&review, &abilities[i]);
        warn_of_times(host, &abilities[i]);
    }
}

void catalog_warn_of_plugins(const TnHost *host, const Catalog *catalog, bool has_combat,
                             bool has_scenes) {
    if (catalog->combat_node && !has_combat) {
        warn(host, catalog->combat_node,
             "this does nothing without the plugin combat; add it to `plugins` in game.yaml, or "
             "give a scenario a `game`");
    }
    if (catalog->files.count && !has_scenes) {
        warn(host, catalog->files.items[0].node,
             "the catalog's prefabs and sounds are left out without the plugin scene; add it to "
             "`plugins` in game.yaml, or give a scenario a `game`");
    }
}

static void warn_of_lone_group(const TnHost *host, const Section *section,
                               const AbilityRule *ability, bool suggests) {
    const AbilityRule *others = section->rules;
    const char *group = tn_name_text(host, ability->cooldown_group);
    const char *nearest = NULL;
    for (uint32_t i = 0; suggests && i < section->count; i++) {
        if (&others[i] != ability && others[i].cooldown_group.id) {
            const char *text = tn_name_text(host, others[i].cooldown_group);
            const char *pair[] = {nearest ? nearest : text, text};
            nearest = tn_nearest(host, group, pair, 2);
        }
    }
    nearest = suggest_is_close(group, nearest) ? nearest : NULL;
    warn(host, tn_yaml_find(host, ability->entry.node, "cooldown_group"),
         "no other ability is in the cooldown group \"%s\"%s%s%s", group,
         nearest ? "; did you mean \"" : "", nearest ? nearest : "", nearest ? "\"?" : "");
}

void catalog_warn_of_lone_groups(const TnHost *host, const Catalog *catalog) {
    const Section *section = &catalog->sections[ABILITIES];
    const AbilityRule *abilities = section->rules;
    uint32_t warnings = 0;
    for (uint32_t i = 0; i < section->count; i++) {
        TnName group = abilities[i].cooldown_group;
        if (group.id && map_get(&catalog->group_sizes, group.id) == 1) {
            warn_of_lone_group(host, section, &abilities[i], warnings++ < MOST_SUGGESTIONS);
        }
    }
}
