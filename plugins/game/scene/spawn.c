/* Makes entities from templates. Inside a hook all of it is deferred, so nothing here reads back
 * what it has just spawned. */
#include "scene.h"
#include "start.h"

#include <tenon/config.h>

enum { NODES_ON_STACK = 64 };

static Live *find_live(const TnInstance *self, TnAsset file) {
    uint64_t place = file.id ? map_get(&self->live_places, file.id) : 0;
    return place ? &self->live.items[place - 1] : NULL;
}

static bool add_live(TnInstance *self, Live live) {
    return ARRAY_RESERVE(self->live, (uint64_t)self->live.count + 1) &&
           map_put(&self->live_places, live.file.id, self->live.count + 1) &&
           ARRAY_PUSH(self->live, live);
}

/* The last file takes its place. */
void spawn_forget_file(TnInstance *self, uint32_t index) {
    Live *live = &self->live.items[index];
    template_release(self, live->template);
    map_remove(&self->live_places, live->file.id);
    *live = self->live.items[--self->live.count];
    if (index < self->live.count) {
        /* This does not grow the map, which has just lost an entry. */
        map_put(&self->live_places, live->file.id, index + 1);
    }
}

/* Waits for the file, since what a tick spawns must not depend on the speed of the disk. */
Template *spawn_template(TnInstance *self, TnAsset file) {
    const Live *live = find_live(self, file);
    Template *template = live ? live->template : template_acquire(self, file);
    if (!live && file.id) {
        Live fresh = {file, tn_assets_generation(self->assets, file), template};
        if (!add_live(self, fresh)) {
            tn_log(self->host, TN_LOG_WARNING, "%s: out of memory, so edits to it do not show",
                   tn_asset_path(self->host, file));
            bool is_an_asset = template && template->references > 1;
            template_release(self, template);
            template = is_an_asset ? template : NULL;
        }
    }
    if (template && template->epoch != self->epoch) {
        compile(self, template);
    }
    return template;
}

/* Makes a part's bytes fit for one more entity. False if the part is to be left out. */
bool spawn_refresh(TnInstance *self, Template *template, const Part *part, Reading reading) {
    if (part->form != PART_OWNING && part->form != PART_LINKING) {
        return part->form == PART_PLAIN;
    }
    reading.self = self;
    reading.world = self->world;
    reading.template = template;
    TnError error;
    if (part_read(&reading, part, &error) != TN_OK) {
        template_report(self, template, &error);
        return false;
    }
    return true;
}

void spawn_custom(TnInstance *self, Template *template, const Part *part, TnEntity entity) {
    const Reader *reader = reader_find(self, part_key(self, template, part));
    TnError error = {TN_FAILED, "a component's reader failed and gave no reason"};
    if (reader && reader->read(tn_host_owner(self->host, reader->owner).instance, self->world,
                               entity, layer_at(template, part->layer)->value, &error) != TN_OK) {
        template_report(self, template, &error);
    }
}

static bool has_own_parent(const Node *node) {
    ARRAY_EACH(part, node->parts) {
        if (part->type.id == TN_ID(TnParent).id && part->form == PART_PLAIN) {
            return true;
        }
    }
    return false;
}

/* Spawns a node with all that needs no other entity, in one step. */
static TnEntity spawn_node(TnInstance *self, Template *template, const Node *node,
                           TnEntity parent) {
    TnValue values[MAX_PARTS + 2];
    uint32_t count = 0;
    ARRAY_EACH(part, node->parts) {
        if (part->form != PART_LINKING && spawn_refresh(self, template, part, (Reading){0})) {
            values[count++] = (TnValue){part->type, part->bytes};
        }
    }
    TnParent link = {parent};
    if (parent.id && !has_own_parent(node)) {
        values[count++] = (TnValue){TN_ID(TnParent), &link};
    }
    Origin origin = {template->file, node->key};
    if (!node->has_custom) {
        values[count++] = (TnValue){TN_ID(Origin), &origin};
    }
    return tn_spawn(self->world, values, count, 0);
}

/* A transform that an entity came with says where the prefab goes, and not how large it is. */
static void place_prefab(const TnWorld *world, TnEntity entity, const Part *part) {
    if (part->type.id == TN_ID(TnTransform).id && tn_has(world, entity, part->type)) {
        TnTransform *given = TN_GET_MUT(world, entity, TnTransform);
        const TnTransform *own = part->bytes;
        given->rotation += own->rotation;
        given->scale = tn_vec2(given->scale.x * own->scale.x, given->scale.y * own->scale.y);
    } else if (part->type.id == TN_ID(TnTransform3).id && tn_has(world, entity, part->type)) {
        TnTransform3 *given = TN_GET_MUT(world, entity, TnTransform3);
        const TnTransform3 *own = part->bytes;
        given->rotation = tn_quat_mul(given->rotation, own->rotation);
        given->scale = (TnVec3){given->scale.x * own->scale.x, given->scale.y * own->scale.y,
                                given->scale.z * own->scale.z};
    }
}

