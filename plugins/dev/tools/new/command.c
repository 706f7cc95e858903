/* `tenon new`: writes one of the games in sdk/template into a folder. */
#include "../commands.h"
#include "../disk.h"
#include "../quote.h"
#include "os/match.h"

#include <tenon/log.h>

typedef struct TemplateFile {
    const char *template_name;
    const char *path;
    Bytes bytes;
} TemplateFile;

static const TemplateFile files[] = {
#include "templates.inc"
};

/* The name stands only in YAML, so no other language has to be escaped for. */
static TnResult fill_in(TextBuilder *filled, Bytes bytes, const char *name, TnError *error) {
    static const char mark[] = "@NAME@";
    const char *at = bytes.data;
    const char *end = at + bytes.length;
    while (true) {
        const char *found = os_find_bytes(at, (size_t)(end - at), mark, strlen(mark));
        builder_add_bytes(filled, at, (size_t)((found ? found : end) - at));
        if (!found) {
            return filled->failed ? tn_out_of_memory(error) : TN_OK;
        }
        TN_TRY(quote_for_yaml(filled, name, error));
        at = found + strlen(mark);
    }
}

static TnResult write_file(const char *path, Bytes bytes, const char *name, TnError *error) {
    TextBuilder filled = {0};
    TnResult result = fill_in(&filled, bytes, name, error);
    if (result == TN_OK) {
        result =
            file_create(path, (Bytes){builder_text(&filled), filled.chars.count}, false, error);
    }
    builder_free(&filled);
    return result;
}

static TnResult write_game(const char *folder, const char *template_name, TnError *error) {
    bool wanted[TN_COUNT(files)];
    for (uint32_t i = 0; i < TN_COUNT(files); i++) {
        Path path = path_join(folder, files[i].path);
        bool belongs = strcmp(files[i].template_name, template_name) == 0;
        wanted[i] = belongs && !file_exists(path.text);
        if (belongs && !wanted[i] && strcmp(files[i].path, ".gitignore") != 0) {
            return tn_fail(error, TN_FAILED,
                           "%.800s: it exists already, so nothing was written; name another folder",
                           path.text);
        }
    }
    TN_TRY(os_make_folders(folder, OS_ORDINARY, error));
    Path real = os_real_path(folder);
    for (uint32_t i = 0; i < TN_COUNT(files); i++) {
        Path path = path_join(folder, files[i].path);
        if (wanted[i] && write_file(path.text, files[i].bytes, path_name(real.text), error)) {
            while (i-- > 0) {
                if (wanted[i]) {
                    file_remove(folder, files[i].path);
                }
            }
            return TN_FAILED;
        }
    }
    return TN_OK;
}

static bool is_a_template(const char *name) {
    bool found = false;
    for (uint32_t i = 0; i < TN_COUNT(files); i++) {
        found |= strcmp(files[i].template_name, name) == 0;
    }
    return found;
}

typedef struct Request {
    const char *folder, *template_name;
} Request;

static bool read_request(int32_t count, const char *const *arguments, Request *request) {
    static const char joined[] = "--template=";
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(arguments[i], "--template") == 0 && i + 1 < count) {
            request->template_name = arguments[++i];
        } else if (strncmp(arguments[i], joined, strlen(joined)) == 0) {
            request->template_name = arguments[i] + strlen(joined);
        } else if (request->folder || !arguments[i][0] || arguments[i][0] == '-') {
            return false;
        } else {
            request->folder = arguments[i];
        }
    }
    return request->folder != NULL;
}

int32_t new_command(const TnHost *host, int32_t count, const char *const *arguments) {
    Request request = {.template_name = "basic"};
    if (!read_request(count, arguments, &request)) {
        tn_log(host, TN_LOG_ERROR,
               "name one folder, as in `tenon new my-game` or "
               "`tenon new my-game --template platformer`");
        return 2;
    }
    if (!is_a_template(request.template_name)) {
        tn_log(host, TN_LOG_ERROR, "there is no template \"%.100s\"; choose basic or platformer",
               request.template_name);
        return 2;
    }
    TnError error;
    if (write_game(request.folder, request.template_name, &error) != TN_OK) {
        tn_log(host, TN_LOG_ERROR, "%s", error.message);
        return 1;
    }
    printf("Made a game. This plays it, and reloads whatever you edit:\n\n  tenon run %s --watch\n",
           quote_word(request.folder).text);
    return 0;
}
