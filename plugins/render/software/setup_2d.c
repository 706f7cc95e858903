/* Turning sprites and 2D triangles into the cheapest shape that draws them. */
#include "geometry.h"
#include "trim.h"

static inline TnColor paint_of(TnColor color, uint32_t style) {
    TnColor paint = color.a == 255 ? color : render_premultiply(color);
    paint.a = style & TN_STYLE_ADDITIVE ? 0 : paint.a;
    return paint;
}

void setup_clear(Chunk *chunk, const Draw *draw) {
    TnPixelRect clip = draw->batch.clip;
    Bounds bounds = {(int16_t)clip.x, (int16_t)clip.y, (int16_t)(clip.x + clip.width),
                     (int16_t)(clip.y + clip.height)};
    Shape fill = {bounds, SHAPE_FILL, SHAPE_SOLID, 0, draw->view->clear};
    chunk_add(chunk, fill, sizeof fill);
}

static const TnColor *first_texel(const RenderImage *image, TnPixelRect source) {
    INVARIANT(source.width > 0 && (uint32_t)(source.x + source.width) <= image->width);
    INVARIANT(source.height > 0 && (uint32_t)(source.y + source.height) <= image->height);
    return image->levels[0].texels + (size_t)source.y * image->width + source.x;
}

/* `texels` stretch between the subpixels `from` and `to`; the pixels `first` to `end` show. */
static inline Walk walk_of(int32_t from, int32_t to, int32_t texels, int32_t first, int32_t end) {
    INVARIANT(from != to && first < end);
    double step = (double)texels * (ONE_TEXEL * SUBPIXELS) / (to - from);
    double start = (first + 0.5 - (double)from / SUBPIXELS) * step;
    Walk walk = {(int32_t)(start + NEAREST_BIAS * ONE_TEXEL), 0};
    if (end - first > 1) {
        /* Rounded up, so that drift never undoes the bias. */
        walk.step = (int32_t)step + ((int32_t)step < step);
    }
    return walk;
}

/* A step is off by under one unit, which adds up where few texels cover many pixels. This is
 * whether a texel's edge may move by over an eighth of a pixel. */
static inline bool drifts(Walk walk, int32_t from, int32_t to, int32_t texels, int32_t pixels) {
    if (pixels * 8 <= abs(walk.step) || pixels == 1 || texels == 1) {
        return false;
    }
    double step = (double)texels * (ONE_TEXEL * SUBPIXELS) / (to - from);
    return (walk.step - step) * pixels * 8 > fabs(step);
}

static inline int32_t texel_at(Walk walk, int32_t pixel, int32_t last) {
    return least_of((walk.at + pixel * walk.step) >> 16, last);
}

static inline void add_speck(Chunk *chunk, const Box *box) {
    Speck *speck = chunk_add(chunk, box->shape, sizeof *speck);
    if (!speck) {
        return;
    }
    Bounds bounds = box->shape.bounds;
    bool wide = bounds.right - bounds.left == 2;
    bool tall = bounds.bottom - bounds.top == 2;
    const TnColor *upper = box->texels + texel_at(box->v, 0, box->last_row) * box->stride;
    const TnColor *lower = box->texels + texel_at(box->v, 1, box->last_row) * box->stride;
    int32_t left = texel_at(box->u, 0, box->last_column);
    int32_t right = texel_at(box->u, 1, box->last_column);
    const TnColor none = {0};
    speck->shape.kind = SHAPE_SPECK;
    speck->texels[0][0] = upper[left];
    speck->texels[0][1] = wide ? upper[right] : none;
    speck->texels[1][0] = tall ? lower[left] : none;
    speck->texels[1][1] = wide && tall ? lower[right] : none;
}

static inline bool is_one_to_one(Walk walk, int32_t pixels, int32_t last) {
    return walk.step == ONE_TEXEL && (walk.at >> 16) + pixels - 1 <= last;
}

/* As Walk promises, both ends lie in the source or on the texel just past it. */
TN_MAYBE_UNUSED static bool stays_in_source(Walk walk, int32_t pixels, int32_t last) {
    int64_t end = walk.at + (int64_t)(pixels - 1) * walk.step;
    return walk.at >= 0 && end >= 0 && walk.at >> 16 <= last + 1 && end >> 16 <= last + 1;
}

