/* Unfolds a file and the prefabs that it names into one list of entities. A fault in one entity is
 * logged and passed over, so that one run shows them all. */
#include "ascii.h"
#include "scene.h"

enum { MAX_UNFOLDED_MIB = 256, VALUE_WEIGHT = 16, ENTITY_WEIGHT = 512 };

typedef struct Unfolding {
    TnInstance *self;
    const TnHost *host;
    const TnImport *import;
    Template *template;
    const char *open[MAX_NESTING]; /* the files being unfolded, outermost first */
    uint32_t open_count;
    uint64_t weight; /* of all that was unfolded */
    Map siblings;    /* mix(parent's key, name) -> how many nodes have had it */
    Map children;    /* mix(parent, name) -> the first such node + 1 */
} Unfolding;

static TnResult unfold_entity(Unfolding *unfolding, uint32_t node, const TnYaml *map,
                              uint32_t depth, TnError *error);

void template_report(TnInstance *self, Template *template, const TnError *error) {
    uint64_t hash = mix(0, tn_hash(error->message));
    if (!map_get(&template->noted, hash)) {
        map_put(&template->noted, hash, 1);
        tn_log(self->host, TN_LOG_ERROR, "%s", error->message);
    }
    template->faulty = true;
}

/* Bad input is logged and passed over. Anything else ends the load. */
static TnResult tolerate(Unfolding *unfolding, TnResult result, const TnError *error) {
    if (result == TN_INVALID) {
        template_report(unfolding->self, unfolding->template, error);
        return TN_OK;
    }
    return result;
}

static TnResult add_node(Unfolding *unfolding, uint32_t parent, uint64_t name, TnError *error) {
    Template *template = unfolding->template;
    uint64_t family = mix(template->nodes.count ? template->nodes.items[parent].key : 0, name);
    uint64_t ordinal = map_get(&unfolding->siblings, family);
    Node node = {.key = mix(family, ordinal), .parent = parent};
    if (!map_put(&unfolding->siblings, family, ordinal + 1) || !ARRAY_PUSH(template->nodes, node) ||
        !map_put(&template->by_key, node.key, template->nodes.count)) {
        return tn_out_of_memory(error);
    }
    return TN_OK;
}

Part *template_find_part(const TnInstance *self, const Template *template, const Node *node,
                         const char *key) {
    ARRAY_EACH(part, node->parts) {
        if (ascii_same(part_key(self, template, part), key)) {
            return part;
        }
    }
    return NULL;
}

static uint64_t weight_of(const TnHost *host, const TnYaml *value) {
    uint64_t weight = VALUE_WEIGHT + strlen(tn_yaml_text(host, value));
    for (uint32_t i = 0, count = tn_yaml_count(host, value); i < count; i++) {
        weight += weight_of(host, tn_yaml_item(host, value, i));
    }
    return weight;
}

/* Entities alone do not bound the work: one child may be overridden again and again, and a long
 * text is copied for each instance. */
static TnResult weigh(Unfolding *unfolding, uint64_t weight, TnError *error) {
    unfolding->weight += weight;
    return unfolding->weight <= (uint64_t)MAX_UNFOLDED_MIB << 20
               ? TN_OK
               : tn_fail(error, TN_FAILED, "it unfolds into more than %d MiB of values",
                         MAX_UNFOLDED_MIB);
}

static TnResult add_layer(Unfolding *unfolding, Node *node, const TnYaml *key, const TnYaml *value,
                          TnError *error) {
    Template *template = unfolding->template;
    Part *part =
        template_find_part(unfolding->self, template, node, tn_yaml_text(unfolding->host, key));
    if (!part && node->parts.count == MAX_PARTS) {
        return tn_yaml_fail(unfolding->host, key, error, "an entity has at most %d components",
                            MAX_PARTS);
    }
    if (!ARRAY_PUSH(template->layers, (Layer){key, value, part ? part->layer : 0})) {
        return tn_out_of_memory(error);
    }
    if (part) {
        part->layer = template->layers.count;
    } else if (!ARRAY_PUSH(node->parts, (Part){.layer = template->layers.count})) {
        return tn_out_of_memory(error);
    }
    return TN_OK;
}

