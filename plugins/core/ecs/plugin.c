#include "frame.h"
#include "hash.h"
#include "messages.h"
#include "reflect.h"
#include "reload.h"
#include "rollback.h"
#include "run.h"
#include "schedule.h"
#include "snapshot.h"
#include "systems.h"
#include "tables.h"
#include "types.h"
#include "view.h"

#include <tenon/time.h>

/* A refusal fails the owner's `setup`, whether or not it looks at the result. */
static TnResult answer(Ecs *ecs, TnOwner owner, TnResult result, const TnError *problem,
                       TnError *error) {
    if (result != TN_OK) {
        tn_host_fail_setup(ecs->host, owner, problem, error);
    }
    return result;
}

static TnResult add_type(Ecs *ecs, TnOwner owner, const TnTypeDesc *desc, TnError *error) {
    TnError problem;
    return answer(ecs, owner, type_register(ecs, owner, desc, &problem), &problem, error);
}

static TnResult add_system(Ecs *ecs, TnOwner owner, const TnSystemDesc *desc, TnError *error) {
    TnError problem;
    return answer(ecs, owner, system_register(ecs, owner, desc, &problem), &problem, error);
}

static TnResult add_hook(Ecs *ecs, TnOwner owner, const TnTypeDesc *type, uint32_t when,
                         TnComponentHook run, TnError *error) {
    TnError problem;
    TnOwnerInfo about = tn_host_owner(ecs->host, owner);
    Hook hook = {owner, about.instance, .run = run, .when = when, .order = about.order};
    return answer(ecs, owner, type_add_hook(ecs, hook, type, &problem), &problem, error);
}

static TnResult add_check(Ecs *ecs, TnOwner owner, const TnTypeDesc *type, TnValueCheck check,
                          TnError *error) {
    TnError problem;
    TnOwnerInfo about = tn_host_owner(ecs->host, owner);
    Hook hook = {owner, about.instance, .check = check, .order = about.order};
    return answer(ecs, owner, type_add_check(ecs, hook, type, &problem), &problem, error);
}

static TnResult add_set(Ecs *ecs, TnOwner owner, const char *name, int32_t order, TnError *error) {
    TnError problem;
    TnResult result = TN_OK;
    if (!name || !*name) {
        result = tn_fail(&problem, TN_INVALID, "a set needs a name");
    } else if (!set_add(ecs, name, order)) {
        result = tn_out_of_memory(&problem);
    }
    ecs->schedule_stale = true;
    return answer(ecs, owner, result, &problem, error);
}

static const TnWorld *main_view(Ecs *ecs) {
    return &ecs->main.world;
}

static void describe(Ecs *ecs, TnEcsInfo *out) {
    TnEcsInfo info = {.size = sizeof info,
                      .entities = ecs->spaces[SIMULATION].alive,
                      .tick = ecs->tick,
                      .seed = ecs->seed,
                      .restores = ecs->restores,
                      .dead_commands = ecs->dead_commands,
                      .presentation_entities = ecs->spaces[PRESENTATION].alive,
                      .rollbacks = ecs->journal.rollbacks,
                      .repeated_until = ecs->journal.repeated_until,
                      .first_open_tick = ecs->journal.first_open};
    tn_descriptor_write(out, &info, sizeof info);
}

static void set_mode(Ecs *ecs, const char *name, uint32_t mode) {
    Set *set = set_find(ecs, name);
    if (set && set->mode != mode && mode <= TN_SET_ACTIVE) {
        set->mode = mode;
        set->started &= mode != TN_SET_DISPOSED;
        systems_follow_sets(ecs);
    }
}

static void start_set(Ecs *ecs, const char *name) {
    Set *set = set_find(ecs, name);
    if (set && ecs->ready) {
        run_startup(ecs, set);
    }
}

static void skip_messages(Ecs *ecs, const char *name, TnTypeId id) {
    const Set *set = set_find(ecs, name);
    const Type *type = type_find(ecs, id.id);
    ARRAY_EACH(system, ecs->systems) {
        Term *term = set && (*system)->set == set ? messages_reader(*system, type) : NULL;
        if (term) {
            messages_advance(*system, term);
        }
    }
}

static void follow_steps(Ecs *ecs, TnStepVisitor visit, void *data) {
    ecs->step_visitor = visit;
    ecs->step_data = data;
}

static void config_changed(Ecs *ecs, const char *key) {
    ecs->debug_access = tn_config_bool(ecs->host, "debug.access");
    (void)key;
}

static TnResult setup(Ecs *ecs, const TnHost *host, TnError *error) {
    ecs->host = host;
    ecs->jobs = tn_host_lookup(host, TN_JOBS);
    ecs->thread_count = tn_jobs_thread_count(ecs->jobs);
    ecs->seed = (uint64_t)tn_config_int(host, "seed");
    ecs->spaces[0].most = ecs->spaces[1].most = (uint32_t)tn_config_int(host, "max_entities");
    ecs->dt = (float)tn_time(host)->tick_seconds;
    config_changed(ecs, NULL);
    view_init(&ecs->main, ecs, NULL);
    return tables_init(ecs) ? hook_the_frame(host, error) : tn_out_of_memory(error);
}

static void teardown(Ecs *ecs) {
    systems_drop(ecs, (TnOwner){0});
    schedule_free(&ecs->schedule);
    schedule_free(&ecs->staged_schedule);
    ARRAY_FREE(ecs->systems);
    map_free(&ecs->newest_system_by_name);
    map_free(&ecs->saved_names);
    ARRAY_FREE(ecs->tasks);
    ARRAY_FREE(ecs->spare_commands);
    sets_free(ecs);
    rollback_free(ecs);
    view_free(&ecs->main);
    tables_free(ecs);
    types_free(ecs);
    heap_free(&ecs->heap);
}

static const TnEcsTable ecs_table = {
    sizeof ecs_table, 0,        add_type,  add_system,    add_hook,  main_view,         describe,
    add_set,          set_mode, start_set, skip_messages, add_check, rollback_withdrawn};

static const TnSnapshotTable snapshot_table = {sizeof snapshot_table,
                                               0,
                                               world_hash,
                                               snapshot_write,
                                               rollback_load,
                                               messages_each_input,
                                               messages_clear_input,
                                               rollback_open_from,
                                               snapshot_keep,
                                               rollback_to,
                                               follow_steps};

TN_PLUGIN("ecs", .version = "1.1.0", .instance_size = sizeof(Ecs), .setup = setup,
          .teardown = teardown, .config_changed = config_changed, .registry = &reload_registry,
          TN_NEEDS(TN_NEED(TN_JOBS, TnJobsTable, wait)),
          TN_PROVIDES(TN_PROVIDE(TN_ECS, &ecs_table), TN_PROVIDE(TN_REFLECT, &reflect_table),
                      TN_PROVIDE(TN_SNAPSHOT, &snapshot_table)),
          TN_KEYS({.key = "seed",
                   .initial = "1",
                   .help = "what all random numbers of a run follow from",
                   .kind = TN_CONFIG_INT},
                  {.key = "max_entities",
                   .initial = "4000000",
                   .help = "ends a run that has more entities, before it takes all memory",
                   .kind = TN_CONFIG_INT,
                   .min = 1,
                   .max = MOST_ROWS},
                  {.key = "debug.access",
                   .initial = "false",
                   .help = "run systems one at a time, and stop at one that changes what it did "
                           "not declare",
                   .kind = TN_CONFIG_BOOL}));
