/* Writes the hero's or the goblin's model, with its skin and its clips, as a .glb file:
 *
 *     build/examples/keep/figures hero > examples/keep/art/hero.glb
 */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <tenon/math3.h>

enum { HIPS, CHEST, HEAD, ARM_L, HAND_L, ARM_R, HAND_R, LEG_L, SHIN_L, LEG_R, SHIN_R, JOINTS };
enum { SIDES = 10, RINGS = 6, KEYS = 5, MOST_VERTICES = 12 * SIDES * RINGS };
enum { SKIN, CLOTH, TRIM, LEATHER, DARK, PAINTS };

/* Places are in the resting pose, in metres from between the feet. The figure faces +z. */
static const struct {
    const char *name, *children;
    int parent;
    TnVec3 place;
} joints[JOINTS] = {
    {"hips", "1,7,9", -1, {0, 0.8F, 0}},           {"chest", "2,3,5", HIPS, {0, 1, 0}},
    {"head", NULL, CHEST, {0, 1.36F, 0}},          {"arm_left", "4", CHEST, {0.3F, 1.3F, 0}},
    {"hand_left", NULL, ARM_L, {0.3F, 1, 0}},      {"arm_right", "6", CHEST, {-0.3F, 1.3F, 0}},
    {"hand_right", NULL, ARM_R, {-0.3F, 1, 0}},    {"leg_left", "8", HIPS, {0.12F, 0.75F, 0}},
    {"shin_left", NULL, LEG_L, {0.12F, 0.4F, 0}},  {"leg_right", "10", HIPS, {-0.12F, 0.75F, 0}},
    {"shin_right", NULL, LEG_R, {-0.12F, 0.4F, 0}}};

/* A shape turned about an upright axis. It follows one joint at its foot and another at its top. */
typedef struct Limb {
    TnVec3 foot;
    float height, radii[RINGS];
    uint8_t lower, upper, paint;
    bool hero_only;
} Limb;

static const Limb limbs[] = {
    {{0, 0.55F, 0}, 0.85F, {0.3F, 0.25F, 0.21F, 0.24F, 0.25F, 0.07F}, HIPS, CHEST, CLOTH, false},
    {{0, 0.84F, 0}, 0.1F, {0.2F, 0.24F, 0.24F, 0.24F, 0.24F, 0.2F}, HIPS, HIPS, TRIM, false},
    {{0, 1.36F, 0}, 0.44F, {0.05F, 0.18F, 0.22F, 0.22F, 0.17F, 0}, HEAD, HEAD, SKIN, false},
    {{0, 1.68F, 0}, 0.5F, {0.38F, 0.19F, 0.14F, 0.09F, 0.05F, 0}, HEAD, HEAD, CLOTH, true},
    {{0.08F, 1.55F, 0.2F}, 0.08F, {0, 0.02F, 0.03F, 0.03F, 0.02F, 0}, HEAD, HEAD, DARK, false},
    {{-0.08F, 1.55F, 0.2F}, 0.08F, {0, 0.02F, 0.03F, 0.03F, 0.02F, 0}, HEAD, HEAD, DARK, false},
    {{0.3F, 0.82F, 0}, 0.55F, {0.1F, 0.08F, 0.08F, 0.09F, 0.1F, 0}, HAND_L, ARM_L, CLOTH, false},
    {{-0.3F, 0.82F, 0}, 0.55F, {0.1F, 0.08F, 0.08F, 0.09F, 0.1F, 0}, HAND_R, ARM_R, CLOTH, false},
    {{0.3F, 0.7F, 0}, 0.15F, {0, 0.05F, 0.07F, 0.07F, 0.05F, 0}, HAND_L, HAND_L, SKIN, false},
    {{-0.3F, 0.7F, 0}, 0.15F, {0, 0.05F, 0.07F, 0.07F, 0.05F, 0}, HAND_R, HAND_R, SKIN, false},
    {{0.12F, 0, 0}, 0.8F, {0.11F, 0.08F, 0.08F, 0.09F, 0.1F, 0.1F}, SHIN_L, LEG_L, LEATHER, false},
    {{-0.12F, 0, 0}, 0.8F, {0.11F, 0.08F, 0.08F, 0.09F, 0.1F, 0.1F}, SHIN_R, LEG_R, LEATHER, false},
};

