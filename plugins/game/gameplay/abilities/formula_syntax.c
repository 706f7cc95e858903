/* Compiles a formula by precedence climbing. Steps are emitted as their operands end, which puts
 * them in the order in which a stack machine runs them. */
#include "formula_parser.h"
#include "suggest.h"

enum { MOST_DIGITS = 19 };

typedef enum Precedence { EITHER = 1, BOTH, COMPARISON, SUM, PRODUCT, SIGN } Precedence;

typedef struct Operator {
    const char *symbol;
    Opcode code;
    Precedence precedence;
} Operator;

/* A symbol stands before any that it begins with. */
static const Operator operators[] = {{"or", OP_OR, EITHER},
                                     {"and", OP_AND, BOTH},
                                     {"<=", OP_LESS_OR_EQUAL, COMPARISON},
                                     {">=", OP_GREATER_OR_EQUAL, COMPARISON},
                                     {"==", OP_EQUAL, COMPARISON},
                                     {"!=", OP_UNEQUAL, COMPARISON},
                                     {"<", OP_LESS, COMPARISON},
                                     {">", OP_GREATER, COMPARISON},
                                     {"+", OP_ADD, SUM},
                                     {"-", OP_SUBTRACT, SUM},
                                     {"*", OP_MULTIPLY, PRODUCT},
                                     {"/", OP_DIVIDE, PRODUCT}};

typedef struct Function {
    const char *name;
    Opcode code;
    uint32_t fewest, most;
    const char *example;
} Function;

static const Function functions[] = {
    {"min", OP_MIN, 2, DEEPEST_STACK, "min(a, b, ...)"},
    {"max", OP_MAX, 2, DEEPEST_STACK, "max(a, b, ...)"},
    {"clamp", OP_CLAMP, 3, 3, "clamp(value, low, high)"},
    {"floor", OP_FLOOR, 1, 1, "floor(value)"},
    {"ceil", OP_CEIL, 1, 1, "ceil(value)"},
    {"abs", OP_ABS, 1, 1, "abs(value)"},
    {"chance", OP_CHANCE, 1, 1, "chance(0.25)"},
    {"table", OP_TABLE, 2, DEEPEST_STACK, "table(level, first, second, ...)"}};

static TnResult parse_expression(Parser *parser, Precedence least);

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* One division of a whole number by an exact power of ten, since `strtod` follows the locale. */
static TnResult parse_number(Parser *parser) {
    const char *start = parser->at;
    uint64_t whole = 0;
    uint32_t digits = 0;
    double scale = 1;
    bool in_fraction = false;
    for (; is_digit(*parser->at) || (*parser->at == '.' && !in_fraction); parser->at++) {
        if (*parser->at == '.') {
            in_fraction = true;
            continue;
        }
        if (++digits > MOST_DIGITS) {
            return parser_fail(parser, start, "a number has at most %d digits", MOST_DIGITS);
        }
        whole = whole * 10 + (uint64_t)(*parser->at - '0');
        scale *= in_fraction ? 10 : 1;
    }
    return parser_emit(parser, start, (Op){.code = OP_NUMBER, .number = (double)whole / scale});
}

static void aim_jump_here(Parser *parser, uint32_t jump) {
    parser->ops.items[jump].jump = parser->ops.count;
}

/* Only the chosen branch runs, so that the other may divide by zero. */
static TnResult parse_if(Parser *parser, const Word *word) {
    TN_TRY(parse_expression(parser, EITHER));
    uint32_t to_second = parser->ops.count;
    TN_TRY(parser_emit(parser, word->start, (Op){.code = OP_JUMP_IF_FALSE, .operands = 1}));
    TN_TRY(parser_expect(parser, ","));
    TN_TRY(parse_expression(parser, EITHER));
    uint32_t to_end = parser->ops.count;
    TN_TRY(parser_emit(parser, word->start, (Op){.code = OP_JUMP}));
    aim_jump_here(parser, to_second);
    parser->depth--; /* the first branch's result is not there when the second runs */
    TN_TRY(parser_expect(parser, ","));
    TN_TRY(parse_expression(parser, EITHER));
    aim_jump_here(parser, to_end);
    return parser_expect(parser, ")");
}

