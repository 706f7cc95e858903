#include "sources.h"

#include "os/folder.h"

static const char *const c_suffixes[] = {".c", NULL};
static const char *const source_suffixes[] = {".c", ".h", ".cc", ".cpp", ".hpp", ".inc", NULL};

typedef struct Search {
    const char *folder;
    uint32_t depth;
    const char *const *suffixes;
    SourceVisitor visit;
    void *data;
} Search;

static bool has_suffix(const char *name, const char *const *suffixes) {
    const char *suffix = strrchr(name, '.');
    for (uint32_t i = 0; suffix && suffixes[i]; i++) {
        if (strcmp(suffix, suffixes[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void search_folder(Search search);

static bool search_entry(void *data, const char *name) {
    const Search *search = data;
    bool is_wanted = has_suffix(name, search->suffixes);
    if (name[0] == '.' || (!is_wanted && !search->depth)) {
        return true;
    }
    Path path = path_join(search->folder, name);
    OsFileInfo info = os_file_info(path.text);
    if (info.kind == OS_FOLDER && search->depth) {
        Search inner = *search;
        inner.folder = path.text;
        inner.depth--;
        search_folder(inner);
    } else if (info.kind == OS_PLAIN_FILE && is_wanted) {
        search->visit(search->data, path.text, info);
    }
    return true;
}

static void search_folder(Search search) {
    os_list(search.folder, OS_NATURAL_ORDER, search_entry, &search, NULL);
}

void sources_each_c_file(const char *folder, uint32_t depth, SourceVisitor visit, void *data) {
    search_folder((Search){folder, depth, c_suffixes, visit, data});
}

static void note_presence(void *data, const char *path, OsFileInfo info) {
    (void)path;
    (void)info;
    *(bool *)data = true;
}

bool sources_have_c_file(const char *folder, uint32_t depth) {
    bool any = false;
    sources_each_c_file(folder, depth, note_presence, &any);
    return any;
}

void sources_each(const char *game, SourceVisitor visit, void *data) {
    Path src = path_join(game, "src");
    Path include = path_join(game, "include");
    search_folder((Search){game, 0, source_suffixes, visit, data});
    search_folder((Search){src.text, SOURCE_DEPTH, source_suffixes, visit, data});
    search_folder((Search){include.text, SOURCE_DEPTH, source_suffixes, visit, data});
}
