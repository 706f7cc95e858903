/* test-faults [ONE_IN [SEED [SCENARIO...]]]: runs each scenario once for each fault that could
 * strike it, or for a seeded sample of the allocations, and prints TAP. */
#include "scratch.h"
#include "trial.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum { FRAMES_BEFORE = 4, PLACE_BITS = 18, PLACES = 1 << PLACE_BITS };

typedef struct Plan {
    uint32_t one_in;
    uint64_t seed;
    Chance *census;
    uint64_t *places; /* a set of those tried so far, shared by all scenarios */
} Plan;

static void *share(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        abort();
    }
    return memory;
}

static bool is_new_place(Plan plan, uint64_t place) {
    uint64_t slot = place >> (64 - PLACE_BITS);
    while (plan.places[slot] && plan.places[slot] != place) {
        slot = (slot + 1) % PLACES;
    }
    bool is_new = !plan.places[slot];
    plan.places[slot] = place;
    return is_new;
}

/* Parsing one YAML file takes thousands of allocations from a few places, and each place is tried
 * once. Scenarios that begin at start-up share most of theirs, which the first of them tries. */
static bool is_wanted(Plan plan, const Trial *trial) {
    const Scenario *scenario = trial->scenario;
    Chance chance = plan.census[trial->at - 1];
    uint64_t salt = trial->kind + (scenario->act ? tn_hash(scenario->name) : 0);
    return is_new_place(plan, chance.place ^ salt) ||
           (scenario->thorough && chance.is_direct && trial->kind == FAULT_ALLOCATION) ||
           trial->kind == FAULT_CALLBACK;
}

/* The faults of one kind that were chosen, shared by the processes that inject them. */
typedef struct Batch {
    uint32_t chosen[MOST_CHANCES];
    uint32_t count;
    atomic_uint next, injected, failed;
} Batch;

static void work_through(Batch *batch, Trial trial) {
    for (uint32_t i; (i = batch->next++) < batch->count;) {
        Outcome outcome;
        trial.at = batch->chosen[i];
        batch->failed += !trial_run(&trial, &outcome);
        /* On several threads a run may have fewer chances than the first had. */
        batch->injected += outcome.chances >= trial.at;
    }
    fflush(stdout);
}

static void work_on_every_core(Batch *batch, Trial trial) {
    fflush(stdout);
    for (long core = 1; core < sysconf(_SC_NPROCESSORS_ONLN); core++) {
        if (fork() == 0) {
            work_through(batch, trial);
            _exit(0);
        }
    }
    work_through(batch, trial);
    for (int status; wait(&status) > 0;) {
        batch->failed += status != 0;
    }
}

static void run_kind(Plan plan, Trial trial) {
    Batch *batch = share(sizeof *batch);
    batch->failed = !trial_run(&trial, &trial.done) || trial.done.chances > MOST_CHANCES;
    uint32_t chances = batch->failed ? 0 : trial.done.chances;
    bool is_callback = trial.kind == FAULT_CALLBACK;
    uint32_t one_in = !plan.one_in || (is_callback && trial.scenario->thorough) ? 1 : plan.one_in;
    uint32_t wanted = 0;
    for (trial.at = 1; trial.at <= chances; trial.at++) {
        if (is_wanted(plan, &trial) && (!wanted++ || (wanted + plan.seed) % one_in == 0)) {
            batch->chosen[batch->count++] = trial.at;
        }
    }
    work_on_every_core(batch, trial);
    uint32_t injected = batch->injected;
    uint32_t failed = batch->failed;
    /* Most scenarios call no `setup`, but one that allocates nothing tests nothing. */
    if (chances || failed || !is_callback) {
        printf("%s - %s, %s: %u faults injected of %u, in %u chances; %u mishandled\n",
               failed || (!injected && (wanted || !chances)) ? "not ok" : "ok",
               trial.scenario->name, fault_name(trial.kind), injected, wanted, chances, failed);
    }
    fflush(stdout);
}

static bool run_scenario(Plan plan, const Scenario *scenario) {
    Trial trial = {.scenario = scenario, .census = plan.census};
    if (scenario->act) {
        trial.running = scenario_start(scenario);
        if (!trial.running->engine || !tn_test_step(trial.running, FRAMES_BEFORE)) {
            printf("# %s\n", trial.running->error.message);
            return false;
        }
        if (scenario->prepare) {
            scenario->prepare(trial.running);
        }
        trial.skips_the_act = true;
        if (!trial_run(&trial, &trial.undone)) {
            return false;
        }
        trial.skips_the_act = false;
    }
    for (trial.kind = 0; trial.kind < FAULT_KINDS; trial.kind++) {
        run_kind(plan, trial);
    }
    return true;
}

static bool is_built(const char *plugin) {
    char path[4096];
    snprintf(path, sizeof path, "%s/plugins/%s.so", BUILD_DIR, plugin);
    return access(path, F_OK) == 0;
}

static void run_apart(Plan plan, const Scenario *scenario) {
    if (scenario->needs && !is_built(scenario->needs)) {
        printf("ok - %s # SKIP %s is not built\n", scenario->name, scenario->needs);
        return;
    }
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        bool ran = run_scenario(plan, scenario);
        fflush(stdout);
        _exit(!ran);
    }
    int status = 1;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
        printf("not ok - %s does not run even without a fault\n", scenario->name);
    }
}

int main(int count, char **arguments) {
    Plan plan = {count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 1,
                 count > 2 ? strtoull(arguments[2], NULL, 10) : 0,
                 share(MOST_CHANCES * sizeof(Chance)), share(PLACES * sizeof(uint64_t))};
    scratch_enter();
    scenarios_set_up();
    for (uint32_t i = 0; i < scenario_count; i++) {
        bool chosen = count <= 3;
        for (int name = 3; name < count; name++) {
            chosen = chosen || strcmp(arguments[name], scenarios[i].name) == 0;
        }
        if (chosen) {
            run_apart(plan, &scenarios[i]);
        }
    }
    scratch_leave();
    return 0;
}
