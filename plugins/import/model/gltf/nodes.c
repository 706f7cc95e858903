/* The tree of nodes, with their lights, cameras and default morph weights. */
#include "gltf.h"
#include "matrices.h"

enum { MOST_WEIGHTS = 1 << 20 };

/* A light with no range ends where it would give a surface this share of its colour. */
#define FAINTEST_LIGHT 0.01F

static TnMat4 read_transform(Gltf *gltf, const cJSON *json, TnTransform3 *rest) {
    TnMat4 matrix = tn_mat4_identity();
    if (numbers_of(gltf, json, "matrix", matrix.m, 16)) {
        *rest = matrix_decompose(&matrix);
        return matrix;
    }
    float at[3] = {0};
    float turn[4] = {0, 0, 0, 1};
    float scale[3] = {1, 1, 1};
    numbers_of(gltf, json, "translation", at, 3);
    numbers_of(gltf, json, "rotation", turn, 4);
    numbers_of(gltf, json, "scale", scale, 3);
    *rest = (TnTransform3){{at[0], at[1], at[2]},
                           tn_quat_normalize((TnQuat){turn[0], turn[1], turn[2], turn[3]}),
                           {scale[0], scale[1], scale[2]}};
    return matrix_of(*rest);
}

/* glTF's lights are in lux and candela, of which pi give a white surface its full colour. Its
 * points fade by the square of the distance, and Tenon's give the same light at half their range.
 */
static RigLight read_light(Gltf *gltf, const cJSON *json) {
    const char *type = text_of(json, "type", "");
    float color[4] = {1, 1, 1, 1};
    numbers_of(gltf, json, "color", color, 3);
    RigLight light = {RIG_SUN, color_of_linear(color),
                      .intensity =
                          tn_clamp(number_of(gltf, json, "intensity", 1) / TN_PI, 0, 1e9F)};
    if (strcmp(type, "directional") == 0) {
        return light;
    }
    light.kind = strcmp(type, "spot") == 0 ? RIG_SPOT : RIG_POINT;
    light.range = tn_clamp(
        number_of(gltf, json, "range", tn_sqrt(light.intensity / FAINTEST_LIGHT)), 1e-3F, 1e9F);
    light.intensity /= light.range * light.range / 4 * 0.75F * 0.75F;
    light.angle = tn_clamp(number_of(gltf, member(json, "spot"), "outerConeAngle", TN_PI / 4),
                           1e-3F, TN_PI / 2);
    light.softness =
        1 - tn_clamp(number_of(gltf, member(json, "spot"), "innerConeAngle", 0), 0, light.angle) /
                light.angle;
    return light;
}

static RigCamera read_camera(Gltf *gltf, const cJSON *json) {
    const cJSON *flat = member(json, "orthographic");
    const cJSON *lens = flat ? flat : member(json, "perspective");
    return (RigCamera){json != NULL, number_of(gltf, lens, "yfov", 0),
                       2 * tn_clamp(number_of(gltf, lens, "ymag", 0), 0, 1e9F),
                       number_of(gltf, lens, "znear", 0), number_of(gltf, lens, "zfar", 0)};
}

static void read_weights(Gltf *gltf, const cJSON *json, RigNode *node) {
    const cJSON *mesh = item_of(gltf, json, "mesh", MESHES);
    const cJSON *weight = first_of(gltf, member(json, "weights") ? json : mesh, "weights");
    node->first_weight = gltf->weights.count;
    for (const cJSON *target = first_of(gltf, first_of(gltf, mesh, "primitives"), "targets");
         target && !failed(gltf); target = target->next) {
        double given = weight && cJSON_IsNumber(weight) ? weight->valuedouble : 0;
        node->weight_count +=
            gltf_has_room(gltf, ARRAY_PUSH(gltf->weights, (float)fmax(fmin(given, 1e6), -1e6)));
        weight = weight ? weight->next : NULL;
        if (gltf->weights.count > MOST_WEIGHTS) {
            gltf_fail(gltf, "a model may have at most %d morph weights", MOST_WEIGHTS);
        }
    }
}

