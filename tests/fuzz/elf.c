/* The check that stands before dlopen. What passes it is trusted, and so is not loaded here. */
#include "fuzz.h"
#include "os/module_file.h"

#include <link.h>

/* A real plugin, and the same cut down to its headers, where every mutation counts. */
static void elf_seeds(Seeds seeds) {
    Input plugin = read_file(BUILD_DIR "/plugins/render-null.so");
    struct {
        ElfW(Ehdr) header;
        ElfW(Phdr) segments[2];
        ElfW(Shdr) sections[2];
    } small = {.segments = {{.p_type = PT_LOAD, .p_filesz = 64}, {.p_type = PT_DYNAMIC}},
               .sections = {[1] = {.sh_type = SHT_STRTAB, .sh_size = 64}}};
    memcpy(&small.header, plugin.bytes, sizeof small.header);
    small.header.e_phnum = small.header.e_shnum = 2;
    small.header.e_shoff = sizeof small.header + sizeof small.segments;
    seeds.visit(seeds.data, (const uint8_t *)&small, sizeof small);
    seeds.visit(seeds.data, plugin.bytes, plugin.length);
    free(plugin.bytes);
}

/* What the check is for: dlopen maps each segment, and touching one past the end kills. */
static bool segments_are_inside(const uint8_t *bytes, size_t length) {
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    memcpy(&header, bytes, sizeof header);
    bool inside =
        header.e_phoff <= length && header.e_phnum <= (length - header.e_phoff) / sizeof segment;
    for (size_t i = 0; inside && i < header.e_phnum; i++) {
        memcpy(&segment, bytes + header.e_phoff + i * sizeof segment, sizeof segment);
        inside = segment.p_filesz <= length && segment.p_offset <= length - segment.p_filesz;
    }
    return inside;
}

static bool elf_run(const uint8_t *bytes, size_t length) {
    TnError error = {0};
    write_file("input.so", bytes, length);
    bool passed = os_module_check("input.so", &error) == TN_OK;
    require(passed ? length >= sizeof(ElfW(Ehdr)) && segments_are_inside(bytes, length)
                   : *error.message != 0,
            NULL, "a library is whole, or is refused with a reason");
    return passed;
}

const FuzzTarget elf_target = {"elf", elf_seeds, elf_run, .mutate = NULL};
