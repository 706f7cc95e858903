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

static void check_name(const TnGame *game, const TnWorld *world, TnName name, TnList known,
                       const char *what) {
    uint32_t count;
    const TnName *names = TN_LIST_ITEMS(world, known, TnName, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (names[i].id == name.id) {
            return;
        }
    }
    tn_log(game->host, TN_LOG_ERROR,
           "arena.book names the %s \"%s\", which the catalog lacks; spell it as the catalog does",
           what, tn_name_text(game->host, name));
}

/* A misspelt name would otherwise only make a spell do nothing. */
static void check_book(TnGame *game, const TnBatch *batch) {
    const TnCatalog *catalog = TN_READS(batch, TnCatalog);
    const Book *book = TN_READS(batch, Book);
    uint32_t count;
    const Spell *spells = TN_LIST_ITEMS(batch->world, book->spells, Spell, &count);
    for (uint32_t i = 0; i < count; i++) {
        check_name(game, batch->world, spells[i].ability, catalog->abilities, "ability");
    }
    const Look *looks = TN_LIST_ITEMS(batch->world, book->looks, Look, &count);
    for (uint32_t i = 0; i < count; i++) {
        check_name(game, batch->world, looks[i].effect, catalog->effects, "effect");
    }
}

void add_book(TnGame *game) {
    TN_SYSTEM(game, "arena.check_book", .run = check_book, .stage = TN_STAGE_STARTUP,
              TN_TERMS(TN_READ(Book), TN_READ(TnCatalog)));
}
