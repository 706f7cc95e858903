/* Turning meshes into faces: transforming, culling and clipping. */
#include "geometry.h"
#include "scene.h"

/* Triangles are cut only at the near plane and far outside the frame; the scissor and the depth
 * test do the rest. */
#define GUARD_BAND 4.0F

enum {
    CLIP_PLANES = 5,
    MUST_CLIP = (1 << CLIP_PLANES) - 1,
    NOT_A_NUMBER = 1 << 10,
    MOST_CORNERS = 3 + CLIP_PLANES,
    REMEMBERED = 512 /* transformed vertices; a power of two */
};

typedef struct Corner {
    Four clip;
    Surface surface;
    Snapped point; /* these two are set only if it needs no clipping */
    float inverse_w;
    uint32_t outside; /* a bit for each plane that it is outside of */
    Surface extra;    /* as in a Face */
} Corner;

typedef struct Placer {
    Chunk *chunk;
    const Draw *draw;
    const TnRenderSurface *surface; /* null for none */
    const TnMeshVertex *vertices;
    bool only_casts; /* its triangles become Casters */
    TnVec2 half_frame;
    TnColor color;
    Four to_world[4], to_clip[4], to_normal[3]; /* columns */
    uint64_t tags[REMEMBERED];                  /* the instance, from 1, and the vertex */
    Corner corners[REMEMBERED];
} Placer;

static Four transform(const Four columns[4], TnVec3 point) {
    return columns[0] * point.x + columns[1] * point.y + columns[2] * point.z + columns[3];
}

