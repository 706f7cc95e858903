#include "run.h"

#include "audit.h"
#include "commands.h"
#include "float_mode.h"
#include "lanes.h"
#include "messages.h"
#include "provisional.h"
#include "query.h"
#include "tables.h"

#include <tenon/time.h>

/* Below this, handing a wave to the pool costs more than it saves. */
enum { WORTH_THE_POOL_NANOSECONDS = 30000 };

/* Reading the clock costs more than a small system does, so only some runs are timed. */
enum { RUNS_PER_SAMPLE = 32 };

static bool condition_holds(Ecs *ecs, System *system) {
    if (system->has_while) {
        const char *resource = system->terms[system->term_count - 1].type->resource.data;
        /* The low bytes of a number come first. */
        if (memcmp(resource + system->while_offset, &system->desc.while_value,
                   system->while_bytes) != 0) {
            return false;
        }
    }
    if (!system->desc.condition) {
        return true;
    }
    if (!lanes_reserve(ecs, system, 1)) {
        return false;
    }
    View *lane = system->lanes.items[0];
    /* With no stamp, what a condition spawns is never taken for another entity. */
    lane->next_provisional = PROVISIONAL_MARK;
    tn_host_enter(ecs->host, system->owner, system->desc.name);
    bool holds = system->desc.condition(system->instance, &lane->world);
    tn_host_leave(ecs->host);
    float_mode_reset();
    query_close(lane, (TnQuery){1});
    /* A condition only asks. */
    lane->commands.count = lane->spawned.count = 0;
    return holds;
}

static inline void prepare(Ecs *ecs, System *system) {
    if ((system->has_while || system->desc.condition) && !condition_holds(ecs, system)) {
        system->lane_count = 0;
        return;
    }
    system->runs++;
    for (uint32_t i = 0; system->uses_messages && i < system->term_count; i++) {
        if (term_receives(&system->terms[i])) {
            messages_advance(system, &system->terms[i]);
        }
    }
    lanes_plan(ecs, system);
}

static inline void run_here(Ecs *ecs, System *system) {
    bool timed = ecs->time_every_run || system->runs % RUNS_PER_SAMPLE == 1;
    uint64_t start = timed ? tn_time_now(ecs->host) : 0;
    for (uint32_t i = 0; i < system->lane_count; i++) {
        lane_run(system->lanes.items[i]);
    }
    if (timed) {
        system->nanoseconds = tn_time_now(ecs->host) - start;
    }
}

static void run_task(void *data, uint32_t item, uint32_t worker) {
    const Ecs *ecs = data;
    View *lane = ecs->tasks.items[item];
    float_mode_reset();
    uint64_t start = tn_time_now(ecs->host);
    lane_run(lane);
    lane->nanoseconds = tn_time_now(ecs->host) - start;
    (void)worker;
}

static bool is_pinned(const System *system) {
    return system->desc.flags & TN_SYSTEM_MAIN_THREAD;
}

static void run_on_pool(Ecs *ecs, System *const *systems, uint32_t count) {
    ecs->tasks.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t lane = 0; !is_pinned(systems[i]) && lane < systems[i]->lane_count; lane++) {
            systems[i]->nanoseconds = 0;
            ecs->tasks.items[ecs->tasks.count++] = systems[i]->lanes.items[lane];
        }
    }
    TnJobDesc desc = {sizeof desc, 0, "systems", run_task, ecs, ecs->tasks.count, 0};
    ecs->wave = desc.count ? tn_jobs_submit(ecs->jobs, &desc) : (TnJob){0};
    for (uint32_t i = 0; i < count; i++) {
        if (is_pinned(systems[i])) {
            run_here(ecs, systems[i]);
        }
    }
    await_the_wave(ecs);
    ecs->wave.id = 0;
    ARRAY_EACH(lane, ecs->tasks) {
        (*lane)->system->nanoseconds += (*lane)->nanoseconds;
    }
}

static void merge_messages(Ecs *ecs, const System *system) {
    for (uint32_t lane = 0; lane < system->lane_count; lane++) {
        Store *outboxes = system->lanes.items[lane]->outboxes;
        for (uint32_t i = 0; i < system->term_count; i++) {
            message_send(ecs, system, system->terms[i].type, outboxes[i].data, outboxes[i].count);
            outboxes[i].count = 0;
        }
    }
}

