/* Part of lanes.h. lanes_portable.h and steps_plain.h say what each function does. */
#ifndef SOFTWARE_LANES_AVX2_H
#define SOFTWARE_LANES_AVX2_H

#include <immintrin.h>

#define LANE_NUMBERS ((Ints){0, 1, 2, 3, 4, 5, 6, 7})
#define DOUBLE_LANE_NUMBERS ((Doubles){0, 1, 2, 3})

INLINE Floats lesser(Floats a, Floats b) {
    return _mm256_min_ps(a, b);
}

INLINE Floats greater(Floats a, Floats b) {
    return _mm256_max_ps(a, b);
}

INLINE Doubles lesser_doubles(Doubles a, Doubles b) {
    return _mm256_min_pd(a, b);
}

INLINE Doubles greater_doubles(Doubles a, Doubles b) {
    return _mm256_max_pd(a, b);
}

INLINE void store_truncated(int32_t *to, Doubles values) {
    _mm_storeu_si128((__m128i *)to, _mm256_cvttpd_epi32(values));
}

INLINE Floats square_root(Floats values) {
    return _mm256_sqrt_ps(values);
}

INLINE Floats round_to_even(Floats values) {
    return _mm256_round_ps(values, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

INLINE Floats round_down(Floats values) {
    return _mm256_floor_ps(values);
}

INLINE uint32_t lane_bits(Ints truths) {
    return (uint32_t)_mm256_movemask_ps((__m256)truths);
}

INLINE Words scale_words(Words values, Words factors) {
    return (Words)_mm256_mulhrs_epi16((__m256i)values, (__m256i)factors);
}

INLINE Words multiply_high(Words a, Words b) {
    return (Words)_mm256_mulhi_epu16((__m256i)a, (__m256i)b);
}

INLINE Pixels add_saturating(Pixels a, Pixels b) {
    return (Pixels)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}

/* The same sixteen bytes in each half. */
#define BOTH_HALVES(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

INLINE Words spread_alpha(Pixels pixels) {
    __m256i order = BOTH_HALVES(3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
    return (Words)_mm256_shuffle_epi8((__m256i)pixels, order);
}

INLINE Pixels swap_red_and_blue(Pixels pixels) {
    __m256i order = BOTH_HALVES(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
    return (Pixels)_mm256_shuffle_epi8((__m256i)pixels, order);
}

/* Plain loads beat the gather instructions on most processors. They want their indices in memory,
 * and the compiler would extract them from the register one by one. */
INLINE void spill_(uint32_t to[LANES], Ints indices) {
    memcpy(to, &indices, sizeof indices);
    __asm__("" : "+m"(*(uint32_t(*)[LANES])to));
}

INLINE __m256i spread_word_(const char *from) {
    int32_t word;
    memcpy(&word, from, sizeof word);
    return _mm256_set1_epi32(word);
}

INLINE Pixels gather_at(const void *words, const uint32_t at[LANES]) {
#define WORD(lane) spread_word_((const char *)words + (size_t)at[lane] * 4)
#define PAIR(lane) _mm256_blend_epi32(WORD(lane), WORD((lane) + 1), 0xaa)
    return (Pixels)_mm256_blend_epi32(_mm256_blend_epi32(PAIR(0), PAIR(2), 0xcc),
                                      _mm256_blend_epi32(PAIR(4), PAIR(6), 0xcc), 0xf0);
#undef PAIR
#undef WORD
}

INLINE Pixels gather(const void *words, Ints indices) {
    uint32_t at[LANES];
    spill_(at, indices);
    return gather_at(words, at);
}

INLINE __m256i spread_pair_(const TnColor *from) {
    int64_t pair;
    memcpy(&pair, from, sizeof pair);
    return _mm256_set1_epi64x(pair);
}

/* The pairs of texels for the lanes 0, 1, 4 and 5 of `at`, with the two of each channel together.
 */
INLINE __m256i gather_pairs_(const TnColor *texels, const uint32_t *at) {
    __m256i low =
        _mm256_blend_epi32(spread_pair_(texels + at[0]), spread_pair_(texels + at[1]), 0xcc);
    __m256i high =
        _mm256_blend_epi32(spread_pair_(texels + at[4]), spread_pair_(texels + at[5]), 0xcc);
    __m256i order = BOTH_HALVES(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15);
    return _mm256_shuffle_epi8(_mm256_blend_epi32(low, high, 0xf0), order);
}

/* Mixes the pairs of the lanes 0, 1, 4 and 5, or with `second` those of the others. The weights
 * are negative, as only then does the largest fit a signed byte. */
INLINE __m256i mix_half_(__m256i upper, __m256i lower, Ints across, Ints down, bool second) {
    __m256i order = second ? BOTH_HALVES(8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13)
                           : BOTH_HALVES(0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5);
    __m256i weights = _mm256_shuffle_epi8((__m256i)((across + SUBTEXELS) - (across << 8)), order);
    __m256i top = _mm256_maddubs_epi16(upper, weights);
    __m256i change = _mm256_sub_epi16(_mm256_maddubs_epi16(lower, weights), top);
    __m256i part = _mm256_mulhrs_epi16(change, _mm256_shuffle_epi8((__m256i)(down << 8), order));
    return _mm256_mulhrs_epi16(_mm256_add_epi16(top, part), _mm256_set1_epi16(-256));
}

INLINE Pixels mix_texels(const TnColor *upper, Ints upper_indices, const TnColor *lower,
                         Ints lower_indices, Ints across, Ints down) {
    uint32_t upper_at[LANES];
    uint32_t lower_at[LANES];
    spill_(upper_at, upper_indices);
    spill_(lower_at, lower_indices);
    __m256i first = mix_half_(gather_pairs_(upper, upper_at), gather_pairs_(lower, lower_at),
                              across, down, false);
    __m256i second = mix_half_(gather_pairs_(upper, upper_at + 2),
                               gather_pairs_(lower, lower_at + 2), across, down, true);
    return (Pixels)_mm256_packus_epi16(first, second);
}

INLINE Pixels mix_rows(const TnColor *upper, const TnColor *lower, Ints across, Ints down) {
    __m256i a = _mm256_loadu_si256((const void *)upper);
    __m256i b = _mm256_loadu_si256((const void *)(upper + 1));
    __m256i c = _mm256_loadu_si256((const void *)lower);
    __m256i d = _mm256_loadu_si256((const void *)(lower + 1));
    return (Pixels)_mm256_packus_epi16(
        mix_half_(_mm256_unpacklo_epi8(a, b), _mm256_unpacklo_epi8(c, d), across, down, false),
        mix_half_(_mm256_unpackhi_epi8(a, b), _mm256_unpackhi_epi8(c, d), across, down, true));
}

INLINE void transpose(const Four rows[LANES], Floats columns[4]) {
    __m256 a = _mm256_set_m128(rows[4], rows[0]);
    __m256 b = _mm256_set_m128(rows[5], rows[1]);
    __m256 c = _mm256_set_m128(rows[6], rows[2]);
    __m256 d = _mm256_set_m128(rows[7], rows[3]);
    __m256 low[2] = {_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)};
    __m256 high[2] = {_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)};
    columns[0] = _mm256_shuffle_ps(low[0], low[1], 0x44);
    columns[1] = _mm256_shuffle_ps(low[0], low[1], 0xee);
    columns[2] = _mm256_shuffle_ps(high[0], high[1], 0x44);
    columns[3] = _mm256_shuffle_ps(high[0], high[1], 0xee);
}

INLINE Pixels load_square(const void *upper, const void *lower) {
    __m128i rows = _mm_unpacklo_epi64(_mm_loadl_epi64(upper), _mm_loadl_epi64(lower));
    return (Pixels)_mm256_zextsi128_si256(rows);
}

#endif
