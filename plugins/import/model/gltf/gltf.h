/* Reading glTF 2.0. The file is untrusted: every index, count and offset is checked where it is
 * read.
 *
 * The first fault is kept in the Gltf, and from then on the functions that read give harmless
 * defaults, so a caller asks `failed` only before it depends on what it has read. Each file below
 * calls only those above it. */
#ifndef MODEL_GLTF_H
#define MODEL_GLTF_H

#include "../import_model.h"
#include "array.h"
#include "map.h"
#include "rig.h"

#include <cJSON.h>
#include <math.h>

#define NO_ITEM UINT32_MAX

enum { MOST_NODES = 1 << 16, MOST_NUMBERS = 1 << 26 /* in all clips, and in all morph targets */ };

typedef enum ListName {
    ACCESSORS,
    ANIMATIONS,
    BUFFERS,
    BUFFER_VIEWS,
    CAMERAS,
    IMAGES,
    LIGHTS,
    MATERIALS,
    MESHES,
    NODES,
    SAMPLERS,
    SCENES,
    SKINS,
    TEXTURES,
    LISTS
} ListName;

/* cJSON's arrays are linked lists, so each that is read by index gets a table. */
typedef ARRAY(const cJSON *) Items;

/* Which of a primitive's texture coordinates an image is placed by, and how they are transformed.
 */
typedef struct Placing {
    uint32_t set;
    float offset[2], rotation, scale[2];
} Placing;

typedef struct Material {
    TnMaterial look;
    TnFinish finish;
    Placing placings[2]; /* these become a vertex's two uvs */
    uint32_t placing_count;
    uint32_t index_count; /* of all its pieces */
} Material;

typedef struct Gltf {
    TnInstance *self;
    const TnImport *import;
    TnError error; /* the first fault */
    ListName list; /* what is being read, for messages; LISTS for the file as a whole */
    uint32_t item;
    Map warned;

    cJSON *root;
    Items lists[LISTS];
    TnBytes chunk;    /* a binary file's own buffer */
    TnBytes *buffers; /* these three have a place for each in the file, filled on first use */
    TnAsset *images;
    uint32_t *part_places; /* a material's place in `materials` + 1. The last is for having none */
    ARRAY(void *) blocks;  /* to free at the end */

    ARRAY(RigNode) nodes;
    ARRAY(uint32_t) order;
    TnMat4 *rest; /* from each node to the model */
    ARRAY(float) weights;
    ARRAY(Material) materials;
    ARRAY(RigPiece) pieces;
    ARRAY(TnMeshVertex) vertices;
    ARRAY(TnMeshExtra) extras; /* one for each vertex */
    bool has_extras;           /* any of them says something */
    bool needs_pose;           /* as in a Rig */
    uint32_t morphed_vertices;
    ARRAY(uint32_t) indices;
    ARRAY(uint32_t) sources; /* the file's number for each vertex of the piece being read */
    ARRAY(RigJoint) joints;
    ARRAY(RigDelta) deltas;
    ARRAY(RigClip) clips;
    ARRAY(RigChannel) channels;
    ARRAY(float) keys;
} Gltf;

static inline bool failed(const Gltf *gltf) {
    return gltf->error.code != TN_OK;
}

/* json.c */
extern const char *const list_names[LISTS];
/* These name the item that is being read. */
TN_PRINTF(2, 3) void gltf_fail(Gltf *gltf, const char *format, ...);
/* Once for each `format`. */
TN_PRINTF(2, 3) void gltf_warn(Gltf *gltf, const char *format, ...);
/* Notes an allocation that failed. It is false after any fault. */
bool gltf_has_room(Gltf *gltf, bool success);
/* Zeroed, and freed with the Gltf. Null after a fault. */
void *gltf_alloc(Gltf *gltf, size_t count, size_t bytes);
/* Makes it the item that messages name, and returns it. */
const cJSON *gltf_enter(Gltf *gltf, ListName list, uint32_t item);
const cJSON *member(const cJSON *object, const char *key);
const cJSON *extension(const cJSON *object, const char *name);
/* The first item of a member that is a list; null if there is none. */
const cJSON *first_of(Gltf *gltf, const cJSON *object, const char *key);
const char *text_of(const cJSON *object, const char *key, const char *otherwise);
float number_of(Gltf *gltf, const cJSON *object, const char *key, float otherwise);
/* False, with `numbers` as they were, if the member is absent. */
bool numbers_of(Gltf *gltf, const cJSON *object, const char *key, float *numbers, uint32_t count);
uint32_t whole_of(Gltf *gltf, const cJSON *object, const char *key, uint32_t otherwise);
/* A place in one of the file's lists; NO_ITEM if the value is null, or is at fault. */
uint32_t index_in(Gltf *gltf, const cJSON *value, ListName list);
/* The item that a member names in this way, or null. */
const cJSON *item_of(Gltf *gltf, const cJSON *object, const char *key, ListName list);

/* document.c */
void document_open(Gltf *gltf);
bool document_needs_draco(const Gltf *gltf);
void document_warn_of_extensions(Gltf *gltf);
/* The bytes of a `data:` URI; none for another kind. */
TnBytes document_data(Gltf *gltf, const char *uri);
/* None after a fault. */
TnBytes document_view(Gltf *gltf, const cJSON *view);

/* accessors.c */
typedef struct Numbers {
    const uint8_t *bytes; /* null for all zeros */
    uint32_t stride, type;
} Numbers;

typedef struct Accessor {
    uint32_t count, width; /* both 0 if there is none */
    bool is_normalized;
    Numbers plain;
    uint32_t sparse_count;
    Numbers sparse_indices, sparse_values;
} Accessor;

/* The accessor that a member names, whose elements must have from `least` to `most` numbers. */
Accessor accessor_of(Gltf *gltf, const cJSON *object, const char *key, uint32_t least,
                     uint32_t most);
/* Sets `width` numbers. They may be NaN. An index past the end is a fault. */
void accessor_read(Gltf *gltf, const Accessor *accessor, uint32_t index, float *numbers);
TnVec3 accessor_vec3(Gltf *gltf, const Accessor *accessor, uint32_t index);
uint32_t accessor_whole(Gltf *gltf, const Accessor *accessor, uint32_t index);

/* materials.c. The part for a primitive's material. */
uint32_t materials_find_part(Gltf *gltf, const cJSON *primitive);

/* nodes.c */
void nodes_read(Gltf *gltf);

/* deforming.c. Both are for the piece whose vertices were the last to be added. */
void deforming_read_targets(Gltf *gltf, const cJSON *primitive, RigPiece *piece);
void deforming_read_skin(Gltf *gltf, const cJSON *json, const cJSON *attributes, RigPiece *piece);

/* geometry.c */
void geometry_read(Gltf *gltf);

/* clips.c */
void clips_read(Gltf *gltf);

#endif
