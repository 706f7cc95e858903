/* What can only be checked or worked out once every rule has been read. */
#include "catalog_reader.h"
#include "text_builder.h"

static StatRule *stat_read_by(const Catalog *catalog, const Op *op) {
    return op->code == OP_STAT ? map_get_pointer(&catalog->sections[STATS].by_name, op->name.id)
                               : NULL;
}

static TnResult check_op(const Reader *reader, const Formula *formula, const Op *op) {
    const Catalog *catalog = reader->catalog;
    TnError what;
    if (op->code == OP_HAS_TAG && !map_get(&catalog->granted_tags, op->name.id)) {
        tn_fail(&what, TN_INVALID, "unknown tag \"%s\"; no effect grants it",
                tn_name_text(reader->host, op->name));
    } else if (op->code == OP_PARAM && !map_get(&catalog->param_names, op->name.id)) {
        tn_fail(&what, TN_INVALID, "unknown parameter \"%s\"; no ability or effect has it",
                tn_name_text(reader->host, op->name));
    } else {
        return TN_OK;
    }
    return formula_fail(reader, formula, op->column, what.message);
}

/* A stat that a formula reads must never be stale, so it acts at once. */
static TnResult link_formulas(const Reader *reader) {
    ARRAY_EACH(formula, reader->catalog->formulas) {
        for (uint32_t i = 0; i < (*formula)->count; i++) {
            const Op *op = &(*formula)->ops[i];
            TN_TRY(check_op(reader, *formula, op));
            StatRule *stat = stat_read_by(reader->catalog, op);
            if (stat) {
                stat->acts_at_once = true;
            }
        }
    }
    return TN_OK;
}

/* One stat's reading of another. */
typedef struct Link {
    const Formula *formula;
    const Op *op;
    uint32_t to;
    uint32_t next; /* of the same stat, plus 1 */
} Link;

typedef enum Visit { UNSEEN, ON_PATH, DONE } Visit;

typedef struct Graph {
    const Reader *reader;
    StatRule *stats;
    ARRAY(Link) links;
    uint32_t *first; /* each stat's next link to follow, plus 1 */
    Visit *visits;
    uint32_t *path;
} Graph;

static bool add_links(Graph *graph, const StatRule *stat, const Formula *formula) {
    uint32_t *first = &graph->first[stat - graph->stats];
    for (uint32_t i = 0; formula && i < formula->count; i++) {
        const Op *op = &formula->ops[i];
        const StatRule *read = stat_read_by(graph->reader->catalog, op);
        if (read && op->party != SOURCE) {
            if (!ARRAY_PUSH(graph->links,
                            (Link){formula, op, (uint32_t)(read - graph->stats), *first})) {
                return false;
            }
            *first = graph->links.count;
        }
    }
    return true;
}

/* A live modifier feeds its result back on each tick, so it can close a cycle as a base can. */
static bool add_all_links(Graph *graph) {
    const Catalog *catalog = graph->reader->catalog;
    const EffectRule *effects = catalog->sections[EFFECTS].rules;
    bool enough = true;
    for (uint32_t i = 0; i < catalog->sections[STATS].count; i++) {
        enough = enough && add_links(graph, &graph->stats[i], graph->stats[i].base.formula);
    }
    for (uint32_t i = 0; i < catalog->sections[EFFECTS].count; i++) {
        for (uint32_t j = 0; effects[i].live && j < effects[i].modifiers.count; j++) {
            const Modifier *modifier = &effects[i].modifiers.items[j];
            enough = enough && add_links(graph, modifier->stat, modifier->terms.add.formula) &&
                     add_links(graph, modifier->stat, modifier->terms.percent.formula) &&
                     add_links(graph, modifier->stat, modifier->terms.multiply.formula);
        }
    }
    return enough;
}

