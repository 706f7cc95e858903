#include "gpu_vertices.h"

enum { SUBPIXELS = 256 };

/* Keeps a sample that falls on the border of two texels on the same side of it on every device. */
static const float NEAREST_BIAS = 1.0F / 512;

/* clang-format off */
#define MESH_ATTRIBUTES                                                                            \
    {3, offsetof(TnMeshVertex, position), GPU_IN_VERTICES},                                        \
    {3, offsetof(TnMeshVertex, normal), GPU_IN_VERTICES},                                          \
    {2, offsetof(TnMeshVertex, uv), GPU_IN_VERTICES},                                              \
    {4, offsetof(GpuInstance, rows[0]), GPU_IN_STREAM},                                            \
    {4, offsetof(GpuInstance, rows[1]), GPU_IN_STREAM},                                            \
    {4, offsetof(GpuInstance, rows[2]), GPU_IN_STREAM},                                            \
    {0, offsetof(GpuInstance, color), GPU_IN_STREAM}
/* clang-format on */

const GpuLayout *gpu_layout(uint32_t options) {
    static const GpuLayout plain = {sizeof(GpuVertex),
                                    3,
                                    {{2, offsetof(GpuVertex, position), GPU_IN_STREAM},
                                     {2, offsetof(GpuVertex, uv), GPU_IN_STREAM},
                                     {0, offsetof(GpuVertex, color), GPU_IN_STREAM}}};
    static const GpuLayout clamped = {sizeof(GpuClampedVertex),
                                      4,
                                      {{2, offsetof(GpuVertex, position), GPU_IN_STREAM},
                                       {2, offsetof(GpuVertex, uv), GPU_IN_STREAM},
                                       {0, offsetof(GpuVertex, color), GPU_IN_STREAM},
                                       {4, offsetof(GpuClampedVertex, least_uv), GPU_IN_STREAM}}};
    static const GpuLayout mesh = {sizeof(GpuInstance), 7, {MESH_ATTRIBUTES}};
    static const GpuLayout with_extras = {sizeof(GpuInstance),
                                          11,
                                          {MESH_ATTRIBUTES,
                                           {2, offsetof(TnMeshExtra, second_uv), GPU_IN_EXTRAS},
                                           {0, offsetof(TnMeshExtra, color), GPU_IN_EXTRAS},
                                           {0, offsetof(TnMeshExtra, joints), GPU_IN_EXTRAS},
                                           {4, offsetof(TnMeshExtra, weights), GPU_IN_EXTRAS}}};
    /* The shader has those inputs all the same, and ignores what it is given for them. */
    static const GpuLayout without_extras = {sizeof(GpuInstance),
                                             11,
                                             {MESH_ATTRIBUTES,
                                              {2, 0, GPU_IN_VERTICES},
                                              {4, 0, GPU_IN_VERTICES},
                                              {4, 0, GPU_IN_VERTICES},
                                              {4, 0, GPU_IN_VERTICES}}};
    if (options & GPU_SURFACE) {
        return options & GPU_EXTRAS ? &with_extras : &without_extras;
    }
    if (options & GPU_MESH) {
        return &mesh;
    }
    return options & GPU_CLAMPED ? &clamped : &plain;
}

/* What is the same for all of a batch. */
typedef struct Scales {
    TnVec2 subpixel; /* in clip space */
    TnVec2 texel;    /* in uv */
    float bias;      /* in texels */
} Scales;

static Scales scales_of(const TnRenderBatch *batch, const GpuPlacement *placement) {
    bool biased = batch->image.id && (batch->style & TN_STYLE_NEAREST);
    return (Scales){{2 / (float)(placement->frame_width * SUBPIXELS),
                     2 / (float)(placement->frame_height * SUBPIXELS)},
                    {1 / (float)placement->image_width, 1 / (float)placement->image_height},
                    biased ? NEAREST_BIAS : 0};
}

static inline TnVec2 to_clip(const Scales *scales, float x, float y) {
    return tn_vec2((float)lrintf(x * SUBPIXELS) * scales->subpixel.x - 1,
                   (float)lrintf(y * SUBPIXELS) * scales->subpixel.y - 1);
}

/* The uv of a source's top left and bottom right, each moved by so many texels. */
static inline void uv_corners(const Scales *scales, TnPixelRect source, float first, float last,
                              TnVec2 uv[2]) {
    uv[0] = tn_vec2(((float)source.x + first) * scales->texel.x,
                    ((float)source.y + first) * scales->texel.y);
    uv[1] = tn_vec2(((float)(source.x + source.width) + last) * scales->texel.x,
                    ((float)(source.y + source.height) + last) * scales->texel.y);
}

static inline bool misses(const RenderQuad *quad, TnPixelRect clip) {
    float reach_x = fabsf(quad->across.x) + fabsf(quad->down.x);
    float reach_y = fabsf(quad->across.y) + fabsf(quad->down.y);
    return quad->center.x + reach_x < (float)clip.x || quad->center.y + reach_y < (float)clip.y ||
           quad->center.x - reach_x > (float)(clip.x + clip.width) ||
           quad->center.y - reach_y > (float)(clip.y + clip.height);
}

static inline TnPixelRect source_of(const TnRenderSprite *sprite, const GpuPlacement *placement) {
    return render_sprite_source(sprite, placement->image_width, placement->image_height,
                                placement->whole_image);
}

