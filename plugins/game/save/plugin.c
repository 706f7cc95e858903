/* Writing and loading saves, on request, at start-up and at exit; and listing and deleting them. */
#include "hook_order.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/folder.h"
#include "save_file.h"

#include <stdlib.h>
#include <tenon/ecs.h>
#include <tenon/log.h>
#include <tenon/plugin.h>
#include <tenon/save.h>
#include <tenon/snapshot.h>

struct TnInstance {
    const TnHost *host;
    const TnFiles *files;
    const TnEcs *ecs;
    const TnSnapshot *snapshot;
};

static TnResult write_world(TnInstance *self, uint32_t in, const char *path, TnError *error) {
    const char *game = tn_config_text(self->host, "name");
    uint64_t length = tn_snapshot_write(self->snapshot, NULL, 0);
    uint8_t *buffer = malloc(save_file_lead(game) + length);
    if (!buffer) {
        return tn_out_of_memory(error);
    }
    tn_snapshot_write(self->snapshot, buffer + save_file_lead(game), length);
    TnBytes save = save_file_seal(buffer, length, game);
    TnResult result = tn_files_write(self->files, in, path, save.data, save.length, error);
    free(buffer);
    return result;
}

/* A higher status is one that the game chose, to say something of its own. */
static bool run_has_failed(const TnInstance *self) {
    int32_t status = tn_host_status(self->host);
    return status == 1 || status == 2;
}

/* A failed run may hold half a tick, so its world must neither replace a good save nor pass for
 * one. A system's fault ends the run only after the frame, in which the game may still ask to save.
 */
static TnResult write_save(TnInstance *self, uint32_t in, const char *path, TnError *error) {
    if (!run_has_failed(self)) {
        return write_world(self, in, path, error);
    }
    Path aside = path_of("%s.failed", path);
    TN_TRY(write_world(self, in, aside.text, error));
    return tn_fail(error, TN_FAILED, "%s: not written, as the run has failed; its world is in %s",
                   tn_files_describe(self->files, in, path).text, path_name(aside.text));
}

static TnResult restore(TnInstance *self, const char *shown, TnBytes bytes, TnError *error) {
    SaveFile save = {0};
    TN_TRY(save_file_open(bytes, &save, error));
    const char *game = tn_config_text(self->host, "name");
    if (save.game && strcmp(save.game, game) != 0) {
        tn_log(self->host, TN_LOG_WARNING,
               "%s: this is a save of the game \"%s\", not of \"%s\"; if they are the same game, "
               "keep one `name` in its game.yaml",
               shown, save.game, game);
    }
    return tn_snapshot_restore(self->snapshot, save.snapshot.data, save.snapshot.length, error);
}

static TnResult load_save(TnInstance *self, uint32_t in, const char *path, TnError *error) {
    TnBytes bytes;
    TnError problem;
    TN_TRY(tn_files_read(self->files, in, path, &bytes, error));
    TnPath shown = tn_files_describe(self->files, in, path);
    TnResult result = restore(self, shown.text, bytes, &problem);
    tn_files_free(self->files, bytes);
    return result == TN_OK ? TN_OK : tn_fail(error, result, "%s: %s", shown.text, problem.message);
}

/* Only the first bytes are read, so a long list is quick. A damaged save is still a save. */
static bool begins_as_a_save(const char *system_path) {
    uint8_t start[64];
    OsFile file;
    if (os_file_open(system_path, &file, NULL) != TN_OK) {
        return false;
    }
    uint64_t length = os_file_read_at(&file, 0, start, sizeof start);
    os_file_close(&file);
    return is_save_file((TnBytes){start, length});
}

/* `files` describes a path that leads nowhere by repeating it, and that must not be opened. */
static TnResult locate(TnInstance *self, const char *path, TnPath *normal, TnPath *system,
                       TnError *error) {
    TN_TRY(tn_files_normalize(self->files, NULL, path, normal, error));
    *system = tn_files_describe(self->files, TN_IN_USER, normal->text);
    return strcmp(system->text, normal->text) != 0
               ? TN_OK
               : tn_fail(error, TN_FAILED, "%s: the player has no folder; set HOME", path);
}

typedef struct Listing {
    Path folder, system_folder;
    TnSaveVisitor visit;
    void *data;
} Listing;

static bool visit_if_a_save(void *data, const char *name) {
    const Listing *listing = data;
    Path system = path_join(listing->system_folder.text, name);
    /* Hidden files are the drafts of writes under way. */
    if (*name == '.' || !begins_as_a_save(system.text)) {
        return true;
    }
    OsFileInfo file = os_file_info(system.text);
    Path path = path_of("%s%s", listing->folder.text, name);
    TnSaveInfo info = {.size = sizeof info,
                       .path = path.text,
                       .bytes = file.length,
                       .written = (int64_t)(file.modified / OS_SECOND)};
    listing->visit(listing->data, &info);
    return true;
}

