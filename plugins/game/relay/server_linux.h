/* The relay's sockets: ENet on a UDP port, and WebSockets on the TCP port of the same number. */
#ifndef RELAY_SERVER_LINUX_H
#define RELAY_SERVER_LINUX_H

#include "address.h"

/* Prints where it listens, and serves until the process is ended. */
TnResult server_run(Address address, uint32_t most_rooms, TnError *error);

#endif