static uint64_t name_in(const TnHost *host, const TnYaml *map) {
    const char *name = tn_yaml_text(host, tn_yaml_find(host, map, "name"));
    return *name ? tn_hash(name) : 0;
}

/* An item that has the name of a child from before this list overrides that child. */
static TnResult unfold_child(Unfolding *unfolding, uint32_t parent, uint32_t inherited,
                             const TnYaml *item, uint32_t depth, TnError *error) {
    Template *template = unfolding->template;
    TN_TRY(tn_yaml_expect(unfolding->host, item, TN_YAML_MAP, error));
    uint64_t name = name_in(unfolding->host, item);
    uint32_t place = name ? (uint32_t)map_get(&unfolding->children, mix(parent, name)) : 0;
    if (!place || place > inherited) {
        if (template->nodes.count > MAX_NODES) {
            return tn_fail(error, TN_FAILED, "it unfolds into more than %d entities", MAX_NODES);
        }
        TN_TRY(add_node(unfolding, parent, name, error));
        place = template->nodes.count;
    }
    TN_TRY(unfold_entity(unfolding, place - 1, item, depth + 1, error));
    uint64_t named = mix(parent, template->nodes.items[place - 1].name.id);
    return map_get(&unfolding->children, named) || map_put(&unfolding->children, named, place)
               ? TN_OK
               : tn_out_of_memory(error);
}

static TnResult unfold_children(Unfolding *unfolding, uint32_t parent, const TnYaml *list,
                                uint32_t depth, TnError *error) {
    const TnHost *host = unfolding->host;
    TN_TRY(tn_yaml_expect(host, list, TN_YAML_LIST, error));
    if (depth == MAX_NESTING && tn_yaml_count(host, list)) {
        return tn_yaml_fail(host, list, error, "children nest more than %d deep", MAX_NESTING);
    }
    uint32_t inherited = unfolding->template->nodes.count;
    for (uint32_t i = 0; i < tn_yaml_count(host, list); i++) {
        const TnYaml *item = tn_yaml_item(host, list, i);
        TN_TRY(weigh(unfolding, ENTITY_WEIGHT, error));
        TN_TRY(tolerate(unfolding, unfold_child(unfolding, parent, inherited, item, depth, error),
                        error));
    }
    return TN_OK;
}

/* A file is one entity, or has a list of them under `entities`. */
static TnResult find_list(const TnHost *host, const TnYaml *root, const TnYaml **list,
                          TnError *error) {
    static const char *const keys[] = {"entities"};
    if (tn_yaml_kind(host, root) == TN_YAML_LIST) {
        return tn_yaml_fail(host, root, error, "put this list under the key `entities`");
    }
    TN_TRY(tn_yaml_expect(host, root, TN_YAML_MAP, error));
    *list = tn_yaml_find(host, root, "entities");
    return *list ? tn_yaml_check_keys(host, root, keys, 1, error) : TN_OK;
}

static TnResult parse_yaml(Unfolding *unfolding, const char *path, TnBytes bytes,
                           const TnYaml **root, TnError *error) {
    TnPath shown = tn_files_describe(unfolding->self->files, TN_IN_GAME, path);
    TnYaml *parsed = NULL;
    TN_TRY(tn_yaml_parse(unfolding->host, shown.text, bytes.data, bytes.length, &parsed, error));
    if (!map_put_pointer(&unfolding->template->documents, tn_hash(path), parsed)) {
        tn_yaml_free(unfolding->host, parsed);
        return tn_out_of_memory(error);
    }
    *root = parsed;
    return TN_OK;
}

static TnResult parse(Unfolding *unfolding, const char *path, TnBytes bytes, const TnYaml **root,
                      TnError *error) {
    if (!path_is_gltf(path)) {
        return parse_yaml(unfolding, path, bytes, root, error);
    }
    TextBuilder yaml = {0};
    TnResult result = model_prefab_write(unfolding->self, path, &yaml, error);
    TnBytes text = {(const uint8_t *)builder_text(&yaml), yaml.chars.count};
    result = result == TN_OK ? parse_yaml(unfolding, path, text, root, error) : result;
    builder_free(&yaml);
    return result;
}

