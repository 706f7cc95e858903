/* Reading a scenario file. */
#include "path.h"
#include "sim.h"

#include <math.h>

/* A day of play. */
#define LONGEST_DURATION 86400.0
#define LONGEST_TIME 1e9

static TnResult read_ticks(const TnHost *host, const TnYaml *node, double longest, uint64_t *ticks,
                           TnError *error) {
    double seconds = 0;
    TN_TRY(tn_yaml_get_number(host, node, 0, longest, &seconds, error));
    if (node) {
        *ticks = (uint64_t)fmax(ceil(seconds * SIM_RATE - 1e-6), 0);
    }
    return TN_OK;
}

static TnResult open_catalog_file(Scenario *scenario, TnError *error) {
    const char *name = tn_yaml_text(scenario->host, scenario->catalog);
    int folder = path_is_absolute(name) ? 0 : (int)(path_name(scenario->path) - scenario->path);
    char path[4096];
    snprintf(path, sizeof path, "%.*s%s", folder, scenario->path, name);
    for (char *at = path + folder; *at; at++) {
        *at = *at == '\\' ? '/' : *at;
    }
    TnResult result = tn_yaml_load(scenario->host, path, &scenario->catalog_file, error);
    if (result == TN_NOT_FOUND) {
        return tn_yaml_fail(scenario->host, scenario->catalog, error, "%s", error->message);
    }
    scenario->catalog = scenario->catalog_file;
    return result;
}

TnResult scenario_open(Scenario *scenario, TnError *error) {
    static const char *const keys[] = {"catalog", "duration", "casters", "script"};
    const TnHost *host = scenario->host;
    TN_TRY(tn_yaml_load(host, scenario->path, &scenario->root, error));
    TN_TRY(tn_yaml_check_keys(host, scenario->root, keys, TN_COUNT(keys), error));
    scenario->catalog = tn_yaml_find(host, scenario->root, "catalog");
    const TnYaml *duration = tn_yaml_find(host, scenario->root, "duration");
    if (!scenario->catalog || !duration) {
        return tn_yaml_fail(host, scenario->root, error, "a scenario needs a `%s`",
                            scenario->catalog ? "duration" : "catalog");
    }
    TN_TRY(read_ticks(host, duration, LONGEST_DURATION, &scenario->last_tick, error));
    return tn_yaml_kind(host, scenario->catalog) == TN_YAML_SCALAR
               ? open_catalog_file(scenario, error)
               : TN_OK;
}

/* `noun` is what one of the list's names is called, and tells the lists apart. */
static uint64_t name_key(const char *noun, const char *name) {
    return tn_hash(name) * TN_FNV_PRIME + tn_hash(noun);
}

