/* The libraries that a module needs, as the system's own loader found them. */
#ifndef PACK_LIBRARIES_LINUX_H
#define PACK_LIBRARIES_LINUX_H

#include "../texts.h"

/* Adds the loaded module's non-system dependencies, direct or not, to `found`. For a stock plugin
 * it leaves out what `library_unused_by` names. */
TnResult library_add_needed(const char *file, bool for_stock, Texts *found, TnError *error);
/* A pattern for the dependency of this library that the stock plugins never call, or "". */
const char *library_unused_by(const char *file);

#endif
