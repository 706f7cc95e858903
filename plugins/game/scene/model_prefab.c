/* A glTF file as a prefab. Its nodes are written as the YAML of one, so that overrides, reloading
 * and all else work as for any other. */
#include "ascii.h"
#include "os/number.h"
#include "rig.h"
#include "scene.h"

/* Each level takes two of the 64 that YAML may have. */
enum { DEEPEST = 28 };

/* A node's place in the tree of those that become entities. */
typedef struct Family {
    uint32_t first_child, next; /* + 1, or 0 */
} Family;

typedef struct Writer {
    const Rig *rig;
    const char *path;
    Family *families; /* the last is the file's own */
    TextBuilder *yaml;
    bool is_too_deep;
} Writer;

bool path_is_gltf(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && (ascii_same(extension, ".gltf") || ascii_same(extension, ".glb"));
}

static bool is_skinned(const Rig *rig, const RigNode *node) {
    return node->piece_count && rig->pieces[node->first_piece].joint_count;
}

/* A joint is left out unless something hangs on it. A skin ignores where its node is, so that
 * becomes a child of the file. */
static void link_families(const Writer *writer) {
    const Rig *rig = writer->rig;
    for (uint32_t i = rig->node_count; i-- > 0;) {
        uint32_t index = rig->order[i];
        const RigNode *node = &rig->nodes[index];
        Family *own = &writer->families[index];
        bool shows = node->piece_count || node->light.kind != RIG_NO_LIGHT || node->camera.is_there;
        bool is_under_joint = node->parent != NO_NODE && rig->nodes[node->parent].is_joint;
        if (node->is_shown && (own->first_child || shows || !(node->is_joint || is_under_joint))) {
            bool is_root = node->parent == NO_NODE || is_skinned(rig, node);
            Family *parent = &writer->families[is_root ? rig->node_count : node->parent];
            own->next = parent->first_child;
            parent->first_child = index + 1;
        }
    }
}

static void write_text(TextBuilder *yaml, const char *key, const char *text) {
    builder_add(yaml, ", %s: \"", key);
    builder_add_escaped(yaml, text, AS_JSON);
    builder_add(yaml, "\"");
}

static void write_transform(TextBuilder *yaml, TnTransform3 is) {
    builder_add(yaml,
                "transform3: {position: [%.9g, %.9g, %.9g], rotation: [%.9g, %.9g, %.9g, %.9g], "
                "scale: [%.9g, %.9g, %.9g]}",
                (double)is.position.x, (double)is.position.y, (double)is.position.z,
                (double)is.rotation.x, (double)is.rotation.y, (double)is.rotation.z,
                (double)is.rotation.w, (double)is.scale.x, (double)is.scale.y, (double)is.scale.z);
}

static void write_light(TextBuilder *yaml, const RigLight *light) {
    static const char *const kinds[] = {
        [RIG_SUN] = "directional", [RIG_POINT] = "point", [RIG_SPOT] = "spot"};
    builder_add(yaml, ", light: {kind: %s, color: \"#%02x%02x%02x\", intensity: %.9g, range: %.9g}",
                kinds[light->kind], light->color.r, light->color.g, light->color.b,
                (double)light->intensity, (double)light->range);
    if (light->kind == RIG_SPOT) {
        builder_add(yaml, ", spot: {angle: %.9g, softness: %.9g}", (double)light->angle,
                    (double)light->softness);
    }
}

static void write_components(const Writer *writer, uint32_t index) {
    const RigNode *node = &writer->rig->nodes[index];
    TextBuilder *yaml = writer->yaml;
    const TnTransform3 *unmoved = TN_DESC(TnTransform3)->defaults;
    write_transform(yaml, is_skinned(writer->rig, node) ? *unmoved : node->rest);
    if (*node->text) {
        write_text(yaml, "name", node->text);
    }
    if (node->piece_count) {
        write_text(yaml, "model", writer->path);
        builder_add(yaml, ", model_node: {index: %u}", index);
    }
    if (node->light.kind != RIG_NO_LIGHT) {
        write_light(yaml, &node->light);
    }
    const RigCamera *camera = &node->camera;
    if (camera->is_there) {
        builder_add(yaml,
                    ", camera3: {hidden: true, fov: %.9g, orthographic: %.9g, near_plane: %.9g, "
                    "far_plane: %.9g}",
                    (double)camera->fov, (double)camera->orthographic, (double)camera->near_plane,
                    (double)camera->far_plane);
    }
}

static void write_children(Writer *writer, uint32_t parent, uint32_t depth) {
    uint32_t next = writer->families[parent].first_child;
    writer->is_too_deep |= next && depth == DEEPEST;
    if (!next || writer->is_too_deep) {
        return;
    }
    builder_add(writer->yaml, ", children: [");
    for (; next; next = writer->families[next - 1].next) {
        builder_add(writer->yaml, "\n {");
        write_components(writer, next - 1);
        write_children(writer, next - 1, depth + 1);
        builder_add(writer->yaml, "},");
    }
    builder_add(writer->yaml, "]");
}

TnResult model_prefab_write(TnInstance *self, const char *path, TextBuilder *yaml, TnError *error) {
    const Rig *rig =
        rig_of(tn_assets_wait(self->assets, tn_asset(self->assets, path), TN_MESH_KIND));
    if (!rig) {
        return tn_fail(error, TN_INVALID, "%s: its nodes cannot be read, so it is no prefab", path);
    }
    Writer writer = {rig, path, calloc(rig->node_count + 1, sizeof(Family)), .yaml = yaml};
    if (!writer.families) {
        return tn_out_of_memory(error);
    }
    link_families(&writer);
    OsLocale locale = os_enter_c_locale();
    builder_add(yaml, "{transform3: {}");
    write_children(&writer, rig->node_count, 0);
    builder_add(yaml, "}");
    os_leave_c_locale(locale);
    free(writer.families);
    if (writer.is_too_deep) {
        return tn_fail(error, TN_INVALID,
                       "%s: a prefab's nodes may nest %d deep; use it as a `model`", path, DEEPEST);
    }
    return yaml->failed ? tn_out_of_memory(error) : TN_OK;
}
