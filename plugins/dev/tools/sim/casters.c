/* Reading a scenario's casters, and the variants and the sweep that change them. */
#include "scenario.h"

#include <math.h>

#define AT(key) tn_yaml_find(scenario->host, node, key)
#define LARGEST_AMOUNT 1e18

enum { MOST_SWEEP_VALUES = 200 };

static TnResult read_names(const Scenario *scenario, const TnYaml *node, const char *noun,
                           Texts known, Texts *names, TnError *error) {
    const TnHost *host = scenario->host;
    TN_TRY(tn_yaml_expect(host, node, TN_YAML_LIST, error));
    for (uint32_t i = 0; i < tn_yaml_count(host, node); i++) {
        const char *name = NULL;
        TN_TRY(read_name(scenario, tn_yaml_item(host, node, i), noun, known, &name, error));
        if (!ARRAY_PUSH(*names, name)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

static TnResult read_settings(const Scenario *scenario, const TnYaml *node, const char *noun,
                              Texts known, double least, Settings *settings, TnError *error) {
    const TnHost *host = scenario->host;
    TN_TRY(tn_yaml_expect(host, node, TN_YAML_MAP, error));
    for (uint32_t i = 0; i < tn_yaml_count(host, node); i++) {
        Setting setting = {0};
        TN_TRY(read_name(scenario, tn_yaml_key(host, node, i), noun, known, &setting.name, error));
        TN_TRY(tn_yaml_get_number(host, tn_yaml_item(host, node, i), least, LARGEST_AMOUNT,
                                  &setting.value, error));
        if (!ARRAY_PUSH(*settings, setting)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

static TnResult read_outfit(const Scenario *scenario, const TnYaml *node, Outfit *outfit,
                            TnError *error) {
    TN_TRY(read_names(scenario, AT("abilities"), "ability", scenario->abilities, &outfit->abilities,
                      error));
    TN_TRY(
        read_names(scenario, AT("effects"), "effect", scenario->effects, &outfit->effects, error));
    TN_TRY(read_settings(scenario, AT("stats"), "stat", scenario->stats, -LARGEST_AMOUNT,
                         &outfit->stats, error));
    TN_TRY(read_settings(scenario, AT("levels"), "ability", scenario->abilities, 1, &outfit->levels,
                         error));
    return read_name(scenario, AT("rotation"), "rotation", scenario->rotations, &outfit->rotation,
                     error);
}

void outfit_free(Outfit *outfit) {
    ARRAY_FREE(outfit->abilities);
    ARRAY_FREE(outfit->effects);
    ARRAY_FREE(outfit->stats);
    ARRAY_FREE(outfit->levels);
}

/* The first five are those of an outfit. */
static const char *const actor_keys[] = {"abilities", "effects", "stats", "levels",   "rotation",
                                         "kind",      "prefab",  "team",  "position", "target"};
enum { OUTFIT_KEY_COUNT = 5 };

/* A list of abilities, or a map. */
static TnResult read_actor(const Scenario *scenario, const TnYaml *node, Actor *actor,
                           TnError *error) {
    const TnHost *host = scenario->host;
    if (tn_yaml_kind(host, node) != TN_YAML_MAP) {
        return read_names(scenario, node, "ability", scenario->abilities, &actor->outfit.abilities,
                          error);
    }
    TN_TRY(tn_yaml_check_keys(host, node, actor_keys, TN_COUNT(actor_keys), error));
    TN_TRY(read_name(scenario, AT("kind"), "kind", scenario->kinds, &actor->kind, error));
    actor->prefab = AT("prefab");
    TN_TRY(tn_yaml_expect(host, actor->prefab, TN_YAML_SCALAR, error));
    if (actor->prefab && scenario->catalog) {
        return tn_yaml_fail(host, actor->prefab, error, "a `prefab` needs a `game`");
    }
    TN_TRY(tn_yaml_get_text(host, AT("team"), &actor->team, error));
    float position[2] = {0};
    TN_TRY(tn_yaml_get_floats(host, AT("position"), position, 2, error));
    actor->position = (TnVec2){position[0], position[1]};
    TN_TRY(read_role(scenario, AT("target"), &actor->target, error));
    return read_outfit(scenario, node, &actor->outfit, error);
}

TnResult read_casters(Scenario *scenario, TnError *error) {
    const TnHost *host = scenario->host;
    const TnYaml *casters = tn_yaml_find(host, scenario->root, "casters");
    TN_TRY(tn_yaml_expect(host, casters, TN_YAML_MAP, error));
    for (uint32_t i = 0; i < tn_yaml_count(host, casters); i++) {
        const char *name = tn_yaml_text(host, tn_yaml_key(host, casters, i));
        TN_TRY(names_add(scenario, "caster", &scenario->names, name, error));
    }
    for (uint32_t i = 0; i < scenario->names.count; i++) {
        if (!ARRAY_PUSH(scenario->actors, (Actor){.target = NOBODY, .outfit.actor = i})) {
            return tn_out_of_memory(error);
        }
        TN_TRY(read_actor(scenario, tn_yaml_item(host, casters, i), &scenario->actors.items[i],
                          error));
    }
    return TN_OK;
}

static TnResult read_variant(const Scenario *scenario, const TnYaml *node, Variant *variant,
                             TnError *error) {
    const TnHost *host = scenario->host;
    TN_TRY(tn_yaml_expect(host, node, TN_YAML_MAP, error));
    for (uint32_t i = 0; i < tn_yaml_count(host, node); i++) {
        if (!ARRAY_PUSH(variant->outfits, (Outfit){0})) {
            return tn_out_of_memory(error);
        }
        Outfit *outfit = &variant->outfits.items[i];
        const TnYaml *changes = tn_yaml_item(host, node, i);
        TN_TRY(read_known(scenario, tn_yaml_key(host, node, i), "caster", scenario->names,
                          &outfit->actor, error));
        TN_TRY(tn_yaml_check_keys(host, changes, actor_keys, OUTFIT_KEY_COUNT, error));
        TN_TRY(read_outfit(scenario, changes, outfit, error));
    }
    return TN_OK;
}

TnResult read_variants(Scenario *scenario, TnError *error) {
    const TnHost *host = scenario->host;
    const TnYaml *node = tn_yaml_find(host, scenario->root, "variants");
    TN_TRY(tn_yaml_expect(host, node, TN_YAML_MAP, error));
    uint32_t count = tn_yaml_count(host, node);
    if (node && (count < 2 || count > MOST_VARIANTS)) {
        return tn_yaml_fail(host, node, error,
                            "give 2 to %d variants; one that changes nothing is written {}",
                            MOST_VARIANTS);
    }
    for (uint32_t i = 0; i < count; i++) {
        Variant variant = {.name = tn_yaml_text(host, tn_yaml_key(host, node, i))};
        if (!ARRAY_PUSH(scenario->variants, variant)) {
            return tn_out_of_memory(error);
        }
        TN_TRY(read_variant(scenario, tn_yaml_item(host, node, i), &scenario->variants.items[i],
                            error));
    }
    return count || ARRAY_PUSH(scenario->variants, (Variant){0}) ? TN_OK : tn_out_of_memory(error);
}

static TnResult read_sweep_values(Scenario *scenario, const TnYaml *node, TnError *error) {
    const TnHost *host = scenario->host;
    double from = 0;
    double to = 0;
    double step = 0;
    TN_TRY(tn_yaml_get_number(host, AT("from"), -LARGEST_AMOUNT, LARGEST_AMOUNT, &from, error));
    TN_TRY(tn_yaml_get_number(host, AT("to"), -LARGEST_AMOUNT, LARGEST_AMOUNT, &to, error));
    TN_TRY(tn_yaml_get_number(host, AT("step"), 0, LARGEST_AMOUNT, &step, error));
    /* The slack keeps the last value where rounding would lose it, as from 0 to 0.3 by 0.1. */
    double steps = step > 0 ? floor((to - from) / step + 1e-6) : 0;
    if (steps < 1 || steps >= MOST_SWEEP_VALUES) {
        return tn_yaml_fail(host, node, error,
                            "`from`, `to` and `step` must make 2 to %d rising values",
                            MOST_SWEEP_VALUES);
    }
    for (uint32_t i = 0; i <= (uint32_t)steps; i++) {
        if (!ARRAY_PUSH(scenario->sweep.values, from + i * step)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

TnResult read_sweep(Scenario *scenario, TnError *error) {
    static const char *const keys[] = {"caster", "stat", "from", "to", "step"};
    const TnYaml *node = tn_yaml_find(scenario->host, scenario->root, "sweep");
    Sweep *sweep = &scenario->sweep;
    if (!node) {
        return ARRAY_PUSH(sweep->values, 0) ? TN_OK : tn_out_of_memory(error);
    }
    TN_TRY(tn_yaml_check_keys(scenario->host, node, keys, TN_COUNT(keys), error));
    for (uint32_t i = 0; i < TN_COUNT(keys); i++) {
        if (!AT(keys[i])) {
            return tn_yaml_fail(scenario->host, node, error, "a sweep needs a `%s`", keys[i]);
        }
    }
    TN_TRY(read_known(scenario, AT("caster"), "caster", scenario->names, &sweep->actor, error));
    TN_TRY(read_name(scenario, AT("stat"), "stat", scenario->stats, &sweep->stat, error));
    return read_sweep_values(scenario, node, error);
}
