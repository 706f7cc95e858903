/* Part of lanes.h, for four lanes on any little-endian processor. */
#ifndef SOFTWARE_LANES_PORTABLE_H
#define SOFTWARE_LANES_PORTABLE_H

#define LANE_NUMBERS ((Ints){0, 1, 2, 3})
#define DOUBLE_LANE_NUMBERS ((Doubles){0, 1})

typedef uint8_t Bytes __attribute__((vector_size(4 * LANES)));
typedef int16_t SignedWords __attribute__((vector_size(4 * LANES)));

#if defined(__aarch64__)
#include "steps_neon.h"
#elif defined(__wasm_simd128__)
#include "steps_wasm.h"
#else
#include "steps_plain.h"
#endif

/* These two give `b` if either is not a number. */

INLINE Doubles lesser_doubles(Doubles a, Doubles b) {
    return (Doubles){a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1]};
}

INLINE Doubles greater_doubles(Doubles a, Doubles b) {
    return (Doubles){a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1]};
}

INLINE void store_truncated(int32_t *to, Doubles values) {
    to[0] = (int32_t)values[0];
    to[1] = (int32_t)values[1];
}

INLINE uint32_t word_at_(const void *words, int32_t index) {
    uint32_t word;
    memcpy(&word, (const char *)words + (size_t)index * 4, sizeof word);
    return word;
}

INLINE Pixels gather(const void *words, Ints indices) {
    return (Pixels){word_at_(words, indices[0]), word_at_(words, indices[1]),
                    word_at_(words, indices[2]), word_at_(words, indices[3])};
}

/* The same, for a loop that uses one set of indices many times. */
INLINE Pixels gather_at(const void *words, const uint32_t at[LANES]) {
    Ints indices;
    memcpy(&indices, at, sizeof indices);
    return gather(words, indices);
}

/* Two of the four channels, from the top left, top right, bottom left and bottom right texels. */
INLINE Words mix_channels_(Words a, Words b, Words c, Words d, Words across, Words down) {
    Words top = a * (SUBTEXELS - across) + b * across;
    SignedWords fall = (SignedWords)(top - (c * (SUBTEXELS - across) + d * across));
    /* fall * down / 128, rounded, in two parts that each fit sixteen bits. */
    Words part = (Words)(fall >> 7) * down + ((((Words)fall & 127) * down + 64) >> 7);
    return (top - part + 64) >> 7;
}

/* Filters between the pair of texels at each of `upper_indices` and the pair at `lower_indices`.
 * `across` and `down` are in SUBTEXELS. */
INLINE Pixels mix_texels(const TnColor *upper, Ints upper_indices, const TnColor *lower,
                         Ints lower_indices, Ints across, Ints down) {
    Words a = (Words)gather(upper, upper_indices);
    Words b = (Words)gather(upper + 1, upper_indices);
    Words c = (Words)gather(lower, lower_indices);
    Words d = (Words)gather(lower + 1, lower_indices);
    Words x = (Words)(across | across << 16);
    Words y = (Words)(down | down << 16);
    return (Pixels)(mix_channels_(a & 0xff, b & 0xff, c & 0xff, d & 0xff, x, y) |
                    mix_channels_(a >> 8, b >> 8, c >> 8, d >> 8, x, y) << 8);
}

/* The same for texels that lie side by side. */
INLINE Pixels mix_rows(const TnColor *upper, const TnColor *lower, Ints across, Ints down) {
    return mix_texels(upper, LANE_NUMBERS, lower, LANE_NUMBERS, across, down);
}

INLINE void transpose(const Four rows[LANES], Floats columns[4]) {
    for (int i = 0; i < 4; i++) {
        columns[i] = (Floats){rows[0][i], rows[1][i], rows[2][i], rows[3][i]};
    }
}

/* Two pixels from each of two rows, in the first four lanes. */
INLINE Pixels load_square(const void *upper, const void *lower) {
    return (Pixels){word_at_(upper, 0), word_at_(upper, 1), word_at_(lower, 0), word_at_(lower, 1)};
}

#endif
