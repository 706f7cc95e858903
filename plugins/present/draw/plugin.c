/* The descriptor, the frame's hooks, and the entries of tenon.draw/1. */
#include "ability_rules.h"
#include "draw_plugin.h"
#include "hook_order.h"
#include "lights/lights.h"
#include "motion/clips.h"
#include "motion/cover.h"
#include "motion/shake.h"
#include "particles/particles.h"
#include "shadow_walls.h"
#include "solid/solid.h"

#include <tenon/fade.h>
#include <tenon/plugin.h>
#include <tenon/states.h>

static void draw_sprites(TnInstance *self, const TnPen *pen, TnAsset image,
                         const TnRenderSprite *sprites, uint32_t count) {
    Brush brush;
    if (sprites && brush_of_pen(self, pen, &brush)) {
        brush.ink.image = image;
        TnRenderSprite *out = canvas_sprites(self, &brush.ink, count);
        if (out) {
            memcpy(out, sprites, count * sizeof *out);
        }
    }
}

static void draw_triangles(TnInstance *self, const TnPen *pen, TnAsset image,
                           const TnRenderVertex *vertices, uint32_t count) {
    Brush brush;
    count -= count % 3;
    if (vertices && brush_of_pen(self, pen, &brush)) {
        brush.ink.image = image;
        TnRenderVertex *out = canvas_vertices(self, &brush.ink, count);
        if (out) {
            memcpy(out, vertices, count * sizeof *out);
        }
    }
}

static void draw_line(TnInstance *self, const TnPen *pen, TnVec2 from, TnVec2 to, float thickness,
                      TnColor color) {
    Brush brush;
    if (brush_of_pen(self, pen, &brush)) {
        shape_line(self, &brush, from, to, thickness, color);
    }
}

static void draw_box(TnInstance *self, const TnPen *pen, TnRect rect, float radius, float thickness,
                     TnColor color) {
    Brush brush;
    if (brush_of_pen(self, pen, &brush)) {
        shape_box(self, &brush, rect, radius, thickness, color);
    }
}

static void draw_arc(TnInstance *self, const TnPen *pen, TnVec2 center, float radius,
                     float thickness, float start, float sweep, TnColor color) {
    Brush brush;
    if (brush_of_pen(self, pen, &brush)) {
        shape_arc(self, &brush, center, radius, thickness, start, sweep, color);
    }
}

static void draw_text(TnInstance *self, const TnPen *pen, const char *text, TnVec2 position,
                      const TnTextStyle *style, TnColor color) {
    Brush brush;
    if (brush_of_pen(self, pen, &brush)) {
        brush.place.origin = position;
        text_draw(self, &brush, text, style, color);
    }
}

static void get_info(TnInstance *self, TnDrawInfo *out) {
    const Views *views = &self->views;
    const View *screen = &views->spaces[TN_SPACE_SCREEN];
    float unit = views->spaces[TN_SPACE_WINDOW].to_pixels.x.x;
    TnPixelRect area = views->in_window;
    TnDrawInfo info = {.size = sizeof info,
                       .scale = screen->to_pixels.x.x,
                       .screen = views->screen,
                       .visible = views->spaces[TN_SPACE_WORLD].visible,
                       .width = views->window.width,
                       .height = views->window.height,
                       .screen_in_window = {(float)area.x / unit, (float)area.y / unit,
                                            (float)area.width / unit, (float)area.height / unit},
                       .visible_on_screen = views->seen_on_screen};
    tn_descriptor_write(out, &info, sizeof info);
}

static TnResult place_cameras(TnInstance *self, TnError *error) {
    (void)error;
    cameras_place(self);
    solid_place(self, tn_time(self->host)->frame ? (float)tn_time(self->host)->delta : 0);
    return TN_OK;
}

static bool pick(TnInstance *self, const TnRay *ray, TnPicked *picked) {
    return picking_find(self, ray, (TnEntity){0}, false, picked);
}

/* Before any system can overwrite a component, and with it the stamp that was restored. */
static TnResult before_systems(TnInstance *self, TnError *error) {
    (void)error;
    self->main_thread = os_thread_id();
    stamps_follow_restore(self);
    game_clock_follow_restore(&self->clock, self->world);
    return TN_OK;
}

static TnResult before_tick(TnInstance *self, TnError *error) {
    self->in_tick = true;
    return before_systems(self, error);
}

static TnResult after_tick(TnInstance *self, TnError *error) {
    (void)error;
    self->in_tick = false;
    game_clock_follow(&self->clock, self->world);
    cameras_tick(self);
    shake_tick(self);
    particles_after_tick(self);
    return TN_OK;
}

