/* The name of the folders that hold a game's settings and saves. Changing the rule would orphan
 * both, so it already leaves out the characters that other file systems refuse. */
#ifndef SUPPORT_PLAYER_FOLDER_H
#define SUPPORT_PLAYER_FOLDER_H

#include "windows_names.h"

#include <stdio.h>
#include <string.h>

typedef struct FolderName {
    char text[200];
} FolderName;

static inline FolderName player_folder_name(const char *game) {
    FolderName name;
    size_t length = (size_t)snprintf(name.text, sizeof name.text, "%s", *game ? game : "game");
    /* A long name is cut between two characters, which have up to four bytes. */
    size_t end = sizeof name.text - 1;
    for (int cut = 0; cut < 3 && length > end && (game[end] & 0xc0) == 0x80; cut++) {
        name.text[--end] = '\0';
    }
    for (char *letter = name.text; *letter; letter++) {
        if ((unsigned char)*letter < ' ' || strchr("/\\:*?\"<>|", *letter) ||
            (letter == name.text && *letter == '.')) {
            *letter = '_';
        }
    }
#ifdef _WIN32
    length = strlen(name.text);
    if (windows_name_fault(name.text, length)) {
        name.text[windows_is_device(name.text, length) ? 0 : length - 1] = '_';
    }
#endif
    return name;
}

#endif
