/* A game's source files. */
#ifndef DEV_SOURCES_H
#define DEV_SOURCES_H

#include "os/file.h"

/* How many levels of folders under src/ and include/ are searched. */
enum { SOURCE_DEPTH = 8 };

typedef void (*SourceVisitor)(void *data, const char *path, OsFileInfo info);

/* Visits the C files in a folder and in `depth` levels below it, in order, but no hidden ones. */
void sources_each_c_file(const char *folder, uint32_t depth, SourceVisitor visit, void *data);
bool sources_have_c_file(const char *folder, uint32_t depth);
/* Visits the sources and headers at the top of a game's folder, and under src/ and include/. */
void sources_each(const char *game, SourceVisitor visit, void *data);

#endif
