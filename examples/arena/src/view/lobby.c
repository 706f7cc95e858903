/* The lobby of ui.yaml, and the name tags of a party. Both are each machine's own. */
#include "view.h"

/* The Join button posts this. */
typedef struct {
    bool only_watches;
} Join;
TN_TYPE(Join, "arena.join", .role = TN_ROLE_MESSAGE, .flags = TN_PRESENTATION,
        TN_FIELDS(TN_FIELD(Join, only_watches)));

/* While the lobby shows, keys write the address, and do not reach the hero. */
static bool type_address(TnGame *game, const TnEvent *event) {
    char *typed = ((Lobby *)game->data)->typed;
    size_t length = strlen(typed);
    bool is_key = event->kind == TN_EVENT_KEY_DOWN || event->kind == TN_EVENT_KEY_REPEAT;
    if ((!is_key && event->kind != TN_EVENT_TEXT) || !tn_ui_info(game->ui, "lobby").shown) {
        return false;
    }
    if (is_key && event->key == TN_KEY_BACKSPACE && length) {
        typed[length - 1] = '\0';
    } else if (event->character > ' ' && event->character <= '~' && length + 1 < sizeof(Lobby)) {
        memcpy(typed + length, (char[]){(char)event->character, '\0'}, 2);
    }
    return true;
}

static void serve_lobby(TnGame *game, const TnBatch *batch) {
    const char *typed = ((const Lobby *)game->data)->typed;
    const char *address = *typed ? typed : tn_config_text(game->host, "net.address");
    uint32_t count;
    const Join *joins = TN_MESSAGES(batch->world, Join, &count);
    if (count) {
        (joins->only_watches ? tn_net_spectate : tn_net_join)(game->net, address, NULL);
    }
    const TnNetEvent *events = TN_MESSAGES(batch->world, TnNetEvent, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == TN_NET_LOST) {
            tn_ui_set_flag(game->ui, "lobby", TN_WIDGET_HIDDEN, false, NULL);
        }
    }
    bool is_online = TN_READS(batch, TnNetStatus)->state != TN_NET_OFFLINE;
    tn_ui_set_text(game->ui, "lobby_address", *address ? address : "Type an address or a room code",
                   NULL);
    tn_ui_set_flag(game->ui, "lobby_offline", TN_WIDGET_HIDDEN, is_online, NULL);
    tn_ui_set_flag(game->ui, "lobby_leave", TN_WIDGET_HIDDEN, !is_online, NULL);
}

static void draw_tags(TnGame *game, const TnBatch *batch) {
    static const uint32_t colors[MOST_HEROES] = {0xffc45aff, 0x7ad8ffff, 0x9cf08cff, 0xff9ad8ff};
    const Match *match = TN_READS(batch, Match);
    uint32_t players = tn_input_players(game->input);
    TnPen pen = tn_world_pen(game->draw, LAYER_HUD);
    for (uint32_t player = 0; player < MOST_HEROES && players != 1; player++) {
        TnEntity hero = match->party[player];
        if (!tn_alive(batch->world, hero)) {
            continue;
        }
        TnVec2 at = drawn_position(game, batch->world, hero);
        TnPoolLevel health = tn_pool_level(game->abilities, batch->world, hero, "health");
        float width = health.max > 0 ? (float)(44 * health.value / health.max) : 0;
        char tag[] = {'P', (char)('1' + player), '\0'};
        draw_label(&pen, tag, tn_vec2(at.x, at.y - 76), 16, tn_color(colors[player]));
        tn_draw_rect(&pen, (TnRect){at.x - 23, at.y - 65, 46, 6}, tn_color(INK));
        tn_draw_rect(&pen, (TnRect){at.x - 22, at.y - 64, width, 4}, tn_color(colors[player]));
    }
}

TnEntity local_hero(const TnGame *game, const TnWorld *world) {
    const Match *match = TN_GET_RESOURCE(world, Match);
    for (uint32_t player = 0; player < MOST_HEROES; player++) {
        if (tn_player_is_local(game, player) && tn_alive(world, match->party[player])) {
            return match->party[player];
        }
    }
    return (TnEntity){0};
}

void add_lobby(TnGame *game) {
    tn_input_add_filter(game->input, 0, type_address, NULL);
    TN_SYSTEM(game, "arena.lobby", .set = TN_CORE, .run = serve_lobby, .stage = TN_STAGE_UPDATE,
              .flags = TN_SYSTEM_EXCLUSIVE,
              TN_TERMS(TN_READ(Join), TN_READ(TnNetEvent), TN_READ(TnNetStatus)));
    TN_SYSTEM(game, "arena.tags", .run = draw_tags, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_READ(Match)));
}
