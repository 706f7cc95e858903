/* The readers of packets: the host's, a guest's and the relay's. tenon-net is linked in, with this
 * file in place of its sockets, so that each packet can be sealed with the right key.
 *
 * An input is a role, and then records: a kind, a length of two bytes, and a packet. */
#include "net.h"

#include "array.h"
#include "cipher.h"
#include "net_link.h"
#include "rooms.h"

#include <tenon/input.h>
#include <tenon/net.h>

enum { AS_GUEST, AS_HOST, AT_RELAY, ROLES };
enum { LOSSY, SURE, UNSEALED, FRAME, KINDS };
enum { MOST_FRAMES = 60 };

typedef ARRAY(uint8_t) Script;

const TnPluginDesc *tn_plugin_entry(uint32_t host_abi);

struct Link {
    ARRAY(LinkEvent) coming;
    Cipher cipher;
    bool has_keys;
    Script said; /* by the engine, as a script for the other side */
};

static Link wire;

static void add_record(Script *script, uint8_t kind, const uint8_t *bytes, size_t length) {
    bool fits = ARRAY_PUSH(*script, kind) && ARRAY_PUSH(*script, (uint8_t)length) &&
                ARRAY_PUSH(*script, (uint8_t)(length >> 8));
    for (size_t i = 0; i < length; i++) {
        fits = fits && ARRAY_PUSH(*script, bytes[i]);
    }
    require(fits, NULL, "there is memory");
}

static void deliver(Happening kind, bool is_sure, const Packet *packet) {
    require(ARRAY_PUSH(wire.coming, (LinkEvent){kind, 0, is_sure, *packet}), NULL,
            "there is memory");
}

TnResult link_listen(Link **link, Address *address, TnError *error) {
    (void)address, (void)error;
    *link = &wire;
    Packet greeting = {4, .bytes = "TNN1"};
    put_bytes(&greeting, wire.cipher.share, SHARE_BYTES);
    deliver(PEER_CAME, true, &(Packet){0});
    deliver(PEER_SENT, true, &greeting);
    return TN_OK;
}

TnResult link_dial(Link **link, const char *target, bool is_relay, TnError *error) {
    (void)target, (void)is_relay, (void)error;
    *link = &wire;
    Packet answer = {0};
    put_bytes(&answer, wire.cipher.share, SHARE_BYTES);
    deliver(PEER_CAME, true, &(Packet){0});
    deliver(PEER_SENT, true, &answer);
    return TN_OK;
}

bool link_next(Link *link, LinkEvent *event) {
    if (!link->coming.count) {
        return false;
    }
    *event = link->coming.items[0];
    ARRAY_REMOVE(link->coming, 0);
    return true;
}

void link_send(Link *link, uint32_t peer, const Packet *packet, bool is_sure) {
    (void)peer;
    Packet plain;
    if (!link->has_keys) {
        require(link->cipher.is_host || packet->length < SHARE_BYTES + 4, NULL,
                "an answer is shorter than the greeting");
        link->has_keys = cipher_agree(
            &link->cipher, cursor_on(packet->bytes + packet->length - SHARE_BYTES, SHARE_BYTES));
    } else if (cipher_open(&link->cipher, packet, is_sure, &plain)) {
        add_record(&link->said, is_sure, plain.bytes, plain.length);
    }
}

void link_close(Link *link) {
    (void)link;
}

void link_drop(Link *link, uint32_t peer) {
    (void)link, (void)peer;
}

uint32_t link_flush(Link *link) {
    (void)link;
    return 0;
}

bool link_wait(Link *link) {
    (void)link;
    return false;
}

static void run_frame(TnTest *test) {
    tn_test_tap(test, "d");
    tn_test_step(test, 1);
    add_record(&wire.said, FRAME, NULL, 0);
}

static void play_records(TnTest *test, Cursor script) {
    for (uint32_t frames = 0; bytes_left(&script) && frames < MOST_FRAMES;) {
        uint64_t kind = take_fixed(&script, 1) % KINDS;
        Cursor bytes = take_part(&script, take_fixed(&script, 2) % (MOST_PLAIN + 1));
        Packet plain = {0}, sealed;
        put_bytes(&plain, bytes.at, bytes_left(&bytes));
        if (kind == FRAME) {
            run_frame(test);
            frames++;
        } else if (kind == UNSEALED) {
            deliver(PEER_SENT, plain.length % 2, &plain);
        } else {
            cipher_seal(&wire.cipher, &plain, kind == SURE, &sealed);
            deliver(PEER_SENT, kind == SURE, &sealed);
        }
    }
}

