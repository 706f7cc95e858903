/* SDL 2 or 3, whichever the program links. Its software renderer is fastest with one copy for each
 * sprite, and the others with all sprites in one geometry call. */
#include "../bench.h"
#include "race.h"

#if defined(HAVE_SDL2) || defined(HAVE_SDL3)
#include <math.h>

#ifdef HAVE_SDL3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#define SDL_DestroySurface SDL_FreeSurface
#define SDL_RenderTexture SDL_RenderCopyF
#define SDL_SCALEMODE_LINEAR SDL_ScaleModeLinear
#define SDL_SCALEMODE_NEAREST SDL_ScaleModeNearest
#endif

typedef struct Sdl {
    SDL_Window *window; /* or, for the software renderer, a surface */
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    SDL_Texture *disc;
    SDL_Vertex *vertices;
    int *indices;
} Sdl;

#ifdef HAVE_SDL3

static void open_renderer(Sdl *sdl, const char *driver) {
    if (SDL_Init(SDL_INIT_VIDEO) &&
        (sdl->window = SDL_CreateWindow("", 64, 64, SDL_WINDOW_HIDDEN))) {
        sdl->renderer = SDL_CreateRenderer(sdl->window, driver);
    }
}

static bool read_area(const Sdl *sdl, SDL_Rect area, TnColor *pixels) {
    SDL_Surface *read = SDL_RenderReadPixels(sdl->renderer, &area);
    bool done = read && SDL_ConvertPixels(area.w, area.h, read->format, read->pixels, read->pitch,
                                          SDL_PIXELFORMAT_RGBA32, pixels, area.w * 4);
    SDL_DestroySurface(read);
    return done;
}

static SDL_FColor vertex_color(TnColor color) {
    return (SDL_FColor){(float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                        (float)color.a / 255};
}
#else
static void open_renderer(Sdl *sdl, const char *driver) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (strcmp(driver, "software") == 0) {
        sdl->surface = SDL_CreateRGBSurfaceWithFormat(0, FRAME_WIDTH, FRAME_HEIGHT, 32,
                                                      SDL_PIXELFORMAT_XRGB8888);
        sdl->renderer = SDL_CreateSoftwareRenderer(sdl->surface);
    } else if (SDL_Init(SDL_INIT_VIDEO) == 0 &&
               (sdl->window = SDL_CreateWindow("", 0, 0, 64, 64, SDL_WINDOW_HIDDEN))) {
        sdl->renderer = SDL_CreateRenderer(sdl->window, -1, SDL_RENDERER_ACCELERATED);
    }
}

static bool read_area(const Sdl *sdl, SDL_Rect area, TnColor *pixels) {
    return !SDL_RenderReadPixels(sdl->renderer, &area, SDL_PIXELFORMAT_RGBA32, pixels, area.w * 4);
}

static SDL_Color vertex_color(TnColor color) {
    return (SDL_Color){color.r, color.g, color.b, color.a};
}
#endif

static void close_sdl(void *state) {
    Sdl *sdl = state;
    if (sdl->renderer) {
        SDL_DestroyRenderer(sdl->renderer);
    }
    if (sdl->window) {
        SDL_DestroyWindow(sdl->window);
    }
    SDL_DestroySurface(sdl->surface);
    free(sdl->vertices);
    free(sdl->indices);
    free(sdl);
}

/* The software renderer gets a tiny disc ready-shrunk, which spares it its slower scaled copy. */
static SDL_Texture *make_disc(const Sdl *sdl, Scenery scenery) {
    TnColor disc[DISC_SIDE * DISC_SIDE];
    fill_disc(disc);
    int side = sdl->surface && scenery == TINY ? 2 : DISC_SIDE;
    int step = DISC_SIDE / side;
    TnColor texels[DISC_SIDE * DISC_SIDE];
    for (int i = 0; i < side * side; i++) {
        texels[i] = disc[(i / side * step + step / 2) * DISC_SIDE + i % side * step + step / 2];
    }
    SDL_Texture *texture = SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, side, side);
    bench_check(texture, SDL_GetError());
    SDL_UpdateTexture(texture, NULL, texels, side * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture,
                            is_rotated(scenery) ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST);
    return texture;
}

