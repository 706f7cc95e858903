/* What the Vulkan and OpenGL renderers each supply. All else is shared: a frame becomes one stream
 * of vertices and uniforms, and passes of draws that the backend plays in order.
 *
 * In clip space, x and y span all that a pass draws on, with y = -w at its top row, and
 * 0 <= z <= w. */
#ifndef COMMON_GPU_BACKEND_H
#define COMMON_GPU_BACKEND_H

#include "render_frame.h"
#include "render_image.h"
#include "render_mesh.h"
#include "render_shader.h"

#include <tenon/window.h>

/* A draw's options select its pipeline. options.glsl has the same values. */
enum {
    GPU_MESH = 1,     /* mesh.glsl, with a depth test; without it, flat.glsl */
    GPU_TEXTURED = 2, /* a draw without it still has an image, which is white */
    GPU_CLAMPED = 4,  /* the vertices are GpuClampedVertex */
    GPU_LIT = 8,
    GPU_CUTOUT = 16,
    GPU_BLENDED = 32, /* over what is behind; a mesh then writes no depth */
    GPU_NEAREST = 64, /* a mesh whose sampler is not smooth */
    /* With GPU_BLENDED. Either of the two leaves the alpha behind as it is. */
    GPU_ADDITIVE = 128, /* what is behind is kept whole, and not scaled by 1 - alpha */
    GPU_MULTIPLY = 256, /* the colour is first multiplied by what is behind */
    GPU_ONE_SIDED = 512,
    GPU_SURFACE = 1 << 10, /* with GPU_MESH: surface.glsl, for which the rest are */
    GPU_EXTRAS = 1 << 11,
    GPU_SKINNED = 1 << 12,
    GPU_PHYSICAL = 1 << 13,
    GPU_MAPPED = 1 << 14,
    GPU_SHADOWED = 1 << 15,
    GPU_DEPTHS = 1 << 16,
    GPU_SHADER_OPTIONS = ~(GPU_ADDITIVE | GPU_MULTIPLY | GPU_ONE_SIDED)
};

/* The sum of two flags. The repeating ones are for meshes, and the smooth one uses mipmaps. */
enum { GPU_SAMPLE_SMOOTH = 1, GPU_SAMPLE_REPEAT = 2, GPU_PLAIN_SAMPLERS = 4 };

/* A surface's sampler is a repeating one, plus GPU_PLAIN_SAMPLERS times 3 * v's edge + u's. */
typedef enum GpuEdge { GPU_EDGE_REPEAT, GPU_EDGE_CLAMP, GPU_EDGE_MIRROR, GPU_EDGES } GpuEdge;
enum { GPU_SAMPLERS = GPU_PLAIN_SAMPLERS * GPU_EDGES * GPU_EDGES };

/* `axis` is 0 for u, and 1 for v. */
static inline GpuEdge gpu_sampler_edge(uint32_t sampler, uint32_t axis) {
    uint32_t edges = sampler / GPU_PLAIN_SAMPLERS;
    uint32_t edge = axis ? edges / GPU_EDGES : edges % GPU_EDGES;
    return sampler & GPU_SAMPLE_REPEAT ? (GpuEdge)edge : GPU_EDGE_CLAMP;
}

static inline bool gpu_sampler_uses_mipmaps(uint32_t sampler) {
    return sampler % GPU_PLAIN_SAMPLERS == (GPU_SAMPLE_SMOOTH | GPU_SAMPLE_REPEAT);
}

typedef struct GpuVertex {
    TnVec2 position; /* in clip space */
    TnVec2 uv;
    TnColor color; /* premultiplied */
} GpuVertex;

/* For a sprite that shows a part of its image, and for all that has a material. The bounds are the
 * centres of the source's outer texels, or with a material the source's edges. */
typedef struct GpuClampedVertex {
    GpuVertex vertex;
    TnVec2 least_uv, most_uv;
} GpuClampedVertex;

typedef struct GpuInstance {
    float rows[3][4];
    TnColor color; /* premultiplied */
} GpuInstance;

/* The uniform block of scene.glsl. */
typedef struct GpuScene {
    TnMat4 to_clip;
    RenderLights lights;
    RenderLighting lighting;
} GpuScene;

/* The uniform block of surface.glsl. The stream holds only the joints that are used. */
typedef struct GpuSurface {
    TnRect uv;
    TnVec3 emissive;
    float metallic;
    float roughness, normal_scale, occlusion, cutoff;
    uint32_t second_uvs; /* a bit for the draw's image, and then one for each map */
    uint32_t last_joint;
    float fog_share;       /* 1 or 0 */
    float fog_color_share; /* 0 if it is additive, and so fades to nothing */
    float joints[TN_MAX_JOINTS][3][4];
} GpuSurface;

typedef enum GpuSource { GPU_IN_VERTICES, GPU_IN_STREAM, GPU_IN_EXTRAS, GPU_SOURCES } GpuSource;

/* An input of a vertex shader. Its location is its place in the layout. */
typedef struct GpuAttribute {
    uint32_t floats; /* 2 to 4, or 0 for a TnColor */
    uint32_t offset;
    GpuSource source;
} GpuAttribute;

enum { GPU_MOST_ATTRIBUTES = 11 };

/* The stream steps by instance for a mesh, and by vertex otherwise. */
typedef struct GpuLayout {
    uint32_t stream_stride;
    uint32_t count;
    GpuAttribute attributes[GPU_MOST_ATTRIBUTES];
} GpuLayout;

