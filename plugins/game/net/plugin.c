/* tenon.net/1: the table, the config, what menus ask for and show, and the report. */
#include "hook_order.h"
#include "net_plugin.h"

#include <tenon/assets.h>
#include <tenon/plugin.h>
#include <tenon/report.h>
#include <tenon/states.h>
#include <tenon/ui.h>

static bool is_online(const TnInstance *self) {
    return self->hosting || self->visiting;
}

static TnResult host_match(TnInstance *self, const char *address, TnError *error) {
    return session_open(self, &(Wish){address ? address : "", .hosts = true}, error);
}

static TnResult join_match(TnInstance *self, const char *address, bool only_watches,
                           TnError *error) {
    return session_open(self, &(Wish){address ? address : "", .only_watches = only_watches}, error);
}

static void leave_match(TnInstance *self) {
    if (is_online(self)) {
        match_end(self, "%s", "");
    }
}

static const char *address_of_match(TnInstance *self) {
    return self->address;
}

static const char *describe(TnInstance *self) {
    const TnNetStatus *status = &self->status;
    const char *place = *self->line.room.text ? "in room" : "on";
    if (status->state == TN_NET_CONNECTING) {
        snprintf(self->text, sizeof self->text, "Connecting to %s", self->address);
    } else if (status->state == TN_NET_WAITING) {
        snprintf(self->text, sizeof self->text, "Waiting for players %s %s", place, self->address);
    } else if (status->state == TN_NET_PLAYING) {
        snprintf(self->text, sizeof self->text, "%s %s %s: %u player%s, %u ms",
                 status->is_host ? "Hosting" : "Online", place, self->address, status->players,
                 status->players == 1 ? "" : "s", status->ping);
    }
    return *self->text ? self->text : "Offline";
}

static TnResult carry_out(TnInstance *self, uint32_t action, TnError *error) {
    const TnHost *host = self->host;
    if (action == TN_NET_LEAVE) {
        leave_match(self);
        return TN_OK;
    }
    if (action == TN_NET_HOST) {
        return host_match(
            self, *tn_config_text(host, "net.relay") ? "room" : tn_config_text(host, "net.port"),
            error);
    }
    return join_match(self, tn_config_text(host, "net.address"), action == TN_NET_SPECTATE, error);
}

static void serve_menus(TnInstance *self, const TnBatch *batch) {
    uint32_t count;
    const TnNetRequest *requests = TN_MESSAGES(batch->world, TnNetRequest, &count);
    TnError error;
    if (count && carry_out(self, requests[count - 1].action, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_WARNING, "%s", error.message);
    }
    tn_ui_set_text(tn_host_lookup(self->host, TN_UI), "net_status", describe(self), NULL);
}

/* `--spectate` takes the host's address, or stands alone beside `--join` or `--host`. */
static TnResult read_wish(const TnHost *host, Wish *wish, TnError *error) {
    const char *spectate = tn_config_text(host, "net.spectate");
    bool stands_alone = strcmp(spectate, "true") == 0;
    const char *places[] = {tn_config_text(host, "net.host"), tn_config_text(host, "net.join"),
                            stands_alone ? "" : spectate};
    *wish = (Wish){"", *places[0], *spectate, true, (uint32_t)tn_config_int(host, "net.players")};
    for (uint32_t i = 0; i < TN_COUNT(places); i++) {
        if (*places[i] && *wish->address) {
            return tn_fail(error, TN_BAD_CONFIG,
                           "give an address to only one of --host, --join and --spectate");
        }
        wish->address = *places[i] ? places[i] : wish->address;
    }
    if (stands_alone && !*wish->address) {
        return tn_fail(error, TN_BAD_CONFIG,
                       "--spectate needs the host's address, as in --spectate 127.0.0.1:7777");
    }
    if (wish->awaited > tn_config_int(host, "players.most")) {
        return tn_fail(error, TN_BAD_CONFIG, "--players is over players.most, which is %s",
                       tn_config_text(host, "players.most"));
    }
    return TN_OK;
}

