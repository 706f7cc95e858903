/* The licences of what a pack holds, in its folder `licenses`. */
#include "pack.h"

/* Each ends in a zero. One is empty if the build found no such text. */
static const unsigned char tenon[] = {
#include "LICENSE.inc"
    0};
static const unsigned char font[] = {
#include "dejavu.inc"
    0};
static const unsigned char cglm[] = {
#include "cglm.inc"
    0};
static const unsigned char volk[] = {
#include "volk.inc"
    0};

/* What is compiled into a plugin. */
static const struct {
    const char *name, *plugin;
    const unsigned char *text;
} built_in[] = {{"tenon", NULL, tenon},
                {"dejavu-sans", "draw", font},
                {"cglm", "draw", cglm},
                {"volk", "render-vulkan", volk}};

#define COMMON_LICENCES "/usr/share/common-licenses/"

static Path place_of(const char *name) {
    return path_of("licenses/%s.txt", name);
}

static bool is_written(const Pack *pack, const char *name) {
    return texts_have(&pack->staged, place_of(name).text);
}

static TnResult copy_licence(Pack *pack, const char *from, const char *to, TnError *error);

/* Debian's notices refer to the long licences by their paths. */
static TnResult write_licence(Pack *pack, const char *to, const char *text, size_t length,
                              TnError *error) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.";
    TN_TRY(stage_write(pack, to, (Bytes){text, length}, false, error));
    for (text = strstr(text, COMMON_LICENCES); text; text = strstr(text, COMMON_LICENCES)) {
        text += strlen(COMMON_LICENCES);
        size_t end = strspn(text, letters);
        Path name = path_of("%.*s", (int)(end - (end && text[end - 1] == '.')), text);
        Path common = path_of(COMMON_LICENCES "%s", name.text);
        if (!is_written(pack, name.text) && file_is_plain(common.text)) {
            TN_TRY(copy_licence(pack, common.text, place_of(name.text).text, error));
        }
    }
    return TN_OK;
}

static TnResult copy_licence(Pack *pack, const char *from, const char *to, TnError *error) {
    char *text;
    size_t length;
    TN_TRY(os_read(from, SIZE_MAX, &text, &length, error));
    TnResult result = write_licence(pack, to, text, length, error);
    free(text);
    return result;
}

/* Copies each file of a folder, if there is one, to licenses/PREFIXname. */
static TnResult copy_folder(Pack *pack, const char *folder, const char *prefix, TnError *error) {
    Texts names = {0};
    TnResult result = os_is_folder(folder) ? folder_list(folder, &names, error) : TN_OK;
    for (uint32_t i = 0; result == TN_OK && i < names.count; i++) {
        Path from = path_join(folder, names.items[i]);
        Path to = path_of("licenses/%s%s", prefix, names.items[i]);
        if (file_is_plain(from.text) && !texts_have(&pack->staged, to.text)) {
            result = copy_licence(pack, from.text, to.text, error);
        }
    }
    texts_free(&names);
    return result;
}

/* Lines of "package:architecture: path", for the libraries that dpkg knows; to be freed. Where /lib
 * leads to /usr/lib it may know either spelling, so it is asked by the file's name alone. */
static char *ask_dpkg(const Pack *pack) {
    Texts words = {0};
    char *answer = NULL;
    bool whole = !texts_add(&words, "dpkg-query", NULL) && !texts_add(&words, "--search", NULL);
    ARRAY_EACH(library, pack->libraries) {
        Path real = os_real_path(*library);
        whole = whole && !texts_add(&words, path_of("*/%s", path_name(real.text)).text, NULL);
    }
    if (whole && ARRAY_PUSH(words, NULL)) {
        OsCommand query = {(const char *const *)words.items, .errors = OS_ERRORS_DROPPED};
        os_run(&query, &answer);
    }
    texts_free(&words);
    return answer;
}

static Path find_debian_notice(const char *answer, const char *library) {
    Path real = os_real_path(library);
    while (answer && *answer) {
        size_t length = strcspn(answer, "\n");
        Path line = path_of("%.*s", (int)length, answer);
        answer += length + strspn(answer + length, "\n");
        const char *path = strstr(line.text, ": /");
        if (path && strcmp(os_real_path(path + 2).text, real.text) == 0) {
            return path_of("/usr/share/doc/%.*s/copyright", (int)strcspn(line.text, ":,"),
                           line.text);
        }
    }
    return (Path){""};
}

static TnResult write_for_library(Pack *pack, const char *library, const char *answer,
                                  TnError *error) {
    Path name = path_of("%s", path_name(library));
    char *suffix = strstr(name.text, OS_MODULE_SUFFIX);
    *(suffix ? suffix : name.text + strlen(name.text)) = 0;
    Path notice = find_debian_notice(answer, library);
    if (is_written(pack, name.text)) {
        return TN_OK;
    }
    if (file_is_plain(notice.text)) {
        return copy_licence(pack, notice.text, place_of(name.text).text, error);
    }
    /* Other systems name a folder after the package, which is often named after the library. */
    uint32_t before = pack->staged.count;
    for (size_t skip = 0; skip <= strlen("lib") && skip < strlen(name.text);
         skip += strlen("lib")) {
        Path folder =
            path_of("%s/../share/licenses/%s", path_parent(library).text, name.text + skip);
        TN_TRY(copy_folder(pack, folder.text, path_of("%s-", name.text).text, error));
    }
    if (pack->staged.count == before) {
        tn_log(pack->host, TN_LOG_WARNING, "%s: no licence was found; put it in the game's %s",
               library, place_of(name.text).text);
    }
    return TN_OK;
}

static bool has_plugin_itself(const Pack *pack, const char *name) {
    const char *there = plugins_name_there(pack, name);
    return plugins_have(pack, name) && there && strcmp(there, name) == 0;
}

/* A build whose libraries are linked into its plugins has a folder of licences for each. */
static TnResult write_for_linked(Pack *pack, TnError *error) {
    TN_TRY(copy_folder(pack, path_of("%s/licences/host", pack->parts.text).text, "", error));
    ARRAY_EACH(plugin, pack->plugins) {
        const char *name = plugins_name_there(pack, plugin->desc.name);
        if (name && plugins_is_stock(pack, plugin)) {
            TN_TRY(copy_folder(pack, path_of("%s/licences/%s", pack->parts.text, name).text, "",
                               error));
        }
    }
    return TN_OK;
}

TnResult licences_write(Pack *pack, TnError *error) {
    TN_TRY(
        copy_folder(pack, path_join(tn_host_game_folder(pack->game), "licenses").text, "", error));
    for (uint32_t i = 0; i < TN_COUNT(built_in); i++) {
        const char *name = built_in[i].name, *text = (const char *)built_in[i].text;
        if (is_written(pack, name) ||
            (built_in[i].plugin && !has_plugin_itself(pack, built_in[i].plugin))) {
            continue;
        }
        if (*text) {
            TN_TRY(write_licence(pack, place_of(name).text, text, strlen(text), error));
        } else {
            tn_log(pack->host, TN_LOG_WARNING,
                   "Tenon was built with no licence for %s at hand; put it in the game's %s", name,
                   place_of(name).text);
        }
    }
    return write_for_linked(pack, error);
}

TnResult licences_write_for_libraries(Pack *pack, TnError *error) {
    char *answer = ask_dpkg(pack);
    TnResult result = TN_OK;
    for (uint32_t i = 0; result == TN_OK && i < pack->libraries.count; i++) {
        result = write_for_library(pack, pack->libraries.items[i], answer, error);
    }
    free(answer);
    return result;
}
