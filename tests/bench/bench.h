/* Measuring Tenon beside its peers. A program `bench-*` takes the names of the rows to run (none
 * for all; "ecs" stands for "ecs.*"), and prints each row as one line of JSON. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BENCH_ROUNDS = 10, BENCH_MOST_CONTESTANTS = 8 };

typedef struct Contestant {
    const char *name;
    /* Does the work once, checks its result, and returns its cost in the row's unit. Null for a
     * peer that is not installed. */
    double (*run)(void *data);
    void *data;
} Contestant;

static inline double bench_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* What a row multiplies its number of entities, sprites or casters by. */
static inline double bench_scale(void) {
    const char *scale = getenv("BENCH_SCALE");
    return scale ? strtod(scale, NULL) : 1;
}

static inline bool bench_wanted(int argc, char **argv, const char *row) {
    for (int i = 1; i < argc; i++) {
        size_t length = strlen(argv[i]);
        if (strncmp(row, argv[i], length) == 0 && (row[length] == 0 || row[length] == '.')) {
            return true;
        }
    }
    return argc < 2;
}

/* A wrong result makes a timing worthless, so it ends the program. */
static inline void bench_check(bool right, const char *what) {
    if (!right) {
        fprintf(stderr, "wrong result: %s\n", what);
        exit(1);
    }
}

static inline int bench_ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline double bench_best(const double costs[BENCH_ROUNDS]) {
    double best = costs[0];
    for (int round = 1; round < BENCH_ROUNDS; round++) {
        best = costs[round] < best ? costs[round] : best;
    }
    return best;
}

/* The range of the rounds' own ratios, without the lowest and the highest. */
static inline void bench_print_spread(const double *tenon, const double *peer) {
    double ratios[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        ratios[round] = peer[round] / tenon[round];
    }
    qsort(ratios, BENCH_ROUNDS, sizeof *ratios, bench_ascending);
    printf("[%.3g, %.3g]", ratios[1], ratios[BENCH_ROUNDS - 2]);
}

/* Runs the contestants in turn, round after round, and prints the best of each. Tenon is first. */
static inline void bench_row(const char *row, const char *unit, const Contestant *contestants,
                             size_t count) {
    double costs[BENCH_MOST_CONTESTANTS][BENCH_ROUNDS] = {{0}};
    fprintf(stderr, "%s ", row);
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            costs[i][round] = contestants[i].run ? contestants[i].run(contestants[i].data) : 0;
        }
        fputc('.', stderr);
    }
    fputc('\n', stderr);
    printf("{\"name\": \"%s\", \"unit\": \"%s\", \"tenon\": %.4g, \"peers\": {", row, unit,
           bench_best(costs[0]));
    for (size_t i = 1; i < count; i++) {
        printf("%s\"%s\": ", i > 1 ? ", " : "", contestants[i].name);
        contestants[i].run ? printf("%.4g", bench_best(costs[i])) : printf("null");
    }
    printf("}, \"spread\": {");
    for (size_t i = 1; i < count; i++) {
        printf("%s\"%s\": ", i > 1 ? ", " : "", contestants[i].name);
        contestants[i].run ? bench_print_spread(costs[0], costs[i]) : (void)printf("null");
    }
    printf("}}\n");
    fflush(stdout);
}

#endif
