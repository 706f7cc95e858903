/* The layout is in Microsoft's "PE Format". Its numbers are little-endian, as every target is. */
#include "pe.h"

#include "os/match.h"

#include <assert.h>
#include <string.h>

enum {
    HEADER_OFFSET_AT = 0x3c,
    MACHINE_X86_64 = 0x8664,
    PE32_PLUS = 0x20b,
    IS_DLL = 0x2000,
    IMPORTS = 1,
    RESOURCES = 2,
    DISCARDABLE = 0x02000000,
    READABLE_DATA = 0x40000040,
};

typedef struct Directory {
    uint32_t address, length;
} Directory;

typedef struct Header {
    char signature[4];
    uint16_t machine, section_count;
    uint32_t time, symbols, symbol_count;
    uint16_t optional_length, flags;
    uint16_t magic; /* the optional header begins here */
    uint8_t before_alignment[30];
    uint32_t section_alignment, file_alignment;
    uint8_t versions[16];
    uint32_t image_length, headers_length, checksum;
    uint8_t before_directories[44];
    Directory directories[16];
} Header;

typedef struct Section {
    char name[8];
    uint32_t length, address, stored_length, offset;
    uint32_t unused[3];
    uint32_t flags;
} Section;

typedef struct Import {
    uint32_t names, time, forwarder, library, addresses;
} Import;

_Static_assert(sizeof(Header) == 264 && sizeof(Section) == 40, "these are the format's sizes");

typedef struct Pe {
    const char *bytes;
    size_t length;
    uint32_t header_at;
    Header header; /* all zero if there is none */
} Pe;

static bool read_at(const Pe *pe, uint64_t offset, void *to, size_t length) {
    if (offset > pe->length || length > pe->length - offset) {
        return false;
    }
    memcpy(to, pe->bytes + offset, length);
    return true;
}

static Pe open_pe(const void *bytes, size_t length) {
    Pe pe = {.bytes = bytes, .length = length};
    if (!read_at(&pe, HEADER_OFFSET_AT, &pe.header_at, sizeof pe.header_at) ||
        !read_at(&pe, pe.header_at, &pe.header, sizeof pe.header) ||
        memcmp(pe.header.signature, "PE\0", 4) != 0) {
        pe.header = (Header){0};
    }
    return pe;
}

static uint64_t section_offset(const Pe *pe, uint32_t index) {
    return (uint64_t)pe->header_at + offsetof(Header, magic) + pe->header.optional_length +
           index * sizeof(Section);
}

static bool read_section(const Pe *pe, uint32_t index, Section *section) {
    return index < pe->header.section_count &&
           read_at(pe, section_offset(pe, index), section, sizeof *section);
}

/* Where an address of the loaded file is stored; past the end if it is not. */
static uint64_t offset_of(const Pe *pe, uint64_t address) {
    Section section;
    for (uint32_t i = 0; read_section(pe, i, &section); i++) {
        if (address >= section.address && address - section.address < section.stored_length) {
            return address - section.address + section.offset;
        }
    }
    return pe->length;
}

static const char *text_at(const Pe *pe, uint64_t address) {
    uint64_t offset = offset_of(pe, address);
    bool ends = offset < pe->length && memchr(pe->bytes + offset, 0, pe->length - (size_t)offset);
    return ends ? pe->bytes + offset : NULL;
}

const char *pe_find_fault(const void *bytes, size_t length, uint64_t file_length) {
    static const char *const cut = "it is truncated or damaged; build it again";
    if (length >= 2 && memcmp(bytes, "MZ", 2) != 0) {
        return "it is not a DLL; build it for Windows with `cc -shared`";
    }
    Pe pe = open_pe(bytes, length);
    if (!pe.header.section_count) {
        return cut;
    }
    if (pe.header.machine != MACHINE_X86_64 || pe.header.magic != PE32_PLUS) {
        return "it was built for another kind of processor; build it for x86-64";
    }
    if (!(pe.header.flags & IS_DLL)) {
        return "it is a program; build it with `cc -shared`";
    }
    for (uint32_t i = 0; i < pe.header.section_count; i++) {
        Section section;
        if (!read_section(&pe, i, &section) ||
            (uint64_t)section.offset + section.stored_length > file_length) {
            return cut;
        }
    }
    return NULL;
}

/* False past the last. */
static bool read_import(const Pe *pe, uint32_t index, Import *import) {
    uint32_t table = pe->header.directories[IMPORTS].address;
    uint64_t offset = offset_of(pe, table) + (uint64_t)index * sizeof *import;
    return table && read_at(pe, offset, import, sizeof *import) && text_at(pe, import->library);
}

void pe_each_library(const void *bytes, size_t length, PeVisitor visit, void *data) {
    Pe pe = open_pe(bytes, length);
    Import import;
    for (uint32_t i = 0; read_import(&pe, i, &import); i++) {
        visit(data, text_at(&pe, import.library));
    }
}

/* An entry that imports by number has its top bit set, and so points at nothing. */
static void visit_functions(const Pe *pe, const Import *import, PeVisitor visit, void *data) {
    uint64_t offset = offset_of(pe, import->names ? import->names : import->addresses);
    uint64_t entry = 0;
    for (; read_at(pe, offset, &entry, sizeof entry) && entry; offset += sizeof entry) {
        const char *name = text_at(pe, entry + sizeof(uint16_t));
        if (name) {
            visit(data, name);
        }
    }
}

void pe_each_import(const void *bytes, size_t length, PeVisitor visit, void *data) {
    Pe pe = open_pe(bytes, length);
    Import import;
    for (uint32_t i = 0; read_import(&pe, i, &import); i++) {
        visit_functions(&pe, &import, visit, data);
    }
}

bool pe_has_text(const void *bytes, size_t length, const char *text) {
    Pe pe = open_pe(bytes, length);
    Section section;
    for (uint32_t i = 0; read_section(&pe, i, &section); i++) {
        bool is_stored = (uint64_t)section.offset + section.stored_length <= length;
        if (is_stored && !(section.flags & DISCARDABLE) &&
            os_find_bytes(pe.bytes + section.offset, section.stored_length, text,
                          strlen(text) + 1)) {
            return true;
        }
    }
    return false;
}

static uint32_t round_up(uint32_t number, uint32_t unit) {
    assert(unit > 0);
    return (number + unit - 1) / unit * unit;
}

bool pe_find_end(const void *bytes, size_t length, PeEnd *end) {
    Pe pe = open_pe(bytes, length);
    const Header *header = &pe.header;
    uint64_t headers_end = section_offset(&pe, header->section_count + 1U);
    if (!header->file_alignment || !header->section_alignment || length > INT32_MAX ||
        headers_end > header->headers_length || headers_end > length) {
        return false;
    }
    *end = (PeEnd){header->image_length, round_up((uint32_t)length, header->file_alignment),
                   header->file_alignment};
    return true;
}

void pe_declare_resources(void *bytes, size_t length, PeEnd end, uint32_t section_length) {
    Pe pe = open_pe(bytes, length);
    Section section = {".game",     section_length,
                       end.address, round_up(section_length, end.alignment),
                       end.offset,  .flags = READABLE_DATA};
    memcpy((char *)bytes + section_offset(&pe, pe.header.section_count), &section, sizeof section);
    pe.header.section_count++;
    pe.header.image_length = round_up(end.address + section_length, pe.header.section_alignment);
    pe.header.directories[RESOURCES] = (Directory){end.address, section_length};
    pe.header.checksum = 0; /* which only drivers need */
    memcpy((char *)bytes + pe.header_at, &pe.header, sizeof pe.header);
}