_Static_assert(TN_COUNT(limbs) * SIDES * RINGS <= MOST_VERTICES, "the buffer holds every limb");

/* Linear, as glTF's vertex colours are. */
static const TnColor paints[2][PAINTS] = {
    {{60, 130, 30, 255},
     {100, 22, 14, 255},
     {30, 20, 14, 255},
     {40, 80, 22, 255},
     {200, 9, 0, 255}},
    {{230, 140, 90, 255},
     {22, 40, 170, 255},
     {240, 170, 24, 255},
     {56, 26, 10, 255},
     {2, 2, 4, 255}},
};

/* Each swing is a joint's angles about x, at even times. A joint of -1 ends the list. */
typedef struct Clip {
    const char *name;
    float seconds;
    struct {
        int joint;
        float angles[KEYS];
    } swings[JOINTS];
} Clip;

static const Clip clips[] = {
    {"Idle",
     2.4F,
     {{CHEST, {0, 0.03F, 0.05F, 0.03F, 0}},
      {HAND_L, {-0.2F, -0.3F, -0.4F, -0.3F, -0.2F}},
      {HAND_R, {-1.3F, -1.35F, -1.4F, -1.35F, -1.3F}},
      {.joint = -1}}},
    {"Walk",
     0.6F,
     {{CHEST, {0.15F, 0.1F, 0.15F, 0.1F, 0.15F}},
      {LEG_L, {-0.7F, 0, 0.6F, -0.2F, -0.7F}},
      {SHIN_L, {0.1F, 0.1F, 0.5F, 1.2F, 0.1F}},
      {LEG_R, {0.6F, -0.2F, -0.7F, 0, 0.6F}},
      {SHIN_R, {0.5F, 1.2F, 0.1F, 0.1F, 0.5F}},
      {ARM_L, {0.7F, 0, -0.7F, 0, 0.7F}},
      {HAND_L, {-0.4F, -0.6F, -0.9F, -0.6F, -0.4F}},
      {ARM_R, {-0.3F, 0, 0.3F, 0, -0.3F}},
      {HAND_R, {-1.3F, -1.3F, -1.3F, -1.3F, -1.3F}},
      {.joint = -1}}},
    {"Strike",
     0.5F,
     {{CHEST, {0, -0.2F, 0.35F, 0.25F, 0}},
      {ARM_R, {0, -2, -1.2F, -1, 0}},
      {HAND_R, {-1.3F, -0.4F, 0, -0.1F, -1.3F}},
      {ARM_L, {0, -0.6F, 0.6F, 0.5F, 0}},
      {.joint = -1}}},
};

/* The file's one buffer. */
static struct {
    TnVec3 places[MOST_VERTICES], normals[MOST_VERTICES];
    TnColor colors[MOST_VERTICES];
    uint8_t followed[MOST_VERTICES][4], weights[MOST_VERTICES][4];
    uint16_t indices[MOST_VERTICES * 6];
    TnMat4 binds[JOINTS];
    float times[TN_COUNT(clips)][KEYS];
    TnQuat turns[TN_COUNT(clips)][JOINTS][KEYS];
} data;
static uint32_t vertex_count, index_count;

