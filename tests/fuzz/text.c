/* Changes to a text that mostly leave its syntax whole, and so reach what lies behind the parser.
 */
#include "fuzz.h"

#include <ctype.h>

static const char *const extreme_numbers[] = {"0",          "-1",
                                              "1",          "2",
                                              "255",        "4096",
                                              "65536",      "1000000",
                                              "1048576",    "-1048576",
                                              "16777217",   "1000000000",
                                              "1e-9",       "1e-45",
                                              "2147483647", "2147483648",
                                              "4294967295", "268435455",
                                              "0.001",      "0.99999",
                                              "1e18",       "-1e18",
                                              "3e38",       "-3e38",
                                              "1e308",      "9223372036854775807",
                                              "nan"};

typedef struct Span {
    size_t start, length;
} Span;

static bool replace(Input *input, Span old, const void *bytes, size_t length) {
    if (input->length - old.length + length > input->room) {
        return false;
    }
    uint8_t *at = input->bytes + old.start;
    memmove(at + length, at + old.length, input->length - old.start - old.length);
    memcpy(at, bytes, length);
    input->length += length - old.length;
    return true;
}

static int in_number(int c) {
    return isdigit(c) || c == '.';
}

static int in_word(int c) {
    return isalpha(c) || c == '_' || c == '.' || c == '/';
}

static int in_line(int c) {
    return c != '\n';
}

/* The first run of characters of a class at or after a random place. */
static Span pick(const Input *input, int (*starts)(int), int (*inside)(int), uint64_t *random) {
    size_t start = draw_below(random, input->length);
    while (start < input->length && !starts(input->bytes[start])) {
        start++;
    }
    size_t end = start;
    while (start && inside(input->bytes[start - 1])) {
        start--;
    }
    while (end < input->length && inside(input->bytes[end])) {
        end++;
    }
    return (Span){start, end - start};
}

bool mutate_text(Input *input, uint64_t *random) {
    uint32_t choice = draw_below(random, 8);
    if (choice < 4) {
        const char *number = extreme_numbers[draw_below(random, TN_COUNT(extreme_numbers))];
        Span old = pick(input, isdigit, in_number, random);
        return old.length && replace(input, old, number, strlen(number));
    }
    int (*inside)(int) = choice < 6 ? in_word : in_line;
    Span old = pick(input, inside, inside, random), other = pick(input, inside, inside, random);
    char copy[512];
    if (!old.length || other.length >= sizeof copy) {
        return false;
    }
    memcpy(copy, input->bytes + other.start, other.length);
    copy[other.length] = '\n';
    return choice == 7 ? replace(input, (Span){old.start, 0}, copy, other.length + 1)
                       : replace(input, old, copy, other.length);
}
