/* From a paragraph's characters to glyphs. It is cut into spans of one font, script and direction,
 * and HarfBuzz shapes each. */
#include "typesetter.h"

enum { FIRST_MARK = 0x300, FIRST_RIGHT_TO_LEFT = 0x590 };

typedef struct Span {
    uint32_t first, count;
    uint32_t font;
    hb_script_t script;
    FriBidiLevel level;
} Span;

static bool find_levels(Typesetter *setter, const Paragraph *paragraph) {
    if (!ARRAY_RESERVE(setter->levels, paragraph->length + 1)) {
        return false;
    }
    bool plain = true;
    for (uint32_t i = 0; i < paragraph->length; i++) {
        plain &= paragraph->characters[i] < FIRST_RIGHT_TO_LEFT;
        setter->levels.items[i] = 0;
    }
    if (plain) {
        return true;
    }
    if (!ARRAY_RESERVE(setter->bidi_types, paragraph->length) ||
        !ARRAY_RESERVE(setter->brackets, paragraph->length)) {
        return false;
    }
    FriBidiParType direction = FRIBIDI_PAR_ON;
    FriBidiStrIndex length = (FriBidiStrIndex)paragraph->length;
    FriBidiCharType *types = setter->bidi_types.items;
    fribidi_get_bidi_types(paragraph->characters, length, types);
    fribidi_get_bracket_types(paragraph->characters, length, types, setter->brackets.items);
    return fribidi_get_par_embedding_levels_ex(types, setter->brackets.items, length, &direction,
                                               setter->levels.items) != 0;
}

static hb_script_t script_of(uint32_t character) {
    return hb_unicode_script(hb_unicode_funcs_get_default(), character);
}

static bool is_mark(uint32_t character) {
    return character >= FIRST_MARK && script_of(character) == HB_SCRIPT_INHERITED;
}

static Choice choose_alone(TnInstance *self, uint32_t wanted, uint32_t character) {
    if (fonts_have(self, wanted, character)) {
        return (Choice){.font = (uint16_t)wanted};
    }
    uint32_t font = fonts_cover(self, wanted, character);
    return (Choice){(uint16_t)font, .missing = !fonts_have(self, font, character)};
}

/* Whether a font can show a mark, by itself or joined with `*letter`, which then takes it in. */
static bool takes_mark(TnInstance *self, uint32_t font, uint32_t *letter, uint32_t mark) {
    hb_codepoint_t joined;
    if (hb_unicode_compose(hb_unicode_funcs_get_default(), *letter, mark, &joined) &&
        fonts_have(self, font, joined)) {
        *letter = joined;
        return true;
    }
    return !character_has_ink(mark) || fonts_have(self, font, mark);
}

/* Chooses for the letter at `first` and the marks that follow it, and returns where they end. A
 * mark is placed well only on a letter of its own font, so the letter follows it where it can. */
static uint32_t choose_for_letter(TnInstance *self, const Paragraph *paragraph, uint32_t first) {
    const uint32_t *characters = paragraph->characters;
    Choice *choices = self->typesetter->choices.items;
    uint32_t letter = characters[first];
    choices[first] = choose_alone(self, paragraph->font, letter);
    uint32_t i = first + 1;
    for (; i < paragraph->length && is_mark(characters[i]); i++) {
        uint16_t font = choices[i - 1].font;
        choices[i] = (Choice){.font = font};
        if (takes_mark(self, font, &letter, characters[i])) {
            continue;
        }
        choices[i] = choose_alone(self, paragraph->font, characters[i]);
        if (choices[i].missing) {
            choices[i].font = font;
        } else if (i == first + 1 && fonts_have(self, choices[i].font, letter)) {
            choices[first].font = choices[i].font;
        }
    }
    return i;
}

static bool choose_fonts(TnInstance *self, const Paragraph *paragraph) {
    Typesetter *setter = self->typesetter;
    if (!ARRAY_RESERVE(setter->choices, paragraph->length + 1)) {
        return false;
    }
    Choice *choices = setter->choices.items;
    for (uint32_t i = 0; i < paragraph->length;) {
        if (paragraph->characters[i] == SOFT_HYPHEN) {
            choices[i] = choose_alone(self, i ? choices[i - 1].font : paragraph->font, '-');
            i++;
        } else {
            i = choose_for_letter(self, paragraph, i);
        }
    }
    return true;
}

/* The longest span from `first`. Marks and punctuation go with any script. A soft hyphen is a span
 * of its own, so that no ligature forms across the place where a word may break. */
