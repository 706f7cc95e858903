#include "pool.h"

#include <tenon/plugin.h>

static uint32_t thread_count(TnInstance *pool) {
    return pool->thread_count;
}

static TnResult run_leftovers(TnInstance *pool, TnError *error) {
    (void)error;
    pool_run_queued(pool);
    return TN_OK;
}

static TnResult setup(TnInstance *pool, const TnHost *host, TnError *error) {
    uint32_t wanted = (uint32_t)tn_config_int(host, "threads");
    pool->host = host;
    pool_init(pool, wanted ? wanted : os_core_count());
    return pool->thread_count > 1 ? TN_OK
                                  : tn_host_hook(host, TN_AT_FRAME_END, 0, run_leftovers, error);
}

static const TnJobsTable table = {sizeof table, 0, thread_count, pool_submit, pool_wait, pool_done};
static const TnRegistry registry = {sizeof registry, .drop = pool_drain, .drain = pool_drain};

TN_PLUGIN("jobs", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
          .teardown = pool_free, .start = pool_start, .stop = pool_stop, .registry = &registry,
          TN_PROVIDES(TN_PROVIDE(TN_JOBS, &table)),
          TN_KEYS({.key = "threads",
                   .initial = "0",
                   .help = "threads that run systems and jobs, the main one included; 0 for one "
                           "for each core",
                   .flag = "threads N",
                   .kind = TN_CONFIG_INT,
                   .max = MOST_THREADS}));
