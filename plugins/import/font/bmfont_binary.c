/* BMFont's binary form, version 3: blocks of a kind and a length, with little-endian numbers. */
#include "bmfont.h"

enum { VERSION = 3, FILE_HEADER_BYTES = 4, BLOCK_HEADER_BYTES = 5 };
enum { BLOCK_INFO = 1, BLOCK_COMMON, BLOCK_PAGES, BLOCK_CHARS, BLOCK_PAIRS };
enum { INFO_BYTES = 2, COMMON_BYTES = 11, CHAR_BYTES = 20, PAIR_BYTES = 10 };
/* BMFont's manual numbers the bits from the highest, and its program from the lowest. */
enum { PACKED_BITS = 0x81 };

static uint32_t unsigned_at(const uint8_t *at, uint32_t length) {
    uint32_t value = 0;
    while (length--) {
        value = value << 8 | at[length];
    }
    return value;
}

static double short_at(const uint8_t *at) {
    double value = unsigned_at(at, 2);
    return value > INT16_MAX ? value - (UINT16_MAX + 1) : value;
}

bool bmfont_is_binary(TnBytes file) {
    return file.length >= FILE_HEADER_BYTES && memcmp(file.data, "BMF", strlen("BMF")) == 0;
}

static TnResult read_pages(BmFont *font, TnBytes block) {
    if (block.length && block.data[block.length - 1]) {
        return bmfont_fail(font, "the name of its last page has no end");
    }
    uint32_t id = 0;
    for (uint64_t at = 0; at < block.length; id++) {
        const char *file = (const char *)block.data + at;
        TN_TRY(bmfont_add_page(font, id, file));
        at += strlen(file) + 1;
    }
    return TN_OK;
}

static TnResult read_chars(BmFont *font, TnBytes block) {
    for (uint64_t i = 0; i + CHAR_BYTES <= block.length; i += CHAR_BYTES) {
        const uint8_t *at = block.data + i;
        double members[CHAR_MEMBERS] = {[CHAR_ID] = unsigned_at(at, 4), [CHAR_PAGE] = at[18]};
        for (size_t member = CHAR_X; member < CHAR_PAGE; member++) {
            members[member] = short_at(at + 2 + 2 * member);
        }
        TN_TRY(bmfont_add_char(font, members));
    }
    return TN_OK;
}

static TnResult read_pairs(BmFont *font, TnBytes block) {
    for (uint64_t i = 0; i + PAIR_BYTES <= block.length; i += PAIR_BYTES) {
        const uint8_t *at = block.data + i;
        double members[] = {unsigned_at(at, 4), unsigned_at(at + 4, 4), short_at(at + 8)};
        TN_TRY(bmfont_add_pair(font, members));
    }
    return TN_OK;
}

static TnResult read_block(BmFont *font, uint32_t kind, TnBytes block) {
    const uint8_t *at = block.data;
    if (kind == BLOCK_INFO && block.length >= INFO_BYTES) {
        font->header.size = (float)short_at(at);
    } else if (kind == BLOCK_COMMON && block.length >= COMMON_BYTES) {
        double members[] = {short_at(at), short_at(at + 2), at[10] & PACKED_BITS};
        return bmfont_set_common(font, members);
    } else if (kind == BLOCK_PAGES) {
        return read_pages(font, block);
    } else if (kind == BLOCK_CHARS) {
        return read_chars(font, block);
    }
    return kind == BLOCK_PAIRS ? read_pairs(font, block) : TN_OK;
}

TnResult bmfont_read_binary(BmFont *font) {
    TnBytes file = font->import->bytes;
    if (file.data[3] != VERSION) {
        return bmfont_fail(font, "it has version %u of BMFont's binary format; export it as text",
                           file.data[3]);
    }
    for (uint64_t at = FILE_HEADER_BYTES; at < file.length;) {
        uint64_t start = at + BLOCK_HEADER_BYTES;
        if (start > file.length || unsigned_at(file.data + at + 1, 4) > file.length - start) {
            return bmfont_fail(font, "the font is cut short; export it again");
        }
        TnBytes block = {file.data + start, unsigned_at(file.data + at + 1, 4)};
        TN_TRY(read_block(font, file.data[at], block));
        at = start + block.length;
    }
    return TN_OK;
}
