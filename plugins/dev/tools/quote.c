#include "quote.h"

#include "escape.h"
#include "yaml_writer.h"

TnResult quote_for_yaml(TextBuilder *out, const char *text, TnError *error) {
    YamlWriter *writer = yaml_writer_open(out, YAML_ON_ONE_LINE);
    yaml_write_quoted(writer, text);
    return yaml_writer_close(writer, error);
}

static void add_quoted_for_posix(TextBuilder *word, const char *text) {
    builder_add(word, "'");
    while (*text) {
        const char *byte = text;
        Escaped shown = escape_next(&text, AS_LINE);
        if (*shown.text == *byte) {
            builder_add(word, "%s%s", *byte == '\'' ? "'\\'" : "", shown.text);
            continue;
        }
        /* It would act on the terminal, or is not UTF-8. */
        for (; byte < text; byte++) {
            builder_add(word, "'$'\\%03o''", (unsigned char)*byte);
        }
    }
    builder_add(word, "'");
}

Path quote_word(const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
    if (!text[strspn(text, plain)]) {
        return path_of("%s", text);
    }
    /* Windows' shells take double quotes, which no name there can hold. */
    if (PATHS_ARE_WINDOWS) {
        return path_of("\"%s\"", escape_line(text).text);
    }
    TextBuilder word = {0};
    add_quoted_for_posix(&word, text);
    Path quoted = path_of("%s", builder_text(&word));
    builder_free(&word);
    return quoted;
}
