/* What the parts of the scene plugin share.
 *
 * A file becomes a Template: its entities, with every nested prefab unfolded (template.c), and each
 * component read into bytes (compile.c). Instances are stamped from it (spawn.c), and follow its
 * edits (patch.c). */
#ifndef SCENE_H
#define SCENE_H

#include "array.h"
#include "map.h"
#include "text_builder.h"
#include <stdatomic.h>
#include <tenon/assets.h>
#include <tenon/ecs.h>
#include <tenon/log.h>
#include <tenon/material.h>
#include <tenon/math3.h>
#include <tenon/reflect.h>
#include <tenon/scene.h>

#define PREFAB_KIND "prefab"

enum { MAX_LINKS = 64, MAX_NESTING = 32, MAX_NODES = 100000, MAX_PARTS = 64 };

/* Which entity of which file this one was made from. */
typedef struct Origin {
    TnAsset file;
    uint64_t key;
} Origin;
TN_COMPONENT(Origin, "tenon.origin", TN_FIELD(Origin, file), TN_FIELD(Origin, key));

/* What one file says of a component. It overrides the layer below. */
typedef struct Layer {
    const TnYaml *key, *value;
    uint32_t below; /* a place in `layers` + 1; 0 for none */
} Layer;

/* A part is handled as the last of these that applies to it. */
typedef enum PartForm {
    PART_SKIPPED, /* faulty, or a tag that was switched off */
    PART_PLAIN,   /* its bytes serve every instance */
    PART_OWNING,  /* it has strings or lists, so it is read again for each instance */
    PART_LINKING, /* it names entities, so it is read once they are all spawned */
    PART_CUSTOM   /* a plugin reads it */
} PartForm;

/* One component of one entity. */
typedef struct Part {
    uint32_t layer; /* the topmost, as in `Layer.below` */
    PartForm form;
    TnTypeId type;
    void *bytes;
} Part;

typedef struct Node {
    uint64_t key; /* survives edits elsewhere in the file */
    uint32_t parent;
    uint32_t last; /* the highest node below it, or itself */
    bool has_custom;
    TnName name;
    ARRAY(Part) parts;
} Node;

typedef struct Template {
    TnAsset file;
    uint32_t references;
    uint32_t root;  /* the node that an instance's own entity takes after */
    uint64_t epoch; /* of the types that it was compiled for */
    bool faulty;
    ARRAY(Node) nodes; /* parents first; node 0 stands for the file */
    ARRAY(Layer) layers;
    ARRAY(TnAsset) assets;
    Map documents; /* hash of a path -> its root */
    Map by_key;    /* -> node + 1 */
    Map by_name;   /* mix(an ancestor, name) -> the first such node + 1 */
    Map noted;     /* hashes of the errors logged and the assets listed */
} Template;

/* The version of a file that its instances in the world were made from. */
typedef struct Live {
    TnAsset file;
    uint64_t generation;
    Template *template; /* null if it failed */
} Live;

typedef struct Reader {
    TnOwner owner;
    const char *key;
    TnSceneReader read;
} Reader;

/* A transform as it was before the tick `stamp`. */
typedef struct Past {
    TnEntity entity;
    uint32_t stamp;
    TnTransform transform;
} Past;

typedef struct Past3 {
    TnEntity entity;
    uint32_t stamp;
    TnTransform3 transform;
} Past3;

/* Where an entity was after the newest tick, and how far from there it is drawn. */
typedef struct Correction {
    TnEntity entity;
    uint64_t since; /* the first tick that had it */
    uint64_t noted;
    TnVec3 position, offset;
} Correction;

typedef struct Corrections {
    ARRAY(Correction) places; /* by the entity's index */
    uint64_t noted;           /* counts the times that all were noted */
    uint64_t tick, came_back_to, rollbacks, loads;
    uint32_t gliding; /* ticks until every offset is gone */
    float decay;
} Corrections;

struct TnInstance {
    const TnHost *host;
    const TnEcs *ecs;
    const TnReflect *reflect;
    const TnAssets *assets;
    const TnFiles *files;
    const TnWorld *world;
    TnAsset first_scene;
    bool scene_key_changed;
    uint64_t restores_followed;
    ARRAY(Reader) readers;
    ARRAY(Live) live;
    Map live_places; /* a file -> its place in `live` + 1 */
    Template *compiling;
    uint64_t epoch;
    ARRAY(Past) past; /* by the entity's index */
    ARRAY(Past3) past3;
    uint32_t stamp; /* counts ticks */
    uint64_t restores;
    uint64_t counted_frame;
    uint32_t frame_ticks;
    Corrections corrections;
    atomic_bool warned_of_parents;
};

/* The entities of one instance while it is being spawned, by node. */
typedef struct Spawned {
    TnEntity *entities;
    uint32_t first, last;
} Spawned;

static inline TnEntity spawned_at(const Spawned *spawned, uint32_t node) {
    bool within = node >= spawned->first && node <= spawned->last;
    return within ? spawned->entities[node - spawned->first] : (TnEntity){0};
}

/* Answers many searches by name while the world does not change. It is filled by the first. */
typedef struct NameIndex {
    Map entities; /* mix(an ancestor or 0, a name) -> the first such entity */
    bool filled, failed;
} NameIndex;

/* One reading of YAML into a value. */
typedef struct Reading {
    TnInstance *self;
    const TnWorld *world; /* null to check only, and make no strings, lists or links */
    TnEntity entity;      /* whose value it is, if known */
    const Template *template;
    uint32_t node;
    const Spawned *spawned; /* null unless an instance is being spawned */
    NameIndex *names;       /* may be null */
    PartForm form;          /* raised by what the value turns out to hold */
} Reading;

