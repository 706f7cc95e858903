/* The resources of a program for Windows: its name, its icon and its manifest. */
#ifndef PACK_RESOURCES_H
#define PACK_RESOURCES_H

#include "text_builder.h"

#include <tenon/image.h>

/* Appends them to the bytes of a program, in place of those that it has. `icon` may be null. */
TnResult resources_add(TextBuilder *program, const char *name, const TnImage *icon, TnError *error);

#endif
