/* A program of its own, as SDL 2 and SDL 3 cannot share one. */
#include "../bench.h"
#include "display.h"
#include "race.h"

int main(int argc, char **argv) {
    const struct {
        const char *row;
        Scenery scenery;
    } rows[] = {{"vulkan.sprites", SPRITES}, {"vulkan.rotated", ROTATED}, {"vulkan.tiny", TINY}};
    const Racer racers[MOST_RACERS] = {tenon_racer("tenon", "vulkan"),
                                       sdl_racer("sdl_vulkan", "vulkan")};
    for (uint32_t i = 0; i < TN_COUNT(rows); i++) {
        if (bench_wanted(argc, argv, rows[i].row)) {
            bench_open_display();
        }
        race(argc, argv, rows[i].row, rows[i].scenery, racers);
    }
    return 0;
}
