/* A pack for Windows, made there or on Linux. The stock plugins have their libraries linked in. */
#include "ascii.h"
#include "cross.h"
#include "name_list.h"
#include "pe.h"
#include "resources.h"

#define HOST_LIBRARY "libtenon-1.dll"
#define LAUNCHER "play.exe"
#define STOCK_PLUGINS "tenon/plugins"
#define SUFFIX ".dll"
#define TOOLS "x86_64-w64-mingw32-"

static const char *const flags[] = {"-shared", "-static", "-lm", NULL};

static const unsigned char meson_cross_file[] = {
#include "windows.ini.inc"
    0};

static const Toolchain mingw = {.compiler = TOOLS "gcc-posix",
                                .packages = "g++-mingw-w64-x86-64-posix",
                                .library = HOST_LIBRARY,
                                .suffix = SUFFIX,
                                .built_suffix = SUFFIX,
                                .flags = flags,
                                .meson_cross_file = (const char *)meson_cross_file};

/* The DLLs of Windows 10 that a game may well use, beside the api-ms-win-* sets. */
static const char system_libraries[] =
    "advapi32 avrt bcrypt cfgmgr32 comctl32 comdlg32 crypt32 d2d1 d3d9 d3d11 d3d12 d3dcompiler_47 "
    "dbghelp dinput8 dnsapi dsound dwmapi dwrite dxgi gdi32 gdiplus glu32 hid imm32 iphlpapi "
    "kernel32 mf mfplat mfreadwrite msvcrt mswsock ncrypt normaliz ntdll ole32 oleaut32 opengl32 "
    "powrprof propsys psapi rpcrt4 secur32 setupapi shcore shell32 shlwapi ucrtbase user32 userenv "
    "usp10 uxtheme version winhttp wininet winmm wintrust wldap32 ws2_32 wsock32 xinput1_4 "
    "xinput9_1_0";

static bool is_system_library(const char *library) {
    const char *names = system_libraries, *name;
    for (size_t length = next_name(&names, &name); length; length = next_name(&names, &name)) {
        if (ascii_same_start(library, name, length) && ascii_same(library + length, SUFFIX)) {
            return true;
        }
    }
    return ascii_same_start(library, "api-ms-win-", strlen("api-ms-win-"));
}

typedef struct Needs {
    Pack *pack;
    const char *module;
    TnResult result;
    TnError *error;
} Needs;

static TnResult copy_module(Pack *pack, const char *file, const char *path, TnError *error);

/* Beside the game's plugins, where the system looks for theirs. */
static void copy_library(void *data, const char *name) {
    Needs *needs = data;
    Pack *pack = needs->pack;
    Path path = path_join(GAME_PLUGINS, name);
    bool is_there = is_system_library(name) || ascii_same(name, HOST_LIBRARY) ||
                    texts_have(&pack->staged, path.text);
    if (needs->result != TN_OK || is_there) {
        return;
    }
    Path file = path_join(path_parent(needs->module).text, name);
    if (!file_is_plain(file.text)) {
        file = path_join(tn_host_game_folder(pack->game), name);
    }
    if (path_has_folder(name) || !file_is_plain(file.text)) {
        needs->result = tn_fail(needs->error, TN_FAILED,
                                "%.200s: it needs %.200s, which Windows lacks; link that "
                                "statically, or put it in the game's folder",
                                path_name(needs->module), name);
        return;
    }
    needs->result = texts_add(&pack->libraries, file.text, needs->error);
    if (needs->result == TN_OK) {
        needs->result = copy_module(pack, file.text, path.text, needs->error);
    }
}

static TnResult copy_module(Pack *pack, const char *file, const char *path, TnError *error) {
    char *bytes;
    size_t length;
    TN_TRY(os_read(file, SIZE_MAX, &bytes, &length, error));
    const char *fault = pe_find_fault(bytes, length, length);
    Needs needs = {pack, file, .error = error};
    needs.result = fault ? tn_fail(error, TN_INVALID, "%.800s: %s", file, fault)
                         : stage_write(pack, path, (Bytes){bytes, length}, false, error);
    pe_each_library(bytes, length, copy_library, &needs);
    free(bytes);
    return needs.result;
}

