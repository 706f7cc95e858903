/* What an engine is made of. Inside the host an `error` is never null. */
#ifndef HOST_ENGINE_H
#define HOST_ENGINE_H

#include "loader/loader.h"

enum { MOST_REPORT_DEPTH = 32 };

typedef struct Clock {
    TnTime time;
    double owed;  /* ticks, less than one between frames */
    double limit; /* the config's frames a second */
    double last_frame;
    uint64_t began; /* when the last frame did, or 0 */
    uint64_t due;   /* when it was meant to */
    uint32_t extra_ticks;
} Clock;

typedef struct Report {
    TextBuilder json;
    uint32_t depth;
    bool is_list[MOST_REPORT_DEPTH], has_items;
} Report;

/* The texts behind each TnName. */
typedef struct Names {
    OsMutex lock;
    Texts texts;
    Words in_order;
} Names;

struct TnEngineContext {
    Log log;
    Config config;
    Loader loader;
    Clock clock;
    Report report;
    Names names;
    const TnEngineTable *table; /* the functions of tenon/engine.h, as plugins are given them */
    uint64_t last_owner;
    atomic_bool quitting;
    _Atomic int32_t status;
};

static inline TnEngineContext *engine_of(const Plugin *plugin) {
    return (TnEngineContext *)(void *)((char *)plugin->loader - offsetof(TnEngineContext, loader));
}

/* Each file below calls only those above it. */

/* status.c */
/* Raises the exit status. It never falls. */
void engine_set_status(TnEngineContext *engine, int32_t status);
/* Logs an error that ends the run. */
void engine_fail(TnEngineContext *engine, const TnError *error);
/* Calls the hooks of a pass that are due before `order`. It goes on past a failure, so that every
 * problem is found and every file is written. */
void engine_call_hooks_before(TnEngineContext *engine, HookPass *pass, int64_t order);
void engine_call_all_hooks(TnEngineContext *engine, uint32_t moment);

/* clock.c */
extern const TnTimeTable time_table;
void clock_configure(TnEngineContext *engine);
/* The lowest that the config or a plugin asks for, in frames a second; 0 for none. */
double clock_frame_limit(const TnEngineContext *engine);
/* Sleeps until the frame limit lets a frame begin, and returns the seconds since the last. */
double clock_wait(TnEngineContext *engine);
/* Begins a frame of `seconds` or, if `lockstep`, of exactly one tick. */
void clock_advance(TnEngineContext *engine, double seconds, bool lockstep);

/* report.c */
extern const TnReportTable report_table;
TnResult report_write(TnEngineContext *engine, TnError *error);

/* settings.c */
extern const TnConfigTable config_table;
/* Takes up `log.level` and `log.modules`, and if `reopen` also `log.file`. */
TnResult settings_apply_to_log(TnEngineContext *engine, bool reopen, TnError *error);
/* Between frames: puts pending changes in force, swaps providers and sends notices. */
TnResult settings_apply_pending(TnEngineContext *engine, TnError *error);

/* services.c */
/* The loader's `attach`. */
void services_attach(Plugin *plugin);

/* frame.c has tn_engine_step and tn_engine_step_by. */

/* engine.c */
/* An engine with its log, the built-in config and no plugins. Destroy it even if this fails. */
TnResult engine_new(const TnEngineDesc *desc, TnEngineContext **made, TnError *error);
void engine_set_purpose(TnEngineContext *engine, uint32_t purpose);
/* Reads the game's config and the player's, and opens the log as they say. */
TnResult engine_read_config(TnEngineContext *engine, const char *game, TnError *error);
/* Loads the plugins that the config asks for, and checks the config against their keys. */
TnResult engine_load(TnEngineContext *engine, const TnEngineDesc *desc, TnError *error);
TnResult engine_start(TnEngineContext *engine, TnError *error);

#endif
