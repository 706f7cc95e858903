#include "lanes.h"

#include "float_mode.h"
#include "provisional.h"
#include "query.h"
#include "switches.h"
#include "view.h"

enum { LEAST_ROWS_PER_LANE = 64 };

static View *make_lane(Ecs *ecs, System *system) {
    View *lane = calloc(1, sizeof *lane);
    if (!lane) {
        return NULL;
    }
    view_init(lane, ecs, system);
    lane->index = system->lanes.count;
    lane->outboxes = calloc((size_t)system->term_count + 1, sizeof *lane->outboxes);
    lane->term_data = calloc((size_t)system->term_count + 1, sizeof *lane->term_data);
    if (!lane->outboxes || !lane->term_data || !ARRAY_PUSH(system->lanes, lane)) {
        view_free(lane);
        free(lane);
        return NULL;
    }
    lane->batch = view_batch(lane);
    lane->batch.term_count = system->term_count;
    lane->batch.term_types = system->term_types;
    lane->batch.term_access = system->term_access;
    lane->batch.term_data = lane->term_data;
    if (system->desc.flags & TN_SYSTEM_EXCLUSIVE) {
        lane->batch.world = &ecs->main.world;
    }
    return lane;
}

bool lanes_reserve(Ecs *ecs, System *system, uint32_t count) {
    while (system->lanes.count < count) {
        if (!make_lane(ecs, system)) {
            fault_out_of_memory(ecs);
            return false;
        }
    }
    return true;
}

static void match_tables(Ecs *ecs, System *system) {
    bool simulates = is_simulation_stage(system->desc.stage);
    system->tables.count = 0;
    system->tables_version = ecs->tables_version;
    const TableList *candidates = terms_candidates(ecs, system->terms, system->term_count);
    ARRAY_EACH(table, *candidates) {
        if (!(simulates && (*table)->space == PRESENTATION) &&
            terms_match(system->terms, system->term_count, *table) &&
            !ARRAY_PUSH(system->tables, *table)) {
            fault_out_of_memory(ecs);
        }
    }
}

void lanes_plan(Ecs *ecs, System *system) {
    uint32_t count = 1;
    if (system->matches_entities) {
        if (system->tables_version != ecs->tables_version) {
            match_tables(ecs, system);
        }
        uint32_t rows = 0;
        ARRAY_EACH(table, system->tables) {
            rows += (*table)->count;
        }
        system->rows_per_lane = rows;
        count = rows != 0;
        if (rows > LEAST_ROWS_PER_LANE &&
            (system->desc.flags & (TN_SYSTEM_SPLIT | TN_SYSTEM_EXCLUSIVE)) == TN_SYSTEM_SPLIT) {
            /* Whole multiples, so that two lanes seldom share a cache line. */
            uint32_t share = MOST_LANES * LEAST_ROWS_PER_LANE;
            system->rows_per_lane = (rows + share - 1) / share * LEAST_ROWS_PER_LANE;
            count = (rows + system->rows_per_lane - 1) / system->rows_per_lane;
        }
    }
    INVARIANT(count <= MOST_LANES);
    system->lane_count =
        count <= system->lanes.count || lanes_reserve(ecs, system, count) ? count : 0;
}

static inline void run_batch(View *lane) {
    const System *system = lane->system;
    system->desc.run(system->instance, &lane->batch);
    if (lane->open_queries) {
        query_close(lane, (TnQuery){1});
    }
}

static inline void call(View *lane, const Table *table, uint32_t first, uint32_t count) {
    batch_show(&lane->batch, lane->term_data, lane->system->terms, table, first, count);
    run_batch(lane);
}

static void call_for_runs(View *lane, const Table *table, uint32_t row, uint32_t end) {
    while (
        switches_show_run(&lane->batch, lane->term_data, lane->system->terms, table, &row, end)) {
        run_batch(lane);
    }
}

static inline void call_for_rows(View *lane) {
    const System *system = lane->system;
    uint32_t skipped = lane->index * system->rows_per_lane;
    uint32_t left = system->rows_per_lane;
    for (uint32_t i = 0; left && i < system->tables.count; i++) {
        const Table *table = system->tables.items[i];
        if (skipped >= table->count) {
            skipped -= table->count;
            continue;
        }
        uint32_t count = table->count - skipped < left ? table->count - skipped : left;
        if (system->has_switches) {
            call_for_runs(lane, table, skipped, skipped + count);
        } else {
            call(lane, table, skipped, count);
        }
        left -= count;
        skipped = 0;
    }
}

void lane_run(View *lane) {
    const Ecs *ecs = lane->ecs;
    const System *system = lane->system;
    INVARIANT(lane->index < system->lane_count && lane->deferring == 1);
    INVARIANT(lane->commands.count == 0 && lane->spawned.count == 0);
    INVARIANT(!system->matches_entities || system->tables_version == ecs->tables_version);
    lane->batch.tick = ecs->tick;
    lane->batch.dt = ecs->dt;
    lane->next_provisional = first_provisional_id(ecs, system->position, lane->index);
    tn_host_enter(ecs->host, system->owner, system->desc.name);
    if (system->matches_entities) {
        call_for_rows(lane);
    } else {
        call(lane, NULL, 0, 0);
    }
    tn_host_leave(ecs->host);
    /* Which system comes next on this thread is chance, so none may pass a mode on to it. */
    float_mode_reset();
}
