/* draw.entities: what a moving sprite entity costs, as it is interpolated, culled, sorted and
 * batched. A whole headless frame is timed, and a backend skips a frame that is neither shown nor
 * kept. draw.still is the same for sprites that stand still, against those that move. */
#include "swarm.h"

#include <tenon/draw.h>
#include <tenon/scene.h>
#include <tenon/sprite.h>
#include <tenon/testing.h>

enum { ENTITIES = 25000, SETTLING_FRAMES = 100 };

typedef struct Run {
    Swarm swarm;
    TnTest *test;
    const TnDraw *draw;
    TnAsset disc;
    int frame;
} Run;

static void move(TnInstance *self, const TnBatch *batch) {
    (void)self;
    const Run *run = batch->data;
    TnTransform *transforms = TN_WRITES(batch, TnTransform);
    float step = run->frame == 1 ? 1 - TIMED_FRAMES : 1;
    for (uint32_t i = 0; i < batch->count; i++) {
        transforms[i].position.x += step;
    }
}

static double run_tenon(void *data) {
    Run *run = data;
    double best = 1e300;
    for (run->frame = 1; run->frame <= TIMED_FRAMES; run->frame++) {
        double start = bench_nanoseconds();
        bench_check(tn_test_step(run->test, 1), run->test->log);
        double cost = bench_nanoseconds() - start;
        best = cost < best ? cost : best;
    }
    const TnImage *image;
    bench_check(tn_draw_capture(run->draw, &image, NULL) == TN_OK, "no picture");
    run->swarm.picture = image->pixels;
    return best / run->swarm.count;
}

static void make_swarm(Swarm *swarm, uint32_t count) {
    swarm->count = count;
    swarm->positions = calloc(count, sizeof *swarm->positions);
    swarm->tints = calloc(count, sizeof *swarm->tints);
    bench_check(swarm->positions && swarm->tints, "out of memory");
    uint64_t random = 1;
    for (uint32_t i = 0; i < count; i++) {
        random = random * UINT64_C(6364136223846793005) + 1;
        swarm->positions[i] =
            tn_vec2((float)((random >> 52) % WIDTH), (float)((random >> 40) % HEIGHT));
        swarm->tints[i] = tn_color((uint32_t)(random >> 8) | 0xff);
    }
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float radius = tn_vec2_length(tn_vec2((float)x - 15.5F, (float)y - 15.5F));
            uint8_t alpha = (uint8_t)(255 * tn_clamp((16 - radius) / 4, 0, 1));
            swarm->disc[y * SIDE + x] = (TnColor){255, 255, 255, alpha};
        }
    }
}

static void add_entities(Run *run, bool moving) {
    for (uint32_t i = 0; i < run->swarm.count; i++) {
        TnVec2 at = swarm_position(&run->swarm, i, TIMED_FRAMES);
        TN_SPAWN(run->test->world, TN_AT(at.x, at.y),
                 TN_VALUE(TnSprite, run->disc, .color = run->swarm.tints[i],
                          .filter = TN_FILTER_NEAREST));
    }
    if (moving) {
        TN_ECS_SYSTEM(run->test->ecs, "bench.move", .run = move, .data = run,
                      TN_TERMS(TN_WRITE(TnTransform)));
    }
}

static void start(Run *run, bool moving) {
    *run = (Run){.test = TN_TEST_START(.config = "stock: [draw]\nwindow.clear: '#000000'")};
    const TnAssets *assets = tn_test_lookup(run->test, TN_ASSETS);
    TnImage *disc = tn_image_alloc(assets, SIDE, SIDE);
    bench_check(disc, "out of memory");
    make_swarm(&run->swarm, (uint32_t)(ENTITIES * bench_scale()));
    memcpy(disc->pixels, run->swarm.disc, sizeof run->swarm.disc);
    run->disc = tn_assets_put(assets, "bench/disc", TN_IMAGE_KIND, disc);
    run->draw = tn_test_lookup(run->test, TN_DRAW);
    add_entities(run, moving);
    if (!moving) {
        tn_test_step(run->test, SETTLING_FRAMES);
    }
}

static void stop(Run *run) {
    tn_assets_release(tn_test_lookup(run->test, TN_ASSETS), run->disc);
    bench_check(tn_test_stop(run->test) == 0, "the run failed");
    free(run->swarm.positions);
    free(run->swarm.tints);
}

int main(int argc, char **argv) {
    Run moving;
    if (bench_wanted(argc, argv, "draw.entities")) {
        start(&moving, true);
        Contestant contestants[] = {{"tenon", run_tenon, &moving}, sdl_open(&moving.swarm)};
        bench_row("draw.entities", "ns", contestants, TN_COUNT(contestants));
        sdl_close(contestants[1]);
        stop(&moving);
    }
    if (bench_wanted(argc, argv, "draw.still")) {
        Run still;
        start(&still, false);
        start(&moving, true);
        Contestant contestants[] = {{"tenon", run_tenon, &still}, {"moving", run_tenon, &moving}};
        bench_row("draw.still", "ns", contestants, TN_COUNT(contestants));
        swarm_check(&still.swarm, moving.swarm.picture);
        stop(&still);
        stop(&moving);
    }
    return 0;
}
