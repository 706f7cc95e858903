#include "scenes.h"

#include <tenon/math3.h>

#define ASPECT ((float)RICH_WIDTH / RICH_HEIGHT)
#define SLATE tn_color(0x203040ff)

typedef struct Scatter {
    uint32_t count;
    float least_size, most_size;
    float most_rotation;
    uint8_t alpha;
} Scatter;

static TnVec2 random_point(Stage *stage) {
    float x = stage_random(stage, -20, RICH_WIDTH + 20);
    return tn_vec2(x, stage_random(stage, -20, RICH_HEIGHT + 20));
}

static TnRenderSprite *scatter(Stage *stage, TnRenderBatch batch, Scatter how) {
    TnRenderSprite *sprites = stage_batch(stage, batch, TN_BATCH_SPRITES, how.count);
    for (uint32_t i = 0; i < how.count; i++) {
        sprites[i].center = random_point(stage);
        sprites[i].size.x =
            stage_random(stage, how.least_size, how.most_size) * (i % 5 ? 1.0F : -1.0F);
        sprites[i].size.y =
            stage_random(stage, how.least_size, how.most_size) * (i % 7 ? 1.0F : -1.0F);
        sprites[i].rotation = stage_random(stage, -how.most_rotation, how.most_rotation);
        sprites[i].color = stage_random_color(stage, how.alpha);
    }
    return sprites;
}

static void upright(Stage *stage) {
    stage_view(stage, (TnRenderView){.clear = SLATE});
    TnRenderBatch tiles = {.image = prop_tiles(stage, 23, 17, 3), .style = TN_STYLE_NEAREST};
    TnRenderBatch disc = {.image = prop_disc(stage), .style = TN_STYLE_NEAREST};
    scatter(stage, tiles, (Scatter){40, 3, 90, 0, 255});
    scatter(stage, PLAIN, (Scatter){20, 1, 60, 0, 140});
    scatter(stage, disc, (Scatter){60, DISC_SIDE, DISC_SIDE, 0, 200});
    scatter(stage, tiles, (Scatter){3000, 0.5F, 2.5F, 0, 230});
}

static void turned(Stage *stage) {
    stage_view(stage, (TnRenderView){.clear = SLATE});
    TnAsset tiles = prop_tiles(stage, 32, 32, 4);
    scatter(stage, (TnRenderBatch){.image = tiles, .style = TN_STYLE_NEAREST},
            (Scatter){25, 20, 90, 7, 255});
    TnRenderSprite *sprites =
        scatter(stage, (TnRenderBatch){.image = tiles}, (Scatter){40, 8, 70, 7, 220});
    for (uint16_t i = 0; i < 40; i++) {
        sprites[i] = with_source(sprites[i], i % 20, i % 13, 1 + i % 11, 1 + i % 17);
    }
    scatter(stage, (TnRenderBatch){.image = tiles}, (Scatter){10, 8, 70, 0, 255});
    scatter(stage, PLAIN, (Scatter){30, 0.5F, 30, 7, 255});
}

/* Deep enough that a backend which skips hidden pixels does so, and runs out of room for it. */
static void crowd(Stage *stage) {
    TnRenderBatch disc = {.image = prop_disc(stage)};
    TnRenderBatch glow = {.image = disc.image, .style = TN_STYLE_ADDITIVE};
    TnRenderBatch left = {.image = disc.image, .clip = {0, 0, 100, RICH_HEIGHT}};
    for (int i = 0; i < 6; i++) {
        scatter(stage, disc, (Scatter){120, 16, 64, 7, 255});
        scatter(stage, glow, (Scatter){20, 16, 64, 7, 200});
        scatter(stage, PLAIN, (Scatter){6, 4, 50, 0, i % 2 ? 255 : 100});
        scatter(stage, (TnRenderBatch){.image = disc.image, .style = TN_STYLE_NEAREST},
                (Scatter){400, 1, 6, 0, 255});
    }
    scatter(stage, left, (Scatter){400, 30, 64, 7, 120});
}

static void triangles(Stage *stage) {
    stage_view(stage, (TnRenderView){.clear = SLATE});
    TnAsset tiles = prop_tiles(stage, 16, 16, 4);
    const TnRenderBatch batches[] = {{.image = tiles},
                                     {.image = tiles, .style = TN_STYLE_NEAREST},
                                     {.clip = {30, 20, 170, 150}},
                                     {.style = TN_STYLE_ADDITIVE}};
    for (uint32_t batch = 0; batch < TN_COUNT(batches); batch++) {
        TnRenderVertex *vertices = stage_batch(stage, batches[batch], TN_BATCH_TRIANGLES, 15);
        for (int i = 0; i < 15; i++) {
            vertices[i].position = random_point(stage);
            vertices[i].uv.x = stage_random(stage, -0.3F, 1.3F);
            vertices[i].uv.y = stage_random(stage, -0.3F, 1.3F);
            vertices[i].color = stage_random_color(stage, i % 2 && batch < 3 ? 255 : 60);
        }
    }
}

static void split_screen(Stage *stage) {
    TnRenderBatch tiles = {.image = prop_tiles(stage, 16, 16, 4)};
    const TnRenderView views[] = {
        {{0, 0, 150, 203}, SLATE, .camera_2d = {0.4F, 0.3F, -0.3F, 0.4F, 50, 20}},
        {{151, 0, 150, 203}, tn_color(0x402020ff), .camera_2d = {2, 0, 0.7F, 2, -300, -100}},
        {{110, 130, 90, 90}, .camera_2d = {-0.25F, 0, 0, 0.25F, 85, 5}}};
    for (uint32_t i = 0; i < TN_COUNT(views); i++) {
        stage_view(stage, views[i]);
        scatter(stage, tiles, (Scatter){60, 15, 50, i == 2 ? 0 : 3, 240});
    }
}

