#include "disk.h"

bool file_exists(const char *path) {
    OsFileKind kind = os_file_info(path).kind;
    return kind != OS_NO_FILE && kind != OS_UNREACHABLE;
}

bool file_is_plain(const char *path) {
    return os_file_info(path).kind == OS_PLAIN_FILE;
}

typedef struct Listing {
    Texts *names;
    bool out_of_memory;
} Listing;

static bool add_name(void *data, const char *name) {
    Listing *listing = data;
    listing->out_of_memory = texts_add(listing->names, name, NULL) != TN_OK;
    return !listing->out_of_memory;
}

TnResult folder_list(const char *folder, Texts *names, TnError *error) {
    Listing listing = {.names = names};
    TN_TRY(os_list(folder, OS_BYTE_ORDER, add_name, &listing, error));
    return listing.out_of_memory ? tn_out_of_memory(error) : TN_OK;
}

TnResult file_create(const char *path, Bytes bytes, bool executable, TnError *error) {
    TN_TRY(os_make_folders(path_parent(path).text, OS_ORDINARY, error));
    return os_create(path, bytes.data, bytes.length, executable, error);
}

TnResult file_move(const char *from, const char *to, TnError *error) {
    TN_TRY(os_make_folders(path_parent(to).text, OS_ORDINARY, error));
    return os_move(from, to, error);
}

void file_remove(const char *folder, const char *path) {
    Path file = path_join(folder, path);
    if (os_file_info(file.text).kind != OS_FOLDER) {
        os_remove(file.text);
    }
    Path inner = path_parent(path);
    while (strcmp(inner.text, ".") != 0 && os_remove_folder(path_join(folder, inner.text).text)) {
        inner = path_parent(inner.text);
    }
}

void folder_remove(const char *folder) {
    Texts names = {0};
    folder_list(folder, &names, NULL);
    ARRAY_EACH(name, names) {
        Path path = path_join(folder, *name);
        if (!os_remove(path.text) && os_is_folder(path.text)) {
            folder_remove(path.text);
        }
    }
    texts_free(&names);
    os_remove(folder);
}
