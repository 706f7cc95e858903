/* Sends each wave in through the level's gates, and starts the next when it is beaten. */
#include "arena.h"

enum { MOST_GATES = 32 };

typedef struct {
    TnAsset prefab;
    float count, more; /* in the first wave, and added with each after it */
} Troop;
TN_STRUCT(Troop, "arena.troop", TN_FIELD(Troop, prefab), TN_FIELD(Troop, count),
          TN_FIELD(Troop, more));

typedef struct {
    TnList troops;     /* they arrive in this order */
    TnAsset fanfare;   /* a prefab for the start of a wave... */
    TnAsset arrival;   /* ...and one for each enemy's */
    TnName rewards[2]; /* effects that a beaten wave gives each hero */
    float rest, gap;   /* seconds before the first enemy, and between two */
} Waves;
TN_COMPONENT(Waves, "arena.waves", TN_STRUCT_LIST_FIELD(Waves, troops, Troop),
             TN_FIELD(Waves, fanfare), TN_FIELD(Waves, arrival), TN_ARRAY_FIELD(Waves, rewards),
             TN_FIELD(Waves, rest), TN_FIELD(Waves, gap));

TN_TAG(Gate, "arena.gate");

/* Null once the whole wave has arrived. */
static TnAsset next_enemy(const TnWorld *world, const Waves *waves, const Match *match) {
    uint32_t count;
    const Troop *troops = TN_LIST_ITEMS(world, waves->troops, Troop, &count);
    float so_far = 0;
    for (uint32_t i = 0; i < count; i++) {
        so_far += troops[i].count + troops[i].more * (float)(match->wave - 1);
        if ((float)match->arrived + 1 <= so_far) {
            return troops[i].prefab;
        }
    }
    return (TnAsset){0};
}

/* The gates take turns. */
static TnVec2 gate_position(const TnWorld *world, uint32_t turn) {
    TnVec2 gates[MOST_GATES] = {0};
    uint32_t count = 0;
    TN_EACH(batch, world, TN_WITH(Gate), TN_READ(TnTransform)) {
        for (uint32_t i = 0; i < batch->count && count < MOST_GATES; i++) {
            gates[count++] = TN_READS(batch, TnTransform)[i].position;
        }
    }
    TnVec2 scatter = {tn_random_range(world, (TnEntity){0}, 0, -20, 20),
                      tn_random_range(world, (TnEntity){0}, 1, -20, 20)};
    return tn_vec2_add(gates[count ? turn % count : 0], scatter);
}

static void finish_wave(TnGame *game, const TnWorld *world, const Waves *waves, Match *match) {
    match->wave++;
    match->arrived = 0;
    match->wave_age = 0;
    match->has_had_hero = 0;
    for (const TnEntity *hero = match->party; hero < match->party + MOST_HEROES; hero++) {
        for (uint32_t i = 0; hero->id && i < TN_COUNT(waves->rewards) && waves->rewards[i].id;
             i++) {
            tn_effect_apply(game->abilities, world, *hero,
                            tn_name_text(game->host, waves->rewards[i]), *hero);
        }
    }
}

static void send_waves(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    const Waves *waves = TN_READS(batch, Waves);
    Match *match = TN_WRITES(batch, Match);
    if (match->wave > match->last_wave || !tn_alive(world, match->hero)) {
        return;
    }
    if (match->wave_age == 0) {
        spawn_prefab(game, world, waves->fanfare, match->hero_at);
    }
    match->wave_age += batch->dt;
    TnAsset enemy = next_enemy(world, waves, match);
    if (!enemy.id && match->enemies == 0) {
        finish_wave(game, world, waves, match);
    } else if (enemy.id && match->wave_age >= waves->rest + waves->gap * (float)match->arrived) {
        TnVec2 at = gate_position(world, match->wave + match->arrived++);
        spawn_prefab(game, world, enemy, at);
        spawn_prefab(game, world, waves->arrival, at);
    }
}

static void count_enemies(TnGame *game, const TnBatch *batch) {
    (void)game;
    TN_WRITES(batch, Match)->enemies = TN_COUNT_OF(batch->world, Enemy);
}

void add_waves(TnGame *game) {
    TN_SYSTEM(game, "arena.count", .run = count_enemies,
              TN_TERMS(TN_WRITE(Match), TN_READ_ANY(Enemy)));
    TN_SYSTEM(
        game, "arena.waves", .run = send_waves,
        TN_TERMS(TN_READ(Waves), TN_WRITE(Match), TN_READ_ANY(Gate), TN_READ_ANY(TnTransform)));
}
