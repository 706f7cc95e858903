/* All the state of one world. */
#ifndef ECS_INSTANCE_H
#define ECS_INSTANCE_H

#include "heap.h"
#include "invariant.h"
#include "map.h"
#include <tenon/ecs.h>
#include <tenon/host.h>
#include <tenon/jobs.h>
#include <tenon/snapshot.h>

typedef struct TnInstance Ecs;
typedef struct Type Type;
typedef struct System System;
typedef struct Query Query;
typedef struct Table Table;
typedef struct Term Term;

/* Values of one type, side by side. */
typedef struct Store {
    char *data;
    uint32_t count, capacity;
} Store;

typedef struct Set {
    char *name;
    int32_t order;
    uint32_t index, mode;
    bool started; /* its start-up systems ran since it was last built */
} Set;

/* Messages that one set sent in one tick. Messages of a type are numbered as they come. */
typedef struct Run {
    uint64_t first, tick;
    const Set *set; /* null if no system sent them */
    uint32_t count;
} Run;

typedef struct Mail {
    Store input; /* posted for the next tick */
    uint32_t input_visited;
    Store tick; /* for the simulation */
    ARRAY(Run) runs;
    uint64_t tick_start, next;
    Store frame; /* for presentation: of this frame and the one before, numbered apart */
    uint64_t frame_first, frame_start, frame_closed;
    uint32_t frame_before_tick; /* how many of those the tick under way found there */
    Store withdrawn;            /* in this frame */
} Mail;

/* What a plugin runs when a component is added or removed, or else when a file writes one. */
typedef struct Hook {
    TnOwner owner;
    TnInstance *instance;
    TnComponentHook run;
    TnValueCheck check;
    uint32_t when, order;
} Hook;

typedef ARRAY(Hook) Hooks;

/* A component type's place in one table. */
typedef struct Place {
    char *base;       /* its column; null if the table lacks it */
    uint32_t toggled; /* the table that adding or removing it leads to; 0 until that is known */
    _Atomic uint32_t written; /* see versions.h */
} Place;

/* An array, of which the first `sorted` are in order. See table_list.h. */
typedef struct TableList {
    Table **items;
    uint32_t count, capacity, sorted;
} TableList;

struct Type {
    Place *places; /* by table */
    uint64_t id;
    uint32_t bytes, role;
    bool presentation, switchable, reported_absent;
    bool was_toggled; /* some of its places may know where toggling it leads */
    bool on_trial;    /* a resource that only the reload under way has given a value */
    Layout *layout;
    Layout *staged;        /* what a reload under way would make of it */
    ARRAY(TnOwner) owners; /* none: only its data is left */
    Hooks hooks, checks;
    TableList tables; /* those that have it */
    Store resource;
    Mail mail;
    uint64_t rewritten_at;    /* the sync point that last looked for provisional ids in it */
    uint64_t audited;         /* its checksum before the system under audit */
    uint32_t saved_as;        /* its number in the snapshot being written or read; 0 for none */
    const Term *first_reader; /* see messages_link_readers */
    /* While a group is cut into waves: the first wave after all that read it, and that write it. */
    uint32_t after_readers, after_writers;
};

typedef struct Column {
    char *data;
    Type *type;
    uint32_t bytes;
} Column;

/* The entities that have exactly these components. */
struct Table {
    TnEntity *entities;
    uint32_t count, capacity;
    uint32_t index, space;
    uint64_t id_sum; /* of its types, each mixed first */
    uint64_t signature;
    uint64_t version, version_restores; /* see versions.h */
    uint32_t column_count;
    bool changed;     /* since it got its version */
    bool awaited;     /* the restore under way is going to fill it */
    bool unused;      /* it is about to be freed */
    Column columns[]; /* by type id */
};

typedef struct Ingredient {
    uint64_t id;
    const Column *column;
    const void *defaults;
} Ingredient;

/* The types that a spawn named, resolved. Spawns come in runs of one kind. */
typedef struct Recipe {
    Table *table; /* null when it has to be made again */
    bool has_hooks;
    ARRAY(Type *) types;
    ARRAY(Ingredient) ingredients;
} Recipe;

