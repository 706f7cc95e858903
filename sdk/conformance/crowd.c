#include "crowd.h"

#include <math.h>
#include <tenon/math3.h>

#define SUN_TIP 0.9F

/* Two units tall, with a waist. Each vertex follows the two joints on either side of its height. */
static TnAsset prop_figure(Stage *stage) {
    TnMesh *mesh = with_extras(stage, make_sphere(stage, 25, 40));
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        TnVec3 *at = &mesh->vertices[i].position;
        float width = 0.36F + 0.12F * tn_cos(7 * at->y);
        *at = tn_vec3(at->x * width, at->y + 1, at->z * width);
        float level = tn_clamp(at->y / 2, 0, 0.999F) * (CROWD_JOINTS - 1);
        uint8_t below = (uint8_t)level;
        float share = level - (float)below;
        mesh->extras[i] = (TnMeshExtra){.color = {255, (uint8_t)(120 + 9 * below), 255, 255},
                                        .joints = {below, (uint8_t)(below + 1)},
                                        .weights = {1 - share, share}};
    }
    return stage_put_mesh(stage, mesh);
}

void crowd_pose(Crowd *crowd, float seconds) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        float bend = 0.5F * tn_sin(3 * seconds + (float)i) / CROWD_JOINTS;
        for (int j = 0; j < CROWD_JOINTS; j++) {
            crowd->joints[i][j] = placed((TnVec3){0}, tn_vec3(1, 1, 1), bend * (float)j, 0);
        }
    }
}

static void add_figures(Stage *stage, const Crowd *crowd, TnRenderBatch batch) {
    uint32_t row = (uint32_t)ceilf(sqrtf((float)crowd->count));
    for (uint32_t i = 0; i < crowd->count; i++) {
        uint32_t rank = i / row;
        float middle = (float)(row - 1) / 2;
        TnVec3 at = {2.2F * ((float)(i % row) - middle), 0, 1.5F * (middle - (float)rank)};
        batch.surface = &crowd->surfaces[i];
        stage_mesh(stage, batch, placed(at, tn_vec3(1, 1, 1), 0, (float)i),
                   stage_random_color(stage, 255));
    }
}

void crowd_stage(Stage *stage, Crowd *crowd, uint32_t count, int32_t map_side) {
    static const TnRenderLighting depths = {.size = sizeof depths, .flags = TN_LIGHTING_DEPTHS};
    stage_require(count <= CROWD_MOST, "too large a crowd");
    float reach = 1.3F * sqrtf((float)count);
    TnVec3 sun = {0, -tn_sin(SUN_TIP), -tn_cos(SUN_TIP)};
    crowd->count = count;
    crowd->lamps[0] = (TnRenderLamp){.shadow_count = 1};
    crowd->shadow = (TnRenderShadow){orthographic_from(tn_vec3_scale(sun, -2 * reach), SUN_TIP,
                                                       tn_vec2(reach, reach), 4 * reach),
                                     {0, 0, map_side, map_side},
                                     2 * reach / (float)map_side};
    crowd->lighting =
        (TnRenderLighting){sizeof crowd->lighting,
                           TN_LIGHTING_PHYSICAL,
                           crowd->lamps,
                           &crowd->shadow,
                           stage_target(stage, (uint32_t)map_side, (uint32_t)map_side),
                           1,
                           .eye = {0, 1.2F * reach, 0.9F * reach},
                           .sky = {0.2F, 0.25F, 0.35F},
                           .ground = {0.1F, 0.08F, 0.05F},
                           .exposure = 1};
    for (uint32_t i = 0; i < count; i++) {
        crowd->surfaces[i] =
            (TnRenderSurface){sizeof(TnRenderSurface), .finish = tn_plain_finish(),
                              .joints = crowd->joints[i], .joint_count = CROWD_JOINTS};
        crowd->surfaces[i].finish.roughness = 0.6F;
    }
    TnRenderBatch figure = {.mesh = prop_figure(stage), .image = prop_tiles(stage, 128, 128, 16)};
    stage_view(stage, (TnRenderView){.target = stage->frame.target_count,
                                     .lighting = &depths,
                                     .camera_3d = crowd->shadow.camera_3d});
    add_figures(stage, crowd, figure);

    float aspect = (float)stage->frame.width / (float)stage->frame.height;
    stage_view(stage, (TnRenderView){.clear = tn_color(0x182028ff),
                                     .lighting = &crowd->lighting,
                                     .camera_3d = perspective_from(crowd->lighting.eye, 0.98F,
                                                                   aspect, 0.5F, 9 * reach)});
    stage_light(stage, (TnRenderLight){TN_LIGHT_DIRECTIONAL, WHITE, 0.9F, 0, sun});
    add_figures(stage, crowd, figure);
    TnRenderBatch floor = {.mesh = prop_square(stage, 4), .image = figure.image};
    stage_mesh(stage, floor, placed((TnVec3){0}, tn_vec3(2 * reach, 2 * reach, 1), -TN_PI / 2, 0),
               WHITE);
    crowd_pose(crowd, 0);
}