static TnResult fail_cycle(const Graph *graph, uint32_t length, const Link *link) {
    enum { MOST_SHOWN = 8 };
    const char *const *names = graph->reader->catalog->sections[STATS].names;
    uint32_t start = 0;
    while (start + 1 < length && graph->path[start] != link->to) {
        start++;
    }
    TextBuilder text = {0};
    builder_add(&text, "the stat \"%s\" depends on itself: ", names[link->to]);
    for (uint32_t i = start; i < length && i < start + MOST_SHOWN; i++) {
        builder_add(&text, "%s -> ", names[graph->path[i]]);
    }
    builder_add(&text, "%s%s", length - start > MOST_SHOWN ? "... -> " : "", names[link->to]);
    TnResult result = text.failed ? tn_out_of_memory(graph->reader->error)
                                  : formula_fail(graph->reader, link->formula, link->op->column,
                                                 builder_text(&text));
    builder_free(&text);
    return result;
}

/* Depth first, with a path of its own, since a chain of stats may be as long as the catalog. */
static TnResult order_from(Graph *graph, uint32_t root) {
    Catalog *catalog = graph->reader->catalog;
    uint32_t length = 0;
    graph->path[length++] = root;
    graph->visits[root] = ON_PATH;
    while (length) {
        uint32_t stat = graph->path[length - 1];
        if (!graph->first[stat]) {
            graph->visits[stat] = DONE;
            length--;
            if (graph->stats[stat].base.formula) {
                catalog->derived.items[catalog->derived.count++] = stat;
            }
            continue;
        }
        const Link *link = &graph->links.items[graph->first[stat] - 1];
        graph->first[stat] = link->next;
        if (graph->visits[link->to] == ON_PATH) {
            return fail_cycle(graph, length, link);
        }
        if (graph->visits[link->to] == UNSEEN) {
            graph->visits[link->to] = ON_PATH;
            graph->path[length++] = link->to;
        }
    }
    return TN_OK;
}

static TnResult order_stats(const Reader *reader) {
    Catalog *catalog = reader->catalog;
    uint32_t count = catalog->sections[STATS].count;
    Graph graph = {.reader = reader, .stats = catalog->sections[STATS].rules};
    graph.first = reader_allocate(reader, count, sizeof *graph.first);
    graph.visits = reader_allocate(reader, count, sizeof *graph.visits);
    graph.path = reader_allocate(reader, count, sizeof *graph.path);
    catalog->derived.items = reader_allocate(reader, count, sizeof *catalog->derived.items);
    if (!graph.first || !graph.visits || !graph.path || !catalog->derived.items) {
        return TN_OUT_OF_MEMORY;
    }
    TnResult result = add_all_links(&graph) ? TN_OK : tn_out_of_memory(reader->error);
    for (uint32_t i = 0; i < count && result == TN_OK; i++) {
        result = graph.visits[i] == UNSEEN ? order_from(&graph, i) : TN_OK;
    }
    ARRAY_FREE(graph.links);
    return result;
}

static TnResult check_adjustment(const Reader *reader, const Adjustment *adjustment) {
    const Catalog *catalog = reader->catalog;
    const TnYaml *node = adjustment->node;
    const AbilityRule *ability = catalog_find(catalog, ABILITIES, adjustment->ability);
    if (adjustment->tag.id && !map_get(&catalog->ability_tags, adjustment->tag.id)) {
        return tn_yaml_fail(reader->host, AT("tag"), reader->error, "no ability has the tag \"%s\"",
                            tn_name_text(reader->host, adjustment->tag));
    }
    bool is_known = adjustment->key.id && map_get(&catalog->param_names, adjustment->key.id);
    if (ability) {
        Amounts own = adjustment->aspect == OF_COST ? ability->cost : ability->params;
        is_known = amount_named(own, adjustment->key) != NULL;
    }
    bool needs_key = adjustment->aspect == OF_PARAM || (ability && adjustment->key.id);
    if (needs_key && !is_known) {
        return tn_yaml_fail(reader->host, AT("of"), reader->error,
                            "there is no `%s` to adjust; give the ability one, which may be 0",
                            tn_yaml_text(reader->host, AT("of")));
    }
    return TN_OK;
}