static void add_lights(Stage *stage) {
    stage_light(stage, (TnRenderLight){TN_LIGHT_AMBIENT, tn_color(0xc0d0ffff), .intensity = 0.1F});
    stage_light(stage, (TnRenderLight){TN_LIGHT_DIRECTIONAL, WHITE, 0.7F, 0, {1, -2, -1}});
    stage_light(stage, (TnRenderLight){TN_LIGHT_POINT, tn_color(0xff8040ff), 3, 4, {1, 1, 2}});
}

static void add_spheres(Stage *stage, TnRenderBatch batch, uint32_t count, uint8_t alpha) {
    TnRenderInstance *instances = stage_batch(stage, batch, TN_BATCH_MESHES, count);
    for (uint32_t i = 0; i < count; i++) {
        TnVec2 place = random_point(stage);
        TnVec3 at = {place.x / 40 - 3.7F, stage_random(stage, 0, 1), place.y / 30 - 4};
        TnVec3 scale = {stage_random(stage, 0.3F, 0.9F), 0.6F, 0.5F};
        instances[i].transform = placed(at, scale, (float)i, place.x);
        instances[i].color = stage_random_color(stage, alpha);
    }
}

/* The floor runs past the camera, and out of the frame on every side. */
/* The floor has `side` by `side` squares. On a device with few subpixels, the texture of one huge
 * square shifts by a part of a pixel, which only a scene with little floor in sight can bear. */
static void begin_room(Stage *stage, TnMat4 camera, int side) {
    stage_view(stage, (TnRenderView){.clear = SLATE, .camera_3d = camera});
    add_lights(stage);
    TnRenderBatch floor = {.mesh = prop_square(stage, 30 / (float)side),
                           .image = prop_tiles(stage, 64, 64, 16)};
    TnVec3 size = {60 / (float)side, 60 / (float)side, 1};
    TnMat4 middle = placed((TnVec3){0}, size, -TN_PI / 2, 0.4F);
    float first = (float)(1 - side) / 2;
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            TnVec3 at =
                tn_mat4_point(middle, (TnVec3){first + (float)column, first + (float)row, 0});
            stage_mesh(stage, floor, placed(at, size, -TN_PI / 2, 0.4F), WHITE);
        }
    }
}

static void lit_room(Stage *stage) {
    begin_room(stage, perspective_from((TnVec3){0, 2.5F, 6}, 0.3F, ASPECT, 0.2F, 50), 1);
    TnRenderBatch spheres = {.mesh = prop_sphere(stage, 16, 24)};
    add_spheres(stage, spheres, 8, 255);
    spheres.image = prop_tiles(stage, 50, 21, 5);
    add_spheres(stage, spheres, 12, 255);
}

static void orthographic(Stage *stage) {
    begin_room(stage, orthographic_from((TnVec3){0, 6, 6}, 0.8F, tn_vec2(3 * ASPECT, 3), 20), 1);
    TnRenderBatch spheres = {.mesh = prop_sphere(stage, 5, 7),
                             .image = prop_tiles(stage, 8, 8, 1),
                             .style = TN_STYLE_NEAREST};
    add_spheres(stage, spheres, 12, 255);
}

static void materials(Stage *stage) {
    begin_room(stage, perspective_from((TnVec3){0, 2, 5}, 0.35F, ASPECT, 0.2F, 50), 5);
    TnAsset sphere = prop_sphere(stage, 12, 16);
    TnAsset disc = prop_disc(stage);
    const TnRenderBatch batches[] = {
        {.mesh = sphere, .style = TN_STYLE_UNLIT},
        {.mesh = sphere, .image = disc, .style = TN_STYLE_CUTOUT | TN_STYLE_TWO_SIDED},
        {.mesh = sphere, .style = TN_STYLE_TRANSLUCENT | TN_STYLE_TWO_SIDED},
        {.mesh = sphere, .image = disc, .style = TN_STYLE_ADDITIVE | TN_STYLE_UNLIT}};
    for (uint32_t i = 0; i < TN_COUNT(batches); i++) {
        add_spheres(stage, batches[i], 6, i < 2 ? 255 : 130);
    }
    scatter(stage, (TnRenderBatch){.image = disc}, (Scatter){8, 20, 30, 3, 200});
}

/* The near plane cuts through spheres, whose insides then show. */
static void near_plane(Stage *stage) {
    stage_view(stage, (TnRenderView){{10, 5, 280, 190},
                                     SLATE,
                                     .camera_3d = perspective_from((TnVec3){0, 0.6F, 2}, 0.1F,
                                                                   ASPECT, 1.5F, 6)});
    add_lights(stage);
    TnRenderBatch spheres = {.mesh = prop_sphere(stage, 10, 14),
                             .image = prop_tiles(stage, 32, 32, 4),
                             .style = TN_STYLE_TWO_SIDED};
    add_spheres(stage, spheres, 30, 255);
}

const RichScene rich_scenes[] = {{"upright", upright},
                                 {"turned", turned},
                                 {"crowd", crowd},
                                 {"triangles", triangles},
                                 {"split-screen", split_screen},
                                 {"lit-room", lit_room},
                                 {"orthographic", orthographic},
                                 {"materials", materials},
                                 {"near-plane", near_plane},
                                 {0}};
