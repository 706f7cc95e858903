#include "canvas.h"

#include <math.h>

/* The first sample at or past a pixel position, kept between `least` and `most`. */
static int first_sample(double position, double step, int least, int most) {
    return (int)fmin(fmax(ceil(position / step - 0.5), least), most);
}

Window canvas_cut(const Canvas *canvas, Window window, double left, double top, double right,
                  double bottom) {
    return (Window){first_sample(left, canvas->step_x, window.left, window.right),
                    first_sample(top, canvas->step_y, window.top, window.bottom),
                    first_sample(right, canvas->step_x, window.left, window.right),
                    first_sample(bottom, canvas->step_y, window.top, window.bottom)};
}

/* Each corner's weight over w is x * edge[0] + y * edge[1] + edge[2], times a common factor. This
 * holds behind the camera too, so nothing needs clipping. */
typedef struct Triangle {
    const Corner *corners;
    double edges[3][3];
    bool back;
} Triangle;

/* False outside the triangle. An edge belongs to it if that edge is on its left or top. */
static bool weigh(const Triangle *triangle, double x, double y, double weights[3]) {
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        const double *edge = triangle->edges[i];
        weights[i] = x * edge[0] + y * edge[1] + edge[2];
        inside &= weights[i] > 0 || (weights[i] == 0 && (edge[0] != 0 ? edge[0] : edge[1]) > 0);
    }
    return inside;
}

static double value_at(const Triangle *triangle, const double weights[3], int value) {
    const Corner *corners = triangle->corners;
    return (weights[0] * corners[0].values[value] + weights[1] * corners[1].values[value] +
            weights[2] * corners[2].values[value]) /
           (weights[0] + weights[1] + weights[2]);
}

/* How many texels lie between `values` and the sample at (x, y). */
static double texels_to(const Triangle *triangle, const Texture *texture, const double *values,
                        double x, double y) {
    double weights[3];
    weigh(triangle, x, y, weights);
    return hypot((value_at(triangle, weights, U) - values[U]) * texture->levels[0].width,
                 (value_at(triangle, weights, V) - values[V]) * texture->levels[0].height);
}

static double share_of(const TnRenderLight *light, const double *position, const double *normal) {
    if (light->kind == TN_LIGHT_AMBIENT) {
        return 1;
    }
    bool point = light->kind == TN_LIGHT_POINT;
    const double vector[3] = {light->vector.x, light->vector.y, light->vector.z};
    double facing = 0;
    double square = 0;
    double normal_square = 0;
    for (int i = 0; i < 3; i++) {
        double towards = point ? vector[i] - position[i] : -vector[i];
        facing += towards * normal[i];
        square += towards * towards;
        normal_square += normal[i] * normal[i];
    }
    double reach = point ? fmax(0, 1 - square / light->range / light->range) : 1;
    double share = fmax(0, facing / sqrt(square * normal_square)) * reach * reach;
    return light->kind <= TN_LIGHT_POINT ? share : 0;
}

static void apply_lights(const TnRenderView *view, const double *values, Rgba *color) {
    double sums[3] = {0};
    for (uint32_t i = 0; i < view->light_count && i < TN_MAX_LIGHTS; i++) {
        const TnRenderLight *light = &view->lights[i];
        double power = light->intensity * share_of(light, values + POSITION, values + NORMAL);
        const double channels[3] = {light->color.r, light->color.g, light->color.b};
        for (int c = 0; c < 3; c++) {
            sums[c] += fmax(0, power * pow(channels[c] / 255, 2));
        }
    }
    for (int c = 0; c < 3; c++) {
        color->c[c] *= (float)sqrt(fmin(sums[c], 1e12));
    }
}

static void blend(Sample *sample, Rgba color, uint32_t style) {
    float kept = style & TN_STYLE_ADDITIVE ? 1 : 1 - color.c[3];
    for (int c = 0; c < 3; c++) {
        sample->color.c[c] = fminf(1, fminf(1, color.c[c]) + sample->color.c[c] * kept);
    }
}

