/* What all widgets of cells share: where each cell lies, and which source fills it. */
#include "cells.h"

#include <math.h>

#define BOX_SIDE 2.6F
#define ROW_WIDTH 15.0F
#define BINDING_WIDTH 21.0F
#define EFFECT_SIDE 2.0F

enum { USUAL_COLUMNS = 8, USUAL_ROWS = 8, MOST_ROWS_WANTED = 1000 };

const CellSource *source_of(const Widget *widget) {
    static const CellSource *const sources[] = {
        &list_source,         &slots_source,      &action_bar_source, &effect_icons_source,
        &key_bindings_source, &save_slots_source, &keyboard_source};
    INVARIANT(has_cells(widget) && widget->kind - TN_UI_LIST < TN_COUNT(sources));
    return sources[widget->kind - TN_UI_LIST];
}

void cell_describe(TnInstance *self, Spot spot, Cell *cell) {
    *cell = (Cell){.name = ""};
    text_set(&self->row_text, "");
    source_of(spot.widget)->describe(self, spot.widget, spot.cell, cell);
}

uint32_t cells_columns(const Widget *widget) {
    uint32_t count = widget->cells.count;
    if (widget->columns) {
        return widget->columns;
    }
    if (has_rows(widget) || !count) {
        return 1;
    }
    return widget->kind == TN_UI_SLOTS && count > USUAL_COLUMNS ? USUAL_COLUMNS : count;
}

static uint32_t row_count(const Widget *widget) {
    uint32_t columns = cells_columns(widget);
    return (widget->cells.count + columns - 1) / columns;
}

static double length_of(uint32_t count, float size, float gap) {
    return count ? ((double)size + gap) * count - gap : 0;
}

static TnVec2 usual_size(TnInstance *self, const Widget *widget) {
    const Look *look = look_of(widget, LOOK_NORMAL);
    float em = widget->style.font_size;
    TnVec2 themed = look_has(look, HAS_SIZE) ? look->size : tn_vec2(0, 0);
    if (has_rows(widget)) {
        float height = control_height(widget, line_height_of(self, &widget->style));
        float width = widget->kind == TN_UI_KEY_BINDINGS ? BINDING_WIDTH : ROW_WIDTH;
        return tn_vec2(fmaxf(width * em, themed.x), fmaxf(height, themed.y));
    }
    float side = widget->kind == TN_UI_EFFECT_ICONS ? EFFECT_SIDE : BOX_SIDE;
    return themed.x > 0 && themed.y > 0 ? themed : tn_vec2(side * em, side * em);
}

static uint32_t rows_wanted(const Widget *widget) {
    uint32_t rows = row_count(widget);
    if (widget->cells.most_rows) {
        return widget->cells.most_rows;
    }
    if (widget->kind == TN_UI_LIST && rows > USUAL_ROWS) {
        return USUAL_ROWS;
    }
    return widget->scroll.is_allowed && rows > MOST_ROWS_WANTED ? MOST_ROWS_WANTED : rows;
}

TnVec2 cells_measure(TnInstance *self, Widget *widget) {
    Cells *cells = &widget->cells;
    TnVec2 usual = usual_size(self, widget);
    cells->count = source_of(widget)->count(self, widget);
    if (cells->cursor >= cells->count) {
        cells->cursor = cells->count ? cells->count - 1 : 0;
    }
    cells->size.x = ceilf(cells->given_size.x > 0 ? cells->given_size.x : usual.x);
    cells->size.y = ceilf(cells->given_size.y > 0 ? cells->given_size.y : usual.y);
    uint32_t columns = cells->count || has_rows(widget) ? cells_columns(widget) : 0;
    float scrollbar = widget->scroll.is_allowed ? scrollbar_width(widget) : 0;
    return tn_vec2((float)length_of(columns, cells->size.x, widget->gap) + scrollbar,
                   (float)length_of(rows_wanted(widget), cells->size.y, widget->gap));
}

