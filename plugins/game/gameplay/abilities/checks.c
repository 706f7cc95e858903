/* What `tenon check` says of the catalog's files, and of the casters of the first scene. */
#include "../gameplay.h"
#include "field.h"

#include <tenon/log.h>

static void log_at(const TnHost *host, uint32_t level, const TnYaml *node, const char *text) {
    TnError placed;
    tn_yaml_fail(host, node, &placed, "%s", text);
    tn_log(host, level, "%s", placed.message);
}

/* An asset that a plugin made, or that is a part of another, has no file of its own. */
static void check_file(const Abilities *abilities, const NamedFile *file) {
    const char *path = tn_asset_path(abilities->host, file->asset);
    if (!tn_assets_generation(abilities->assets, file->asset) && !strchr(path, '#')) {
        TnBytes bytes = {0};
        TnError why;
        TnResult result = tn_files_read(abilities->files, TN_IN_GAME, path, &bytes, &why);
        if (result == TN_NOT_FOUND) {
            log_at(abilities->host, TN_LOG_ERROR, file->node, why.message);
            return;
        }
        if (result == TN_OK) {
            tn_files_free(abilities->files, bytes);
        }
    }
    tn_assets_request(abilities->assets, file->asset);
}

static bool some_effect_grants(const Catalog *catalog, TnName ability) {
    const EffectRule *effects = catalog->sections[EFFECTS].rules;
    for (uint32_t i = 0; i < catalog->sections[EFFECTS].count; i++) {
        if (names_have(effects[i].grants, ability)) {
            return true;
        }
    }
    return false;
}

/* One ability is enough, since the game's code may grant the others later. */
static bool can_follow(const Caster *caster, const RotationRule *rotation) {
    SLICE_EACH(const Choice, choice, rotation->priority) {
        if (grant_named(caster, choice->ability) ||
            some_effect_grants(caster->moment->catalog, choice->ability)) {
            return true;
        }
    }
    return rotation->priority.count == 0;
}

static void check_rotation(const Moment *moment, const RotationRule *rotation) {
    bool is_idle = false;
    TN_EACH(batch, moment->world, TN_READ(TnAutocast), TN_WITH(CasterState)) {
        const TnAutocast *autocasts = TN_READS(batch, TnAutocast);
        for (uint32_t i = 0; i < batch->count && !is_idle; i++) {
            if (autocasts[i].rotation.id == rotation->entry.name.id) {
                Caster caster = caster_of(moment, batch->entities[i]);
                is_idle = !can_follow(&caster, rotation);
            }
        }
    }
    if (is_idle) {
        log_at(moment->abilities->host, TN_LOG_WARNING, rotation->entry.node,
               "a caster of the scene follows this rotation, but has none of its abilities, and no "
               "effect grants one; add them to its kind or its `loadout`");
    }
}

/* Casters of one team may be waiting for enemies that the game spawns. */
static void check_combatants(const Moment *moment) {
    uint32_t casters = 0;
    TnName last_team = {0};
    bool has_enemies = false;
    bool has_combatant = false;
    TN_EACH(batch, moment->world, TN_WITH(CasterState)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            const TnTeam *team = TN_GET(moment->world, batch->entities[i], TnTeam);
            TnName name = team ? team->name : (TnName){0};
            has_enemies |= casters > 0 && (!name.id || name.id != last_team.id);
            has_combatant |= tn_has(moment->world, batch->entities[i], TN_ID(TnCombatant));
            last_team = name;
            casters++;
        }
    }
    if (has_enemies && !has_combatant) {
        log_at(moment->abilities->host, TN_LOG_WARNING, moment->catalog->combat_node,
               "this does nothing to the scene's casters, since none is a combatant; give "
               "`combatant: {}` to each that can be hurt");
    }
}

TnResult checks_run(TnInstance *self, TnError *error) {
    (void)error;
    Abilities *abilities = &self->abilities;
    const Catalog *catalog = abilities->catalog;
    catalog_warn(abilities->host, catalog);
    ARRAY_EACH(file, catalog->files) {
        if (file->asset.id) {
            check_file(abilities, file);
        }
    }
    Moment moment = moment_of(abilities, TN_ACCESS_READ);
    const RotationRule *rotations = catalog->sections[ROTATIONS].rules;
    for (uint32_t i = 0; i < catalog->sections[ROTATIONS].count; i++) {
        check_rotation(&moment, &rotations[i]);
    }
    if (abilities->has_combat && catalog->combat_node) {
        check_combatants(&moment);
    }
    return TN_OK;
}
