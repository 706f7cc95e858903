/* Sockets: ENet on a desktop, and one WebSocket in a browser. A peer is a number below
 * MOST_GUESTS, and the one that was dialled is 0. */
#ifndef NET_NET_LINK_H
#define NET_NET_LINK_H

#include "address.h"
#include "wire.h"

typedef struct Link Link;

typedef enum Happening { PEER_CAME, PEER_WENT, PEER_SENT } Happening;

typedef struct LinkEvent {
    Happening kind;
    uint32_t peer;
    bool is_sure; /* it comes in its order, and is never lost */
    Packet packet;
} LinkEvent;

/* It fills in the port, if that was 0. */
TnResult link_listen(Link **link, Address *address, TnError *error);

/* `target` is "NAME:PORT" or, for a relay, also a ws: or wss: URL. */
TnResult link_dial(Link **link, const char *target, bool is_relay, TnError *error);

/* Tells every peer, with no wait for an answer. Null is allowed. */
void link_close(Link *link);

bool link_next(Link *link, LinkEvent *event);
void link_send(Link *link, uint32_t peer, const Packet *packet, bool is_sure);

/* Ends the connection once what was sent has gone. No event follows. */
void link_drop(Link *link, uint32_t peer);

/* Puts all on the wire, and returns how many bytes went since the last call. */
uint32_t link_flush(Link *link);

/* Sleeps until a packet comes, or for a millisecond. False where a program may not sleep. */
bool link_wait(Link *link);

#endif