static TnResult check_loop(const Unfolding *unfolding, const TnYaml *reference, const char *path,
                           TnError *error) {
    char loop[sizeof(TnError)] = "";
    for (uint32_t i = 0; i < unfolding->open_count; i++) {
        if (*loop || strcmp(unfolding->open[i], path) == 0) {
            size_t used = strlen(loop);
            snprintf(loop + used, sizeof loop - used, "%s -> ", unfolding->open[i]);
        }
    }
    if (*loop) {
        return tn_yaml_fail(unfolding->host, reference, error, "a prefab includes itself: %s%s",
                            loop, path);
    }
    if (unfolding->open_count == MAX_NESTING) {
        return tn_yaml_fail(unfolding->host, reference, error, "prefabs nest more than %d deep",
                            MAX_NESTING);
    }
    return TN_OK;
}

static TnResult open_prefab(Unfolding *unfolding, const TnYaml *reference, TnPath *path,
                            const TnYaml **root, TnError *error) {
    const TnInstance *self = unfolding->self;
    const char *text = "";
    TN_TRY(tn_yaml_get_text(self->host, reference, &text, error));
    if (tn_files_normalize(self->files, NULL, text, path, error) != TN_OK) {
        return tn_yaml_fail(self->host, reference, error, "%s", error->message);
    }
    TN_TRY(check_loop(unfolding, reference, path->text, error));
    *root = map_get_pointer(&unfolding->template->documents, tn_hash(path->text));
    if (*root) {
        return TN_OK;
    }
    /* A file that failed is not read again for each entity that names it. */
    uint64_t tried = mix(1, tn_hash(path->text));
    if (map_get(&unfolding->template->noted, tried)) {
        return TN_OK;
    }
    map_put(&unfolding->template->noted, tried, 1);
    TnBytes bytes;
    if (tn_import_read(self->assets, unfolding->import, path->text, &bytes, error) != TN_OK) {
        return tn_yaml_fail(self->host, reference, error, "%s", error->message);
    }
    if (!bytes.length) {
        return tn_yaml_fail(self->host, reference, error, "%s: the file is empty", path->text);
    }
    return parse(unfolding, path->text, bytes, root, error);
}

static TnResult unfold_prefab(Unfolding *unfolding, uint32_t node, const TnYaml *reference,
                              uint32_t depth, TnError *error) {
    const TnHost *host = unfolding->host;
    TnPath path;
    const TnYaml *root = NULL;
    const TnYaml *list = NULL;
    TN_TRY(open_prefab(unfolding, reference, &path, &root, error));
    TN_TRY(find_list(host, root, &list, error));
    if (tn_yaml_kind(host, list) == TN_YAML_LIST && tn_yaml_count(host, list) == 1) {
        root = tn_yaml_item(host, list, 0);
        list = NULL;
        TN_TRY(tn_yaml_expect(host, root, TN_YAML_MAP, error));
    }
    unfolding->open[unfolding->open_count++] = path.text;
    TnResult result = list ? unfold_children(unfolding, node, list, depth, error)
                           : unfold_entity(unfolding, node, root, depth, error);
    unfolding->open[--unfolding->open_count] = NULL;
    return result;
}

static TnResult unfold_entity(Unfolding *unfolding, uint32_t node, const TnYaml *map,
                              uint32_t depth, TnError *error) {
    const TnHost *host = unfolding->host;
    const TnYaml *prefab = tn_yaml_find(host, map, "prefab");
    const TnYaml *children = tn_yaml_find(host, map, "children");
    if (prefab) {
        TN_TRY(tolerate(unfolding, unfold_prefab(unfolding, node, prefab, depth, error), error));
    }
    Node *made = &unfolding->template->nodes.items[node];
    made->name.id = name_in(host, map) ? name_in(host, map) : made->name.id;
    for (uint32_t i = 0; i < tn_yaml_count(host, map); i++) {
        const TnYaml *key = tn_yaml_key(host, map, i);
        if (!is_among_words(tn_yaml_text(host, key), "prefab children")) {
            TN_TRY(weigh(unfolding, weight_of(host, tn_yaml_item(host, map, i)), error));
            TN_TRY(add_layer(unfolding, made, key, tn_yaml_item(host, map, i), error));
        }
    }
    return unfold_children(unfolding, node, children, depth, error);
}

