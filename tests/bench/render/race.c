#include "race.h"

#include "../bench.h"
#include "compare.h"

#include <math.h>

/* The first frame of each turn finds cold caches and sleeping threads. */
enum { FRAMES_A_TURN = 3, PIXELS = FRAME_WIDTH * FRAME_HEIGHT };

typedef struct Runner {
    Racer racer;
    void *state;
    Workload *workload;
    uint32_t frame;
    TnColor *pixels;
    const TnColor *wanted; /* Tenon's, of the same frame; null for Tenon */
} Runner;

/* Whole numbers from 0 up to `length`, at a start and a speed of the item's own. */
static float drift(Stage *dice, uint32_t frame, float length) {
    float start = stage_random(dice, 0, length);
    return floorf(fmodf(start + (length + stage_random(dice, -4, 4)) * (float)frame, length));
}

static void move_sprite(Stage *dice, Scenery scenery, uint32_t frame, TnRenderSprite *sprite) {
    float side = scenery == TINY ? 2 : DISC_SIDE;
    sprite->center.x = drift(dice, frame, FRAME_WIDTH - side) + side / 2;
    sprite->center.y = drift(dice, frame, FRAME_HEIGHT - side) + side / 2;
    sprite->color = stage_random_color(dice, scenery == TRANSLUCENT ? 128 : 255);
    if (scenery == ROTATED) {
        side *= stage_random(dice, 0.5F, 2);
        sprite->rotation = stage_random(dice, 0, 2 * TN_PI) + 0.02F * (float)frame;
    }
    sprite->size = tn_vec2(side, side);
}

/* Spheres at several depths, in no order, over most of the frame. */
static void move_instance(Stage *dice, uint32_t frame, TnRenderInstance *instance) {
    TnVec3 at;
    at.x = stage_random(dice, -8, 8);
    at.y = stage_random(dice, -4.5F, 4.5F);
    at.z = stage_random(dice, -3, 1);
    float turn = stage_random(dice, 0, 2 * TN_PI) + 0.02F * (float)frame;
    instance->transform = placed(at, (TnVec3){1, 1, 1}, 0.4F, turn);
    instance->color = stage_random_color(dice, 255);
}

static void move(Workload *workload, uint32_t frame) {
    workload->seconds = (float)frame / 60;
    Stage dice = {.random = 1};
    for (uint32_t i = 0; workload->scenery != SHADOWS && i < workload->count; i++) {
        if (workload->scenery == MESHES) {
            move_instance(&dice, frame, &workload->instances[i]);
        } else if (workload->scenery == EFFECT) {
            workload->sprites[i] = (TnRenderSprite){{FRAME_WIDTH / 2.0F, FRAME_HEIGHT / 2.0F},
                                                    {FRAME_WIDTH, FRAME_HEIGHT},
                                                    .color = WHITE};
        } else {
            move_sprite(&dice, workload->scenery, frame, &workload->sprites[i]);
        }
    }
}

static void check_picture(const Runner *runner) {
    if (!runner->wanted) {
        size_t drawn = 0;
        for (size_t i = 0; i < PIXELS; i++) {
            drawn += memcmp(&runner->pixels[i], (TnColor[]){BACKGROUND}, sizeof(TnColor)) != 0;
        }
        bench_check(drawn >= runner->workload->count / 8 && drawn, "Tenon drew next to nothing");
        return;
    }
    /* Looser than between our own backends, as some peers round down at every blend. */
    Difference off = difference_between(runner->wanted, runner->pixels, PIXELS);
    char what[128];
    snprintf(what, sizeof what, "%s differs from Tenon by %.2f on average, %.2f%% by over 16",
             runner->racer.name, off.mean, 100 * off.far_part);
    bench_check(off.mean <= 3 && off.far_part < 0.005, what);
}

static double take_turn(void *data) {
    Runner *runner = data;
    double best = INFINITY;
    for (int i = 0; i < FRAMES_A_TURN; i++) {
        move(runner->workload, runner->frame++);
        double start = bench_nanoseconds();
        runner->racer.draw(runner->state, runner->workload);
        best = fmin(best, (bench_nanoseconds() - start) / 1e6);
    }
    runner->racer.read(runner->state, runner->pixels);
    check_picture(runner);
    return best;
}

static Workload make_workload(Scenery scenery) {
    static const double counts[] = {
        [SPRITES] = 10000, [TRANSLUCENT] = 10000, [ROTATED] = 10000, [TINY] = 100000,
        [MESHES] = 100,    [EFFECT] = 1,          [SHADOWS] = 100};
    Workload workload = {scenery, .count = (uint32_t)fmax(1, counts[scenery] * bench_scale())};
    workload.sprites = calloc(workload.count, sizeof *workload.sprites);
    workload.instances = calloc(workload.count, sizeof *workload.instances);
    bench_check(workload.sprites && workload.instances, "out of memory");
    move(&workload, 0);
    return workload;
}

void race(int argc, char **argv, const char *row, Scenery scenery,
          const Racer racers[MOST_RACERS]) {
    if (!bench_wanted(argc, argv, row)) {
        return;
    }
    Workload workload = make_workload(scenery);
    Runner runners[MOST_RACERS] = {0};
    Contestant contestants[MOST_RACERS];
    size_t count = 0;
    for (; count < MOST_RACERS && racers[count].name; count++) {
        Racer racer = racers[count];
        void *state = racer.open ? racer.open(&workload, racer.option) : NULL;
        runners[count] = (Runner){
            racer, state, &workload, 0, calloc(PIXELS, sizeof(TnColor)), runners[0].pixels};
        bench_check(runners[count].pixels, "out of memory");
        contestants[count] = (Contestant){racer.name, state ? take_turn : NULL, &runners[count]};
    }
    if (runners[0].state) {
        bench_row(row, "ms", contestants, count);
    } else {
        fprintf(stderr, "%s is left out, as its renderer cannot run here\n", row);
    }
    for (size_t i = 0; i < count; i++) {
        if (runners[i].state) {
            runners[i].racer.close(runners[i].state);
        }
        free(runners[i].pixels);
    }
    free(workload.sprites);
    free(workload.instances);
}
