/* Writing SVG. It uses attributes alone, since word processors drop style sheets. */
#ifndef TOOLS_SVG_H
#define TOOLS_SVG_H

#include "study.h"

#include <math.h>

enum { CHART_WIDTH = 800, MARGIN = 20, BAR_HEIGHT = 14 };

/* Told apart with any common kind of colour blindness. */
#define INK "#22272e"
#define FAINT "#6b7480"
#define BLUE "#0b63a8"
#define RED "#d1470b"
#define EFFECT_FILL "#f2c46d"
#define POOL_LINE "#0a8060"

#define HEADING_STYLE "font-size=\"14\" font-weight=\"bold\""

static inline void svg_begin(FILE *file, double width, double height) {
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" font-family=\"Helvetica, Arial, sans-serif\" "
            "font-size=\"12\" fill=\"" INK "\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
            width, height, width, height);
}

static inline void svg_text(FILE *file, double x, double y, const char *attributes,
                            const char *words) {
    fprintf(file, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
    escape_print(file, words, AS_XML);
    fputs("</text>\n", file);
}

/* Four digits, or all those of a larger whole number that fits in a label. */
static inline void svg_number(FILE *file, double x, double y, const char *attributes,
                              double value) {
    char label[32];
    bool is_whole = fabs(value) >= 1000 && fabs(value) < 1e9;
    snprintf(label, sizeof label, is_whole ? "%.0f" : "%.4g", value);
    svg_text(file, x, y, attributes, label);
}

/* `y` is its middle. */
static inline void svg_bar(FILE *file, double x, double width, double y, const char *fill) {
    fprintf(file, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n", x,
            y - BAR_HEIGHT / 2.0, fmax(width, 0.5), BAR_HEIGHT, fill);
}

static inline void svg_line(FILE *file, double x, double y, double dx, double dy,
                            const char *stroke) {
    fprintf(file, "<path d=\"M%.1f %.1fl%.1f %.1f\" stroke=\"%s\"/>\n", x, y, dx, dy, stroke);
}

/* 1, 2 or 5 times a power of ten, so that at most `most` steps cover the span. */
static inline double svg_axis_step(double span, int most) {
    double step = 0.01;
    for (int i = 0; span / step > most; i++) {
        step *= i % 3 == 1 ? 2.5 : 2;
    }
    return step;
}

/* chart.c: the meters. The height is 0 for a scenario that has none. */
double chart_height(const Study *study);
void chart_draw(const Study *study, FILE *file, double left, double top);

#endif
