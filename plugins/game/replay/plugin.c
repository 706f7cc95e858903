#include "replay.h"

#include <tenon/plugin.h>

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->files = tn_host_lookup(host, TN_FILES);
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->reflect = tn_host_lookup(host, TN_REFLECT);
    self->snapshot = tn_host_lookup(host, TN_SNAPSHOT);
    self->input = tn_host_lookup(host, TN_INPUT);
    const char *record = tn_config_text(host, "record");
    const char *replay = tn_config_text(host, "replay");
    if (*replay && (*tn_config_text(host, "load") || strcmp(record, replay) == 0)) {
        return tn_fail(error, TN_BAD_CONFIG,
                       "--replay goes with neither --load, as a recording holds its own start, nor "
                       "--record of the same file");
    }
    bool runs = tn_host_purpose(host) == TN_PURPOSE_RUN;
    TN_TRY(runs && *replay ? player_setup(self, error) : TN_OK);
    TN_TRY(runs && tn_config_bool(host, "sync_test") ? sync_test_setup(self, error) : TN_OK);
    return runs && *record ? recorder_setup(self, error) : TN_OK;
}

static void teardown(TnInstance *self) {
    recorder_free(&self->recorder);
    player_free(self);
    sync_test_free(&self->sync);
}

static void code_reloaded(TnInstance *self) {
    recorder_stop(self, "code was reloaded");
}

static const TnRegistry registry = {sizeof registry, .commit = code_reloaded};

TN_PLUGIN("replay", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
          .teardown = teardown, .registry = &registry, .config_changed = recorder_note_change,
          TN_NEEDS(TN_NEED(TN_FILES, TnFilesTable, subscribe), TN_NEED(TN_ECS, TnEcsTable, info),
                   TN_NEED(TN_REFLECT, TnReflectTable, type),
                   TN_NEED(TN_SNAPSHOT, TnSnapshotTable, clear_input), TN_OPTIONAL_NEED(TN_INPUT)),
          TN_KEYS({.key = "record",
                   .help = "records the input of every tick to this file",
                   .flag = "record FILE",
                   .kind = TN_CONFIG_TEXT},
                  {.key = "replay",
                   .help = "plays this recording, and fails if the run diverges from it",
                   .flag = "replay FILE",
                   .kind = TN_CONFIG_TEXT},
                  {.key = "sync_test",
                   .initial = "false",
                   .help = "runs each tick twice, and fails if state outside the world changes it",
                   .flag = "sync-test",
                   .kind = TN_CONFIG_BOOL}));
