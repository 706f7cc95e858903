/* --plot: the timeline of each variant's first run, below the chart of the meters. */
#include "svg.h"

#include <inttypes.h>
#include <math.h>

enum { VALUES_WIDTH = 64, AXIS_HEIGHT = 32, LEGEND_HEIGHT = 70 };
enum { HEADING_HEIGHT = 30, ROW_HEIGHT = 24, POOL_HEIGHT = 58 };

static const char *const phase_fills[] = {[COOLING] = "#c3c9d1",
                                          [RECHARGING] = "#e7eaee",
                                          [CASTING] = "#8cc4ee",
                                          [CHANNELLING] = "#cdaae0"};

typedef struct Plot {
    const Sim *sim;
    FILE *file;
    double left; /* of the chart */
    double ticks;
} Plot;

static double x_of(const Plot *plot, uint64_t tick) {
    return plot->left + CHART_WIDTH * fmin((double)tick / plot->ticks, 1);
}

/* Each is the rest of a path that begins at the mark's centre. */
static const char *shape_of(Happening what) {
    switch (what) {
    case CAST_ACCEPTED:
        return "m0-6l6 6-6 6-6-6z\" fill=\"" BLUE;
    case CAST_REJECTED:
    case EFFECT_BLOCKED:
        return "m-3-3l6 6m0-6l-6 6\" stroke-width=\"1.4\" stroke=\"" RED;
    case CAST_INTERRUPTED:
    case EFFECT_REMOVED:
        return "m0-9v18\" stroke-width=\"2.5\" stroke=\"" RED;
    case CHANNEL_PULSED:
    case EFFECT_TICKED:
        return "m0 3v4\" stroke-width=\"1.5\" stroke=\"" INK;
    case EFFECT_APPLIED:
        return "m-4-11h8l-4 7z\" fill=\"#9a6200";
    default:
        return NULL;
    }
}

static void mark(const Plot *plot, double x, double y, Happening what) {
    fprintf(plot->file, "<path d=\"M%.1f %.1f%s\"/>\n", x, y, shape_of(what));
}

/* Marks of one kind that would overlap are drawn once, and rejections go under the rest. */
static void draw_marks(const Plot *plot, const Track *track, double y, bool rejections) {
    double last[HAPPENING_COUNT] = {0};
    for (uint32_t i = 0; i < track->marks.count; i++) {
        Happening what = track->marks.items[i].what;
        double x = x_of(plot, track->marks.items[i].tick);
        if (shape_of(what) && (what == CAST_REJECTED) == rejections && x - last[what] >= 3) {
            mark(plot, x, y, what);
            last[what] = x;
        }
    }
}

static void draw_row(const Plot *plot, const Track *track, double y) {
    bool stacks = false;
    for (uint32_t i = 0; i < track->spans.count; i++) {
        stacks = stacks || (track->kind == EFFECT_TRACK && track->spans.items[i].value > 1);
    }
    svg_line(plot->file, plot->left, y, CHART_WIDTH, 0, "#eef0f3");
    for (uint32_t i = 0; i < track->spans.count; i++) {
        const Span *span = &track->spans.items[i];
        double x = x_of(plot, span->from);
        double width = x_of(plot, span->to) - x;
        char count[16];
        int digits = snprintf(count, sizeof count, "%" PRIu32, span->value);
        /* A gap shows where the number of stacks changes. */
        svg_bar(plot->file, x, stacks ? width - 1 : width, y,
                track->kind == EFFECT_TRACK ? EFFECT_FILL : phase_fills[span->value]);
        if (stacks && width > 7 + 6 * digits) {
            svg_text(plot->file, x + 5, y + 3, "font-size=\"9\"", count);
        }
    }
    draw_marks(plot, track, y, true);
    draw_marks(plot, track, y, false);
}

static void trace(const Plot *plot, const Track *track, double floor, double scale, bool max) {
    for (uint32_t i = 0; i < track->samples.count; i++) {
        const Sample *sample = &track->samples.items[i];
        fprintf(plot->file, "%.1f,%.1f ", x_of(plot, sample->tick),
                floor - scale * (max ? sample->max : sample->value));
    }
}

