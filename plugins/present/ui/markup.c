/* Text with inline colours and icons: "[color=#f80]Fire[/color] costs 5 [icon=mana]". It is cut
 * into words, which are measured one by one and fill lines from the left. */
#include <math.h>

#include "ascii.h"
#include "spelling.h"

enum { TAG_NONE = 0, TAG_COLOR, TAG_END_COLOR, TAG_ICON };
enum { MOST_NESTED_COLORS = 8, MOST_MARKUP_BYTES = 1 << 16 };

typedef struct Tag {
    uint32_t kind;
    size_t length;
    char value[64];
    bool is_valid; /* one that is not is drawn as text */
    TnColor color;
    const Icon *icon;
} Tag;

/* One text as it is laid out. */
typedef struct Flow {
    TnInstance *self;
    TnTextStyle style;
    float wrap, space, line_height;
    TnColor colors[MOST_NESTED_COLORS];
    uint32_t color_count;
    uint32_t line;
    uint32_t first_of_word; /* the piece before which the line may break */
    float x;
} Flow;

static bool parse_hex_color(const char *text, TnColor *color) {
    size_t length = strlen(text + 1);
    bool is_short = length == 3 || length == 4;
    if (strspn(text + 1, "0123456789abcdefABCDEF") != length ||
        (!is_short && length != 6 && length != 8)) {
        return false;
    }
    uint32_t rgba = 0;
    for (const char *at = text + 1; *at; at++) {
        uint32_t digit = (uint32_t)(*at <= '9' ? *at - '0' : ascii_lower(*at) - 'a' + 10);
        rgba = is_short ? rgba << 8 | digit * 0x11 : rgba << 4 | digit;
    }
    *color = tn_color(length % 3 == 0 ? rgba << 8 | 0xff : rgba);
    return true;
}

static bool parse_color(const TnHost *host, const Style *style, const char *text, TnColor *color) {
    if (*text == '#') {
        return parse_hex_color(text, color);
    }
    const TnYaml *named = style->theme ? tn_yaml_find(host, style->theme->colors, text) : NULL;
    *color = style->accent;
    return named ? tn_yaml_get_color(host, named, color, NULL) == TN_OK
                 : ascii_same(text, "accent");
}

static Tag parse_tag(const TnHost *host, const Style *style, const char *text) {
    static const char *const openings[] = {"", "[color=", "[/color", "[icon="};
    Tag tag = {0};
    for (uint32_t kind = TAG_COLOR; *text == '[' && kind <= TAG_ICON; kind++) {
        size_t opening = strlen(openings[kind]);
        if (!ascii_same_start(text, openings[kind], opening)) {
            continue;
        }
        size_t length = strcspn(text + opening, "[]");
        if (text[opening + length] == ']' && length < sizeof tag.value) {
            tag.kind = kind;
            tag.length = opening + length + 1;
            memcpy(tag.value, text + opening, length);
        }
    }
    if (tag.kind == TAG_COLOR) {
        tag.is_valid = parse_color(host, style, tag.value, &tag.color);
    } else if (tag.kind == TAG_ICON) {
        tag.icon = theme_icon(style->theme, tag.value);
        tag.is_valid = tag.icon != NULL;
    } else {
        tag.is_valid = tag.kind == TAG_END_COLOR && !*tag.value;
    }
    return tag;
}

static bool is_escape(const char *text) {
    return text[0] == '[' && text[1] == '[';
}

/* The tag's name if the text begins as "[colour=" or "[/colr]" do, and otherwise null. */
static const char *misspelt_tag(const char *text) {
    static const char *const names[] = {"color", "icon"};
    bool closes = text[1] == '/';
    const char *start = text + (closes ? 2 : 1);
    size_t length = strcspn(start, "=[]");
    char word[8];
    if (length >= sizeof word || start[length] != (closes ? ']' : '=')) {
        return NULL;
    }
    snprintf(word, sizeof word, "%.*s", (int)length, start);
    for (uint32_t i = 0; i < TN_COUNT(names); i++) {
        if (is_typo_of(word, names[i])) {
            return names[i];
        }
    }
    return NULL;
}

static TnResult check_tag(const TnHost *host, const TnYaml *node, const char *text, const Tag *tag,
                          TnError *error) {
    if (tag->is_valid) {
        return TN_OK;
    }
    if (tag->kind == TAG_COLOR) {
        return tn_yaml_fail(host, node, error,
                            "\"%s\" is no colour; write #rrggbb, accent, or a name from the "
                            "theme's `colors`",
                            tag->value);
    }
    if (tag->kind == TAG_ICON) {
        return tn_yaml_fail(host, node, error, "the theme's `icons` has no \"%s\"", tag->value);
    }
    const char *meant = misspelt_tag(text);
    if (meant) {
        return tn_yaml_fail(host, node, error,
                            "\"%.*s\" is no tag; spell it \"%s\", or write [[ for a bracket",
                            (int)strcspn(text, "=]") + 1, text, meant);
    }
    return TN_OK;
}

