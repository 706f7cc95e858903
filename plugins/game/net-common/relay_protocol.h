/* What a peer and the relay say to each other, over ENet or as WebSocket messages. Each message is
 * a kind, a guest's number, and what the kind adds. The relay cannot read the data that it carries.
 */
#ifndef NET_COMMON_RELAY_PROTOCOL_H
#define NET_COMMON_RELAY_PROTOCOL_H

enum {
    RELAY_OPEN = 1, /* to the relay, with a room's name */
    RELAY_JOIN,     /* the same */
    RELAY_ACCEPTED,
    RELAY_REFUSED, /* with a REFUSAL_ value in place of the guest's number */
    RELAY_CAME,    /* to a host */
    RELAY_WENT,    /* the same. From a host, it sends that guest away */
    RELAY_DATA,    /* may be lost. A guest's number means nothing to a guest */
    RELAY_SURE_DATA
};

enum { REFUSAL_NO_ROOM = 1, REFUSAL_ROOM_TAKEN, REFUSAL_ROOM_FULL, REFUSAL_RELAY_FULL };

enum {
    RELAY_HEADER = 2,
    ROOM_NAME_LENGTH = 4,
    MOST_GUESTS = 16,
    MOST_DATA = 1280,
    MOST_MESSAGE = RELAY_HEADER + MOST_DATA
};

#endif
