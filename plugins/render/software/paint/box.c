/* Upright rectangles, which need neither edges nor filtering. */
#include "tile.h"

INLINE Pixels first_lanes(int32_t count) {
    return (Pixels)(LANE_NUMBERS < count);
}

void paint_fill(Tile *tile, const Shape *fill) {
    Area area = area_of(tile, fill);
    int32_t width = area.right - area.left;
    int32_t whole = width - width % LANES;
    Pixels color = splat_color(fill->color);
    Pixels tail = color & first_lanes(width - whole);
    for (int32_t y = area.top; y < area.bottom; y++) {
        uint32_t *row = tile->pixels + cell_at(area.left, y);
        if (fill->flags & SHAPE_SOLID) {
#pragma GCC unroll 4
            for (int32_t x = 0; x < whole; x += LANES) {
                store_pixels(row + x, color);
            }
        } else {
            for (int32_t x = 0; x < whole; x += LANES) {
                blend_into(row + x, color);
            }
        }
        if (whole < width) {
            blend_into(row + whole, tail);
        }
    }
}

/* A strip of the box, LANES wide. Going down a strip leaves one short loop with nothing to mask, as
 * the lanes past the box's edge have a tint of zero. */
typedef struct Strip {
    uint32_t *to, *end;
    const TnColor *texels;
    size_t stride;
    int32_t v, v_step;
    Tint tint;
} Strip;

/* Tints and blends in one step. What is left of `behind` is worked out beside the tinted colour and
 * not from it, as the length of that chain is what limits this loop. */
INLINE Pixels tinted_over(Pixels texels, Tint tint, Words alpha_tint, Pixels behind) {
    Words rest = multiply_high(spread_alpha(texels), alpha_tint) ^ 0x7fff;
    Pixels even = add_saturating((Pixels)scale_words((Words)texels & 0xff, tint.even),
                                 (Pixels)scale_words((Words)behind & 0xff, rest));
    Pixels odd = add_saturating((Pixels)scale_words((Words)texels >> 8, tint.odd),
                                (Pixels)scale_words((Words)behind >> 8, rest));
    return even | odd << 8;
}

INLINE void paint_strip_one_to_one(Strip strip) {
    const TnColor *from = strip.texels + (size_t)(strip.v >> 16) * strip.stride;
    Pixels alphas = (Pixels)strip.tint.odd >> 16;
    Words alpha_tint = (Words)(alphas | alphas << 16);
    for (; strip.to < strip.end; strip.to += TILE_STRIDE) {
        Pixels behind = load_pixels(strip.to);
        store_pixels(strip.to, tinted_over(load_pixels(from), strip.tint, alpha_tint, behind));
        from += strip.stride;
    }
}

INLINE void paint_strip_stretched(Strip strip, Ints columns, int32_t last_row) {
    Pixels front = {0};
    int32_t fetched = -1;
    for (; strip.to < strip.end; strip.to += TILE_STRIDE) {
        if (strip.v >> 16 != fetched) {
            fetched = strip.v >> 16;
            front = tinted(
                gather(strip.texels + (size_t)least_of(fetched, last_row) * strip.stride, columns),
                strip.tint);
        }
        blend_into(strip.to, front);
        strip.v += strip.v_step;
    }
}

/* Most sprites are white or additive, and either saves a product for each pixel. */
enum { TINT_AND_BLEND, ONLY_BLEND, TINT_AND_ADD };

/* No two rows take the same texels. `how` is a constant. */
INLINE void paint_strip_shrunk(Strip strip, Ints columns, Pixels inside, int32_t last_row,
                               int how) {
    uint32_t at[LANES];
    memcpy(at, &columns, sizeof at);
    for (; strip.to < strip.end; strip.to += TILE_STRIDE) {
        size_t row = (size_t)least_of(strip.v >> 16, last_row);
        Pixels texels = gather_at(strip.texels + row * strip.stride, at);
        Pixels front = how == ONLY_BLEND ? texels & inside : tinted(texels, strip.tint);
        if (how == TINT_AND_ADD) {
            store_pixels(strip.to, add_saturating(front, load_pixels(strip.to)));
        } else {
            blend_into(strip.to, front);
        }
        strip.v += strip.v_step;
    }
}

INLINE void paint_strip_scaled(Strip strip, const Box *box, Ints columns, Pixels inside) {
    TnColor color = box->shape.color;
    if (abs(box->v.step) < ONE_TEXEL) {
        paint_strip_stretched(strip, columns, box->last_row);
    } else if ((color.r & color.g & color.b & color.a) == 255) {
        paint_strip_shrunk(strip, columns, inside, box->last_row, ONLY_BLEND);
    } else if (color.a == 0) {
        paint_strip_shrunk(strip, columns, inside, box->last_row, TINT_AND_ADD);
    } else {
        paint_strip_shrunk(strip, columns, inside, box->last_row, TINT_AND_BLEND);
    }
}

void paint_box(Tile *tile, const Box *box) {
    Area area = area_of(tile, &box->shape);
    int32_t first_u = box->u.at + (tile->x + area.left - box->shape.bounds.left) * box->u.step;
    int32_t v = box->v.at + (tile->y + area.top - box->shape.bounds.top) * box->v.step;
    bool one_to_one = box->shape.flags & SHAPE_ONE_TO_ONE;
    Tint tint = tint_of(splat_color(box->shape.color));
    for (int32_t x = area.left; x < area.right; x += LANES) {
        Pixels inside = first_lanes(area.right - x);
        int32_t u = first_u + (x - area.left) * box->u.step;
        Strip strip = {tile->pixels + cell_at(x, area.top),
                       tile->pixels + cell_at(x, area.bottom),
                       box->texels,
                       (size_t)box->stride,
                       v,
                       box->v.step,
                       {tint.even & (Words)inside, tint.odd & (Words)inside}};
        if (one_to_one) {
            strip.texels += u >> 16;
            paint_strip_one_to_one(strip);
        } else {
            Ints columns = ((LANE_NUMBERS & (Ints)inside) * box->u.step + u) >> 16;
            paint_strip_scaled(strip, box, columns + (columns > box->last_column), inside);
        }
    }
}