static TnResult list_keys(Scenario *scenario, const TnYaml *map, const char *noun, Texts *names,
                          TnError *error) {
    const TnHost *host = scenario->host;
    TN_TRY(tn_yaml_expect(host, map, TN_YAML_MAP, error));
    for (uint32_t i = 0; i < tn_yaml_count(host, map); i++) {
        const char *name = tn_yaml_text(host, tn_yaml_key(host, map, i));
        if (!ARRAY_PUSH(*names, name) ||
            !map_put(&scenario->place_of, name_key(noun, name), names->count)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

/* Leaves `*index` as it is if there is no node. */
static TnResult read_known(const Scenario *scenario, const TnYaml *node, const char *noun,
                           Texts known, uint32_t *index, TnError *error) {
    const char *text = NULL;
    TN_TRY(tn_yaml_get_text(scenario->host, node, &text, error));
    uint64_t place = text ? map_get(&scenario->place_of, name_key(noun, text)) : 0;
    if (place && place <= known.count) {
        *index = (uint32_t)place - 1;
        return TN_OK;
    }
    return node ? tn_yaml_unknown(scenario->host, node, noun, known.items, known.count, error)
                : TN_OK;
}

static TnResult read_name(const Scenario *scenario, const TnYaml *node, const char *noun,
                          Texts known, const char **name, TnError *error) {
    uint32_t index = NOBODY;
    TN_TRY(read_known(scenario, node, noun, known, &index, error));
    *name = index == NOBODY ? NULL : known.items[index];
    return TN_OK;
}

/* A list of abilities, or a map with a kind as well. */
static TnResult read_actor(const Scenario *scenario, const TnYaml *node, Actor *actor,
                           TnError *error) {
    static const char *const keys[] = {"kind", "abilities"};
    const TnHost *host = scenario->host;
    if (tn_yaml_kind(host, node) == TN_YAML_MAP) {
        TN_TRY(tn_yaml_check_keys(host, node, keys, TN_COUNT(keys), error));
        TN_TRY(read_name(scenario, tn_yaml_find(host, node, "kind"), "kind", scenario->kinds,
                         &actor->kind, error));
        node = tn_yaml_find(host, node, "abilities");
    }
    TN_TRY(tn_yaml_expect(host, node, TN_YAML_LIST, error));
    for (uint32_t i = 0; i < tn_yaml_count(host, node); i++) {
        const char *ability = NULL;
        TN_TRY(read_name(scenario, tn_yaml_item(host, node, i), "ability", scenario->abilities,
                         &ability, error));
        if (!ARRAY_PUSH(actor->abilities, ability)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

static const char *const cue_keys[] = {"cast", "apply", "show",  "cancel", "remove",
                                       "at",   "every", "until", "caster", "target"};

static TnResult read_verb(const TnHost *host, const TnYaml *node, Verb *verb, TnError *error) {
    uint32_t found = 0;
    for (Verb each = 0; each < VERB_COUNT; each++) {
        if (tn_yaml_find(host, node, cue_keys[each])) {
            *verb = each;
            found++;
        }
    }
    return found == 1 ? TN_OK
                      : tn_yaml_fail(host, node, error,
                                     "a line of the script needs exactly one of `cast`, `apply`, "
                                     "`show`, `cancel` and `remove`");
}

static TnResult read_schedule(const Scenario *scenario, const TnYaml *node, Cue *cue,
                              TnError *error) {
    const TnHost *host = scenario->host;
    const TnYaml *every = tn_yaml_find(host, node, "every");
    if (!tn_yaml_find(host, node, "at")) {
        return tn_yaml_fail(host, node, error, "a line of the script needs an `at`, in seconds");
    }
    cue->until = scenario->last_tick;
    TN_TRY(read_ticks(host, tn_yaml_find(host, node, "at"), LONGEST_TIME, &cue->next, error));
    TN_TRY(read_ticks(host, every, LONGEST_TIME, &cue->every, error));
    TN_TRY(read_ticks(host, tn_yaml_find(host, node, "until"), LONGEST_TIME, &cue->until, error));
    cue->every = cue->every ? cue->every : 1;
    cue->until = every ? cue->until : cue->next;
    return TN_OK;
}

/* `target: null` says that there is none. */
static TnResult read_role(const Scenario *scenario, const TnYaml *node, uint32_t *actor,
                          TnError *error) {
    bool none = tn_yaml_kind(scenario->host, node) == TN_YAML_EMPTY;
    return read_known(scenario, none ? NULL : node, "caster", scenario->names, actor, error);
}

static TnResult read_cue(const Scenario *scenario, const TnYaml *node, Cue *cue, TnError *error) {
    const TnHost *host = scenario->host;
    TN_TRY(tn_yaml_check_keys(host, node, cue_keys, TN_COUNT(cue_keys), error));
    TN_TRY(read_verb(host, node, &cue->verb, error));
    TN_TRY(read_schedule(scenario, node, cue, error));
    TN_TRY(read_role(scenario, tn_yaml_find(host, node, "caster"), &cue->caster, error));
    TN_TRY(read_role(scenario, tn_yaml_find(host, node, "target"), &cue->target, error));
    const TnYaml *object = tn_yaml_find(host, node, cue_keys[cue->verb]);
    if (cue->verb == SHOW || cue->verb == CANCEL) {
        return read_known(scenario, object, "caster", scenario->names, &cue->caster, error);
    }
    bool casts = cue->verb == CAST;
    if ((casts ? cue->caster : cue->target) == NOBODY) {
        return tn_yaml_fail(host, node, error, "`%s` needs a `%s`", cue_keys[cue->verb],
                            casts ? "caster" : "target");
    }
    return read_name(scenario, object, casts ? "ability" : "effect",
                     casts ? scenario->abilities : scenario->effects, &cue->name, error);
}

TnResult scenario_read(Scenario *scenario, TnError *error) {
    const TnHost *host = scenario->host;
    const TnYaml *catalog = scenario->catalog;
    TN_TRY(
        list_keys(scenario, tn_yaml_find(host, catalog, "stats"), "stat", &scenario->stats, error));
    TN_TRY(
        list_keys(scenario, tn_yaml_find(host, catalog, "pools"), "pool", &scenario->pools, error));
    TN_TRY(list_keys(scenario, tn_yaml_find(host, catalog, "abilities"), "ability",
                     &scenario->abilities, error));
    TN_TRY(list_keys(scenario, tn_yaml_find(host, catalog, "effects"), "effect", &scenario->effects,
                     error));
    TN_TRY(
        list_keys(scenario, tn_yaml_find(host, catalog, "kinds"), "kind", &scenario->kinds, error));
    const TnYaml *casters = tn_yaml_find(host, scenario->root, "casters");
    TN_TRY(list_keys(scenario, casters, "caster", &scenario->names, error));
    for (uint32_t i = 0; i < scenario->names.count; i++) {
        if (!ARRAY_PUSH(scenario->actors, (Actor){0})) {
            return tn_out_of_memory(error);
        }
        TN_TRY(read_actor(scenario, tn_yaml_item(host, casters, i), &scenario->actors.items[i],
                          error));
    }
    const TnYaml *script = tn_yaml_find(host, scenario->root, "script");
    TN_TRY(tn_yaml_expect(host, script, TN_YAML_LIST, error));
    for (uint32_t i = 0; i < tn_yaml_count(host, script); i++) {
        Cue cue = {.caster = NOBODY, .target = NOBODY};
        TN_TRY(read_cue(scenario, tn_yaml_item(host, script, i), &cue, error));
        if (!ARRAY_PUSH(scenario->script, cue)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

void scenario_free(Scenario *scenario) {
    ARRAY_EACH(actor, scenario->actors) {
        ARRAY_FREE(actor->abilities);
        ARRAY_FREE(actor->tracks);
    }
    ARRAY_FREE(scenario->actors);
    ARRAY_FREE(scenario->script);
    ARRAY_FREE(scenario->names);
    ARRAY_FREE(scenario->stats);
    ARRAY_FREE(scenario->pools);
    ARRAY_FREE(scenario->abilities);
    ARRAY_FREE(scenario->effects);
    ARRAY_FREE(scenario->kinds);
    map_free(&scenario->place_of);
    if (scenario->catalog_file) {
        tn_yaml_free(scenario->host, scenario->catalog_file);
    }
    if (scenario->root) {
        tn_yaml_free(scenario->host, scenario->root);
    }
}
