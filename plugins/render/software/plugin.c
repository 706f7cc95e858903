/* render-software: draws on the processor, with no graphics driver. scene.h tells how. */
#include "os/memory.h"
#include "scene.h"

#include <tenon/jobs.h>
#include <tenon/log.h>
#include <tenon/plugin.h>
#include <tenon/window.h>

enum { CACHE_LINE = 64 };

struct TnInstance {
    const TnHost *host;
    const TnAssets *assets;
    const TnJobs *jobs;
    const TnWindow *window;
    const Painter *painter;
    char *workspaces; /* one for each thread */
    size_t workspace_bytes;
    RenderCache cache;
    Scene scene;
    size_t pixel_capacity;
    bool kept;
    bool present_failed; /* and the log says so */
};

static const Painter *choose_painter(const TnHost *host) {
#ifdef HAVE_AVX2_PAINTER
    if (tn_config_bool(host, "software.simd") && __builtin_cpu_supports("avx2")) {
        return &painter_avx2;
    }
#endif
    (void)host;
    return &painter_portable;
}

static bool may_use_avx512(const TnHost *host) {
#ifdef HAVE_AVX2_PAINTER
    return tn_config_bool(host, "software.avx512") && __builtin_cpu_supports("avx512bw");
#else
    (void)host;
    return false;
#endif
}

static void build_chunk(void *data, uint32_t item, uint32_t worker) {
    Scene *scene = data;
    (void)worker;
    chunk_build(scene, &scene->chunks[item]);
}

static void paint_tile(void *data, uint32_t item, uint32_t worker) {
    const TnInstance *self = data;
    INVARIANT(item < self->scene.columns * self->scene.rows);
    self->painter->paint_tile(&self->scene, item,
                              self->workspaces + worker * self->workspace_bytes);
}

static bool reserve_frame(TnInstance *self, uint32_t width, uint32_t height) {
    Canvas *frame = &self->scene.frame;
    INVARIANT(width <= TN_MAX_FRAME_SIDE && height <= TN_MAX_FRAME_SIDE);
    frame->width = width;
    frame->height = height;
    frame->stride = (width + TILE_WIDTH - 1) / TILE_WIDTH * TILE_WIDTH;
    frame->is_frame = true;
    size_t count = (size_t)frame->stride * height;
    if (count > self->pixel_capacity) {
        os_free_aligned(frame->pixels);
        frame->pixels = os_alloc_pages(count * sizeof *frame->pixels);
        self->pixel_capacity = frame->pixels ? count : 0;
    }
    return frame->pixels != NULL;
}

