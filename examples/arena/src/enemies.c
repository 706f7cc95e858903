/* One mind for every kind of enemy: close in on the nearest hero until the first ability is in
 * range, and use it. */
#include "arena.h"

enum { TICKS_BETWEEN_THOUGHTS = 8 };
#define GRIP 9.0F
#define LOOK_AHEAD 70.0F

typedef struct {
    const TnGame *game;
    const TnWorld *world;
    TnEntity self;
    TnVec2 at;
} Mind;

typedef struct {
    TnEntity hero;
    TnVec2 at;
} Prey;

static Prey nearest_hero(const Mind *mind, const Match *match) {
    Prey prey = {0};
    float least = 0;
    for (uint32_t i = 0; i < MOST_HEROES; i++) {
        float distance =
            match->party[i].id ? tn_vec2_length(tn_vec2_sub(match->party_at[i], mind->at)) : 0;
        if (match->party[i].id && (!prey.hero.id || distance < least)) {
            prey = (Prey){match->party[i], match->party_at[i]};
            least = distance;
        }
    }
    return prey;
}

static TnHit wall_towards(const Mind *mind, TnVec2 to, float radius) {
    return tn_collision_cast(mind->game->collision,
                             TN_PROBE(.position = mind->at, .radius = radius, .mask = WALLS), to);
}

/* Follows a wall that is in the way, round the side that the goal leans to. */
static TnVec2 around_walls(const Mind *mind, TnVec2 heading, TnVec2 last_wish) {
    TnHit hit = wall_towards(mind, tn_vec2_add(mind->at, tn_vec2_scale(heading, LOOK_AHEAD)), 10);
    if (!hit.entity.id) {
        return heading;
    }
    TnVec2 along = {-hit.normal.y, hit.normal.x};
    TnVec2 leaning = tn_vec2_add(heading, tn_vec2_normalize(last_wish));
    return tn_vec2_dot(along, leaning) < 0 ? tn_vec2_scale(along, -1) : along;
}

/* Returns whether the hero is within reach, whether or not the ability is ready. */
static bool attack(const Mind *mind, Prey prey) {
    const TnAbilities *abilities = mind->game->abilities;
    const char *ability = tn_ability_at(abilities, mind->world, mind->self, 0);
    double range =
        ability ? tn_ability_param(abilities, (TnName){tn_hash(ability)}, "range", 0) : 0;
    if (tn_vec2_length(tn_vec2_sub(prey.at, mind->at)) >= range ||
        wall_towards(mind, prey.at, 0).entity.id) {
        return false;
    }
    TnAim aim = {.target = prey.hero, .point = {prey.at.x, prey.at.y}};
    if (!tn_ability_refusal(abilities, mind->world, mind->self, ability, &aim)) {
        tn_ability_cast(abilities, mind->world, mind->self, ability, &aim);
    }
    return true;
}

static TnVec2 think(const Mind *mind, const Match *match, Actor *actor, TnVec2 last_wish) {
    const TnAbilities *abilities = mind->game->abilities;
    Prey prey = nearest_hero(mind, match);
    if (!tn_alive(mind->world, prey.hero)) {
        return tn_vec2(0, 0);
    }
    actor->facing = tn_vec2_normalize(tn_vec2_sub(prey.at, mind->at));
    if (tn_cast_info(abilities, mind->world, mind->self).ability || attack(mind, prey)) {
        return tn_vec2(0, 0);
    }
    float speed = (float)tn_stat_value(abilities, mind->world, mind->self, "speed");
    return tn_vec2_scale(around_walls(mind, actor->facing, last_wish), speed);
}

/* Enemies take turns to think. Each writes only its own row, so the system is split over threads.
 */
static void hunt(TnGame *game, const TnBatch *batch) {
    const Match *match = TN_READS(batch, Match);
    const TnTransform *transform = TN_READS(batch, TnTransform);
    Enemy *enemy = TN_WRITES(batch, Enemy);
    Actor *actor = TN_WRITES(batch, Actor);
    TnBody *body = TN_WRITES(batch, TnBody);
    for (uint32_t i = 0; i < batch->count; i++) {
        if ((batch->tick + batch->entities[i].id) % TICKS_BETWEEN_THOUGHTS == 0) {
            Mind mind = {game, batch->world, batch->entities[i], transform[i].position};
            enemy[i].wish = think(&mind, match, &actor[i], enemy[i].wish);
        }
        body[i].velocity = tn_vec2_lerp(body[i].velocity, enemy[i].wish, GRIP * batch->dt);
    }
}

void add_enemies(TnGame *game) {
    TN_SYSTEM(game, "arena.hunt", .run = hunt, .flags = TN_SYSTEM_SPLIT,
              TN_TERMS(TN_READ(TnTransform), TN_WRITE(Enemy), TN_WRITE(Actor), TN_WRITE(TnBody),
                       TN_READ(Match)));
}
