#include "rooms.h"

#include "invariant.h"

enum { HOST = MOST_GUESTS, GUESTS_RATE = 300, HOSTS_RATE = 3000, BURST_SECONDS = 4 };

struct Room {
    uint64_t name;
    Client *members[MOST_GUESTS + 1];
};

static void tell(Client *client, uint8_t kind, uint8_t number) {
    client->send(client, (const uint8_t[]){kind, number}, RELAY_HEADER);
}

static void send_away(Client *client) {
    if (client->room) {
        client->room->members[client->guest] = NULL;
    }
    client->room = NULL;
    client->is_done = true;
    client->hang_up(client);
}

void rooms_leave(Rooms *rooms, Client *client) {
    Room *room = client->room;
    if (!room) {
        return;
    }
    INVARIANT(room->members[client->guest] == client && room->members[HOST]);
    room->members[client->guest] = NULL;
    client->room = NULL;
    if (client->guest != HOST) {
        tell(room->members[HOST], RELAY_WENT, client->guest);
        return;
    }
    for (uint32_t guest = 0; guest < MOST_GUESTS; guest++) {
        if (room->members[guest]) {
            send_away(room->members[guest]);
        }
    }
    map_remove(&rooms->by_name, room->name);
    free(room);
}

static void seat(Client *client, Room *room, uint8_t guest) {
    room->members[guest] = client;
    client->room = room;
    client->guest = guest;
    tell(client, RELAY_ACCEPTED, 0);
}

/* This and the next return a REFUSAL_ value, or 0. */
static uint8_t open_room(Rooms *rooms, Client *client, uint64_t name) {
    if (map_get(&rooms->by_name, name)) {
        return REFUSAL_ROOM_TAKEN;
    }
    Room *room = rooms->by_name.count < rooms->most ? calloc(1, sizeof *room) : NULL;
    if (!room || !map_put_pointer(&rooms->by_name, name, room)) {
        free(room);
        return REFUSAL_RELAY_FULL;
    }
    room->name = name;
    seat(client, room, HOST);
    return 0;
}

static uint8_t join_room(Rooms *rooms, Client *client, uint64_t name) {
    Room *room = map_get_pointer(&rooms->by_name, name);
    for (uint8_t guest = 0; room && guest < MOST_GUESTS; guest++) {
        if (!room->members[guest]) {
            seat(client, room, guest);
            tell(room->members[HOST], RELAY_CAME, guest);
            return 0;
        }
    }
    return room ? REFUSAL_ROOM_FULL : REFUSAL_NO_ROOM;
}

/* A connection gets one request, whose answer is shorter than it. */
static void answer_request(Rooms *rooms, Client *client, const uint8_t *bytes, size_t length) {
    if (length != RELAY_HEADER + ROOM_NAME_LENGTH ||
        (bytes[0] != RELAY_OPEN && bytes[0] != RELAY_JOIN)) {
        send_away(client);
        return;
    }
    uint64_t name = UINT64_C(1) << 63;
    memcpy(&name, bytes + RELAY_HEADER, ROOM_NAME_LENGTH);
    uint8_t refusal = (bytes[0] == RELAY_OPEN ? open_room : join_room)(rooms, client, name);
    if (refusal) {
        tell(client, RELAY_REFUSED, refusal);
        send_away(client);
    }
}

/* A guest reaches only its host, who is told the sender's true number. */
static void carry(Client *client, uint8_t *bytes, size_t length) {
    bool is_host = client->guest == HOST;
    uint8_t guest = bytes[1];
    Client *target = client->room->members[HOST];
    if (is_host) {
        target = guest < MOST_GUESTS ? client->room->members[guest] : NULL;
    }
    if (target && (bytes[0] == RELAY_DATA || bytes[0] == RELAY_SURE_DATA)) {
        bytes[1] = client->guest;
        target->send(target, bytes, length);
    } else if (target && is_host && bytes[0] == RELAY_WENT) {
        send_away(target);
    }
}

void rooms_receive(Rooms *rooms, Client *client, uint8_t *bytes, size_t length) {
    double rate = client->room && client->guest == HOST ? HOSTS_RATE : GUESTS_RATE;
    if (client->is_done) {
        return;
    }
    if (length < RELAY_HEADER || length > MOST_MESSAGE ||
        !allowance_take(&client->messages, rooms->now, rate, BURST_SECONDS * rate)) {
        rooms_leave(rooms, client);
        send_away(client);
    } else if (client->room) {
        carry(client, bytes, length);
    } else {
        answer_request(rooms, client, bytes, length);
    }
}
