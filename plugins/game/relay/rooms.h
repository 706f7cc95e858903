/* The relay's rooms: who is in each, and where a message goes. It knows no sockets. */
#ifndef RELAY_ROOMS_H
#define RELAY_ROOMS_H

#include "allowance.h"
#include "map.h"
#include "relay_protocol.h"

#include <string.h>
#include <tenon/base.h>

typedef struct Room Room;
typedef struct Client Client;

/* All zero, but for the two functions, is one that has just connected. */
struct Client {
    void (*send)(Client *client, const uint8_t *bytes, size_t length);
    /* Ends the connection once what was sent has gone. */
    void (*hang_up)(Client *client);
    Room *room;
    uint8_t guest; /* its number there; MOST_GUESTS for the host */
    bool is_done;
    Allowance messages;
};

typedef struct Rooms {
    Map by_name;
    uint32_t most;
    double now; /* seconds */
} Rooms;

/* It changes `bytes`. */
void rooms_receive(Rooms *rooms, Client *client, uint8_t *bytes, size_t length);

/* Takes a client out of its room, and closes that if it was the host. */
void rooms_leave(Rooms *rooms, Client *client);

#endif
