/* What the files of the inspector share. */
#ifndef INSPECTOR_H
#define INSPECTOR_H

#include <tenon/abilities.h>
#include <tenon/draw.h>
#include <tenon/input.h>
#include <tenon/log.h>
#include <tenon/plugin.h>
#include <tenon/reflect.h>
#include <tenon/scene.h>
#include <tenon/snapshot.h>
#include <tenon/states.h>
#include <tenon/time.h>
#include <tenon/window.h>

#include "array.h"
#include "os/thread.h"

enum { LINE_BYTES = 256, LOG_LINES = 200, FRAMES_SHOWN = 200, MOST_UNFOLDED = 64 };
enum { ROW = 20, MARGIN = 10 }; /* in units of the window */
enum { TAB_ENTITIES, TAB_RESOURCES, TAB_SYSTEMS, TAB_FRAMES, TAB_LOG, TAB_COUNT };

#define COLOR_TEXT tn_color(0xe4e8f0ff)
#define COLOR_DIM tn_color(0x8b94a8ff)
#define COLOR_ACCENT tn_color(0x4f8ff7ff)
#define COLOR_SELECTED tn_color(0x2d4f8aff)
#define COLOR_CELL tn_color(0x252c3fff)
#define COLOR_WARNING tn_color(0xf2c14eff)
#define COLOR_ERROR tn_color(0xff7b72ff)

/* One changed value. It goes by names and text, so a recording holds it as it was typed. */
typedef struct Edit {
    TnEntity entity; /* null for a resource */
    TnName type;
    TnName path; /* such as "position.x" or "waves[2].count" */
    TnName text;
} Edit;
TN_MESSAGE(Edit, "tenon.inspector.edit", TN_FIELD(Edit, entity), TN_FIELD(Edit, type),
           TN_FIELD(Edit, path), TN_FIELD(Edit, text));

/* The world as one tick left it. */
typedef struct Moment {
    uint64_t tick, length, capacity;
    void *bytes;
} Moment;

typedef struct History {
    ARRAY(Moment) moments; /* oldest first */
    Moment spare;          /* the buffer of the last one to expire */
    uint64_t loads;
    uint64_t wanted_tick; /* to go to before the next frame; 0 for none */
    uint64_t next_tick;   /* the earliest worth keeping */
} History;

typedef struct LogLine {
    uint32_t level;
    char text[LINE_BYTES];
} LogLine;

typedef struct LogLines {
    OsMutex lock; /* any thread may log */
    uint64_t written;
    LogLine lines[LOG_LINES];
} LogLines;

typedef struct FrameTimes {
    float work[FRAMES_SHOWN], whole[FRAMES_SHOWN]; /* milliseconds */
    uint32_t next;
    uint64_t began, ended;
} FrameTimes;

/* What the keyboard is typing into. */
enum { TYPING_NOTHING, TYPING_SEARCH, TYPING_VALUE };

struct TnInstance {
    const TnHost *host;
    const TnEcs *ecs;
    const TnReflect *reflect;
    const TnSnapshot *snapshot;
    const TnScene *scene;
    const TnStates *states;
    const TnInput *input;
    const TnDraw *draw;
    const TnWindow *window;
    const TnAbilities *abilities; /* may have no provider */

    bool enabled, open, always_records, paused;
    uint32_t tab;
    History history;
    LogLines log;
    FrameTimes frames;
    ARRAY(float) system_microseconds; /* smoothed */

    /* The pointer, and what it did since the panel was last drawn. */
    TnVec2 pointer, click;
    bool clicked, button_held, scrubbing;
    float wheel;

    TnPen pen;
    float scrolls[TAB_COUNT], details_scroll;
    TnEntity selected;
    uint64_t unfolded[MOST_UNFOLDED];
    uint32_t next_unfolded;

    uint32_t typing;
    bool replaces_on_typing; /* the value is still as it was clicked */
    char search[LINE_BYTES], typed[LINE_BYTES], complaint[LINE_BYTES];
    Edit edit;
};

/* A scrolling list of rows. */
typedef struct Pane {
    TnInstance *self;
    TnRect rect;
    float *scroll;
    uint32_t rows;
} Pane;

/* The engine's own bookkeeping, which starts out folded. */
static inline bool is_internal(const TnTypeDesc *type) {
    return strncmp(type->name, "tenon.", strlen("tenon.")) == 0;
}

static inline const char *entity_name(const TnInstance *self, TnEntity entity) {
    const TnNamed *named = TN_GET(tn_ecs_world(self->ecs), entity, TnNamed);
    return named ? tn_name_text(self->host, named->name) : "";
}

/* widgets.c */
bool rect_contains(TnRect rect, TnVec2 point);
TnRect cut_top(TnRect *rect, float height);
TnRect cut_left(TnRect *rect, float width);
void put_text(TnInstance *self, TnRect rect, uint32_t align, TnColor color, const char *format, ...)
    TN_PRINTF(5, 6);
bool was_clicked(TnInstance *self, TnRect rect);
bool button(TnInstance *self, TnRect rect, const char *text, bool lit);
void text_box(TnInstance *self, TnRect rect, const char *text, bool selected);
Pane pane_begin(TnInstance *self, TnRect rect, float *scroll);
bool pane_row(Pane *pane, TnRect *row);
void pane_end(Pane *pane);
void trim_to_whole_characters(char *text);

/* edit.c */
const TnTypeDesc *parts_of(const TnField *field);
void submit_edit(TnInstance *self, const char *text);
TnResult apply_posted_edits(TnInstance *self, TnError *error);

/* fields.c */
void show_type(Pane *pane, TnEntity entity, const TnTypeDesc *type, const void *value);
/* A row that folds what follows it, as a type's name does. Returns whether that is unfolded. */
bool show_heading(Pane *pane, const char *title);

/* stats.c */
void show_stats(Pane *pane, TnEntity entity);

/* history.c */
TnResult history_record(TnInstance *self, TnError *error);
void history_travel(TnInstance *self);
void history_step_back(TnInstance *self, uint64_t ticks);
void history_free(History *history);
void set_paused(TnInstance *self, bool paused);
void step(TnInstance *self);

/* The tabs. */
void view_entities(TnInstance *self, TnRect area);
void view_resources(TnInstance *self, TnRect area);
void view_systems(TnInstance *self, TnRect area);
void view_frames(TnInstance *self, TnRect area);
void view_log(TnInstance *self, TnRect area);
void keep_log_line(TnInstance *self, uint32_t level, const char *module, const char *text);

/* panel.c */
TnRect panel_rect(TnInstance *self);
TnVec2 in_window(TnInstance *self, TnVec2 logical);
void draw_panel(TnInstance *self);

#endif
