#include "wasm.h"

#include "path.h"

enum { CUSTOM_SECTION = 0, IMPORT_SECTION = 2, SYMBOL_TABLE = 8 };
enum { IMPORTS_FUNCTION, IMPORTS_TABLE, IMPORTS_MEMORY, IMPORTS_GLOBAL, IMPORTS_TAG };
enum { DATA_SYMBOL = 1, SECTION_SYMBOL = 3 };
enum {
    WEAK = 1,
    LOCAL = 2,
    HIDDEN = 4,
    UNDEFINED = 0x10,
    EXPORTED = 0x20,
    NAMED = 0x40,
    KEPT = 0x80
};

/* A stretch of the file. Past its end it reads zeros. */
typedef struct Span {
    const uint8_t *at, *end;
} Span;

static uint32_t take_number(Span *span) {
    uint64_t number = 0;
    for (uint32_t shift = 0; span->at < span->end && shift < 64; shift += 7) {
        uint8_t byte = *span->at++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return (uint32_t)number;
}

static void skip_numbers(Span *span, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        take_number(span);
    }
}

/* What follows a length: a name, or a section. */
static Span take_counted(Span *span) {
    size_t length = take_number(span);
    size_t left = (size_t)(span->end - span->at);
    Span taken = {span->at, span->at + (length < left ? length : left)};
    span->at = taken.end;
    return taken;
}

static bool is_named(Span name, const char *text) {
    size_t length = strlen(text);
    return (size_t)(name.end - name.at) == length && memcmp(name.at, text, length) == 0;
}

/* The first section of a kind, or of that kind and name. It is empty if there is none. */
static Span find_section(Span sections, uint32_t kind, const char *name) {
    while (sections.at < sections.end) {
        uint32_t its_kind = take_number(&sections);
        Span section = take_counted(&sections);
        if (its_kind == kind && (!name || is_named(take_counted(&section), name))) {
            return section;
        }
    }
    return sections;
}

static Span sections_of(const uint8_t *bytes, size_t length) {
    static const char header[8] = "\0asm\1";
    bool is_wasm = length >= sizeof header && memcmp(bytes, header, sizeof header) == 0;
    return (Span){bytes + (is_wasm ? sizeof header : length), bytes + length};
}

typedef struct Symbol {
    const uint8_t *flags_at; /* the bits that change are all in this first byte */
    uint32_t flags;
    Span name;
} Symbol;

static Symbol take_symbol(Span *table) {
    uint32_t kind = take_number(table);
    Symbol symbol = {.flags_at = table->at};
    symbol.flags = take_number(table);
    bool is_defined = !(symbol.flags & UNDEFINED);
    skip_numbers(table, kind == DATA_SYMBOL ? 0 : 1);
    if (kind == DATA_SYMBOL || (kind != SECTION_SYMBOL && (is_defined || symbol.flags & NAMED))) {
        symbol.name = take_counted(table);
    }
    skip_numbers(table, kind == DATA_SYMBOL && is_defined ? 3 : 0);
    return symbol;
}

/* Weak symbols are C++'s, which are meant to be merged. */
bool wasm_isolate(uint8_t *bytes, size_t length, const char *entry) {
    Span linking = find_section(sections_of(bytes, length), CUSTOM_SECTION, "linking");
    skip_numbers(&linking, 1);
    Span table = find_section(linking, SYMBOL_TABLE, NULL);
    bool is_valid = !entry && table.at < table.end;
    for (uint32_t left = take_number(&table); left && table.at < table.end; left--) {
        Symbol symbol = take_symbol(&table);
        if (symbol.flags & UNDEFINED || !symbol.name.at) {
            continue;
        }
        if (entry && is_named(symbol.name, WASM_ENTRY)) {
            memcpy(bytes + (symbol.name.at - bytes), entry, sizeof WASM_ENTRY - 1);
            is_valid = true;
        } else if (!(symbol.flags & (WEAK | EXPORTED | KEPT)) && (entry || symbol.flags & HIDDEN)) {
            bytes[symbol.flags_at - bytes] |= LOCAL;
        }
    }
    return is_valid;
}

static void skip_import_type(Span *imports, uint32_t kind) {
    skip_numbers(imports, kind == IMPORTS_MEMORY ? 0 : 1);
    if (kind == IMPORTS_TABLE || kind == IMPORTS_MEMORY) {
        bool has_maximum = take_number(imports) & 1;
        skip_numbers(imports, has_maximum ? 2 : 1);
    } else if (kind == IMPORTS_GLOBAL || kind == IMPORTS_TAG) {
        skip_numbers(imports, 1);
    }
}

void wasm_each_import(const uint8_t *bytes, size_t length, WasmVisitor visit, void *data) {
    Span imports = find_section(sections_of(bytes, length), IMPORT_SECTION, NULL);
    for (uint32_t left = take_number(&imports); left && imports.at < imports.end; left--) {
        take_counted(&imports);
        Span name = take_counted(&imports);
        uint32_t kind = take_number(&imports);
        skip_import_type(&imports, kind);
        if (kind == IMPORTS_FUNCTION) {
            visit(data, path_of("%.*s", (int)(name.end - name.at), name.at).text);
        }
    }
}
