/* A limit on how often something may happen: a token bucket. All zero is a full one. */
#ifndef NET_COMMON_ALLOWANCE_H
#define NET_COMMON_ALLOWANCE_H

#include <stdbool.h>

typedef struct Allowance {
    double spent, at; /* the second is a time in seconds */
} Allowance;

static inline bool allowance_take(Allowance *allowance, double now, double each_second,
                                  double burst) {
    double spent = allowance->spent - (now - allowance->at) * each_second;
    allowance->spent = spent > 0 ? spent : 0;
    allowance->at = now;
    bool has_room = allowance->spent + 1 <= burst;
    allowance->spent += has_room;
    return has_room;
}

#endif