static TnResult finish_frame(TnInstance *self, TnError *error) {
    canvas_open(self);
    stamps_follow_restore(self);
    targets_gather(self);
    views3_place(self);
    entities_draw(self);
    overheads_draw_bars(self);
    particles_draw(self);
    lights_draw(self);
    self->tilemaps = NULL;
    solid_draw(self);
    cover_draw(self);
    check_transforms(self);
    return submit_frame(self, error);
}

static bool fits_a_grid(float side) {
    return side >= 1 && side <= TN_MAX_FRAME_SIDE - SLIDE_MARGIN && side == floorf(side);
}

static TnResult read_config(TnInstance *self, TnError *error) {
    const TnHost *host = self->host;
    const TnYaml *node = tn_config(host, "window.logical");
    float size[2] = {0, 0};
    tn_yaml_get_floats(host, node, size, 2, NULL);
    if ((size[0] != 0 || size[1] != 0) && !(size[0] >= 1 && size[1] >= 1)) {
        tn_yaml_fail(host, node, error,
                     "both sides of window.logical must be at least 1; [0, 0] follows the window");
        return error->code = TN_BAD_CONFIG;
    }
    bool pixel_perfect = tn_config_bool(host, "window.pixel_perfect");
    if (pixel_perfect && !(fits_a_grid(size[0]) && fits_a_grid(size[1]))) {
        tn_yaml_fail(host, tn_config(host, "window.pixel_perfect"), error,
                     "window.pixel_perfect needs a window.logical such as [320, 180], of whole "
                     "numbers from 1 to %d",
                     TN_MAX_FRAME_SIDE - SLIDE_MARGIN);
        return error->code = TN_BAD_CONFIG;
    }
    self->pixel_perfect = pixel_perfect;
    self->models.mouse.is_captured = tn_config_bool(host, "window.capture");
    self->logical = tn_vec2(size[0], size[1]);
    self->integer_scale = tn_config_bool(host, "window.integer_scale");
    return fonts_check_config(host, error);
}

static void config_changed(TnInstance *self, const char *key) {
    TnError error;
    bool fonts = strncmp(key, "text.", strlen("text.")) == 0;
    if ((fonts || strncmp(key, "window.", strlen("window.")) == 0) &&
        read_config(self, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
    if (fonts) {
        canvas_open(self);
        text_free(self);
    }
}

static TnResult add_types(TnInstance *self, TnError *error) {
    const TnTypeDesc *const types[] = {
        TN_DESC(TnSprite),     TN_DESC(TnShape),   TN_DESC(TnText),         TN_DESC(TnCamera),
        TN_DESC(TnCamera3),    TN_DESC(TnModel),   TN_DESC(TnLight),        TN_DESC(TnShake),
        TN_DESC(TnLoneShake_), TN_DESC(TnFraming), TN_DESC(TnFollowPlayer), TN_DESC(TnPlayer),
        TN_DESC(TnParallax),   TN_DESC(TnFade),    TN_DESC(TnShading),      TN_DESC(TnPost),
        TN_DESC(TnTarget)};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(tn_ecs_add_type(self->ecs, types[i], error));
    }
    TN_TRY(stamps_setup(self, error));
    TN_TRY(particles_setup(self, error));
    TN_TRY(lights_setup(self, error));
    TN_TRY(targets_setup(self, error));
    TN_TRY(clips_setup(self, error));
    TN_TRY(solid_setup(self, error));
    return animation_setup(self);
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->main_thread = os_thread_id();
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->world = tn_ecs_world(self->ecs);
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->scene = tn_host_lookup(host, TN_SCENE);
    self->window = tn_host_lookup(host, TN_WINDOW);
    self->render = tn_host_lookup(host, TN_RENDER);
    self->codec = tn_host_lookup(host, TN_IMAGE_CODEC);
    self->jobs = tn_host_lookup(host, TN_JOBS);
    self->abilities = tn_host_lookup(host, TN_ABILITIES);
    self->ability_rules = tn_host_lookup(host, ABILITY_RULES);
    TN_TRY(read_config(self, error));
    TN_TRY(add_types(self, error));
    self->input = tn_host_lookup(host, TN_INPUT);
    tn_input_set_pointer_map(self->input, cameras_map_pointer);
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_PLACE_CAMERAS, place_cameras, error));
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, 0, check_world, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_PREPARE_DRAWING, before_tick, error));
    TN_TRY(tn_host_hook(host, TN_AT_UPDATE, UPDATE_PREPARE_DRAWING, before_systems, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_MOVE_CAMERAS, after_tick, error));
    TN_TRY(tn_host_hook(host, TN_AT_RENDER, RENDER_PLACE_CAMERAS, place_cameras, error));
    TN_TRY(tn_host_hook(host, TN_AT_RENDER, RENDER_SUBMIT_FRAME, finish_frame, error));
    return tn_host_hook(host, TN_AT_FINISH, FINISH_TAKE_SCREENSHOT, submit_screenshot, error);
}

