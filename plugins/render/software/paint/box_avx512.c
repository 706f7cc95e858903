/* Stretched boxes, sixteen pixels at a time, for the AVX2 painter on a processor that has AVX-512.
 * Most sprites of a crowded 2D game are such boxes. The arithmetic is that of `tinted` and `over`,
 * so the bytes are the same.
 *
 * The gather instruction is slower than AVX2's plain loads. So a row of the source is loaded in
 * blocks, and each lane picks its texel out of the block that has it. */
#include "tile.h"

enum { WIDE = 2 * LANES, BLOCK = 2 * WIDE /* texels */ };

_Static_assert((int)BLOCK <= (int)RENDER_IMAGE_SLACK, "a block may reach past an image's end");

typedef int32_t WideInts __attribute__((vector_size(4 * WIDE)));
typedef uint16_t WideWords __attribute__((vector_size(4 * WIDE)));

/* A strip of up to WIDE columns. One of at most LANES has them twice, and is painted two rows at a
 * time. */
typedef struct Strip {
    WideWords even_tint, odd_tint;
    __m512i places; /* of each lane's texel in the blocks; zero for a lane past the box's edge */
    __m512i blocks; /* which block has it; none for such a lane */
    uint32_t *to;
    const TnColor *texels; /* where the blocks of the source's first row begin */
    size_t stride;
    Walk v;
    int32_t last_row, rows;
} Strip;

INLINE __m512i scale_bytes(__m512i pixels, WideWords even, WideWords odd) {
    WideWords low =
        (WideWords)_mm512_mulhrs_epi16((__m512i)((WideWords)pixels & 0xff), (__m512i)even);
    WideWords high =
        (WideWords)_mm512_mulhrs_epi16((__m512i)((WideWords)pixels >> 8), (__m512i)odd);
    return (__m512i)(low | high << 8);
}

INLINE __m512i wide_over(__m512i front, __m512i behind) {
    __m512i alphas = _mm512_set4_epi32(0x0f0f0f0f, 0x0b0b0b0b, 0x07070707, 0x03030303);
    WideWords rest = (WideWords)_mm512_shuffle_epi8(~front, alphas) >> 1;
    return _mm512_adds_epu8(front, scale_bytes(behind, rest, rest));
}

/* Swaps the place in each of these lanes for the texel there. */
INLINE __m512i pick(const Strip *strip, int32_t v, int32_t block_count, __m512i places,
                    __mmask16 lanes) {
    const TnColor *from =
        strip->texels + (size_t)least_of(v >> 16, strip->last_row) * strip->stride;
#pragma GCC unroll 4
    for (int32_t block = 0; block < block_count; block++) {
        __mmask16 in_block =
            _mm512_mask_cmpeq_epi32_mask(lanes, strip->blocks, _mm512_set1_epi32(block));
        places = _mm512_mask2_permutex2var_epi32(_mm512_loadu_si512(from), places, in_block,
                                                 _mm512_loadu_si512(from + WIDE));
        from += BLOCK;
    }
    return places;
}

INLINE void paint_wide(Strip strip, int32_t block_count) {
    __m512i front = _mm512_setzero_si512();
    int32_t fetched = -1;
    for (; strip.rows > 0; strip.rows--) {
        if (strip.v.at >> 16 != fetched) {
            fetched = strip.v.at >> 16;
            front = scale_bytes(pick(&strip, strip.v.at, block_count, strip.places, 0xffff),
                                strip.even_tint, strip.odd_tint);
        }
        _mm512_storeu_si512(strip.to, wide_over(front, _mm512_loadu_si512(strip.to)));
        strip.to += TILE_STRIDE;
        strip.v.at += strip.v.step;
    }
}

/* After an odd number of rows, the second of the last pair lies below the box, and stays as it is.
 */
