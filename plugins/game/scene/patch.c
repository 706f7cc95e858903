/* Carries an edit of a file over to the entities that were made from it. What the game has changed
 * since it spawned them is kept. */
#include "scene.h"

#include <tenon/config.h>

typedef struct Edit {
    TnInstance *self;
    Template *before, *after; /* `before` is null if the file had failed */
    NameIndex *names;
    /* The new nodes that are not below another new one, as a list for each parent. */
    Map first_added; /* a node + 1 -> the first such child */
    Map next_added;  /* such a child -> the next, or 0 */
} Edit;

static bool same_yaml(const TnHost *host, const TnYaml *a, const TnYaml *b) {
    uint32_t count = tn_yaml_count(host, a);
    if (tn_yaml_kind(host, a) != tn_yaml_kind(host, b) || count != tn_yaml_count(host, b) ||
        strcmp(tn_yaml_text(host, a), tn_yaml_text(host, b)) != 0) {
        return false;
    }
    bool is_map = tn_yaml_kind(host, a) == TN_YAML_MAP;
    for (uint32_t i = 0; i < count; i++) {
        if ((is_map && !same_yaml(host, tn_yaml_key(host, a, i), tn_yaml_key(host, b, i))) ||
            !same_yaml(host, tn_yaml_item(host, a, i), tn_yaml_item(host, b, i))) {
            return false;
        }
    }
    return true;
}

static bool same_layers(const Edit *edit, const Part *old, const Part *fresh) {
    const Layer *a = layer_at(edit->before, old->layer);
    const Layer *b = layer_at(edit->after, fresh->layer);
    while (a && b && same_yaml(edit->self->host, a->value, b->value)) {
        a = layer_at(edit->before, a->below);
        b = layer_at(edit->after, b->below);
    }
    return !a && !b;
}

static bool same_field(const TnWorld *world, const TnField *field, const char *a, const char *b);

static bool same_item(const TnWorld *world, const TnField *field, const void *a, const void *b) {
    if (field->kind == TN_KIND_STRING) {
        return strcmp(tn_string_text(world, *(const TnString *)a),
                      tn_string_text(world, *(const TnString *)b)) == 0;
    }
    if (field->kind != TN_KIND_STRUCT) {
        return memcmp(a, b, tn_field_item_bytes(field)) == 0;
    }
    for (uint32_t i = 0; i < field->type->field_count; i++) {
        if (!same_field(world, tn_reflect_field(field->type, i), a, b)) {
            return false;
        }
    }
    return true;
}

/* Compares one field of two values, by the contents of its strings and lists. */
static bool same_field(const TnWorld *world, const TnField *field, const char *a, const char *b) {
    size_t bytes = tn_field_item_bytes(field);
    uint32_t count = field->count ? field->count : 1;
    uint32_t other_count = count;
    a += field->offset;
    b += field->offset;
    if (field->flags & TN_FIELD_IS_LIST) {
        a = tn_list_items(world, *(const TnList *)(const void *)a, (uint32_t)bytes, &count);
        b = tn_list_items(world, *(const TnList *)(const void *)b, (uint32_t)bytes, &other_count);
    }
    for (uint32_t i = 0; i < count && count == other_count; i++) {
        if (!same_item(world, field, a + i * bytes, b + i * bytes)) {
            return false;
        }
    }
    return count == other_count;
}

/* Each field that still has the old file's value takes the new file's. */
static void merge(const TnWorld *world, const TnTypeDesc *type, const char *old, const char *fresh,
                  char *value) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        uint32_t at = field->offset;
        bool is_list = field->flags & TN_FIELD_IS_LIST;
        if (field->kind == TN_KIND_STRUCT && !field->count && !is_list) {
            merge(world, field->type, old + at, fresh + at, value + at);
        } else if (same_field(world, field, old, value) && !same_field(world, field, old, fresh)) {
            size_t count = field->count ? field->count : 1;
            memcpy(value + at, fresh + at,
                   is_list ? sizeof(TnList) : count * tn_field_item_bytes(field));
        }
    }
}

