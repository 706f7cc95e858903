/* Sprites that stand still are kept from frame to frame, and must look as if they were not. */
#include "picture.h"

#include <tenon/collision.h>
#include <tenon/physics.h>
#include <tenon/snapshot.h>

DRAW_SUITE(scenery);

enum { CROWD = 2000, SETTLING_FRAMES = 80 };

/* An entity with a shape is never scenery, so a hidden one makes the same picture the long way. */
typedef struct Twins {
    Game games[2];
    TnEntity ids[CROWD];
} Twins;

typedef void (*Change)(const Game *game, const TnEntity *ids);

static void put_image(const Game *game, uint32_t side) {
    TnImage *image = tn_image_alloc(game->assets, side, side);
    memset(image->pixels, 0xff, (size_t)side * side * sizeof(TnColor));
    tn_assets_put(game->assets, "test/tile", TN_IMAGE_KIND, image);
}

static void add_crowd(const Game *game, bool with_shapes, TnEntity *ids) {
    put_image(game, 12);
    for (uint32_t i = 0; i < CROWD; i++) {
        TnVec2 at = {(float)(i * 37 % 301) - 100, (float)(i * 53 % 101)};
        ids[i] = TN_SPAWN(game->world, TN_AT(at.x, at.y),
                          TN_VALUE(TnSprite, tn_asset(game->assets, "test/tile"),
                                   .color = tn_color(i * 0x9e3779b9U | 0x40),
                                   .layer = -(int32_t)(i > 200), .y_sort = i % 3 != 0));
        /* These come between the others in every order. */
        if (with_shapes || (i % 8 == 7 && i < 200)) {
            TN_SET(game->world, ids[i], TnShape, .hidden = true);
        }
    }
}

static void expect_same_pictures(Twins *twins, uint32_t frames, const char *when) {
    for (uint32_t frame = 0; frame < frames; frame++) {
        next_frame(&twins->games[0]);
        next_frame(&twins->games[1]);
        cr_assert(memcmp(twins->games[0].frame->pixels, twins->games[1].frame->pixels,
                         sizeof(TnColor) * 100 * 100) == 0,
                  "%s, in frame %u", when, frame);
    }
}

static void expect_noticed(Twins *twins, Change change, const char *what) {
    static TnColor before[100 * 100];
    expect_same_pictures(twins, SETTLING_FRAMES, what);
    memcpy(before, twins->games[0].frame->pixels, sizeof before);
    change(&twins->games[0], twins->ids);
    change(&twins->games[1], twins->ids);
    expect_same_pictures(twins, 2, what);
    cr_assert(memcmp(before, twins->games[0].frame->pixels, sizeof before) != 0,
              "%s changes nothing", what);
}

static Twins start_twins(const char *config) {
    Twins twins;
    for (int i = 0; i < 2; i++) {
        twins.games[i] =
            start_game(config, "- {name: eye, transform: {position: [50, 50]}, camera: {}}\n");
        add_crowd(&twins.games[i], i, twins.ids);
    }
    return twins;
}

static void stop_twins(Twins *twins) {
    stop_quietly(&twins->games[0]);
    stop_quietly(&twins->games[1]);
}

static void move_by_pointer(const Game *game, const TnEntity *ids) {
    TN_GET_MUT(game->world, ids[3], TnTransform)->position.x += 20;
}

static void move_by_column(const Game *game, const TnEntity *ids) {
    TnColumn column = tn_column(game->world, TN_ID(TnTransform), TN_ACCESS_WRITE);
    void *found;
    tn_column_get_many(game->world, column, &ids[4], 1, &found);
    ((TnTransform *)found)->position.y += 20;
}

static void move_by_query(const Game *game, const TnEntity *ids) {
    (void)ids;
    TN_EACH(batch, game->world, TN_WRITE(TnTransform), TN_WITH(TnSprite)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            TN_WRITES(batch, TnTransform)[i].position.x += 1;
        }
    }
}

static void overwrite(const Game *game, const TnEntity *ids) {
    TN_SET(game->world, ids[5], TnSprite, .size = {30, 30}, .layer = 1);
}

static void despawn(const Game *game, const TnEntity *ids) {
    tn_despawn(game->world, ids[5]);
}

static void take_away(const Game *game, const TnEntity *ids) {
    TN_REMOVE(game->world, ids[3], TnSprite);
}

static void enlarge_image(const Game *game, const TnEntity *ids) {
    (void)ids;
    put_image(game, 16);
}

static void pan_a_little(const Game *game, const TnEntity *ids) {
    (void)ids;
    TN_GET_MUT(game->world, named(game, "eye"), TnTransform)->position.x += 9;
}

static void pan_far(const Game *game, const TnEntity *ids) {
    (void)ids;
    TN_GET_MUT(game->world, named(game, "eye"), TnTransform)->position.x += 60;
}

Test(scenery, every_kind_of_change_shows_at_once) {
    Twins twins = start_twins("");
    expect_noticed(&twins, move_by_pointer, "a pointer");
    expect_noticed(&twins, overwrite, "a new value");
    expect_noticed(&twins, despawn, "a despawn");
    expect_noticed(&twins, move_by_column, "a column");
    expect_noticed(&twins, take_away, "a removal");
    expect_noticed(&twins, move_by_query, "a query");
    expect_noticed(&twins, enlarge_image, "an image");
    expect_noticed(&twins, pan_a_little, "a short pan");
    expect_noticed(&twins, pan_far, "a long pan");
    stop_twins(&twins);
}

static void set_all(const Game *game, const TnEntity *ids, TnValue value) {
    for (uint32_t i = 0; i < CROWD; i++) {
        tn_set(game->world, ids[i], value.type, value.bytes);
    }
}

Test(scenery, what_collision_and_physics_move_is_not_kept) {
    TnValue movers[] = {TN_VALUE(TnBody, .velocity = {20, 0}),
                        TN_VALUE(TnRigidBody, .kind = TN_RIGID_KINEMATIC, .velocity = {20, 0})};
    for (uint32_t i = 0; i < TN_COUNT(movers); i++) {
        Twins twins = start_twins("plugins: [collision, tenon-physics]");
        set_all(&twins.games[0], twins.ids, movers[i]);
        set_all(&twins.games[1], twins.ids, movers[i]);
        expect_same_pictures(&twins, SETTLING_FRAMES, "moving");
        cr_expect_gt(TN_GET(twins.games[0].world, twins.ids[0], TnTransform)->position.x, -80);
        stop_twins(&twins);
    }
}
