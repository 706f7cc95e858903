/* The name of the folders that hold a game's settings and saves. Changing the rule would orphan
 * both, so it already suits every operating system. */
#ifndef COMMON_PLAYER_FOLDER_H
#define COMMON_PLAYER_FOLDER_H

#include <stdio.h>
#include <string.h>

typedef struct FolderName {
    char text[200];
} FolderName;

static inline FolderName player_folder_name(const char *game) {
    FolderName name;
    snprintf(name.text, sizeof name.text, "%s", *game ? game : "game");
    for (char *letter = name.text; *letter; letter++) {
        if ((unsigned char)*letter < ' ' || strchr("/\\:*?\"<>|", *letter) ||
            (letter == name.text && *letter == '.')) {
            *letter = '_';
        }
    }
    return name;
}

#endif
