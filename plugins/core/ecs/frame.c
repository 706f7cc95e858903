#include "frame.h"

#include "float_mode.h"
#include "hook_order.h"
#include "messages.h"
#include "reflect.h"
#include "rollback.h"
#include "run.h"
#include "schedule.h"
#include "systems.h"
#include "tables.h"
#include "types.h"

#include <tenon/time.h>

static TnResult refresh_schedule(Ecs *ecs, TnError *error) {
    if (ecs->schedule_stale) {
        TN_TRY(schedule_stage(ecs, error));
        schedule_commit(ecs);
    }
    return TN_OK;
}

/* With no plugin that decides when they run, the two usual sets always do. */
static bool supply_set(Ecs *ecs, const char *name, int32_t order) {
    if (set_find(ecs, name)) {
        return true;
    }
    Set *set = set_add(ecs, name, order);
    if (set) {
        set->mode = TN_SET_ACTIVE;
    }
    return set;
}

static TnResult build_first_schedule(Ecs *ecs, TnError *error) {
    if (!supply_set(ecs, TN_RUNNING, 0) || !supply_set(ecs, TN_CORE, 1)) {
        return tn_out_of_memory(error);
    }
    ecs->ready = ecs->schedule_stale = true;
    ecs->moment = IN_STARTUP;
    return refresh_schedule(ecs, error);
}

static TnResult start_up(Ecs *ecs, TnError *error) {
    bool fresh = ecs->restores == 0 && tn_host_purpose(ecs->host) == TN_PURPOSE_RUN;
    for (uint32_t i = 0; fresh && i < ecs->schedule.groups.count; i++) {
        run_startup(ecs, ecs->schedule.groups.items[i].set);
    }
    (void)error;
    return TN_OK;
}

/* After start-up, and at the finish, as a hook that failed may have cut a frame short. */
static TnResult leave_the_frame(Ecs *ecs, TnError *error) {
    ecs->moment = BETWEEN_FRAMES;
    (void)error;
    return TN_OK;
}

static TnResult begin_frame(Ecs *ecs, TnError *error) {
    TN_TRY(refresh_schedule(ecs, error));
    messages_begin_frame(ecs);
    ecs->moment = IN_PRESENTATION;
    ecs->dt = (float)tn_time(ecs->host)->delta;
    return TN_OK;
}

static TnResult begin_tick(Ecs *ecs, TnError *error) {
    float_mode_reset();
    ecs->tick++;
    ecs->groups_run = 0;
    ecs->moment = IN_TICK;
    ecs->dt = (float)tn_time(ecs->host)->tick_seconds;
    rollback_begin_tick(ecs);
    messages_begin_tick(ecs);
    (void)error;
    return TN_OK;
}

static TnResult run_fixed(Ecs *ecs, TnError *error) {
    run_stage(ecs, TN_STAGE_FIXED);
    (void)error;
    return TN_OK;
}

static TnResult end_tick(Ecs *ecs, TnError *error) {
    messages_end_tick(ecs);
    ecs->moment = IN_PRESENTATION;
    rollback_end_tick(ecs);
    ecs->dt = (float)tn_time(ecs->host)->delta;
    (void)error;
    return TN_OK;
}

static TnResult run_update(Ecs *ecs, TnError *error) {
    run_stage(ecs, TN_STAGE_UPDATE);
    (void)error;
    return TN_OK;
}

static TnResult run_render(Ecs *ecs, TnError *error) {
    run_stage(ecs, TN_STAGE_RENDER);
    (void)error;
    return TN_OK;
}

static bool mark_block(void *heap, const Part *part, uint64_t *handle) {
    Block *block = heap_block(heap, *handle);
    return block && heap_meet(heap, block) && part->kind == PART_LIST;
}

static void collect_garbage(Ecs *ecs) {
    ecs->heap.pass++;
    ARRAY_EACH(type, ecs->types) {
        type_walk(*type, (Walk){&ecs->heap, PART_ON_HEAP, mark_block, &ecs->heap});
    }
    heap_sweep(&ecs->heap);
}

static TnResult end_frame(Ecs *ecs, TnError *error) {
    messages_end_frame(ecs);
    if (heap_wants_sweep(&ecs->heap) && !ecs->main.commands.count) {
        collect_garbage(ecs);
    }
    tables_tidy(ecs);
    ecs->moment = BETWEEN_FRAMES;
    ecs->dt = (float)tn_time(ecs->host)->tick_seconds;
    (void)error;
    return TN_OK;
}

static TnResult dispose_systems(Ecs *ecs, TnError *error) {
    ecs->ready = false;
    for (uint32_t i = ecs->systems.count; i-- > 0;) {
        system_make_ready(ecs, ecs->systems.items[i], false);
    }
    (void)error;
    return TN_OK;
}

TnResult hook_the_frame(const TnHost *host, TnError *error) {
    static const struct {
        uint32_t moment;
        int32_t order;
        TnHook hook;
    } hooks[] = {
        {TN_AT_READY, TN_READY_SCHEDULE, build_first_schedule},
        {TN_AT_READY, TN_READY_STARTUP, start_up},
        {TN_AT_READY, TN_READY_END, leave_the_frame},
        {TN_AT_GRAPH, 0, write_graph},
        {TN_AT_FRAME_BEGIN, FRAME_BEGIN_WORLD, begin_frame},
        {TN_AT_TICK, TN_TICK_BEGIN, begin_tick},
        {TN_AT_TICK, TN_TICK_SYSTEMS, run_fixed},
        {TN_AT_TICK, TN_TICK_END, end_tick},
        {TN_AT_UPDATE, 0, run_update},
        {TN_AT_RENDER, 0, run_render},
        {TN_AT_FRAME_END, FRAME_END_WORLD, end_frame},
        {TN_AT_FINISH, FINISH_LEAVE_FRAME, leave_the_frame},
        {TN_AT_REPORT, 0, write_report},
        {TN_AT_FINISH, FINISH_DISPOSE_SYSTEMS, dispose_systems},
    };
    for (uint32_t i = 0; i < TN_COUNT(hooks); i++) {
        TN_TRY(tn_host_hook(host, hooks[i].moment, hooks[i].order, hooks[i].hook, error));
    }
    return TN_OK;
}
