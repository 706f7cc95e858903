/* The draw plugin. Calls and entities are recorded on a canvas, as runs of sprites or triangles.
 * At the end of the render stage the runs are sorted, and handed to the renderer once per view. */
#ifndef DRAW_PLUGIN_H
#define DRAW_PLUGIN_H

#include "canvas.h"
#include "frame.h"
#include "game_clock.h"
#include "map.h"
#include "materials.h"
#include "motion/clip_library.h"
#include "os/thread.h"
#include "post.h"
#include "shelf.h"
#include "solid/models.h"
#include "sort.h"
#include "targets.h"
#include "views.h"

#include <stdatomic.h>
#include <tenon/abilities.h>
#include <tenon/camera.h>
#include <tenon/camera_effects.h>
#include <tenon/config.h>
#include <tenon/ecs.h>
#include <tenon/input.h>
#include <tenon/jobs.h>
#include <tenon/log.h>
#include <tenon/math3.h>
#include <tenon/model.h>
#include <tenon/text.h>
#include <tenon/time.h>
#include <tenon/window.h>

typedef struct StagedFigure {
    Affine place;
    const TnShape *shape; /* one of these three */
    const TnText *text;
    const TnParallax *parallax;
    uint32_t sprite; /* with a parallax, the index of the staged one */
    uint32_t material;
} StagedFigure;

enum { DISC_SIZES = 64 };

typedef struct Discs {
    TnAsset sheet; /* made by the first small circle */
    uint16_t left[DISC_SIZES], top[DISC_SIZES];
} Discs;

typedef struct Stamps {
    Map of_entity; /* to the stamp, shifted over a bit for each kind of component that it has */
    uint64_t last;
    uint64_t restores;
} Stamps;

/* What the renderer said that it can draw. */
typedef struct Features {
    uint64_t generation; /* of its slot */
    uint32_t flags;
    bool known, warned;
} Features;

typedef struct Capture {
    ARRAY(TnColor) pixels;
    TnImage image;
} Capture;

struct TnInstance {
    const TnHost *host;
    const TnEcs *ecs;
    const TnWorld *world;
    const TnAssets *assets;
    const TnScene *scene;
    const TnInput *input;
    const TnWindow *window;
    const TnRender *render;
    const TnImageCodec *codec;
    const TnJobs *jobs;
    const TnAbilities *abilities;
    const struct AbilityRules *ability_rules;
    const struct TnTilemaps *tilemaps; /* offered for one frame; otherwise null */

    TnVec2 logical; /* zero to follow the window */
    bool integer_scale, pixel_perfect;
    bool out_of_memory; /* ends the run at the end of the frame */
    Map warned;
    uint32_t warned_of_2d, warned_of_3d; /* for warn_of_wrong_transforms */
    OsThreadId main_thread;
    bool in_tick;
    atomic_bool warned_of_stage;

    GameClock clock;
    ClipLibrary clips;
    Views views;
    Canvas canvas;
    Features features;
    Materials materials;
    Sorter sorter;
    Discs discs;
    Stamps stamps;
    Shelf moving;
    Scenery scenery;
    ARRAY(StagedFigure) staged_figures;
    Models models;
    struct Particles *particles;   /* made by the first emitter or burst */
    struct Lights *lights;         /* made by the first 2D light */
    struct Typesetter *typesetter; /* made by the first text */
    Targets targets;
    Frame frame;
    Capture capture;
};

/* Notes an allocation that failed, and passes its result on. */
static inline bool allocated(TnInstance *self, bool success) {
    self->out_of_memory |= !success;
    return success;
}

/* Whether this is the first time that a warning about `subject` is due. */
static inline bool first_warning(TnInstance *self, const char *what, uint64_t subject) {
    uint64_t key = (tn_hash(what) ^ subject * TN_FNV_PRIME) | 1;
    return !map_get(&self->warned, key) && allocated(self, map_put(&self->warned, key, 1));
}

/* Zero while the image loads. */
static inline TnVec2 size_of_image(const TnInstance *self, TnAsset asset) {
    const TnImage *image = tn_image_get(self->assets, asset);
    return image ? tn_vec2((float)image->width, (float)image->height) : tn_vec2(0, 0);
}