static TnResult check_config(TnInstance *self, TnError *error) {
    static const char *const clocks[] = {"real", "frames"};
    const TnHost *host = self->host;
    const TnYaml *state = tn_config(host, "net.lost_state");
    TnError why;
    if (*tn_yaml_text(host, state) && tn_states_check(tn_host_lookup(host, TN_STATES),
                                                      tn_yaml_text(host, state), &why) != TN_OK) {
        return tn_yaml_fail(host, state, error, "%s", why.message);
    }
    TN_TRY(tn_yaml_get_keyword(host, tn_config(host, "net.clock"), clocks, TN_COUNT(clocks),
                               &(uint32_t){0}, error));
    TN_TRY(tn_yaml_expect(host, tn_config(host, "net.ignore"), TN_YAML_LIST, error));
    return vocabulary_learn(&self->vocabulary, host, error);
}

static TnResult get_ready(TnInstance *self, TnError *error) {
    Wish wish;
    TN_TRY(check_config(self, error));
    TN_TRY(read_wish(self->host, &wish, error));
    bool goes_online = *wish.address && tn_host_purpose(self->host) == TN_PURPOSE_RUN;
    return goes_online ? session_open(self, &wish, error) : TN_OK;
}

static TnResult poll_peers(TnInstance *self, TnError *error) {
    (void)error;
    if (is_online(self)) {
        session_poll(self);
    }
    *TN_GET_RESOURCE_MUT(tn_ecs_world(self->ecs), TnNetStatus) = self->status;
    return TN_OK;
}

/* Straight after the ticks, since drawing may then wait for the screen. */
static TnResult send_to_peers(TnInstance *self, TnError *error) {
    (void)error;
    if (is_online(self)) {
        session_send(self);
    }
    return TN_OK;
}

static TnResult finish(TnInstance *self, TnError *error) {
    (void)error;
    session_stand_still(self);
    session_free(self);
    return TN_OK;
}

static TnResult report(TnInstance *self, TnError *error) {
    (void)error;
    const TnHost *host = self->host;
    tn_report_open_object(host, "tenon-net");
    tn_report_number(host, "player", self->player == NO_PLAYER ? -1.0 : self->player);
    tn_report_number(host, "confirmed_tick", (double)self->confirmed);
    tn_report_number(host, "rollbacks", (double)self->rollbacks);
    tn_report_number(host, "desyncs", (double)self->desyncs);
    tn_report_number(host, "bytes_sent", (double)self->bytes_sent);
    tn_report_close(host);
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->files = tn_host_lookup(host, TN_FILES);
    self->input = tn_host_lookup(host, TN_INPUT);
    self->snapshot = tn_host_lookup(host, TN_SNAPSHOT);
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnNetStatus), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnNetEvent), error));
    TN_TRY(TN_ECS_SYSTEM(self->ecs, "tenon.net.menus", .run = serve_menus, .set = TN_CORE,
                         .stage = TN_STAGE_UPDATE, .flags = TN_SYSTEM_EXCLUSIVE,
                         TN_TERMS(TN_READ(TnNetRequest))));
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_GO_ONLINE, get_ready, error));
    TN_TRY(tn_host_hook(host, TN_AT_POLL, POLL_NET, poll_peers, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_EXCHANGE_INPUT, session_give_turn, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_COMPARE_RUNS, session_note_tick, error));
    TN_TRY(tn_host_hook(host, TN_AT_UPDATE, UPDATE_SEND_TO_PEERS, send_to_peers, error));
    TN_TRY(tn_host_hook(host, TN_AT_FINISH, FINISH_LEAVE_MATCH, finish, error));
    return tn_host_hook(host, TN_AT_REPORT, 0, report, error);
}

static void teardown(TnInstance *self) {
    session_free(self);
    map_free(&self->warned_of);
}

static const TnNetTable table = {.size = sizeof table,
                                 .host = host_match,
                                 .join = join_match,
                                 .leave = leave_match,
                                 .address = address_of_match,
                                 .text = describe};

