/* Scenes of TN_FEATURE_SURFACES whose pixels follow from the rules. */
#include "scenes.h"

#include <tenon/math3.h>

static TnRenderSurface surfaces[3];

static TnRenderSurface *plain_surface(int index) {
    surfaces[index] = (TnRenderSurface){sizeof(TnRenderSurface), .finish = tn_plain_finish()};
    return &surfaces[index];
}

static void wrapping(Stage *stage) {
    static const uint32_t ways[] = {0, TN_SAMPLE_CLAMP_U, TN_SAMPLE_MIRROR_U};
    stage_view(stage, (TnRenderView){.camera_3d = pixel_camera(stage)});
    TnRenderBatch batch = {.mesh = prop_square(stage, 2),
                           .image = prop_image(stage, 2, "RG"),
                           .style = TN_STYLE_UNLIT | TN_STYLE_NEAREST};
    for (int i = 0; i < 3; i++) {
        plain_surface(i)->finish.sampling = ways[i];
        batch.surface = &surfaces[i];
        stage_mesh(stage, batch, square_at(0, (float)(2 - i), 4, 1, -5), WHITE);
    }
}

/* The square's right edge follows, by a half, a joint that has moved 4 pixels on. */
static void skin(Stage *stage) {
    static TnMat4 joints[2];
    joints[0] = tn_mat4_identity();
    joints[1] = placed(tn_vec3(4, 0, 0), tn_vec3(1, 1, 1), 0, 0);
    TnMesh *mesh = with_extras(stage, make_square(stage, 1));
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float share = mesh->vertices[i].position.x > 0 ? 0.5F : 0;
        mesh->extras[i] =
            (TnMeshExtra){.color = YELLOW, .joints = {0, 1}, .weights = {1 - share, share}};
    }
    TnRenderSurface *surface = plain_surface(0);
    surface->joints = joints;
    surface->joint_count = 2;
    stage_view(stage, (TnRenderView){.camera_3d = pixel_camera(stage)});
    TnRenderBatch batch = {
        .mesh = stage_put_mesh(stage, mesh), .style = TN_STYLE_UNLIT, .surface = surface};
    stage_mesh(stage, batch, square_at(1, 0, 2, 1, -5), tn_color(0xff00ffff));
}

/* The caster is only in the map, whose texels are an eighth of a pixel. */
static void shadow(Stage *stage) {
    static const TnRenderLighting depths = {.size = sizeof depths, .flags = TN_LIGHTING_DEPTHS};
    static const TnRenderLamp lamp = {.shadow_count = 1};
    static TnRenderShadow map;
    static TnRenderLighting lighting;
    map = (TnRenderShadow){
        orthographic_from(tn_vec3(2, 0, 0), 0, tn_vec2(4, 4), 10), {0, 0, 64, 64}, 0.125F};
    lighting = (TnRenderLighting){sizeof lighting, 0, &lamp, &map, stage_target(stage, 64, 64), 1,
                                  .exposure = 1};
    TnRenderBatch batch = {.mesh = prop_square(stage, 1)};
    stage_view(stage, (TnRenderView){.target = 1, .camera_3d = map.camera_3d, .lighting = &depths});
    stage_mesh(stage, batch, square_at(1, 1, 2, 1, -2), WHITE);
    stage_view(stage, (TnRenderView){.camera_3d = pixel_camera(stage), .lighting = &lighting});
    stage_light(stage, (TnRenderLight){TN_LIGHT_DIRECTIONAL, WHITE, 1, 0, {0, 0, -1}});
    stage_mesh(stage, batch, square_at(0, 0, 4, 2, -5), RED);
    stage_mesh(stage, batch, square_at(2, 1, 1, 1, -1), GREEN);
}

/* Half-way into the fog, past its end, and with a surface that takes none. */
static void fog(Stage *stage) {
    static const TnRenderLighting lighting = {sizeof lighting, .eye = {0.5F, 0.5F, 0},
                                              .exposure = 1,   .fog = {0, 0, 255, 255},
                                              .fog_start = 2,  .fog_end = 6};
    stage_view(stage, (TnRenderView){.camera_3d = pixel_camera(stage), .lighting = &lighting});
    TnRenderBatch batch = {.mesh = prop_square(stage, 1), .style = TN_STYLE_UNLIT};
    stage_mesh(stage, batch, square_at(0, 0, 1, 1, -4), RED);
    stage_mesh(stage, batch, square_at(1, 0, 1, 1, -7), RED);
    plain_surface(0)->flags = TN_SURFACE_NO_FOG;
    batch.surface = &surfaces[0];
    stage_mesh(stage, batch, square_at(2, 0, 1, 1, -7), RED);
}

const ExactScene surface_scenes[] = {{"wrapping", wrapping, .picture = "RGRG RGGG RGGR"},
                                     {"skin", skin, .picture = ".RRRR."},
                                     {"shadow", shadow, .picture = "R.GR RRRR"},
                                     {"fog", fog, "0BR", {0x800080}, 1},
                                     {0}};
