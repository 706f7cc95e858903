/* Running the passes of `post`, and making the blurred copies that they ask for. */
#include "draw_plugin.h"

enum { MOST_BLUR_LEVELS = 9 };

#define WIDEST_SPREAD 1.7F

static void warn_of_too_many_passes(TnInstance *self) {
    if (first_warning(self, "passes", 0)) {
        tn_log(self->host, TN_LOG_WARNING,
               "a picture has at most %d passes of `post`; the others are left out", MOST_PASSES);
    }
}

/* A pass whose shader is loading, or has failed, is left out. */
static void add_passes(TnInstance *self, Filter *filter, TnEntity entity, const TnPost *post) {
    uint32_t count = 0;
    const TnShading *passes = TN_LIST_ITEMS(self->world, post->passes, TnShading, &count);
    if (!count || !features_allow(self, TN_FEATURE_TARGETS)) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        Recipe recipe = materials_recipe(self, &passes[i], entity);
        recipe.scale = filter->scale;
        uint32_t material = materials_make(self, &recipe);
        if (!material || material == MATERIAL_LOADING) {
            continue;
        }
        if (filter->count == MOST_PASSES) {
            warn_of_too_many_passes(self);
            return;
        }
        filter->materials[filter->count++] = material;
    }
}

Filter post_of_camera(TnInstance *self, TnEntity camera, float scale) {
    Filter filter = {.scale = scale};
    const TnPost *post = camera.id ? TN_GET(self->world, camera, TnPost) : NULL;
    if (post) {
        add_passes(self, &filter, camera, post);
    }
    return filter;
}

void post_antialias(TnInstance *self, Filter *filter) {
    if (filter->count == MOST_PASSES || !features_allow(self, TN_FEATURE_TARGETS)) {
        return;
    }
    uint32_t material =
        materials_make(self, &(Recipe){.shader = tn_asset(self->assets, "tenon/antialias")});
    if (material && material != MATERIAL_LOADING) {
        memmove(filter->materials + 1, filter->materials, filter->count * sizeof material);
        filter->materials[0] = material;
        filter->count++;
    }
}

/* Of the entities that filter this picture, the one with the least id above `after`. Rows move
 * about in the world, so their order would not do. */
static TnEntity next_filterer(const TnInstance *self, TnAsset target, TnEntity after) {
    TnEntity next = {0};
    TN_EACH(batch, self->world, TN_READ(TnPost), TN_READ_OPTIONAL(TnTarget), TN_WITHOUT(TnCamera),
            TN_WITHOUT(TnCamera3)) {
        const TnTarget *targets = TN_READS(batch, TnTarget);
        for (uint32_t i = 0; i < batch->count; i++) {
            uint64_t id = batch->entities[i].id;
            bool filters_it = (targets ? targets[i].image.id : 0) == target.id;
            if (filters_it && id > after.id && (!next.id || id < next.id)) {
                next.id = id;
            }
        }
    }
    return next;
}

Filter post_of_picture(TnInstance *self, TnAsset target, float scale) {
    Filter filter = {.scale = scale};
    TnEntity entity = next_filterer(self, target, (TnEntity){0});
    for (uint32_t i = 0; entity.id && i < MOST_PASSES; i++) {
        add_passes(self, &filter, entity, TN_GET(self->world, entity, TnPost));
        entity = next_filterer(self, target, entity);
    }
    if (entity.id) {
        warn_of_too_many_passes(self);
    }
    return filter;
}

static void stretch_over(TnInstance *self, uint32_t sheet, Area area, uint32_t material) {
    TnRect place = {0, 0, (float)area.rect.width, (float)area.rect.height};
    /* A plain copy is of the same size, and so needs no filtering. */
    frame_show_sheet(self, sheet, area, place, material ? 0 : TN_STYLE_NEAREST, material);
}

/* How a blur is made: by halving the picture `levels` times and doubling it again, with the samples
 * of each step `spread` texels apart. This is Marius Bjørge's dual filtering. */
typedef struct Pyramid {
    uint32_t levels;
    float spread;
} Pyramid;

/* The variances of the steps add up, and each level's texels count four times as much as those of
 * the last. The fewest levels that reach the wanted variance leave the spread to make up the rest,
 * so that the blur grows smoothly with its radius. */
static Pyramid plan_pyramid(float deviation) {
    Pyramid plan = {0};
    float least = 0; /* the variance with no spread */
    do {
        plan.levels++;
        least = 4 * least + 1;
        float for_each_spread = least / 2 + (least - 1) * 4 / 3;
        plan.spread = tn_sqrt(fmaxf(deviation * deviation - least, 0) / for_each_spread);
    } while (plan.spread > WIDEST_SPREAD && plan.levels < MOST_BLUR_LEVELS);
    plan.spread = fminf(plan.spread, WIDEST_SPREAD);
    return plan;
}

