/* Printing damage and healing per second. */
#include "study.h"

#include <inttypes.h>
#include <math.h>

enum { CELL_WIDTH = 20, LEAST_NAME_WIDTH = 18 };

static void print_cell(const char *text) {
    int room = CELL_WIDTH - summary_length_of(text);
    printf(" %*s%s", room > 0 ? room : 0, "", escape_line(text).text);
}

static void print_rate(const Rate *rate) {
    char text[128];
    if (rate->runs > 1) {
        snprintf(text, sizeof text, "%.2f ± %5.2f", rate->mean, rate_deviation(rate));
    } else {
        snprintf(text, sizeof text, "%.2f", rate->mean);
    }
    print_cell(text);
}

static void print_gain(double first, double other) {
    char text[128];
    double gain = round((other - first) * 100) / 100 + 0.0; /* never -0 */
    if (first > 0) {
        snprintf(text, sizeof text, "%+.2f (%+.1f%%)", gain,
                 gain != 0 ? 100 * (other - first) / first : 0);
    } else {
        snprintf(text, sizeof text, "%+.2f", gain);
    }
    print_cell(text);
}

/* Each variant but the first is followed by its difference from the first. */
static void print_line(const Study *study, const Row *row, uint32_t step) {
    const Rate *first = rate_at(study, row, 0, step);
    for (uint32_t variant = 0; variant < study->scenario.variants.count; variant++) {
        const Rate *rate = rate_at(study, row, variant, step);
        print_rate(rate);
        if (variant) {
            print_gain(first->mean, rate->mean);
        }
    }
    if (study->scenario.variants.count == 1 && first->runs > 1) {
        printf(" %9.2f %9.2f", first->least, first->most);
    }
    putchar('\n');
}

static void print_heading(const Study *study, const Row *sum, int width) {
    const Scenario *scenario = &study->scenario;
    printf("%s: %s per second\n", escape_line(scenario->names.items[sum->meter.actor]).text,
           sum->meter.heals ? "healing" : "damage");
    summary_print_name(scenario->sweep.stat ? scenario->sweep.stat : "source", width);
    for (uint32_t variant = 0; variant < scenario->variants.count; variant++) {
        const char *name = scenario->variants.items[variant].name;
        print_cell(name ? name : "mean");
        if (variant) {
            print_cell("difference");
        }
    }
    puts(scenario->variants.count == 1 && scenario->seeds > 1 ? "     least      most" : "");
}

static void print_sweep(const Study *study, const Row *sum, int width) {
    const Sweep *sweep = &study->scenario.sweep;
    for (uint32_t step = 0; step < sweep->values.count; step++) {
        printf("  %-*.10g", width, sweep->values.items[step]);
        print_line(study, sum, step);
    }
}

static void print_sources(const Study *study, const Row *sum, int width) {
    const Row *end = study->rows.items + study->rows.count;
    for (const Row *row = sum + 1; row < end && row->meter.source; row++) {
        summary_print_name(row->meter.source, width);
        print_line(study, row, 0);
    }
    summary_print_name("(all)", width);
    print_line(study, sum, 0);
}

static int name_width(const Study *study) {
    const char *stat = study->scenario.sweep.stat;
    int width = LEAST_NAME_WIDTH;
    ARRAY_EACH(row, study->rows) {
        const char *name = stat ? stat : row->meter.source;
        int length = name ? summary_length_of(name) : 0;
        width = length > width ? length : width;
    }
    return width;
}

void rates_print(const Study *study) {
    const Scenario *scenario = &study->scenario;
    if (study_is_one_run(study)) {
        summary_print(&study->firsts[0]);
    } else {
        printf("%s: %.6g s", escape_line(scenario->path).text,
               (double)scenario->last_tick / scenario->rate);
        if (scenario->seeds > 1) {
            printf(", mean ± standard deviation of %" PRIu32 " seeds", scenario->seeds);
        }
        puts("\n");
    }
    if (scenario->has_meters && !study->rows.count) {
        puts("No caster dealt damage or healing.");
    }
    int width = name_width(study);
    ARRAY_EACH(row, study->rows) {
        if (!row->meter.source) {
            print_heading(study, row, width);
            (scenario->sweep.stat ? print_sweep : print_sources)(study, row, width);
            putchar('\n');
        }
    }
}

static void print_json_rate(const Study *study, const Row *row, uint32_t variant, uint32_t step) {
    const Scenario *scenario = &study->scenario;
    const Rate *rate = rate_at(study, row, variant, step);
    printf("{\"tick\": %" PRIu64 ", \"event\": \"%s\"", scenario->last_tick,
           row->meter.heals ? "healing_rate" : "damage_rate");
    json_print_member("caster", scenario->names.items[row->meter.actor]);
    if (row->meter.source) {
        json_print_member("source", row->meter.source);
    }
    if (scenario->variants.items[variant].name) {
        json_print_member("variant", scenario->variants.items[variant].name);
    }
    if (scenario->sweep.stat) {
        printf(", \"sweep\": %.15g", scenario->sweep.values.items[step]);
    }
    printf(", \"mean\": %.15g, \"deviation\": %.15g, \"least\": %.15g, \"most\": %.15g}\n",
           rate->mean, rate_deviation(rate), rate->least, rate->most);
}

void rates_print_json(const Study *study) {
    ARRAY_EACH(row, study->rows) {
        for (uint32_t step = 0; step < study->scenario.sweep.values.count; step++) {
            for (uint32_t variant = 0; variant < study->scenario.variants.count; variant++) {
                print_json_rate(study, row, variant, step);
            }
        }
    }
}
