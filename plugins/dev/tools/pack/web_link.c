/* Linking the host, the game's plugins and their libraries into one program. */
#include "name_list.h"
#include "wasm.h"
#include "web.h"

/* At -O1 Emscripten runs no second optimiser, which would take half a minute to save little. */
static const char link_options[] =
    "-O1 --no-entry -Wl,--strip-all,--compress-relocations -sMODULARIZE -sENVIRONMENT=web "
    "-sEXPORT_NAME=createProgram -sEXPORTED_FUNCTIONS=_malloc -sFORCE_FILESYSTEM -sWASM_BIGINT "
    "-sEXPORTED_RUNTIME_METHODS=FS,GL,UTF8ToString -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=$GL "
    "-sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB "
    "-sTOTAL_STACK=8MB -lsodium -lzip -lspng -lexpat -lcjson -lzstd -lz -logg -lxxhash "
    "-lyaml";

/* The stock backends for a desktop, and what stands for each in a page. The plugins with
 * nothing beside them have no work to do there. */
static const char *const counterparts[][2] = {{"window-glfw", "window-web"},
                                              {"audio-openal", "audio-web"},
                                              {"render-vulkan", "render-opengl"},
                                              {"crash", NULL},
                                              {"trace", NULL},
                                              {"watch", NULL},
                                              {"inspector", NULL}};

typedef struct Link {
    Cross *cross;
    uint32_t extras;
    Command command;
    Texts plugins;
    TextBuilder missing; /* JavaScript for the functions of the extras that are left out */
} Link;

static Path in_folder(const Link *link, const char *name) {
    return path_join(link->cross->folder.text, name);
}

static Path entry_of(uint32_t index) {
    return path_of("tn_entry_%06u", index);
}

static bool has_prefix(const char *name, const char *prefixes) {
    const char *prefix;
    for (size_t length = next_name(&prefixes, &prefix); length;
         length = next_name(&prefixes, &prefix)) {
        if (strncmp(name, prefix, length) == 0) {
            return true;
        }
    }
    return false;
}

static void note_if_missing(void *data, const char *function) {
    Link *link = data;
    for (uint32_t i = 0; i < EXTRA_COUNT; i++) {
        if (!(link->extras >> i & 1) && has_prefix(function, web_extras[i].prefixes)) {
            builder_add(&link->missing, "  %s: function () { Module.lacks(\"%s\"); },\n", function,
                        web_extras[i].name);
        }
    }
}

/* `entry` is null for the host. */
static TnResult add_object(Link *link, const char *file, const char *entry, bool is_stock,
                           TnError *error) {
    char *bytes;
    size_t length;
    TN_TRY(os_read(file, SIZE_MAX, &bytes, &length, error));
    Path copy = in_folder(link, path_of("%s.o", entry ? entry : "host").text);
    TnResult result =
        wasm_isolate((uint8_t *)bytes, length, entry)
            ? os_create(copy.text, bytes, length, false, error)
            : tn_fail(error, TN_INVALID, "%.800s: it is no plugin that `emcc -r` has made", file);
    if (is_stock) {
        wasm_each_import((uint8_t *)bytes, length, note_if_missing, link);
    }
    free(bytes);
    command_add(&link->command, "%s", copy.text);
    return result;
}

const char *web_plugin_name(const char *name) {
    for (uint32_t i = 0; i < TN_COUNT(counterparts); i++) {
        if (strcmp(name, counterparts[i][0]) == 0) {
            return counterparts[i][1];
        }
    }
    return name;
}

static TnResult add_plugin(Link *link, const Packed *plugin, TnError *error) {
    const Pack *pack = link->cross->pack;
    bool is_stock = plugins_is_stock(pack, plugin) && !cross_builds(link->cross, plugin);
    const char *name = is_stock ? web_plugin_name(plugin->desc.name) : plugin->desc.name;
    if (!name || texts_have(&link->plugins, name)) {
        return TN_OK;
    }
    Path file =
        path_of("%s/plugins/%s%s", pack->parts.text, name, link->cross->toolchain->built_suffix);
    TN_TRY(is_stock ? TN_OK : cross_plugin(link->cross, plugin, &file, error));
    TN_TRY(add_object(link, file.text, entry_of(link->plugins.count).text, is_stock, error));
    return texts_add(&link->plugins, name, error);
}

/* It frees the text. `option` goes before the file's path. */
static TnResult add_source(Link *link, const char *option, const char *name, TextBuilder *text,
                           TnError *error) {
    Path file = in_folder(link, name);
    TnResult result =
        text->failed ? tn_out_of_memory(error)
                     : os_create(file.text, builder_text(text), text->chars.count, false, error);
    builder_free(text);
    command_add(&link->command, "%s%s", option, file.text);
    return result;
}

static TnResult add_catalogue(Link *link, TnError *error) {
    TextBuilder text = {0};
    builder_add(&text, "typedef const void *Entry(unsigned host_abi);\n");
    for (uint32_t i = 0; i < link->plugins.count; i++) {
        builder_add(&text, "Entry %s;\n", entry_of(i).text);
    }
    builder_add(&text, "Entry *const tenon_packed_plugins[] = {");
    for (uint32_t i = 0; i < link->plugins.count; i++) {
        builder_add(&text, "%s, ", entry_of(i).text);
    }
    builder_add(&text, "0};\n");
    return add_source(link, "", "catalogue.c", &text, error);
}

static void add_words(Command *command, const char *prefix, const char *words) {
    const char *word;
    for (size_t length = next_name(&words, &word); length; length = next_name(&words, &word)) {
        command_add(command, "%s%.*s", prefix, (int)length, word);
    }
}

static TnResult add_libraries(Link *link, TnError *error) {
    const char *parts = link->cross->pack->parts.text;
    command_add(&link->command, "-L%s/libraries", parts);
    command_add(&link->command, "-L%s/plugins/present/draw", parts);
    command_add(&link->command, "--js-library=%s/page/glue.js", parts);
    for (uint32_t i = 0; i < EXTRA_COUNT; i++) {
        add_words(&link->command, "-l", link->extras >> i & 1 ? web_extras[i].libraries : "");
    }
    add_words(&link->command, "", link_options);
    /* assimp reports a damaged model by throwing. */
    add_words(&link->command, "", link->extras >> OBJ & 1 ? "-fexceptions" : "");
    TextBuilder text = {.failed = link->missing.failed};
    builder_add(&text, "mergeInto(LibraryManager.library, {\n%s});\n",
                builder_text(&link->missing));
    return add_source(link, "--js-library=", "missing.js", &text, error);
}

static TnResult plan(Link *link, TnError *error) {
    const Pack *pack = link->cross->pack;
    const Toolchain *toolchain = link->cross->toolchain;
    command_add(&link->command, "%s", toolchain->compiler);
    command_add(&link->command, "-o%s", in_folder(link, "tenon.js").text);
    TN_TRY(
        add_object(link, path_join(pack->engine.text, toolchain->library).text, NULL, true, error));
    ARRAY_EACH(plugin, pack->plugins) {
        TN_TRY(add_plugin(link, plugin, error));
    }
    TN_TRY(add_catalogue(link, error));
    return add_libraries(link, error);
}

TnResult web_link(Cross *cross, uint32_t extras, TnError *error) {
    Link link = {cross, .extras = extras};
    TnResult result = cross_find_compiler(cross, error);
    result = result == TN_OK ? plan(&link, error) : result;
    result = result == TN_OK ? cross_run(cross, &link.command, NULL, error) : result;
    command_free(&link.command);
    texts_free(&link.plugins);
    builder_free(&link.missing);
    return result;
}
