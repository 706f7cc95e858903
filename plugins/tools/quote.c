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
        fprintf(file, "%s%c", *text == '\'' ? "'\\'" : "", *text);
    }
    fputc('\'', file);
}