#define TEXT_KEY(name, first, option, what)                                                        \
    { .key = (name), .initial = (first), .flag = (option), .help = (what), .kind = TN_CONFIG_TEXT }
#define NUMBER_KEY(name, type, first, least, most, what)                                           \
    {                                                                                              \
        .key = (name), .initial = (first), .help = (what), .kind = (type), .min = (least),         \
        .max = (most)                                                                              \
    }

TN_PLUGIN(
    "tenon-net", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
    .teardown = teardown,
    TN_NEEDS(TN_BARE_NEED(TN_ECS), TN_BARE_NEED(TN_REFLECT), TN_BARE_NEED(TN_SNAPSHOT),
             TN_BARE_NEED(TN_FILES), TN_BARE_NEED(TN_INPUT), TN_OPTIONAL_NEED(TN_ASSETS),
             TN_OPTIONAL_NEED(TN_STATES), TN_OPTIONAL_NEED(TN_UI)),
    TN_PROVIDES(TN_PROVIDE(TN_NET, &table)),
    TN_KEYS(TEXT_KEY("net.host", NULL, "host [ADDRESS:]PORT",
                     "hosts a match; `room` in place of the port makes a room on the relay"),
            TEXT_KEY("net.join", NULL, "join ADDRESS:PORT",
                     "joins a match, there or by a room code"),
            TEXT_KEY("net.spectate", NULL, "spectate [ADDRESS:PORT]",
                     "watches a match; beside --host, hosts with no player"),
            {.key = "net.players",
             .initial = "0",
             .flag = "players N",
             .help = "the host starts once so many players are in",
             .kind = TN_CONFIG_INT,
             .max = TN_MAX_PLAYERS},
            TEXT_KEY("net.relay", NULL, "relay ADDRESS:PORT",
                     "where `tenon relay` runs; or its ws: or wss: URL"),
            TEXT_KEY("net.password", NULL, "password TEXT", "what guests must know"),
            TEXT_KEY("net.port", "7777", NULL, "the [ADDRESS:]PORT on which a menu hosts"),
            TEXT_KEY("net.address", NULL, NULL, "the address or room code that a menu joins"),
            TEXT_KEY("net.lost_state", NULL, NULL,
                     "the state that replaces all others when the host is lost"),
            TEXT_KEY("net.sources", NULL, NULL,
                     "a hash of the game's sources, which `tenon pack` writes"),
            TEXT_KEY("net.clock", "real", NULL,
                     "`frames` counts time in frames and never waits, for tests"),
            {.key = "net.messages",
             .initial = "[]",
             .help = "the messages that a player's menus may send to a tick"},
            {.key = "net.ignore",
             .initial = "[]",
             .help = "the beginnings of settings and paths that may differ between peers"},
            NUMBER_KEY("net.spectators", TN_CONFIG_INT, "8", 0, 8, "how many the host lets in"),
            NUMBER_KEY("net.max_delay", TN_CONFIG_INT, "4", 0, 30, "the most ticks of input delay"),
            NUMBER_KEY("net.prediction", TN_CONFIG_INT, "40", 0, MOST_PREDICTION,
                       "the most ticks that a guest runs ahead of the host's word"),
            NUMBER_KEY("net.timeout", TN_CONFIG_NUMBER, "10", 0.1, 3600,
                       "the seconds of silence after which a peer counts as gone"),
            NUMBER_KEY("net.lag", TN_CONFIG_NUMBER, "0", 0, 2000,
                       "delays all that arrives by so many milliseconds"),
            NUMBER_KEY("net.jitter", TN_CONFIG_NUMBER, "0", 0, 2000,
                       "varies that by up to so many milliseconds"),
            NUMBER_KEY("net.loss", TN_CONFIG_NUMBER, "0", 0, 1, "loses this share of what arrives"),
            NUMBER_KEY("net.end_tick", TN_CONFIG_INT, "0", 0, 1e15,
                       "ends the run once this tick is confirmed")));