static void add_vertex(const Limb *limb, int ring, int side, TnColor color) {
    uint32_t v = vertex_count++;
    float share = (float)ring / (RINGS - 1);
    float angle = 2 * TN_PI * (float)side / SIDES;
    TnVec3 out = {tn_sin(angle), 0, tn_cos(angle)};
    int below = ring > 0 ? ring - 1 : 0;
    int above = ring < RINGS - 1 ? ring + 1 : ring;
    float rise = limb->height * (float)(above - below) / (RINGS - 1);
    data.places[v] = tn_vec3_add(limb->foot, tn_vec3_scale(out, limb->radii[ring]));
    data.places[v].y += share * limb->height;
    out.y = (limb->radii[below] - limb->radii[above]) / rise;
    data.normals[v] = tn_vec3_normalize(out);
    data.colors[v] = color;
    bool bends = limb->lower != limb->upper;
    data.followed[v][0] = limb->lower;
    data.followed[v][1] = bends ? limb->upper : 0;
    float upper_share = bends ? tn_clamp(share * 3 - 1, 0, 1) : 0;
    data.weights[v][1] = (uint8_t)(upper_share * 255);
    data.weights[v][0] = (uint8_t)(255 - data.weights[v][1]);
}

static void add_limb(const Limb *limb, TnColor color) {
    for (int ring = 0; ring < RINGS; ring++) {
        uint32_t first = vertex_count;
        for (int side = 0; side < SIDES; side++) {
            add_vertex(limb, ring, side, color);
            uint32_t a = first + (uint32_t)side;
            uint32_t b = first + (uint32_t)(side + 1) % SIDES;
            const uint32_t corners[] = {a, b, b + SIDES, a, b + SIDES, a + SIDES};
            for (size_t i = 0; ring < RINGS - 1 && i < TN_COUNT(corners); i++) {
                data.indices[index_count++] = (uint16_t)corners[i];
            }
        }
    }
}

/* The file's JSON, in the parts that grow side by side. */
typedef struct Text {
    char bytes[1 << 15];
    size_t length;
} Text;
static Text views, accessors, json;

#define ADD(text, ...)                                                                             \
    ((text).length += (size_t)snprintf((text).bytes + (text).length,                               \
                                       sizeof(text).bytes - (text).length, __VA_ARGS__))

enum { BYTES = 5121, SHORTS = 5123, FLOATS = 5126 };

/* Returns its index. `more` is further members, each with a comma before it. */
static int add_accessor(const void *first, size_t size, uint32_t count, int component,
                        const char *type, const char *more) {
    static int added;
    const char *comma = added ? "," : "";
    ADD(views, "%s{\"buffer\":0,\"byteOffset\":%td,\"byteLength\":%zu}", comma,
        (const char *)first - (const char *)&data, size * count);
    ADD(accessors, "%s{\"bufferView\":%d,\"count\":%u,\"componentType\":%d,\"type\":\"%s\"%s}",
        comma, added, count, component, type, more);
    return added++;
}

static void add_mesh(void) {
    TnVec3 low = data.places[0];
    TnVec3 high = low;
    for (const TnVec3 *at = data.places; at < data.places + vertex_count; at++) {
        low = tn_vec3(fminf(low.x, at->x), fminf(low.y, at->y), fminf(low.z, at->z));
        high = tn_vec3(fmaxf(high.x, at->x), fmaxf(high.y, at->y), fmaxf(high.z, at->z));
    }
    char bounds[200];
    snprintf(bounds, sizeof bounds, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", low.x,
             low.y, low.z, high.x, high.y, high.z);
    const char *shares = ",\"normalized\":true";
    add_accessor(data.places, sizeof(TnVec3), vertex_count, FLOATS, "VEC3", bounds);
    add_accessor(data.normals, sizeof(TnVec3), vertex_count, FLOATS, "VEC3", "");
    add_accessor(data.colors, 4, vertex_count, BYTES, "VEC4", shares);
    add_accessor(data.followed, 4, vertex_count, BYTES, "VEC4", "");
    add_accessor(data.weights, 4, vertex_count, BYTES, "VEC4", shares);
    add_accessor(data.indices, 2, index_count, SHORTS, "SCALAR", "");
    ADD(json, "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"NORMAL\":1,"
              "\"COLOR_0\":2,\"JOINTS_0\":3,\"WEIGHTS_0\":4},\"indices\":5,\"material\":0}]}],"
              "\"materials\":[{\"doubleSided\":true,\"pbrMetallicRoughness\":"
              "{\"metallicFactor\":0,\"roughnessFactor\":0.7}}],");
}

