/* --sync-test: each tick runs, is rolled back, and runs again with the same input. The world is
 * hashed after every system, so the first difference shows which one keeps state outside it. */
#include "compare.h"
#include "hook_order.h"
#include "replay.h"

#include <inttypes.h>
#include <tenon/time.h>

static void keep_part(void *data, const char *name, uint64_t hash) {
    SyncTest *test = data;
    test->out_of_memory |= !map_put(&test->first_run, tn_hash(name) + test->step, hash);
}

static void compare_part(void *data, const char *name, uint64_t hash) {
    SyncTest *test = data;
    if (!*test->part && map_get(&test->first_run, tn_hash(name) + test->step) != hash) {
        snprintf(test->part, sizeof test->part, "%s", name);
    }
}

/* `system` is null for what happens before the first and after the last. */
static void take_step(void *data, const char *system, uint64_t deferred) {
    TnInstance *self = data;
    SyncTest *test = &self->sync;
    if (test->differs) {
        return;
    }
    test->step++;
    uint64_t sum = deferred + tn_snapshot_hash(self->snapshot,
                                               test->is_again ? compare_part : keep_part, test);
    if (!test->is_again) {
        test->out_of_memory |= !map_put(&test->first_run, test->step, sum);
    } else if (map_get(&test->first_run, test->step) != sum) {
        test->differs = true;
        test->system = tn_name(self->host, system ? system : "");
    }
}

static void keep_input(void *data, const TnTypeDesc *type, const void *message) {
    SyncTest *test = data;
    uint32_t words = type->bytes / sizeof(uint64_t) + 1;
    if (!ARRAY_RESERVE(test->input, test->input.count + 2 + words)) {
        test->out_of_memory = true;
        return;
    }
    uint64_t *entry = test->input.items + test->input.count;
    entry[0] = tn_hash(type->name);
    entry[1] = words;
    memcpy(entry + 2, message, type->bytes);
    test->input.count += 2 + words;
}

static TnResult go_back(TnInstance *self, TnError *error) {
    const KeptWorld *before = &self->sync.before;
    return self->sync.is_again
               ? tn_snapshot_roll_back(self->snapshot, before->items, before->count, error)
               : TN_OK;
}

static TnResult begin_run(TnInstance *self, TnError *error) {
    SyncTest *test = &self->sync;
    test->step = 0;
    if (test->is_again) {
        tn_snapshot_clear_input(self->snapshot);
        const uint64_t *input = test->input.items;
        for (uint64_t at = 0; at < test->input.count; at += 2 + input[at + 1]) {
            tn_post(tn_ecs_world(self->ecs), (TnTypeId){input[at]}, input + at + 2);
        }
    } else {
        test->input.count = 0;
        map_clear(&test->first_run);
        tn_snapshot_each_input(self->snapshot, keep_input, test);
        tn_snapshot_open_from(self->snapshot, tn_ecs_info(self->ecs).tick + 1);
        TN_TRY(world_keep_for_rollback(self->snapshot, &test->before, error));
    }
    tn_snapshot_follow_steps(self->snapshot, take_step, self);
    return TN_OK;
}

static TnResult step_before_systems(TnInstance *self, TnError *error) {
    (void)error;
    take_step(self, NULL, 0);
    return TN_OK;
}

typedef struct Finding {
    const char *part;
    bool is_in_part;
    char line[400];
} Finding;

/* The first difference in the part that differed first, or else the first of all. */
static void find_field(void *data, const TnTypeDesc *type, const char *line) {
    Finding *finding = data;
    bool is_in_part = type && strcmp(type->name, finding->part) == 0;
    if (!*finding->line || (is_in_part && !finding->is_in_part)) {
        finding->is_in_part = is_in_part;
        snprintf(finding->line, sizeof finding->line, ": {%s}", line);
    }
}

/* It is left empty if the worlds cannot be compared. */
static void compare_runs(TnInstance *self, Finding *finding) {
    SyncTest *test = &self->sync;
    KeptWorld *runs[] = {&test->after, &test->before};
    SavedWorld worlds[2] = {0};
    TnError error;
    TnResult result = world_keep(self->snapshot, runs[1], &error);
    for (uint32_t i = 0; i < TN_COUNT(worlds) && result == TN_OK; i++) {
        TnBytes bytes = {runs[i]->items, runs[i]->count};
        result = saved_world_restore(&worlds[i], self->host, bytes, &error);
    }
    if (result == TN_OK) {
        each_difference(&worlds[0], &worlds[1], find_field, finding, &error);
    }
    saved_world_close(&worlds[0]);
    saved_world_close(&worlds[1]);
}

static TnResult fail_out_of_sync(TnInstance *self, TnError *error) {
    const SyncTest *test = &self->sync;
    Finding finding = {.part = test->part};
    compare_runs(self, &finding);
    const char *system = tn_name_text(self->host, test->system);
    return tn_fail(error, TN_FAILED,
                   "--sync-test: tick %" PRIu64 " went differently when it ran again, first in "
                   "%s%.100s%s%s. Look there for a `static`, game->data or a clock, and keep that "
                   "state in a resource",
                   tn_ecs_info(self->ecs).tick, *system ? "the system \"" : "a tick hook", system,
                   *system ? "\"" : "", finding.line);
}

static TnResult end_run(TnInstance *self, TnError *error) {
    SyncTest *test = &self->sync;
    take_step(self, NULL, 0);
    tn_snapshot_follow_steps(self->snapshot, NULL, NULL);
    if (test->out_of_memory) {
        return tn_out_of_memory(error);
    }
    test->is_again = !test->is_again;
    if (test->is_again) {
        tn_time_set_ticks(self->host, tn_time(self->host)->ticks + 1);
        return world_keep(self->snapshot, &test->after, error);
    }
    tn_snapshot_open_from(self->snapshot, tn_ecs_info(self->ecs).tick + 1);
    return test->differs ? fail_out_of_sync(self, error) : TN_OK;
}

TnResult sync_test_setup(TnInstance *self, TnError *error) {
    const TnHost *host = self->host;
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_ROLL_BACK, go_back, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_REPEAT_INPUT, begin_run, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_BEFORE_SYSTEMS, step_before_systems, error));
    return tn_host_hook(host, TN_AT_TICK, TICK_COMPARE_RUNS, end_run, error);
}

void sync_test_free(SyncTest *test) {
    ARRAY_FREE(test->before);
    ARRAY_FREE(test->after);
    ARRAY_FREE(test->input);
    map_free(&test->first_run);
}
