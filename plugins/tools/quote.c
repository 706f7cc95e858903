#include "quote.h"

#include "escape.h"

void quote_for_yaml(FILE *file, const char *text) {
    fputc('"', file);
    escape_print(file, text, AS_JSON);
    fputc('"', file);
}

void quote_for_shell(FILE *file, const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
    if (!text[strspn(text, plain)]) {
        fputs(text, file);
        return;
    }
    fputc('\'', file);
    for (; *text; text++) {
        /* A control character would act on the terminal. */
        if ((unsigned char)*text < ' ' || *text == 0x7f) {
            fprintf(file, "'$'\\%03o''", *text);
        } else {
            fprintf(file, "%s%c", *text == '\'' ? "'\\'" : "", *text);
        }
    }
    fputc('\'', file);
}
