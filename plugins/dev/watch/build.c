#include "build.h"

#include "compile.h"
#include "name_list.h"
#include "os/environment.h"
#include "os/folder.h"
#include "os/module.h"

#ifdef _WIN32
/* The compiler's own libraries go into the plugin, so that it needs no DLL beside it. */
static const char *const system_flags[] = {"-static"};
#define PACKAGES_FROM_LIBRARY "../lib/pkgconfig"
#else
static const char *const system_flags[] = {"-fPIC", "-Wl,-z,defs"};
#define PACKAGES_FROM_LIBRARY "pkgconfig"
#endif

enum { MESON_SET_UP, MESON_CLEAN, MESON_COMPILE, MESON_STEPS };

static Path in_build_folder(const Project *project, const char *name) {
    return path_of("%s/build/%s", project->game.text, name);
}

/* Not every toolchain for Windows has a `cc`. */
static const char *usual_compiler(void) {
    static const char *const names[] = {"cc", "gcc", "clang"};
    for (uint32_t i = 0; i < TN_COUNT(names); i++) {
        if (os_program_exists(names[i])) {
            return names[i];
        }
    }
    return names[0];
}

/* CC may be several words, such as "ccache clang". */
static void add_compiler(Command *command) {
    const char *words = os_variable("CC");
    const char *word = NULL;
    for (size_t length = next_name(&words, &word); length; length = next_name(&words, &word)) {
        command_add(command, "%.*s", (int)length, word);
    }
    if (!command->words.count) {
        command_add(command, "%s", usual_compiler());
    }
}

static Path draft_of(const Project *project, const Target *target) {
    return path_of("%s.new", project_output(project, target).text);
}

static void compile(const Project *project, const Target *target, Command *command) {
    add_compiler(command);
    command_add(command, "-shared");
    command_add(command, "-g");
    for (uint32_t i = 0; i < TN_COUNT(system_flags); i++) {
        command_add(command, "%s", system_flags[i]);
    }
    compile_add_sources(project, target, command);
    command_add(command, "-lm");
    command_add(command, "-o%s", draft_of(project, target).text);
}

/* So that a test which no longer compiles neither slows nor stops a reload. If a plugin is made
 * somewhere else than at the top, none is named, and Ninja builds all. */
static void name_plugins(const Project *project, Command *command) {
    Path plan = in_build_folder(project, "build.ninja");
    Path rest;
    ARRAY_EACH(target, project->targets) {
        Path rule = path_of("build %s" OS_MODULE_SUFFIX ":", target->name);
        if (target_is_built_here(target) && !find_line(plan.text, rule.text, &rest)) {
            return;
        }
    }
    ARRAY_EACH(target, project->targets) {
        if (target_is_built_here(target)) {
            command_add(command, "%s" OS_MODULE_SUFFIX, target->name);
        }
    }
}

/* A build folder that was set up here notes the Tenon that did it. Meson remembers the SDK by its
 * path, and has to be told when that Tenon has moved or another takes over. */
static Path note_of(const Project *project) {
    return in_build_folder(project, "tenon-folder.txt");
}

static bool is_set_up_by_another(const Project *project) {
    Path noted;
    return find_line(note_of(project).text, "", &noted) &&
           strcmp(noted.text, project->tenon.text) != 0;
}

/* So that Meson finds this very Tenon, installed or not. */
static Path package_path(const Project *project) {
    const char *others = os_variable("PKG_CONFIG_PATH");
    return path_of("%s/meson-uninstalled" OS_PATH_LIST_SEPARATOR
                   "%s/" PACKAGES_FROM_LIBRARY OS_PATH_LIST_SEPARATOR "%s",
                   project->tenon.text, project->tenon.text, others ? others : "");
}

