/* Reading the values of a catalog. A null node keeps the default that the caller has put in place.
 * Each value, given or not, goes into the catalog's version. */
#ifndef GAMEPLAY_CATALOG_READER_H
#define GAMEPLAY_CATALOG_READER_H

#include "catalog.h"

#define LARGEST_AMOUNT 1e18

enum { LONGEST_NAME = 200 };

/* For `read_names` and `read_amounts`: the names are the designer's own. */
enum { ANY_NAME = SECTION_COUNT };

/* What a formula in some place may read. */
typedef enum Sight {
    SEES_NOTHING, /* only a number may stand there */
    SEES_STATS,   /* the owner's stats and tags, which change only when its effects do */
    SEES_NO_PARAMS,
    SEES_ALL
} Sight;

typedef struct Reader {
    const TnHost *host;
    const TnAssets *assets;
    Catalog *catalog;
    TnError *error;
} Reader;

/* The value under a key of `node`. This and the next need `reader` and `node` in scope. */
#define AT(key) tn_yaml_find(reader->host, node, key)

#define CHECK_KEYS(...)                                                                            \
    tn_yaml_check_keys(reader->host, node, (const char *const[]){__VA_ARGS__},                     \
                       TN_COUNT(((const char *const[]){__VA_ARGS__})), reader->error)

/* catalog_values.c */

/* Zeroed, and freed with the catalog. Null if memory ran out. */
void *reader_allocate(const Reader *reader, size_t count, size_t bytes);
void reader_mix(const Reader *reader, uint64_t value);
/* Notes the use of something that 1.0 lacks. Such a key goes into the version only where it is
 * given, so that a 1.0 catalog keeps its own. */
void reader_extend(const Reader *reader, const char *what);

TnResult read_number(const Reader *reader, const TnYaml *node, double *value);
/* A number or a formula. */
TnResult read_value(const Reader *reader, const TnYaml *node, Sight sight, Number *value);
/* The same, where a number cannot be negative. */
TnResult read_size(const Reader *reader, const TnYaml *node, Number *value);
TnResult read_flag(const Reader *reader, const TnYaml *node, bool *flag);
TnResult read_count(const Reader *reader, const TnYaml *node, const char *what, uint32_t *count);
TnResult read_ticks(const Reader *reader, const TnYaml *node, uint64_t least, uint64_t *ticks);
/* The same, or a formula. */
TnResult read_time(const Reader *reader, const TnYaml *node, uint64_t least, uint64_t *ticks,
                   Number *seconds);
TnResult read_keyword(const Reader *reader, const TnYaml *node, const char *const *known,
                      uint32_t count, uint32_t *index);
TnResult read_name(const Reader *reader, const TnYaml *node, uint32_t section, TnName *name);
TnResult read_names(const Reader *reader, const TnYaml *node, uint32_t section, Names *names);
TnResult read_amounts(const Reader *reader, const TnYaml *node, uint32_t section, Sight sight,
                      Amounts *amounts);
/* The keys `add`, `percent` and `multiply` of a map. */
TnResult read_terms(const Reader *reader, const TnYaml *node, Terms *terms);
TnResult read_quantity(const Reader *reader, const TnYaml *node, Quantity *quantity);
TnResult read_tags(const Reader *reader, const TnYaml *node, Names *tags);
/* The same, with every tag above each. */
TnResult read_granted_tags(const Reader *reader, const TnYaml *node, Names *tags);

typedef TnResult (*ItemReader)(const Reader *reader, const TnYaml *node, void *item);

/* `items` is the address of a slice's pointer. */
TnResult read_list(const Reader *reader, const TnYaml *node, ItemReader read, size_t item_bytes,
                   void *items, uint32_t *count);
#define READ_LIST(reader, node, read, slice)                                                       \
    read_list(reader, node, read, sizeof *(slice).items, (void *)&(slice).items, &(slice).count)

/* formula_syntax.c and formula_names.c */
TnResult read_formula(const Reader *reader, const TnYaml *node, Sight sight,
                      const Formula **result);
/* Always fails. */
TnResult formula_fail(const Reader *reader, const Formula *formula, uint32_t column,
                      const char *what);

/* catalog_targeting.c */
TnResult read_targets(const Reader *reader, const TnYaml *node, Targets *targets);
TnResult read_area(const Reader *reader, const TnYaml *node, const Area **result);
/* The same from a map whose keys the caller has checked. */
TnResult read_area_keys(const Reader *reader, const TnYaml *node, Area *area);
TnResult read_cue(const Reader *reader, const TnYaml *node, bool lasts, const Cue **result);
/* The keys `area`, `spawn` and `dash` of a map. */
TnResult read_reach(const Reader *reader, const TnYaml *node, Payload *payload);
TnResult read_rotation(const Reader *reader, RotationRule *rotation);

/* catalog_powers.c. The first reads the keys whose results an instance keeps. */
TnResult read_effect_amounts(const Reader *reader, const TnYaml *node, EffectRule *effect);
TnResult read_effect_powers(const Reader *reader, const TnYaml *node, EffectRule *effect);
TnResult read_damage_rule(const Reader *reader, const TnYaml *node, DamageRule *rule);

/* catalog_rules.c: reads the rule that `entry` begins. */
TnResult read_rule(const Reader *reader, uint32_t section, Entry *entry, const TnYaml *key);

/* catalog_links.c: for a catalog whose rules have all been read without a mistake. */
TnResult link_rules(const Reader *reader);

#endif