static inline void add_box(Chunk *chunk, const RenderImage *image, TnPixelRect source, Box box) {
    int32_t width = box.shape.bounds.right - box.shape.bounds.left;
    int32_t height = box.shape.bounds.bottom - box.shape.bounds.top;
    INVARIANT(stays_in_source(box.u, width, box.last_column));
    INVARIANT(stays_in_source(box.v, height, box.last_row));
    if (width <= 2 && height <= 2) {
        add_speck(chunk, &box);
        return;
    }
    box.shape.kind = SHAPE_BOX;
    if (is_one_to_one(box.u, width, box.last_column) &&
        is_one_to_one(box.v, height, box.last_row)) {
        box.shape.flags |= SHAPE_ONE_TO_ONE;
    }
    Box *added =
        trim_box(chunk, image, source, &box) ? chunk_add(chunk, box.shape, sizeof box) : NULL;
    if (added) {
        box.shape = added->shape;
        *added = box;
    }
}

/* Whether texels and pixels line up along one axis, so that filtering changes nothing. */
static bool lines_up(int32_t from, int32_t to, int32_t texels) {
    return texels == 1 || (from % SUBPIXELS == 0 && abs(to - from) == texels * SUBPIXELS);
}

/* False if the sprite needs filtering or finer steps, and so a polygon. */
static inline bool add_upright(Chunk *chunk, const Draw *draw, const RenderQuad *quad,
                               TnPixelRect source, TnColor color) {
    Snapped from = snap(tn_vec2(quad->center.x - quad->across.x, quad->center.y - quad->down.y));
    Snapped to = snap(tn_vec2(quad->center.x + quad->across.x, quad->center.y + quad->down.y));
    const RenderImage *image = draw->image;
    if (image && !(draw->batch.style & TN_STYLE_NEAREST) &&
        !(lines_up(from.x, to.x, source.width) && lines_up(from.y, to.y, source.height))) {
        return false;
    }
    bool solid = color.a == 255 && (!image || image->opaque);
    Shape shape = {.kind = SHAPE_FILL, .flags = solid ? SHAPE_SOLID : 0, .color = color};
    if (!bound_corners((Snapped[]){from, to}, 2, draw->batch.clip, &shape.bounds)) {
        return true;
    }
    if (!image) {
        chunk_add(chunk, shape, sizeof shape);
        return true;
    }
    Bounds bounds = shape.bounds;
    Walk u = walk_of(from.x, to.x, source.width, bounds.left, bounds.right);
    Walk v = walk_of(from.y, to.y, source.height, bounds.top, bounds.bottom);
    if (drifts(u, from.x, to.x, source.width, bounds.right - bounds.left) ||
        drifts(v, from.y, to.y, source.height, bounds.bottom - bounds.top)) {
        return false;
    }
    add_box(chunk, image, source,
            (Box){shape, first_texel(image, source), (int32_t)image->width,
                  (uint16_t)(source.width - 1), (uint16_t)(source.height - 1), u, v});
    return true;
}

/* `corners` may wind either way. Null if the polygon draws nothing. */
static Polygon *add_polygon(Chunk *chunk, const Draw *draw, const Snapped corners[4], Shape shape) {
    int64_t area = doubled_area(corners[0], corners[1], corners[3]);
    if (!area || !bound_corners(corners, 4, draw->batch.clip, &shape.bounds)) {
        return NULL;
    }
    shape.kind = SHAPE_POLYGON;
    shape.flags |= draw->batch.style & TN_STYLE_NEAREST ? SHAPE_NEAREST : 0;
    shape.flags |= draw->batch.style & TN_STYLE_MULTIPLY ? SHAPE_MULTIPLIES : 0;
    size_t bytes = shape.flags & SHAPE_SHADED ? sizeof(Polygon) : offsetof(Polygon, colors);
    Polygon *polygon = chunk_add(chunk, shape, bytes);
    if (!polygon) {
        return NULL;
    }
    wind_clockwise(corners, area, polygon->corners);
    polygon->texels = NULL;
    if (shape.color.a == 255 && !(shape.flags & SHAPE_MULTIPLIES)) {
        Bounds in = shape.bounds;
        chunk->hiding_area += (uint64_t)((in.right - in.left) * (in.bottom - in.top) / 2);
    }
    return polygon;
}

