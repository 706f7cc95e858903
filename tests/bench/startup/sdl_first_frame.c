/* The peer: a window, SDL's software renderer and one frame. With the argument "0", SDL shows its
 * pixels through X alone; with "1", as it does unless told, through OpenGL. */
#include <SDL.h>
#include <stdio.h>

int main(int argc, char **argv) {
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, argc > 1 ? argv[1] : "1");
    SDL_Window *window =
        SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_CreateWindow("Startup", 0, 0, 1280, 720, 0) : NULL;
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE) : NULL;
    if (!renderer) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    SDL_SetRenderDrawColor(renderer, 0x18, 0x20, 0x28, 0xff);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 0xff, 0xb3, 0x47, 0xff);
    SDL_RenderFillRect(renderer, &(SDL_Rect){620, 340, 40, 40});
    SDL_RenderPresent(renderer);
    puts("presented");
    fflush(stdout);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