/* Gives an entity the rest of its node; for one that `existed`, all that it lacks. The origin comes
 * last, since its hook runs the custom readers. */
static void complete_node(TnInstance *self, Template *template, uint32_t index,
                          const Spawned *spawned, bool existed) {
    const Node *node = &template->nodes.items[index];
    TnEntity entity = spawned_at(spawned, index);
    bool was_instance = existed && tn_has(self->world, entity, TN_ID(Origin));
    ARRAY_EACH(part, node->parts) {
        if (existed && !was_instance && part->form == PART_PLAIN) {
            place_prefab(self->world, entity, part);
        }
        bool wanted = existed ? part->type.id && !tn_has(self->world, entity, part->type)
                              : part->form == PART_LINKING;
        if (wanted &&
            spawn_refresh(self, template, part, (Reading){.node = index, .spawned = spawned})) {
            tn_set(self->world, entity, part->type, part->bytes);
        }
    }
    if (was_instance) {
        TN_REMOVE(self->world, entity, Origin);
    }
    if (existed || node->has_custom) {
        TN_SET(self->world, entity, Origin, template->file, node->key);
    }
}

/* Spawns what lies below `top`, and `top` too unless it is the file or is given as `existing`. */
static void instantiate(TnInstance *self, Template *template, uint32_t top, TnEntity existing,
                        TnEntity parent) {
    const Node *nodes = template->nodes.items;
    uint32_t count = nodes[top].last - top + 1;
    TnEntity few[NODES_ON_STACK] = {{0}};
    TnEntity *entities = count <= NODES_ON_STACK ? few : calloc(count, sizeof *entities);
    if (!entities) {
        tn_log(self->host, TN_LOG_ERROR, "%s: out of memory",
               tn_asset_path(self->host, template->file));
        tn_host_quit(self->host, 1);
        return;
    }
    Spawned spawned = {entities, top, nodes[top].last};
    entities[0] = existing.id || !top ? existing : spawn_node(self, template, nodes + top, parent);
    for (uint32_t i = 1; i < count; i++) {
        TnEntity above = spawned_at(&spawned, nodes[top + i].parent);
        if (!top || above.id) {
            entities[i] = spawn_node(self, template, nodes + top + i, above);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (entities[i].id) {
            complete_node(self, template, top + i, &spawned, i == 0 && existing.id);
        }
    }
    if (entities != few) {
        free(entities);
    }
}

void spawn_tree(TnInstance *self, Template *template, uint32_t top, TnEntity parent) {
    instantiate(self, template, top, (TnEntity){0}, parent);
}

void spawn_on_prefab(TnInstance *self, const TnWorld *world, TnEntity entity, void *component) {
    (void)world;
    Template *template = spawn_template(self, ((const TnPrefab *)component)->file);
    if (template) {
        instantiate(self, template, template->root, entity, (TnEntity){0});
    }
}

void spawn_on_origin(TnInstance *self, const TnWorld *world, TnEntity entity, void *component) {
    (void)world;
    const Origin *origin = component;
    Template *template = self->readers.count ? spawn_template(self, origin->file) : NULL;
    uint64_t place = template && origin->key ? map_get(&template->by_key, origin->key) : 0;
    if (!place) {
        return;
    }
    ARRAY_EACH(part, template->nodes.items[place - 1].parts) {
        if (part->form == PART_CUSTOM) {
            spawn_custom(self, template, part, entity);
        }
    }
}

static void spawn_scene(TnInstance *self, Template *template) {
    loading_preload(self, self->world, self->first_scene);
    if (template) {
        ARRAY_EACH(asset, template->assets) {
            loading_preload(self, self->world, *asset);
        }
        spawn_tree(self, template, 0, (TnEntity){0});
    }
}

/* After a restore the file is only loaded, so that later edits to it still apply. */
TnResult spawn_first_scene(TnInstance *self, TnError *error) {
    if (tn_host_purpose(self->host) == TN_PURPOSE_INSPECT) {
        return TN_OK;
    }
    self->first_scene = tn_asset(self->assets, tn_config_text(self->host, "scene"));
    Template *template = spawn_template(self, self->first_scene);
    if (self->first_scene.id && !template && start_needs_its_files(self->host)) {
        return tn_yaml_fail(self->host, tn_config(self->host, "scene"), error,
                            "the game cannot start without its scene");
    }
    if (!tn_ecs_info(self->ecs).restores) {
        spawn_scene(self, template);
    }
    return TN_OK;
}

/* Follows the key `scene`. A file that cannot be read takes nothing away. */
void spawn_other_scene(TnInstance *self) {
    TnAsset file = tn_asset(self->assets, tn_config_text(self->host, "scene"));
    Template *template = spawn_template(self, file);
    if (file.id == self->first_scene.id || (file.id && !template)) {
        return;
    }
    TN_EACH(batch, self->world, TN_READ(Origin)) {
        const Origin *origins = TN_READS(batch, Origin);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (origins[i].file.id == self->first_scene.id) {
                tn_despawn(self->world, batch->entities[i]);
            }
        }
    }
    self->first_scene = file;
    spawn_scene(self, template);
}