/* A game often sets one of a shader's values in every frame, which must not hold the others. */
static void merge_part(const TnInstance *self, const Part *old, const Part *fresh, void *value) {
    const TnWorld *world = self->world;
    if (fresh->type.id == TN_ID(TnShading).id) {
        TnShading *shading = value;
        *shading =
            shading_merge(world, *(TnShading *)old->bytes, *(TnShading *)fresh->bytes, *shading);
    } else if (fresh->type.id == TN_ID(TnPost).id) {
        TnPost *post = value;
        *post = shading_merge_passes(world, *(TnPost *)old->bytes, *(TnPost *)fresh->bytes, *post);
    } else {
        merge(world, tn_reflect_type(self->reflect, fresh->type), old->bytes, fresh->bytes, value);
    }
}

static void patch_part(const Edit *edit, TnEntity entity, const Part *old, const Part *fresh) {
    TnInstance *self = edit->self;
    Reading reading = {.entity = entity, .names = edit->names};
    if (old && same_layers(edit, old, fresh)) {
        return;
    }
    if (fresh->form == PART_CUSTOM) {
        spawn_custom(self, edit->after, fresh, entity);
    } else if (!spawn_refresh(self, edit->after, fresh, reading)) {
        return;
    } else if (!old && !tn_has(self->world, entity, fresh->type)) {
        tn_set(self->world, entity, fresh->type, fresh->bytes);
    } else if (old && fresh->bytes && spawn_refresh(self, edit->before, old, reading)) {
        void *value = tn_get(self->world, entity, fresh->type, TN_ACCESS_WRITE);
        if (value) {
            merge_part(self, old, fresh, value);
        }
    }
}

/* The part of `node` that does the same job as `part` of `other`, or null. */
static const Part *counterpart(const TnInstance *self, const Template *template, const Node *node,
                               const Template *other, const Part *part) {
    const Part *found = template_find_part(self, template, node, part_key(self, other, part));
    return found && found->form != PART_SKIPPED ? found : NULL;
}

static void patch_parts(const Edit *edit, TnEntity entity, const Node *old, const Node *fresh) {
    TnInstance *self = edit->self;
    ARRAY_EACH(part, old->parts) {
        if (part->type.id && part->form != PART_SKIPPED &&
            !counterpart(self, edit->after, fresh, edit->before, part)) {
            tn_remove(self->world, entity, part->type);
        }
    }
    ARRAY_EACH(part, fresh->parts) {
        patch_part(edit, entity, counterpart(self, edit->before, old, edit->after, part), part);
    }
}

static const Node *node_of(const Template *template, uint64_t key) {
    uint64_t place = template && key ? map_get(&template->by_key, key) : 0;
    return place ? &template->nodes.items[place - 1] : NULL;
}

static bool list_added(Edit *edit) {
    const Node *nodes = edit->after->nodes.items;
    for (uint32_t i = edit->after->nodes.count - 1; i > 0; i--) {
        uint32_t parent = nodes[i].parent;
        bool parent_is_new = parent && !node_of(edit->before, nodes[parent].key);
        if (parent_is_new || node_of(edit->before, nodes[i].key)) {
            continue;
        }
        uint64_t next = map_get(&edit->first_added, parent + 1);
        if (!map_put(&edit->next_added, i, next) || !map_put(&edit->first_added, parent + 1, i)) {
            return false;
        }
    }
    return true;
}

static void spawn_added(const Edit *edit, const Node *parent, TnEntity entity) {
    uint64_t index = map_get(&edit->first_added, (uint64_t)(parent - edit->after->nodes.items) + 1);
    for (; index; index = map_get(&edit->next_added, index)) {
        spawn_tree(edit->self, edit->after, (uint32_t)index, entity);
    }
}