/* Whether the steps from `first` on are one number, and that is above 1. */
static bool is_number_above_one(const Parser *parser, uint32_t first) {
    const Op *op = &parser->ops.items[first];
    return parser->ops.count == first + 1 && op->code == OP_NUMBER && op->number > 1;
}

static TnResult parse_operands(Parser *parser, const Word *word, const Function *function) {
    if (function->code == OP_CHANCE && parser->sight == SEES_STATS) {
        return parser_fail(parser, word->start, "a stat or a pool cannot depend on chance");
    }
    uint32_t first = parser->ops.count;
    uint32_t count = 0;
    do {
        TN_TRY(parse_expression(parser, EITHER));
        count++;
    } while (parser_takes(parser, ","));
    TN_TRY(parser_expect(parser, ")"));
    if (count < function->fewest || count > function->most) {
        return parser_fail(parser, word->start, "this has the wrong number of values; write %s",
                           function->example);
    }
    if (function->code == OP_CHANCE && is_number_above_one(parser, first)) {
        return parser_fail(parser, word->start, "odds run from 0 to 1, so 30%% is chance(0.3)");
    }
    return parser_emit(parser, word->start, (Op){.code = function->code, .operands = count});
}

static TnResult parse_call(Parser *parser, const Word *word) {
    static const char *const known[] = {"min", "max",      "clamp", "floor",  "ceil",     "abs",
                                        "if",  "chance",   "table", "stat",   "pool",     "has",
                                        "arg", "pool_max", "param", "stacks", "time_left"};
    if (strcmp(word->text, "if") == 0) {
        return parse_if(parser, word);
    }
    for (uint32_t i = 0; i < TN_COUNT(functions); i++) {
        if (strcmp(functions[i].name, word->text) == 0) {
            return parse_operands(parser, word, &functions[i]);
        }
    }
    return parser_fail(parser, word->start, "unknown function \"%s\"; %s", word->text,
                       suggest(word->text, known, TN_COUNT(known)).text);
}

static TnResult parse_prefixed(Parser *parser, Opcode code, Precedence precedence) {
    const char *where = parser->at - 1;
    TN_TRY(parse_expression(parser, precedence));
    return parser_emit(parser, where, (Op){.code = code, .operands = 1});
}

static TnResult parse_operand(Parser *parser) {
    if (parser_takes(parser, "(")) {
        TN_TRY(parse_expression(parser, EITHER));
        return parser_expect(parser, ")");
    }
    if (parser_takes(parser, "-")) {
        return parse_prefixed(parser, OP_NEGATE, SIGN);
    }
    if (parser_takes(parser, "+")) {
        return parse_expression(parser, SIGN);
    }
    if (!is_catalog_name(parser, "not") && parser_takes(parser, "not")) {
        return parse_prefixed(parser, OP_NOT, COMPARISON);
    }
    if (is_digit(parser->at[0]) || (parser->at[0] == '.' && is_digit(parser->at[1]))) {
        return parse_number(parser);
    }
    if (!is_word_byte(*parser->at)) {
        return parser_fail(parser, parser->at, "expected a number, a name or `(`");
    }
    Word word = {0};
    TN_TRY(parse_word(parser, &word));
    bool is_call = !is_query(word.text) && parser_takes(parser, "(");
    return is_call ? parse_call(parser, &word) : parse_reference(parser, &word);
}

static const Operator *take_operator(Parser *parser, Precedence least) {
    for (uint32_t i = 0; i < TN_COUNT(operators); i++) {
        if (operators[i].precedence >= least && parser_takes(parser, operators[i].symbol)) {
            return &operators[i];
        }
    }
    return NULL;
}

