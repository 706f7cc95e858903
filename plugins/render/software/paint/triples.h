/* A vector or a colour for each lane. */
#ifndef SOFTWARE_TRIPLES_H
#define SOFTWARE_TRIPLES_H

#include "lane_math.h"

typedef struct Triple {
    Floats x, y, z;
} Triple;

INLINE Triple triple_of(TnVec3 vector) {
    return (Triple){splat(vector.x), splat(vector.y), splat(vector.z)};
}

INLINE Triple grey(Floats value) {
    return (Triple){value, value, value};
}

INLINE Triple plus(Triple a, Triple b) {
    return (Triple){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE Triple minus(Triple a, Triple b) {
    return (Triple){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Triple times(Triple a, Triple b) {
    return (Triple){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE Triple scaled(Triple a, Floats factor) {
    return times(a, grey(factor));
}

INLINE Triple mixed(Triple from, Triple to, Floats amount) {
    return plus(from, scaled(minus(to, from), amount));
}

INLINE Floats dot3(Triple a, Triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE Triple cross3(Triple a, Triple b) {
    return (Triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE Floats positive(Floats values) {
    return greater(values, splat(0));
}

/* Zero stays zero. */
INLINE Triple unit(Triple vector) {
    return scaled(vector, 1 / square_root(greater(dot3(vector, vector), splat(1e-30F))));
}

INLINE Triple roots(Triple a) {
    return (Triple){square_root(a.x), square_root(a.y), square_root(a.z)};
}

INLINE Triple at_most(Triple a, float most) {
    return (Triple){lesser(a.x, splat(most)), lesser(a.y, splat(most)), lesser(a.z, splat(most))};
}

/* From 0 to 1. */
INLINE Triple color_of_pixels(Pixels pixels) {
    Triple bytes = {from_channel(pixels, 0), from_channel(pixels, 1), from_channel(pixels, 2)};
    return scaled(bytes, splat(1.0F / 255));
}

#endif
