#ifndef SHOW_EXPLAIN_H
#define SHOW_EXPLAIN_H

#include "saved_world.h"

/* Restores the saved world in its game, and prints a line of JSON for each stat of each caster. */
TnResult explain_stats(const SavedWorld *saved, const char *game, TnError *error);

#endif
