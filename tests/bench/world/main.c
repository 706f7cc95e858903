#include "work.h"

#ifdef HAVE_FLECS
#define FLECS(row) peer_flecs_##row
#else
#define FLECS(row) NULL
#endif

#ifdef HAVE_ENTT
#define ENTT(row) peer_entt_##row
#else
#define ENTT(row) NULL
#endif

#define TENON_AND_FLECS(row)                                                                       \
    {"tenon", tenon_##row, NULL}, {                                                                \
        "flecs", FLECS(row), NULL                                                                  \
    }
#define ALL_THREE(row)                                                                             \
    TENON_AND_FLECS(row), {                                                                        \
        "entt", ENTT(row), NULL                                                                    \
    }

typedef struct Row {
    const char *name, *unit;
    Contestant contestants[4];
} Row;

static const Row rows[] = {
    {"ecs.spawn", "ns", {ALL_THREE(spawn), {"flecs_bulk", FLECS(bulk_spawn), NULL}}},
    {"ecs.iterate", "ns", {ALL_THREE(iterate), {"plain", plain_iterate, NULL}}},
    {"ecs.fragmented", "ns", {ALL_THREE(fragmented)}},
    {"ecs.get", "ns", {ALL_THREE(get)}},
    {"ecs.get_many", "ns", {{"tenon", tenon_get_many, NULL}, {"entt", ENTT(get_many), NULL}}},
    {"ecs.switch", "ns", {{"tenon", tenon_switch, NULL}, {"entt", ENTT(toggle), NULL}}},
    {"ecs.churn", "us", {TENON_AND_FLECS(churn)}},
    {"ecs.toggle", "ns", {ALL_THREE(toggle)}},
    {"ecs.deferred", "ns", {TENON_AND_FLECS(deferred)}},
    {"ecs.despawn", "ns", {ALL_THREE(despawn)}},
    {"ecs.memory", "bytes", {ALL_THREE(memory)}},
    {"schedule.overhead", "us", {TENON_AND_FLECS(overhead)}},
    {"schedule.scaling",
     "ms",
     {TENON_AND_FLECS(scaling),
      {"one_thread", tenon_one_thread, NULL},
      {"flecs_one_thread", FLECS(one_thread), NULL}}},
};

static uint32_t *shuffle(uint32_t count) {
    uint32_t *numbers = calloc(count, sizeof *numbers);
    uint64_t state = 1;
    for (uint32_t i = 0; numbers && i < count; i++) {
        state = state * UINT64_C(6364136223846793005) + 1;
        uint32_t other = (uint32_t)(state >> 33) % (i + 1);
        numbers[i] = numbers[other];
        numbers[other] = i;
    }
    return numbers;
}

int main(int argc, char **argv) {
    uint32_t count = (uint32_t)(1000000 * bench_scale());
    uint32_t *shuffled = shuffle(count);
    Work work = {count, shuffled};
    bench_check(shuffled, "out of memory");
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Row row = rows[i];
        size_t contestants = 0;
        for (; contestants < 4 && row.contestants[contestants].name; contestants++) {
            row.contestants[contestants].data = &work;
        }
        if (bench_wanted(argc, argv, row.name)) {
            bench_row(row.name, row.unit, row.contestants, contestants);
        }
    }
    free(shuffled);
    return 0;
}
