/* A pack for Linux, made of this Tenon's own files and of this machine's libraries.
 *
 * A process holds one library of each name. So a pack's copy of a system's library would also serve
 * the player's newer drivers, and break them. Each such copy therefore gets a name of its own. */
#include "elf_edit_linux.h"
#include "libraries_linux.h"
#include "os/match.h"
#include "pack.h"

#define LIBRARIES "lib"
#define STOCK_PLUGINS LIBRARIES "/tenon/plugins"

typedef struct Binary {
    Path file;
    const char *folder; /* within the pack */
    const char *plugin; /* whose folder of companions it is in, or "" */
} Binary;

typedef ARRAY(Binary) Binaries;

/* A game's own library keeps its name, by which other code may look for it. */
static Path name_in_pack(const char *library) {
    const char *name = path_name(library);
    Path real = os_real_path(library);
    bool is_systems = strncmp(real.text, "/usr/", strlen("/usr/")) == 0 ||
                      strncmp(real.text, "/lib", strlen("/lib")) == 0;
    bool is_renamed = is_systems && strncmp(name, "lib", strlen("lib")) == 0;
    return is_renamed ? path_of("tn-%s", name + strlen("lib")) : path_of("%s", name);
}

static void point_at_own_libraries(const Pack *pack, const char *file, char *bytes, size_t length) {
    const char *unused = library_unused_by(file);
    ARRAY_EACH(library, pack->libraries) {
        unused = os_matches(unused, path_name(*library)) ? "" : unused;
        elf_rename(bytes, length, path_name(*library), name_in_pack(*library).text);
    }
    elf_drop_library(bytes, length, unused);
    elf_forget_search_paths(bytes, length);
}

static TnResult copy_module(Pack *pack, const char *file, const char *path, TnError *error) {
    char *bytes;
    size_t length;
    TN_TRY(os_read(file, SIZE_MAX, &bytes, &length, error));
    point_at_own_libraries(pack, file, bytes, length);
    TnResult result = stage_write(pack, path, (Bytes){bytes, length}, false, error);
    free(bytes);
    return result;
}

/* Its search path, which it keeps, serves every module of the pack. */
static TnResult copy_launcher(Pack *pack, TnError *error) {
    char *bytes;
    size_t length;
    TN_TRY(os_read(path_join(pack->parts.text, "play").text, SIZE_MAX, &bytes, &length, error));
    TnResult result = stage_write(pack, "play", (Bytes){bytes, length}, true, error);
    free(bytes);
    stage_strip(pack, "strip", "play");
    return result;
}

static TnResult add_binary(Pack *pack, Binaries *binaries, Binary binary, TnError *error) {
    bool is_stock = strcmp(binary.folder, GAME_PLUGINS) != 0;
    TN_TRY(library_add_needed(binary.file.text, is_stock, &pack->libraries, error));
    return ARRAY_PUSH(*binaries, binary) ? TN_OK : tn_out_of_memory(error);
}

static TnResult add_companion(Pack *pack, Binaries *binaries, Binary binary, TnError *error) {
    /* The loader is asked what it needs. Being pinned, it stays loaded for that. */
    OsModule *module;
    TN_TRY(plugins_open_module(binary.file.text, &module, error));
    os_module_close(module);
    return add_binary(pack, binaries, binary, error);
}

/* What the stock plugin NAME loads only on first use is in the folder NAME beside it. */
static TnResult add_companions(Pack *pack, Binaries *binaries, const char *name, TnError *error) {
    Path folder = path_join(pack->stock.text, name);
    Texts files = {0};
    TnResult result = os_is_folder(folder.text) && takes_companions(pack, name)
                          ? folder_list(folder.text, &files, error)
                          : TN_OK;
    for (uint32_t i = 0; result == TN_OK && i < files.count; i++) {
        Binary binary = {path_join(folder.text, files.items[i]), STOCK_PLUGINS, name};
        if (os_has_module_suffix(files.items[i])) {
            result = add_companion(pack, binaries, binary, error);
        }
    }
    texts_free(&files);
    return result;
}

/* The game's own plugins come first, as they get all that a library needs. */
static TnResult list_binaries(Pack *pack, Binaries *binaries, TnError *error) {
    ARRAY_EACH(plugin, pack->plugins) {
        if (!plugins_is_stock(pack, plugin)) {
            TN_TRY(add_binary(pack, binaries, (Binary){plugin->file, GAME_PLUGINS, ""}, error));
        }
    }
    ARRAY_EACH(plugin, pack->plugins) {
        if (plugins_is_stock(pack, plugin)) {
            TN_TRY(add_binary(pack, binaries, (Binary){plugin->file, STOCK_PLUGINS, ""}, error));
            TN_TRY(add_companions(pack, binaries, plugin->desc.name, error));
        }
    }
    Path host = os_module_holding(pack->host->core->table);
    /* A plugin that was linked with libtenon lists it, to no purpose. */
    for (uint32_t i = pack->libraries.count; i-- > 0;) {
        if (strcmp(pack->libraries.items[i], host.text) == 0) {
            free(pack->libraries.items[i]);
            ARRAY_REMOVE(pack->libraries, i);
        }
    }
    return add_binary(pack, binaries, (Binary){host, LIBRARIES, ""}, error);
}

static TnResult copy_binaries(Pack *pack, const Binaries *binaries, TnError *error) {
    TN_TRY(copy_launcher(pack, error));
    ARRAY_EACH(binary, *binaries) {
        Path folder = path_join(binary->folder, binary->plugin);
        Path path = path_join(folder.text, path_name(binary->file.text));
        TN_TRY(copy_module(pack, binary->file.text, path.text, error));
        stage_strip(pack, "strip", path.text);
    }
    ARRAY_EACH(library, pack->libraries) {
        Path path = path_join(LIBRARIES, name_in_pack(*library).text);
        TN_TRY(copy_module(pack, *library, path.text, error));
    }
    return licences_write_for_libraries(pack, error);
}

static TnResult write_binaries(Pack *pack, TnError *error) {
    Binaries binaries = {0};
    TnResult result = list_binaries(pack, &binaries, error);
    result = result == TN_OK ? copy_binaries(pack, &binaries, error) : result;
    ARRAY_FREE(binaries);
    return result;
}

const Platform linux_platform = {"linux", "play", .is_native = true, .write = write_binaries};
