/* The words of a formula, and what they refer to. */
#include "formula_parser.h"
#include "suggest.h"

typedef struct Query {
    const char *function;
    Opcode code;
    uint32_t section;
} Query;

static const Query queries[] = {{"stat", OP_STAT, STATS},
                                {"pool", OP_POOL, POOLS},
                                {"pool_max", OP_POOL_MAX, POOLS},
                                {"has", OP_HAS_TAG, ANY_NAME},
                                {"stacks", OP_EFFECT_STACKS, EFFECTS},
                                {"time_left", OP_EFFECT_LEFT, EFFECTS},
                                {"arg", OP_ARGUMENT, ANY_NAME},
                                {"param", OP_PARAM, ANY_NAME}};

TnResult formula_fail(const Reader *reader, const Formula *formula, uint32_t column,
                      const char *what) {
    bool is_long = strlen(formula->text) > 100;
    return tn_yaml_fail(reader->host, formula->node, reader->error,
                        "%s (column %u of the formula \"%.100s%s\")", what, column, formula->text,
                        is_long ? "..." : "");
}

/* In characters, as an editor counts them. */
static uint32_t column_of(const Parser *parser, const char *where) {
    uint32_t column = 1;
    for (const char *at = parser->formula->text; at < where; at++) {
        column += ((unsigned char)*at & 0xc0) != 0x80;
    }
    return column;
}

TnResult parser_fail(const Parser *parser, const char *where, const char *format, ...) {
    TnError what;
    va_list values;
    va_start(values, format);
    vsnprintf(what.message, sizeof what.message, format, values);
    va_end(values);
    return formula_fail(parser->reader, parser->formula, column_of(parser, where), what.message);
}

TnResult parser_emit(Parser *parser, const char *where, Op op) {
    op.column = column_of(parser, where);
    parser->depth = parser->depth - op.operands + (op.code < OP_JUMP);
    if (parser->depth > DEEPEST_STACK) {
        return parser_fail(parser, where, "a formula holds at most %d values at once",
                           DEEPEST_STACK);
    }
    return ARRAY_PUSH(parser->ops, op) ? TN_OK : tn_out_of_memory(parser->reader->error);
}

bool parser_takes(Parser *parser, const char *symbol) {
    parser->at += strspn(parser->at, " \t\r\n");
    size_t length = strlen(symbol);
    bool takes = strncmp(parser->at, symbol, length) == 0 &&
                 !(is_word_byte(symbol[0]) && is_word_byte(parser->at[length]));
    parser->at += takes ? length : 0;
    return takes;
}

TnResult parser_expect(Parser *parser, const char *symbol) {
    return parser_takes(parser, symbol) ? TN_OK
                                        : parser_fail(parser, parser->at, "expected `%s`", symbol);
}

