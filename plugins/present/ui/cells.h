/* Widgets that are made of cells: lists, slots, the action bar and their like. */
#ifndef UI_CELLS_H
#define UI_CELLS_H

#include "properties.h"

/* What one cell shows. A row's text is in the instance's `row_text`, as markup. */
typedef struct Cell {
    const char *name; /* of its item, ability or effect; "" for none */
    FieldText room;   /* which `name` may point into */
    TnAsset image;    /* of an item that is an image */
    double value;
    double seconds; /* written over the icon, if above 0 */
    float covered;  /* the share of the icon that is darkened, as by a clock's hand */
    uint32_t count; /* written in a corner, if above 0 */
    char note[128]; /* a key's name in a corner, or what stands at the right of a row */
    bool is_dimmed, is_lit, can_be_deleted;
} Cell;

/* What tells one kind from another. */
typedef struct CellSource {
    TnResult (*read)(const Reader *reader, const TnYaml *content);
    uint32_t (*count)(TnInstance *self, const Widget *widget);
    void (*describe)(TnInstance *self, const Widget *widget, uint32_t index, Cell *cell);
    void (*use)(TnInstance *self, Spot spot);
    void (*clear)(TnInstance *self, Spot spot); /* for Delete; may be null */
} CellSource;

extern const CellSource list_source, slots_source, action_bar_source, effect_icons_source,
    key_bindings_source, save_slots_source, keyboard_source;

/* cells.c */
const CellSource *source_of(const Widget *widget);
void cell_describe(TnInstance *self, Spot spot, Cell *cell);
TnVec2 cells_measure(TnInstance *self, Widget *widget);
void cells_place(Widget *widget);
uint32_t cells_columns(const Widget *widget);
TnRect cell_rect(const Widget *widget, uint32_t index);
/* Where a click deletes what the row stands for. */
TnRect cell_delete_rect(const Widget *widget, uint32_t index);
uint32_t cell_at(const Widget *widget, TnVec2 point);
uint32_t cell_nearest(const Widget *widget, TnVec2 point);
/* The cells from `first` up to `end` are all that can be seen. */
void cells_in_view(const Widget *widget, uint32_t *first, uint32_t *end);
/* The name of entry `index` of a list of names, or of a map from names. */
const TnYaml *content_name(const TnHost *host, const TnYaml *content, uint32_t index);
/* Expects such a list, or such a map with texts for values, or nothing. */
TnResult content_check_names(const Reader *reader, const TnYaml *content);

/* cells_fields.c */
TnItemSlot slot_of(TnInstance *self, Spot spot);
bool slots_hold_the_same(TnInstance *self, const Widget *a, const Widget *b);
TnResult list_set_rows(Widget *list, const char *const *rows, uint32_t count, TnError *error);

/* cells_bindings.c */
/* Expects the name of an action, or of a part of an axis. */
TnResult binding_expect(const Reader *reader, const TnYaml *action);
/* Writes an action's keys as a player would read them: all, or only the likeliest. */
void binding_describe(TnInstance *self, const char *action, bool all, Cell *cell);
/* The first of an action's keys that can be pressed for it, or 0. */
uint32_t binding_first_key(TnInstance *self, const char *action);
/* Takes a press while a row waits for one. */
void rebinding_press(TnInstance *self, uint32_t key);

/* cells_keyboard.c */
TnResult keyboard_open(TnInstance *self, const Widget *field, TnError *error);

/* cells_saves.c */
void saves_follow(TnInstance *self);

#endif
