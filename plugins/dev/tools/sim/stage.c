/* The engine that a run plays in, and the casters that it begins with. */
#include "sim.h"
#include "text_builder.h"

#include <tenon/assets.h>
#include <tenon/scene.h>
#include <tenon/targeting.h>

static void log_once(TnInstance *instance, uint32_t level, const char *module, const char *text) {
    Journal *journal = (Journal *)(void *)instance;
    uint64_t key = tn_hash(text) | 1;
    journal->has_errors |= level >= TN_LOG_ERROR;
    if (level < TN_LOG_WARNING || map_get(&journal->seen, key)) {
        return;
    }
    /* Without memory, the line is only logged again. */
    (void)map_put(&journal->seen, key, 1);
    fprintf(stderr, "%s [%s] %s\n", level >= TN_LOG_ERROR ? "error" : "warning", module, text);
}

static void write_config(const Sim *sim, TextBuilder *config) {
    const Scenario *scenario = sim->scenario;
    builder_add(config, "threads: 1\nlog: {level: warning}\n");
    if (sim->seed) {
        builder_add(config, "seed: %u\n", sim->seed);
    }
    if (scenario->catalog) {
        builder_add(config, "stock: []\nplugins: [gameplay]\n");
        return;
    }
    builder_add(config, "renderer: 'null'\naudio: 'null'\nscene: \"");
    builder_add_escaped(config, scenario->scene, AS_JSON);
    builder_add(config, "\"\nstate: \"");
    builder_add_escaped(config, scenario->state, AS_JSON);
    builder_add(config, "\"\n");
}

static TnResult define_catalog(const Sim *sim, TnError *error) {
    const Scenario *scenario = sim->scenario;
    const AbilityRules *rules = tn_host_lookup(sim->host, ABILITY_RULES);
    if (!TN_HAS(rules, observe)) {
        return tn_yaml_fail(scenario->host, tn_yaml_find(scenario->host, scenario->root, "game"),
                            error, "this game does not load the stock plugin `gameplay`");
    }
    if (scenario->catalog) {
        TN_TRY(tn_abilities_define_node(sim->abilities, scenario->catalog, error));
    }
    return tn_yaml_find(scenario->host, scenario->root, "rotations")
               ? rules->table->define_rotations(rules->self, rules->owner, scenario->root, error)
               : TN_OK;
}

TnResult sim_open(Sim *sim, TnError *error) {
    const Scenario *scenario = sim->scenario;
    const TnEngineTable *engines = scenario->host->engine->table;
    TextBuilder config = {0};
    write_config(sim, &config);
    TnEngineDesc desc = {.size = sizeof desc,
                         .flags = TN_ENGINE_HEADLESS,
                         .game = scenario->catalog ? NULL : scenario->game.text,
                         .config = builder_text(&config),
                         .instance = (TnInstance *)(void *)sim->journal,
                         .log = log_once};
    TnResult result =
        config.failed ? tn_out_of_memory(error) : engines->create(&desc, &sim->engine, error);
    builder_free(&config);
    TN_TRY(result);
    sim->host = engines->host(sim->engine);
    sim->abilities = tn_host_lookup(sim->host, TN_ABILITIES);
    TN_TRY(define_catalog(sim, error));
    sim->world = tn_ecs_world(tn_host_lookup(sim->host, TN_ECS));
    return TN_OK;
}

void sim_close(Sim *sim) {
    if (sim->engine) {
        sim->scenario->host->engine->table->destroy(sim->engine);
    }
    sim->engine = NULL;
    sim->host = NULL;
    sim->world = NULL;
    sim->abilities = NULL;
}

static TnLoadout loadout_of(const Sim *sim, const Actor *actor) {
    const Texts *abilities = &actor->outfit.abilities;
    TnLoadout loadout = {.kind = tn_name(sim->host, actor->kind ? actor->kind : "")};
    TnName *names = TN_LIST_RESIZE(sim->world, &loadout.abilities, TnName, abilities->count);
    for (uint32_t i = 0; names && i < abilities->count; i++) {
        names[i] = tn_name(sim->host, abilities->items[i]);
    }
    return loadout;
}