INLINE void paint_narrow(Strip strip, int32_t block_count) {
    for (; strip.rows > 0; strip.rows -= 2) {
        bool is_pair = strip.rows > 1;
        int32_t lower_v = strip.v.at + (is_pair ? strip.v.step : 0);
        __m512i texels = pick(&strip, strip.v.at, block_count, strip.places, 0x00ff);
        texels = _mm512_maskz_mov_epi32(is_pair ? 0xffff : 0x00ff,
                                        pick(&strip, lower_v, block_count, texels, 0xff00));
        uint32_t *lower = strip.to + TILE_STRIDE;
        __m512i behind = _mm512_inserti64x4(_mm512_castsi256_si512((__m256i)load_pixels(strip.to)),
                                            (__m256i)load_pixels(lower), 1);
        __m512i blended = wide_over(scale_bytes(texels, strip.even_tint, strip.odd_tint), behind);
        store_pixels(strip.to, (Pixels)_mm512_castsi512_si256(blended));
        store_pixels(lower, (Pixels)_mm512_extracti64x4_epi64(blended, 1));
        strip.to = lower + TILE_STRIDE;
        strip.v.at = lower_v + strip.v.step;
    }
}

/* Finds the texels of `width` pixels from `u` on, and returns the number of blocks. Those begin on
 * a cache line if every row's then does. */
INLINE int32_t find_columns(Strip *strip, const Box *box, int32_t u, int32_t width) {
    int32_t last_u = u + (width - 1) * box->u.step;
    int32_t first = least_of(least_of(u, last_u) >> 16, box->last_column);
    int32_t last = least_of(most_of(u, last_u) >> 16, box->last_column);
    first -= box->stride % WIDE
                 ? 0
                 : (int32_t)((uintptr_t)(box->texels + first) / sizeof(TnColor) % WIDE);
    WideInts lanes = (WideInts){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} &
                     (width > LANES ? WIDE - 1 : LANES - 1);
    WideInts inside = lanes < width;
    WideInts columns = ((lanes & inside) * box->u.step + u) >> 16;
    WideInts places = (WideInts)_mm512_min_epi32((__m512i)columns, _mm512_set1_epi32(last)) - first;
    strip->places = (__m512i)(places & inside);
    strip->blocks = (__m512i)(places >> __builtin_ctz(BLOCK) | ~inside);
    strip->texels = box->texels + first;
    return (last - first) / BLOCK + 1;
}

/* The usual counts are constants, so that their loops are unrolled. */
INLINE void paint_strip(const Strip *strip, int32_t width, int32_t block_count) {
    if (width <= LANES && block_count == 1) {
        paint_narrow(*strip, 1);
    } else if (width <= LANES) {
        paint_narrow(*strip, block_count);
    } else if (block_count == 1) {
        paint_wide(*strip, 1);
    } else if (block_count == 2) {
        paint_wide(*strip, 2);
    } else if (block_count == 4) {
        paint_wide(*strip, 4);
    } else {
        paint_wide(*strip, block_count);
    }
}

void paint_stretched_box_avx512(Tile *tile, const Box *box) {
    Area area = area_of(tile, &box->shape);
    int32_t first_u = box->u.at + (tile->x + area.left - box->shape.bounds.left) * box->u.step;
    WideWords color = (WideWords)_mm512_broadcastd_epi32(_mm_loadu_si32(&box->shape.color));
    Strip strip = {
        (color & 0xff) * 257 >> 1,
        (color >> 8) * 257 >> 1,
        .stride = (size_t)box->stride,
        .v = {box->v.at + (tile->y + area.top - box->shape.bounds.top) * box->v.step, box->v.step},
        .last_row = box->last_row,
        .rows = area.bottom - area.top};
    for (int32_t x = area.left; x < area.right; x += WIDE) {
        int32_t width = least_of(area.right - x, WIDE);
        strip.to = tile->pixels + cell_at(x, area.top);
        paint_strip(&strip, width,
                    find_columns(&strip, box, first_u + (x - area.left) * box->u.step, width));
    }
}