/* The two ranges of entity ids. */
enum { SIMULATION, PRESENTATION };

typedef struct Space {
    ARRAY(uint64_t) records; /* see records.h */
    uint32_t first_free, alive;
    uint32_t most; /* the most ids */
} Space;

struct Term {
    uint64_t id;
    char *name;
    Type *type;
    uint32_t access;
    uint64_t unread_from, unread_to; /* the messages of its last run; the next begin at the end */
    const System *system;
    const Term *next_reader;
};

/* What a TnWorld stands for: the main view, or one lane of a system. */
typedef struct View {
    TnWorld world;
    Ecs *ecs;
    System *system; /* in the main view: the exclusive system that is running */
    bool is_main;
    uint32_t index;     /* among the lanes of its system */
    uint32_t deferring; /* reasons to defer changes; a lane always has one */
    ARRAY(uint64_t) commands;
    uint64_t next_provisional;
    ARRAY(TnEntity) spawned; /* what its provisional ids turned out to be */
    Store *outboxes;         /* by term */
    ARRAY(Query *) queries;
    uint32_t open_queries;
    ARRAY(void *) decoys; /* handed out for undeclared columns, so that the run ends cleanly */
    TnBatch batch;
    void **term_data;
    uint64_t nanoseconds;
} View;

struct System {
    TnSystemDesc desc; /* with strings of its own, and no terms */
    TnOwner owner;
    TnInstance *instance;
    uint64_t name_hash;
    const System *chained_to;
    bool has_while;
    Term *terms;
    TnTypeId *term_types;
    uint32_t *term_access;
    uint32_t term_count;

    /* Known once a schedule was built with it. */
    Set *set;
    uint32_t while_offset, while_bytes; /* in the resource of its last term */
    uint32_t position;                  /* in its group */
    bool matches_entities, has_switches, uses_messages, scheduled;

    bool is_set_up;
    ARRAY(Table *) tables;
    uint32_t tables_version;
    ARRAY(View *) lanes;
    uint32_t lane_count, rows_per_lane; /* of the run under way */
    uint64_t runs, nanoseconds;
};

/* Systems between two sync points. Those of one wave cannot tell whether they run together. */
typedef struct Group {
    Set *set;
    uint32_t stage;
    ARRAY(System *) systems;
    ARRAY(System *) by_wave;
    ARRAY(uint32_t) wave_ends;
} Group;

typedef struct Ambiguity {
    const System *first, *second;
    const Type *over; /* null if one of them is exclusive */
} Ambiguity;

typedef struct Schedule {
    ARRAY(Group) groups;
    ARRAY(Ambiguity) ambiguities;
} Schedule;

/* Values converted for a reload, waiting to take the place of `*target`. */
typedef struct Converted {
    char **target;
    char *data;
} Converted;

/* The group that is running, from its first system to the end of its sync point. */
typedef struct Underway {
    const Group *group;   /* null between groups */
    uint32_t first_stamp; /* see provisional.h */
    bool has_real_ids;    /* it spawned, and the sync point has chosen the real ids */
} Underway;

/* What a tick gave to presentation: a message, or else an entity. See rollback.c. */
typedef struct Note {
    uint64_t tick, key;
    Type *type;
    uint32_t at, bytes;  /* among the journal's values */
    uint32_t next_alike; /* the next undone note with this key, from 1 */
    bool is_undone;
} Note;

typedef struct Journal {
    uint64_t rollbacks, repeated_until, first_open; /* as in TnEcsInfo */
    bool notes_this_tick;
    ARRAY(Note) notes;
    Store values;
    Map undone;              /* from a key to the first undone note that has it, from 1 */
    ARRAY(uint64_t) records; /* those of presentation, as the tick began */
} Journal;

/* Whose rights the main view has. */
typedef enum Moment { BETWEEN_FRAMES, IN_STARTUP, IN_TICK, IN_PRESENTATION } Moment;