bool gpu_sprites_need_clamping(const TnRenderBatch *batch, const GpuPlacement *placement) {
    const TnRenderSprite *sprites = batch->items;
    for (uint32_t i = 0; i < batch->count; i++) {
        TnPixelRect source = source_of(&sprites[i], placement);
        if ((uint32_t)source.width != placement->image_width ||
            (uint32_t)source.height != placement->image_height) {
            return true;
        }
    }
    return false;
}

static inline void put_vertex(void *to, size_t at, GpuVertex vertex, const TnVec2 bounds[2],
                              bool clamped) {
    if (clamped) {
        ((GpuClampedVertex *)to)[at] = (GpuClampedVertex){vertex, bounds[0], bounds[1]};
    } else {
        ((GpuVertex *)to)[at] = vertex;
    }
}

static inline GpuVertex corner_of(const Scales *scales, const RenderQuad *quad, const TnVec2 uv[2],
                                  TnColor color, int corner) {
    float across = corner & 1 ? 1 : -1;
    float down = corner & 2 ? 1 : -1;
    TnVec2 position =
        to_clip(scales, quad->center.x + across * quad->across.x + down * quad->down.x,
                quad->center.y + across * quad->across.y + down * quad->down.y);
    return (GpuVertex){position, {uv[corner & 1].x, uv[corner >> 1].y}, color};
}

/* Moves the two ends of an upright sprite's side to the borders of the pixels that it covers, and
 * its uv along with them. A device may have as few as 16 subpixels, and would cover others. */
static inline void snap_side(float *center, float *half, float *first_uv, float *last_uv) {
    float from = rintf((*center - *half) * SUBPIXELS) / SUBPIXELS;
    float to = rintf((*center + *half) * SUBPIXELS) / SUBPIXELS;
    float first = ceilf(from - 0.5F);
    float last = ceilf(to - 0.5F);
    float slope = first == last ? 0 : (*last_uv - *first_uv) / (to - from);
    *first_uv += (first - from) * slope;
    *last_uv += (last - to) * slope;
    *center = (first + last) / 2;
    *half = (last - first) / 2;
}

uint32_t gpu_write_sprites(void *to, const TnRenderBatch *batch, const GpuPlacement *placement,
                           bool clamped) {
    const TnRenderSprite *sprites = batch->items;
    const GpuPlacement place = *placement;
    float inset = place.shaded ? 0 : 0.5F;
    Scales scales = scales_of(batch, placement);
    uint32_t written = 0;
    for (const TnRenderSprite *sprite = sprites; sprite < sprites + batch->count; sprite++) {
        RenderQuad quad;
        TnPixelRect source = source_of(sprite, &place);
        if (!source.width || !source.height ||
            !render_sprite_quad(placement->to_pixels, sprite, &quad) ||
            misses(&quad, batch->clip)) {
            continue;
        }
        TnVec2 uv[2];
        TnVec2 bounds[2];
        uv_corners(&scales, source, scales.bias, scales.bias, uv);
        uv_corners(&scales, source, inset, -inset, bounds);
        if (quad.across.y == 0 && quad.down.x == 0) {
            snap_side(&quad.center.x, &quad.across.x, &uv[0].x, &uv[1].x);
            snap_side(&quad.center.y, &quad.down.y, &uv[0].y, &uv[1].y);
        }
        TnColor color = render_premultiply(sprite->color);
#pragma GCC unroll 4
        for (int corner = 0; corner < 4; corner++) {
            GpuVertex vertex = corner_of(&scales, &quad, uv, color, corner);
            put_vertex(to, (size_t)written * 4 + (size_t)corner, vertex, bounds, clamped);
        }
        written++;
    }
    return written;
}

uint32_t gpu_write_triangles(void *to, const TnRenderBatch *batch, const GpuPlacement *placement) {
    const TnVec2 whole[2] = {{0, 0}, {1, 1}};
    const TnRenderVertex *vertices = batch->items;
    Scales scales = scales_of(batch, placement);
    uint32_t written = 0;
    for (const TnRenderVertex *from = vertices; from < vertices + batch->count; from += 3) {
        TnVec2 points[3];
        bool sane = true;
        for (int i = 0; i < 3; i++) {
            points[i] = render_transform(placement->to_pixels, from[i].position);
            sane = sane && render_point_is_sane(points[i]);
        }
        for (int i = 0; i < 3 && sane; i++) {
            TnVec2 uv = {from[i].uv.x + scales.bias * scales.texel.x,
                         from[i].uv.y + scales.bias * scales.texel.y};
            GpuVertex vertex = {to_clip(&scales, points[i].x, points[i].y), uv,
                                render_premultiply(from[i].color)};
            put_vertex(to, written++, vertex, whole, placement->shaded);
        }
    }
    return written;
}

uint32_t gpu_write_instances(GpuInstance *to, const TnRenderBatch *batch) {
    const TnRenderInstance *instances = batch->items;
    uint32_t written = 0;
    for (const TnRenderInstance *from = instances; from < instances + batch->count; from++) {
        if (render_instance_is_sane(from)) {
            const float *m = from->transform.m;
            to[written++] = (GpuInstance){
                {{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}},
                render_instance_color(batch, from->color)};
        }
    }
    return written;
}
