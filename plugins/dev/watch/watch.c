/* --watch: rebuilds and reloads what changes, and carries the world over a fault. */
#include "watch.h"

#include "hook_order.h"
#include "pack_signs.h"
#include "prepare.h"
#include "resume.h"

static TnResult begin_frame(TnInstance *self, TnError *error) {
    (void)error;
    uint64_t now = tn_time_now(self->host);
    self->watchdog.frames++;
    self->frame_has_error = false;
    if (now >= self->snapshot_due) {
        world_keep(self);
    }
    code_poll(self, now);
    data_poll(self, now);
    return TN_OK;
}

/* A game that quits with a status of its own, and logs no error, means to end. So does a replay
 * that diverges, and its recording still holds the world. */
static TnResult finish(TnInstance *self, TnError *error) {
    (void)error;
    watchdog_stop(&self->watchdog);
    bool has_failed = tn_host_status(self->host) != 0 && self->frame_has_error;
    if (has_failed && resume_is_armed() && !*tn_config_text(self->host, "replay")) {
        data_list_files(self);
        resume_after_shutdown();
    }
    return TN_OK;
}

static void observe(TnInstance *self, TnOwner owner, const char *work) {
    activity_observe(&self->activity, owner, work);
}

static void config_changed(TnInstance *self, const char *key) {
    bool is_choice =
        strcmp(key, "providers") == 0 || strcmp(key, "renderer") == 0 || strcmp(key, "audio") == 0;
    if (self->host && is_choice) {
        code_follow_choices(self);
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    if (!tn_config_bool(host, "watch") || tn_host_purpose(host) != TN_PURPOSE_RUN) {
        return TN_OK;
    }
    TN_TRY(activity_open(&self->activity, &self->code.project, error));
    self->host = host;
    self->files = tn_host_lookup(host, TN_FILES);
    self->snapshot = tn_host_lookup(host, TN_SNAPSHOT);
    self->draw = tn_host_lookup(host, TN_DRAW);
    data_begin(self);
    TN_TRY(code_begin(self, error));
    TN_TRY(tn_log_add_sink(host, problems_hear, error));
    TN_TRY(tn_host_observe(host, observe, error));
    /* After a save that --load names, which is older. */
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_RESUME_WATCHED_WORLD, world_resume, error));
    TN_TRY(tn_host_hook(host, TN_AT_FRAME_BEGIN, FRAME_BEGIN_WATCH_FILES, begin_frame, error));
    TN_TRY(tn_host_hook(host, TN_AT_UPDATE, UPDATE_SHOW_BUILD_PROBLEMS, problems_draw, error));
    TN_TRY(tn_host_hook(host, TN_AT_FINISH, FINISH_RESTART_WATCHED_GAME, finish, error));
    /* Not in `start`, since the game's own `setup` comes before that, and may loop too. */
    return watchdog_start(self, error);
}

static void teardown(TnInstance *self) {
    if (self->host) {
        watchdog_stop(&self->watchdog);
        activity_free(&self->activity);
        code_free(&self->code);
        data_free(&self->data);
        ARRAY_FREE(self->snapshot_bytes);
    }
}

NOT_PACKED;

TN_PLUGIN("watch", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
          .teardown = teardown, .config_changed = config_changed,
          TN_NEEDS(TN_OPTIONAL_NEED(TN_FILES), TN_OPTIONAL_NEED(TN_SNAPSHOT),
                   TN_OPTIONAL_NEED(TN_DRAW)),
          TN_KEYS({"watch", "false", "rebuilds and reloads code, assets and config as they change",
                   "watch", .kind = TN_CONFIG_BOOL},
                  {"no_build", "false", "never builds the game, and uses its plugins as they are",
                   "no-build", .kind = TN_CONFIG_BOOL}),
          TN_COMMANDS({"build", "", "builds the game if its sources changed", prepare_game}));
