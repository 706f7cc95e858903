#include "command.h"

void command_add(Command *command, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t room = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *word = room ? malloc(room) : NULL;
    if (!word || !ARRAY_PUSH(command->words, word)) {
        free(word);
        command->failed = true;
        return;
    }
    va_start(values, format);
    vsnprintf(word, room, format, values);
    va_end(values);
}

bool command_end(Command *command) {
    return !command->failed && command->words.count && ARRAY_PUSH(command->words, NULL);
}

void command_free(Command *command) {
    ARRAY_EACH(word, command->words) {
        free(*word);
    }
    ARRAY_FREE(command->words);
}
