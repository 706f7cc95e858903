/* Writing and reading the bytes of a packet. Neither ever passes its end: each notes that it would
 * have, so one check after the last call serves. */
#ifndef NET_WIRE_H
#define NET_WIRE_H

#include "relay_protocol.h"

#include <string.h>
#include <tenon/base.h>

typedef struct Packet {
    uint32_t length;
    bool is_cut;
    uint8_t bytes[MOST_MESSAGE];
} Packet;

typedef struct Cursor {
    const uint8_t *at, *end;
    bool is_bad;
} Cursor;

static inline void put_bytes(Packet *packet, const void *bytes, size_t length) {
    packet->is_cut |= length > sizeof packet->bytes - packet->length;
    if (length && !packet->is_cut) {
        memcpy(packet->bytes + packet->length, bytes, length);
        packet->length += (uint32_t)length;
    }
}

/* The low `length` bytes, lowest first. */
static inline void put_fixed(Packet *packet, uint64_t number, size_t length) {
    put_bytes(packet, &number, length);
}

/* Seven bits to a byte, whose top bit says that more follow. */
static inline void put_number(Packet *packet, uint64_t number) {
    for (; number > 127; number >>= 7) {
        put_fixed(packet, number | 128, 1);
    }
    put_fixed(packet, number, 1);
}

static inline Cursor cursor_on(const uint8_t *bytes, size_t length) {
    return (Cursor){bytes, length ? bytes + length : bytes, false};
}

static inline uint32_t bytes_left(const Cursor *cursor) {
    return cursor->is_bad ? 0 : (uint32_t)(cursor->end - cursor->at);
}

/* The next so many bytes, as a cursor of their own. */
static inline Cursor take_part(Cursor *cursor, uint64_t length) {
    cursor->is_bad |= length > bytes_left(cursor);
    Cursor part = cursor_on(cursor->at, cursor->is_bad ? 0 : (size_t)length);
    part.is_bad = cursor->is_bad;
    cursor->at = part.end;
    return part;
}

static inline uint64_t take_fixed(Cursor *cursor, size_t length) {
    uint64_t number = 0;
    Cursor part = take_part(cursor, length);
    if (!part.is_bad) {
        memcpy(&number, part.at, length);
    }
    return number;
}

/* It is below 2^49, so sums of a few cannot overflow. */
static inline uint64_t take_number(Cursor *cursor) {
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 49; shift += 7) {
        uint64_t byte = take_fixed(cursor, 1);
        number |= (byte & 127) << shift;
        if (byte < 128) {
            return number;
        }
    }
    cursor->is_bad = true;
    return 0;
}

#endif
