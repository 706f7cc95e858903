#include "project.h"

#include "os/module.h"
#include "os/process.h"

/* How sure it is that the game's sources are those of a target. */
typedef enum Claim { NO_CLAIM, NAMED_ALIKE, FOUND_NOWHERE, BUILT_BEFORE } Claim;

static bool exists(Path path) {
    return os_is_file(path.text);
}

static bool is_same_file(const char *path, const char *other) {
    Path real = os_real_path(path);
    return real.text[0] && strcmp(real.text, os_real_path(other).text) == 0;
}

static bool is_named_by_path(const Target *target) {
    return path_has_folder(target->name) || os_has_module_suffix(target->name);
}

bool project_is_stock(const Project *project, const char *module) {
    const char *own_module = tn_host_owner(project->host, project->host->owner).file;
    return *module && *own_module &&
           is_same_file(path_parent(module).text, path_parent(own_module).text);
}

/* An example is rebuilt where Tenon's own build put it, as a second copy would go on shadowing
 * that. */
Path project_output(const Project *project, const Target *target) {
    if (project->is_example && target->found.text[0]) {
        return target->found;
    }
    return path_of("%s/build/%s" OS_MODULE_SUFFIX, project->game.text, target->name);
}

static Path beside_game_file(const Project *project, const Target *target) {
    return path_of("%s/%s" OS_MODULE_SUFFIX, project->game.text, target->name);
}

static Path newer_of(Path first, Path second) {
    OsFileInfo rival = os_file_info(second.text);
    bool wins =
        rival.version && (!exists(first) || rival.modified > os_file_info(first.text).modified);
    return wins ? second : first;
}

Path project_module(const Project *project, const Target *target) {
    Path newest = target->found;
    if (target->is_local) {
        newest = newer_of(newest, beside_game_file(project, target));
    }
    if (target->is_local || target_is_built_here(target)) {
        newest = newer_of(newest, project_output(project, target));
    }
    return newest;
}

uint64_t project_modules_version(const Project *project) {
    uint64_t version = 0;
    ARRAY_EACH(target, project->targets) {
        Path module = project_module(project, target);
        version = (version ^ os_file_info(module.text).version) * TN_FNV_PRIME;
    }
    return version;
}

/* The caller frees it. Null if the game has none. */
static char *read_meson_file(const Project *project) {
    char *text = NULL;
    size_t length;
    Path path = path_join(project->game.text, "meson.build");
    return os_read(path.text, SIZE_MAX, &text, &length, NULL) == TN_OK ? text : NULL;
}

static bool calls_project(const char *line) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    line += strspn(line, byte_order_mark);
    line += strspn(line, " \t");
    if (strncmp(line, "project", strlen("project")) != 0) {
        return false;
    }
    line += strlen("project");
    return line[strspn(line, " ")] == '(';
}

/* A meson.build with no project() belongs to a larger build, as those of the examples do. */
static bool is_meson_project(const Project *project) {
    char *text = read_meson_file(project);
    bool found = false;
    for (const char *line = text; line && *line && !found; line += strspn(line, "\n")) {
        found = calls_project(line);
        line += strcspn(line, "\n");
    }
    free(text);
    return found && os_program_exists("meson");
}

static bool is_named_in_meson_file(const Project *project, const Target *target) {
    char *text = read_meson_file(project);
    bool named = text && strstr(text, path_of("'%s'", target->name).text);
    free(text);
    return named;
}

static bool is_example(const Project *project) {
    Path examples = os_real_path(path_join(project->tenon.text, "../examples").text);
    bool is_checkout = examples.text[0] && exists(path_join(project->tenon.text, "build.ninja"));
    return is_checkout && !project->with_meson &&
           strncmp(project->game.text, examples.text, strlen(examples.text)) == 0;
}

static bool has_namesake_source(const Project *project, const Target *target) {
    return exists(path_of("%s/src/%s.c", project->game.text, target->name));
}

static Claim claim_of(const Project *project, const Target *target) {
    if (is_named_by_path(target)) {
        return NO_CLAIM;
    }
    if (exists(path_of("%s/build/%s" OS_MODULE_SUFFIX, project->game.text, target->name))) {
        return BUILT_BEFORE;
    }
    if (!target->found.text[0]) {
        return FOUND_NOWHERE;
    }
    bool is_like_folder = strcmp(path_name(project->game.text), target->name) == 0;
    return is_like_folder || has_namesake_source(project, target) ? NAMED_ALIKE : NO_CLAIM;
}

/* The last of those with the strongest claim, or null if none has any. */
static Target *likeliest_owner_of_sources(Project *project) {
    Target *best = NULL;
    Claim strongest = NAMED_ALIKE;
    ARRAY_EACH(target, project->targets) {
        Claim claim = claim_of(project, target);
        if (claim >= strongest) {
            strongest = claim;
            best = target;
        }
    }
    return best;
}

static bool take_own_folder(const Project *project, Target *target) {
    Path folder = path_of("%s/src/%s", project->game.text, target->name);
    if (!path_has_folder(target->name) && sources_have_c_file(folder.text, SOURCE_DEPTH)) {
        target->sources = folder;
    }
    return target_is_built_here(target);
}

static void take_all_sources(const Project *project, Target *target) {
    Path src = path_join(project->game.text, "src");
    if (sources_have_c_file(src.text, SOURCE_DEPTH)) {
        target->sources = src;
    } else if (sources_have_c_file(project->game.text, 0)) {
        target->sources = project->game;
    }
}

