#include "source_hash.h"

#include "os/file.h"
#include "os/folder.h"

#include <stdlib.h>

enum { DEEPEST = 8, MOST_ENTRIES = 100000 };

typedef struct Search {
    const char *root;
    Path within;
    uint32_t depth;
    uint32_t *entries;
    uint64_t sum;
} Search;

static bool is_source(const char *name) {
    static const char *const suffixes[] = {".c", ".h", ".cc", ".cpp", ".hpp", ".inc"};
    const char *suffix = strrchr(name, '.');
    for (uint32_t i = 0; suffix && i < TN_COUNT(suffixes); i++) {
        if (strcmp(suffix, suffixes[i]) == 0) {
            return true;
        }
    }
    return false;
}

static uint64_t hash_file(const char *file, const char *name) {
    char *text = NULL;
    size_t length = 0;
    os_read(file, SIZE_MAX, &text, &length, NULL);
    uint64_t hash = tn_hash(name);
    for (size_t i = 0; i < length; i++) {
        hash = text[i] == '\r' ? hash : (hash ^ (unsigned char)text[i]) * TN_FNV_PRIME;
    }
    free(text);
    return hash;
}

static bool is_left_out(const char *folder, const char *name) {
    return strcmp(name, "build") == 0 || strcmp(name, "test") == 0 || strcmp(name, "tests") == 0 ||
           os_is_file(path_join(folder, "build.ninja").text) ||
           os_is_file(path_join(folder, "CMakeCache.txt").text);
}

static bool visit(void *data, const char *name) {
    Search *search = data;
    Path within = path_of("%s/%s", search->within.text, name);
    Path path = path_of("%s%s", search->root, within.text);
    if (name[0] == '.') {
        return true;
    }
    if (is_source(name) && os_is_file(path.text)) {
        search->sum += hash_file(path.text, within.text);
    } else if (search->depth < DEEPEST && os_is_folder(path.text) &&
               !is_left_out(path.text, name)) {
        Search inner = {search->root, within, search->depth + 1, search->entries, 0};
        os_list(path.text, OS_BYTE_ORDER, visit, &inner, NULL);
        search->sum += inner.sum;
    }
    return ++*search->entries < MOST_ENTRIES;
}

uint64_t source_hash(const char *folder) {
    Search search = {folder, .entries = &(uint32_t){0}};
    os_list(folder, OS_BYTE_ORDER, visit, &search, NULL);
    return search.sum;
}