static void draw_pool(const Plot *plot, const Track *track, double top) {
    double highest = 0;
    for (uint32_t i = 0; i < track->samples.count; i++) {
        highest = fmax(highest, track->samples.items[i].max);
    }
    double floor = top + POOL_HEIGHT - 8;
    double scale = highest > 0 ? (POOL_HEIGHT - 16) / highest : 0;
    double right = x_of(plot, plot->sim->scenario->last_tick);
    fprintf(plot->file, "<polygon fill=\"" POOL_LINE "\" fill-opacity=\"0.13\" points=\"");
    trace(plot, track, floor, scale, false);
    fprintf(plot->file, "%.1f,%.1f %.1f,%.1f\"/>\n", right, floor, plot->left, floor);
    fputs("<polyline fill=\"none\" stroke=\"" FAINT "\" stroke-dasharray=\"3 3\" points=\"",
          plot->file);
    trace(plot, track, floor, scale, true);
    fputs("\"/>\n<polyline fill=\"none\" stroke=\"" POOL_LINE "\" stroke-width=\"1.5\" points=\"",
          plot->file);
    trace(plot, track, floor, scale, false);
    fputs("\"/>\n", plot->file);
    svg_line(plot->file, plot->left, floor, CHART_WIDTH, 0, phase_fills[COOLING]);
    const char *small = "font-size=\"10\" fill=\"" FAINT "\"";
    svg_number(plot->file, plot->left + CHART_WIDTH + 8, top + 12, small, highest);
    svg_text(plot->file, plot->left + CHART_WIDTH + 8, floor + 2, small, "0");
}

/* 0 for a pool that never moved, which is left out. */
static int height_of(const Track *track) {
    if (track->kind != POOL_TRACK) {
        return ROW_HEIGHT;
    }
    return track->moved ? POOL_HEIGHT : 0;
}

static double draw_actor(const Plot *plot, uint32_t actor, double y) {
    const Sim *sim = plot->sim;
    svg_line(plot->file, MARGIN, y + 4, plot->left + CHART_WIDTH - MARGIN, 0, phase_fills[COOLING]);
    svg_text(plot->file, MARGIN, y + 22, "font-size=\"13\" font-weight=\"bold\"",
             sim->scenario->names.items[actor]);
    y += HEADING_HEIGHT;
    for (TrackKind kind = ABILITY_TRACK; kind <= POOL_TRACK; kind++) {
        ARRAY_EACH(place, sim->players.items[actor].tracks) {
            const Track *track = &sim->tracks.items[*place];
            if (track->kind != kind || !height_of(track)) {
                continue;
            }
            static const char *const styles[] = {"text-anchor=\"end\" fill=\"" BLUE "\"",
                                                 "text-anchor=\"end\" fill=\"#8a5700\"",
                                                 "text-anchor=\"end\" fill=\"" POOL_LINE "\""};
            double middle = y + height_of(track) / 2.0;
            svg_text(plot->file, plot->left - 14, middle + 4, styles[kind], track->name);
            if (kind == POOL_TRACK) {
                draw_pool(plot, track, y);
            } else {
                draw_row(plot, track, middle);
            }
            y += height_of(track);
        }
    }
    return y;
}

static void draw_axis(const Plot *plot, double top, double bottom) {
    double seconds = plot->ticks / plot->sim->scenario->rate;
    double step = svg_axis_step(seconds, 12);
    for (int i = 0; i * step <= seconds * (1 + 1e-9); i++) {
        double x = plot->left + CHART_WIDTH * i * step / seconds;
        char label[32];
        snprintf(label, sizeof label, "%g s", i * step);
        const char *style = "font-size=\"11\" text-anchor=\"middle\" fill=\"" FAINT "\"";
        svg_line(plot->file, x, top, 0, bottom - top + 4, "#e7eaee");
        svg_text(plot->file, x, top - 4, style, label);
        svg_text(plot->file, x, bottom + 17, style, label);
    }
}

