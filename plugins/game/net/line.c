#include "line.h"

#include "ascii.h"
#include "invariant.h"

#include <sodium.h>

/* No I, L, O or U, which are taken for other characters. */
static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/* More than these wait in the system's buffer, or are lost. */
enum { MOST_DELAYED = 4096, MOST_READ_AT_ONCE = 1024 };

static char plain_character(char typed) {
    typed = (char)ascii_lower(typed);
    if (typed == 'i' || typed == 'l' || typed == 'o') {
        return typed == 'o' ? '0' : '1';
    }
    return (char)(typed >= 'a' && typed <= 'z' ? typed - 'a' + 'A' : typed);
}

bool room_code_read(const char *text, RoomCode *code) {
    *code = (RoomCode){{0}};
    for (uint32_t i = 0; i < ROOM_CODE_LENGTH; i++) {
        if (i == ROOM_NAME_LENGTH) {
            code->text[i] = '-';
            text += *text == '-';
        } else if (*text && strchr(alphabet, plain_character(*text))) {
            code->text[i] = plain_character(*text++);
        } else {
            return false;
        }
    }
    return !*text;
}

RoomCode room_code_make(void) {
    RoomCode code = {{0}};
    for (uint32_t i = 0; i < ROOM_CODE_LENGTH; i++) {
        code.text[i] = alphabet[randombytes_uniform(sizeof alphabet - 1)];
    }
    code.text[ROOM_NAME_LENGTH] = '-';
    return code;
}

TnResult line_listen(Line *line, Address *address, TnError *error) {
    line->is_host = line->is_open = true;
    return link_listen(&line->link, address, error);
}

TnResult line_dial(Line *line, const char *address, TnError *error) {
    return link_dial(&line->link, address, false, error);
}

TnResult line_meet(Line *line, const char *relay, RoomCode room, bool is_host, TnError *error) {
    line->room = room;
    line->is_host = is_host;
    return link_dial(&line->link, relay, true, error);
}

void line_close(Line *line) {
    link_close(line->link);
    ARRAY_FREE(line->delayed);
    *line = (Line){.weather = line->weather, .random = line->random};
}

static void tell_relay(Line *line, uint8_t kind, uint32_t guest, const void *bytes, size_t length) {
    Packet message = {RELAY_HEADER, .bytes = {kind, (uint8_t)guest}};
    put_bytes(&message, bytes, length);
    link_send(line->link, 0, &message, kind != RELAY_DATA);
}

static const char *explain_refusal(uint32_t refusal) {
    switch (refusal) {
    case REFUSAL_NO_ROOM:
        return "the relay has no room with this code";
    case REFUSAL_ROOM_TAKEN:
        return "the relay has a room with this code already";
    case REFUSAL_ROOM_FULL:
        return "the room is full";
    default:
        return "the relay is full";
    }
}

/* Turns a message of the relay into what a straight link would have given. False if that is
 * nothing. */
static bool unwrap(Line *line, LinkEvent *event) {
    Packet *packet = &event->packet;
    uint32_t kind = packet->bytes[0];
    uint32_t guest = packet->bytes[1];
    event->peer = line->is_host ? guest : 0;
    event->is_sure = kind != RELAY_DATA;
    packet->length -= RELAY_HEADER;
    memmove(packet->bytes, packet->bytes + RELAY_HEADER, packet->length);
    if (kind == RELAY_REFUSED) {
        line->failure = explain_refusal(guest);
    } else if (kind == RELAY_ACCEPTED && !line->is_open) {
        line->is_open = true;
        event->kind = PEER_CAME;
        return !line->is_host;
    } else if (kind == RELAY_CAME || kind == RELAY_WENT) {
        event->kind = kind == RELAY_CAME ? PEER_CAME : PEER_WENT;
        return line->is_host && guest < MOST_GUESTS;
    }
    return (kind == RELAY_DATA || kind == RELAY_SURE_DATA) && event->peer < MOST_GUESTS;
}

static bool passes_relay(Line *line, LinkEvent *event) {
    if (event->kind == PEER_SENT) {
        return event->packet.length >= RELAY_HEADER && unwrap(line, event);
    }
    if (event->kind == PEER_CAME) {
        tell_relay(line, line->is_host ? RELAY_OPEN : RELAY_JOIN, 0, line->room.text,
                   ROOM_NAME_LENGTH);
    } else if (!line->failure && (line->is_host || !line->is_open)) {
        line->failure = line->is_open ? "the relay has gone" : "the relay cannot be reached";
    }
    return event->kind == PEER_WENT && !line->failure;
}

/* From 0 to 1. It is seeded, so that a test in one process has the same weather in each run. */
static double chance(Line *line) {
    line->random = line->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(line->random >> 40) / (1 << 24);
}

/* A sure packet that is lost comes a round trip later, and holds up those behind it. */
static void delay(Line *line, double now, const LinkEvent *event) {
    enum { MOST_LOSSES = 50 };
    const Weather *weather = &line->weather;
    double due = now + weather->lag + weather->jitter * (2 * chance(line) - 1);
    if (event->is_sure) {
        for (uint32_t i = 0; i < MOST_LOSSES && chance(line) < weather->loss; i++) {
            due += 2 * weather->lag + 0.01;
        }
        due = line->last_sure_due = due > line->last_sure_due ? due : line->last_sure_due;
    } else if (chance(line) < weather->loss) {
        return;
    }
    if (!ARRAY_PUSH(line->delayed, (Delayed){due, *event})) {
        line->failure = "memory ran out";
    }
}

static bool receive(Line *line, LinkEvent *event) {
    for (uint32_t i = 0; i < MOST_READ_AT_ONCE && link_next(line->link, event); i++) {
        if (!*line->room.text || passes_relay(line, event)) {
            return true;
        }
    }
    return false;
}

bool line_next(Line *line, double now, LinkEvent *event) {
    const Weather *weather = &line->weather;
    if (weather->lag + weather->jitter + weather->loss == 0 && !line->delayed.count) {
        return receive(line, event);
    }
    for (uint32_t i = line->delayed.count; i < MOST_DELAYED && receive(line, event); i++) {
        delay(line, now, event);
    }
    for (uint32_t i = 0; i < line->delayed.count; i++) {
        if (line->delayed.items[i].due <= now) {
            *event = line->delayed.items[i].event;
            ARRAY_REMOVE(line->delayed, i);
            return true;
        }
    }
    return false;
}

void line_send(Line *line, uint32_t peer, const Packet *packet, bool is_sure) {
    INVARIANT(!packet->is_cut && packet->length <= MOST_DATA);
    if (*line->room.text) {
        tell_relay(line, is_sure ? RELAY_SURE_DATA : RELAY_DATA, peer, packet->bytes,
                   packet->length);
    } else {
        link_send(line->link, peer, packet, is_sure);
    }
}

void line_drop(Line *line, uint32_t peer) {
    if (*line->room.text) {
        tell_relay(line, RELAY_WENT, peer, NULL, 0);
    } else {
        link_drop(line->link, peer);
    }
}
