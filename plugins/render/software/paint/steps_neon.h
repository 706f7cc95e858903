/* Part of lanes_portable.h, in NEON. steps_plain.h says what each function does. */
#ifndef SOFTWARE_STEPS_NEON_H
#define SOFTWARE_STEPS_NEON_H

#include <arm_neon.h>

INLINE Floats lesser(Floats a, Floats b) {
    return vbslq_f32((Pixels)(a < b), a, b);
}

INLINE Floats greater(Floats a, Floats b) {
    return vbslq_f32((Pixels)(a > b), a, b);
}

INLINE Floats square_root(Floats values) {
    return vsqrtq_f32(values);
}

INLINE Floats round_to_even(Floats values) {
    return vrndnq_f32(values);
}

INLINE Floats round_down(Floats values) {
    return vrndmq_f32(values);
}

INLINE uint32_t lane_bits(Ints truths) {
    return vaddvq_u32((Pixels)truths & (Pixels){1, 2, 4, 8});
}

INLINE Words scale_words(Words values, Words factors) {
    return (Words)vqrdmulhq_s16((SignedWords)values, (SignedWords)factors);
}

INLINE Words multiply_high(Words a, Words b) {
    return vuzp2q_u16((Words)vmull_u16(vget_low_u16(a), vget_low_u16(b)),
                      (Words)vmull_high_u16(a, b));
}

INLINE Pixels add_saturating(Pixels a, Pixels b) {
    return (Pixels)vqaddq_u8((Bytes)a, (Bytes)b);
}

INLINE Words spread_alpha(Pixels pixels) {
    return (Words)vqtbl1q_u8((Bytes)pixels,
                             (Bytes){3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15});
}

INLINE Pixels swap_red_and_blue(Pixels pixels) {
    return (Pixels)vqtbl1q_u8((Bytes)pixels,
                              (Bytes){2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15});
}

#endif
