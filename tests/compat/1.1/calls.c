/* Calls what this release added to the interfaces, and prints the answers. It plays data/calls. */
#include <tenon/draw3.h>
#include <tenon/game.h>
#include <tenon/paths.h>
#include <tenon/physics.h>
#include <tenon/tilemap.h>

static TnEntity named(const TnGame *game, const char *name) {
    return tn_scene_find(game->scene, tn_ecs_world(game->ecs), (TnEntity){0}, name);
}

static void act(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    TnEntity mage = named(game, "mage");
    if (batch->tick != 2) {
        return;
    }
    tn_ability_set_level(game->abilities, world, mage, "bolt", 3);
    tn_ability_cast_with(game->abilities, world, mage, "bolt",
                         &(TnAim){.target = named(game, "ogre")}, &(TnArgument){"heat", 12}, 1);
    tn_effect_apply_with(game->abilities, world, mage, "rage", mage, &(TnArgument){"by", 8}, 1);
    tn_tilemap_set_tile(game->tilemaps, world, named(game, "level"), "ground", (TnCell){2, 0}, 1);
}

static void print_part(void *data, const TnStatPart *part) {
    (void)data;
    printf("power gets %g from \"%s\"\n", part->add, part->name);
}

static void print_abilities(const TnGame *game, const TnWorld *world) {
    TnEntity mage = named(game, "mage");
    printf("bolt reaches %g, rage has the size %g, and the ogre has %g health\n",
           tn_ability_value(game->abilities, world, mage, "bolt", "reach"),
           tn_effect_value(game->abilities, world, mage, "rage", "size"),
           tn_pool_level(game->abilities, world, named(game, "ogre"), "health").value);
    tn_stat_explain(game->abilities, world, mage, "power", print_part, NULL);
}

static void print_physics(const TnGame *game) {
    TnHit hit = tn_physics_cast(game->physics, TN_PROBE(.position = {0, 300}), tn_vec2(200, 300));
    TnEntity found = {0};
    uint32_t count = tn_physics_overlap(game->physics, TN_PROBE(.position = {95, 295}), &found, 1);
    printf("a ray ends at %.0f, and a point overlaps %u, %s\n", hit.point.x, count,
           found.id == named(game, "post").id ? "the post" : "something else");
}

static void print_path(const TnGame *game) {
    TnPathQuery query = {
        .size = sizeof query, .grid = named(game, "maze"), .to = {25, 105}, .every_cell = true};
    TnVec2 points[8];
    uint32_t count = tn_path_find(game->paths, &query, tn_vec2(5, 105), points, TN_COUNT(points));
    printf("the path is");
    for (uint32_t i = 0; i < count && i < TN_COUNT(points); i++) {
        printf(" %g,%g", points[i].x, points[i].y);
    }
    printf("\n");
}

static void print_tiles(const TnGame *game) {
    TnEntity level = named(game, "level");
    printf("the tiles are");
    for (int32_t x = 0; x < tn_tilemap_info(game->tilemaps, level).columns; x++) {
        printf(" %u", tn_tilemap_tile(game->tilemaps, level, "ground", (TnCell){x, 0}).id);
    }
    printf("\n");
}

static void print_places(const TnGame *game, const TnWorld *world) {
    TnEntity entities[] = {named(game, "maze"), named(game, "mage"), named(game, "post")};
    void *found[TN_COUNT(entities)];
    tn_column_get_many(world, tn_column(world, TN_ID(TnTransform), TN_ACCESS_READ), entities,
                       TN_COUNT(entities), found);
    for (uint32_t i = 0; i < TN_COUNT(entities); i++) {
        const TnTransform *transform = found[i];
        printf("entity %u is at the height %g\n", i, transform ? transform->position.y : -1);
    }
}

static void print_view(const TnGame *game) {
    TnRay ray = {0};
    TnVec2 point = {0};
    tn_draw3_ray(game->draw, tn_vec2(100, 50), &ray);
    tn_draw3_to_screen(game->draw, tn_vec3(0, 0, 0), &point);
    printf("the middle ray goes %.2f along z, and the origin shows at %.0f,%.0f\n", ray.direction.z,
           point.x, point.y);
}

static void print_file(void *data, const char *path) {
    (void)data;
    printf(" %s", path);
}

static TnResult print_all(TnGame *game, TnError *error) {
    const TnWorld *world = tn_ecs_world(game->ecs);
    print_abilities(game, world);
    print_physics(game);
    print_path(game);
    print_tiles(game);
    print_places(game, world);
    print_view(game);
    printf("the players are %u, and a bag is a %s\n", tn_input_players(game->input),
           tn_ui_translate(game->ui, "Bag"));
    printf("the files are");
    TN_TRY(tn_files_list(game->files, "", print_file, NULL, error));
    printf("\n");
    return TN_OK;
}

static void setup(TnGame *game) {
    TN_SYSTEM(game, "calls.act", .flags = TN_SYSTEM_EXCLUSIVE, .run = act);
    tn_host_hook(game->host, TN_AT_FINISH, -1, print_all, NULL);
}

TN_GAME("calls", .version = "1", .setup = setup);