static TnResult start(TnInstance *self, TnError *error) {
    cameras_place(self);
    return meshes_add_built_in(self, error);
}

static void stop(TnInstance *self) {
    text_free(self);
    discs_release(self);
    particles_free(self);
    lights_free(self);
    sky_release(self);
    meshes_release_built_in(self);
}

static void teardown(TnInstance *self) {
    text_free(self);
    canvas_free(&self->canvas);
    sorter_free(&self->sorter);
    materials_free(&self->materials);
    solids_free(&self->models);
    clip_library_free(&self->clips);
    map_free(&self->warned);
    map_free(&self->stamps.of_entity);
    entities_free(self);
    map_free(&self->targets.numbers);
    frame_free(&self->frame);
    ARRAY_FREE(self->capture.pixels);
}

static const TnDrawTable table = {.size = sizeof table,
                                  .sprites = draw_sprites,
                                  .triangles = draw_triangles,
                                  .line = draw_line,
                                  .box = draw_box,
                                  .arc = draw_arc,
                                  .text = draw_text,
                                  .measure = text_measure,
                                  .info = get_info,
                                  .convert = cameras_convert,
                                  .capture = submit_capture,
                                  .camera_views = cameras_list_views,
                                  .model = models_draw_one,
                                  .billboard = billboards_draw_one,
                                  .ray = views3_ray,
                                  .project = views3_project,
                                  .pick = pick};

static void offer_walls(TnInstance *self, const struct TnTilemaps *maps) {
    self->tilemaps = maps;
}

static const ShadowWallsTable walls_table = {.size = sizeof walls_table, .offer = offer_walls};

TN_PLUGIN("draw", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, info), TN_NEED(TN_STATES, TnStatesTable, add),
                   TN_NEED(TN_ASSETS, TnAssetsTable, edit),
                   TN_NEED(TN_IMAGE_CODEC, TnImageCodecTable, write_png),
                   TN_NEED(TN_SCENE, TnSceneTable, drawn_matrices),
                   TN_NEED(TN_WINDOW, TnWindowTable, info), TN_NEED(TN_RENDER, TnRenderTable, draw),
                   TN_BARE_NEED(TN_FILES), TN_BARE_NEED(TN_JOBS), TN_OPTIONAL_NEED(TN_INPUT),
                   TN_OPTIONAL_NEED(TN_ABILITIES), TN_OPTIONAL_NEED(ABILITY_RULES)),
          TN_PROVIDES(TN_PROVIDE(TN_DRAW, &table), TN_PROVIDE(SHADOW_WALLS, &walls_table)),
          TN_KEYS({.key = "screenshot",
                   .help = "saves the last frame",
                   .flag = "screenshot FILE.png",
                   .kind = TN_CONFIG_TEXT},
                  {.key = "window.logical",
                   .initial = "[0, 0]",
                   .help = "the screen's size, scaled to fit the window; [0, 0] follows the window",
                   .kind = TN_CONFIG_PAIR,
                   .max = TN_MAX_COORDINATE},
                  {.key = "window.integer_scale",
                   .initial = "false",
                   .help = "enlarges window.logical by whole numbers only, for pixel art",
                   .kind = TN_CONFIG_BOOL},
                  {.key = "window.pixel_perfect",
                   .initial = "false",
                   .help = "draws at the size of window.logical, and enlarges those pixels",
                   .kind = TN_CONFIG_BOOL},
                  {.key = "text.font",
                   .help = "the default font's file; without one it is DejaVu Sans",
                   .kind = TN_CONFIG_TEXT},
                  {.key = "text.system_fonts",
                   .initial = "true",
                   .help = "draws what the game's fonts lack in one that is installed",
                   .kind = TN_CONFIG_BOOL},
                  {.key = "text.fallbacks",
                   .initial = "[]",
                   .help = "font files to try, in order, for characters that a font lacks"}),
          .setup = setup, .teardown = teardown, .start = start, .stop = stop,
          .config_changed = config_changed);
