/* The one reader of ELF files. Any bytes may be given to it. */
#ifndef SUPPORT_OS_ELF_FILE_H
#define SUPPORT_OS_ELF_FILE_H

#include "os/file.h"

#include <link.h>

/* It is read from `bytes`, or from `file` if those are null. */
typedef struct Elf {
    const char *bytes;
    const OsFile *file;
    uint64_t length;
    ElfW(Ehdr) header;
} Elf;

/* One that is too short for a header has no segments and no sections. */
Elf elf_of_bytes(const void *bytes, size_t length);
bool elf_read(const Elf *elf, uint64_t offset, void *to, size_t length);
/* These two give false past the last, and for one that the file does not hold in full. */
bool elf_read_segment(const Elf *elf, uint32_t index, ElfW(Phdr) * segment);
bool elf_read_section(const Elf *elf, uint32_t index, ElfW(Shdr) * section);

#endif
