/* --game: a save holds a stat's value, but only the game's catalog knows what it is made of. */
#include "explain.h"

#include "game_build.h"
#include "values.h"

#include <inttypes.h>
#include <math.h>
#include <tenon/abilities.h>

#define ENGINE_CONFIG "{renderer: 'null', audio: 'null', threads: 1, log: {level: warning}}"

typedef struct Explainer {
    const SavedWorld *saved;
    const TnHost *host; /* of the game */
    const TnWorld *world;
    const TnAbilities *abilities;
    TextBuilder json;
    uint32_t modifiers; /* that the line has so far */
} Explainer;

/* As `tenon show` writes any reference: by its name if no other entity has that, or else its id. */
static void write_reference(Explainer *explainer, TnEntity entity) {
    const SavedWorld *saved = explainer->saved;
    TnName name = saved_world_name(saved, entity);
    if (name.id && map_get(&saved->name_counts, name.id) == 1) {
        write_text(&explainer->json, tn_name_text(saved->host, name));
    } else if (entity.id) {
        builder_add(&explainer->json, "%" PRIu64, entity.id);
    } else {
        write_text(&explainer->json, NULL);
    }
}

/* JSON has no NaN or infinity, which a damaged save or an overflow may bring. */
static void write_number(TextBuilder *json, const char *key, double value) {
    builder_add(json, ", \"%s\": ", key);
    if (isfinite(value)) {
        builder_add(json, "%.15g", value);
    } else {
        write_text(json, NULL);
    }
}

static void write_base(TextBuilder *json, const TnStatPart *part) {
    static const char *const origins[] = {[TN_PART_CATALOG_BASE] = "catalog",
                                          [TN_PART_KIND_BASE] = "kind",
                                          [TN_PART_OWN_BASE] = "own"};
    write_number(json, "base", part->add);
    builder_add(json, ", \"from\": \"%s\"", origins[part->what]);
    if (*part->name) {
        builder_add(json, ", \"%s\": ", part->what == TN_PART_KIND_BASE ? "kind" : "formula");
        write_text(json, part->name);
    }
}

static void write_part(void *data, const TnStatPart *part) {
    Explainer *explainer = data;
    TextBuilder *json = &explainer->json;
    if (part->what < TN_PART_MODIFIER) {
        write_base(json, part);
        return;
    }
    builder_add(json, "%s{\"effect\": ", explainer->modifiers++ ? ", " : ", \"modifiers\": [");
    write_text(json, part->name);
    builder_add(json, ", \"source\": ");
    write_reference(explainer, part->source);
    builder_add(json, ", \"stacks\": %" PRIu32, part->stacks);
    write_number(json, "add", part->add);
    write_number(json, "percent", part->percent);
    write_number(json, "multiply", part->multiply);
    builder_add(json, "}");
}

static void print_stat(Explainer *explainer, TnEntity entity, const char *stat) {
    TextBuilder *json = &explainer->json;
    cut_text(json, 0);
    builder_add(json, "{\"entity\": ");
    write_reference(explainer, entity);
    builder_add(json, ", \"stat\": ");
    write_text(json, stat);
    write_number(json, "value",
                 tn_stat_value(explainer->abilities, explainer->world, entity, stat));
    explainer->modifiers = 0;
    tn_stat_explain(explainer->abilities, explainer->world, entity, stat, write_part, explainer);
    builder_add(json, "%s}", explainer->modifiers ? "]" : "");
    if (!json->failed) {
        puts(builder_text(json));
    }
}

static TnResult print_casters(const SavedWorld *saved, const TnHost *host, TnError *error) {
    Explainer explainer = {saved, host, .abilities = tn_host_lookup(host, TN_ABILITIES)};
    if (!TN_HAS(explainer.abilities, explain)) {
        return tn_fail(error, TN_UNSUPPORTED, "the game has no abilities, and so no stats");
    }
    TN_TRY(tn_snapshot_restore(tn_host_lookup(host, TN_SNAPSHOT), saved->bytes.data,
                               saved->bytes.length, error));
    explainer.world = tn_ecs_world(tn_host_lookup(host, TN_ECS));
    const TnCatalog *catalog = TN_GET_RESOURCE(explainer.world, TnCatalog);
    uint32_t count = 0;
    const TnName *stats = TN_LIST_ITEMS(explainer.world, catalog->stats, TnName, &count);
    ARRAY_EACH(entity, saved->entities) {
        for (uint32_t i = 0; i < count && tn_has(explainer.world, *entity, TN_ID(TnCaster)); i++) {
            print_stat(&explainer, *entity, tn_name_text(host, stats[i]));
        }
    }
    bool failed = explainer.json.failed;
    builder_free(&explainer.json);
    return failed ? tn_out_of_memory(error) : TN_OK;
}

TnResult explain_stats(const SavedWorld *saved, const char *game, TnError *error) {
    TnEngineDesc desc = {.size = sizeof desc,
                         .flags = TN_ENGINE_HEADLESS,
                         .game = game,
                         .config = ENGINE_CONFIG,
                         .purpose = TN_PURPOSE_INSPECT};
    TnEngineContext *engine = NULL;
    TN_TRY(game_build(game, error));
    TN_TRY(saved->engines->create(&desc, &engine, error));
    TnResult result = print_casters(saved, saved->engines->host(engine), error);
    saved->engines->destroy(engine);
    return result;
}
