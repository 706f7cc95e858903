/* arena.horde: whole frames of Arena with 5,000 enemies and 20,000 projectiles, all of them in view
 * and drawn by the software renderer. The split by system goes to standard error. */
#include <tenon/collision.h>
#include <tenon/combat.h>
#include <tenon/reflect.h>
#include <tenon/testing.h>

#include "../bench.h"

enum { ENEMIES = 5000, SETTLING_FRAMES = 300, TIMED_FRAMES = 20, MOST_SYSTEMS = 128 };

typedef struct Part {
    const char *name;
    double nanoseconds;
    uint64_t runs;
} Part;

typedef struct Horde {
    TnTest *test;
    uint32_t blows; /* in this round */
    Part parts[MOST_SYSTEMS];
    uint32_t part_count;
    double stepping, painting, frames;
} Horde;

static void add_up_systems(Horde *horde) {
    TnSystemInfo info = {.size = sizeof info};
    const TnReflect *reflect = tn_test_lookup(horde->test, TN_REFLECT);
    uint32_t i = 0;
    for (; i < MOST_SYSTEMS && tn_reflect_system_at(reflect, i, &info); i++) {
        Part *part = &horde->parts[i];
        double spent = info.runs > part->runs ? (double)info.nanoseconds : 0;
        *part = (Part){info.name, part->nanoseconds + spent, info.runs};
    }
    horde->part_count = i;
}

/* A headless frame is not painted unless its pixels are asked for. */
static double timed_frame(Horde *horde) {
    double start = bench_nanoseconds();
    bench_check(tn_test_step(horde->test, 1), horde->test->log);
    double stepped = bench_nanoseconds();
    const TnImage *frame = tn_test_screenshot(horde->test);
    double end = bench_nanoseconds();
    bench_check(frame->width == 1280 && frame->height == 720, "the frame has another size");

    uint32_t blows;
    TN_MESSAGES(horde->test->world, TnDamaged, &blows);
    horde->blows += blows;
    horde->stepping += stepped - start;
    horde->painting += end - stepped;
    horde->frames++;
    add_up_systems(horde);
    return end - start;
}

/* What died in a tick is replaced in the next, so the counts fall a little short. */
static double run(void *data) {
    Horde *horde = data;
    double spent = 0;
    horde->blows = 0;
    for (int i = 0; i < TIMED_FRAMES; i++) {
        spent += timed_frame(horde);
    }
    const TnWorld *world = horde->test->world;
    bench_check(TN_COUNT_OF(world, TnCombatant) > 0.97 * ENEMIES, "enemies are missing");
    bench_check(TN_COUNT_OF(world, TnProjectile) > 0.97 * 4 * ENEMIES, "projectiles are missing");
    bench_check(horde->blows > ENEMIES / 10, "hardly anything was hit");
    bench_check(horde->test->errors == 0, horde->test->log);
    return spent / TIMED_FRAMES / 1e6;
}

static int dearest_first(const void *a, const void *b) {
    double difference = ((const Part *)b)->nanoseconds - ((const Part *)a)->nanoseconds;
    return (difference > 0) - (difference < 0);
}

static void print_part(const Horde *horde, const char *name, double nanoseconds) {
    fprintf(stderr, "  %7.2f  %s\n", nanoseconds / horde->frames / 1e6, name);
}

/* Systems that run side by side are each counted in full, so the rest is a lower bound. */
static void print_split(Horde *horde) {
    qsort(horde->parts, horde->part_count, sizeof(Part), dearest_first);
    fprintf(stderr, "arena.horde, mean ms a frame, with %u entities:\n",
            tn_ecs_info(horde->test->ecs).entities);
    print_part(horde, "painting", horde->painting);
    double rest = horde->stepping;
    for (uint32_t i = 0; i < horde->part_count; i++) {
        if (horde->parts[i].nanoseconds / horde->frames >= 20000) {
            print_part(horde, horde->parts[i].name, horde->parts[i].nanoseconds);
            rest -= horde->parts[i].nanoseconds;
        }
    }
    print_part(horde, "the rest: smaller systems, sync points and hooks", rest);
}

int main(int argc, char **argv) {
    if (!bench_wanted(argc, argv, "arena.horde")) {
        return 0;
    }
    Horde horde = {0};
    char config[128];
    snprintf(config, sizeof config, "{renderer: software, threads: 2, settings.arena.horde: %d}",
             ENEMIES);
    horde.test = TN_TEST_START(.game = SOURCE_DIR "/examples/arena", .config = config);
    tn_test_point(horde.test, 900, 300);
    tn_test_press(horde.test, "mouse_left");
    tn_test_step(horde.test, SETTLING_FRAMES);
    tn_reflect_time_systems(tn_test_lookup(horde.test, TN_REFLECT), true);
    bench_row("arena.horde", "ms", &(Contestant){"tenon", run, &horde}, 1);
    print_split(&horde);
    return tn_test_stop(horde.test);
}
