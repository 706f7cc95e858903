#include "work.h"

__attribute__((noinline)) static void move(Position *position, const Velocity *velocity,
                                           uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        position[i].x += velocity[i].x * STEP;
        position[i].y += velocity[i].y * STEP;
    }
}

double plain_iterate(void *work) {
    uint32_t count = ((const Work *)work)->count;
    Position *position = calloc(count, sizeof *position);
    Velocity *velocity = calloc(count, sizeof *velocity);
    bench_check(position && velocity, "out of memory");
    for (uint32_t i = 0; i < count; i++) {
        position[i] = (Position){start_of(i), 0};
        velocity[i] = (Velocity){2, 4};
    }
    move(position, velocity, count);
    double start = bench_nanoseconds();
    for (int pass = 0; pass < PASSES; pass++) {
        move(position, velocity, count);
    }
    double cost = nanoseconds_each(start, (double)count * PASSES);
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += position[i].x;
    }
    check_positions(count, sum, PASSES + 1);
    free(position);
    free(velocity);
    return cost;
}
