/* BMFont's text and XML forms. Both are records of a word and its `key=value` pairs, so one reader
 * serves, for which XML's brackets are only spaces. */
#include <math.h>
#include <tenon/image.h>

#include "ascii.h"
#include "bmfont.h"
#include "os/number.h"

#define SEPARATORS " \t\r\n<>/?"

enum { INFO, COMMON, PAGE, CHAR, KERNING, DISTANCE_FIELD, OTHER };

static const struct {
    const char *name;
    uint32_t required; /* how many of the keys, from the first */
    const char *keys[CHAR_MEMBERS];
} kinds[OTHER] = {{"info", 0, {"size"}},
                  {"common", 1, {"lineHeight", "base", "packed"}},
                  {"page", 0, {"id"}},
                  {"char",
                   CHAR_PAGE,
                   {"id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page"}},
                  {"kerning", PAIR_MEMBERS, {"first", "second", "amount"}},
                  {"distanceField", 0, {NULL}}};

typedef struct Record {
    uint32_t kind;
    uint32_t given; /* a bit for each member */
    double members[CHAR_MEMBERS];
    TnPath file;
} Record;

typedef struct Scanner {
    BmFont *font;
    const char *at;
    const char *counted, *line_start; /* lines have been counted up to the first */
    uint32_t line;
    bool is_xml;
} Scanner;

typedef struct Span {
    const char *text;
    size_t length;
} Span;

static bool span_is(Span span, const char *word) {
    return strlen(word) == span.length && ascii_same_start(span.text, word, span.length);
}

static void note_place(Scanner *scanner, const char *place) {
    for (; scanner->counted < place; scanner->counted++) {
        const char *at = scanner->counted;
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            scanner->line++;
            scanner->line_start = at + 1;
        }
    }
    scanner->font->line = scanner->line;
    scanner->font->column = (uint32_t)(place - scanner->line_start) + 1;
}

/* Some tools write letter=""" without an escape, so only a quote before a separator closes. */
static Span take_value(Scanner *scanner) {
    const char *at = scanner->at;
    char quote = *at;
    if (quote != '"' && quote != '\'') {
        Span bare = {at, strcspn(at, " \t\r\n")};
        scanner->at += bare.length;
        return bare;
    }
    const char *end = at + 1;
    while (*end && *end != '\n' && !(*end == quote && strchr(SEPARATORS, end[1]))) {
        end++;
    }
    scanner->at = end + (*end == quote);
    return (Span){at + 1, (size_t)(end - at - 1)};
}

static void copy_file_name(const Scanner *scanner, Span name, TnPath *file) {
    static const char *const entities[] = {"&amp;", "&apos;", "&quot;", "&lt;", "&gt;"};
    static const char letters[] = "&'\"<>";
    size_t length = 0;
    for (size_t i = 0; i < name.length && length + 1 < sizeof file->text; i++) {
        char letter = name.text[i];
        for (uint32_t e = 0; scanner->is_xml && letter == '&' && e < TN_COUNT(entities); e++) {
            if (strncmp(name.text + i, entities[e], strlen(entities[e])) == 0) {
                letter = letters[e];
                i += strlen(entities[e]) - 1;
                break;
            }
        }
        file->text[length++] = letter;
    }
    file->text[length] = '\0';
}

static TnResult take_member(Scanner *scanner, Record *record, Span key) {
    Span value = take_value(scanner);
    if (record->kind == PAGE && span_is(key, "file")) {
        copy_file_name(scanner, value, &record->file);
    }
    for (uint32_t i = 0; record->kind != OTHER && i < CHAR_MEMBERS; i++) {
        const char *name = kinds[record->kind].keys[i];
        if (!name || !span_is(key, name)) {
            continue;
        }
        const char *end = NULL;
        record->members[i] = os_parse_double(value.text, &end);
        record->given |= 1U << i;
        if (!value.length || end != value.text + value.length || !isfinite(record->members[i])) {
            note_place(scanner, value.text);
            return bmfont_fail(scanner->font, "`%s` must be a number", name);
        }
    }
    return TN_OK;
}

static TnResult finish_record(BmFont *font, const Record *record) {
    for (uint32_t i = 0; record->kind != OTHER && i < kinds[record->kind].required; i++) {
        if (!(record->given >> i & 1)) {
            return bmfont_fail(font, "this `%s` lacks its `%s`", kinds[record->kind].name,
                               kinds[record->kind].keys[i]);
        }
    }
    switch (record->kind) {
    case INFO:
        font->header.size = (float)fmin(fabs(record->members[0]), TN_MAX_IMAGE_SIDE);
        return TN_OK;
    case COMMON:
        return bmfont_set_common(font, record->members);
    case PAGE:
        return bmfont_add_page(font, record->members[0], record->file.text);
    case CHAR:
        return bmfont_add_char(font, record->members);
    case KERNING:
        return bmfont_add_pair(font, record->members);
    case DISTANCE_FIELD:
        return bmfont_fail(font, "a distance field cannot be drawn; export a plain bitmap font");
    default:
        return TN_OK;
    }
}

static void skip_separators(Scanner *scanner) {
    while (*scanner->at && strchr(SEPARATORS, *scanner->at)) {
        const char *end = strncmp(scanner->at, "<!--", strlen("<!--")) == 0
                              ? strstr(scanner->at, "-->")
                              : scanner->at;
        scanner->at = end ? end + 1 : scanner->at + strlen(scanner->at);
    }
}

/* In XML, a closing tag such as </char> begins no record. */
static void begin_record(Scanner *scanner, Record *record, Span word) {
    bool closes = word.text > scanner->counted && word.text[-1] == '/';
    uint32_t kind = closes ? OTHER : 0;
    while (kind < OTHER && !span_is(word, kinds[kind].name)) {
        kind++;
    }
    note_place(scanner, word.text);
    record->kind = kind;
    record->given = 0;
    record->file.text[0] = '\0';
    memset(record->members, 0, sizeof record->members);
}

TnResult bmfont_read_text(BmFont *font) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *text = (const char *)font->import->bytes.data;
    if (memchr(text, 0, (size_t)font->import->bytes.length)) {
        return bmfont_fail(font, "this is neither UTF-8 text nor BMFont's binary format");
    }
    text +=
        strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0 ? strlen(byte_order_mark) : 0;
    Scanner scanner = {font, text, text, text, 1, text[strspn(text, " \t\r\n")] == '<'};
    Record record = {.kind = OTHER};
    for (skip_separators(&scanner); *scanner.at; skip_separators(&scanner)) {
        Span word = {scanner.at, strcspn(scanner.at, SEPARATORS "=")};
        const char *after = word.text + word.length;
        after += strspn(after, " \t");
        if (*after == '=') {
            scanner.at = after + 1 + (scanner.is_xml ? strspn(after + 1, " \t") : 0);
            TN_TRY(take_member(&scanner, &record, word));
        } else {
            TN_TRY(finish_record(font, &record));
            begin_record(&scanner, &record, word);
            scanner.at = after;
        }
    }
    return finish_record(font, &record);
}