/* `uv` is where in the source, from 0 to 1, the corners of `weights` lie. */
static void map_texels(Polygon *polygon, const RenderImage *image, TnPixelRect source,
                       Weights weights, const TnVec2 uv[3]) {
    float width = (float)source.width;
    float height = (float)source.height;
    float shift = polygon->shape.flags & SHAPE_NEAREST ? NEAREST_BIAS : -0.5F;
    polygon->texels = first_texel(image, source);
    polygon->stride = (int32_t)image->width;
    polygon->last_texel = tn_vec2(width - 1, height - 1);
    polygon->u = plane_through(weights, uv[0].x * width, uv[1].x * width, uv[2].x * width);
    polygon->v = plane_through(weights, uv[0].y * height, uv[1].y * height, uv[2].y * height);
    polygon->u.at += shift;
    polygon->v.at += shift;
}

static void add_quad(Chunk *chunk, const Draw *draw, const RenderQuad *quad, TnPixelRect source,
                     TnColor color) {
    Snapped corners[4];
    snap_quad(quad, corners);
    Polygon *polygon = add_polygon(chunk, draw, corners, (Shape){.color = color});
    if (polygon && draw->image) {
        map_texels(polygon, draw->image, source, weights_of(corners[0], corners[1], corners[3]),
                   (const TnVec2[]){{0, 0}, {1, 0}, {0, 1}});
    }
}

void setup_sprites(Chunk *chunk, const Draw *draw, uint32_t first, uint32_t count) {
    const RenderImage *image = draw->image;
    bool multiplies = draw->batch.style & TN_STYLE_MULTIPLY;
    const TnRenderSprite *sprites = (const TnRenderSprite *)draw->batch.items + first;
    for (const TnRenderSprite *sprite = sprites; sprite < sprites + count; sprite++) {
        RenderQuad quad;
        TnPixelRect source = {0, 0, 1, 1};
        if (image) {
            source = render_sprite_source(sprite, image->width, image->height, image->placeholder);
        }
        if (!sprite->color.a || !source.width || !source.height ||
            !render_sprite_quad(draw->view->to_pixels, sprite, &quad)) {
            continue;
        }
        TnColor color = paint_of(sprite->color, draw->batch.style);
        bool upright = quad.across.y == 0 && quad.down.x == 0;
        if (!upright || multiplies || !add_upright(chunk, draw, &quad, source, color)) {
            add_quad(chunk, draw, &quad, source, color);
        }
    }
}

static void add_triangle(Chunk *chunk, const Draw *draw, const TnRenderVertex vertices[3]) {
    Snapped corners[4];
    if (!snap_triangle(draw->view->to_pixels, vertices, corners)) {
        return;
    }
    TnColor colors[3];
    for (int i = 0; i < 3; i++) {
        colors[i] = paint_of(vertices[i].color, draw->batch.style);
    }
    bool shaded = memcmp(colors, colors + 1, 2 * sizeof *colors) != 0;
    Shape shape = {.flags = shaded ? SHAPE_SHADED : 0, .color = colors[0]};
    Polygon *polygon = add_polygon(chunk, draw, corners, shape);
    if (!polygon) {
        return;
    }
    Weights weights = weights_of(corners[0], corners[1], corners[2]);
    if (shaded) {
        shade_between(polygon->colors, weights, colors);
    }
    if (draw->image) {
        TnPixelRect whole = {0, 0, (int32_t)draw->image->width, (int32_t)draw->image->height};
        map_texels(polygon, draw->image, whole, weights,
                   (const TnVec2[]){vertices[0].uv, vertices[1].uv, vertices[2].uv});
    }
}

void setup_triangles(Chunk *chunk, const Draw *draw, uint32_t first, uint32_t count) {
    const TnRenderVertex *vertices = draw->batch.items;
    for (size_t i = first; i < (size_t)first + count; i++) {
        add_triangle(chunk, draw, vertices + 3 * i);
    }
}
