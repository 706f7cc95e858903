/* Arena: one to four wizards against waves of monsters. README.md is the guide to these files. */
#include "arena.h"
#include "view/view.h"

/* Within a phase, systems run in the order in which they are registered. */
static void setup(TnGame *game) {
    add_book(game);
    add_states(game);
    add_hero(game);
    add_enemies(game);
    add_waves(game);
    add_horde(game);
    add_spells(game);
    add_hits(game);
    add_feedback(game);
    add_life(game);
    add_trimmings(game);

    add_actor_view(game);
    add_effect_view(game);
    add_distance(game);
    add_hud(game);
    add_action_bar(game);
    add_overlays(game);
    add_options(game);
    add_lobby(game);
}

TN_GAME("arena", .version = "1.0", .setup = setup, .data_size = sizeof(Lobby),
        TN_KEYS({.key = "settings.arena.waves",
                 .initial = "10",
                 .help = "how many waves win a match",
                 .kind = TN_CONFIG_INT,
                 .min = 1,
                 .max = 1000},
                {.key = "settings.arena.horde",
                 .initial = "0",
                 .help = "a stress test: this many enemies, and four times as many projectiles",
                 .kind = TN_CONFIG_INT,
                 .max = 8000}));
