/* Looks things up in the book that scene.yaml holds. */
#include "arena.h"

Book the_book(const TnWorld *world) {
    Book book = {0};
    TN_EACH(batch, world, TN_READ(Book)) {
        book = TN_READS(batch, Book)[0];
    }
    return book;
}

Spell find_spell(const TnWorld *world, TnName ability) {
    uint32_t count;
    const Spell *spells = TN_LIST_ITEMS(world, the_book(world).spells, Spell, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (spells[i].ability.id == ability.id) {
            return spells[i];
        }
    }
    return (Spell){0};
}

const Look *all_looks(const TnWorld *world, uint32_t *count) {
    return TN_LIST_ITEMS(world, the_book(world).looks, Look, count);
}