/* What the scenario gives takes the place of the prefab's own. */
static TnEntity spawn_actor(const Sim *sim, const Actor *actor, const char *name) {
    TnTransform place = {actor->position, 0, {1, 1}};
    TnNamed named = {tn_name(sim->host, name)};
    TnTeam team = {tn_name(sim->host, actor->team ? actor->team : "")};
    TnLoadout loadout = {0};
    TnPrefab prefab = {0};
    TnValue values[5] = {{TN_ID(TnTransform), &place}};
    uint32_t count = 1;
    if (actor->kind || !actor->prefab) {
        loadout = loadout_of(sim, actor);
        values[count++] = (TnValue){TN_ID(TnLoadout), &loadout};
    }
    if (actor->team) {
        values[count++] = (TnValue){TN_ID(TnTeam), &team};
    }
    if (TN_HAS((const TnScene *)tn_host_lookup(sim->host, TN_SCENE), find)) {
        values[count++] = (TnValue){TN_ID(TnNamed), &named};
    }
    if (actor->prefab) {
        prefab.file = tn_asset(tn_host_lookup(sim->host, TN_ASSETS),
                               tn_yaml_text(sim->scenario->host, actor->prefab));
        values[count++] = (TnValue){TN_ID(TnPrefab), &prefab};
    }
    return tn_spawn(sim->world, values, count, 0);
}

static TnResult add_player(Sim *sim, uint32_t index, TnError *error) {
    const Scenario *scenario = sim->scenario;
    const Actor *actor = &scenario->actors.items[index];
    TnEntity entity = spawn_actor(sim, actor, scenario->names.items[index]);
    if (!entity.id || !ARRAY_PUSH(sim->players, (Player){.entity = entity}) ||
        !map_put(&sim->actor_of, entity.id, index + 1)) {
        return tn_out_of_memory(error);
    }
    if (actor->prefab && sim->journal->has_errors) {
        return tn_yaml_fail(scenario->host, actor->prefab, error, "this prefab cannot be spawned");
    }
    if (actor->prefab && !tn_has(sim->world, entity, TN_ID(TnCaster))) {
        return tn_yaml_fail(scenario->host, actor->prefab, error,
                            "this prefab has no `loadout`, so give the caster a `kind`");
    }
    const TnCombat *combat = tn_host_lookup(sim->host, TN_COMBAT);
    if (TN_HAS(combat, blows) && !tn_has(sim->world, entity, TN_ID(TnCombatant))) {
        TN_SET(sim->world, entity, TnCombatant, .despawn = false);
    }
    return TN_OK;
}

static void dress(const Sim *sim, const Outfit *outfit) {
    TnEntity entity = entity_of(sim, outfit->actor);
    ARRAY_EACH(ability, outfit->abilities) {
        tn_ability_grant(sim->abilities, sim->world, entity, *ability);
    }
    ARRAY_EACH(level, outfit->levels) {
        tn_ability_set_level(sim->abilities, sim->world, entity, level->name, level->value);
    }
    ARRAY_EACH(stat, outfit->stats) {
        tn_stat_set_base(sim->abilities, sim->world, entity, stat->name, stat->value);
    }
    ARRAY_EACH(effect, outfit->effects) {
        tn_effect_apply(sim->abilities, sim->world, entity, *effect, entity);
    }
    if (outfit->rotation) {
        TN_SET(sim->world, entity, TnAutocast, .rotation = tn_name(sim->host, outfit->rotation));
    }
    TnAutocast *autocast = TN_GET_MUT(sim->world, entity, TnAutocast);
    if (autocast) {
        autocast->target = entity_of(sim, sim->scenario->actors.items[outfit->actor].target);
    }
}

TnResult sim_spawn(Sim *sim, TnError *error) {
    const Scenario *scenario = sim->scenario;
    for (uint32_t i = 0; i < scenario->actors.count; i++) {
        TN_TRY(add_player(sim, i, error));
    }
    ARRAY_EACH(actor, scenario->actors) {
        dress(sim, &actor->outfit);
    }
    ARRAY_EACH(outfit, scenario->variants.items[sim->variant].outfits) {
        dress(sim, outfit);
    }
    const Sweep *sweep = &scenario->sweep;
    if (sweep->stat) {
        tn_stat_set_base(sim->abilities, sim->world, entity_of(sim, sweep->actor), sweep->stat,
                         sweep->values.items[sim->step]);
    }
    return TN_OK;
}
