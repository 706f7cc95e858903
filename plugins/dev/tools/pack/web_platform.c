/* The steps of packing for the web. */
#include "web.h"

static const char *const flags[] = {"-r", "-msimd128", NULL};

static const unsigned char meson_cross_file[] = {
#include "web.ini.inc"
    0};

/* To Meson a module for Emscripten is a shared object, like one for Linux. */
static const Toolchain emscripten = {.compiler = "emcc",
                                     .packages = "emscripten",
                                     .library = "libtenon" OS_MODULE_SUFFIX,
                                     .suffix = ".wasm",
                                     .built_suffix = OS_MODULE_SUFFIX,
                                     .flags = flags,
                                     .meson_cross_file = (const char *)meson_cross_file};

static TnResult stage_program(Pack *pack, const Cross *cross, TnError *error) {
    char *bytes;
    size_t length;
    TN_TRY(os_read(path_join(cross->folder.text, PROGRAM).text, SIZE_MAX, &bytes, &length, error));
    TnResult result = stage_write(pack, PROGRAM, (Bytes){bytes, length}, false, error);
    free(bytes);
    return result;
}

static TnResult link_and_write(Pack *pack, Cross *cross, TnError *error) {
    uint32_t extras = 0;
    TN_TRY(web_extras_choose(cross, &extras, error));
    TN_TRY(web_link(cross, extras, error));
    TN_TRY(stage_program(pack, cross, error));
    return web_page_write(pack, path_join(cross->folder.text, "tenon.js").text, error);
}

static TnResult write_program(Pack *pack, TnError *error) {
    TN_TRY(portable_check_models(pack, error));
    Cross cross;
    TnResult result = cross_open(&cross, pack, &emscripten, error);
    result = result == TN_OK ? link_and_write(pack, &cross, error) : result;
    cross_close(&cross);
    return result;
}

static TnResult find_tools(Pack *pack, TnError *error) {
    return cross_find_engine(pack, &emscripten, error);
}

const Platform web_platform = {.name = "web",
                               .takes_files = true,
                               .find_tools = find_tools,
                               .take_assets = web_page_take_own,
                               .write = write_program,
                               .name_there = web_plugin_name};
