/* The stress test of `settings.arena.horde`: replaces enemies and projectiles as fast as they go.
 * They are the game's own prefabs, and every other system treats them as in a match. */
#include "arena.h"

enum { PROJECTILES_PER_ENEMY = 4 };

typedef struct {
    TnList enemies;  /* prefabs, picked at random */
    TnAsset shot;    /* the projectile that makes up the number */
    TnAsset rain;    /* one that hits enemies, and so never lasts */
    float rain_rate; /* how many of those fall in a second, for each enemy */
    TnRect field;
} Horde;
TN_COMPONENT(Horde, "arena.horde", TN_LIST_FIELD(Horde, enemies, TnAsset), TN_FIELD(Horde, shot),
             TN_FIELD(Horde, rain), TN_FIELD(Horde, rain_rate), TN_FIELD(Horde, field));

typedef struct {
    const TnWorld *world;
    uint64_t draws;
} Dice;

static float roll(Dice *dice, float min, float max) {
    return tn_random_range(dice->world, (TnEntity){0}, dice->draws++, min, max);
}

static TnAsset pick(Dice *dice, TnList prefabs) {
    uint32_t count;
    const TnAsset *items = TN_LIST_ITEMS(dice->world, prefabs, TnAsset, &count);
    return count ? items[tn_random(dice->world, (TnEntity){0}, dice->draws++) % count]
                 : (TnAsset){0};
}

static TnVec2 somewhere(Dice *dice, TnRect field) {
    float x = roll(dice, field.x, field.x + field.width);
    return tn_vec2(x, roll(dice, field.y, field.y + field.height));
}

static void top_up(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    const Horde *horde = TN_READS(batch, Horde);
    const Match *match = TN_READS(batch, Match);
    uint32_t size = (uint32_t)tn_config_int(game->host, "settings.arena.horde");
    Dice dice = {world, 0};
    for (uint32_t i = match->enemies; i < size; i++) {
        TnAsset prefab = pick(&dice, horde->enemies);
        spawn_prefab(game, world, prefab, somewhere(&dice, horde->field));
    }
    uint32_t flying = TN_COUNT_OF(world, TnProjectile);
    float raining = horde->rain_rate * (float)size * batch->dt;
    for (uint32_t i = 0; flying + i < PROJECTILES_PER_ENEMY * size; i++) {
        TnAsset prefab = (float)i < raining ? horde->rain : horde->shot;
        Cast cast = {.direction = tn_vec2_rotate(tn_vec2(1, 0), roll(&dice, 0, 2 * TN_PI))};
        spawn_spell(game, world, prefab, somewhere(&dice, horde->field), cast);
    }
}

void add_horde(TnGame *game) {
    TN_SYSTEM(game, "arena.horde", .run = top_up,
              TN_TERMS(TN_READ(Horde), TN_READ(Match), TN_READ_ANY(TnProjectile)));
}
