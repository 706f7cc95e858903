#include "../bench.h"
#include "display.h"
#include "race.h"

int main(int argc, char **argv) {
    if (bench_wanted(argc, argv, "software.rotated")) {
        bench_open_display();
    }
    Racer tenon = tenon_racer("tenon", "software");
    Racer sdl = sdl_racer("sdl", "software");
    const Racer upright[MOST_RACERS] = {tenon, pixman_racer(), sdl};
    const Racer turned[MOST_RACERS] = {tenon, sdl_racer("sdl_gl", "opengl"), pixman_racer()};
    const Racer tiny[MOST_RACERS] = {tenon, sdl};
    const Racer own[MOST_RACERS] = {tenon, tenon_racer("opengl", "opengl")};
    race(argc, argv, "software.sprites", SPRITES, upright);
    race(argc, argv, "software.translucent", TRANSLUCENT, upright);
    race(argc, argv, "software.rotated", ROTATED, turned);
    race(argc, argv, "software.tiny", TINY, tiny);
    race(argc, argv, "software.meshes", MESHES, own);
    race(argc, argv, "software.shadows", SHADOWS, own);
    race(argc, argv, "software.effect", EFFECT, own);
    return 0;
}
