#include "elf_edit_linux.h"

#include "os/match.h"
#include "os/posix/elf_file.h"

/* A section, and the texts that it refers to. */
typedef struct Table {
    char *entries, *end, *texts;
} Table;

/* It is empty if the module has none of this type. */
static Table find_table(char *bytes, size_t length, uint32_t type) {
    Elf elf = elf_of_bytes(bytes, length);
    ElfW(Shdr) section, texts;
    for (uint32_t i = 0; elf_read_section(&elf, i, &section); i++) {
        if (section.sh_type == type && elf_read_section(&elf, section.sh_link, &texts)) {
            char *entries = bytes + section.sh_offset;
            return (Table){entries, entries + section.sh_size, bytes + texts.sh_offset};
        }
    }
    return (Table){0};
}

static ElfW(Verneed) * next_version_need(ElfW(Verneed) * need) {
    return need->vn_next ? (void *)((char *)need + need->vn_next) : NULL;
}

static bool is_search_path(const ElfW(Dyn) * entry) {
    return entry->d_tag == DT_RPATH || entry->d_tag == DT_RUNPATH;
}

/* The list ends in a DT_NULL, which moves up with the rest. */
static void remove_entry(const Table *dynamic, ElfW(Dyn) * entry) {
    memmove(entry, entry + 1, (size_t)(dynamic->end - (char *)(entry + 1)));
}

void elf_forget_search_paths(char *bytes, size_t length) {
    Table dynamic = find_table(bytes, length, SHT_DYNAMIC);
    for (ElfW(Dyn) *entry = (void *)dynamic.entries; entry && entry->d_tag != DT_NULL;) {
        if (is_search_path(entry)) {
            remove_entry(&dynamic, entry);
        } else {
            entry++;
        }
    }
}

static void rename_text(char *text, const char *name, const char *new_name) {
    if (strcmp(text, name) == 0) {
        memcpy(text, new_name, strlen(name) + 1);
    }
}

void elf_rename(char *bytes, size_t length, const char *name, const char *new_name) {
    Table dynamic = find_table(bytes, length, SHT_DYNAMIC);
    for (ElfW(Dyn) *entry = (void *)dynamic.entries; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_NEEDED || entry->d_tag == DT_SONAME) {
            rename_text(dynamic.texts + entry->d_un.d_val, name, new_name);
        }
    }
    Table needs = find_table(bytes, length, SHT_GNU_verneed);
    for (ElfW(Verneed) *need = (void *)needs.entries; need; need = next_version_need(need)) {
        rename_text(needs.texts + need->vn_file, name, new_name);
    }
}

/* The loader then leaves a symbol that it does not find null, and goes on. */
static void make_imports_weak(char *bytes, size_t length) {
    Table symbols = find_table(bytes, length, SHT_DYNSYM);
    for (ElfW(Sym) *symbol = (void *)symbols.entries; (char *)symbol < symbols.end; symbol++) {
        if (symbol->st_shndx == SHN_UNDEF && symbol->st_name) {
            symbol->st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol->st_info));
        }
    }
}

static void repeat_version_need(ElfW(Verneed) * need, const ElfW(Verneed) * model) {
    const ElfW(Vernaux) *wanted = (const void *)((const char *)model + model->vn_aux);
    ElfW(Vernaux) *version = (void *)((char *)need + need->vn_aux);
    need->vn_file = model->vn_file;
    for (uint32_t i = 0; i < need->vn_cnt; i++) {
        version->vna_hash = wanted->vna_hash;
        version->vna_name = wanted->vna_name;
        version = (void *)((char *)version + version->vna_next);
    }
}

/* Symbols refer to these entries by number, so none can go. Each repeats another library's. */
static void forget_version_needs(char *bytes, size_t length, const char *pattern) {
    Table needs = find_table(bytes, length, SHT_GNU_verneed);
    ElfW(Verneed) *model = (void *)needs.entries;
    while (model && os_matches(pattern, needs.texts + model->vn_file)) {
        model = next_version_need(model);
    }
    for (ElfW(Verneed) *need = (void *)needs.entries; model && need;
         need = next_version_need(need)) {
        if (os_matches(pattern, needs.texts + need->vn_file)) {
            repeat_version_need(need, model);
        }
    }
}

void elf_drop_library(char *bytes, size_t length, const char *pattern) {
    Table dynamic = find_table(bytes, length, SHT_DYNAMIC);
    for (ElfW(Dyn) *entry = (void *)dynamic.entries; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_NEEDED && os_matches(pattern, dynamic.texts + entry->d_un.d_val)) {
            remove_entry(&dynamic, entry);
            forget_version_needs(bytes, length, pattern);
            make_imports_weak(bytes, length);
            return;
        }
    }
}
