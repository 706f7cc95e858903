/* --plot: damage and healing per second, as bars by source or as curves over the sweep. A whisker
 * runs from the least of the seeds to the most. */
#include "svg.h"

enum { KEY_HEIGHT = 30, HEADING_HEIGHT = 34, GROUP_GAP = 8, CURVES_HEIGHT = 200, FOOT = 44 };
enum { LABEL_WIDTH = 60 };

#define SMALL "font-size=\"11\" fill=\"" FAINT "\""
#define GRID "#e7eaee"

static const char *const variant_colors[MOST_VARIANTS] = {"#7fb2dc", "#e69f00", "#0a8060",
                                                          "#cc79a7", RED,       FAINT};

typedef struct Chart {
    const Study *study;
    FILE *file;
    double left;
    double highest; /* of the sum that the rows being drawn belong to */
} Chart;

static double row_height(const Study *study, const Row *row) {
    double heading = row->meter.source ? 0 : HEADING_HEIGHT;
    if (study->scenario.sweep.stat) {
        return row->meter.source ? 0 : heading + CURVES_HEIGHT + FOOT;
    }
    return heading + study->scenario.variants.count * (BAR_HEIGHT + 1.0) + GROUP_GAP;
}

double chart_height(const Study *study) {
    double height = study->scenario.has_meters ? KEY_HEIGHT + FOOT : 0;
    ARRAY_EACH(row, study->rows) {
        height += row_height(study, row);
    }
    return height;
}

static void draw_bars(const Chart *chart, const Row *row, double top) {
    uint32_t variants = chart->study->scenario.variants.count;
    double scale = (CHART_WIDTH - LABEL_WIDTH) / chart->highest;
    svg_text(chart->file, chart->left - 14, top + variants * (BAR_HEIGHT + 1.0) / 2 + 4,
             "text-anchor=\"end\"", row->meter.source ? row->meter.source : "(all)");
    for (uint32_t variant = 0; variant < variants; variant++) {
        const Rate *rate = rate_at(chart->study, row, variant, 0);
        double y = top + (variant + 0.5) * (BAR_HEIGHT + 1);
        svg_bar(chart->file, chart->left, scale * rate->mean, y, variant_colors[variant]);
        svg_line(chart->file, chart->left + scale * rate->least, y,
                 scale * (rate->most - rate->least), 0, INK);
        svg_number(chart->file, chart->left + scale * rate->most + 6, y + 4, SMALL, rate->mean);
    }
}

static double x_of_step(const Chart *chart, uint32_t step) {
    return chart->left +
           (double)CHART_WIDTH * step / (chart->study->scenario.sweep.values.count - 1);
}

static void draw_curve(const Chart *chart, const Row *sum, uint32_t variant, double floor) {
    uint32_t steps = chart->study->scenario.sweep.values.count;
    double scale = CURVES_HEIGHT / chart->highest;
    fprintf(chart->file, "<polyline fill=\"none\" stroke-width=\"2.5\" stroke=\"%s\" points=\"",
            variant_colors[variant]);
    for (uint32_t step = 0; step < steps; step++) {
        fprintf(chart->file, "%.1f,%.1f ", x_of_step(chart, step),
                floor - scale * rate_at(chart->study, sum, variant, step)->mean);
    }
    fputs("\"/>\n", chart->file);
    for (uint32_t step = 0; step < steps; step++) {
        const Rate *rate = rate_at(chart->study, sum, variant, step);
        svg_line(chart->file, x_of_step(chart, step), floor - scale * rate->most, 0,
                 scale * (rate->most - rate->least), INK);
    }
}

static void draw_curves(const Chart *chart, const Row *sum, double top) {
    const Scenario *scenario = &chart->study->scenario;
    const Sweep *sweep = &scenario->sweep;
    double floor = top + CURVES_HEIGHT;
    double rise = svg_axis_step(chart->highest, 6);
    for (int i = 0; i * rise <= chart->highest; i++) {
        double y = floor - CURVES_HEIGHT * i * rise / chart->highest;
        svg_line(chart->file, chart->left, y, CHART_WIDTH, 0, GRID);
        svg_number(chart->file, chart->left - 14, y + 4, SMALL " text-anchor=\"end\"", i * rise);
    }
    for (uint32_t step = 0; step < sweep->values.count; step += sweep->values.count / 16 + 1) {
        svg_number(chart->file, x_of_step(chart, step), floor + 17, SMALL " text-anchor=\"middle\"",
                   sweep->values.items[step]);
    }
    svg_text(chart->file, chart->left + CHART_WIDTH / 2.0, floor + 34, "text-anchor=\"middle\"",
             sweep->stat);
    for (uint32_t variant = 0; variant < scenario->variants.count; variant++) {
        draw_curve(chart, sum, variant, floor);
    }
}

static void begin_sum(Chart *chart, const Row *sum, double top) {
    const Scenario *scenario = &chart->study->scenario;
    fprintf(chart->file, "<text x=\"%d\" y=\"%.1f\" " HEADING_STYLE ">%s per second of ", MARGIN,
            top + 22, sum->meter.heals ? "Healing" : "Damage");
    escape_print(chart->file, scenario->names.items[sum->meter.actor], AS_XML);
    fputs("</text>\n", chart->file);
    chart->highest = 1e-9;
    for (uint32_t i = 0; i < scenario->variants.count * scenario->sweep.values.count; i++) {
        chart->highest = fmax(chart->highest, sum->rates[i].most);
    }
}

static void draw_key(const Chart *chart, double y) {
    const Scenario *scenario = &chart->study->scenario;
    for (uint32_t i = 0; i < scenario->variants.count && scenario->variants.items[i].name; i++) {
        double x = chart->left + (double)CHART_WIDTH / MOST_VARIANTS * i;
        svg_bar(chart->file, x, 18, y, variant_colors[i]);
        svg_text(chart->file, x + 24, y + 4, SMALL, scenario->variants.items[i].name);
    }
}

void chart_draw(const Study *study, FILE *file, double left, double top) {
    Chart chart = {study, file, left, 1};
    draw_key(&chart, top + KEY_HEIGHT - 8);
    double y = top + KEY_HEIGHT;
    ARRAY_EACH(row, study->rows) {
        double heading = row->meter.source ? 0 : HEADING_HEIGHT;
        if (!row->meter.source) {
            begin_sum(&chart, row, y);
        }
        if (!study->scenario.sweep.stat) {
            draw_bars(&chart, row, y + heading);
        } else if (!row->meter.source) {
            draw_curves(&chart, row, y + heading);
        }
        y += row_height(study, row);
    }
}
