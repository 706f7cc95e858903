/* Part of lanes_portable.h: the steps for which some processors have one instruction, in plain C.
 */
#ifndef SOFTWARE_STEPS_PLAIN_H
#define SOFTWARE_STEPS_PLAIN_H

/* These two give `b` if either is not a number. */

INLINE Floats lesser(Floats a, Floats b) {
    Ints first = a < b;
    return (Floats)((first & (Ints)a) | (~first & (Ints)b));
}

INLINE Floats greater(Floats a, Floats b) {
    Ints first = a > b;
    return (Floats)((first & (Ints)a) | (~first & (Ints)b));
}

INLINE Floats square_root(Floats values) {
    return (Floats){tn_sqrt(values[0]), tn_sqrt(values[1]), tn_sqrt(values[2]), tn_sqrt(values[3])};
}

/* Halves go to the even number. From 2^23 on, every float is whole. */
INLINE Floats round_to_even(Floats values) {
    Pixels sign = (Pixels)values & 0x80000000;
    Floats size = (Floats)((Pixels)values ^ sign);
    Floats rounder = (Floats)((size < 0x1p23F) & (Ints)(0x1p23F - (Floats){0}));
    return (Floats)((Pixels)(size + rounder - rounder) | sign);
}

INLINE Floats round_down(Floats values) {
    Floats nearest = round_to_even(values);
    return nearest - __builtin_convertvector(-(nearest > values), Floats);
}

/* A bit for each lane of a comparison's result. */
INLINE uint32_t lane_bits(Ints truths) {
    Ints bits = truths & (Ints){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

/* values * factors / 32768, rounded, for values up to 255 and factors up to 32767. */
INLINE Words scale_words(Words values, Words factors) {
    return (values * (factors >> 7) + (values * (factors & 127) >> 7) + 128) >> 8;
}

/* a * b / 65536. A compiler finds its one instruction in this loop. */
INLINE Words multiply_high(Words a, Words b) {
    Words high;
    for (int i = 0; i < 2 * LANES; i++) {
        high[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    }
    return high;
}

INLINE Pixels add_saturating(Pixels a, Pixels b) {
    Bytes sum = (Bytes)a + (Bytes)b;
    return (Pixels)sum | (Pixels)(sum < (Bytes)a);
}

/* Each pixel's alpha in all four of its bytes. */
INLINE Words spread_alpha(Pixels pixels) {
    Pixels alphas = pixels >> 24;
    return (Words)(alphas | alphas << 16) * 257;
}

INLINE Pixels swap_red_and_blue(Pixels pixels) {
    return (pixels & 0xff00ff00) | (pixels & 0xff) << 16 | (pixels >> 16 & 0xff);
}

#endif
