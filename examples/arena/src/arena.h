/* What the parts of Arena share. A type that one part alone uses stands in that part's file. */
#ifndef ARENA_H
#define ARENA_H

#include <tenon/game.h>

/* Collision layers, as the prefabs number them. */
enum { WALLS = 1, HERO = 2, ENEMIES = 4 };

enum { MOST_HEROES = 4 };

/* The match under way. Starting `main` zeroes it. */
typedef struct {
    TnEntity party[MOST_HEROES]; /* by player; null for one who has no hero now */
    TnVec2 party_at[MOST_HEROES];
    TnEntity hero; /* the first of those, or the last that fell */
    TnVec2 hero_at;
    uint32_t has_had_hero;    /* in this wave; a bit for each player */
    uint32_t wave, last_wave; /* from 1 */
    uint32_t arrived;         /* enemies of this wave so far */
    uint32_t enemies, kills;
    float wave_age; /* seconds */
    float ending;   /* seconds since it was won or lost */
    float shake;    /* how far the camera jolts */
} Match;
TN_RESOURCE(Match, "arena.match", TN_ARRAY_FIELD(Match, party), TN_ARRAY_FIELD(Match, party_at),
            TN_FIELD(Match, has_had_hero), TN_FIELD(Match, hero), TN_FIELD(Match, hero_at),
            TN_FIELD(Match, wave), TN_FIELD(Match, last_wave), TN_FIELD(Match, arrived),
            TN_FIELD(Match, enemies), TN_FIELD(Match, kills), TN_FIELD(Match, wave_age),
            TN_FIELD(Match, ending), TN_FIELD(Match, shake));

/* One entity of scene.yaml names the levels, so they are loaded and checked along with it. */
typedef struct {
    TnAsset match, horde, title;
    TnAsset hero;    /* the prefab for a player who joins, or comes back... */
    TnVec2 entrance; /* ...and where */
} Levels;
TN_COMPONENT(Levels, "arena.levels", TN_FIELD(Levels, match), TN_FIELD(Levels, horde),
             TN_FIELD(Levels, title), TN_FIELD(Levels, hero), TN_FIELD(Levels, entrance));

/* A hero or an enemy. Its health, speed and abilities are those of its kind in the catalog. */
typedef struct {
    TnAsset hurt, death; /* prefabs, spawned where it stands */
    TnVec2 facing;
    float height; /* of its head above its position */
    float flinch; /* 1 when it is hit, and falling to 0 */
} Actor;
TN_COMPONENT(Actor, "arena.actor", TN_FIELD(Actor, hurt), TN_FIELD(Actor, death),
             TN_FIELD(Actor, facing), TN_FIELD(Actor, height), TN_FIELD(Actor, flinch));

TN_TAG(Hero, "arena.hero");

typedef struct {
    TnAsset drop; /* a prefab that it leaves by chance */
    float drop_chance;
    TnVec2 wish; /* the velocity that it steers towards */
} Enemy;
TN_COMPONENT(Enemy, "arena.enemy", TN_FIELD(Enemy, drop), TN_FIELD(Enemy, drop_chance),
             TN_FIELD(Enemy, wish));

/* The entity is despawned at this age. */
typedef struct {
    float seconds, age;
} Life;
TN_COMPONENT(Life, "arena.life", TN_FIELD(Life, seconds), TN_FIELD(Life, age));

/* The cast that an entity came from. */
typedef struct {
    TnEntity caster;
    TnVec2 direction, point;
} Cast;
TN_COMPONENT(Cast, "arena.cast", TN_FIELD(Cast, caster), TN_FIELD(Cast, direction),
             TN_FIELD(Cast, point));

/* Hits all that is within `radius` of a line, which runs `length` from the entity along its cast,
 * or up to a wall. With no length that is a circle. */
typedef struct {
    float radius, length;
    uint32_t mask;
} Area;
TN_COMPONENT(Area, "arena.area", TN_FIELD(Area, radius), TN_FIELD(Area, length),
             TN_FIELD(Area, mask));

/* A figure that floats up from a hit. */
typedef struct {
    uint32_t value;
    TnColor color;
} Number;
TN_COMPONENT(Number, "arena.number", TN_FIELD(Number, value), TN_FIELD(Number, color));

/* Moves an entity that touches nothing. */
typedef struct {
    TnVec2 velocity;
} Drift;
TN_COMPONENT(Drift, "arena.drift", TN_FIELD(Drift, velocity));

/* The catalog has an ability's rules. A spell is what it makes: a prefab for each moment. */
typedef struct {
    TnName ability;
    TnAsset icon;
    TnAsset windup;  /* while it is being cast */
    TnAsset release; /* when it is paid for, and at each pulse of a channel */
    bool at_aim;     /* both appear at the point aimed at, and not at the caster */
} Spell;
TN_STRUCT(Spell, "arena.spell", TN_FIELD(Spell, ability), TN_FIELD(Spell, icon),
          TN_FIELD(Spell, windup), TN_FIELD(Spell, release), TN_FIELD(Spell, at_aim));

/* How an effect of the catalog shows on whoever bears it. */
typedef struct {
    TnName effect;
    TnAsset icon;
    TnAsset aura; /* an image over the bearer */
    TnColor tint;
} Look;
TN_STRUCT(Look, "arena.look", TN_FIELD(Look, effect), TN_FIELD(Look, icon), TN_FIELD(Look, aura),
          TN_FIELD(Look, tint));

/* One entity of scene.yaml has this. */
typedef struct {
    TnList spells, looks;
    TnAsset digits; /* 0 to 9 in a row */
    TnAsset veil;   /* reddens the screen's edges when the hero is hit */
} Book;
TN_COMPONENT(Book, "arena.book", TN_STRUCT_LIST_FIELD(Book, spells, Spell),
             TN_STRUCT_LIST_FIELD(Book, looks, Look), TN_FIELD(Book, digits), TN_FIELD(Book, veil));

/* book.c. A system that calls these declares TN_READ_ANY(Book). An ability with no spell gives one
 * that is all null. */
Book the_book(const TnWorld *world);
Spell find_spell(const TnWorld *world, TnName ability);
const Look *all_looks(const TnWorld *world, uint32_t *count);

/* states.c. A system that calls it declares TN_READ_ANY(Levels). */
Levels the_levels(const TnWorld *world);

/* party.c. The same, with TN_READ_ANY(TnPlayer). */
uint32_t player_of(const TnWorld *world, TnEntity hero);

/* life.c. An instance of a prefab that goes when the match does. */
void spawn_prefab(const TnGame *game, const TnWorld *world, TnAsset prefab, TnVec2 at);

/* spells.c. The same, for a prefab that a cast made. */
void spawn_spell(const TnGame *game, const TnWorld *world, TnAsset prefab, TnVec2 at, Cast cast);

/* hits.c. Where an area's line ends. */
TnVec2 area_end(const TnGame *game, const Area *area, TnVec2 from, TnVec2 direction);

/* hero.c. The input action of each slot of the action bar. */
enum { SLOTS = 5 };
const char *slot_action(uint32_t slot);

/* Each file registers its own types, states and systems. */
void add_book(TnGame *game);
void add_states(TnGame *game);
void add_party(TnGame *game, const char *set);
void add_hero(TnGame *game);
void add_enemies(TnGame *game);
void add_waves(TnGame *game);
void add_horde(TnGame *game);
void add_spells(TnGame *game);
void add_hits(TnGame *game);
void add_feedback(TnGame *game);
void add_life(TnGame *game);
void add_trimmings(TnGame *game);

#endif
