/* All the runs of a scenario: one for each variant, value of the sweep and seed. */
#ifndef TOOLS_STUDY_H
#define TOOLS_STUDY_H

#include "sim.h"

/* An amount per second, over the seeds. */
typedef struct Rate {
    uint32_t runs;
    double mean, least, most;
    double squares; /* the sum of the squared differences from the mean */
} Rate;

/* One meter in every variant and at every value of the sweep. */
typedef struct Row {
    Meter meter;
    Rate *rates;
} Row;

typedef struct Study {
    Scenario scenario;
    bool json, plots;
    Journal journal;
    Sim firsts[MOST_VARIANTS]; /* the first run of each, for its timeline */
    /* In the end, by caster, with damage before healing. Each sum leads its sources, and those
     * come largest first. */
    ARRAY(Row) rows;
    Map row_of; /* while the runs last, a row's index, plus 1 */
} Study;

static inline Rate *rate_at(const Study *study, const Row *row, uint32_t variant, uint32_t step) {
    return &row->rates[step * study->scenario.variants.count + variant];
}

/* study.c */
TnResult study_run(Study *study, TnError *error);
bool study_is_one_run(const Study *study);
/* The standard deviation of a sample; 0 for one run. */
double rate_deviation(const Rate *rate);
void study_free(Study *study);

/* rates.c */
void rates_print(const Study *study);
void rates_print_json(const Study *study);

/* plot.c */
void plot_write(const Study *study, FILE *file);

#endif
