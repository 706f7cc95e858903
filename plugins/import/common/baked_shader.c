#include "baked_shader.h"

#include <stdlib.h>
#include <string.h>

enum { MAGIC_BYTES = 8, SPIRV_MAGIC = 0x07230203, SPIRV_1_0 = 0x10000, MAX_SPIRV_IDS = 1 << 22 };
enum { OP_FUNCTION = 54, OP_FUNCTION_END = 56, OP_FUNCTION_CALL = 57 };

static const char magic[MAGIC_BYTES + 1] = "\x89TNSHADE";

/* Every system that Tenon runs on is little-endian, as the file is. */
typedef struct Header {
    char magic[MAGIC_BYTES];
    uint32_t version;
    uint32_t lengths[BAKED_SECTION_COUNT];
} Header;

static uint32_t round_up(uint32_t number, uint32_t step) {
    return (number + step - 1) / step * step;
}

uint32_t uniform_layout_add(UniformLayout *layout, uint32_t kind) {
    static const uint8_t sizes[] = {4, 4, 4, 8, 12, 16, 64};
    static const uint8_t alignments[] = {4, 4, 4, 8, 16, 16, 16};
    if (kind == TN_UNIFORM_SAMPLER) {
        return layout->samplers++;
    }
    uint32_t place = round_up(layout->bytes, alignments[kind]);
    layout->bytes = place + sizes[kind];
    return place;
}

uint32_t uniform_layout_size(UniformLayout layout) {
    return round_up(layout.bytes, 16);
}

uint64_t baked_origin(TnBytes source) {
    uint64_t hash = TN_FNV_BASIS;
    for (uint64_t i = 0; i < source.length; i++) {
        hash = (hash ^ source.data[i]) * TN_FNV_PRIME;
    }
    return hash;
}

/* Returns the end of the copy. */
static uint8_t *copy_to(uint8_t *to, TnBytes bytes) {
    if (bytes.length) {
        memcpy(to, bytes.data, bytes.length);
    }
    return to + bytes.length;
}

TnResult baked_write(const Baked *baked, TnBytes *bytes, TnError *error) {
    Header header = {.version = BAKED_VERSION};
    memcpy(header.magic, magic, MAGIC_BYTES);
    size_t length = sizeof header;
    for (uint32_t i = 0; i < BAKED_SECTION_COUNT; i++) {
        if (baked->sections[i].length > BAKED_MAX_SECTION_BYTES) {
            return tn_fail(error, TN_INVALID, "the compiled shader is over %d MiB; make it simpler",
                           BAKED_MAX_SECTION_BYTES >> 20);
        }
        header.lengths[i] = (uint32_t)baked->sections[i].length;
        length += header.lengths[i];
    }
    uint8_t *data = calloc(1, length + 1);
    if (!data) {
        return tn_out_of_memory(error);
    }
    uint8_t *end = copy_to(data, (TnBytes){(const uint8_t *)&header, sizeof header});
    for (uint32_t i = 0; i < BAKED_SECTION_COUNT; i++) {
        end = copy_to(end, baked->sections[i]);
    }
    *bytes = (TnBytes){data, length};
    return TN_OK;
}

static uint32_t word_at(TnBytes bytes, uint64_t index) {
    uint32_t word;
    memcpy(&word, bytes.data + index * sizeof word, sizeof word);
    return word;
}

static uint32_t uniform_count(const Baked *baked) {
    return (uint32_t)(baked->sections[BAKED_KINDS].length / sizeof(uint32_t));
}

static bool values_are_valid(const Baked *baked) {
    TnBytes kinds = baked->sections[BAKED_KINDS];
    if (kinds.length % sizeof(uint32_t) || uniform_count(baked) > BAKED_MAX_UNIFORMS) {
        return false;
    }
    UniformLayout layout = {0};
    for (uint32_t i = 0; i < uniform_count(baked); i++) {
        if (word_at(kinds, i) > TN_UNIFORM_SAMPLER) {
            return false;
        }
        uniform_layout_add(&layout, word_at(kinds, i));
    }
    return layout.samplers <= TN_MAX_SHADER_IMAGES && layout.bytes <= TN_MAX_SHADER_VALUE_BYTES &&
           baked->sections[BAKED_DEFAULTS].length == uniform_layout_size(layout);
}

static bool names_are_valid(const Baked *baked) {
    TnBytes names = baked->sections[BAKED_NAMES];
    uint32_t count = 0;
    bool is_at_start = true;
    for (uint64_t i = 0; i < names.length; i++) {
        uint8_t letter = names.data[i];
        bool is_printable = letter > ' ' && letter <= '~';
        if (!is_printable && (letter || is_at_start)) {
            return false;
        }
        is_at_start = !letter;
        count += is_at_start;
    }
    return is_at_start && count == uniform_count(baked);
}

