/* A command line, which no shell ever reads. */
#ifndef DEV_COMMAND_H
#define DEV_COMMAND_H

#include "array.h"

#include <tenon/base.h>

/* All zero is empty. `failed` is set once memory has run out. */
typedef struct Command {
    ARRAY(char *) words;
    bool failed;
} Command;

TN_PRINTF(2, 3) void command_add(Command *command, const char *format, ...);
/* Puts the null after the last word. False if a word is missing. */
bool command_end(Command *command);
void command_free(Command *command);

#endif