void cells_place(Widget *widget) {
    double content = length_of(row_count(widget), widget->cells.size.y, widget->gap);
    scroll_set_view(widget, widget->rect, content);
    if (has_rows(widget)) {
        widget->cells.size.x = fmaxf(widget->scroll.view.width, 1);
    }
}

TnRect cell_rect(const Widget *widget, uint32_t index) {
    uint32_t columns = cells_columns(widget);
    uint32_t column = index % columns, row = index / columns;
    TnVec2 size = widget->cells.size;
    double down = ((double)size.y + widget->gap) * row - widget->scroll.offset;
    return (TnRect){roundf(widget->rect.x + (size.x + widget->gap) * (float)column),
                    roundf(widget->rect.y + (float)down), size.x, size.y};
}

TnRect cell_delete_rect(const Widget *widget, uint32_t index) {
    TnRect rect = cell_rect(widget, index);
    return (TnRect){rect.x + rect.width - rect.height, rect.y, rect.height, rect.height};
}

/* Which of `count` steps holds a distance, or else is nearest to it. */
static uint32_t step_at(double distance, double step, uint32_t count) {
    return count && step > 0 ? (uint32_t)fmin(fmax(floor(distance / step), 0), count - 1) : 0;
}

uint32_t cell_nearest(const Widget *widget, TnVec2 point) {
    TnRect rect = widget->rect;
    TnVec2 step = {widget->cells.size.x + widget->gap, widget->cells.size.y + widget->gap};
    float down = point.y - rect.y;
    down = overflows(widget) ? tn_clamp(down, 0, fmaxf(rect.height - 1, 0)) : down;
    uint32_t columns = cells_columns(widget);
    uint32_t row = step_at(down + widget->scroll.offset, step.y, row_count(widget));
    uint32_t index = row * columns + step_at(point.x - rect.x, step.x, columns);
    return index < widget->cells.count || !index ? index : widget->cells.count - 1;
}

uint32_t cell_at(const Widget *widget, TnVec2 point) {
    uint32_t index = cell_nearest(widget, point);
    bool is_on_it = index < widget->cells.count && rect_contains(cell_rect(widget, index), point);
    return is_on_it ? index : NO_CELL;
}

void cells_in_view(const Widget *widget, uint32_t *first, uint32_t *end) {
    TnRect view = widget->is_clipped ? widget->clip : widget->rect;
    view = overflows(widget) ? widget->rect : view;
    double step = widget->cells.size.y + widget->gap;
    double top = view.y - widget->rect.y + widget->scroll.offset;
    uint32_t columns = cells_columns(widget), rows = row_count(widget);
    uint32_t after = (step_at(top + view.height - 1, step, rows) + 1) * columns;
    *first = step_at(top, step, rows) * columns;
    *end = after < widget->cells.count ? after : widget->cells.count;
}

const TnYaml *content_name(const TnHost *host, const TnYaml *content, uint32_t index) {
    return tn_yaml_kind(host, content) == TN_YAML_MAP ? tn_yaml_key(host, content, index)
                                                      : tn_yaml_item(host, content, index);
}

TnResult content_check_names(const Reader *reader, const TnYaml *content) {
    enum { MOST_NAMES = 1000 };
    const TnHost *host = reader->host;
    const char *text = NULL;
    if (tn_yaml_kind(host, content) != TN_YAML_MAP) {
        TN_TRY(tn_yaml_expect(host, content, TN_YAML_LIST, reader->error));
    }
    if (tn_yaml_count(host, content) > MOST_NAMES) {
        return tn_yaml_fail(host, content, reader->error, "this lists %d names at most",
                            MOST_NAMES);
    }
    for (uint32_t i = 0; i < tn_yaml_count(host, content); i++) {
        TN_TRY(tn_yaml_get_text(host, tn_yaml_item(host, content, i), &text, reader->error));
    }
    return TN_OK;
}