static TnResult parse_right_side(Parser *parser, const Operator *sign) {
    const char *where = parser->at - strlen(sign->symbol);
    if (sign->code < OP_JUMP) {
        TN_TRY(parse_expression(parser, sign->precedence + 1));
        return parser_emit(parser, where, (Op){.code = sign->code, .operands = 2});
    }
    uint32_t past_it = parser->ops.count;
    TN_TRY(parser_emit(parser, where, (Op){.code = sign->code, .operands = 1}));
    TN_TRY(parse_expression(parser, sign->precedence + 1));
    aim_jump_here(parser, past_it);
    return parser_emit(parser, where, (Op){.code = OP_TRUTH, .operands = 1});
}

static TnResult parse_expression(Parser *parser, Precedence least) {
    if (++parser->nesting > DEEPEST_NESTING) {
        return parser_fail(parser, parser->at, "a formula is nested at most %d deep",
                           DEEPEST_NESTING);
    }
    TN_TRY(parse_operand(parser));
    bool compared = false;
    for (const Operator *sign = take_operator(parser, least); sign;
         sign = take_operator(parser, least)) {
        if (compared && sign->precedence == COMPARISON) {
            return parser_fail(parser, parser->at - strlen(sign->symbol),
                               "join two comparisons with `and`");
        }
        compared = sign->precedence == COMPARISON;
        TN_TRY(parse_right_side(parser, sign));
    }
    parser->nesting--;
    return TN_OK;
}

static TnResult parse_all(Parser *parser) {
    const char *text = parser->at;
    TnName whole = {tn_hash(text)};
    if (catalog_find(parser->reader->catalog, STATS, whole)) {
        return parser_emit(parser, text, (Op){.code = OP_STAT, .name = whole});
    }
    TN_TRY(parse_expression(parser, EITHER));
    return *parser->at ? parser_fail(parser, parser->at, "expected an operator or the end") : TN_OK;
}

static void *keep(const Reader *reader, const void *bytes, size_t length) {
    void *copy = reader_allocate(reader, length, 1);
    return copy && length ? memcpy(copy, bytes, length) : copy;
}

static Formula *new_formula(const Reader *reader, const TnYaml *node, const char *text) {
    TnError place;
    tn_yaml_fail(reader->host, node, &place, "%s", "");
    Formula *formula = reader_allocate(reader, 1, sizeof *formula);
    if (!formula || !ARRAY_PUSH(reader->catalog->formulas, formula)) {
        return NULL;
    }
    formula->node = node;
    formula->salt = tn_hash(text) + reader->catalog->formulas.count;
    formula->text = keep(reader, text, strlen(text));
    formula->place = keep(reader, place.message, strlen(place.message));
    return formula->text && formula->place ? formula : NULL;
}

TnResult read_formula(const Reader *reader, const TnYaml *node, Sight sight,
                      const Formula **result) {
    const char *text = NULL;
    TN_TRY(tn_yaml_get_text(reader->host, node, &text, reader->error));
    if (!text) {
        return TN_OK;
    }
    if (strlen(text) > LONGEST_FORMULA) {
        return tn_yaml_fail(reader->host, node, reader->error, "a formula has at most %d bytes",
                            LONGEST_FORMULA);
    }
    reader_extend(reader, text);
    Formula *formula = new_formula(reader, node, text);
    if (!formula) {
        return tn_out_of_memory(reader->error);
    }
    formula->of_stat = sight == SEES_STATS;
    Parser parser = {.reader = reader, .formula = formula, .sight = sight, .at = formula->text};
    TnResult parsed = parse_all(&parser);
    if (parsed == TN_OK) {
        formula->ops = keep(reader, parser.ops.items, parser.ops.count * sizeof(Op));
        formula->count = formula->ops ? parser.ops.count : 0;
        parsed = formula->ops ? TN_OK : TN_OUT_OF_MEMORY;
    }
    ARRAY_FREE(parser.ops);
    *result = formula;
    return parsed;
}