static TnResult copy_ours(Pack *pack, const char *file, const char *folder, TnError *error) {
    Path path = path_join(folder, path_name(file));
    TN_TRY(copy_module(pack, file, path.text, error));
    stage_strip(pack, PATHS_ARE_WINDOWS ? "strip" : TOOLS "strip", path.text);
    return TN_OK;
}

/* What the stock plugin NAME loads only on first use is in the folder NAME beside it. */
static TnResult copy_companions(Pack *pack, const char *name, TnError *error) {
    Path from = path_of("%s/plugins/%s", pack->parts.text, name);
    Texts files = {0};
    TnResult result = os_is_folder(from.text) && takes_companions(pack, name)
                          ? folder_list(from.text, &files, error)
                          : TN_OK;
    for (uint32_t i = 0; result == TN_OK && i < files.count; i++) {
        const char *suffix = strrchr(files.items[i], '.');
        if (suffix && strcmp(suffix, SUFFIX) == 0) {
            result = copy_ours(pack, path_join(from.text, files.items[i]).text,
                               path_join(STOCK_PLUGINS, name).text, error);
        }
    }
    texts_free(&files);
    return result;
}

static TnResult copy_plugins(Pack *pack, Cross *cross, TnError *error) {
    ARRAY_EACH(plugin, pack->plugins) {
        Path file = plugin->file;
        TN_TRY(PATHS_ARE_WINDOWS ? TN_OK : cross_plugin(cross, plugin, &file, error));
        bool is_stock = plugins_is_stock(pack, plugin);
        TN_TRY(copy_ours(pack, file.text, is_stock ? STOCK_PLUGINS : GAME_PLUGINS, error));
        TN_TRY(is_stock ? copy_companions(pack, plugin->desc.name, error) : TN_OK);
    }
    return TN_OK;
}

static TnResult write_launcher(Pack *pack, TnError *error) {
    char *bytes;
    size_t length;
    TN_TRY(os_read(path_join(pack->parts.text, LAUNCHER).text, SIZE_MAX, &bytes, &length, error));
    TextBuilder program = {0};
    builder_add_bytes(&program, bytes, length);
    free(bytes);
    TnResult result =
        resources_add(&program, tn_config_text(pack->game, "name"), config_icon(pack), error);
    if (result == TN_OK) {
        Bytes whole = {builder_text(&program), program.chars.count};
        result = stage_write(pack, LAUNCHER, whole, true, error);
    }
    builder_free(&program);
    return result;
}

static void warn_of_missing_licences(const Pack *pack) {
    ARRAY_EACH(library, pack->libraries) {
        const char *name = path_name(*library);
        Path licence = path_of("licenses/%.*s.txt", (int)strcspn(name, "."), name);
        if (!texts_have(&pack->staged, licence.text)) {
            tn_log(pack->host, TN_LOG_WARNING, "%s: no licence was found; put it in the game's %s",
                   *library, licence.text);
        }
    }
}

static TnResult write_binaries(Pack *pack, TnError *error) {
    TN_TRY(portable_check_names(pack, error));
    TN_TRY(portable_check_models(pack, error));
    TN_TRY(write_launcher(pack, error));
    TN_TRY(copy_ours(pack, path_join(pack->engine.text, HOST_LIBRARY).text, "", error));
    Cross cross;
    TnResult result = cross_open(&cross, pack, &mingw, error);
    result = result == TN_OK ? copy_plugins(pack, &cross, error) : result;
    cross_close(&cross);
    warn_of_missing_licences(pack);
    return result;
}

static TnResult find_tools(Pack *pack, TnError *error) {
    return PATHS_ARE_WINDOWS ? TN_OK : cross_find_engine(pack, &mingw, error);
}

const Platform windows_platform = {"windows", LAUNCHER, PATHS_ARE_WINDOWS, find_tools,
                                   .write = write_binaries};
