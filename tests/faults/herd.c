/* A game that does from split systems all that they may: commands, messages, strings, lists, and
 * reads of collision and abilities. Its second edition has another layout, to be migrated. */
#include <tenon/game.h>

typedef struct {
#if EDITION == 2
    double mood;
#endif
    TnString label;
    TnList seen; /* of TnEntity */
    uint32_t age;
    float health;
} Beast;
TN_COMPONENT(Beast, "herd.beast",
#if EDITION == 2
             TN_FIELD(Beast, mood),
#endif
             TN_FIELD(Beast, label), TN_LIST_FIELD(Beast, seen, TnEntity), TN_FIELD(Beast, age),
             TN_FIELD(Beast, health));

typedef struct {
    TnEntity mother;
} Calf;
TN_COMPONENT(Calf, "herd.calf", TN_FIELD(Calf, mother));

typedef struct {
    TnString text;
} Call;
TN_MESSAGE(Call, "herd.call", TN_FIELD(Call, text));

typedef struct {
    uint64_t letters;
} Heard;
TN_RESOURCE(Heard, "herd.heard", TN_FIELD(Heard, letters));

enum { ROW = 64, MOST_SEEN = 4 };

static void begin(TnGame *game, const TnWorld *world) {
    for (int64_t i = 0; i < tn_config_int(game->host, "settings.herd.size"); i++) {
        int64_t row = i / ROW;
        TN_SPAWN(world, TN_AT(30 + (float)(i % ROW) * 7, 30 + (float)row * 7), TN_DEFAULT(Beast),
                 TN_VALUE(TnCollider, .radius = 4, .reports = true), TN_DEFAULT(TnBody),
                 TN_VALUE(TnShape, .kind = TN_SHAPE_CIRCLE, .radius = 4, .color = {9, 99, 9, 255}),
                 TN_VALUE(TnLoadout, .kind = tn_name(game->host, "mage")));
    }
    TN_POST(world, TnPlaySound, .clip = tn_asset(game->assets, "blip.wav"));
}

static void look_around(TnGame *game, const TnWorld *world, Beast *beast, TnVec2 at) {
    TnEntity found[MOST_SEEN];
    uint32_t count = tn_collision_overlap(game->collision, TN_PROBE(.position = at, .radius = 5),
                                          found, MOST_SEEN);
    count = count < MOST_SEEN ? count : MOST_SEEN;
    TnEntity *seen = TN_LIST_RESIZE(world, &beast->seen, TnEntity, count + 1);
    if (seen) {
        memcpy(seen, found, count * sizeof *seen);
        seen[count] =
            tn_collision_cast(game->collision, TN_PROBE(.position = at), (TnVec2){0, 0}).entity;
    }
}

static void graze(TnGame *game, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    for (uint32_t i = 0; i < batch->count; i++) {
        TnEntity self = batch->entities[i];
        Beast *beast = &TN_WRITES(batch, Beast)[i];
        uint64_t luck = tn_random(world, self, 0);
        look_around(game, world, beast, TN_READS(batch, TnTransform)[i].position);
        beast->age += EDITION;
        beast->health = (float)tn_pool_level(game->abilities, world, self, "health").value;
        char label[32];
        snprintf(label, sizeof label, "beast %u", (unsigned)(luck % 1000));
        beast->label = tn_string(world, label);
        TN_SEND(world, Call, beast->label);
        if (luck % 2) {
            TN_SPAWN(world, TN_VALUE(Calf, self));
        }
        TnAim aim = {.target = self};
        if (tn_action_held(game, "cast") &&
            !tn_ability_refusal(game->abilities, world, self, "drain", &aim)) {
            tn_ability_cast(game->abilities, world, self, "drain", &aim);
        }
    }
}

static void leave(TnGame *game, const TnBatch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        tn_despawn(batch->world, batch->entities[i]);
    }
    (void)game;
}

static void listen(TnGame *game, const TnBatch *batch) {
    uint32_t count;
    const Call *calls = TN_MESSAGES(batch->world, Call, &count);
    for (uint32_t i = 0; i < count; i++) {
        TN_WRITES(batch, Heard)->letters += strlen(tn_string_text(batch->world, calls[i].text));
    }
    (void)game;
}

static bool has_label(TnGame *game, const TnWorld *world, const TnCastFact *cast) {
    const Beast *beast = TN_GET(world, cast->caster, Beast);
    (void)game;
    return beast && beast->label.id;
}

static void born(TnGame *game, const TnWorld *world, TnEntity entity, void *component) {
    ((Beast *)component)->label = tn_string(world, "newborn");
    (void)game, (void)entity;
}

static void setup(TnGame *game) {
    TN_STATE(game, "play", .start = begin);
    TN_HOOK(game, Beast, TN_ON_ADD, born);
    TN_SYSTEM(game, "herd.graze", .run = graze, .flags = TN_SYSTEM_SPLIT,
              TN_TERMS(TN_WRITE(Beast), TN_READ(TnTransform), TN_WRITE(Call)));
    TN_SYSTEM(game, "herd.leave", .run = leave, .flags = TN_SYSTEM_SPLIT, TN_TERMS(TN_READ(Calf)));
    TN_SYSTEM(game, "herd.listen", .run = listen, TN_TERMS(TN_READ(Call), TN_WRITE(Heard)));
    tn_abilities_add_gate(game->abilities, "nameless", has_label, NULL);
    tn_abilities_define(game->abilities, "herd",
                        EDITION == 1 ? "stats: {girth: 1}" : "stats: {girth: 2, horns: 2}", NULL);
}

TN_GAME("herd", .setup = setup,
        TN_KEYS({.key = "settings.herd.size", .initial = "3", .kind = TN_CONFIG_INT}));