static void draw_legend(const Plot *plot, double y) {
    static const char *const phases[] = {[COOLING] = "on cooldown",
                                         [RECHARGING] = "ready, recharging",
                                         [CASTING] = "casting",
                                         [CHANNELLING] = "channelling"};
    static const struct {
        Happening what;
        const char *label;
    } marks[] = {{CAST_ACCEPTED, "cast"},
                 {CAST_REJECTED, "rejected or blocked"},
                 {CAST_INTERRUPTED, "interrupted or removed"},
                 {EFFECT_TICKED, "pulse or period"},
                 {EFFECT_APPLIED, "effect applied"}};
    const char *style = "font-size=\"11\" fill=\"" FAINT "\"";
    for (uint32_t i = 0; i < TN_COUNT(marks); i++) {
        double x = plot->left + CHART_WIDTH / 5.0 * i;
        bool phase = i < CHANNELLING;
        mark(plot, x + 9, marks[i].what == EFFECT_APPLIED ? y + 7 : y, marks[i].what);
        svg_text(plot->file, x + 24, y + 4, style, marks[i].label);
        svg_bar(plot->file, x, 18, y + 22, phase ? phase_fills[i + 1] : EFFECT_FILL);
        svg_text(plot->file, x + 24, y + 26, style,
                 phase ? phases[i + 1] : "effect, with its stacks");
    }
}

static double timeline_height(const Sim *sim) {
    double height = AXIS_HEIGHT + (double)HEADING_HEIGHT * sim->players.count;
    for (uint32_t i = 0; i < sim->tracks.count; i++) {
        height += height_of(&sim->tracks.items[i]);
    }
    return height;
}

/* `top` is the baseline of its title. */
static void draw_timeline(const Plot *plot, double top) {
    double y = top + AXIS_HEIGHT;
    draw_axis(plot, y, top + timeline_height(plot->sim));
    for (uint32_t actor = 0; actor < plot->sim->players.count; actor++) {
        y = draw_actor(plot, actor, y);
    }
}

/* Says which run a timeline shows. `variant` may be null. */
static void draw_title(const Scenario *scenario, FILE *file, const char *variant, double y) {
    const Sweep *sweep = &scenario->sweep;
    fprintf(file, "<text x=\"%d\" y=\"%.1f\" " HEADING_STYLE ">", MARGIN, y);
    escape_print(file, variant ? variant : "", AS_XML);
    if (sweep->stat) {
        fputs(variant ? ", with " : "With ", file);
        escape_print(file, sweep->stat, AS_XML);
        fprintf(file, " %.10g for ", sweep->values.items[0]);
        escape_print(file, scenario->names.items[sweep->actor], AS_XML);
    }
    fputs("</text>\n", file);
}

/* Where the charts begin, right of the longest name. */
static double left_edge(const Study *study) {
    size_t longest = 8;
    for (uint32_t variant = 0; variant < study->scenario.variants.count; variant++) {
        ARRAY_EACH(track, study->firsts[variant].tracks) {
            size_t length = strlen(track->name);
            longest = length > longest ? length : longest;
        }
    }
    return MARGIN + 24 + 7.5 * (double)longest;
}

void plot_write(const Study *study, FILE *file) {
    enum { TITLE_Y = 30, GAP = 50 };
    const Scenario *scenario = &study->scenario;
    Plot plot = {NULL, file, left_edge(study), fmax((double)scenario->last_tick, 1)};
    double legend = TITLE_Y + fmax(chart_height(study), TITLE_Y);
    double y = legend + LEGEND_HEIGHT;
    double bottom = y - GAP;
    for (uint32_t variant = 0; variant < scenario->variants.count; variant++) {
        bottom += GAP + timeline_height(&study->firsts[variant]);
    }
    svg_begin(file, ceil(plot.left + CHART_WIDTH + VALUES_WIDTH), bottom + AXIS_HEIGHT + MARGIN);
    svg_text(file, MARGIN, TITLE_Y, "font-size=\"16\" font-weight=\"bold\"",
             path_name(scenario->path));
    chart_draw(study, file, plot.left, TITLE_Y);
    draw_legend(&plot, legend);
    for (uint32_t variant = 0; variant < scenario->variants.count; variant++) {
        draw_title(scenario, file, scenario->variants.items[variant].name, y);
        plot.sim = &study->firsts[variant];
        draw_timeline(&plot, y);
        y += timeline_height(plot.sim) + GAP;
    }
    fputs("</svg>\n", file);
}
