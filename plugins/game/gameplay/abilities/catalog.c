/* Puts a catalog together from its parts: first every name, so that order never matters, and then
 * every rule. */
#include "catalog_reader.h"

#include <tenon/log.h>

/* The sections come first, in their order. */
static const char *const top_keys[] = {"stats", "pools",        "effects",   "abilities",
                                       "kinds", "damage_types", "rotations", "global_cooldown",
                                       "queue", "damage"};
static const size_t rule_bytes[] = {sizeof(StatRule),    sizeof(PoolRule), sizeof(EffectRule),
                                    sizeof(AbilityRule), sizeof(KindRule), sizeof(DamageRule),
                                    sizeof(RotationRule)};

typedef struct Build {
    Reader reader;
    const CatalogPart *parts;
    uint32_t part_count;
    bool log_all;
    TnError latest, first;
} Build;

const char *catalog_noun(uint32_t section) {
    static const char *const nouns[] = {"stat", "pool",        "effect",  "ability",
                                        "kind", "damage type", "rotation"};
    return nouns[section];
}

uint32_t catalog_section(const char *key) {
    uint32_t section = 0;
    while (section < SECTION_COUNT && strcmp(top_keys[section], key) != 0) {
        section++;
    }
    return section;
}

/* Keeps a problem, so that reading can go on to the next. Returns whether there was none. */
static bool note(Build *build, TnResult result) {
    if (result == TN_OK) {
        return true;
    }
    if (build->first.code == TN_OK) {
        build->first = build->latest;
    }
    if (build->log_all) {
        tn_log(build->reader.host, TN_LOG_ERROR, "%s", build->latest.message);
    }
    return false;
}

static bool should_go_on(const Build *build) {
    return build->log_all || build->first.code == TN_OK;
}

static const TnYaml *section_of(const Build *build, uint32_t part, uint32_t section) {
    const TnHost *host = build->reader.host;
    const TnYaml *node = tn_yaml_find(host, build->parts[part].node, top_keys[section]);
    return tn_yaml_kind(host, node) == TN_YAML_MAP ? node : NULL;
}

static TnResult check_shape(const Reader *reader, const CatalogPart *part) {
    const TnYaml *node = part->node;
    if (!part->has_other_keys) {
        TN_TRY(tn_yaml_check_keys(reader->host, node, top_keys, TN_COUNT(top_keys), reader->error));
    }
    for (uint32_t section = 0; section < SECTION_COUNT; section++) {
        TN_TRY(tn_yaml_expect(reader->host, AT(top_keys[section]), TN_YAML_MAP, reader->error));
    }
    return TN_OK;
}

static TnResult declare(const Reader *reader, uint32_t index, const TnYaml *key,
                        const TnYaml *node) {
    Section *section = &reader->catalog->sections[index];
    TnName name = {0};
    TN_TRY(read_name(reader, key, ANY_NAME, &name));
    const Entry *twin = catalog_find(reader->catalog, index, name);
    if (twin) {
        TnError first;
        tn_yaml_fail(reader->host, twin->node, &first, "here");
        return tn_yaml_fail(reader->host, key, reader->error,
                            "the %s \"%s\" is defined twice; rename it, or the one at %s",
                            catalog_noun(index), tn_yaml_text(reader->host, key), first.message);
    }
    Entry *entry = (Entry *)(void *)((char *)section->rules + section->count * rule_bytes[index]);
    *entry = (Entry){name, node};
    section->names[section->count++] = tn_name_text(reader->host, name);
    return map_put_pointer(&section->by_name, name.id, entry) ? TN_OK
                                                              : tn_out_of_memory(reader->error);
}

static TnResult declare_section(Build *build, uint32_t index) {
    const Reader *reader = &build->reader;
    Section *section = &reader->catalog->sections[index];
    size_t count = 0;
    for (uint32_t part = 0; part < build->part_count; part++) {
        count += tn_yaml_count(reader->host, section_of(build, part, index));
    }
    if (count || index <= KINDS) { /* later sections leave a 1.0 catalog's version alone */
        reader_mix(reader, count);
    }
    section->rules = reader_allocate(reader, count, rule_bytes[index]);
    section->names = reader_allocate(reader, count, sizeof *section->names);
    if (!section->rules || !section->names) {
        return TN_OUT_OF_MEMORY;
    }
    for (uint32_t part = 0; part < build->part_count; part++) {
        const TnYaml *map = section_of(build, part, index);
        for (uint32_t i = 0; i < tn_yaml_count(reader->host, map); i++) {
            note(build, declare(reader, index, tn_yaml_key(reader->host, map, i),
                                tn_yaml_item(reader->host, map, i)));
        }
    }
    return TN_OK;
}

