#include "elf_file.h"

static bool holds(const Elf *elf, uint64_t offset, uint64_t length) {
    return offset <= elf->length && length <= elf->length - offset;
}

bool elf_read(const Elf *elf, uint64_t offset, void *to, size_t length) {
    if (!holds(elf, offset, length)) {
        return false;
    }
    if (!elf->bytes) {
        return os_file_read_at(elf->file, offset, to, length) == length;
    }
    memcpy(to, elf->bytes + offset, length);
    return true;
}

Elf elf_of_bytes(const void *bytes, size_t length) {
    Elf elf = {.bytes = bytes, .length = length};
    if (length >= sizeof elf.header) {
        memcpy(&elf.header, bytes, sizeof elf.header);
    }
    return elf;
}

bool elf_read_segment(const Elf *elf, uint32_t index, ElfW(Phdr) * segment) {
    return index < elf->header.e_phnum && holds(elf, elf->header.e_phoff, 0) &&
           elf_read(elf, elf->header.e_phoff + index * sizeof *segment, segment, sizeof *segment) &&
           holds(elf, segment->p_offset, segment->p_filesz);
}

bool elf_read_section(const Elf *elf, uint32_t index, ElfW(Shdr) * section) {
    return index < elf->header.e_shnum &&
           elf_read(elf, elf->header.e_shoff + index * sizeof *section, section, sizeof *section) &&
           (section->sh_type == SHT_NOBITS || holds(elf, section->sh_offset, section->sh_size));
}
