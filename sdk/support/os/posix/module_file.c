#include "os/module_file.h"

#include "elf_file.h"
#include "os/match.h"

#include <stdlib.h>

enum { MOST_SEGMENTS = 128 };

/* The linker's name for the header of the module that this code is in. */
extern const ElfW(Ehdr) own_header __asm__("__ehdr_start") __attribute__((visibility("hidden")));

static bool is_whole(const Elf *elf) {
    const ElfW(Ehdr) *header = &elf->header;
    ElfW(Phdr) segment;
    if (header->e_phentsize != sizeof segment || !header->e_phnum ||
        header->e_phnum > MOST_SEGMENTS) {
        return false;
    }
    for (uint32_t i = 0; i < header->e_phnum; i++) {
        if (!elf_read_segment(elf, i, &segment)) {
            return false;
        }
    }
    /* The section table comes last, so a file of full length that is still being filled ends in
     * zeroes. */
    ElfW(Shdr) last;
    return !header->e_shnum ||
           (elf_read_section(elf, header->e_shnum - 1U, &last) && last.sh_type != SHT_NULL);
}

static const char *find_fault(const OsFile *file) {
    static const char *const cut = "it is truncated or damaged; build it again";
    Elf elf = {.file = file, .length = file->length};
    if (!elf_read(&elf, 0, &elf.header, SELFMAG)) {
        return cut;
    }
    if (memcmp(&elf.header, ELFMAG, SELFMAG) != 0) {
        return "it is not a shared object; build it with `cc -shared -fPIC`";
    }
    if (!elf_read(&elf, 0, &elf.header, sizeof elf.header)) {
        return cut;
    }
    if (memcmp(&elf.header, &own_header, EI_VERSION) != 0 ||
        elf.header.e_machine != own_header.e_machine) {
        return "it was built for another kind of processor; build it again on this one";
    }
    if (elf.header.e_type != ET_DYN) {
        return "it is a program or an object file; build it with `cc -shared -fPIC`";
    }
    return is_whole(&elf) ? NULL : cut;
}

TnResult os_module_check(const char *path, TnError *error) {
    OsFile file;
    TnError why;
    TnResult result = os_file_open(path, &file, &why);
    if (result == TN_INVALID) {
        return tn_fail(error, TN_INVALID, "it is not a file; name a shared object");
    }
    if (result != TN_OK) {
        const char *cause = strrchr(why.message, ':');
        return tn_fail(error, TN_NOT_FOUND, "%s", cause ? cause + strlen(": ") : why.message);
    }
    const char *fault = find_fault(&file);
    os_file_close(&file);
    return fault ? tn_fail(error, TN_INVALID, "%s", fault) : TN_OK;
}

static void visit_imports(const Elf *elf, const ElfW(Shdr) * symbols,
                          void (*visit)(void *data, const char *name), void *data) {
    ElfW(Shdr) names;
    if (!elf_read_section(elf, symbols->sh_link, &names) || names.sh_type != SHT_STRTAB) {
        return;
    }
    ElfW(Sym) symbol;
    for (uint64_t at = 0; at + sizeof symbol <= symbols->sh_size; at += sizeof symbol) {
        memcpy(&symbol, elf->bytes + symbols->sh_offset + at, sizeof symbol);
        if (symbol.st_shndx == SHN_UNDEF && symbol.st_name && symbol.st_name < names.sh_size) {
            visit(data, elf->bytes + names.sh_offset + symbol.st_name);
        }
    }
}

/* `os_read` puts a zero after the last byte, so every name ends. */
void os_module_each_import(const char *path, void (*visit)(void *data, const char *name),
                           void *data) {
    char *bytes = NULL;
    size_t length = 0;
    if (os_module_check(path, NULL) != TN_OK ||
        os_read(path, SIZE_MAX, &bytes, &length, NULL) != TN_OK) {
        return;
    }
    Elf elf = elf_of_bytes(bytes, length);
    ElfW(Shdr) section;
    for (uint32_t i = 0; elf_read_section(&elf, i, &section); i++) {
        if (section.sh_type == SHT_DYNSYM) {
            visit_imports(&elf, &section, visit, data);
        }
    }
    free(bytes);
}

bool os_module_has_text(const void *bytes, size_t length, const char *text) {
    Elf elf = elf_of_bytes(bytes, length);
    ElfW(Phdr) segment;
    for (uint32_t i = 0; elf_read_segment(&elf, i, &segment); i++) {
        if (segment.p_type == PT_LOAD &&
            os_find_bytes(elf.bytes + segment.p_offset, segment.p_filesz, text, strlen(text) + 1)) {
            return true;
        }
    }
    return false;
}