/* Returns whether there are two players at the end. `wire.said` is then for the caller to free. */
static bool converse(bool is_host, Cursor script) {
    require(sodium_init() >= 0, NULL, "libsodium starts");
    Secret secret = secret_of("", "sesame");
    wire = (Link){0};
    cipher_begin(&wire.cipher, &secret, is_host);
    require(ARRAY_PUSH(wire.said, is_host ? AS_GUEST : AS_HOST), NULL, "there is memory");
    TnTest *test =
        tn_test_start((TnEngineDesc){.config = "{stock: [], plugins: [gameplay, input], threads: "
                                               "1, net: {clock: frames, password: sesame}}",
                                     TN_TEST_PLUGINS(tn_plugin_entry(TN_ABI_VERSION))});
    const TnNet *net = tn_test_lookup(test, TN_NET);
    require((is_host ? tn_net_join : tn_net_host)(net, "127.0.0.1:1", NULL) == TN_OK, test,
            "it goes online");
    run_frame(test);
    play_records(test, script);
    for (uint32_t i = 0; i < 8; i++) {
        run_frame(test);
    }
    bool has_two = tn_input_players(tn_test_lookup(test, TN_INPUT)) == 3;
    require(tn_test_stop(test) == 0, NULL, "no peer can make the run fail");
    ARRAY_FREE(wire.coming);
    return has_two;
}

static void ignore_message(Client *client, const uint8_t *bytes, size_t length) {
    (void)client;
    require(length >= RELAY_HEADER && length <= MOST_MESSAGE && bytes[0], NULL,
            "the relay sends whole messages");
}

static void ignore_hang_up(Client *client) {
    (void)client;
}

/* A record's kind is its sender, and an empty one a new connection in that one's place. */
static bool run_relay(Cursor script) {
    const Client fresh = {.send = ignore_message, .hang_up = ignore_hang_up};
    Client clients[] = {fresh, fresh, fresh, fresh};
    Rooms rooms = {.most = 2};
    while (bytes_left(&script)) {
        Client *client = &clients[take_fixed(&script, 1) % TN_COUNT(clients)];
        Cursor bytes = take_part(&script, take_fixed(&script, 2) % (MOST_MESSAGE + 1));
        Packet message = {0};
        put_bytes(&message, bytes.at, bytes_left(&bytes));
        if (message.length) {
            rooms_receive(&rooms, client, message.bytes, message.length);
        } else {
            rooms_leave(&rooms, client);
            *client = fresh;
        }
    }
    bool have_met = clients[1].room != NULL;
    for (uint32_t i = 0; i < TN_COUNT(clients); i++) {
        rooms_leave(&rooms, &clients[i]);
    }
    require(rooms.by_name.count == 0, NULL, "no room outlives its host");
    map_free(&rooms.by_name);
    return have_met;
}

static bool run_net(const uint8_t *bytes, size_t length) {
    Cursor script = cursor_on(bytes, length);
    uint64_t role = take_fixed(&script, 1) % ROLES;
    if (role == AT_RELAY) {
        return run_relay(script);
    }
    bool is_accepted = converse(role == AS_HOST, script);
    ARRAY_FREE(wire.said);
    return is_accepted;
}

/* A real guest and a real host take turns to hear all that the other said, and so get further each
 * time. It gives what each said last. */
static void rehearse(Script scripts[2]) {
    for (uint32_t round = 0; round < 5; round++) {
        const Script *heard = &scripts[round % 2 ? AS_GUEST : AS_HOST];
        Cursor script = cursor_on(heard->items, heard->count);
        take_fixed(&script, 1);
        converse(round % 2 == 0, script);
        ARRAY_FREE(scripts[wire.said.items[0]]);
        scripts[wire.said.items[0]] = wire.said;
    }
}

static void net_seeds(Seeds seeds) {
    static const uint8_t relay[] = {AT_RELAY,
                                    0,
                                    6,
                                    0,
                                    RELAY_OPEN,
                                    0,
                                    'R',
                                    'O',
                                    'O',
                                    'M',
                                    1,
                                    6,
                                    0,
                                    RELAY_JOIN,
                                    0,
                                    'R',
                                    'O',
                                    'O',
                                    'M',
                                    1,
                                    3,
                                    0,
                                    RELAY_DATA,
                                    0,
                                    7,
                                    0,
                                    3,
                                    0,
                                    RELAY_SURE_DATA,
                                    0,
                                    7,
                                    0,
                                    2,
                                    0,
                                    RELAY_WENT,
                                    3};
    Script scripts[2] = {0};
    rehearse(scripts);
    for (uint32_t i = 0; i < 2; i++) {
        seeds.visit(seeds.data, scripts[i].items, scripts[i].count);
        ARRAY_FREE(scripts[i]);
    }
    seeds.visit(seeds.data, relay, sizeof relay);
}

bool net_host_takes(const uint8_t *input, size_t length) {
    enum { NUMBERS_BEFORE_AN_INPUT = 9 };
    Script scripts[2] = {0};
    rehearse(scripts);
    Packet packet = {.length = NUMBERS_BEFORE_AN_INPUT};
    put_bytes(&packet, input, length);
    add_record(&scripts[AS_GUEST], LOSSY, packet.bytes, packet.length);
    bool is_taken = run_net(scripts[AS_GUEST].items, scripts[AS_GUEST].count);
    ARRAY_FREE(scripts[0]);
    ARRAY_FREE(scripts[1]);
    return is_taken;
}

const FuzzTarget net_target = {"net", net_seeds, run_net, .mutate = NULL};
