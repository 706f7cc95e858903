/* The one spelling of a game's path. */
#include "files.h"

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

static bool is_absolute(const char *path) {
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(path[2]));
}

static void drop_last_part(TnPath *path) {
    char *slash = strrchr(path->text, '/');
    *(slash ? slash : path->text) = '\0';
}

static TnResult append_parts(TnPath *normal, const char *path, TnError *error) {
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/\\");
        size_t used = strlen(normal->text);
        if (length == 2 && part[0] == '.' && part[1] == '.') {
            if (!used) {
                return tn_fail(error, TN_INVALID,
                               "%s: the path leaves the game's files; move the file into the "
                               "game's folder, or list its folder under `mounts`",
                               path);
            }
            drop_last_part(normal);
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            if (used + (used > 0) + length + 2 > sizeof normal->text) {
                return tn_fail(error, TN_INVALID, "%.60s...: the path is longer than %zu bytes",
                               path, sizeof normal->text - 2);
            }
            snprintf(normal->text + used, sizeof normal->text - used, "%s%.*s", used ? "/" : "",
                     (int)length, part);
        }
        part += length + (part[length] != '\0');
    }
    return TN_OK;
}

static TnResult expect_relative(const char *path, TnError *error) {
    if (is_absolute(path)) {
        return tn_fail(error, TN_INVALID,
                       "%s: the path is absolute; give one relative to the game's folder", path);
    }
    return TN_OK;
}

TnResult path_normalize_folder(const char *path, TnPath *normal, TnError *error) {
    TN_TRY(expect_relative(path, error));
    normal->text[0] = '\0';
    return append_parts(normal, path, error);
}

TnResult path_normalize(const char *beside, const char *path, TnPath *normal, TnError *error) {
    TN_TRY(expect_relative(path, error));
    TnPath built;
    built.text[0] = '\0';
    if (beside) {
        TN_TRY(append_parts(&built, beside, error));
        drop_last_part(&built);
    }
    TN_TRY(append_parts(&built, path, error));
    if (!built.text[0]) {
        return tn_fail(error, TN_INVALID, "\"%s\": the path names no file", path);
    }
    memcpy(normal->text, built.text, strlen(built.text) + 1);
    return TN_OK;
}

bool path_append(const char *folder, const char *path, TnPath *joined) {
    size_t length = strcmp(folder, ".") == 0 ? 0 : strlen(folder);
    const char *slash = length && !is_separator(folder[length - 1]) ? "/" : "";
    int written =
        snprintf(joined->text, sizeof joined->text, "%.*s%s%s", (int)length, folder, slash, path);
    return written >= 0 && (size_t)written < sizeof joined->text;
}
