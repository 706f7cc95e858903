#include "compile.h"

#include "os/folder.h"

bool find_line(const char *path, const char *start, Path *rest) {
    FILE *file = os_open_stream(path, OS_READ);
    if (!file) {
        return false;
    }
    bool found = false;
    Path line;
    while (!found && fgets(line.text, sizeof line.text, file)) {
        found = strncmp(line.text, start, strlen(start)) == 0;
    }
    fclose(file);
    if (found) {
        const char *after = line.text + strlen(start);
        *rest = path_of("%.*s", (int)strcspn(after, "\r\n"), after);
    }
    return found;
}

/* In the sources that a build folder was made from, or under the prefix of an installation. */
static void add_sdk(const Project *project, Command *command) {
    static const char *const places[] = {"../sdk/include", "../include", "../../include"};
    Path package = path_join(project->tenon.text, "meson-uninstalled/tenon-uninstalled.pc");
    Path sources;
    if (find_line(package.text, "srcdir=", &sources) && os_is_folder(sources.text)) {
        command_add(command, "-I%s/sdk/include", sources.text);
        return;
    }
    for (uint32_t i = 0; i < TN_COUNT(places); i++) {
        if (os_is_file(path_of("%s/%s/tenon/plugin.h", project->tenon.text, places[i]).text)) {
            command_add(command, "-I%s/%s", project->tenon.text, places[i]);
            return;
        }
    }
}

typedef struct Compilation {
    const Project *project;
    const Target *target;
    Command *command;
} Compilation;

/* A provider's own folder may lie inside the src/ that the game is built from. */
static void add_c_file(void *data, const char *path, OsFileInfo info) {
    (void)info;
    const Compilation *compilation = data;
    size_t own_length = strlen(compilation->target->sources.text);
    ARRAY_EACH(other, compilation->project->targets) {
        size_t length = strlen(other->sources.text);
        if (length > own_length && strncmp(path, other->sources.text, length) == 0 &&
            path[length] == '/') {
            return;
        }
    }
    command_add(compilation->command, "%s", path);
}

void compile_add_sources(const Project *project, const Target *target, Command *command) {
    static const char *const flags[] = {"-O2", "-Wall", "-fvisibility=hidden", "-ffp-contract=off",
                                        "-fno-math-errno"};
    for (uint32_t i = 0; i < TN_COUNT(flags); i++) {
        command_add(command, "%s", flags[i]);
    }
    add_sdk(project, command);
    command_add(command, "-I%s/src", project->game.text);
    command_add(command, "-I%s/include", project->game.text);
    bool is_at_top = strcmp(target->sources.text, project->game.text) == 0;
    Compilation compilation = {project, target, command};
    sources_each_c_file(target->sources.text, is_at_top ? 0 : SOURCE_DEPTH, add_c_file,
                        &compilation);
}

static const char *next_line(const char *text) {
    const char *end = strchr(text, '\n');
    return end ? end + 1 : text;
}

const char *compile_skip_to_fault(const char *output) {
    const char *failed = strstr(output, "FAILED: ");
    if (failed) {
        return next_line(next_line(failed)); /* the line between them is the command */
    }
    const char *fault = strstr(output, "ERROR: ");
    while (fault && fault > output && fault[-1] != '\n') {
        fault--;
    }
    return fault ? fault : output;
}
