/* `tenon pack`. It builds the pack in a hidden folder, checks it there, and moves it into place. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

#include "../disk.h"
#include "os/module.h"
#include "os/process.h"
#include "text_builder.h"

#include <tenon/image.h>
#include <tenon/log.h>
#include <tenon/plugin.h>

/* The list of a pack's files, which also marks the folder as a pack. */
#define MANIFEST ".tenon-pack"
#define ARCHIVE "assets.zip"
#define GAME_PLUGINS "plugins"

typedef struct Asset {
    char *path;    /* in the archive */
    char *source;  /* a file, or the mounted archive that holds it */
    int64_t entry; /* its index in that archive, or -1 */
    Bytes made;    /* for one that the command made: its contents, which it owns */
} Asset;

typedef struct Packed {
    Path file; /* real */
    OsModule *module;
    TnPluginDesc desc; /* at this ABI's size; its arrays keep their own strides */
} Packed;

typedef struct Pack Pack;

/* A system that a game can be packed for. */
typedef struct Platform {
    const char *name;
    const char *launcher; /* null if `tenon serve` plays it */
    bool is_native;       /* this Tenon runs on it */
    /* Finds the engine and the tools for it, before anything is built. Null if none are needed. */
    TnResult (*find_tools)(Pack *pack, TnError *error);
    /* Stages the launcher, the host, the plugins and their libraries. The data is staged already.
     */
    TnResult (*write)(Pack *pack, TnError *error);
    /* These two are optional. One stages the assets that do not belong in the archive, and the
     * other names the plugin that stands for a stock one. */
    TnResult (*take_assets)(Pack *pack, TnError *error);
    const char *(*name_there)(const char *plugin);
    bool takes_files; /* a page may give it files, which override the archive's */
} Platform;

extern const Platform linux_platform, web_platform, windows_platform;

struct Pack {
    const TnHost *host; /* the command's */
    const TnHost *game; /* that of an engine which has loaded the game, and runs no frame */
    const Platform *platform;
    const char *game_argument, *output;
    const char *sdk;        /* what --sdk gives, or null */
    Texts with;             /* what --with names */
    Path engine;            /* the folder of the platform's libtenon */
    Path parts;             /* the folder with its stock plugins, launcher and licences */
    ARRAY(TnYaml *) layers; /* the game's file, then one document for each --set */
    Path stock;             /* the folder of the stock plugins */

    ARRAY(Asset) assets; /* of two with one path, the later is packed */
    ARRAY(Packed) plugins;
    Texts libraries; /* the files of those that are bundled, as the loader names them */

    Path stage;
    Texts staged; /* paths within the pack */
    bool made_output;
};

/* options.c */
/* `sets` receives KEY=VALUE for each --set and --renderer. */
TnResult options_read(Pack *pack, int32_t count, const char *const *words, Texts *sets,
                      TnError *error);

/* assets.c */
TnResult assets_find(Pack *pack, TnError *error);
/* Adds an asset that is no file, with a copy of the bytes. */
TnResult assets_add_made(Pack *pack, const char *path, Bytes bytes, TnError *error);
bool asset_has_extension(const Asset *asset, const char *extensions);
/* Whether an asset has one of the extensions, which are separated by spaces. */
bool assets_have_extension(const Pack *pack, const char *extensions);
void assets_remove(Pack *pack, uint32_t index);
TnResult assets_write(Pack *pack, TnError *error);
void assets_free(Pack *pack);

/* shaders.c */
/* Adds the baked form of each shader among the assets. */
TnResult shaders_bake(Pack *pack, TnError *error);

/* signs.c */
/* Whether the game may use a stock plugin, by what that declares in support/pack_signs.h. */
bool signs_show_use(const Pack *pack, const Packed *plugin);
/* Whether a YAML file of the game has one of the keys, which spaces separate. */
bool signs_find_scene_key(const Pack *pack, const char *keys);

/* portable.c */
/* Refuses an asset that Windows cannot have, or that only Linux reads. */
TnResult portable_check_names(const Pack *pack, TnError *error);
TnResult portable_check_models(const Pack *pack, TnError *error);
/* Whether the game has an OBJ or Draco model, or --with says that it may be given one. */
bool portable_needs_assimp(const Pack *pack);

/* Whether what a stock plugin loads only on first use goes into the pack. */
static inline bool takes_companions(const Pack *pack, const char *plugin) {
    return strcmp(plugin, "import-model") != 0 || portable_needs_assimp(pack);
}

/* choice.c */
TnResult plugins_choose(Pack *pack, TnError *error);
bool plugins_have(const Pack *pack, const char *name);
/* Whether the config's `without` has the name. */
bool plugins_leave_out(const Pack *pack, const char *name);
/* The name of a stock plugin on the pack's platform, or NULL if it has no work to do there. */
const char *plugins_name_there(const Pack *pack, const char *name);
bool plugins_is_stock(const Pack *pack, const Packed *plugin);
const char *plugins_key_at(const TnPluginDesc *desc, uint32_t index);
/* Loads and pins a module. */
TnResult plugins_open_module(const char *file, OsModule **module, TnError *error);
void plugins_free(Pack *pack);

/* config.c */
/* Whether the game's file or a --set gives the dotted key, or a key below it. */
bool config_gives(const Pack *pack, const char *key);
/* Every --set as one YAML text. */
TnResult config_overrides(const Pack *pack, TextBuilder *text, TnError *error);
/* The image that `window.icon` names, or null. */
const TnImage *config_icon(const Pack *pack);
TnResult config_write(Pack *pack, TnError *error);

/* licences.c */
/* Those of the game, of Tenon, and of what is compiled into the packed plugins. */
TnResult licences_write(Pack *pack, TnError *error);
/* Those of `libraries`, which are this machine's. */
TnResult licences_write_for_libraries(Pack *pack, TnError *error);

/* stage.c */
/* Fails unless the output is absent, empty or an earlier pack. */
TnResult stage_check_output(const Pack *pack, TnError *error);
TnResult stage_open(Pack *pack, TnError *error);
/* Lists a file as the pack's, for the caller to write at `*full`. */
TnResult stage_claim(Pack *pack, const char *path, Path *full, TnError *error);
TnResult stage_write(Pack *pack, const char *path, Bytes bytes, bool executable, TnError *error);
/* Debugging data is most of a module's size. Without the program it stays, and does no harm. */
void stage_strip(const Pack *pack, const char *program, const char *path);
TnResult stage_commit(Pack *pack, TnError *error);
/* Removes whatever is still staged. */
void stage_close(Pack *pack);

#endif
