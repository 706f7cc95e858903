/* The work that each library is given, and how its result is checked. */
#ifndef WORK_H
#define WORK_H

#include "../bench.h"
#include <malloc.h>
#include <stdint.h>

typedef struct Position {
    float x, y;
} Position;

typedef struct Velocity {
    float x, y;
} Velocity;

typedef struct Extra {
    float a, b, c, d;
} Extra;

enum {
    TAG_COUNT = 8, /* whose combinations make 256 archetypes */
    PASSES = 8,
    EMPTY_SYSTEMS = 100,
    FEW_ENTITIES = 16,
    OVERHEAD_FRAMES = 5000,
    HEAVY_FRAMES = 4,
    CHURNERS = 200,
    CHURN_TAGS = 20,
    CHURN_TICKS = 10000
};
#define STEP 0.5F

typedef struct Work {
    uint32_t count;
    const uint32_t *shuffled; /* the numbers below `count` */
} Work;

/* Small whole numbers, so that every sum is exact. */
static inline float start_of(uint32_t index) {
    return (float)(index % 1024);
}

/* `sum` is that of every x, each having moved by `moved`. */
static inline void check_positions(uint32_t count, double sum, double moved) {
    double wanted = moved * count;
    for (uint32_t i = 0; i < count; i++) {
        wanted += start_of(i);
    }
    bench_check(sum == wanted, "positions");
}

/* A long chain of arithmetic that keeps x, and leaves y at 2. */
static inline void think_hard(Position *position) {
    float value = position->x;
    for (int i = 0; i < 64; i++) {
        value = value * 0.5F + 1;
    }
    position->y = value;
}

/* Which tag the next entity toggles. */
static inline uint32_t next_churned_tag(uint64_t *random) {
    *random = *random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(*random >> 33) % CHURN_TAGS;
}

static inline double bytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static inline double nanoseconds_each(double start, double count) {
    return (bench_nanoseconds() - start) / count;
}

#ifdef __cplusplus
extern "C" {
#endif

/* Each takes a Work. */
#define DECLARE_WORLD_ROWS(library)                                                                \
    double library##_spawn(void *work), library##_iterate(void *work),                             \
        library##_fragmented(void *work), library##_get(void *work), library##_toggle(void *work), \
        library##_despawn(void *work), library##_memory(void *work)
#define DECLARE_SCHEDULE_ROWS(library)                                                             \
    double library##_deferred(void *work), library##_overhead(void *work),                         \
        library##_scaling(void *work), library##_one_thread(void *work),                           \
        library##_churn(void *work)

DECLARE_WORLD_ROWS(tenon);
DECLARE_WORLD_ROWS(peer_flecs);
DECLARE_WORLD_ROWS(peer_entt);
DECLARE_SCHEDULE_ROWS(tenon);
DECLARE_SCHEDULE_ROWS(peer_flecs);
double plain_iterate(void *work), peer_flecs_bulk_spawn(void *work);
double tenon_get_many(void *work), peer_entt_get_many(void *work), tenon_switch(void *work);

#ifdef __cplusplus
}
#endif

#endif