/* Files each named node under itself and each of its ancestors, and finds the root and where each
 * subtree ends. */
static TnResult index_nodes(Template *template, TnError *error) {
    uint32_t top_level = 0;
    for (uint32_t i = 1; i < template->nodes.count; i++) {
        const Node *node = &template->nodes.items[i];
        top_level += node->parent == 0;
        for (uint32_t above = i; node->name.id; above = template->nodes.items[above].parent) {
            uint64_t key = mix(above, node->name.id);
            if (!map_get(&template->by_name, key) && !map_put(&template->by_name, key, i + 1)) {
                return tn_out_of_memory(error);
            }
            if (above == 0) {
                break;
            }
        }
    }
    for (uint32_t i = template->nodes.count; i-- > 0;) {
        Node *node = &template->nodes.items[i];
        Node *parent = &template->nodes.items[node->parent];
        node->last = node->last ? node->last : i;
        parent->last = parent->last > node->last ? parent->last : node->last;
    }
    template->root = top_level == 1;
    return TN_OK;
}

static TnResult unfold_file(Unfolding *unfolding, TnError *error) {
    const TnImport *import = unfolding->import;
    const TnYaml *root = NULL;
    const TnYaml *list = NULL;
    TN_TRY(parse(unfolding, import->path, import->bytes, &root, error));
    TN_TRY(find_list(unfolding->host, root, &list, error));
    TN_TRY(add_node(unfolding, 0, 0, error));
    unfolding->open[unfolding->open_count++] = import->path;
    if (list) {
        TN_TRY(unfold_children(unfolding, 0, list, 0, error));
    } else if (tn_yaml_count(unfolding->host, root)) {
        TN_TRY(unfold_child(unfolding, 0, 0, root, 0, error));
    }
    TN_TRY(index_nodes(unfolding->template, error));
    compile(unfolding->self, unfolding->template);
    TN_TRY(loops_check_file(unfolding->self, unfolding->template, error));
    /* A model's template is no asset, and names only that model. */
    for (uint32_t i = 0; i < unfolding->template->assets.count && !path_is_gltf(import->path);
         i++) {
        TN_TRY(tn_import_need(unfolding->self->assets, import, unfolding->template->assets.items[i],
                              error));
    }
    return TN_OK;
}

TnResult template_import(TnInstance *self, const TnImport *import, void **data, TnError *error) {
    Template *template = calloc(1, sizeof *template);
    if (!template) {
        return tn_out_of_memory(error);
    }
    template->file.id = tn_hash(import->path);
    template->references = 1;
    Unfolding unfolding = {
        .self = self, .host = self->host, .import = import, .template = template};
    TnResult result = unfold_file(&unfolding, error);
    map_free(&unfolding.siblings);
    map_free(&unfolding.children);
    if (result != TN_OK) {
        template_release(self, template);
        return result;
    }
    *data = template;
    return TN_OK;
}

Template *template_acquire(TnInstance *self, TnAsset file) {
    const char *path = tn_asset_path(self->host, file);
    void *made = NULL;
    TnError error;
    if (!path_is_gltf(path)) {
        Template *template = (Template *)tn_assets_wait(self->assets, file, PREFAB_KIND);
        if (template) {
            template->references++;
        }
        return template;
    }
    if (template_import(self, &(TnImport){.path = path, .shown = path}, &made, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
    return made;
}

void template_release(TnInstance *self, void *data) {
    Template *template = data;
    if (!template || --template->references) {
        return;
    }
    ARRAY_EACH(node, template->nodes) {
        ARRAY_EACH(part, node->parts) {
            free(part->bytes);
        }
        ARRAY_FREE(node->parts);
    }
    for (uint32_t i = 0; i < template->documents.capacity; i++) {
        if (template->documents.slots[i].key) {
            tn_yaml_free(self->host, (TnYaml *)(uintptr_t) template->documents.slots[i].value);
        }
    }
    ARRAY_FREE(template->nodes);
    ARRAY_FREE(template->layers);
    ARRAY_FREE(template->assets);
    map_free(&template->documents);
    map_free(&template->by_key);
    map_free(&template->by_name);
    map_free(&template->noted);
    free(template);
}
