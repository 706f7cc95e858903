/* From UTF-8 to placed glyphs: each paragraph is shaped, and then broken into lines. */
#include "typesetter.h"

enum {
    EM_SPACE = 0x2003,
    ZERO_WIDTH_SPACE = 0x200b,
    CACHED_GLYPHS = 1 << 14 /* besides a few frames' worth */
};

/* One text as it is laid out. */
typedef struct Job {
    TnInstance *self;
    Typesetter *setter;
    const TnTextStyle *style;
    float ascent, line_step;
    TnVec2 size;
    Paragraph paragraph;
} Job;

/* Where a line's glyphs end. */
typedef struct Break {
    uint32_t next;
    bool hyphenated; /* its last glyph is a soft hyphen, which shows */
} Break;

static bool decode(Typesetter *setter, const char *text, uint32_t length) {
    hb_buffer_clear_contents(setter->buffer);
    hb_buffer_add_utf8(setter->buffer, text, (int)length, 0, (int)length);
    unsigned count;
    const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(setter->buffer, &count);
    if (!ARRAY_RESERVE(setter->characters, count + 1)) {
        return false;
    }
    setter->characters.count = 0;
    for (unsigned i = 0; i < count; i++) {
        uint32_t character = decoded[i].codepoint == '\t' ? EM_SPACE : decoded[i].codepoint;
        if (character >= ' ' || character == '\n') {
            setter->characters.items[setter->characters.count++] = character;
        }
    }
    return true;
}

static bool is_space(uint32_t character) {
    return character == ' ' || character == EM_SPACE || character == ZERO_WIDTH_SPACE ||
           character == U'　';
}

/* Chinese and Japanese have no spaces, and break between any two characters. */
static bool is_ideographic(uint32_t character) {
    return (character >= 0x2e80 && character < 0xa000) ||
           (character >= 0xf900 && character < 0xfb00) ||
           (character >= 0xff00 && character < 0xffa0) ||
           (character >= 0x20000 && character < 0x40000);
}

static bool is_among(uint32_t character, const uint32_t *set) {
    while (*set && *set != character) {
        set++;
    }
    return *set != 0;
}

static bool may_break_between(uint32_t before, uint32_t after) {
    if (is_space(before) || is_space(after)) {
        return !is_space(after);
    }
    if (is_among(after, U"!),.:;?]}’”…、。〉》」』】〕ー！），．：；？") ||
        is_among(before, U"([{‘“〈《「『【〔（")) {
        return false;
    }
    bool hyphenated = is_among(before, U"-‐–—") && !(after >= '0' && after <= '9');
    return hyphenated || is_ideographic(before) || is_ideographic(after);
}

static uint32_t character_of(const Job *job, const Shaped *glyph) {
    return job->paragraph.characters[glyph->cluster];
}

static float hyphen_width(const Job *job, const Shaped *hyphen) {
    const Font *font = &job->setter->fonts[hyphen->font];
    float advance = font->bitmap ? bitmap_glyphs(font->bitmap)[hyphen->glyph].advance
                                 : (float)hb_font_get_glyph_h_advance(font->shaper, hyphen->glyph);
    return advance * (job->style->font_size / font->em);
}

/* Where the line that begins at `first` ends. A word that is too long for any line is cut. */
static Break line_end(const Job *job, uint32_t first) {
    const Shaped *glyphs = job->setter->shaped.items;
    uint32_t count = job->setter->shaped.count;
    /* The slack lets a text fit the very width that it was measured at. */
    float limit = job->style->wrap * 1.0001F;
    Break word = {first, false};
    uint32_t letter = first;
    float width = 0;
    for (uint32_t i = first; limit > 0 && i < count; i++) {
        uint32_t character = character_of(job, &glyphs[i]);
        if (character == SOFT_HYPHEN) {
            continue;
        }
        if (i > first && glyphs[i].cluster > glyphs[i - 1].cluster && width > 0) {
            uint32_t before = job->paragraph.characters[glyphs[i].cluster - 1];
            letter = i;
            if (may_break_between(before, character)) {
                word = (Break){i, false};
            } else if (before == SOFT_HYPHEN && !is_space(character) &&
                       width + hyphen_width(job, &glyphs[i - 1]) <= limit) {
                word = (Break){i, true};
            }
        }
        width += glyphs[i].advance;
        if (width > limit && letter > first && !is_space(character)) {
            return word.next > first ? word : (Break){letter, false};
        }
    }
    return (Break){count, false};
}

static void reverse(Shaped *glyphs, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        Shaped swapped = glyphs[i];
        glyphs[i] = glyphs[count - 1 - i];
        glyphs[count - 1 - i] = swapped;
    }
}

/* From the deepest level up, turns round each stretch that is at least that deep. */
static void order_from_left(Shaped *glyphs, uint32_t count) {
    FriBidiLevel level = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (glyphs[i].level > level) {
            level = glyphs[i].level;
        }
    }
    for (; level > 0; level--) {
        for (uint32_t first = 0, i = 0; i <= count; i++) {
            if (i == count || glyphs[i].level < level) {
                reverse(glyphs + first, i - first);
                first = i + 1;
            }
        }
    }
}

