/* Reading a scenario file. */
#include "scenario.h"
#include "os/file.h"

#include <math.h>
#include <tenon/time.h>

/* A day of play. */
#define LONGEST_DURATION 86400.0
#define LONGEST_TIME 1e9

enum { MOST_RUNS = 100000 };

static TnResult read_ticks(const Scenario *scenario, const TnYaml *node, double longest,
                           uint64_t *ticks, TnError *error) {
    double seconds = 0;
    TN_TRY(tn_yaml_get_number(scenario->host, node, 0, longest, &seconds, error));
    if (node) {
        *ticks = (uint64_t)fmax(ceil(seconds * scenario->rate - 1e-6), 0);
    }
    return TN_OK;
}

static const TnYaml *at_top(const Scenario *scenario, const char *key) {
    return tn_yaml_find(scenario->host, scenario->root, key);
}

static Path beside_scenario(const Scenario *scenario, const char *name) {
    int folder = path_is_absolute(name) ? 0 : (int)(path_name(scenario->path) - scenario->path);
    Path path = path_of("%.*s%s", folder, scenario->path, name);
    for (char *at = path.text[0] ? path.text + folder : path.text; *at; at++) {
        *at = *at == '\\' ? '/' : *at;
    }
    return path;
}

static TnResult open_catalog(Scenario *scenario, TnError *error) {
    const TnHost *host = scenario->host;
    const TnYaml *stray = at_top(scenario, at_top(scenario, "scene") ? "scene" : "state");
    if (stray) {
        return tn_yaml_fail(host, stray, error, "`scene` and `state` need a `game`");
    }
    if (tn_yaml_kind(host, scenario->catalog) != TN_YAML_SCALAR) {
        return TN_OK;
    }
    Path path = beside_scenario(scenario, tn_yaml_text(host, scenario->catalog));
    TnResult result = tn_yaml_load(host, path.text, &scenario->catalog_file, error);
    if (result == TN_NOT_FOUND) {
        return tn_yaml_fail(host, scenario->catalog, error, "%s", error->message);
    }
    scenario->catalog = scenario->catalog_file;
    return result;
}

static TnResult open_game(Scenario *scenario, const TnYaml *node, TnError *error) {
    const TnHost *host = scenario->host;
    const char *name = "";
    if (scenario->catalog) {
        return tn_yaml_fail(host, node, error, "a scenario has a `catalog` or a `game`, not both");
    }
    TN_TRY(tn_yaml_get_text(host, node, &name, error));
    bool is_here = strcmp(name, ".") == 0;
    scenario->game = is_here ? path_parent(scenario->path) : beside_scenario(scenario, name);
    const char *game = scenario->game.text;
    if (!*name || (!os_is_file(game) && !os_is_file(path_join(game, "game.yaml").text))) {
        return tn_yaml_fail(host, node, error,
                            "there is no game at \"%s\"; name a folder that has a game.yaml", game);
    }
    scenario->scene = "";
    scenario->state = "";
    TN_TRY(tn_yaml_get_text(host, at_top(scenario, "scene"), &scenario->scene, error));
    return tn_yaml_get_text(host, at_top(scenario, "state"), &scenario->state, error);
}

TnResult scenario_open(Scenario *scenario, TnError *error) {
    static const char *const keys[] = {"catalog", "game",      "duration", "casters",
                                       "script",  "rotations", "seeds",    "variants",
                                       "sweep",   "scene",     "state"};
    const TnHost *host = scenario->host;
    TN_TRY(tn_yaml_load(host, scenario->path, &scenario->root, error));
    TN_TRY(tn_yaml_check_keys(host, scenario->root, keys, TN_COUNT(keys), error));
    scenario->catalog = at_top(scenario, "catalog");
    const TnYaml *game = at_top(scenario, "game");
    if (!scenario->catalog && !game) {
        return tn_yaml_fail(host, scenario->root, error,
                            "a scenario needs a `catalog` or a `game`");
    }
    if (!at_top(scenario, "duration")) {
        return tn_yaml_fail(host, scenario->root, error, "a scenario needs a `duration`");
    }
    int64_t seeds = 0;
    TN_TRY(tn_yaml_get_int(host, at_top(scenario, "seeds"), 1, MOST_RUNS, &seeds, error));
    scenario->seeds = (uint32_t)seeds;
    scenario->has_meters =
        game || seeds || at_top(scenario, "variants") || at_top(scenario, "sweep");
    return game ? open_game(scenario, game, error) : open_catalog(scenario, error);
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
    TN_TRY(read_ticks(scenario, tn_yaml_find(host, node, "at"), LONGEST_TIME, &cue->at, error));
    TN_TRY(read_ticks(scenario, every, LONGEST_TIME, &cue->every, error));
    TN_TRY(
        read_ticks(scenario, tn_yaml_find(host, node, "until"), LONGEST_TIME, &cue->until, error));
    cue->every = cue->every ? cue->every : 1;
    cue->until = every ? cue->until : cue->at;
    return TN_OK;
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

static TnResult read_script(Scenario *scenario, TnError *error) {
    const TnHost *host = scenario->host;
    const TnYaml *script = at_top(scenario, "script");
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

static TnResult list_catalog(Scenario *scenario, const AbilityRules *rules, TnError *error) {
    const struct {
        const char *key, *noun;
        Texts *names;
    } sections[] = {{"stats", "stat", &scenario->stats},
                    {"pools", "pool", &scenario->pools},
                    {"abilities", "ability", &scenario->abilities},
                    {"effects", "effect", &scenario->effects},
                    {"kinds", "kind", &scenario->kinds},
                    {"rotations", "rotation", &scenario->rotations}};
    for (uint32_t i = 0; i < TN_COUNT(sections); i++) {
        Texts *names = sections[i].names;
        const char *name = rules->table->name_at(rules->self, sections[i].key, 0);
        while (name) {
            TN_TRY(
                names_add(scenario, sections[i].noun, names, scenario_keep(scenario, name), error));
            name = rules->table->name_at(rules->self, sections[i].key, names->count);
        }
    }
    return TN_OK;
}

TnResult scenario_read(Scenario *scenario, const TnHost *engine, TnError *error) {
    scenario->rate = (uint32_t)tn_time(engine)->tick_rate;
    TN_TRY(read_ticks(scenario, at_top(scenario, "duration"), LONGEST_DURATION,
                      &scenario->last_tick, error));
    TN_TRY(list_catalog(scenario, tn_host_lookup(engine, ABILITY_RULES), error));
    TN_TRY(read_casters(scenario, error));
    TN_TRY(read_variants(scenario, error));
    TN_TRY(read_sweep(scenario, error));
    if ((uint64_t)scenario->seeds * scenario->variants.count * scenario->sweep.values.count >
        MOST_RUNS) {
        return tn_yaml_fail(scenario->host, at_top(scenario, "seeds"), error,
                            "the seeds, the variants and the sweep make more than %d runs",
                            MOST_RUNS);
    }
    return read_script(scenario, error);
}

void scenario_free(Scenario *scenario) {
    ARRAY_EACH(actor, scenario->actors) {
        outfit_free(&actor->outfit);
    }
    ARRAY_EACH(variant, scenario->variants) {
        ARRAY_EACH(outfit, variant->outfits) {
            outfit_free(outfit);
        }
        ARRAY_FREE(variant->outfits);
    }
    ARRAY_FREE(scenario->variants);
    ARRAY_FREE(scenario->sweep.values);
    ARRAY_FREE(scenario->rotations);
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
