/* 2D things over a point of the 3D world, and bars. */
#include "../placed.h"
#include "solid.h"

bool overheads_point(TnInstance *self, TnEntity entity, const TnOverhead *overhead, TnVec2 *point) {
    TnVec3 above = tn_vec3_add(tn_mat4_column(drawn_matrix(self, entity), 3), overhead->offset);
    if (!views3_project(self, &above, point)) {
        return false;
    }
    *point = tn_vec2_add(*point, overhead->shift);
    return true;
}

static float level_of(const TnInstance *self, TnEntity entity, const TnBar *bar) {
    if (!bar->pool.id) {
        return confine(bar->value, 0, 1);
    }
    TnEntity owner =
        tn_has(self->world, entity, TN_ID(TnCaster)) ? entity : parent_of(self, entity);
    TnPoolLevel level =
        tn_pool_level(self->abilities, self->world, owner, tn_name_text(self->host, bar->pool));
    return level.max > 0 ? confine((float)(level.value / level.max), 0, 1) : 0;
}

static void draw_bar(TnInstance *self, TnEntity entity, const TnBar *bar) {
    const TnOverhead *overhead = TN_GET(self->world, entity, TnOverhead);
    TnVec2 center = overhead ? tn_vec2(0, 0) : drawn_transform(self, entity).position;
    float level = level_of(self, entity, bar);
    if (bar->hidden || (bar->hide_full && level >= 1) ||
        (overhead && !overheads_point(self, entity, overhead, &center))) {
        return;
    }
    Brush brush = {
        {.depth = depth_of(overhead ? TN_SPACE_SCREEN : TN_SPACE_WORLD, bar->layer, false)},
        affine_scaling(1, center)};
    float rim = bar->size.y / 7;
    TnRect whole = {-bar->size.x / 2, -bar->size.y / 2, bar->size.x, bar->size.y};
    TnRect filled = {whole.x + rim, whole.y + rim, (whole.width - 2 * rim) * level,
                     whole.height - 2 * rim};
    shape_box(self, &brush, whole, 0, 0, bar->background);
    if (level > 0) {
        shape_box(self, &brush, filled, 0, 0, color_or_white(bar->color));
    }
}

void overheads_draw_bars(TnInstance *self) {
    TN_EACH(batch, self->world, TN_READ(TnBar)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            draw_bar(self, batch->entities[i], &TN_READS(batch, TnBar)[i]);
        }
    }
}
