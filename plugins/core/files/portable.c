/* Names that work on Linux, and would not on Windows. */
#include "ascii.h"
#include "files.h"
#include "os/file.h"
#include "os/folder.h"
#include "windows_names.h"

#include <tenon/config.h>
#include <tenon/log.h>

/* A check stays quick in a folder that holds far more than a game. */
enum { MOST_DEPTH = 16, MOST_NAMES = 200000 };

typedef struct Walk {
    const TnHost *host;
    const char *folder;
    uint32_t depth, *names;
    Map seen; /* the hashes of this folder's names, in lower case */
} Walk;

static void walk_folder(const Walk *outer, const char *folder);

static bool is_build_folder(const char *path) {
    return strcmp(path_name(path), "build") == 0 || os_is_file(path_join(path, "build.ninja").text);
}

static bool check_name(void *data, const char *name) {
    Walk *walk = data;
    if (name[0] == '.') {
        return true;
    }
    Path path = path_join(walk->folder, name);
    const char *fault = windows_name_fault(name, strlen(name));
    if (!fault && map_get(&walk->seen, ascii_hash(name))) {
        fault = "another name there differs only in letter case, so on Windows they are one";
    }
    if (fault) {
        tn_log(walk->host, TN_LOG_WARNING, "%s: %s; rename it", path.text, fault);
    }
    map_put(&walk->seen, ascii_hash(name), 1);
    if (walk->depth < MOST_DEPTH && os_is_folder(path.text) && !is_build_folder(path.text)) {
        walk_folder(walk, path.text);
    }
    *walk->names += 1;
    return *walk->names < MOST_NAMES;
}

static void walk_folder(const Walk *outer, const char *folder) {
    Walk walk = {outer->host, folder, outer->depth + 1, .names = outer->names};
    os_list(folder, OS_BYTE_ORDER, check_name, &walk, NULL);
    map_free(&walk.seen);
}

/* A game that is one YAML file among others does not own its folder. */
TnResult portable_check(TnInstance *self, TnError *error) {
    (void)error;
    if (strcmp(path_name(tn_config_file(self->host)), "game.yaml") == 0) {
        uint32_t names = 0;
        walk_folder(&(Walk){self->host, .names = &names}, tn_host_game_folder(self->host));
    }
    return TN_OK;
}

TnResult portable_allow_write(TnInstance *self, const char *path, TnError *error) {
    const char *fault = windows_path_fault(path);
    if (fault && PATHS_ARE_WINDOWS) {
        return tn_fail(error, TN_INVALID, "%.600s: %s", path, fault);
    }
    if (fault && !self->warned_of_name) {
        self->warned_of_name = true;
        tn_log(self->host, TN_LOG_WARNING, "%s: a player on Windows could not save this: %s", path,
               fault);
    }
    return TN_OK;
}