static Span next_span(const Typesetter *setter, const Paragraph *paragraph, uint32_t first) {
    const FriBidiLevel *levels = setter->levels.items;
    const Choice *choices = setter->choices.items;
    Span span = {first, 0, choices[first].font, HB_SCRIPT_COMMON, levels[first]};
    for (uint32_t i = first; i < paragraph->length; i++) {
        hb_script_t script = script_of(paragraph->characters[i]);
        bool common = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
        bool other_script = !common && span.script != HB_SCRIPT_COMMON && script != span.script;
        if (levels[i] != span.level || choices[i].font != span.font || other_script ||
            paragraph->characters[i] == SOFT_HYPHEN) {
            break;
        }
        span.script = common ? span.script : script;
        span.count++;
    }
    span.count = span.count ? span.count : 1;
    return span;
}

/* A cluster is a letter with its marks, and any of them may be the one that no font has. */
static void warn_of_missing(TnInstance *self, const Paragraph *paragraph, uint32_t cluster) {
    if (!first_warning(self, "missing character", 0)) {
        return;
    }
    uint32_t missing = cluster;
    while (missing < paragraph->length && !self->typesetter->choices.items[missing].missing) {
        missing++;
    }
    tn_log(self->host, TN_LOG_WARNING,
           "no font has U+%04X, so it is drawn as a box; add a font that has it to the config "
           "key text.fallbacks",
           paragraph->characters[missing < paragraph->length ? missing : cluster]);
}

static bool add_soft_hyphen(Typesetter *setter, Span span) {
    Shaped hyphen = {.cluster = span.first, .font = (uint16_t)span.font, .level = span.level};
    const Font *font = &setter->fonts[span.font];
    if (font->bitmap) {
        /* It was chosen for having one. */
        hyphen.glyph = (uint32_t)(bitmap_find(font->bitmap, '-') - bitmap_glyphs(font->bitmap));
    } else {
        hb_font_get_nominal_glyph(font->shaper, '-', &hyphen.glyph);
    }
    return ARRAY_PUSH(setter->shaped, hyphen);
}

/* Appends the span's glyphs in the order of their characters, whichever way they run. */
static bool shape_span(TnInstance *self, const Paragraph *paragraph, Span span) {
    Typesetter *setter = self->typesetter;
    hb_buffer_t *buffer = setter->buffer;
    const Font *font = &setter->fonts[span.font];
    if (font->bitmap) {
        Shaped first = {.cluster = span.first, .font = (uint16_t)span.font, .level = span.level};
        return bitmap_shape(setter, paragraph, first, span.count);
    }
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, paragraph->characters, (int)paragraph->length, span.first,
                             (int)span.count);
    hb_buffer_set_direction(buffer, span.level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, span.script);
    if (!hb_shape_full(font->shaper, buffer, NULL, 0, NULL) ||
        !hb_buffer_allocation_successful(buffer)) {
        return false;
    }
    if (span.level & 1) {
        hb_buffer_reverse(buffer);
    }
    unsigned count;
    const hb_glyph_info_t *info = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *at = hb_buffer_get_glyph_positions(buffer, NULL);
    if (!ARRAY_RESERVE(setter->shaped, (uint64_t)setter->shaped.count + count)) {
        return false;
    }
    float scale = paragraph->font_size / font->em;
    for (unsigned i = 0; i < count; i++) {
        if (!info[i].codepoint) {
            warn_of_missing(self, paragraph, info[i].cluster);
        }
        TnVec2 offset = {(float)at[i].x_offset * scale, (float)-at[i].y_offset * scale};
        setter->shaped.items[setter->shaped.count++] =
            (Shaped){info[i].codepoint,   info[i].cluster, offset, (float)at[i].x_advance * scale,
                     (uint16_t)span.font, span.level};
    }
    return true;
}

bool shape_paragraph(TnInstance *self, const Paragraph *paragraph) {
    Typesetter *setter = self->typesetter;
    setter->shaped.count = 0;
    bool good = find_levels(setter, paragraph) && choose_fonts(self, paragraph) &&
                ARRAY_RESERVE(setter->shaped, 1);
    for (uint32_t first = 0; good && first < paragraph->length;) {
        Span span = next_span(setter, paragraph, first);
        good = paragraph->characters[first] == SOFT_HYPHEN ? add_soft_hyphen(setter, span)
                                                           : shape_span(self, paragraph, span);
        first += span.count;
    }
    return good;
}