static TnResult list_saves(TnInstance *self, const char *folder, TnSaveVisitor visit, void *data,
                           TnError *error) {
    /* The top folder has no path of its own, so a file in it is located instead. */
    Path inside = folder && *folder ? path_of("%s/_", folder) : path_of("_");
    TnPath normal, system;
    TN_TRY(locate(self, inside.text, &normal, &system, error));
    Listing listing = {path_of("%.*s", (int)strlen(normal.text) - 1, normal.text),
                       path_parent(system.text), visit, data};
    if (!visit || !os_is_folder(listing.system_folder.text)) {
        return TN_OK;
    }
    return os_list(listing.system_folder.text, OS_NATURAL_ORDER, visit_if_a_save, &listing, error);
}

static TnResult delete_save(TnInstance *self, const char *path, TnError *error) {
    TnPath normal, system;
    TN_TRY(locate(self, path ? path : "", &normal, &system, error));
    if (os_file_info(system.text).kind == OS_NO_FILE) {
        return tn_fail(error, TN_NOT_FOUND, "%s: no such save", system.text);
    }
    if (!begins_as_a_save(system.text)) {
        return tn_fail(error, TN_INVALID, "%s: not deleted, as it is no save", system.text);
    }
    if (*tn_config_text(self->host, "replay") || os_delete(system.text)) {
        return TN_OK;
    }
    return tn_fail(error, TN_FAILED, "%s: it cannot be deleted; check its folder's permissions",
                   system.text);
}

static TnResult load_at_start(TnInstance *self, TnError *error) {
    const char *path = tn_config_text(self->host, "load");
    return *path ? load_save(self, TN_IN_SYSTEM, path, error) : TN_OK;
}

static TnResult save_at_exit(TnInstance *self, TnError *error) {
    const char *path = tn_config_text(self->host, "save");
    if (!*path || tn_host_purpose(self->host) != TN_PURPOSE_RUN) {
        return TN_OK;
    }
    /* A pipe has nothing to lose, and a replay's save is made to look at where it failed. */
    OsFileKind there = os_file_info(path).kind;
    bool is_new_save_of_replay = there == OS_NO_FILE && *tn_config_text(self->host, "replay");
    return there == OS_SPECIAL_FILE || is_new_save_of_replay
               ? write_world(self, TN_IN_SYSTEM, path, error)
               : write_save(self, TN_IN_SYSTEM, path, error);
}

static void carry_out(TnInstance *self, const TnWorld *world, TnSaveRequest request) {
    const char *path = tn_name_text(self->host, request.file);
    TnError error;
    TnResult result = (request.load ? load_save : write_save)(self, TN_IN_USER, path, &error);
    if (result != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
    TN_POST(world, TnSaveResult, request.file, request.load, result == TN_OK);
}

static TnResult answer_requests(TnInstance *self, TnError *error) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    uint32_t count;
    const TnSaveRequest *requests = TN_MESSAGES(world, TnSaveRequest, &count);
    /* A replay must not write over what the player has saved since. */
    for (uint32_t i = 0; i < count && !*tn_config_text(self->host, "replay"); i++) {
        carry_out(self, world, requests[i]);
    }
    (void)error;
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->files = tn_host_lookup(host, TN_FILES);
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->snapshot = tn_host_lookup(host, TN_SNAPSHOT);
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnSaveRequest), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnSaveResult), error));
    TN_TRY(tn_host_hook(host, TN_AT_READY, TN_READY_LOAD, load_at_start, error));
    TN_TRY(tn_host_hook(host, TN_AT_FRAME_END, 0, answer_requests, error));
    return tn_host_hook(host, TN_AT_FINISH, FINISH_SAVE, save_at_exit, error);
}

static const TnSaveTable table = {.size = sizeof table,
                                  .write = write_save,
                                  .load = load_save,
                                  .list = list_saves,
                                  .remove = delete_save};

TN_PLUGIN("save", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
          TN_NEEDS(TN_NEED(TN_FILES, TnFilesTable, write), TN_NEED(TN_ECS, TnEcsTable, world),
                   TN_NEED(TN_SNAPSHOT, TnSnapshotTable, restore)),
          TN_PROVIDES(TN_PROVIDE(TN_SAVE, &table)),
          TN_KEYS({.key = "save",
                   .help = "saves the game to this file at exit",
                   .flag = "save FILE",
                   .kind = TN_CONFIG_TEXT},
                  {.key = "load",
                   .help = "starts from this save",
                   .flag = "load FILE",
                   .kind = TN_CONFIG_TEXT}));