static uint32_t blur_step(TnInstance *self, const char *shader, float spread, float threshold) {
    TnShaderValue values[] = {tn_shader_number(self->host, "spread", spread),
                              tn_shader_number(self->host, "threshold", threshold)};
    Recipe recipe = {tn_asset(self->assets, shader), values, .value_count = threshold > 0 ? 2 : 1};
    return materials_make(self, &recipe);
}

static bool is_ready(uint32_t material) {
    return material && material != MATERIAL_LOADING;
}

/* Draws `from` on a new sheet of its size at that level. `from` is given back, unless it is
 * `input`. The result is 0 if the frame has no room, or `from` is 0. */
static uint32_t resample(TnInstance *self, Area input, uint32_t from, uint32_t level,
                         uint32_t material) {
    if (!from) {
        return 0;
    }
    int32_t width = ((input.rect.width - 1) >> level) + 1;
    int32_t height = ((input.rect.height - 1) >> level) + 1;
    uint32_t sheet = frame_borrow_sheet(self, width, height);
    if (sheet) {
        stretch_over(self, from, frame_whole_sheet(self, sheet), material);
    }
    if (from != input.sheet) {
        frame_return_sheet(&self->frame, from);
    }
    return sheet;
}

/* A borrowed sheet of half the size, or `input` itself if there is nothing to do. 0 if the blur
 * cannot be made now. `radius` is in pixels, and is twice the standard deviation. */
static uint32_t blur(TnInstance *self, Area input, float radius, float threshold) {
    if (!(radius >= 1) && !(threshold > 0)) {
        return input.sheet;
    }
    Pyramid plan = plan_pyramid(confine(radius, 0, TN_MAX_FRAME_SIDE) / 2);
    uint32_t first = blur_step(self, "tenon/internal/shrink", plan.spread, threshold);
    uint32_t shrink = blur_step(self, "tenon/internal/shrink", plan.spread, 0);
    uint32_t grow = blur_step(self, "tenon/internal/grow", plan.spread, 0);
    if (!is_ready(first) || !is_ready(shrink) || !is_ready(grow)) {
        return 0;
    }
    uint32_t sheet = input.sheet;
    for (uint32_t level = 1; level <= plan.levels; level++) {
        sheet = resample(self, input, sheet, level, level == 1 ? first : shrink);
    }
    for (uint32_t level = plan.levels - 1; level >= 1; level--) {
        sheet = resample(self, input, sheet, level, grow);
    }
    return sheet;
}

/* A pass that asks for a blur that cannot be made passes its input on as it is. */
static void run_pass(TnInstance *self, uint32_t material, float scale, Area input, Area output) {
    if (!materials_lacks_image(self, material, "blurred")) {
        stretch_over(self, input.sheet, output, material);
        return;
    }
    uint32_t blurred = blur(self, input, scale * materials_float(self, material, "radius", 0),
                            materials_float(self, material, "threshold", 0));
    if (!blurred) {
        stretch_over(self, input.sheet, output, 0);
        return;
    }
    TnAsset image = self->frame.sheets[blurred - 1].image;
    stretch_over(self, input.sheet, output, materials_with_image(self, material, "blurred", image));
    if (blurred != input.sheet) {
        frame_return_sheet(&self->frame, blurred);
    }
}

Area post_begin(TnInstance *self, const Filter *filter, Area area) {
    uint32_t sheet =
        filter->count ? frame_borrow_sheet(self, area.rect.width, area.rect.height) : 0;
    return sheet ? frame_whole_sheet(self, sheet) : area;
}

/* The last pass draws in place only if that is a whole sheet, so that in every pass PIXEL and
 * TARGET_SIZE are those of the picture. */
void post_end(TnInstance *self, const Filter *filter, Area drawn, Area area) {
    if (drawn.sheet == area.sheet) {
        return;
    }
    bool is_whole = same_area(area.rect, frame_whole_sheet(self, area.sheet).rect);
    for (uint32_t i = 0; i < filter->count; i++) {
        bool in_place = is_whole && i + 1 == filter->count;
        Area output = in_place ? area : post_begin(self, filter, area);
        run_pass(self, filter->materials[i], filter->scale, drawn, output);
        frame_return_sheet(&self->frame, drawn.sheet);
        if (output.sheet == area.sheet) {
            return;
        }
        drawn = output;
    }
    stretch_over(self, drawn.sheet, area, 0);
    frame_return_sheet(&self->frame, drawn.sheet);
}