static void read_section(Build *build, uint32_t index) {
    const Reader *reader = &build->reader;
    for (uint32_t part = 0; part < build->part_count; part++) {
        const TnYaml *map = section_of(build, part, index);
        for (uint32_t i = 0; i < tn_yaml_count(reader->host, map) && should_go_on(build); i++) {
            const TnYaml *key = tn_yaml_key(reader->host, map, i);
            Entry *entry = map_get_pointer(&reader->catalog->sections[index].by_name,
                                           tn_hash(tn_yaml_text(reader->host, key)));
            /* A name that was refused has no entry, or another's. */
            if (entry && entry->node == tn_yaml_item(reader->host, map, i)) {
                note(build, read_rule(reader, index, entry, key));
            }
        }
    }
}

/* A setting of the whole catalog may stand in one part alone. */
static const TnYaml *find_setting(Build *build, const char *key) {
    const TnYaml *found = NULL;
    for (uint32_t part = 0; part < build->part_count; part++) {
        const TnYaml *node = tn_yaml_find(build->reader.host, build->parts[part].node, key);
        if (node && found) {
            note(build, tn_yaml_fail(build->reader.host, node, build->reader.error,
                                     "another part of the catalog sets `%s` too", key));
        }
        found = found ? found : node;
    }
    return found;
}

static TnResult read_global_cooldown(const Reader *reader, const TnYaml *node) {
    static const char *const keys[] = {"duration", "scope"};
    static const char *const scopes[] = {"caster", "world"};
    const TnYaml *duration = node;
    if (tn_yaml_kind(reader->host, node) != TN_YAML_SCALAR) {
        TN_TRY(tn_yaml_check_keys(reader->host, node, keys, TN_COUNT(keys), reader->error));
        duration = tn_yaml_find(reader->host, node, "duration");
    }
    uint32_t scope = 0;
    TN_TRY(read_ticks(reader, duration, 0, &reader->catalog->global_cooldown));
    TN_TRY(read_keyword(reader, tn_yaml_find(reader->host, node, "scope"), scopes, TN_COUNT(scopes),
                        &scope));
    reader->catalog->one_lock_for_all = scope;
    return TN_OK;
}

static void build_catalog(Build *build) {
    const Reader *reader = &build->reader;
    for (uint32_t part = 0; part < build->part_count; part++) {
        note(build, check_shape(reader, &build->parts[part]));
    }
    note(build, read_global_cooldown(reader, find_setting(build, "global_cooldown")));
    note(build, read_ticks(reader, find_setting(build, "queue"), 0, &reader->catalog->queue));
    for (uint32_t section = 0; section < SECTION_COUNT; section++) {
        if (!note(build, declare_section(build, section))) {
            return;
        }
    }
    for (uint32_t section = 0; section < SECTION_COUNT; section++) {
        read_section(build, section);
    }
    const TnYaml *damage = find_setting(build, "damage");
    if (damage) {
        note(build, read_damage_rule(reader, damage, &reader->catalog->damage));
    }
    if (build->first.code == TN_OK) {
        note(build, link_rules(reader));
    }
}

TnResult catalog_read(const TnHost *host, const TnAssets *assets, const CatalogPart *parts,
                      uint32_t count, bool log_all, Catalog **catalog, TnError *error) {
    Catalog *made = calloc(1, sizeof *made);
    if (!made) {
        return tn_out_of_memory(error);
    }
    Build build = {.parts = parts, .part_count = count, .log_all = log_all};
    build.reader = (Reader){host, assets, made, &build.latest};
    build_catalog(&build);
    if (build.first.code != TN_OK) {
        catalog_free(made);
        return tn_fail(error, build.first.code, "%s", build.first.message);
    }
    *catalog = made;
    return TN_OK;
}

void catalog_free(Catalog *catalog) {
    if (!catalog) {
        return;
    }
    for (uint32_t section = 0; section < SECTION_COUNT; section++) {
        map_free(&catalog->sections[section].by_name);
    }
    map_free(&catalog->granted_tags);
    map_free(&catalog->ability_tags);
    map_free(&catalog->param_names);
    map_free(&catalog->adjusted);
    map_free(&catalog->group_sizes);
    ARRAY_FREE(catalog->formulas);
    ARRAY_FREE(catalog->files);
    ARRAY_EACH(block, catalog->blocks) {
        free(*block);
    }
    ARRAY_FREE(catalog->blocks);
    free(catalog);
}
