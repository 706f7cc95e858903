/* Vectors of LANES floats, and moving bodies' states in and out of them. Every operation is one of
 * IEEE's basic ones, so a lane's result is the same at any width and on any processor. */
#ifndef PHYSICS_LANES_H
#define PHYSICS_LANES_H

#include "workspace.h"

#ifdef __AVX2__
#define LANES 8
#define LOW_PAIRS 0, 8, 1, 9, 4, 12, 5, 13
#define HIGH_PAIRS 2, 10, 3, 11, 6, 14, 7, 15
#define LOW_HALVES 0, 1, 8, 9, 4, 5, 12, 13
#define HIGH_HALVES 2, 3, 10, 11, 6, 7, 14, 15
#else
#define LANES 4
#define LOW_PAIRS 0, 4, 1, 5
#define HIGH_PAIRS 2, 6, 3, 7
#define LOW_HALVES 0, 1, 4, 5
#define HIGH_HALVES 2, 3, 6, 7
#endif

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));
typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));

typedef struct Rows {
    Floats x, y, z, w;
} Rows;

ALWAYS_INLINE Floats all_of(float value) {
    return value - (Floats){0};
}

ALWAYS_INLINE Floats pick(Mask where, Floats yes, Floats no) {
    return (Floats)((where & (Mask)yes) | (~where & (Mask)no));
}

ALWAYS_INLINE Floats greater_of(Floats a, Floats b) {
#if LANES == 8
    return __builtin_ia32_maxps256(a, b);
#elif defined __SSE__
    return __builtin_ia32_maxps(a, b);
#elif defined __wasm_simd128__
    return __builtin_wasm_pmax_f32x4(b, a);
#else
    return pick(a > b, a, b);
#endif
}

ALWAYS_INLINE Floats lesser_of(Floats a, Floats b) {
#if LANES == 8
    return __builtin_ia32_minps256(a, b);
#elif defined __SSE__
    return __builtin_ia32_minps(a, b);
#elif defined __wasm_simd128__
    return __builtin_wasm_pmin_f32x4(b, a);
#else
    return pick(a < b, a, b);
#endif
}

/* Transposes each group of four lanes. */
ALWAYS_INLINE Rows transpose(Rows in) {
    Floats low_xy = __builtin_shufflevector(in.x, in.y, LOW_PAIRS);
    Floats low_zw = __builtin_shufflevector(in.z, in.w, LOW_PAIRS);
    Floats high_xy = __builtin_shufflevector(in.x, in.y, HIGH_PAIRS);
    Floats high_zw = __builtin_shufflevector(in.z, in.w, HIGH_PAIRS);
    return (Rows){__builtin_shufflevector(low_xy, low_zw, LOW_HALVES),
                  __builtin_shufflevector(low_xy, low_zw, HIGH_HALVES),
                  __builtin_shufflevector(high_xy, high_zw, LOW_HALVES),
                  __builtin_shufflevector(high_xy, high_zw, HIGH_HALVES)};
}

/* One half of the state of this lane, and of the lane that is four further on. */
ALWAYS_INLINE Floats load_quads(const State *states, const uint32_t *places, int half) {
    Quad low = ((const Quad *)&states[places[0]])[half];
#if LANES == 8
    Quad high = ((const Quad *)&states[places[4]])[half];
    return __builtin_ia32_vinsertf128_ps256(
        __builtin_shufflevector(low, low, 0, 1, 2, 3, -1, -1, -1, -1), high, 1);
#else
    return low;
#endif
}

ALWAYS_INLINE Rows load_half(const State *states, const uint32_t *places, int half) {
    return transpose((Rows){load_quads(states, places, half), load_quads(states, places + 1, half),
                            load_quads(states, places + 2, half),
                            load_quads(states, places + 3, half)});
}

/* Only the batch's own bodies, which are states 1 to `count`, are written. */
ALWAYS_INLINE void store_quads(State *states, uint32_t count, const uint32_t *places,
                               Floats quads) {
    if (places[0] - 1 < count) {
        *(Quad *)&states[places[0]] = __builtin_shufflevector(quads, quads, 0, 1, 2, 3);
    }
#if LANES == 8
    if (places[4] - 1 < count) {
        *(Quad *)&states[places[4]] = __builtin_shufflevector(quads, quads, 4, 5, 6, 7);
    }
#endif
}

ALWAYS_INLINE void store_velocities(State *states, uint32_t count, const uint32_t *places,
                                    Rows velocities) {
    Rows quads = transpose(velocities);
    store_quads(states, count, places, quads.x);
    store_quads(states, count, places + 1, quads.y);
    store_quads(states, count, places + 2, quads.z);
    store_quads(states, count, places + 3, quads.w);
}

#endif