/* Returns whether it left commands. */
static inline bool finish(Ecs *ecs, const System *system) {
    if (system->uses_messages) {
        merge_messages(ecs, system);
    }
    uint32_t words = 0;
    for (uint32_t lane = 0; lane < system->lane_count; lane++) {
        words |= system->lanes.items[lane]->commands.count;
    }
    return words != 0;
}

static void run_audited(Ecs *ecs, System *system) {
    audit_begin(ecs);
    run_here(ecs, system);
    audit_end(ecs, system);
}

/* Returns whether any system left commands. */
static inline bool run_wave(Ecs *ecs, System *const *systems, uint32_t count) {
    uint32_t lanes = 0;
    uint64_t cost = 0;
    for (uint32_t i = 0; i < count; i++) {
        System *system = systems[i];
        prepare(ecs, system);
        lanes += system->lane_count;
        /* One that has never run may be slow. */
        uint64_t expected = system->runs > 1 ? system->nanoseconds : WORTH_THE_POOL_NANOSECONDS;
        cost += system->lane_count ? expected : 0;
    }
    if (lanes > 1 && cost >= WORTH_THE_POOL_NANOSECONDS && ecs->thread_count > 1 &&
        !ecs->debug_access && ARRAY_RESERVE(ecs->tasks, lanes)) {
        run_on_pool(ecs, systems, count);
    } else if (ecs->debug_access) {
        for (uint32_t i = 0; i < count; i++) {
            run_audited(ecs, systems[i]);
        }
    } else {
        for (uint32_t i = 0; i < count; i++) {
            run_here(ecs, systems[i]);
        }
    }
    bool commanded = false;
    for (uint32_t i = 0; i < count; i++) {
        commanded |= finish(ecs, systems[i]);
    }
    return commanded;
}

/* The same, one system after another. Those of a wave cannot tell the difference. */
static bool run_wave_in_steps(Ecs *ecs, System *const *systems, uint32_t count) {
    bool commanded = false;
    for (uint32_t i = 0; i < count; i++) {
        prepare(ecs, systems[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        (ecs->debug_access ? run_audited : run_here)(ecs, systems[i]);
        commanded |= finish(ecs, systems[i]);
        show_step(ecs, systems[i]);
    }
    return commanded;
}

static void run_exclusive(Ecs *ecs, System *system) {
    View *view = &ecs->main;
    System *outer = view->system; /* a state's start-up systems run inside the one that starts it */
    uint32_t open_queries = view->open_queries;
    prepare(ecs, system);
    view->system = system;
    view->deferring += system->matches_entities;
    ecs->table_walks += system->matches_entities;
    run_here(ecs, system);
    ecs->table_walks -= system->matches_entities;
    view->deferring -= system->matches_entities;
    query_close(view, (TnQuery){open_queries + 1});
    view->system = outer;
    show_step(ecs, system);
}

static void run_waves(Ecs *ecs, const Group *group) {
    Underway outer = ecs->underway; /* a hook at a sync point may start a set */
    ecs->underway = (Underway){group, next_first_stamp(ecs), false};
    bool commanded = false;
    uint32_t first = 0;
    /* A system on the main thread may reach the main view through another plugin. */
    ecs->main.deferring++;
    ARRAY_EACH(end, group->wave_ends) {
        INVARIANT(first < *end && *end <= group->by_wave.count);
        System *const *wave = group->by_wave.items + first;
        commanded |= ecs->step_visitor ? run_wave_in_steps(ecs, wave, *end - first)
                                       : run_wave(ecs, wave, *end - first);
        first = *end;
    }
    ecs->main.deferring--;
    if (commanded) {
        commands_sync(ecs);
    }
    commands_flush(ecs);
    ecs->underway = outer;
}

static void run_group(Ecs *ecs, const Group *group) {
    float_mode_reset();
    tables_sort(ecs);
    if (is_exclusive(group->systems.items[0])) {
        INVARIANT(group->systems.count == 1);
        run_exclusive(ecs, group->systems.items[0]);
    } else {
        run_waves(ecs, group);
    }
}

void run_stage(Ecs *ecs, uint32_t stage) {
    ARRAY_EACH(group, ecs->schedule.groups) {
        if (group->stage == stage && group->set->mode == TN_SET_ACTIVE) {
            run_group(ecs, group);
        }
    }
}

void run_startup(Ecs *ecs, Set *set) {
    if (set->started || set->mode == TN_SET_DISPOSED) {
        return;
    }
    set->started = true;
    ARRAY_EACH(group, ecs->schedule.groups) {
        if (group->stage == TN_STAGE_STARTUP && group->set == set) {
            run_group(ecs, group);
        }
    }
}