static void add_skeleton(void) {
    ADD(json, "\"scene\":0,\"scenes\":[{\"nodes\":[0,%d]}],\"nodes\":[", JOINTS);
    for (int j = 0; j < JOINTS; j++) {
        TnVec3 at = joints[j].place;
        data.binds[j] =
            tn_mat4_compose(tn_vec3_scale(at, -1), tn_quat_identity(), tn_vec3(1, 1, 1));
        at = j == HIPS ? at : tn_vec3_sub(at, joints[joints[j].parent].place);
        ADD(json, "{\"name\":\"%s\",\"translation\":[%g,%g,%g]", joints[j].name, at.x, at.y, at.z);
        if (joints[j].children) {
            ADD(json, ",\"children\":[%s]", joints[j].children);
        }
        ADD(json, "},");
    }
    ADD(json,
        "{\"name\":\"body\",\"mesh\":0,\"skin\":0}],"
        "\"skins\":[{\"joints\":[0,1,2,3,4,5,6,7,8,9,10],\"inverseBindMatrices\":%d}],",
        add_accessor(data.binds, sizeof(TnMat4), JOINTS, FLOATS, "MAT4", ""));
}

static void add_clip(size_t c) {
    const Clip *clip = &clips[c];
    char bounds[60];
    snprintf(bounds, sizeof bounds, ",\"min\":[0],\"max\":[%.9g]", clip->seconds);
    int times = add_accessor(data.times[c], sizeof(float), KEYS, FLOATS, "SCALAR", bounds);
    ADD(json, "%s{\"name\":\"%s\",\"samplers\":[", c ? "," : "", clip->name);
    for (int s = 0; clip->swings[s].joint >= 0; s++) {
        for (int key = 0; key < KEYS; key++) {
            data.times[c][key] = clip->seconds * (float)key / (KEYS - 1);
            data.turns[c][s][key] =
                tn_quat_axis_angle(tn_vec3(1, 0, 0), clip->swings[s].angles[key]);
        }
        ADD(json, "%s{\"input\":%d,\"output\":%d}", s ? "," : "", times,
            add_accessor(data.turns[c][s], sizeof(TnQuat), KEYS, FLOATS, "VEC4", ""));
    }
    ADD(json, "],\"channels\":[");
    for (int s = 0; clip->swings[s].joint >= 0; s++) {
        ADD(json, "%s{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"rotation\"}}", s ? "," : "",
            s, clip->swings[s].joint);
    }
    ADD(json, "]}");
}

int main(int count, char **words) {
    bool hero = count == 2 && strcmp(words[1], "hero") == 0;
    if (!hero && (count != 2 || strcmp(words[1], "goblin") != 0)) {
        fputs("Usage: figures hero|goblin > FILE.glb\n", stderr);
        return 2;
    }
    for (size_t i = 0; i < TN_COUNT(limbs); i++) {
        if (hero || !limbs[i].hero_only) {
            add_limb(&limbs[i], paints[hero][limbs[i].paint]);
        }
    }
    ADD(json, "{\"asset\":{\"version\":\"2.0\"},");
    add_mesh();
    add_skeleton();
    ADD(json, "\"animations\":[");
    for (size_t c = 0; c < TN_COUNT(clips); c++) {
        add_clip(c);
    }
    ADD(json, "],\"bufferViews\":[%s],\"accessors\":[%s],\"buffers\":[{\"byteLength\":%zu}]}   ",
        views.bytes, accessors.bytes, sizeof data);
    uint32_t length = (uint32_t)json.length / 4 * 4; /* a chunk is padded with those spaces */
    const uint32_t head[] = {0x46546c67, 2, 28 + length + sizeof data, length, 0x4e4f534a};
    const uint32_t binary[] = {sizeof data, 0x004e4942};
    bool written = fwrite(head, sizeof head, 1, stdout) && fwrite(json.bytes, length, 1, stdout) &&
                   fwrite(binary, sizeof binary, 1, stdout) &&
                   fwrite(&data, sizeof data, 1, stdout);
    return written ? 0 : 1;
}