static bool place_glyph(Job *job, const Shaped *glyph, TnVec2 pen, float line_left) {
    Typesetter *setter = job->setter;
    uint32_t character = character_of(job, glyph);
    if (is_space(character) || (character == SOFT_HYPHEN && glyph->advance == 0)) {
        return true;
    }
    const Font *font = &setter->fonts[glyph->font];
    Placed placed = {tn_vec2_add(pen, glyph->offset), line_left, glyph->font,
                     .glyph = (uint16_t)glyph->glyph};
    uint32_t layers = font->bitmap ? 0 : font_layer_count(font, glyph->glyph);
    if (!layers) {
        return ARRAY_PUSH(setter->placed, placed);
    }
    for (uint32_t i = 0; i < layers; i++) {
        font_pick_layer(font, glyph->glyph, i, &placed);
        if (!ARRAY_PUSH(setter->placed, placed)) {
            return false;
        }
    }
    return true;
}

static bool place_line(Job *job, Shaped *glyphs, uint32_t count) {
    order_from_left(glyphs, count);
    float width = 0;
    for (uint32_t i = 0; i < count; i++) {
        width += glyphs[i].advance;
    }
    float left = -width * (float)job->style->align / 2;
    TnVec2 pen = {left, job->size.y + job->ascent};
    for (uint32_t i = 0; i < count; i++) {
        if (!place_glyph(job, &glyphs[i], pen, left)) {
            return false;
        }
        pen.x += glyphs[i].advance;
    }
    job->size = tn_vec2(fmaxf(job->size.x, width), job->size.y + job->line_step);
    return true;
}

static bool set_paragraph(Job *job) {
    if (!shape_paragraph(job->self, &job->paragraph)) {
        return false;
    }
    Shaped *glyphs = job->setter->shaped.items;
    uint32_t count = job->setter->shaped.count;
    uint32_t first = 0;
    do {
        Break line = line_end(job, first);
        uint32_t end = line.next;
        while (line.next < count && end > first && is_space(character_of(job, &glyphs[end - 1]))) {
            end--;
        }
        if (line.hyphenated) {
            glyphs[end - 1].advance = hyphen_width(job, &glyphs[end - 1]);
        }
        if (!place_line(job, glyphs + first, end - first)) {
            return false;
        }
        first = line.next;
    } while (first < count);
    return true;
}

static bool set_text(Job *job) {
    const Font *font = &job->setter->fonts[job->paragraph.font];
    hb_font_extents_t extents = {0};
    if (font->bitmap) {
        extents.ascender = (hb_position_t)font->bitmap->base;
        extents.descender = extents.ascender - (hb_position_t)font->bitmap->line_height;
    } else {
        hb_font_get_h_extents(font->shaper, &extents);
    }
    float scale = job->style->font_size / font->em;
    float height = ((float)extents.ascender - (float)extents.descender) * scale;
    job->line_step = (height + (float)extents.line_gap * scale) * job->style->line_height;
    job->ascent = (float)extents.ascender * scale + (job->line_step - height) / 2;
    const uint32_t *characters = job->setter->characters.items;
    uint32_t count = job->setter->characters.count;
    for (uint32_t first = 0, i = 0; i <= count; i++) {
        if (i == count || characters[i] == '\n') {
            job->paragraph.characters = characters + first;
            job->paragraph.length = i - first;
            if (!set_paragraph(job)) {
                return false;
            }
            first = i + 1;
        }
    }
    return true;
}

static uint64_t key_of(const char *text, const TnTextStyle *style) {
    uint64_t parts[] = {style->font.id, sort_word(style->font_size), sort_word(style->wrap),
                        sort_word(style->line_height), style->align};
    uint64_t key = tn_hash(text);
    for (uint32_t i = 0; i < TN_COUNT(parts); i++) {
        key = (key ^ key >> 29) * TN_FNV_PRIME ^ parts[i];
    }
    return key ? key : 1;
}

static uint32_t usable_length(TnInstance *self, const char *text) {
    size_t length = strnlen(text, MOST_TEXT_BYTES);
    if (text[length] && first_warning(self, "long text", 0)) {
        tn_log(self->host, TN_LOG_WARNING, "a text is cut after %d bytes; draw it in parts",
               MOST_TEXT_BYTES);
    }
    while (length && ((unsigned char)text[length] & 0xc0) == 0x80) {
        length--;
    }
    return (uint32_t)length;
}

const Layout *layout_text(TnInstance *self, const char *text, const TnTextStyle *style) {
    Typesetter *setter = self->typesetter;
    uint64_t key = key_of(text, style);
    uint64_t place = map_get(&setter->layout_places, key);
    if (!place) {
        Paragraph paragraph = {.font = fonts_find(self, style->font),
                               .font_size = style->font_size};
        Job job = {self, setter, style, .paragraph = paragraph};
        uint32_t first = setter->placed.count;
        place = setter->layouts.count + 1;
        bool made =
            decode(setter, text, usable_length(self, text)) && set_text(&job) &&
            ARRAY_PUSH(setter->layouts, (Layout){first, setter->placed.count - first, job.size}) &&
            map_put(&setter->layout_places, key, place);
        if (!allocated(self, made)) {
            return NULL;
        }
    }
    const Layout *layout = &setter->layouts.items[place - 1];
    setter->used += layout->count + 1;
    return layout;
}

/* Text that keeps changing fills the cache, which then starts again in the memory that it has. */
void layout_trim(Typesetter *setter) {
    if ((uint64_t)setter->placed.count + setter->layouts.count > CACHED_GLYPHS + 4 * setter->used) {
        setter->placed.count = 0;
        setter->layouts.count = 0;
        map_clear(&setter->layout_places);
    }
    setter->used = 0;
}