const GpuLayout *gpu_layout(uint32_t options);

/* A vertex buffer and 32-bit indices. The shape that joins sprites' corners has no vertices. */
typedef struct GpuShape {
    const TnMeshVertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    const TnMeshExtra *extras; /* null for none */
} GpuShape;

/* A game's shader or a surface, and what it samples beside the draw's image. Its values are in the
 * stream. A surface has its maps, and then the shadows. */
typedef struct GpuMaterial {
    void *shader; /* null for a surface */
    void *images[TN_MAX_SHADER_IMAGES];
    uint8_t samplers[TN_MAX_SHADER_IMAGES + 1]; /* the last only fills the gap */
    uint32_t image_count;
    uint32_t block_size; /* of the built-in values and the shader's own */
} GpuMaterial;

typedef struct GpuDraw {
    uint32_t options;
    uint32_t sampler;
    void *image;
    void *shape; /* null for a draw with no indices */
    /* Null for none. With a shader, the options are GPU_CLAMPED, GPU_BLENDED and the blend mode. */
    const GpuMaterial *material;
    TnPixelRect scissor;
    uint32_t items_at; /* where the vertices or instances that it counts from are in the stream */
    uint32_t scene_at; /* where a mesh's GpuScene is */
    uint32_t block_at; /* where a material's values are */
    uint32_t vertices_at;  /* where those that stand in for the mesh's are; 0 for none */
    uint32_t first, count; /* of indices, or of vertices if there is no shape */
    uint32_t instances;
    bool clears_depth; /* first, and all of it */
} GpuDraw;

/* A picture on the device that can be drawn on, and then sampled. */
typedef struct GpuTarget {
    uint32_t width, height;
    bool has_depth;
    void *canvas; /* the backend's own */
    void *image;  /* for the draws that sample it */
} GpuTarget;

/* Draws on one picture, none of which samples it. If that has depth, it starts at 1. In each frame,
 * a picture's first pass clears it, and comes before any draw that samples it. */
typedef struct GpuPass {
    const GpuTarget *target; /* null for the frame itself, which has one pass at least */
    bool clears;             /* or else it keeps what earlier passes drew */
    TnColor clear;           /* premultiplied */
    const GpuDraw *draws;
    uint32_t draw_count;
} GpuPass;

/* What is known of a frame before its passes. */
typedef struct GpuFrame {
    uint32_t width, height;
    bool present, keep; /* at least one */
    bool vsync;
    bool has_depth;
    uint32_t stream_size;
} GpuFrame;

typedef struct GpuSettings {
    const TnHost *host;
    const TnWindow *window; /* null if there is nothing to present to */
    const char *device;     /* a part of the name of the device to use, or "" */
    bool validate;
    uint32_t devices_failed; /* how many of the best devices to pass over */
} GpuSettings;

/* What `open` found. */
typedef struct GpuAbout {
    char device[256];
    uint32_t max_image_side, max_frame_side;
    uint32_t block_alignment; /* of a uniform block in the stream */
    bool is_processor;        /* the driver draws on the CPU */
    bool window_refused;      /* after a failure: a fresh window might do */
    bool has_next;            /* after a failure: there is another device to try */
} GpuAbout;

/* Each backend defines it for itself. It starts as zeros. */
typedef struct Gpu Gpu;

/* `make_target`, `begin` or `read` failing with TN_OUT_OF_MEMORY costs only that call. Any other
 * failure of theirs or of `end` means that the device is lost; after it come only the releases and
 * `close`. */
typedef struct GpuBackend {
    const char *name;
    size_t size; /* of its Gpu */
    /* `close` follows whether it fails or not. */
    TnResult (*open)(Gpu *gpu, const GpuSettings *settings, GpuAbout *about, TnError *error);
    void (*close)(Gpu *gpu);
    /* Before `begin`. Fills in `canvas` and `image`. */
    TnResult (*make_target)(Gpu *gpu, GpuTarget *target, TnError *error);
    /* Hands out memory for the stream, which is only written. Null skips the frame and `end`. */
    TnResult (*begin)(Gpu *gpu, const GpuFrame *frame, uint8_t **stream, TnError *error);
    TnResult (*end)(Gpu *gpu, const GpuFrame *frame, const GpuPass *passes, uint32_t count,
                    TnError *error);
    /* The last frame, which was kept. Alpha may be anything. */
    TnResult (*read)(Gpu *gpu, TnColor *pixels, uint32_t width, uint32_t height, TnError *error);
    /* Between `begin` and `end`. Null if the device has no room. */
    void *(*make_image)(Gpu *gpu, const RenderImage *image);
    void *(*make_shape)(Gpu *gpu, const GpuShape *shape);
    /* Likewise, for an image whose texels have changed. False if the device has no room. */
    bool (*update_image)(Gpu *gpu, void *made, const RenderImage *image);
    /* Likewise. It fails with TN_OUT_OF_MEMORY if a later try might work. */
    TnResult (*make_shader)(Gpu *gpu, const RenderShader *shader, void **made, TnError *error);
    /* Outside a frame, though earlier ones may still be under way. */
    void (*release_image)(Gpu *gpu, void *image);
    void (*release_shape)(Gpu *gpu, void *shape);
    void (*release_shader)(Gpu *gpu, void *shader);
    void (*release_target)(Gpu *gpu, void *canvas);
} GpuBackend;

#endif
