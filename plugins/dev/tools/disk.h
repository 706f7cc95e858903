/* The file operations that `new` and `pack` share. Every error begins with the file's name. */
#ifndef TOOLS_DISK_H
#define TOOLS_DISK_H

#include "os/file.h"
#include "os/folder.h"
#include "texts.h"

typedef struct Bytes {
    const void *data;
    size_t length;
} Bytes;

/* Whether anything is known to be there, even a link that leads nowhere. */
bool file_exists(const char *path);
/* It follows links. */
bool file_is_plain(const char *path);
/* Adds the names in a folder, sorted, to `names`. */
TnResult folder_list(const char *folder, Texts *names, TnError *error);
/* Fails if anything is there already, and leaves no part of a file. Makes its folders. */
TnResult file_create(const char *path, Bytes bytes, bool executable, TnError *error);
/* Replaces what is at `to`. Makes its folders. */
TnResult file_move(const char *from, const char *to, TnError *error);
/* Removes `folder/path`, and each folder between the two that this leaves empty. */
void file_remove(const char *folder, const char *path);
/* Removes a folder with all that is in it. It follows no link. */
void folder_remove(const char *folder);

#endif
