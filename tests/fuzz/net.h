/* An engine that is online with this code, which has the password and can say what it likes. */
#ifndef FUZZ_NET_H
#define FUZZ_NET_H

#include "fuzz.h"

/* Joins a host as player 1, and then sends one lossy packet that holds this input. Returns whether
 * the host still has that player afterwards. */
bool net_host_takes(const uint8_t *input, size_t length);

#endif