bool is_word_byte(char byte) {
    bool is_letter = (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
    return is_letter || (byte >= '0' && byte <= '9') || byte == '_' || (unsigned char)byte >= 0x80;
}

static TnResult take_text(Parser *parser, size_t length, Word *word) {
    if (!length) {
        return parser_fail(parser, parser->at, "expected a name");
    }
    if (length > LONGEST_NAME) {
        return parser_fail(parser, parser->at, "a name has 1 to %d bytes", LONGEST_NAME);
    }
    *word = (Word){.start = parser->at};
    memcpy(word->text, parser->at, length);
    parser->at += length;
    return TN_OK;
}

TnResult parse_word(Parser *parser, Word *word) {
    parser_takes(parser, "");
    size_t length = 0;
    while (is_word_byte(parser->at[length])) {
        length++;
    }
    return take_text(parser, length, word);
}

static TnResult parse_quoted(Parser *parser, Word *word) {
    if (!parser_takes(parser, "'") && !parser_takes(parser, "\"")) {
        return parser_fail(parser, parser->at, "expected a name in quotes, as in has('stunned')");
    }
    const char *end = strchr(parser->at, parser->at[-1]);
    if (!end) {
        return parser_fail(parser, parser->at - 1, "this quote is never closed");
    }
    TN_TRY(take_text(parser, (size_t)(end - parser->at), word));
    parser->at++;
    return TN_OK;
}

static bool section_has(const Parser *parser, uint32_t section, const char *text) {
    return catalog_find(parser->reader->catalog, section, (TnName){tn_hash(text)}) != NULL;
}

bool is_catalog_name(const Parser *parser, const char *text) {
    return section_has(parser, STATS, text) || section_has(parser, POOLS, text);
}

static const Query *query_named(const char *text) {
    for (uint32_t i = 0; i < TN_COUNT(queries); i++) {
        if (strcmp(queries[i].function, text) == 0) {
            return &queries[i];
        }
    }
    return NULL;
}

bool is_query(const char *text) {
    return query_named(text) != NULL;
}

static TnResult fail_unknown(const Parser *parser, const Word *word, uint32_t section,
                             const char *noun) {
    const Section *known = &parser->reader->catalog->sections[section];
    return parser_fail(parser, word->start, "unknown %s \"%s\"; %s", noun, word->text,
                       suggest(word->text, known->names, known->count).text);
}

static TnResult emit_reference(Parser *parser, const Word *word, Opcode code, Party party) {
    bool is_steady = (code == OP_STAT || code == OP_HAS_TAG) && party == OWNER;
    if (parser->sight == SEES_STATS && !is_steady) {
        return parser_fail(parser, word->start,
                           "a stat or a pool can depend only on its owner's stats and tags; for "
                           "\"%s\", use an effect with `live: true`",
                           word->text);
    }
    if (parser->sight == SEES_NO_PARAMS && code == OP_PARAM) {
        return parser_fail(parser, word->start, "a parameter cannot depend on another");
    }
    TnName name = tn_name(parser->reader->host, word->text);
    return parser_emit(parser, word->start, (Op){.code = code, .party = party, .name = name});
}

static TnResult parse_query(Parser *parser, const Word *function, Party party) {
    const Query *query = query_named(function->text);
    if (!query || (party != OWNER && query->code >= OP_ARGUMENT)) {
        return parser_fail(parser, function->start,
                           "after `source.` or `target.`, a function is one of stat, pool, "
                           "pool_max, has, stacks and time_left");
    }
    Word name = {0};
    TN_TRY(parse_quoted(parser, &name));
    if (query->section != ANY_NAME && !section_has(parser, query->section, name.text)) {
        return fail_unknown(parser, &name, query->section, catalog_noun(query->section));
    }
    TN_TRY(emit_reference(parser, &name, query->code, party));
    return parser_expect(parser, ")");
}

/* The catalog's names come first, since a game may have a stat named `level`. */
static TnResult parse_value(Parser *parser, const Word *word, Party party) {
    if (parser_takes(parser, "(")) {
        return parse_query(parser, word, party);
    }
    if (is_catalog_name(parser, word->text)) {
        bool is_stat = section_has(parser, STATS, word->text);
        return emit_reference(parser, word, is_stat ? OP_STAT : OP_POOL, party);
    }
    bool is_level = strcmp(word->text, "level") == 0;
    if (party == OWNER && (is_level || strcmp(word->text, "stacks") == 0)) {
        return emit_reference(parser, word, is_level ? OP_LEVEL : OP_STACKS, party);
    }
    if (parser->sight == SEES_STATS) {
        return fail_unknown(parser, word, STATS, "stat");
    }
    const Section *pools = &parser->reader->catalog->sections[POOLS];
    const char *pool = suggest_nearest(word->text, pools->names, pools->count);
    return fail_unknown(parser, word, suggest_is_close(word->text, pool) ? POOLS : STATS,
                        "stat or pool");
}

TnResult parse_reference(Parser *parser, const Word *word) {
    if (!parser_takes(parser, ".")) {
        return parse_value(parser, word, OWNER);
    }
    Word member = {0};
    TN_TRY(parse_word(parser, &member));
    bool is_source = strcmp(word->text, "source") == 0;
    if (is_source || strcmp(word->text, "target") == 0) {
        return parse_value(parser, &member, is_source ? SOURCE : TARGET);
    }
    bool is_argument = strcmp(word->text, "args") == 0;
    if (is_argument || strcmp(word->text, "params") == 0) {
        return emit_reference(parser, &member, is_argument ? OP_ARGUMENT : OP_PARAM, OWNER);
    }
    return parser_fail(parser, word->start,
                       "before a dot comes source, target, args or params, and not \"%s\"",
                       word->text);
}