/* How the space of an ink is seen. */
static inline const View *view_of_ink(const TnInstance *self, const Ink *ink) {
    uint32_t space = depth_space(ink->depth);
    return space == SPACE_TARGET ? &self->targets.all[ink->camera - 1].view
                                 : &self->views.spaces[space];
}

/* canvas.c */
/* False, after an error, in a tick or off the main thread. */
bool canvas_may_draw(TnInstance *self);
/* False, after a warning, for a pen that cannot be used. */
bool brush_of_pen(TnInstance *self, const TnPen *pen, Brush *brush);

/* features.c. `feature` is a TN_FEATURE_ flag. */
bool features_has(TnInstance *self, uint32_t feature);
/* The same for a feature that the game uses, so it warns once of a renderer that lacks it. */
bool features_allow(TnInstance *self, uint32_t feature);
/* Where the renderer cannot multiply, turns the canvas's runs that do into translucent black. */
void features_replace_multiply(TnInstance *self);

/* cameras.c */
TnPixelRect cameras_viewport(const View *backdrop, TnRect fractions);
void cameras_place(TnInstance *self);
void cameras_tick(TnInstance *self);
uint32_t cameras_list_views(TnInstance *self, TnRect *visible, uint32_t capacity);
TnVec2 cameras_convert(TnInstance *self, TnVec2 point, uint32_t to_space);
TnVec2 cameras_map_pointer(TnInstance *self, uint32_t conversion, TnVec2 point);

/* grid.c. These do nothing without `window.pixel_perfect`. */
void grid_fit(TnInstance *self, Views *views);
void grid_snap_cameras(const TnInstance *self, Views *views);
/* Pixels of the grid to a unit of a space; 0 if the space does not lie square on the grid. */
float grid_density(const Views *views, uint32_t space);
TnVec2 grid_snap(TnVec2 point, float density);
void grid_snap_sprites(TnInstance *self);

/* shapes.c */
void shape_line(TnInstance *self, const Brush *brush, TnVec2 from, TnVec2 to, float thickness,
                TnColor color);
void shape_box(TnInstance *self, const Brush *brush, TnRect rect, float radius, float thickness,
               TnColor color);
void shape_arc(TnInstance *self, const Brush *brush, TnVec2 center, float radius, float thickness,
               float start, float sweep, TnColor color);
void shape_draw(TnInstance *self, const Brush *brush, const TnShape *shape);

/* discs.c. False, with nothing drawn, for a circle that is too large or is stretched. */
bool discs_draw(TnInstance *self, const Brush *brush, TnVec2 center, float radius, float pixel,
                TnColor color);
void discs_release(TnInstance *self);

/* text.c */
void text_draw(TnInstance *self, const Brush *brush, const char *text, const TnTextStyle *style,
               TnColor color);
TnVec2 text_measure(TnInstance *self, const char *text, const TnTextStyle *style);
void text_begin_frame(TnInstance *self);
void text_free(TnInstance *self);

/* fonts.c */
TnResult fonts_check_config(const TnHost *host, TnError *error);
void fonts_check_files(TnInstance *self);

/* stamps.c */
TnResult stamps_setup(TnInstance *self, TnError *error);
void stamps_follow_restore(TnInstance *self);
uint64_t stamps_find(TnInstance *self, TnEntity entity);

/* scenery.c */
/* Finds this frame's scenery, and empties the shelf if that has gone stale. */
void scenery_review(TnInstance *self);
bool scenery_has(const Scenery *scenery, const TnBatch *batch);
void scenery_note_image(TnInstance *self, TnAsset image, TnVec2 size);
void scenery_free(Scenery *scenery);

/* staging.c. Fills and sorts the shelves. */
void staging_run(TnInstance *self);

/* entities.c */
void entities_draw(TnInstance *self);
void entities_free(TnInstance *self);

/* animation.c */
TnResult animation_setup(TnInstance *self);
TnRect animation_cell(const TnAnimation *animation, TnRect sheet, uint32_t frame);

/* compose.c */
void compose_frame(TnInstance *self);

/* submit.c */
TnResult submit_frame(TnInstance *self, TnError *error);
TnResult submit_capture(TnInstance *self, const TnImage **image, TnError *error);
TnResult submit_screenshot(TnInstance *self, TnError *error);

/* check.c */
void check_transforms(TnInstance *self);
TnResult check_world(TnInstance *self, TnError *error);

#endif
