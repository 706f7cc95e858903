/* SDL 2 at its fastest: one geometry call, queued for its OpenGL renderer. Filling the vertices and
 * the call are timed, and flushing the queue is not. */
#include "swarm.h"

#ifdef HAVE_SDL2
#include <SDL.h>

typedef struct Sdl {
    const Swarm *swarm;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *disc;
    SDL_Vertex *vertices;
    int *indices;
    TnColor pixels[WIDTH * HEIGHT];
} Sdl;

static void submit(const Sdl *sdl, int frame) {
    const Swarm *swarm = sdl->swarm;
    SDL_Vertex *vertex = sdl->vertices;
    for (uint32_t i = 0; i < swarm->count; i++) {
        TnVec2 at = swarm_position(swarm, i, frame);
        SDL_Color tint = {swarm->tints[i].r, swarm->tints[i].g, swarm->tints[i].b, 255};
        const float half = SIDE / 2.0F;
        *vertex++ = (SDL_Vertex){{at.x - half, at.y - half}, tint, {0, 0}};
        *vertex++ = (SDL_Vertex){{at.x + half, at.y - half}, tint, {1, 0}};
        *vertex++ = (SDL_Vertex){{at.x - half, at.y + half}, tint, {0, 1}};
        *vertex++ = (SDL_Vertex){{at.x + half, at.y + half}, tint, {1, 1}};
    }
    SDL_RenderGeometry(sdl->renderer, sdl->disc, sdl->vertices, 4 * (int)swarm->count, sdl->indices,
                       6 * (int)swarm->count);
}

static double run(void *data) {
    Sdl *sdl = data;
    double best = 1e300;
    for (int frame = 1; frame <= TIMED_FRAMES; frame++) {
        /* Only the last frame is looked at, so the others are clipped to spare the rasteriser. */
        SDL_Rect corner = {0, 0, 1, 1};
        SDL_RenderSetClipRect(sdl->renderer, frame < TIMED_FRAMES ? &corner : NULL);
        SDL_RenderClear(sdl->renderer);
        double start = bench_nanoseconds();
        submit(sdl, frame);
        double cost = bench_nanoseconds() - start;
        best = cost < best ? cost : best;
        SDL_RenderFlush(sdl->renderer);
    }
    bench_check(!SDL_RenderReadPixels(sdl->renderer, NULL, SDL_PIXELFORMAT_RGBA32, sdl->pixels,
                                      WIDTH * sizeof(TnColor)),
                SDL_GetError());
    swarm_check(sdl->swarm, sdl->pixels);
    return best / sdl->swarm->count;
}

static bool start_renderer(Sdl *sdl) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        sdl->window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_HIDDEN);
    }
    if (sdl->window) {
        sdl->renderer = SDL_CreateRenderer(sdl->window, -1, SDL_RENDERER_ACCELERATED);
    }
    return sdl->renderer != NULL;
}

Contestant sdl_open(const Swarm *swarm) {
    Sdl *sdl = calloc(1, sizeof *sdl);
    bench_check(sdl, "out of memory");
    if (!start_renderer(sdl)) {
        fprintf(stderr, "SDL's OpenGL renderer did not start: %s\n", SDL_GetError());
        return (Contestant){"sdl", NULL, sdl};
    }
    sdl->swarm = swarm;
    sdl->disc = SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                  SIDE, SIDE);
    sdl->vertices = calloc(swarm->count, 4 * sizeof *sdl->vertices);
    sdl->indices = calloc(swarm->count, 6 * sizeof *sdl->indices);
    bench_check(sdl->disc && sdl->vertices && sdl->indices, "out of memory");
    SDL_UpdateTexture(sdl->disc, NULL, swarm->disc, SIDE * sizeof(TnColor));
    SDL_SetTextureBlendMode(sdl->disc, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(sdl->renderer, 0, 0, 0, 255);
    for (int i = 0; i < 6 * (int)swarm->count; i++) {
        sdl->indices[i] = i / 6 * 4 + (const int[]){0, 1, 2, 2, 1, 3}[i % 6];
    }
    return (Contestant){"sdl", run, sdl};
}

void sdl_close(Contestant contestant) {
    Sdl *sdl = contestant.data;
    if (sdl->renderer) {
        SDL_DestroyRenderer(sdl->renderer);
    }
    SDL_Quit();
    free(sdl->vertices);
    free(sdl->indices);
    free(sdl);
}
#else
Contestant sdl_open(const Swarm *swarm) {
    (void)swarm;
    return (Contestant){"sdl", NULL, NULL};
}

void sdl_close(Contestant contestant) {
    (void)contestant;
}
#endif
