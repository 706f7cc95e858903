/* What the two halves of the formula compiler share. formula_syntax.c reads operators, numbers and
 * calls, and leaves names to formula_names.c. */
#ifndef GAMEPLAY_FORMULA_PARSER_H
#define GAMEPLAY_FORMULA_PARSER_H

#include "catalog_reader.h"

typedef struct Parser {
    const Reader *reader;
    Formula *formula;
    Sight sight;
    const char *at;
    ARRAY(Op) ops;
    uint32_t depth;   /* of the stack, once the steps so far have run */
    uint32_t nesting; /* of brackets and signs */
} Parser;

/* A name in a formula, and where it begins. */
typedef struct Word {
    char text[LONGEST_NAME + 1];
    const char *start;
} Word;

/* Always fails, and names the column of `where`. */
TN_PRINTF(3, 4)
TnResult parser_fail(const Parser *parser, const char *where, const char *format, ...);
/* Adds a step that was written at `where`. */
TnResult parser_emit(Parser *parser, const char *where, Op op);
/* Passes over `symbol` and any spaces before it, if that is what comes next. */
bool parser_takes(Parser *parser, const char *symbol);
TnResult parser_expect(Parser *parser, const char *symbol);
bool is_word_byte(char byte);
TnResult parse_word(Parser *parser, Word *word);

bool is_catalog_name(const Parser *parser, const char *text);
/* Whether the word is a function that takes a name in quotes, such as `has`. */
bool is_query(const char *text);
/* Reads the rest of a reference to the world, which began with `word`. */
TnResult parse_reference(Parser *parser, const Word *word);

#endif