/* Whether it is made of whole instructions, and has one function, which calls none. */
static bool spirv_is_valid(TnBytes spirv) {
    uint64_t words = spirv.length / sizeof(uint32_t);
    if (spirv.length % sizeof(uint32_t) || words < SPIRV_HEADER_WORDS ||
        word_at(spirv, 0) != SPIRV_MAGIC || word_at(spirv, 1) != SPIRV_1_0 ||
        word_at(spirv, 3) > MAX_SPIRV_IDS) {
        return false;
    }
    uint32_t functions = 0, opcode = 0;
    for (uint64_t at = SPIRV_HEADER_WORDS; at < words;) {
        uint32_t length = word_at(spirv, at) >> 16;
        opcode = word_at(spirv, at) & 0xffff;
        if (!length || length > words - at || opcode == OP_FUNCTION_CALL) {
            return false;
        }
        functions += opcode == OP_FUNCTION;
        at += length;
    }
    return functions == 1 && opcode == OP_FUNCTION_END;
}

static bool texts_are_valid(const Baked *baked) {
    for (uint32_t i = BAKED_GLSL; i <= BAKED_GLSL_ES; i++) {
        TnBytes text = baked->sections[i];
        if (!text.length || memchr(text.data, 0, text.length)) {
            return false;
        }
    }
    return true;
}

static TnResult fail_damaged(const char *cause, TnError *error) {
    tn_fail(error, TN_INVALID, "the baked shader is damaged: %s; pack the game again", cause);
    return TN_INVALID;
}

TnResult baked_read(TnBytes bytes, Baked *baked, TnError *error) {
    Header header;
    if (bytes.length < sizeof header || memcmp(bytes.data, magic, MAGIC_BYTES) != 0) {
        return fail_damaged("its header is not whole", error);
    }
    memcpy(&header, bytes.data, sizeof header);
    if (header.version != BAKED_VERSION) {
        tn_fail(error, TN_UNSUPPORTED,
                "the baked shader has version %u, and this Tenon reads version %d", header.version,
                BAKED_VERSION);
        return TN_UNSUPPORTED;
    }
    uint64_t at = sizeof header;
    for (uint32_t i = 0; i < BAKED_SECTION_COUNT; i++) {
        if (header.lengths[i] > BAKED_MAX_SECTION_BYTES || header.lengths[i] > bytes.length - at) {
            return fail_damaged("a section is too long, or the file is cut short", error);
        }
        baked->sections[i] = (TnBytes){bytes.data + at, header.lengths[i]};
        at += header.lengths[i];
    }
    if (at != bytes.length || header.lengths[BAKED_ORIGIN] != sizeof(uint64_t)) {
        return fail_damaged("its last section is not valid", error);
    }
    if (!values_are_valid(baked) || !names_are_valid(baked)) {
        return fail_damaged("its uniforms are not valid", error);
    }
    if (!spirv_is_valid(baked->sections[BAKED_SPIRV]) || !texts_are_valid(baked)) {
        return fail_damaged("its code is not valid", error);
    }
    return TN_OK;
}

#ifdef __EMSCRIPTEN__
#define OWN_GLSL BAKED_GLSL_ES
#else
#define OWN_GLSL BAKED_GLSL
#endif

size_t baked_shader_size(const Baked *baked) {
    size_t size = sizeof(TnShader) + uniform_count(baked) * sizeof(TnShaderUniform);
    for (uint32_t i = BAKED_DEFAULTS; i < BAKED_GLSL; i++) {
        size += baked->sections[i].length;
    }
    return size + baked->sections[OWN_GLSL].length + 1;
}

TnShader *baked_to_shader(const Baked *baked, void *block) {
    TnShader *shader = block;
    TnShaderUniform *uniforms = (TnShaderUniform *)(shader + 1);
    uint8_t *defaults = (uint8_t *)(uniforms + uniform_count(baked));
    uint8_t *spirv = copy_to(defaults, baked->sections[BAKED_DEFAULTS]);
    uint8_t *names = copy_to(spirv, baked->sections[BAKED_SPIRV]);
    uint8_t *glsl = copy_to(names, baked->sections[BAKED_NAMES]);
    copy_to(glsl, baked->sections[OWN_GLSL]);

    UniformLayout layout = {0};
    const char *name = (const char *)names;
    for (uint32_t i = 0; i < uniform_count(baked); i++) {
        uint32_t kind = word_at(baked->sections[BAKED_KINDS], i);
        uniforms[i] = (TnShaderUniform){name, kind, uniform_layout_add(&layout, kind)};
        name += strlen(name) + 1;
    }
    *shader = (TnShader){.size = sizeof *shader,
                         .spirv_words =
                             (uint32_t)(baked->sections[BAKED_SPIRV].length / sizeof(uint32_t)),
                         .spirv = (const void *)spirv,
                         .glsl = (const char *)glsl,
                         .uniforms = uniforms,
                         .uniform_count = uniform_count(baked),
                         .uniform_stride = sizeof *uniforms,
                         .defaults = defaults,
                         .value_bytes = uniform_layout_size(layout)};
    return shader;
}