static void *open_sdl(const Workload *workload, const char *driver) {
    Sdl *sdl = calloc(1, sizeof *sdl);
    bench_check(sdl, "out of memory");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    open_renderer(sdl, driver);
    if (!sdl->renderer) {
        fprintf(stderr, "SDL's %s renderer did not start: %s\n", driver, SDL_GetError());
        close_sdl(sdl);
        return NULL;
    }
    if (sdl->window) {
        SDL_Texture *target =
            SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                              FRAME_WIDTH, FRAME_HEIGHT);
        bench_check(target, SDL_GetError());
        SDL_SetRenderTarget(sdl->renderer, target);
    }
    sdl->disc = make_disc(sdl, workload->scenery);
    sdl->vertices = calloc(workload->count, 4 * sizeof *sdl->vertices);
    sdl->indices = calloc(workload->count, 6 * sizeof *sdl->indices);
    bench_check(sdl->vertices && sdl->indices, "out of memory");
    for (int i = 0; i < 6 * (int)workload->count; i++) {
        sdl->indices[i] = i / 6 * 4 + (const int[]){0, 1, 2, 2, 1, 3}[i % 6];
    }
    return sdl;
}

static void copy_each(const Sdl *sdl, const Workload *workload) {
    for (uint32_t i = 0; i < workload->count; i++) {
        const TnRenderSprite *sprite = &workload->sprites[i];
        SDL_FRect place = {sprite->center.x - sprite->size.x / 2,
                           sprite->center.y - sprite->size.y / 2, sprite->size.x, sprite->size.y};
        SDL_SetTextureColorMod(sdl->disc, sprite->color.r, sprite->color.g, sprite->color.b);
        SDL_SetTextureAlphaMod(sdl->disc, sprite->color.a);
        SDL_RenderTexture(sdl->renderer, sdl->disc, NULL, &place);
    }
}

static void submit_geometry(const Sdl *sdl, const Workload *workload) {
    SDL_Vertex *vertex = sdl->vertices;
    for (uint32_t i = 0; i < workload->count; i++) {
        const TnRenderSprite *sprite = &workload->sprites[i];
        float along = sprite->size.x * (sprite->rotation != 0 ? cosf(sprite->rotation) : 1);
        float aside = sprite->size.x * (sprite->rotation != 0 ? sinf(sprite->rotation) : 0);
        for (int corner = 0; corner < 4; corner++) {
            float u = (float)(corner & 1);
            float v = (float)(corner >> 1);
            *vertex++ = (SDL_Vertex){{sprite->center.x + (u - 0.5F) * along - (v - 0.5F) * aside,
                                      sprite->center.y + (u - 0.5F) * aside + (v - 0.5F) * along},
                                     vertex_color(sprite->color),
                                     {u, v}};
        }
    }
    SDL_RenderGeometry(sdl->renderer, sdl->disc, sdl->vertices, 4 * (int)workload->count,
                       sdl->indices, 6 * (int)workload->count);
}

static void draw_sdl(void *state, const Workload *workload) {
    const Sdl *sdl = state;
    TnColor color = BACKGROUND;
    SDL_SetRenderDrawColor(sdl->renderer, color.r, color.g, color.b, 255);
    SDL_RenderClear(sdl->renderer);
    if (sdl->surface) {
        copy_each(sdl, workload);
    } else {
        submit_geometry(sdl, workload);
    }
    /* Reading one pixel is SDL's only way to wait for a frame. */
    bench_check(read_area(sdl, (SDL_Rect){0, 0, 1, 1}, &color), SDL_GetError());
}

static void read_sdl(void *state, TnColor *pixels) {
    bench_check(read_area(state, (SDL_Rect){0, 0, FRAME_WIDTH, FRAME_HEIGHT}, pixels),
                SDL_GetError());
}

Racer sdl_racer(const char *name, const char *driver) {
    return (Racer){name, open_sdl, draw_sdl, read_sdl, close_sdl, driver};
}
#else
Racer sdl_racer(const char *name, const char *driver) {
    return (Racer){.name = name, .option = driver};
}
#endif
