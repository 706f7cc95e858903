/* The worlds that the peers compare. They are kept, so that both sides of a desync can save the
 * same tick. */
#include "net_plugin.h"
#include "save_file.h"

static uint32_t place_of(uint64_t tick) {
    return (uint32_t)(tick / TICKS_PER_CHECK % CHECKS_KEPT);
}

TnResult checks_keep(TnInstance *self, TnError *error) {
    uint64_t tick = world_tick(self);
    if (tick % TICKS_PER_CHECK) {
        return TN_OK;
    }
    Check *check = &self->checks[place_of(tick)];
    check->tick = tick;
    check->hash = tn_snapshot_hash(self->snapshot, NULL, NULL);
    return world_keep(self->snapshot, &check->world, error);
}

const Check *checks_find(const TnInstance *self, uint64_t tick) {
    const Check *check = &self->checks[place_of(tick)];
    return tick && check->tick == tick ? check : NULL;
}

static TnResult write_save(const TnInstance *self, const Check *check, const char *name,
                           TnError *error) {
    if (!check) {
        return tn_fail(error, TN_NOT_FOUND, "that tick's world is no longer kept");
    }
    const char *game = tn_config_text(self->host, "name");
    uint8_t *buffer = malloc(save_file_lead(game) + check->world.count);
    if (!buffer) {
        return tn_out_of_memory(error);
    }
    memcpy(buffer + save_file_lead(game), check->world.items, check->world.count);
    TnBytes save = save_file_seal(buffer, check->world.count, game);
    TnResult result = tn_files_write(self->files, TN_IN_USER, name, save.data, save.length, error);
    free(buffer);
    return result;
}

void checks_report_desync(TnInstance *self, uint64_t tick, uint32_t whose) {
    char guest[32] = "spectator";
    if (whose != NO_PLAYER) {
        snprintf(guest, sizeof guest, "player-%u", whose);
    }
    char name[64];
    snprintf(name, sizeof name, "desync-%s.save", self->hosting ? "host" : guest);
    TnError error;
    bool is_saved = write_save(self, checks_find(self, tick), name, &error) == TN_OK;
    tn_log(self->host, TN_LOG_WARNING,
           "desync: after tick %" PRIu64
           " the world of %s differs from the host's, and is replaced. "
           "%s%s. Compare the two saves with `tenon show A B`, and try --sync-test",
           tick, guest, is_saved ? "This peer's is in " : "No save was written: ",
           is_saved ? tn_files_describe(self->files, TN_IN_USER, name).text : error.message);
    self->desyncs++;
    match_announce(self, TN_NET_DESYNC);
}

void checks_free(TnInstance *self) {
    for (uint32_t i = 0; i < CHECKS_KEPT; i++) {
        ARRAY_FREE(self->checks[i].world);
        self->checks[i].tick = 0;
    }
}