struct TnInstance {
    const TnHost *host;
    const TnJobs *jobs;
    uint32_t thread_count;
    Moment moment;
    float dt;
    uint64_t tick, seed, restores, dead_commands, sync_points;
    uint64_t groups_run; /* since the last tick began */
    Underway underway;
    atomic_bool warned_of_kept_id;
    atomic_bool faulted;
    atomic_bool full; /* memory or ids ran out, and the run is ending */

    ARRAY(Type *) types;
    ARRAY(Type *) message_types;
    Map type_by_id;
    Map forgotten_members; /* those that were warned of */
    ARRAY(Type *) input_order;

    Space spaces[2];
    ARRAY(Table *) tables; /* by index. The first is null, and stands for dead entities */
    ARRAY(uint32_t) free_table_indices;
    TableList ordered;           /* all of them */
    ARRAY(Table *) spare_tables; /* room to sort any list in */
    uint32_t table_walks;        /* exclusive systems that are going through their tables */
    Map table_by_signature;
    uint32_t place_count, tables_version;
    uint32_t row_changes;  /* rows that came or went; it may wrap round */
    uint64_t last_version; /* of any table */
    Recipe last_spawn;
    ARRAY(uint64_t) spare_records; /* kept between restores, which then touch no fresh memory */
    Map saved_names;               /* those in the snapshot being written */
    bool saved_names_cannot_grow;

    View main;
    ARRAY(uint64_t) spare_commands;
    const System *applying; /* whose commands are being applied */
    ARRAY(Set *) sets;
    Map set_by_name;
    ARRAY(System *) systems;
    Map newest_system_by_name;
    ARRAY(View *) tasks;
    TnJob wave; /* those tasks, while they are on the pool */
    Schedule schedule;
    bool ready, schedule_stale, time_every_run, debug_access;

    ARRAY(TnOwner) replaced; /* by the reload under way */
    Schedule staged_schedule;
    ARRAY(Converted) converted;

    Journal journal;
    TnStepVisitor step_visitor;
    void *step_data;

    Heap heap;
};

/* Ends the run over a misuse, naming `system` if there is one. Any thread may call it. */
TN_PRINTF(3, 4) void fault(Ecs *ecs, const System *system, const char *format, ...);
void fault_out_of_memory(Ecs *ecs);

static inline bool is_simulation_stage(uint32_t stage) {
    return stage == TN_STAGE_FIXED || stage == TN_STAGE_STARTUP;
}

static inline bool is_exclusive(const System *system) {
    return system->desc.flags & TN_SYSTEM_EXCLUSIVE;
}

static inline bool in_simulation(const Ecs *ecs) {
    return ecs->moment == IN_TICK || ecs->moment == IN_STARTUP;
}

static inline void show_step(const Ecs *ecs, const System *system) {
    if (!ecs->step_visitor || ecs->moment != IN_TICK) {
        return;
    }
    uint64_t deferred = 0;
    for (uint32_t lane = 0; lane < system->lane_count; lane++) {
        deferred += system->lanes.items[lane]->commands.count;
    }
    ecs->step_visitor(ecs->step_data, system->desc.name, deferred);
}

/* A system that is pinned to the main thread may reach the main view, which grows the very arrays
 * that the rest of its wave reads. */
static inline void await_the_wave(const Ecs *ecs) {
    if (ecs->wave.id) {
        tn_jobs_wait(ecs->jobs, ecs->wave);
    }
}

/* Most components are a few words, for which a call to memcpy would be the larger cost. */
static inline void copy_value(void *to, const void *from, uint32_t bytes) {
    if (bytes == 8) {
        memcpy(to, from, 8);
    } else if (bytes > 8 && bytes <= 16) {
        memcpy(to, from, 8);
        memcpy((char *)to + bytes - 8, (const char *)from + bytes - 8, 8);
    } else if (bytes == 4) {
        memcpy(to, from, 4);
    } else if (bytes) {
        memcpy(to, from, bytes);
    }
}

#endif
