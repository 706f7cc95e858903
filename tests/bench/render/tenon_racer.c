#include "../bench.h"
#include "crowd.h"
#include "race.h"
#include "shaders.h"

typedef struct Tenon {
    Stage *stage;
    TnRenderBatch batch;
    Crowd crowd;
} Tenon;

static TnRenderBatch begin_meshes(Stage *stage, const Workload *workload) {
    float aspect = (float)FRAME_WIDTH / FRAME_HEIGHT;
    stage->views[0].camera_3d = perspective_from((TnVec3){0, 0, 9}, 0, aspect, 0.5F, 50);
    stage_light(stage, (TnRenderLight){TN_LIGHT_AMBIENT, WHITE, .intensity = 0.1F});
    stage_light(stage, (TnRenderLight){TN_LIGHT_DIRECTIONAL, WHITE, 0.7F, 0, {1, -2, -2}});
    stage_light(stage, (TnRenderLight){TN_LIGHT_POINT, WHITE, 2, 10, {3, -1, 4}});
    return (TnRenderBatch){TN_BATCH_MESHES, workload->count, workload->instances,
                           prop_tiles(stage, 256, 256, 16), .mesh = prop_sphere(stage, 25, 40)};
}

static void *open_tenon(const Workload *workload, const char *renderer) {
    Stage *stage = stage_try(renderer, "mounts: ['" SOURCE_DIR "/tests/bench/render']");
    if (!stage) {
        return NULL;
    }
    Tenon *tenon = calloc(1, sizeof *tenon);
    bench_check(tenon, "out of memory");
    tenon->stage = stage;
    stage_begin(stage, FRAME_WIDTH, FRAME_HEIGHT);
    if (workload->scenery == SHADOWS) {
        crowd_stage(stage, &tenon->crowd, workload->count, 1024);
        return tenon;
    }
    stage_view(stage, (TnRenderView){.clear = BACKGROUND});
    if (workload->scenery == MESHES) {
        tenon->batch = begin_meshes(stage, workload);
    } else if (workload->scenery == EFFECT) {
        tenon->batch = (TnRenderBatch){TN_BATCH_SPRITES, workload->count, workload->sprites,
                                       prop_tiles(stage, FRAME_WIDTH, FRAME_HEIGHT, 16),
                                       .material = &prop_material(stage, "effect.glsl")->is};
    } else {
        tenon->batch =
            (TnRenderBatch){TN_BATCH_SPRITES, workload->count, workload->sprites, prop_disc(stage),
                            .style = workload->scenery == ROTATED ? 0 : TN_STYLE_NEAREST};
    }
    stage->views[0].batches = &tenon->batch;
    stage->views[0].batch_count = 1;
    return tenon;
}

static void draw_tenon(void *state, const Workload *workload) {
    Stage *stage = ((Tenon *)state)->stage;
    stage->frame.time = workload->seconds;
    crowd_pose(&((Tenon *)state)->crowd, workload->seconds);
    stage_draw(stage);
}

static void read_tenon(void *state, TnColor *pixels) {
    const TnRender *render = ((Tenon *)state)->stage->render;
    bench_check(tn_render_read(render, pixels, FRAME_WIDTH, FRAME_HEIGHT, NULL) == TN_OK,
                "reading Tenon's frame");
}

static void close_tenon(void *state) {
    stage_close(((Tenon *)state)->stage);
    free(state);
}

Racer tenon_racer(const char *name, const char *renderer) {
    return (Racer){name, open_tenon, draw_tenon, read_tenon, close_tenon, renderer};
}