static bool reserve_workspaces(TnInstance *self) {
    size_t for_programs = 0;
    ARRAY_EACH(material, self->scene.materials) {
        size_t bytes = program_memory_bytes(material->program);
        for_programs = bytes > for_programs ? bytes : for_programs;
    }
    for_programs = (for_programs + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    size_t bytes = self->painter->workspace_bytes + for_programs;
    if (self->workspaces && bytes <= self->workspace_bytes) {
        return true;
    }
    uint32_t threads = tn_jobs_thread_count(self->jobs);
    os_free_aligned(self->workspaces);
    self->workspaces = os_alloc_aligned(CACHE_LINE, threads * bytes);
    self->workspace_bytes = bytes;
    /* Programs also compute with the registers of pixels that are not there. */
    for (size_t i = 1; self->workspaces && i <= threads; i++) {
        memset(self->workspaces + i * bytes - for_programs, 0, for_programs);
    }
    return self->workspaces != NULL;
}

/* False if memory ran out. */
static bool paint_pass(TnInstance *self) {
    Scene *scene = &self->scene;
    if (!reserve_workspaces(self)) {
        return false;
    }
    tn_jobs_for(self->jobs, "software.setup", scene->chunk_count, build_chunk, scene);
    uint64_t hiding_area = 0;
    for (uint32_t i = 0; i < scene->chunk_count; i++) {
        if (scene->chunks[i].out_of_memory) {
            return false;
        }
        hiding_area += scene->chunks[i].hiding_area;
    }
    scene->front_first = hiding_area > (uint64_t)2 * scene->canvas.width * scene->canvas.height;
    tn_jobs_for(self->jobs, "software.paint", scene->columns * scene->rows, paint_tile, self);
    return true;
}

/* False if a shader overran, and so was dropped. */
static bool settle_materials(const TnInstance *self) {
    bool all_ran = true;
    ARRAY_EACH(material, self->scene.materials) {
        all_ran &= material_settle(self->host, material);
    }
    return all_ran;
}

/* False if memory ran out. */
static bool rasterise(TnInstance *self, const TnRenderFrame *frame) {
    Scene *scene = &self->scene;
    if (!reserve_frame(self, frame->width, frame->height)) {
        return false;
    }
    scene->has_avx512 = may_use_avx512(self->host);
    uint32_t next = 0;
    do {
        if (next == 0 && !scene_begin_frame(scene, frame)) {
            return false;
        }
        if (!scene_plan_pass(scene, frame, &self->cache, &next) || !paint_pass(self)) {
            return false;
        }
        /* How far a dropped shader got depends on the threads, so the frame starts again. */
        next = settle_materials(self) ? next : 0;
    } while (next < scene->views.count);
    return true;
}

static void present(TnInstance *self) {
    const Canvas *frame = &self->scene.frame;
    TnError error;
    bool failed = tn_window_present(self->window, frame->pixels, frame->width, frame->height,
                                    frame->stride * (uint32_t)sizeof *frame->pixels, TN_PIXELS_BGRA,
                                    &error) != TN_OK;
    if (failed && !self->present_failed) {
        tn_log(self->host, TN_LOG_ERROR, "cannot show the frame: %s", error.message);
    }
    self->present_failed = failed;
}

static TnResult draw(TnInstance *self, const TnRenderFrame *given, TnError *error) {
    TnRenderFrame frame;
    self->kept = false;
    TN_TRY(render_frame_read(&frame, given, error));
    bool keep = frame.flags & TN_FRAME_KEEP;
    bool show = (frame.flags & TN_FRAME_PRESENT) &&
                !(tn_window_info(self->window).flags & TN_WINDOW_OFFSCREEN);
    bool wanted = (keep || show) && frame.width && frame.height;
    bool drawn = wanted && rasterise(self, &frame);
    render_cache_end_frame(&self->cache);
    if (drawn && show) {
        present(self);
    }
    self->kept = drawn && keep;
    return drawn == wanted ? TN_OK : tn_out_of_memory(error);
}

typedef struct Reading {
    const TnInstance *self;
    TnColor *pixels;
} Reading;

static void read_band(void *data, uint32_t band, uint32_t worker) {
    const Reading *reading = data;
    const Canvas *frame = &reading->self->scene.frame;
    (void)worker;
    for (uint32_t y = band * TILE_HEIGHT; y < (band + 1) * TILE_HEIGHT && y < frame->height; y++) {
        reading->self->painter->read_row(frame, y, reading->pixels + (size_t)y * frame->width);
    }
}

static TnResult read_pixels(TnInstance *self, TnColor *pixels, uint32_t width, uint32_t height,
                            TnError *error) {
    const Canvas *frame = &self->scene.frame;
    TN_TRY(render_check_read(pixels, width, height, self->kept ? frame->width : 0, frame->height,
                             error));
    Reading reading = {self, pixels};
    tn_jobs_for(self->jobs, "software.read", (height + TILE_HEIGHT - 1) / TILE_HEIGHT, read_band,
                &reading);
    return TN_OK;
}

static void info(TnInstance *self, TnRenderInfo *out) {
    TnRenderInfo own = {.size = sizeof own,
                        .max_image_side = TN_MAX_IMAGE_SIDE,
                        .name = "software",
                        .device = self->painter->name,
                        .features = RENDER_FEATURES};
    tn_descriptor_write(out, &own, sizeof own);
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->jobs = tn_host_lookup(host, TN_JOBS);
    self->window = tn_host_lookup(host, TN_WINDOW);
    self->painter = choose_painter(host);
    return TN_OK;
}

static void config_changed(TnInstance *self, const char *key) {
    if (strcmp(key, "software.simd") == 0) {
        self->painter = choose_painter(self->host);
        os_free_aligned(self->workspaces);
        self->workspaces = NULL;
    }
}

static void release_texture(void *data, void *texture) {
    (void)data;
    free(texture);
}

static void stop(TnInstance *self) {
    tn_window_detach(self->window);
    render_cache_free(&self->cache);
    scene_free(&self->scene);
    os_free_aligned(self->workspaces);
    self->workspaces = NULL;
    self->pixel_capacity = 0;
    self->kept = false;
}

/* Not every window system takes plain pixels. Finding out now lets the host choose another. */
static TnResult attach(const TnInstance *self, TnError *error) {
    TN_TRY(tn_window_attach(self->window, error));
    const uint32_t black = 0;
    TnWindowInfo window = tn_window_info(self->window);
    return window.native == TN_NATIVE_X11 || (window.flags & TN_WINDOW_OFFSCREEN)
               ? TN_OK
               : tn_window_present(self->window, &black, 1, 1, sizeof black, TN_PIXELS_BGRA, error);
}

static TnResult start(TnInstance *self, TnError *error) {
    RenderCacheDesc cache = {self->host, self->assets, TN_MAX_IMAGE_SIDE,
                             .release_image = release_texture,
                             .release_shader = material_release_program};
    TnResult result = render_cache_init(&self->cache, &cache, error);
    result = result == TN_OK ? attach(self, error) : result;
    if (result != TN_OK) {
        stop(self);
    }
    return result;
}

static const TnRenderTable table = {
    .size = sizeof table, .info = info, .draw = draw, .read = read_pixels};

TN_PLUGIN("render-software", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ASSETS, TnAssetsTable, request), TN_NEED(TN_JOBS, TnJobsTable, wait),
                   TN_NEED(TN_WINDOW, TnWindowTable, present)),
          TN_PROVIDES(TN_PROVIDE(TN_RENDER, &table)),
          TN_KEYS({.key = "software.simd",
                   .initial = "true",
                   .help = "Let the software renderer use AVX2; the picture is the same",
                   .kind = TN_CONFIG_BOOL},
                  {.key = "software.avx512",
                   .initial = "true",
                   .help = "Let it use AVX-512 beside AVX2; the picture is the same",
                   .kind = TN_CONFIG_BOOL}),
          .setup = setup, .start = start, .stop = stop, .config_changed = config_changed);