static void paint_mesh(const Brush *brush, Sample *sample, double depth, const double *values,
                       Rgba color) {
    uint32_t style = brush->batch->style;
    if (style & TN_STYLE_CUTOUT) {
        if (color.c[3] < 0.5F) {
            return;
        }
        for (int c = 0; c < 4; c++) {
            color.c[c] /= color.c[3];
        }
    }
    if (!(style & TN_STYLE_UNLIT)) {
        apply_lights(brush->view, values, &color);
    }
    if (!(style & (TN_STYLE_TRANSLUCENT | TN_STYLE_ADDITIVE))) {
        color.c[3] = 1;
        sample->depth = depth;
    }
    blend(sample, color, style);
}

static void paint(Canvas *canvas, const Brush *brush, const Triangle *triangle, int column,
                  int row) {
    Sample *sample = &canvas->samples[(size_t)row * (size_t)canvas->width + (size_t)column];
    double x = (column + 0.5) * canvas->step_x;
    double y = (row + 0.5) * canvas->step_y;
    double weights[3];
    if (!weigh(triangle, x, y, weights)) {
        return;
    }
    const Corner *at = triangle->corners;
    double depth = (weights[0] * at[0].z + weights[1] * at[1].z + weights[2] * at[2].z) /
                   (weights[0] * at[0].w + weights[1] * at[1].w + weights[2] * at[2].w);
    bool mesh = brush->batch->kind == TN_BATCH_MESHES;
    if (mesh && !(depth >= 0 && depth <= sample->depth)) {
        return;
    }
    double values[VALUES];
    for (int i = 0; i < VALUES; i++) {
        values[i] = value_at(triangle, weights, i) * (i >= NORMAL && triangle->back ? -1 : 1);
    }
    bool nearest = brush->batch->style & TN_STYLE_NEAREST;
    Rgba color;
    if (mesh) {
        double stride = fmax(texels_to(triangle, brush->texture, values, x + canvas->step_x, y),
                             texels_to(triangle, brush->texture, values, x, y + canvas->step_y));
        color = texture_repeated(brush->texture, values[U], values[V], log2(stride), nearest);
    } else {
        color = texture_clamped(brush->texture, values[U], values[V], brush->source, nearest);
    }
    for (int c = 0; c < 4; c++) {
        color.c[c] *= (float)values[COLOR + c];
    }
    if (mesh) {
        paint_mesh(brush, sample, depth, values, color);
    } else {
        blend(sample, color, brush->batch->style);
    }
}

static Window window_around(const Canvas *canvas, Window window, const Corner corners[3]) {
    double left = INFINITY;
    double top = INFINITY;
    double right = -INFINITY;
    double bottom = -INFINITY;
    for (const Corner *corner = corners; corner < corners + 3; corner++) {
        if (corner->w <= 0) {
            return corners[0].z < 0 && corners[1].z < 0 && corners[2].z < 0 ? (Window){0} : window;
        }
        left = fmin(left, corner->x / corner->w);
        top = fmin(top, corner->y / corner->w);
        right = fmax(right, corner->x / corner->w);
        bottom = fmax(bottom, corner->y / corner->w);
    }
    return canvas_cut(canvas, window, left, top, right, bottom);
}

void canvas_triangle(Canvas *canvas, const Brush *brush, const Corner corners[3]) {
    Triangle triangle = {.corners = corners};
    double(*edges)[3] = triangle.edges;
    for (int i = 0; i < 3; i++) {
        const Corner *a = &corners[(i + 1) % 3];
        const Corner *b = &corners[(i + 2) % 3];
        edges[i][0] = a->y * b->w - a->w * b->y;
        edges[i][1] = a->w * b->x - a->x * b->w;
        edges[i][2] = a->x * b->y - a->y * b->x;
    }
    double area = corners->x * edges[0][0] + corners->y * edges[0][1] + corners->w * edges[0][2];
    triangle.back = area > 0;
    bool culls =
        brush->batch->kind == TN_BATCH_MESHES && !(brush->batch->style & TN_STYLE_TWO_SIDED);
    if (area == 0 || !isfinite(area) || (triangle.back && culls)) {
        return;
    }
    for (int i = 0; i < 9 && area < 0; i++) {
        edges[i / 3][i % 3] *= -1;
    }
    Window window = window_around(canvas, brush->window, corners);
    for (int row = window.top; row < window.bottom; row++) {
        for (int column = window.left; column < window.right; column++) {
            paint(canvas, brush, &triangle, column, row);
        }
    }
}
