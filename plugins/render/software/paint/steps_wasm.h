/* Part of lanes_portable.h, in WebAssembly's SIMD. steps_plain.h says what each function does. */
#ifndef SOFTWARE_STEPS_WASM_H
#define SOFTWARE_STEPS_WASM_H

#include <wasm_simd128.h>

INLINE Floats lesser(Floats a, Floats b) {
    return (Floats)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

INLINE Floats greater(Floats a, Floats b) {
    return (Floats)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

INLINE Floats square_root(Floats values) {
    return (Floats)wasm_f32x4_sqrt((v128_t)values);
}

INLINE Floats round_to_even(Floats values) {
    return (Floats)wasm_f32x4_nearest((v128_t)values);
}

INLINE Floats round_down(Floats values) {
    return (Floats)wasm_f32x4_floor((v128_t)values);
}

INLINE uint32_t lane_bits(Ints truths) {
    return (uint32_t)wasm_i32x4_bitmask((v128_t)truths);
}

INLINE Words scale_words(Words values, Words factors) {
    return (Words)wasm_i16x8_q15mulr_sat((v128_t)values, (v128_t)factors);
}

INLINE Words multiply_high(Words a, Words b) {
    return (Words)wasm_i16x8_shuffle(wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b),
                                     wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b), 1, 3, 5, 7,
                                     9, 11, 13, 15);
}

INLINE Pixels add_saturating(Pixels a, Pixels b) {
    return (Pixels)wasm_u8x16_add_sat((v128_t)a, (v128_t)b);
}

INLINE Words spread_alpha(Pixels pixels) {
    return (Words)wasm_i8x16_shuffle((v128_t)pixels, (v128_t)pixels, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11,
                                     11, 11, 15, 15, 15, 15);
}

INLINE Pixels swap_red_and_blue(Pixels pixels) {
    return (Pixels)wasm_i8x16_shuffle((v128_t)pixels, (v128_t)pixels, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9,
                                      8, 11, 14, 13, 12, 15);
}

#endif
