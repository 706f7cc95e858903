/* Where the catalog and the gates come from: the game's file and what plugins register. A new
 * catalog takes the old one's place only once it has been checked whole. */
#include "../gameplay.h"

#include <tenon/config.h>
#include <tenon/log.h>
#include <tenon/scene.h>

static bool is_replaced(const Abilities *abilities, TnOwner owner) {
    SLICE_EACH(const TnOwner, old, abilities->replaced) {
        if (old->id == owner.id) {
            return true;
        }
    }
    return false;
}

static bool is_checking(const Abilities *abilities) {
    return !abilities->started && tn_host_purpose(abilities->host) == TN_PURPOSE_CHECK;
}

static TnResult build(const Abilities *abilities, const TnYaml *file, Catalog **catalog,
                      TnError *error) {
    CatalogPart *nodes = calloc(abilities->parts.count + 1, sizeof *nodes);
    if (!nodes) {
        return tn_out_of_memory(error);
    }
    uint32_t count = 0;
    if (file) {
        nodes[count++] = (CatalogPart){.node = file};
    }
    SLICE_EACH(const Part, part, abilities->parts) {
        if (!is_replaced(abilities, part->owner)) {
            nodes[count++] = (CatalogPart){part->node, part->has_other_keys};
        }
    }
    TnResult result = catalog_read(abilities->host, abilities->assets, nodes, count,
                                   is_checking(abilities), catalog, error);
    free(nodes);
    return result;
}

/* Every plugin has been set up by the time that this one starts. Of them, only `scene` has parents.
 */
static void warn_of_plugins(const Abilities *abilities) {
    bool has_scenes = tn_reflect_type(abilities->reflect, TN_ID(TnParent)) != NULL;
    catalog_warn_of_plugins(abilities->host, abilities->catalog, abilities->has_combat, has_scenes);
}

static TnResult rebuild(Abilities *abilities, const TnYaml *file, TnError *error) {
    Catalog *catalog = NULL;
    TN_TRY(build(abilities, file, &catalog, error));
    catalog_free(abilities->catalog);
    abilities->catalog = catalog;
    catalog_warn_of_lone_groups(abilities->host, catalog);
    warn_of_plugins(abilities);
    return TN_OK;
}

static void free_document(const Abilities *abilities, TnYaml *document) {
    if (document) {
        tn_yaml_free(abilities->host, document);
    }
}

static TnResult read_file(const Abilities *abilities, TnYaml **file, TnError *error) {
    const char *path = tn_config_text(abilities->host, "abilities");
    if (!*path) {
        return TN_OK;
    }
    if (TN_HAS(abilities->files, read_yaml)) {
        return tn_files_read_yaml(abilities->files, TN_IN_GAME, path, file, error);
    }
    char joined[2 * sizeof(TnPath)];
    snprintf(joined, sizeof joined, "%s/%s", tn_host_game_folder(abilities->host), path);
    return tn_yaml_load(abilities->host, joined, file, error);
}

/* Takes `file` over, whether or not it is sound. */
static TnResult adopt_file(Abilities *abilities, TnYaml *file, TnError *error) {
    TnResult result = rebuild(abilities, file, error);
    free_document(abilities, result == TN_OK ? abilities->file : file);
    abilities->file = result == TN_OK ? file : abilities->file;
    return result;
}

static void reload_file(Abilities *abilities) {
    TnYaml *file = NULL;
    TnError error;
    if (read_file(abilities, &file, &error) != TN_OK ||
        adopt_file(abilities, file, &error) != TN_OK) {
        tn_log(abilities->host, TN_LOG_ERROR, "%s (the old catalog stays)", error.message);
    } else {
        tn_log(abilities->host, TN_LOG_INFO, "the catalog is reloaded");
        catalog_warn(abilities->host, abilities->catalog);
    }
}

static void file_changed(TnInstance *self, const char *path) {
    Abilities *abilities = &self->abilities;
    const char *named = tn_config_text(abilities->host, "abilities");
    TnPath own;
    if (*named && tn_files_normalize(abilities->files, NULL, named, &own, NULL) == TN_OK &&
        strcmp(own.text, path) == 0) {
        reload_file(abilities);
    }
}

void sources_config_changed(Abilities *abilities, const char *key) {
    if (strcmp(key, "abilities") == 0) {
        reload_file(abilities);
    }
}

