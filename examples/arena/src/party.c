/* One hero for each player, whether they sit here or are online. Who falls comes back with the next
 * wave. */
#include "arena.h"

#define SPACING 56.0F

uint32_t player_of(const TnWorld *world, TnEntity hero) {
    const TnPlayer *player = TN_GET(world, hero, TnPlayer);
    return player ? player->number : 0;
}

static void find_heroes(TnGame *game, const TnWorld *world, Match *match) {
    memset(match->party, 0, sizeof match->party);
    TN_EACH(batch, world, TN_WITH(Hero), TN_READ(TnTransform)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            uint32_t player = player_of(world, batch->entities[i]);
            if (player >= MOST_HEROES || !tn_player_is_present(game, player)) {
                tn_despawn(world, batch->entities[i]);
                continue;
            }
            match->party[player] = batch->entities[i];
            match->party_at[player] = TN_READS(batch, TnTransform)[i].position;
            match->has_had_hero |= 1U << player;
        }
    }
}

static void keep_party(TnGame *game, const TnBatch *batch) {
    Match *match = TN_WRITES(batch, Match);
    find_heroes(game, batch->world, match);
    match->has_had_hero &= tn_input_players(game->input);
    for (uint32_t player = MOST_HEROES; player-- > 0;) {
        if (match->party[player].id) {
            match->hero = match->party[player];
            match->hero_at = match->party_at[player];
        } else if (tn_player_is_present(game, player) && !(match->has_had_hero >> player & 1)) {
            TnVec2 at = the_levels(batch->world).entrance;
            TN_SPAWN(batch->world, TN_VALUE(TnPrefab, the_levels(batch->world).hero),
                     TN_AT(at.x + SPACING * (float)player, at.y), TN_VALUE(TnPlayer, player),
                     TN_VALUE(TnInState, tn_name(game->host, "main")));
        }
    }
}

/* It is in the set of `main`, so nobody joins a match that is decided. */
void add_party(TnGame *game, const char *set) {
    TN_SYSTEM(game, "arena.party", .set = set, .run = keep_party, .phase = TN_PHASE_EARLY,
              TN_TERMS(TN_WRITE(Match), TN_READ_ANY(Hero), TN_READ_ANY(TnTransform),
                       TN_READ_ANY(TnPlayer), TN_READ_ANY(Levels)));
}
