/* Scenes of TN_FEATURE_SURFACES on which backends must agree. */
#include "crowd.h"
#include "scenes.h"

#include <tenon/math3.h>

static Crowd crowd;

static void shadows(Stage *stage) {
    crowd_stage(stage, &crowd, 9, 256);
}

static void spot_and_fog(Stage *stage) {
    crowd_stage(stage, &crowd, 4, 64);
    stage_light(stage, (TnRenderLight){TN_LIGHT_POINT, tn_color(0xff8040ff), 4, 8, {-2, 3, 1}});
    crowd.lamps[1] = (TnRenderLamp){{0.6F, -0.8F, 0}, .inner = 0.95F, .outer = 0.85F};
    crowd.lighting.flags = 0;
    crowd.lighting.fog = tn_color(0x8090c0e0);
    crowd.lighting.fog_start = 3;
    crowd.lighting.fog_end = 8;
}

/* A row of spheres with no maps and a row with all four, from smooth metal to rough. */
static void finishes(Stage *stage) {
    enum { ROW = 4 };
    static TnRenderSurface surfaces[2 * ROW];
    static const TnRenderLighting lighting = {sizeof lighting,
                                              TN_LIGHTING_PHYSICAL,
                                              .eye = {0, 0, 4.5F},
                                              .sky = {0.3F, 0.4F, 0.7F},
                                              .ground = {0.2F, 0.1F, 0},
                                              .exposure = 0.8F,
                                              .tone_map = TN_TONE_MAP_FILMIC};
    float aspect = (float)RICH_WIDTH / RICH_HEIGHT;
    stage_view(stage, (TnRenderView){.lighting = &lighting,
                                     .camera_3d = perspective_from(lighting.eye, 0, aspect, 1, 9)});
    stage_light(stage, (TnRenderLight){TN_LIGHT_DIRECTIONAL, WHITE, 1, 0, {1, -1, -1}});
    stage_light(stage, (TnRenderLight){TN_LIGHT_POINT, GREEN, 2, 6, {2, 0, 2}});
    TnRenderBatch batch = {.mesh = prop_sphere(stage, 16, 24)};
    TnAsset tiles = prop_tiles(stage, 32, 32, 8);
    TnAsset bumps = prop_image(stage, 2, "WBBW");
    for (int i = 0; i < 2 * ROW; i++) {
        float column = (float)(i % ROW);
        TnFinish finish = tn_plain_finish();
        if (i >= ROW) {
            finish = (TnFinish){{tiles, bumps, tiles, tiles},
                                {0.3F, 0, 0},
                                .normal_scale = 0.3F,
                                .occlusion = 0.7F};
        }
        finish.metallic = 1 - column / 3;
        finish.roughness = 0.3F + column / 5;
        surfaces[i] = (TnRenderSurface){sizeof surfaces[i], .finish = finish};
        batch.surface = &surfaces[i];
        TnVec3 at = {1.7F * (column - 1.5F), i < ROW ? 0.9F : -0.9F, 0};
        stage_mesh(stage, batch, placed(at, tn_vec3(0.8F, 0.8F, 0.8F), 0.3F, column),
                   tn_color(0xe0c090ff));
    }
}

const RichScene rich_surface_scenes[] = {
    {"shadows", shadows}, {"spot-and-fog", spot_and_fog}, {"finishes", finishes}, {0}};