static RigNode read_node(Gltf *gltf, uint32_t index) {
    const cJSON *json = gltf_enter(gltf, NODES, index);
    RigNode node = {text_of(json, "name", ""), .parent = NO_NODE};
    node.name = *node.text ? tn_hash(node.text) : 0;
    gltf->rest[index] = read_transform(gltf, json, &node.rest);
    if (!isfinite(node.rest.scale.x + node.rest.scale.y + node.rest.scale.z +
                  node.rest.rotation.w)) {
        gltf_fail(gltf, "its transform is too large");
    }
    const cJSON *light = item_of(gltf, extension(json, "KHR_lights_punctual"), "light", LIGHTS);
    node.light = light ? read_light(gltf, light) : node.light;
    node.camera = read_camera(gltf, item_of(gltf, json, "camera", CAMERAS));
    read_weights(gltf, json, &node);
    return node;
}

static void link_children(Gltf *gltf, uint32_t parent) {
    for (const cJSON *item = first_of(gltf, gltf_enter(gltf, NODES, parent), "children"); item;
         item = item->next) {
        uint32_t child = index_in(gltf, item, NODES);
        if (child != NO_ITEM && gltf->nodes.items[child].parent != NO_NODE) {
            gltf_fail(gltf, "its child %u has another parent too", child);
        } else if (child != NO_ITEM) {
            gltf->nodes.items[child].parent = parent;
        }
    }
}

static void show_scene(Gltf *gltf) {
    gltf->list = LISTS;
    uint32_t index = index_in(gltf, member(gltf->root, "scene"), SCENES);
    if (gltf->lists[SCENES].count > 1) {
        gltf_warn(gltf, "only one of the file's %u scenes is read", gltf->lists[SCENES].count);
    }
    const cJSON *scene = gltf_enter(gltf, SCENES, index == NO_ITEM ? 0 : index);
    ARRAY_EACH(node, gltf->nodes) {
        node->is_shown = !scene;
    }
    for (const cJSON *item = first_of(gltf, scene, "nodes"); item; item = item->next) {
        uint32_t root = index_in(gltf, item, NODES);
        if (root != NO_ITEM) {
            gltf->nodes.items[root].is_shown = true;
        }
    }
}

/* Breadth first, so that a node in a loop is never reached. */
static void put_in_order(Gltf *gltf) {
    RigNode *nodes = gltf->nodes.items;
    uint32_t *order = gltf->order.items;
    for (uint32_t i = 0; i < gltf->nodes.count; i++) {
        order[gltf->order.count] = i;
        gltf->order.count += nodes[i].parent == NO_NODE;
    }
    for (uint32_t next = 0; next < gltf->order.count; next++) {
        uint32_t parent = order[next];
        for (const cJSON *item = first_of(gltf, gltf_enter(gltf, NODES, parent), "children"); item;
             item = item->next) {
            uint32_t child = (uint32_t)item->valuedouble;
            order[gltf->order.count++] = child;
            nodes[child].is_shown |= nodes[parent].is_shown;
            gltf->rest[child] = tn_mat4_mul(gltf->rest[parent], gltf->rest[child]);
        }
    }
    gltf->list = LISTS;
    if (gltf->order.count < gltf->nodes.count) {
        gltf_fail(gltf, "a node is its own ancestor");
    }
}

void nodes_read(Gltf *gltf) {
    uint32_t count = gltf->lists[NODES].count;
    if (count > MOST_NODES) {
        gltf_fail(gltf, "a model may have at most %d nodes", MOST_NODES);
    }
    gltf->rest = gltf_alloc(gltf, count, sizeof *gltf->rest);
    if (!gltf->rest || !gltf_has_room(gltf, ARRAY_RESERVE(gltf->nodes, count + 1) &&
                                                ARRAY_RESERVE(gltf->order, count + 1))) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        gltf->nodes.items[gltf->nodes.count++] = read_node(gltf, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        link_children(gltf, i);
    }
    show_scene(gltf);
    if (!failed(gltf)) {
        put_in_order(gltf);
    }
}
