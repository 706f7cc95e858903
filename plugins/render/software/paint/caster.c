/* Triangles in a shadow map. Only the nearest counts, so their order does not matter. */
#include "spans.h"

void paint_caster(Tile *tile, const Caster *caster) {
    Area area = area_of(tile, &caster->shape);
    Spans spans;
    find_spans(tile, caster->corners, 3, area, &spans);
    Plane depth = caster->depth;
    TnVec2 origin = {(float)tile->x + 0.5F - caster->corners[0].x,
                     (float)tile->y + 0.5F - caster->corners[0].y};
    for (int32_t row = area.top; row < area.bottom; row++) {
        int32_t left = spans.lefts[row];
        int32_t right = spans.rights[row];
        float row_nearness = 1 - (((float)row + origin.y) * depth.down + depth.at);
        for (int32_t x = left & -LANES; x < right; x += LANES) {
            Ints columns = LANE_NUMBERS + x;
            Floats nearness = row_nearness - (to_floats(columns) + origin.x) * depth.across;
            Ints covered = ~(columns < left) & (columns < right);
            uint32_t *cells = tile->pixels + cell_at(x, row);
            store_pixels(cells, (Pixels)greater((Floats)((Ints)nearness & covered),
                                                (Floats)load_pixels(cells)));
        }
    }
}