/* Makes an entity take after the new root, with new children, and returns the root's key. */
static uint64_t reroot(const Edit *edit, TnEntity entity, const Node *old) {
    Template *after = edit->after;
    Node root = after->nodes.items[after->root];
    patch_parts(edit, entity, old, &root);
    for (uint32_t i = after->root + 1; i < after->nodes.count; i++) {
        if (after->nodes.items[i].parent == after->root) {
            spawn_tree(edit->self, after, i, entity);
        }
    }
    return root.key;
}

static void patch_entity(const Edit *edit, TnEntity entity, Origin *origin) {
    const TnWorld *world = edit->self->world;
    const Node *old = node_of(edit->before, origin->key);
    bool gone = old && !map_get(&edit->after->by_key, origin->key);
    /* An instance's own entity is the game's, and outlives a change of its root's name. */
    if (gone && tn_has(world, entity, TN_ID(TnPrefab))) {
        origin->key = reroot(edit, entity, old);
    } else if (gone) {
        tn_despawn(world, entity);
    } else if (old) {
        const Node *fresh = node_of(edit->after, origin->key);
        patch_parts(edit, entity, old, fresh);
        spawn_added(edit, fresh, entity);
    }
}

/* The open query defers every spawn and despawn, so one index of names serves all instances. */
static void patch_instances(Edit edit) {
    NameIndex names = {0};
    edit.names = &names;
    TN_EACH(batch, edit.self->world, TN_WRITE(Origin)) {
        Origin *origins = TN_WRITES(batch, Origin);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (origins[i].file.id == edit.after->file.id) {
                patch_entity(&edit, batch->entities[i], &origins[i]);
            }
        }
    }
    map_free(&names.entities);
}

static TnResult apply(Edit *edit, TnError *error) {
    bool listed = list_added(edit);
    if (listed) {
        patch_instances(*edit);
    }
    if (listed && edit->after->file.id == edit->self->first_scene.id) {
        spawn_added(edit, edit->after->nodes.items, (TnEntity){0});
    }
    map_free(&edit->first_added);
    map_free(&edit->next_added);
    return listed ? TN_OK : tn_out_of_memory(error);
}

/* A version with faults is passed over, so that a slip of the hand takes nothing away. */
static TnResult follow(TnInstance *self, uint32_t index, TnError *error) {
    TnAsset file = self->live.items[index].file;
    Edit edit = {.self = self, .before = spawn_template(self, file)};
    edit.after = template_acquire(self, file);
    if (!edit.after || edit.after == edit.before || (edit.after->faulty && edit.before)) {
        template_release(self, edit.after);
        return TN_OK;
    }
    self->live.items[index].template = edit.after;
    spawn_template(self, file);
    TnResult result = apply(&edit, error);
    template_release(self, edit.before);
    return result;
}

/* A restored world has instances of files that this run has not spawned. Only a run that will hear
 * of edits pays for loading them. */
static void follow_restored_files(TnInstance *self) {
    uint64_t restores = tn_ecs_info(self->ecs).restores;
    if (restores == self->restores_followed || !tn_config_bool(self->host, "watch")) {
        return;
    }
    self->restores_followed = restores;
    TN_EACH(batch, self->world, TN_READ(Origin)) {
        const Origin *origins = TN_READS(batch, Origin);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (i == 0 || origins[i].file.id != origins[i - 1].file.id) {
                spawn_template(self, origins[i].file);
            }
        }
    }
}

TnResult patch_edited(TnInstance *self, TnError *error) {
    follow_restored_files(self);
    if (self->scene_key_changed) {
        self->scene_key_changed = false;
        spawn_other_scene(self);
    }
    for (uint32_t i = self->live.count; i-- > 0;) {
        Live *live = &self->live.items[i];
        uint64_t generation = tn_assets_generation(self->assets, live->file);
        if (!generation) {
            spawn_forget_file(self, i);
        } else if (generation != live->generation) {
            live->generation = generation;
            TN_TRY(follow(self, i, error));
        }
    }
    return TN_OK;
}