/* An aura or a toggle needs effects that last, and an aura's must also run out. */
static TnResult check_lasting(const Reader *reader, const TnYaml *list, Names names, bool of_aura) {
    for (uint32_t i = 0; i < names.count; i++) {
        const EffectRule *effect = catalog_find(reader->catalog, EFFECTS, names.items[i]);
        if (!effect->duration || (of_aura && effect->duration == NEVER)) {
            return tn_yaml_fail(reader->host, tn_yaml_item(reader->host, list, i), reader->error,
                                "the effect \"%s\" needs a duration%s",
                                tn_name_text(reader->host, names.items[i]),
                                of_aura ? " in seconds, for which it lingers outside the aura"
                                        : ", such as forever, to be toggled");
        }
    }
    return TN_OK;
}

static bool stats_read_tags(const Catalog *catalog) {
    ARRAY_EACH(formula, catalog->formulas) {
        for (uint32_t i = 0; (*formula)->of_stat && i < (*formula)->count; i++) {
            if ((*formula)->ops[i].code == OP_HAS_TAG) {
                return true;
            }
        }
    }
    return false;
}

static TnResult link_effect(const Reader *reader, EffectRule *effect, bool tags_count) {
    const TnYaml *node = effect->entry.node;
    SLICE_EACH(const Modifier, modifier, effect->modifiers) {
        effect->acts_at_once |= modifier->stat->acts_at_once;
    }
    effect->strikes |= effect->params.count && reader->catalog->extended;
    effect->acts_at_once |= effect->grants.count || (tags_count && effect->tags.count);
    SLICE_EACH(const Adjustment, adjustment, effect->adjustments) {
        TN_TRY(check_adjustment(reader, adjustment));
        effect->acts_at_once |= adjustment->aspect == OF_CHARGES;
        uint64_t key = adjustment->ability.id ? adjustment->ability.id : adjustment->tag.id;
        reader->catalog->adjusts_all |= !key;
        if (key && !map_put(&reader->catalog->adjusted, key, 1)) {
            return tn_out_of_memory(reader->error);
        }
    }
    const TnYaml *spread = tn_yaml_find(reader->host, AT("aura"), "effects");
    return check_lasting(reader, spread, effect->aura_effects, true);
}

static TnResult link_ability(const Reader *reader, AbilityRule *ability) {
    const Catalog *catalog = reader->catalog;
    const TnYaml *node = ability->entry.node;
    ability->adjusted = catalog->adjusts_all || map_get(&catalog->adjusted, ability->entry.name.id);
    SLICE_EACH(const TnName, tag, ability->tags) {
        ability->adjusted |= map_get(&catalog->adjusted, tag->id) != 0;
    }
    const AbilityRule *opener = ability;
    for (uint32_t steps = 1; opener->follows.id; steps++) {
        if (steps == LONGEST_COMBO) {
            return tn_yaml_fail(reader->host, AT("combo"), reader->error,
                                "a combo has at most %d steps, and must begin with an ability "
                                "that follows no other",
                                LONGEST_COMBO);
        }
        opener = catalog_find(catalog, ABILITIES, opener->follows);
    }
    ability->opener = opener->entry.name;
    return check_lasting(reader, AT("toggle"), ability->toggle, false);
}

TnResult link_rules(const Reader *reader) {
    const Catalog *catalog = reader->catalog;
    EffectRule *effects = catalog->sections[EFFECTS].rules;
    AbilityRule *abilities = catalog->sections[ABILITIES].rules;
    TN_TRY(link_formulas(reader));
    TN_TRY(catalog->formulas.count ? order_stats(reader) : TN_OK);
    bool tags_count = stats_read_tags(catalog);
    for (uint32_t i = 0; i < catalog->sections[EFFECTS].count; i++) {
        TN_TRY(link_effect(reader, &effects[i], tags_count));
    }
    for (uint32_t i = 0; i < catalog->sections[ABILITIES].count; i++) {
        TN_TRY(link_ability(reader, &abilities[i]));
    }
    return TN_OK;
}
