/* Presentation. Nothing in this folder changes the simulation, so none of it is in the hash. */
#ifndef ARENA_VIEW_H
#define ARENA_VIEW_H

#include "../arena.h"

/* The game's `window.logical`. */
#define SCREEN_WIDTH 1280.0F
#define SCREEN_HEIGHT 720.0F

/* Layers of the world. The prefabs use -20 to -5 for the floor, 0 for all that stands on it, and 1
 * to 4 for spells. */
enum { LAYER_BEAMS = -1, LAYER_FLASHES = 5, LAYER_AURAS, LAYER_SPARKS, LAYER_BARS, LAYER_NUMBERS };

/* Layers of the screen, under the menus. */
enum { LAYER_HUD = 10, LAYER_OVERLAY = 20 };

#define INK 0x140f24ff
#define PARCHMENT 0xfff0d8ff
#define GOLD 0xffc45aff
#define RED 0xf0485eff
#define BLUE 0x4aa8ffff

/* paint.c */
TnColor faded(TnColor color, float opacity);
TnRect square(TnVec2 center, float side);
/* A number from 0 to 1 that depends on nothing but the arguments. */
float noise(uint64_t seed, uint32_t index);
float life_spent(const Life *life);
/* Where an entity is drawn in this frame, between two ticks. */
TnVec2 drawn_position(const TnGame *game, const TnWorld *world, TnEntity entity);
void draw_label(const TnPen *pen, const char *text, TnVec2 center, float size, TnColor color);
bool state_is(const TnGame *game, const char *state);

/* distance.c */
TnPen world_pen(const TnGame *game, int32_t layer);

/* lobby.c. The game's `data` is this: it is no part of the world, and outlives a reload. */
typedef struct {
    char typed[64];
} Lobby;

/* The hero of the first player at this machine who has one, or null. */
TnEntity local_hero(const TnGame *game, const TnWorld *world);

void add_actor_view(TnGame *game);
void add_effect_view(TnGame *game);
void add_distance(TnGame *game);
void add_hud(TnGame *game);
void add_action_bar(TnGame *game);
void add_overlays(TnGame *game);
void add_options(TnGame *game);
void add_lobby(TnGame *game);

#endif