static inline uint64_t mix(uint64_t a, uint64_t b) {
    uint64_t mixed = (a + UINT64_C(0x632be59bd9b4e019)) * UINT64_C(0x9e3779b97f4a7c15);
    mixed = ((mixed ^ (mixed >> 29)) + b) * UINT64_C(0xbf58476d1ce4e5b9);
    return (mixed ^ (mixed >> 32)) | (UINT64_C(1) << 63);
}

static inline const Layer *layer_at(const Template *template, uint32_t place) {
    return place ? &template->layers.items[place - 1] : NULL;
}

static inline const char *part_key(const TnInstance *self, const Template *template,
                                   const Part *part) {
    return tn_yaml_text(self->host, layer_at(template, part->layer)->key);
}

/* value.c */
bool is_among_words(const char *word, const char *words);
TnResult value_read(Reading *reading, const TnTypeDesc *type, const TnYaml *node, void *value,
                    TnError *error);
TnResult value_read_asset(TnInstance *self, const TnYaml *node, const char *path, TnAsset *to,
                          TnError *error);
void value_raise_form(Reading *reading, PartForm form);

/* shading.c */
TnResult shading_read(Reading *reading, const TnYaml *node, TnShading *shading, TnError *error);
/* After an edit of a file: the new file's values, but for those that the game has set. */
TnShading shading_merge(const TnWorld *world, TnShading old, TnShading fresh, TnShading current);
/* The same for each pass. It changes the passes of `fresh`. */
TnPost shading_merge_passes(const TnWorld *world, TnPost old, TnPost fresh, TnPost current);

/* model_prefab.c */
bool path_is_gltf(const char *path);
/* Writes the nodes of a glTF file as a prefab's YAML. It waits for the model. */
TnResult model_prefab_write(TnInstance *self, const char *path, TextBuilder *yaml, TnError *error);

/* template.c */
/* Waits for a prefab file or a model. The caller releases what it gets, which is null on failure.
 */
Template *template_acquire(TnInstance *self, TnAsset file);
TnResult template_import(TnInstance *self, const TnImport *import, void **data, TnError *error);
void template_release(TnInstance *self, void *data);
void template_report(TnInstance *self, Template *template, const TnError *error);
Part *template_find_part(const TnInstance *self, const Template *template, const Node *node,
                         const char *key);

/* compile.c */
const Reader *reader_find(const TnInstance *self, const char *key);
TnResult compile_note_asset(TnInstance *self, TnAsset asset, TnError *error);
TnResult part_read(Reading *reading, const Part *part, TnError *error);
void compile(TnInstance *self, Template *template);

/* spawn.c */
Template *spawn_template(TnInstance *self, TnAsset file);
void spawn_forget_file(TnInstance *self, uint32_t index);
bool spawn_refresh(TnInstance *self, Template *template, const Part *part, Reading reading);
void spawn_custom(TnInstance *self, Template *template, const Part *part, TnEntity entity);
void spawn_tree(TnInstance *self, Template *template, uint32_t top, TnEntity parent);
void spawn_on_prefab(TnInstance *self, const TnWorld *world, TnEntity entity, void *component);
void spawn_on_origin(TnInstance *self, const TnWorld *world, TnEntity entity, void *component);
TnResult spawn_first_scene(TnInstance *self, TnError *error);
void spawn_other_scene(TnInstance *self);

/* visit.c */
void visit_prefab(TnInstance *self, TnAsset file, TnTypeId type, TnPrefabVisitor visit, void *data);

/* patch.c */
TnResult patch_edited(TnInstance *self, TnError *error);

/* hierarchy.c */
TnEntity hierarchy_parent(const TnWorld *world, TnEntity entity);
TnEntity hierarchy_find(TnInstance *self, const TnWorld *world, TnEntity under, const char *name);
TnEntity hierarchy_find_indexed(NameIndex *index, const TnWorld *world, TnEntity under,
                                const char *name);
TnResult hierarchy_despawn_orphans(TnInstance *self, TnError *error);

/* ground.c */
TnResult ground_setup(TnInstance *self, TnError *error);

/* loops.c */
TnResult loops_check_file(TnInstance *self, const Template *template, TnError *error);
TnResult loops_check_world(TnInstance *self, TnError *error);
void loops_warn_of_long_chain(TnInstance *self, TnEntity entity);

/* pose.c */
TnTransform pose_compose(TnTransform parent, TnTransform local);
TnResult pose_remember(TnInstance *self, TnError *error);
TnResult pose_forget_teleported(TnInstance *self, TnError *error);
void pose_world_transform(TnInstance *self, const TnWorld *world, TnEntity entity,
                          TnTransform *out);
void pose_world_matrix(TnInstance *self, const TnWorld *world, TnEntity entity, TnMat4 *out);
void pose_drawn_transforms(TnInstance *self, const TnEntity *entities, const TnTransform *locals,
                           const TnParent *parents, uint32_t count, TnTransform *out);
void pose_drawn_matrices(TnInstance *self, const TnEntity *entities, const TnTransform3 *locals,
                         const TnParent *parents, uint32_t count, TnMat4 *out);

/* corrections.c. `lag` is how far back towards the previous tick the frame is drawn. */
TnResult corrections_setup(TnInstance *self, TnError *error);
TnVec3 correction_of(const TnInstance *self, TnEntity entity, float lag);

/* loading.c */
TnResult loading_setup(TnInstance *self, TnError *error);
void loading_preload(TnInstance *self, const TnWorld *world, TnAsset asset);

#endif