/* Meson reads the variable only the first time. Its option takes a list in Python's notation. */
static void add_package_path(const Project *project, Command *command) {
    Path path = package_path(project);
    char list[sizeof path.text * 3] = "";
    char *end = list;
    for (const char *c = path.text; *c; c++) {
        if (*c == OS_PATH_LIST_SEPARATOR[0]) {
            end += sprintf(end, "\",\"");
        } else {
            end += sprintf(end, "%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
        }
    }
    command_add(command, "-Dpkg_config_path=[\"%s\"]", list);
}

static void set_up_meson(Build *build, Command *command) {
    const Project *project = build->project;
    bool exists = os_is_file(in_build_folder(project, "build.ninja").text);
    build->sets_up = !exists || is_set_up_by_another(project);
    /* The source that Ninja would miss may be meson.build itself. */
    if (!build->sets_up && !build->cleans) {
        return;
    }
    command_add(command, "meson");
    command_add(command, "setup");
    command_add(command, "%s/build", project->game.text);
    command_add(command, "%s", project->game.text);
    if (exists) {
        command_add(command, "--reconfigure");
    }
    if (exists && build->sets_up) {
        add_package_path(project, command);
    }
}

static void add_ninja(const Project *project, Command *command) {
    command_add(command, "ninja");
    command_add(command, "-C%s/build", project->game.text);
}

static void plan_meson_step(Build *build, Command *command) {
    const Project *project = build->project;
    if (build->step == MESON_SET_UP) {
        set_up_meson(build, command);
    } else if (build->step == MESON_CLEAN && build->cleans) {
        add_ninja(project, command);
        command_add(command, "-tclean");
    } else if (build->step == MESON_COMPILE) {
        if (build->sets_up) {
            os_replace(note_of(project).text, project->tenon.text, strlen(project->tenon.text),
                       NULL);
        }
        /* Only now is it certain that Ninja will see every change so far. */
        stale_record(project, &build->sources, false);
        add_ninja(project, command);
        name_plugins(project, command);
    }
}

/* Fills the command for the build's step, or leaves it empty if that step has nothing to do. */
static void plan_step(Build *build, Command *command) {
    const Project *project = build->project;
    if (project->with_meson) {
        plan_meson_step(build, command);
    } else if (target_is_built_here(&project->targets.items[build->step])) {
        compile(project, &project->targets.items[build->step], command);
    }
}

static BuildState fail(Build *build, const char *why, const char *advice) {
    snprintf(build->output, sizeof build->output, "%.*s%s", (int)sizeof build->output - 100, why,
             advice);
    return BUILD_FAILED;
}

/* The compiler's drafts take their places only when all have built. */
static BuildState finish(Build *build) {
    const Project *project = build->project;
    ARRAY_EACH(target, project->targets) {
        TnError error;
        bool has_draft = target_is_built_here(target) && !project->with_meson;
        if (has_draft && os_move(draft_of(project, target).text,
                                 project_output(project, target).text, &error) != TN_OK) {
            return fail(build, error.message, "");
        }
    }
    stale_record(project, &build->sources, true);
    return BUILD_SUCCEEDED;
}

static BuildState start_command(Build *build, Command *command) {
    if (!command_end(command)) {
        return fail(build, "out of memory", "");
    }
    Path search = path_of("PKG_CONFIG_PATH=%s", package_path(build->project).text);
    OsCommand step = {.words = (const char *const *)command->words.items,
                      .variable = search.text[0] ? search.text : NULL,
                      .errors = OS_ERRORS_CAPTURED,
                      .in_background = true};
    TnError error;
    if (os_process_start(&build->process, &step, &error) != TN_OK) {
        return fail(build, error.message, "; install it, or name a C compiler in CC");
    }
    return BUILD_RUNNING;
}

static BuildState start_next_step(Build *build) {
    uint32_t steps = build->project->with_meson ? MESON_STEPS : build->project->targets.count;
    while (build->step < steps) {
        Command command = {0};
        plan_step(build, &command);
        build->step++;
        if (command.words.count || command.failed) {
            BuildState state = start_command(build, &command);
            command_free(&command);
            return state;
        }
    }
    return finish(build);
}

BuildState build_begin(Build *build) {
    const Project *project = build->project;
    tn_log(project->host, TN_LOG_INFO, "building %s", project->game.text);
    if (!project->is_example) {
        os_make_folders(path_join(project->game.text, "build").text, OS_ORDINARY, NULL);
    }
    if (!stale_take_fingerprints(project, &build->sources)) {
        return fail(build, "out of memory", "");
    }
    uint64_t ninja_ran = os_file_info(in_build_folder(project, ".ninja_log").text).modified;
    build->cleans =
        project->with_meson && ninja_ran && stale_has_backdated_source(project, ninja_ran);
    build->step = 0;
    return start_next_step(build);
}

static void trim_line_breaks(char *text) {
    for (size_t length = strlen(text); length && text[length - 1] == '\n'; length--) {
        text[length - 1] = 0;
    }
}

BuildState build_poll(Build *build) {
    if (!build->process.id) {
        return BUILD_IDLE;
    }
    if (!os_process_has_ended(&build->process)) {
        return BUILD_RUNNING;
    }
    bool succeeded = build->process.status == 0;
    char *output = os_process_output(&build->process);
    os_process_close(&build->process);
    if (!output) {
        return fail(build, "out of memory", "");
    }
    trim_line_breaks(output);
    if (succeeded && !build->project->with_meson && *output) {
        tn_log(build->project->host, TN_LOG_WARNING, "%s", output);
    }
    BuildState state =
        succeeded ? start_next_step(build) : fail(build, compile_skip_to_fault(output), "");
    free(output);
    return state;
}

void build_free(Build *build) {
    os_process_close(&build->process);
    ARRAY_FREE(build->sources);
}
