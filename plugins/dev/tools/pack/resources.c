/* They are written here and not by a resource compiler, so that a game with no code needs no cross
 * tools, and its name passes through no preprocessor. The layouts are those of Microsoft's "PE
 * Format" and "Resource File Formats". */
#include "resources.h"

#include "pe.h"

/* In the ascending order that the directory needs. */
enum { ICON = 3, ICON_GROUP = 14, VERSION = 16, MANIFEST = 24 };
enum { US_ENGLISH = 0x409, UTF16 = 1200, DIRECTORY_BYTES = 16, ENTRY_BYTES = 8, LEAF_BYTES = 16 };
#define IS_DIRECTORY 0x80000000U

static const uint32_t icon_sides[] = {16, 32, 48, 64, 256};

static const unsigned char manifest[] = {
#include "program.manifest.inc"
};

typedef struct Resource {
    uint32_t type, id;
    TextBuilder bytes;
} Resource;

typedef struct Resources {
    Resource all[TN_COUNT(icon_sides) + 3];
    uint32_t count, type_count;
} Resources;

/* The low bytes of a number, as every system that runs this is little-endian. */
static void put(TextBuilder *out, uint64_t number, size_t bytes) {
    builder_add_bytes(out, &number, bytes);
}

static void pad_to(TextBuilder *out, uint32_t unit) {
    while (out->chars.count % unit && !out->failed) {
        put(out, 0, 1);
    }
}

static TextBuilder *add_resource(Resources *resources, uint32_t type) {
    const Resource *last = resources->count ? &resources->all[resources->count - 1] : NULL;
    bool is_new_type = !last || last->type != type;
    resources->type_count += is_new_type;
    resources->all[resources->count] = (Resource){type, .id = is_new_type ? 1 : last->id + 1};
    return &resources->all[resources->count++].bytes;
}

/* The mean of the pixels under one of the icon's, by their opacity. The image is centred in a
 * square. A small one is enlarged without blur. Returns BGRA. */
static uint32_t icon_pixel(const TnImage *image, uint32_t side, uint32_t x, uint32_t y) {
    uint32_t square = image->width > image->height ? image->width : image->height;
    uint32_t span = (square + side - 1) / side;
    uint64_t red = 0, green = 0, blue = 0, alpha = 0;
    for (uint32_t i = 0; i < span * span; i++) {
        uint32_t column = x * square / side + i % span - (square - image->width) / 2;
        uint32_t row = y * square / side + i / span - (square - image->height) / 2;
        if (column < image->width && row < image->height) {
            TnColor pixel = image->pixels[(size_t)row * image->width + column];
            red += (uint64_t)pixel.r * pixel.a;
            green += (uint64_t)pixel.g * pixel.a;
            blue += (uint64_t)pixel.b * pixel.a;
            alpha += pixel.a;
        }
    }
    if (!alpha) {
        return 0;
    }
    return (uint32_t)(alpha / span / span << 24 | red / alpha << 16 | green / alpha << 8 |
                      blue / alpha);
}

/* A bitmap with its bottom row first, and then a mask, which its alpha makes idle. */
static void write_icon(TextBuilder *out, const TnImage *image, uint32_t side) {
    enum { PLANES_AND_BITS = 1 | 32 << 16 };
    uint32_t header[10] = {sizeof header, side, side * 2, PLANES_AND_BITS};
    builder_add_bytes(out, header, sizeof header);
    for (uint32_t i = 0; i < side * side; i++) {
        put(out, icon_pixel(image, side, i % side, side - 1 - i / side), 4);
    }
    for (uint32_t i = 0; i < (side + 31) / 32 * side; i++) {
        put(out, 0, 4);
    }
}

static void add_icons(Resources *resources, const TnImage *image) {
    for (uint32_t i = 0; i < TN_COUNT(icon_sides); i++) {
        write_icon(add_resource(resources, ICON), image, icon_sides[i]);
    }
    TextBuilder *group = add_resource(resources, ICON_GROUP);
    uint16_t header[] = {0, 1, TN_COUNT(icon_sides)};
    builder_add_bytes(group, header, sizeof header);
    for (uint32_t i = 0; i < TN_COUNT(icon_sides); i++) {
        uint8_t side = (uint8_t)icon_sides[i]; /* 0 stands for 256 */
        uint8_t form[] = {side, side, 0, 0, 1, 0, 32, 0};
        builder_add_bytes(group, form, sizeof form);
        put(group, resources->all[i].bytes.chars.count, 4);
        put(group, resources->all[i].id, 2);
    }
}

/* `text` is valid UTF-8. It gets its final zero. */
static void put_utf16(TextBuilder *out, const char *text) {
    while (*text) {
        uint32_t code;
        text += escape_decode_((const unsigned char *)text, &code);
        if (code > 0xffff) {
            put(out, 0xd800 | (code - 0x10000) >> 10, 2);
            code = 0xdc00 | (code & 0x3ff);
        }
        put(out, code, 2);
    }
    put(out, 0, 2);
}

/* Version information is a tree of blocks, each of which begins with its length. Returns where. */
static uint32_t begin_block(TextBuilder *out, const char *key, uint32_t value_length,
                            bool is_text) {
    pad_to(out, 4);
    uint32_t start = out->chars.count;
    uint16_t header[] = {0, (uint16_t)value_length, is_text};
    builder_add_bytes(out, header, sizeof header);
    put_utf16(out, key);
    pad_to(out, 4);
    return start;
}

