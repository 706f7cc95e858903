#include "cross.h"

#include "../quote.h"
#include "compile.h"
#include "os/environment.h"

/* The script of the checkout that this Tenon was built from, or "". */
static Path dev_script(const Path *tenon) {
    Path sources;
    Path package = path_join(tenon->text, "meson-uninstalled/tenon-uninstalled.pc");
    return find_line(package.text, "srcdir=", &sources) ? path_join(sources.text, "dev")
                                                        : (Path){""};
}

/* In a checkout one command gets both the tools and the engine. */
static TnResult fail_missing(const Pack *pack, const Path *tenon, const char *what,
                             const char *otherwise, TnError *error) {
    Path dev = dev_script(tenon);
    const char *name = pack->platform->name;
    if (!*dev.text || pack->sdk) {
        return tn_fail(error, TN_FAILED, "packing for %s needs %s; %s", name, what, otherwise);
    }
    return tn_fail(error, TN_FAILED, "packing for %s needs %s; this gets it:\n%.700s build %s",
                   name, what, quote_word(dev.text).text, name);
}

static bool take_engine(Pack *pack, const Toolchain *toolchain, const char *folder,
                        const char *within) {
    Path engine = path_join(folder, within);
    if (!os_is_file(path_join(engine.text, toolchain->library).text)) {
        return false;
    }
    pack->engine = os_real_path(engine.text);
    Path installed = path_join(pack->engine.text, "tenon");
    pack->parts = os_is_folder(installed.text) ? installed : pack->engine;
    return true;
}

/* --sdk may name an SDK or a build folder. Without it, the engine is the checkout's. */
TnResult cross_find_engine(Pack *pack, const Toolchain *toolchain, TnError *error) {
    Path tenon = pack->engine;
    Path dev = dev_script(&tenon);
    Path in_checkout = path_of("build/%s", pack->platform->name);
    bool is_found = false;
    if (pack->sdk) {
        is_found = take_engine(pack, toolchain, pack->sdk, "bin") ||
                   take_engine(pack, toolchain, pack->sdk, "");
    } else if (*dev.text) {
        is_found = take_engine(pack, toolchain, path_parent(dev.text).text, in_checkout.text);
    }
    return is_found ? TN_OK
                    : fail_missing(pack, &tenon, "Tenon built for it",
                                   "unpack its SDK, and name that folder with --sdk", error);
}

TnResult cross_open(Cross *cross, const Pack *pack, const Toolchain *toolchain, TnError *error) {
    *cross = (Cross){.pack = pack, .toolchain = toolchain};
    TN_TRY(project_open(&cross->project, pack->game, error));
    Path folder = path_join(os_temporary_folder().text, "tenon-cross-");
    TN_TRY(os_make_unique_folder(&folder, error));
    cross->folder = folder;
    return TN_OK;
}

void cross_close(Cross *cross) {
    if (*cross->folder.text) {
        folder_remove(cross->folder.text);
    }
    project_free(&cross->project);
}

TnResult cross_run(const Cross *cross, Command *command, const char *variable, TnError *error) {
    char *output = NULL;
    OsCommand step = {.variable = variable, .errors = OS_ERRORS_CAPTURED};
    step.words = command_end(command) ? (const char *const *)command->words.items : NULL;
    TnResult result = TN_OK;
    if (!step.words) {
        result = tn_out_of_memory(error);
    } else if (os_run(&step, &output) != 0) {
        result = tn_fail(error, TN_FAILED, "the build for %s failed:\n%.900s",
                         cross->pack->platform->name,
                         output ? compile_skip_to_fault(output) : "its program did not run");
    }
    free(output);
    command_free(command);
    return result;
}

static TnResult compile(const Cross *cross, const Target *target, const char *file,
                        TnError *error) {
    Command command = {0};
    command_add(&command, "%s", cross->toolchain->compiler);
    compile_add_sources(&cross->project, target, &command);
    for (const char *const *flag = cross->toolchain->flags; *flag; flag++) {
        command_add(&command, "%s", *flag);
    }
    command_add(&command, "-o%s", file);
    return cross_run(cross, &command, NULL, error);
}