static Four cross(Four a, Four b) {
    return (Four){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

static void place_instance(Placer *placer, const TnRenderInstance *instance) {
    Four camera[4];
    memcpy(camera, &placer->draw->view->to_clip, sizeof camera);
    memcpy(placer->to_world, &instance->transform, sizeof placer->to_world);
    for (int i = 0; i < 4; i++) {
        Four column = placer->to_world[i];
        placer->to_world[i][3] = 0;
        placer->to_clip[i] = camera[0] * column[0] + camera[1] * column[1] + camera[2] * column[2];
    }
    placer->to_clip[3] += camera[3];
    for (int i = 0; i < 3; i++) {
        placer->to_normal[i] = cross(placer->to_world[(i + 1) % 3], placer->to_world[(i + 2) % 3]);
    }
    placer->color = render_instance_color(&placer->draw->batch, instance->color);
}

/* Negative outside a plane that triangles are cut at. */
static float distance_inside(Four clip, int plane) {
    if (plane == 0) {
        return clip[2];
    }
    float along = clip[(plane - 1) / 2];
    return GUARD_BAND * clip[3] + (plane % 2 ? along : -along);
}

static inline uint32_t planes_outside(Four clip) {
    float x = clip[0];
    float y = clip[1];
    float w = clip[3];
    float guard = GUARD_BAND * w;
    if (fabsf(x) < w && fabsf(y) < w && clip[2] >= 0 && clip[2] <= w && w < INFINITY) {
        return 0;
    }
    return (uint32_t)((clip[2] < 0) | (x < -guard) << 1 | (x > guard) << 2 | (y < -guard) << 3 |
                      (y > guard) << 4 | (x < -w) << 5 | (x > w) << 6 | (y < -w) << 7 |
                      (y > w) << 8 | (clip[2] > w) << 9) |
           (isfinite(x + y + clip[2] + guard) ? 0 : NOT_A_NUMBER);
}

static bool is_out_of_sight(const Placer *placer) {
    if (placer->surface && (placer->surface->joint_count || placer->surface->vertex_count)) {
        return false;
    }
    TnVec3 least = placer->draw->mesh->least;
    TnVec3 most = placer->draw->mesh->most;
    uint32_t outside = ~(uint32_t)NOT_A_NUMBER;
    for (int i = 0; i < 8 && outside; i++) {
        TnVec3 corner = {i & 1 ? most.x : least.x, i & 2 ? most.y : least.y,
                         i & 4 ? most.z : least.z};
        outside &= planes_outside(transform(placer->to_clip, corner));
    }
    return outside != 0;
}

static inline bool project(const Placer *placer, Corner *corner) {
    corner->inverse_w = 1 / corner->clip[3];
    TnVec2 point = {(1 + corner->clip[0] * corner->inverse_w) * placer->half_frame.x,
                    (1 - corner->clip[1] * corner->inverse_w) * placer->half_frame.y};
    if (!render_point_is_sane(point) || !(corner->inverse_w > 0)) {
        return false;
    }
    corner->point = snap(point);
    return true;
}

static Four turn(const Four columns[3], TnVec3 way) {
    return columns[0] * way.x + columns[1] * way.y + columns[2] * way.z;
}

static void skin(const TnRenderSurface *surface, const TnMeshExtra *extra, TnMeshVertex *vertex) {
    Four sum[4] = {0};
    for (int i = 0; i < 4; i++) {
        if (extra->weights[i] > 0) {
            Four joint[4];
            memcpy(joint,
                   &surface->joints[least_of(extra->joints[i], (int32_t)surface->joint_count - 1)],
                   sizeof joint);
#pragma GCC unroll 4
            for (int column = 0; column < 4; column++) {
                sum[column] += joint[column] * extra->weights[i];
            }
        }
    }
    Four position = transform(sum, vertex->position);
    Four normal = turn(sum, vertex->normal);
    vertex->position = (TnVec3){position[0], position[1], position[2]};
    vertex->normal = (TnVec3){normal[0], normal[1], normal[2]};
}

static Surface extra_values(const Draw *draw, const TnMeshExtra *extra) {
    TnColor color = extra->color;
    float alpha = render_batch_ignores_alpha(&draw->batch) ? 1 : (float)color.a / 255;
    return (Surface){(Four){color.r, color.g, color.b, 255} * (alpha / 255),
                     {extra->second_uv.x, extra->second_uv.y}};
}

static void apply_surface(const Placer *placer, uint32_t index, TnMeshVertex *vertex,
                          Corner *corner) {
    const Draw *draw = placer->draw;
    TnRect area = placer->surface->uv;
    vertex->uv = tn_vec2(area.x + vertex->uv.x * area.width, area.y + vertex->uv.y * area.height);
    if (placer->surface->joint_count) {
        skin(placer->surface, &draw->mesh->extras[index], vertex);
    }
    if (draw->has_extras && !placer->only_casts) {
        corner->extra = extra_values(draw, &draw->mesh->extras[index]);
    }
}

static void place_vertex(const Placer *placer, uint32_t index, Corner *corner) {
    TnMeshVertex vertex = placer->vertices[index];
    corner->extra = (Surface){0};
    if (placer->surface) {
        apply_surface(placer, index, &vertex, corner);
    }
    corner->clip = transform(placer->to_clip, vertex.position);
    corner->surface.place =
        transform(placer->to_world, vertex.position) + (Four){0, 0, 0, vertex.uv.x};
    corner->surface.normal = turn(placer->to_normal, vertex.normal) + (Four){0, 0, 0, vertex.uv.y};
    corner->outside = planes_outside(corner->clip);
    if (!(corner->outside & MUST_CLIP) && !project(placer, corner)) {
        corner->outside |= NOT_A_NUMBER;
    }
}

static inline Surface over_w(Surface values, const Corner *corner, Four flip) {
    return (Surface){values.place * corner->inverse_w, values.normal * flip * corner->inverse_w};
}

/* The planes through three corners' values are `a` and these two. */
static inline void find_slopes(Weights weights, Surface a, Surface b, Surface c, Surface *across,
                               Surface *down) {
    Surface second = {b.place - a.place, b.normal - a.normal};
    Surface third = {c.place - a.place, c.normal - a.normal};
    *across = (Surface){second.place * weights.second.x + third.place * weights.third.x,
                        second.normal * weights.second.x + third.normal * weights.third.x};
    *down = (Surface){second.place * weights.second.y + third.place * weights.third.y,
                      second.normal * weights.second.y + third.normal * weights.third.y};
}

static inline void set_surface(Face *face, Weights weights, const Corner *const corners[3],
                               bool back) {
    const Four same = {1, 1, 1, 1};
    Four flip = back ? (Four){-1, -1, -1, 1} : same;
    face->at = over_w(corners[0]->surface, corners[0], flip);
    find_slopes(weights, face->at, over_w(corners[1]->surface, corners[1], flip),
                over_w(corners[2]->surface, corners[2], flip), &face->across, &face->down);
    if (face->draw->has_extras) {
        face->extra_at = over_w(corners[0]->extra, corners[0], same);
        find_slopes(weights, face->extra_at, over_w(corners[1]->extra, corners[1], same),
                    over_w(corners[2]->extra, corners[2], same), &face->extra_across,
                    &face->extra_down);
    }
}

static inline Plane depth_plane(Weights weights, const Corner *const corners[3]) {
    return plane_through(weights, corners[0]->clip[2] * corners[0]->inverse_w,
                         corners[1]->clip[2] * corners[1]->inverse_w,
                         corners[2]->clip[2] * corners[2]->inverse_w);
}

static inline void add_caster(const Placer *placer, Bounds bounds, Weights weights,
                              const Corner *const corners[3]) {
    Caster *caster =
        chunk_add(placer->chunk, (Shape){bounds, .kind = SHAPE_CASTER}, sizeof *caster);
    if (caster) {
        for (int i = 0; i < 3; i++) {
            caster->corners[i] = in_pixels(corners[i]->point);
        }
        caster->depth = depth_plane(weights, corners);
    }
}

static inline void add_face(const Placer *placer, const Corner *a, const Corner *b,
                            const Corner *c) {
    const Draw *draw = placer->draw;
    int64_t area = doubled_area(a->point, b->point, c->point);
    bool back = area > 0;
    if (!area || (back && !(draw->batch.style & TN_STYLE_TWO_SIDED))) {
        return;
    }
    const Corner *const corners[3] = {a, back ? b : c, back ? c : b};
    Snapped points[3] = {a->point, corners[1]->point, corners[2]->point};
    INVARIANT(doubled_area(points[0], points[1], points[2]) > 0);
    INVARIANT(a->inverse_w > 0 && b->inverse_w > 0 && c->inverse_w > 0);
    Shape shape = {.kind = SHAPE_FACE, .flags = back ? SHAPE_BACK : 0, .color = placer->color};
    if (!bound_corners(points, 3, draw->batch.clip, &shape.bounds)) {
        return;
    }
    Weights weights = weights_of(points[0], points[1], points[2]);
    if (placer->only_casts) {
        add_caster(placer, shape.bounds, weights, corners);
        return;
    }
    Face *face =
        chunk_add(placer->chunk, shape, draw->has_extras ? sizeof *face : offsetof(Face, extra_at));
    if (!face) {
        return;
    }
    for (int i = 0; i < 3; i++) {
        face->corners[i] = in_pixels(points[i]);
    }
    face->draw = draw;
    face->depth = depth_plane(weights, corners);
    face->inverse_w =
        plane_through(weights, a->inverse_w, corners[1]->inverse_w, corners[2]->inverse_w);
    set_surface(face, weights, corners, back);
}

static Surface between(Surface from, Surface to, float part) {
    return (Surface){from.place + (to.place - from.place) * part,
                     from.normal + (to.normal - from.normal) * part};
}

/* Always from the inside out, so that two triangles cut their shared edge at the same point. */
static Corner crossing(const Corner *inside, const Corner *outside, int plane) {
    float near = distance_inside(inside->clip, plane);
    float part = near / (near - distance_inside(outside->clip, plane));
    return (Corner){.clip = inside->clip + (outside->clip - inside->clip) * part,
                    .surface = between(inside->surface, outside->surface, part),
                    .extra = between(inside->extra, outside->extra, part)};
}

/* Returns the number of corners that are left. */
static int cut_polygon(Corner corners[MOST_CORNERS], int count, int plane) {
    Corner kept[2 * MOST_CORNERS];
    int kept_count = 0;
    INVARIANT(count <= MOST_CORNERS);
    for (int i = 0; i < count; i++) {
        const Corner *from = &corners[i];
        const Corner *to = &corners[(i + 1) % count];
        bool from_inside = distance_inside(from->clip, plane) >= 0;
        if (from_inside) {
            kept[kept_count++] = *from;
        }
        if (from_inside != (distance_inside(to->clip, plane) >= 0)) {
            kept[kept_count++] =
                from_inside ? crossing(from, to, plane) : crossing(to, from, plane);
        }
    }
    /* Only rounding can make a convex polygon cross a plane more than twice. */
    kept_count = least_of(kept_count, MOST_CORNERS);
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static void add_clipped(const Placer *placer, const Corner triangle[3]) {
    Corner corners[MOST_CORNERS] = {triangle[0], triangle[1], triangle[2]};
    int count = 3;
    for (int plane = 0; plane < CLIP_PLANES; plane++) {
        count = cut_polygon(corners, count, plane);
    }
    for (int i = 0; i < count; i++) {
        if (!project(placer, &corners[i])) {
            return;
        }
    }
    for (int i = 2; i < count; i++) {
        add_face(placer, &corners[0], &corners[i - 1], &corners[i]);
    }
}

static inline void add_triangle(Placer *placer, uint64_t instance, const uint32_t indices[3]) {
    Corner corners[3];
    for (int i = 0; i < 3; i++) {
        INVARIANT(indices[i] < placer->draw->mesh->vertex_count);
        uint32_t slot = indices[i] % REMEMBERED;
        uint64_t tag = (instance + 1) << 32 | indices[i];
        if (placer->tags[slot] != tag) {
            placer->tags[slot] = tag;
            place_vertex(placer, indices[i], &placer->corners[slot]);
        }
        corners[i] = placer->corners[slot];
    }
    uint32_t any = corners[0].outside | corners[1].outside | corners[2].outside;
    if ((corners[0].outside & corners[1].outside & corners[2].outside) || (any & NOT_A_NUMBER)) {
        return;
    }
    if (any & MUST_CLIP) {
        add_clipped(placer, corners);
    } else {
        add_face(placer, &corners[0], &corners[1], &corners[2]);
    }
}

void setup_meshes(const Scene *scene, Chunk *chunk, const Draw *draw, uint64_t first,
                  uint64_t count) {
    Placer placer;
    placer.chunk = chunk;
    placer.draw = draw;
    placer.surface = draw->coating ? &scene->coatings.items[draw->coating - 1].is : NULL;
    bool is_morphed = placer.surface && placer.surface->vertex_count;
    placer.vertices = is_morphed ? placer.surface->vertices : draw->mesh->vertices;
    placer.only_casts =
        render_view_draws_depths(draw->view) && !(draw->batch.style & TN_STYLE_CUTOUT);
    placer.half_frame = tn_vec2((float)scene->canvas.width / 2, (float)scene->canvas.height / 2);
    memset(placer.tags, 0, sizeof placer.tags);
    const TnRenderInstance *instances = draw->batch.items;
    const uint32_t *indices = draw->mesh->indices + draw->batch.first_index;
    uint64_t triangles = draw->batch.index_count / 3;
    uint64_t from = first % triangles;
    for (uint64_t instance = first / triangles; count; instance++) {
        INVARIANT(instance < draw->batch.count);
        uint64_t end = triangles - from < count ? triangles : from + count;
        place_instance(&placer, &instances[instance]);
        if (render_instance_is_sane(&instances[instance]) && !is_out_of_sight(&placer)) {
            for (uint64_t i = from; i < end && !chunk->out_of_memory; i++) {
                add_triangle(&placer, instance, indices + 3 * i);
            }
        }
        count -= end - from;
        from = 0;
    }
}
