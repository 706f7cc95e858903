/* Stands between the host and every plugin's `setup`, `start`, `stop` and `teardown`, to fail them
 * and to check their order. A call out of turn aborts. */
#ifndef CALLBACKS_H
#define CALLBACKS_H

#include <tenon/host.h>

#define CALLBACK_FAILURE "a planted failure"

/* Wraps the plugins whose files match a glob pattern. */
void callbacks_wrap(const char *pattern);

/* A reload opens copies, which are not wrapped, so their `setup` is failed through the host. */
void callbacks_follow_reloads(const TnHost *host);

/* Lets the plugins whose names begin so go before those that came after them. */
void callbacks_expect_to_replace(const char *prefix);

/* Aborts unless all that was set up or started has been undone. */
void callbacks_expect_none_left(void);

#endif