/* Meson must find the platform's Tenon, and none of this machine's libraries. */
static TnResult set_up_meson(Cross *cross, TnError *error) {
    const char *text = cross->toolchain->meson_cross_file, *engine = cross->pack->engine.text;
    Path cross_file = path_join(cross->folder.text, "cross.ini");
    TN_TRY(os_create(cross_file.text, text, strlen(text), false, error));
    Command command = {0};
    command_add(&command, "meson");
    command_add(&command, "setup");
    command_add(&command, "--cross-file=%s", cross_file.text);
    command_add(&command, "-Dpkg_config_path=");
    command_add(&command, "%s/build", cross->folder.text);
    command_add(&command, "%s", cross->project.game.text);
    Path search = path_of("PKG_CONFIG_LIBDIR=%s/meson-uninstalled" OS_PATH_LIST_SEPARATOR
                          "%s/../lib/pkgconfig",
                          engine, engine);
    cross->is_set_up = true;
    return cross_run(cross, &command, search.text, error);
}

static TnResult run_meson(Cross *cross, const Target *target, Path *file, TnError *error) {
    TN_TRY(cross->is_set_up ? TN_OK : set_up_meson(cross, error));
    Command command = {0};
    command_add(&command, "ninja");
    command_add(&command, "-C%s/build", cross->folder.text);
    command_add(&command, "%s%s", target->name, cross->toolchain->built_suffix);
    *file =
        path_of("%s/build/%s%s", cross->folder.text, target->name, cross->toolchain->built_suffix);
    return cross_run(cross, &command, NULL, error);
}

TnResult cross_find_compiler(const Cross *cross, TnError *error) {
    const Toolchain *toolchain = cross->toolchain;
    if (os_program_exists(toolchain->compiler)) {
        return TN_OK;
    }
    Path install = path_of("this gets it:\nsudo apt-get install %s", toolchain->packages);
    return fail_missing(cross->pack, &cross->project.tenon, toolchain->compiler, install.text,
                        error);
}

static TnResult build(Cross *cross, const Target *target, Path *file, TnError *error) {
    const Toolchain *toolchain = cross->toolchain;
    TN_TRY(cross_find_compiler(cross, error));
    if (cross->project.with_meson) {
        return run_meson(cross, target, file, error);
    }
    *file = path_of("%s/%s%s", cross->folder.text, target->name, toolchain->built_suffix);
    return compile(cross, target, file->text, error);
}

static const Target *target_of(const Cross *cross, const Packed *plugin) {
    Path file = os_real_path(plugin->file.text);
    ARRAY_EACH(target, cross->project.targets) {
        if (target_is_built_here(target) &&
            strcmp(os_real_path(target->found.text).text, file.text) == 0) {
            return target;
        }
    }
    return NULL;
}

bool cross_builds(const Cross *cross, const Packed *plugin) {
    return target_of(cross, plugin) != NULL;
}

TnResult cross_plugin(Cross *cross, const Packed *plugin, Path *file, TnError *error) {
    const Target *target = target_of(cross, plugin);
    if (target) {
        return build(cross, target, file, error);
    }
    const char *own = plugin->file.text;
    int stem = (int)(strlen(own) - (os_has_module_suffix(own) ? strlen(OS_MODULE_SUFFIX) : 0));
    *file = path_of("%.*s%s", stem, own, cross->toolchain->suffix);
    if (plugins_is_stock(cross->pack, plugin)) {
        *file = path_of("%s/plugins/%s", cross->pack->parts.text, path_name(file->text));
    }
    if (!os_is_file(file->text)) {
        return tn_fail(error, TN_FAILED,
                       "%.600s: there is no such file, and the game has no sources of the plugin "
                       "%.100s; build it for %s, and put it there",
                       file->text, plugin->desc.name, cross->pack->platform->name);
    }
    return TN_OK;
}
