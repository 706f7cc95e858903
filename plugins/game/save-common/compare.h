#ifndef SAVE_COMMON_COMPARE_H
#define SAVE_COMMON_COMPARE_H

#include "saved_world.h"

/* `line` is the members of a JSON object. `type` is null if they are of no component or resource.
 */
typedef void (*DifferenceVisitor)(void *data, const TnTypeDesc *type, const char *line);

TnResult each_difference(SavedWorld *a, SavedWorld *b, DifferenceVisitor visit, void *data,
                         TnError *error);

#endif