static void assign_listed_sources(Project *project) {
    Target *best = likeliest_owner_of_sources(project);
    bool in_folders = false;
    ARRAY_EACH(target, project->targets) {
        if (!project->with_meson) {
            in_folders = take_own_folder(project, target) || in_folders;
        } else if (target == best || claim_of(project, target) >= FOUND_NOWHERE) {
            target->sources = project->game;
        }
    }
    if (best && !project->with_meson && !in_folders) {
        take_all_sources(project, best);
    }
}

static bool builds_anything(const Project *project) {
    ARRAY_EACH(target, project->targets) {
        if (target_is_built_here(target)) {
            return true;
        }
    }
    return false;
}

/* A list of choices may name providers that are not installed, so being found nowhere is no sign
 * that a chosen one is the game's own. Its name must be on its sources. */
static void assign_unlisted_sources(Project *project, Target *target) {
    bool is_command = target->mention == AS_COMMAND;
    if (project->with_meson) {
        if (claim_of(project, target) == BUILT_BEFORE || is_named_in_meson_file(project, target)) {
            target->sources = project->game;
        }
    } else if (!take_own_folder(project, target) && !builds_anything(project) &&
               (is_command || has_namesake_source(project, target))) {
        take_all_sources(project, target);
    }
}

static Target target_named(const Project *project, const char *name) {
    Target target = {.found = path_of("%s", tn_host_plugin_file(project->host, name))};
    snprintf(target.name, sizeof target.name, "%s", name);
    target.loaded = os_file_info(target.found.text).version;
    bool is_in_game = is_same_file(target.found.text, beside_game_file(project, &target).text) ||
                      is_same_file(target.found.text, project_output(project, &target).text);
    target.is_local = !is_named_by_path(&target) && (is_in_game || !target.found.text[0]);
    return target;
}

/* A key of plugins holds one name or a list of them. Null past the last. */
static const char *name_at(const TnHost *host, const TnYaml *names, uint32_t index) {
    if (tn_yaml_kind(host, names) == TN_YAML_LIST) {
        const TnYaml *name = tn_yaml_item(host, names, index);
        return name ? tn_yaml_text(host, name) : NULL;
    }
    return index == 0 && *tn_yaml_text(host, names) ? tn_yaml_text(host, names) : NULL;
}

static bool has_target(const Project *project, const char *name) {
    ARRAY_EACH(target, project->targets) {
        if (strcmp(target->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static TnResult add_unlisted(Project *project, Mention mention, const char *prefix,
                             const TnYaml *names, TnError *error) {
    for (uint32_t i = 0; name_at(project->host, names, i); i++) {
        Path name = path_of("%s%s", prefix, name_at(project->host, names, i));
        if (has_target(project, name.text) ||
            project_is_stock(project, tn_host_plugin_file(project->host, name.text))) {
            continue;
        }
        Target target = target_named(project, name.text);
        target.mention = mention;
        if (project->may_build && target.is_local) {
            assign_unlisted_sources(project, &target);
        }
        if (!ARRAY_PUSH(project->targets, target)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

TnResult project_add_chosen(Project *project, TnError *error) {
    const TnHost *host = project->host;
    const TnYaml *providers = tn_config(host, "providers");
    for (uint32_t i = 0; i < tn_yaml_count(host, providers); i++) {
        TN_TRY(add_unlisted(project, CHOSEN, "", tn_yaml_item(host, providers, i), error));
    }
    TN_TRY(add_unlisted(project, CHOSEN, "render-", tn_config(host, "renderer"), error));
    return add_unlisted(project, CHOSEN, "audio-", tn_config(host, "audio"), error);
}

TnResult project_open(Project *project, const TnHost *host, TnError *error) {
    Path library = os_real_path(os_module_holding(host->core->table).text);
    *project = (Project){.host = host,
                         .game = os_real_path(tn_host_game_folder(host)),
                         .tenon = path_parent(library.text),
                         .may_build = *tn_config_file(host) && !tn_config_bool(host, "no_build")};
    const TnYaml *names = tn_config(host, "plugins");
    for (uint32_t i = 0; name_at(host, names, i); i++) {
        if (!ARRAY_PUSH(project->targets, target_named(project, name_at(host, names, i)))) {
            return tn_out_of_memory(error);
        }
    }
    if (project->may_build) {
        project->with_meson = is_meson_project(project);
        project->is_example = is_example(project);
        assign_listed_sources(project);
    }
    TN_TRY(project_add_chosen(project, error));
    return add_unlisted(project, AS_COMMAND, "", tn_config(host, "commands"), error);
}

void project_free(Project *project) {
    ARRAY_FREE(project->targets);
}

void project_each_source(const Project *project, SourceVisitor visit, void *data) {
    if (!builds_anything(project)) {
        return;
    }
    sources_each(project->game.text, visit, data);
    if (project->with_meson) {
        Path plan = path_join(project->game.text, "meson.build");
        visit(data, plan.text, os_file_info(plan.text));
    }
}

static void add_source(void *data, const char *path, OsFileInfo info) {
    (void)path;
    Sources *sources = data;
    sources->version = (sources->version ^ info.version) * TN_FNV_PRIME;
    if (info.modified > sources->modified) {
        sources->modified = info.modified;
    }
}

Sources project_sources(const Project *project) {
    Sources sources = {0};
    project_each_source(project, add_source, &sources);
    return sources;
}