TnResult sources_setup(Abilities *abilities, TnError *error) {
    TN_TRY(rebuild(abilities, NULL, error));
    if (tn_files_subscribe(abilities->files, file_changed, NULL) == TN_OUT_OF_MEMORY) {
        return tn_out_of_memory(error);
    }
    return tn_host_hook(abilities->host, TN_AT_CHECK, 0, checks_run, error);
}

TnResult sources_start(Abilities *abilities, TnError *error) {
    TnYaml *file = NULL;
    TnError why = {0};
    bool checking = is_checking(abilities);
    TnResult result = read_file(abilities, &file, &why);
    if (result == TN_OK) {
        result = adopt_file(abilities, file, &why);
    } else if (checking) {
        tn_log(abilities->host, TN_LOG_ERROR, "%s", why.message);
    }
    abilities->started = true;
    abilities->unsound = result != TN_OK;
    /* A check has logged each problem, and goes on to the game's other files. */
    return result == TN_OK || checking ? TN_OK : tn_fail(error, result, "%s", why.message);
}

TnResult sources_define(Abilities *abilities, Part part, TnError *error) {
    if (!ARRAY_PUSH(abilities->parts, part)) {
        free_document(abilities, part.parsed);
        return tn_out_of_memory(error);
    }
    bool checked_later = !abilities->started || abilities->replaced.count;
    TnResult result = checked_later ? TN_OK : rebuild(abilities, abilities->file, error);
    if (result != TN_OK) {
        abilities->parts.count--;
        free_document(abilities, part.parsed);
    }
    return result;
}

TnResult sources_add_gate(Abilities *abilities, TnOwner owner, const char *reason, TnGate gate,
                          TnError *error) {
    if (!reason || !*reason || !gate) {
        return tn_fail(error, TN_INVALID, "a gate needs a function and a reason to fail with");
    }
    TnOwnerInfo info = tn_host_owner(abilities->host, owner);
    Gate added = {owner, info.instance, info.order, tn_name(abilities->host, reason), gate};
    for (uint32_t i = 0; i < REASON_COUNT; i++) {
        if (abilities->reasons[i].id == added.reason.id) {
            return tn_fail(error, TN_INVALID, "\"%s\" is a stock reason; give the gate its own",
                           reason);
        }
    }
    if (!ARRAY_PUSH(abilities->gates, added)) {
        return tn_out_of_memory(error);
    }
    /* A plugin that is reloaded keeps its place among the others. */
    Gate *gates = abilities->gates.items;
    for (uint32_t i = abilities->gates.count - 1; i > 0 && gates[i - 1].plugin_order > info.order;
         i--) {
        gates[i] = gates[i - 1];
        gates[i - 1] = added;
    }
    return TN_OK;
}

void sources_drop(Abilities *abilities, TnOwner owner) {
    for (uint32_t i = abilities->parts.count; i-- > 0;) {
        if (abilities->parts.items[i].owner.id == owner.id) {
            free_document(abilities, abilities->parts.items[i].parsed);
            ARRAY_REMOVE(abilities->parts, i);
        }
    }
    for (uint32_t i = abilities->gates.count; i-- > 0;) {
        if (abilities->gates.items[i].owner.id == owner.id) {
            ARRAY_REMOVE(abilities->gates, i);
        }
    }
}

TnResult sources_validate_reload(Abilities *abilities, TnError *error) {
    return abilities->parts.count ? build(abilities, abilities->file, &abilities->staged, error)
                                  : TN_OK;
}

void sources_end_reload(Abilities *abilities, bool commit) {
    if (commit && abilities->staged) {
        catalog_free(abilities->catalog);
        abilities->catalog = abilities->staged;
    } else {
        catalog_free(abilities->staged);
    }
    abilities->staged = NULL;
    abilities->replaced.count = 0;
}

void sources_free(Abilities *abilities) {
    ARRAY_EACH(part, abilities->parts) {
        free_document(abilities, part->parsed);
    }
    free_document(abilities, abilities->file);
    catalog_free(abilities->catalog);
    catalog_free(abilities->staged);
    ARRAY_FREE(abilities->parts);
    ARRAY_FREE(abilities->gates);
    ARRAY_FREE(abilities->replaced);
    map_free(&abilities->warned);
}
