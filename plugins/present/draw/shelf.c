#include "shelf.h"

void shelf_clear(Shelf *shelf) {
    shelf->sprites.count = 0;
    shelf->sorter.items.count = 0;
    shelf->bundles.count = 0;
}

bool shelf_make_room(Shelf *shelf, uint32_t more_sprites) {
    uint64_t count = (uint64_t)shelf->sprites.count + more_sprites;
    return ARRAY_RESERVE(shelf->sprites, count) && ARRAY_RESERVE(shelf->looks, count);
}

static bool look_alike(const SpriteLook *a, const SpriteLook *b) {
    return a->image.id == b->image.id && a->style == b->style && a->material == b->material;
}

static Bundle bundle_sprites(Shelf *shelf, uint32_t first) {
    const SortItem *items = shelf->sorter.items.items;
    const SortItem leader = items[first];
    Bundle bundle = {&shelf->sprites.items[leader.index], shelf->looks.items[leader.index], first,
                     first + 1};
    bool lie_in_order = true;
    for (; bundle.end < shelf->sorter.items.count; bundle.end++) {
        const SortItem *item = &items[bundle.end];
        if (item->words[0] != leader.words[0] || (item->index & FIGURE) ||
            !look_alike(&bundle.look, &shelf->looks.items[item->index])) {
            break;
        }
        lie_in_order &= item->index - leader.index == bundle.end - first;
    }
    if (!lie_in_order) {
        for (uint32_t i = first; i < bundle.end; i++) {
            shelf->gathered.items[i] = shelf->sprites.items[items[i].index];
        }
        bundle.sprites = &shelf->gathered.items[first];
    }
    return bundle;
}

bool shelf_finish(Shelf *shelf) {
    const SortItems *items = &shelf->sorter.items;
    /* Room for the most there can be, so that the frame allocates nothing while their number stays.
     */
    if (!sorter_sort(&shelf->sorter) || !ARRAY_RESERVE(shelf->gathered, items->count) ||
        !ARRAY_RESERVE(shelf->bundles, items->count)) {
        return false;
    }
    for (uint32_t first = 0; first < items->count;) {
        Bundle bundle = items->items[first].index & FIGURE
                            ? (Bundle){.first = first, .end = first + 1}
                            : bundle_sprites(shelf, first);
        shelf->bundles.items[shelf->bundles.count++] = bundle;
        first = bundle.end;
    }
    return true;
}

void shelf_free(Shelf *shelf) {
    ARRAY_FREE(shelf->sprites);
    ARRAY_FREE(shelf->looks);
    sorter_free(&shelf->sorter);
    ARRAY_FREE(shelf->bundles);
    ARRAY_FREE(shelf->gathered);
}
