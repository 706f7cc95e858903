/* Plays each run in an engine of its own, and gathers their meters. */
#include "study.h"
#include "game_build.h"
#include "invariant.h"

#include <math.h>

static uint32_t seed_count(const Scenario *scenario) {
    return scenario->seeds ? scenario->seeds : 1;
}

static uint32_t cell_count(const Scenario *scenario) {
    return scenario->variants.count * scenario->sweep.values.count;
}

bool study_is_one_run(const Study *study) {
    return seed_count(&study->scenario) * cell_count(&study->scenario) == 1;
}

/* By Welford's method, which gives equal runs a spread of exactly 0. */
static void rate_add(Rate *rate, double value) {
    rate->least = rate->runs ? fmin(rate->least, value) : value;
    rate->most = rate->runs ? fmax(rate->most, value) : value;
    rate->runs++;
    double difference = value - rate->mean;
    rate->mean += difference / rate->runs;
    rate->squares += difference * (value - rate->mean);
}

double rate_deviation(const Rate *rate) {
    return rate->runs > 1 ? sqrt(rate->squares / (rate->runs - 1)) : 0;
}

/* Null without memory. */
static const Row *row_for(Study *study, const Meter *meter) {
    uint64_t place = map_get(&study->row_of, meter_key(meter));
    if (place) {
        return &study->rows.items[place - 1];
    }
    Row row = {*meter, calloc(cell_count(&study->scenario), sizeof(Rate))};
    row.meter.total = 0;
    if (!row.rates || !ARRAY_PUSH(study->rows, row)) {
        free(row.rates);
        return NULL;
    }
    return map_put(&study->row_of, meter_key(meter), study->rows.count) ? ARRAY_LAST(study->rows)
                                                                        : NULL;
}

static TnResult gather(Study *study, const Sim *sim, TnError *error) {
    const Scenario *scenario = &study->scenario;
    double seconds = fmax((double)scenario->last_tick, 1) / scenario->rate;
    ARRAY_EACH(meter, sim->meters) {
        const Row *row = row_for(study, meter);
        if (!row) {
            return tn_out_of_memory(error);
        }
        rate_add(rate_at(study, row, sim->variant, sim->step), meter->total / seconds);
    }
    return TN_OK;
}

/* The first run's engine also tells the scenario what the catalog holds. */
static TnResult play(Study *study, Sim *sim, bool is_first_of_variant, TnError *error) {
    TN_TRY(sim_open(sim, error));
    if (!study->scenario.rate) {
        TN_TRY(scenario_read(&study->scenario, sim->host, error));
    }
    sim->shows = study_is_one_run(study);
    sim->json = study->json && sim->shows;
    sim->plots = study->plots && is_first_of_variant;
    sim->keeps_timeline = sim->plots || (sim->shows && !sim->json);
    TN_TRY(sim_play(sim, error));
    if (!study->scenario.catalog && study->journal.has_errors) {
        return tn_fail(error, TN_FAILED, "%s: the game logged an error, so there is no result",
                       study->scenario.path);
    }
    return gather(study, sim, error);
}

/* From one run to the next the seed changes first, then the sweep, and then the variant. */
static TnResult run_one(Study *study, uint32_t index, TnError *error) {
    const Scenario *scenario = &study->scenario;
    uint32_t cell = index / seed_count(scenario);
    uint32_t steps = cell ? scenario->sweep.values.count : 1;
    Sim passing = {0};
    bool is_first = index % (seed_count(scenario) * steps) == 0;
    INVARIANT(cell / steps < MOST_VARIANTS);
    Sim *sim = is_first ? &study->firsts[cell / steps] : &passing;
    *sim = (Sim){.scenario = scenario,
                 .journal = &study->journal,
                 .variant = cell / steps,
                 .step = cell % steps,
                 .seed = scenario->seeds ? index % scenario->seeds + 1 : 0};
    TnResult result = play(study, sim, is_first, error);
    sim_close(sim);
    sim_free(&passing);
    return result;
}

static int row_order(const void *one, const void *other) {
    const Meter *a = &((const Row *)one)->meter;
    const Meter *b = &((const Row *)other)->meter;
    if (a->actor != b->actor) {
        return a->actor < b->actor ? -1 : 1;
    }
    if (a->heals != b->heals) {
        return a->heals - b->heals;
    }
    if (!a->source || !b->source) {
        return (a->source != NULL) - (b->source != NULL);
    }
    if (a->total != b->total) {
        return a->total > b->total ? -1 : 1;
    }
    return strcmp(a->source, b->source);
}

/* A run in which a source dealt nothing has no meter for it, and counts as 0. */
static void finish_rows(Study *study) {
    const Scenario *scenario = &study->scenario;
    ARRAY_EACH(row, study->rows) {
        for (uint32_t cell = 0; cell < cell_count(scenario); cell++) {
            while (row->rates[cell].runs < seed_count(scenario)) {
                rate_add(&row->rates[cell], 0);
            }
            row->meter.total += row->rates[cell].mean;
        }
    }
    if (study->rows.count) {
        qsort(study->rows.items, study->rows.count, sizeof(Row), row_order);
    }
}

TnResult study_run(Study *study, TnError *error) {
    Scenario *scenario = &study->scenario;
    TN_TRY(scenario_open(scenario, error));
    if (!scenario->catalog) {
        TN_TRY(game_build(scenario->game.text, error));
    }
    TN_TRY(run_one(study, 0, error));
    for (uint32_t i = 1; i < seed_count(scenario) * cell_count(scenario); i++) {
        TN_TRY(run_one(study, i, error));
    }
    finish_rows(study);
    needs_warn(&study->journal, scenario);
    return TN_OK;
}

void study_free(Study *study) {
    for (uint32_t i = 0; i < MOST_VARIANTS; i++) {
        sim_free(&study->firsts[i]);
    }
    ARRAY_EACH(row, study->rows) {
        free(row->rates);
    }
    ARRAY_FREE(study->rows);
    map_free(&study->row_of);
    map_free(&study->journal.seen);
    ARRAY_FREE(study->journal.needs);
    scenario_free(&study->scenario);
}