TnResult markup_check(TnInstance *self, const Theme *theme, const TnYaml *node, TnError *error) {
    const TnHost *host = self->host;
    const Style style = {.theme = theme};
    int open_colors = 0;
    for (const char *at = tn_yaml_text(host, node); *at; at += is_escape(at) ? 2 : 1) {
        if (*at != '[') {
            continue;
        }
        Tag tag = parse_tag(host, &style, at);
        TN_TRY(check_tag(host, node, at, &tag, error));
        open_colors += tag.kind == TAG_COLOR;
        open_colors -= tag.kind == TAG_END_COLOR && tag.is_valid;
        if (open_colors < 0) {
            return tn_yaml_fail(host, node, error, "a [/color] has no [color=...] before it");
        }
    }
    return open_colors ? tn_yaml_fail(host, node, error, "a [color=...] lacks its [/color]")
                       : TN_OK;
}

const char *markup_plain(TnInstance *self, const Style *style, const char *text) {
    text_set(&self->plain_text, "");
    while (*text) {
        Tag tag = parse_tag(self->host, style, text);
        if (tag.is_valid) {
            text += tag.length;
        } else {
            builder_add_bytes(&self->plain_text, text, 1);
            text += is_escape(text) ? 2 : 1;
        }
    }
    return builder_text(&self->plain_text);
}

float line_height_of(TnInstance *self, const Style *style) {
    TnTextStyle plain = text_style_of(style, 0);
    return tn_draw_measure(self->draw, " ", &plain).y;
}

/* Moves the word under way to the next line, unless it begins this one. */
static void break_line(Flow *flow) {
    Piece *pieces = flow->self->pieces.items;
    uint32_t count = flow->self->pieces.count;
    float start = flow->first_of_word < count ? pieces[flow->first_of_word].x : flow->x;
    if (start <= 0) {
        return;
    }
    flow->line++;
    flow->x -= start;
    for (uint32_t i = flow->first_of_word; i < count; i++) {
        pieces[i].x -= start;
        pieces[i].line = flow->line;
    }
}

static void add_piece(Flow *flow, Piece piece) {
    if (flow->wrap > 0 && flow->x + piece.width > flow->wrap * 1.0001F) {
        break_line(flow);
    }
    piece.x = flow->x;
    piece.line = flow->line;
    piece.has_color = flow->color_count > 0;
    if (piece.has_color) {
        uint32_t depth = flow->color_count;
        piece.color = flow->colors[(depth < MOST_NESTED_COLORS ? depth : MOST_NESTED_COLORS) - 1];
    }
    if (ARRAY_PUSH(flow->self->pieces, piece)) {
        flow->x += piece.width;
    }
}

static void add_word(Flow *flow, const char *text, size_t length) {
    TextBuilder *texts = &flow->self->piece_texts;
    Piece piece = {.start = texts->chars.count};
    builder_add_bytes(texts, text, length);
    builder_add_bytes(texts, "", 1);
    if (!texts->failed) {
        const char *word = builder_text(texts) + piece.start;
        piece.width = tn_draw_measure(flow->self->draw, word, &flow->style).x;
        add_piece(flow, piece);
    }
}

static void follow_tag(Flow *flow, const Tag *tag) {
    if (tag->kind == TAG_ICON) {
        add_piece(flow, (Piece){.icon = tag->icon, .width = flow->line_height});
    } else if (tag->kind == TAG_END_COLOR) {
        flow->color_count -= flow->color_count > 0;
    } else if (flow->color_count++ < MOST_NESTED_COLORS) {
        flow->colors[flow->color_count - 1] = tag->color;
    }
}

/* Chinese and Japanese have no spaces, and break between any two of these characters. Their
 * punctuation lies outside this range, and so stays with the character before it. */
static bool is_ideograph(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    return (bytes[0] == 0xe3 && bytes[1] > 0x80) || (bytes[0] > 0xe3 && bytes[0] <= 0xe9);
}

/* Takes a word, a space or a line feed, and returns its length. */
static size_t follow_text(Flow *flow, const char *text) {
    if (*text == ' ' || *text == '\n' || is_ideograph(text)) {
        flow->first_of_word = flow->self->pieces.count;
    }
    if (*text == ' ' || *text == '\n') {
        flow->x = *text == ' ' ? flow->x + flow->space : 0;
        flow->line += *text == '\n';
        return 1;
    }
    if (is_escape(text)) {
        add_word(flow, text, 1);
        return 2;
    }
    size_t length = 1;
    while (text[length] && !strchr(" \n[", text[length]) && !is_ideograph(text + length)) {
        length++;
    }
    add_word(flow, text, length);
    return length;
}

TnVec2 markup_lay_out(TnInstance *self, const Style *style, const char *text, float wrap) {
    Flow flow = {.self = self, .style = text_style_of(style, 0), .wrap = wrap};
    TnVec2 space = tn_draw_measure(self->draw, " ", &flow.style);
    flow.space = space.x;
    flow.line_height = space.y;
    self->pieces.count = 0;
    text_set(&self->piece_texts, "");
    for (size_t at = 0; text[at] && at < MOST_MARKUP_BYTES;) {
        Tag tag = parse_tag(self->host, style, text + at);
        if (tag.is_valid) {
            follow_tag(&flow, &tag);
            at += tag.length;
        } else {
            at += follow_text(&flow, text + at);
        }
    }
    float width = 0;
    ARRAY_EACH(piece, self->pieces) {
        width = fmaxf(width, piece->x + piece->width);
    }
    return tn_vec2(width, (float)(flow.line + 1) * flow.line_height);
}