static void end_block(TextBuilder *out, uint32_t start) {
    if (!out->failed) {
        memcpy(out->chars.items + start, &(uint16_t){(uint16_t)(out->chars.count - start)}, 2);
    }
}

static void write_text_block(TextBuilder *out, const char *key, const char *text) {
    TextBuilder value = {0};
    put_utf16(&value, text);
    uint32_t block = begin_block(out, key, value.chars.count / 2, true);
    builder_add_bytes(out, builder_text(&value), value.chars.count);
    end_block(out, block);
    out->failed |= value.failed;
    builder_free(&value);
}

/* Explorer, the task bar and the Task Manager call a program by its FileDescription. */
static void write_version(TextBuilder *out, const char *name) {
    enum { FOR_WINDOWS_NT = 0x40004, APPLICATION = 1 };
    uint32_t fixed[13] = {0xfeef04bd, 0x10000, [8] = FOR_WINDOWS_NT, APPLICATION};
    uint32_t root = begin_block(out, "VS_VERSION_INFO", sizeof fixed, false);
    builder_add_bytes(out, fixed, sizeof fixed);
    uint32_t texts = begin_block(out, "StringFileInfo", 0, true);
    uint32_t table = begin_block(out, "040904B0", 0, true);
    write_text_block(out, "FileDescription", name);
    write_text_block(out, "ProductName", name);
    end_block(out, table);
    end_block(out, texts);
    uint32_t variables = begin_block(out, "VarFileInfo", 0, true);
    uint32_t languages = begin_block(out, "Translation", 4, false);
    put(out, US_ENGLISH | UTF16 << 16, 4);
    end_block(out, languages);
    end_block(out, variables);
    end_block(out, root);
}

static void begin_directory(TextBuilder *out, uint32_t entries) {
    uint32_t header[] = {0, 0, 0, entries << 16};
    builder_add_bytes(out, header, sizeof header);
}

static void put_entry(TextBuilder *out, uint32_t id, uint32_t offset) {
    put(out, id, 4);
    put(out, offset, 4);
}

static uint32_t count_of_type(const Resources *resources, uint32_t type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < resources->count; i++) {
        count += resources->all[i].type == type;
    }
    return count;
}

/* The directory has three levels, by type, by id and by language, which follow one another. */
static void write_directory(TextBuilder *out, const Resources *resources) {
    const Resource *all = resources->all;
    uint32_t offset = DIRECTORY_BYTES + resources->type_count * ENTRY_BYTES;
    begin_directory(out, resources->type_count);
    for (uint32_t i = 0; i < resources->count; i += count_of_type(resources, all[i].type)) {
        put_entry(out, all[i].type, IS_DIRECTORY | offset);
        offset += DIRECTORY_BYTES + count_of_type(resources, all[i].type) * ENTRY_BYTES;
    }
    for (uint32_t i = 0; i < resources->count; i++) {
        if (all[i].id == 1) {
            begin_directory(out, count_of_type(resources, all[i].type));
        }
        put_entry(out, all[i].id, IS_DIRECTORY | offset);
        offset += DIRECTORY_BYTES + ENTRY_BYTES;
    }
    for (uint32_t i = 0; i < resources->count; i++) {
        begin_directory(out, 1);
        put_entry(out, US_ENGLISH, offset + i * LEAF_BYTES);
    }
}

static void write_section(TextBuilder *out, const Resources *resources, uint32_t address) {
    write_directory(out, resources);
    uint32_t offset = out->chars.count + resources->count * LEAF_BYTES;
    for (uint32_t i = 0; i < resources->count; i++) {
        uint32_t leaf[] = {address + offset, resources->all[i].bytes.chars.count, 0, 0};
        builder_add_bytes(out, leaf, sizeof leaf);
        offset += (leaf[1] + 7) / 8 * 8;
    }
    for (uint32_t i = 0; i < resources->count; i++) {
        const TextBuilder *bytes = &resources->all[i].bytes;
        builder_add_bytes(out, builder_text(bytes), bytes->chars.count);
        pad_to(out, 8);
        out->failed |= bytes->failed;
    }
}

TnResult resources_add(TextBuilder *program, const char *name, const TnImage *icon,
                       TnError *error) {
    PeEnd end;
    if (!pe_find_end(builder_text(program), program->chars.count, &end)) {
        return tn_fail(error, TN_INVALID, "the launcher is damaged; build Tenon for Windows again");
    }
    Resources resources = {0};
    if (icon) {
        add_icons(&resources, icon);
    }
    write_version(add_resource(&resources, VERSION), escape_line(name).text);
    builder_add_bytes(add_resource(&resources, MANIFEST), manifest, sizeof manifest);
    TextBuilder section = {0};
    write_section(&section, &resources, end.address);
    pe_declare_resources(program->chars.items, program->chars.count, end, section.chars.count);
    pad_to(program, end.alignment);
    builder_add_bytes(program, builder_text(&section), section.chars.count);
    pad_to(program, end.alignment);
    bool failed = section.failed || program->failed;
    builder_free(&section);
    for (uint32_t i = 0; i < resources.count; i++) {
        builder_free(&resources.all[i].bytes);
    }
    return failed ? tn_out_of_memory(error) : TN_OK;
}
