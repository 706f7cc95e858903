/* What the files of the ui plugin share. */
#ifndef UI_PLUGIN_H
#define UI_PLUGIN_H

#include <tenon/abilities.h>
#include <tenon/draw.h>
#include <tenon/input.h>
#include <tenon/log.h>
#include <tenon/plugin.h>
#include <tenon/reflect.h>
#include <tenon/save.h>
#include <tenon/scene.h>
#include <tenon/slots.h>
#include <tenon/states.h>
#include <tenon/time.h>
#include <tenon/ui.h>

#include "array.h"
#include "invariant.h"
#include "map.h"
#include "text_builder.h"
#include "theme.h"

enum { KIND_COUNT = TN_UI_SAVE_SLOTS + 1, MAX_DEPTH = 24, MAX_WIDGETS = 10000, MAX_LISTED = 8 };
/* The keys of the on-screen keyboard, which no file can ask for. */
enum { KIND_KEYBOARD = KIND_COUNT };
enum { ALIGN_LEFT = TN_ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT, ALIGN_STRETCH };
enum { NAVIGABLE_IN_PANELS = 0, NAVIGABLE, NOT_NAVIGABLE };
enum { MAX_ROWS = 1000000, MAX_TYPED = 1000, MAX_OPEN_MENUS = 16, MARK_ROOM = 64 };

#define NO_CELL UINT32_MAX

/* Bits for what a widget sets itself, in the order of `own_keys`. */
enum {
    OWN_FONT = 1 << 0,
    OWN_FONT_SIZE = 1 << 1,
    OWN_COLOR = 1 << 2,
    OWN_ACCENT = 1 << 3,
    OWN_NAVIGATION = 1 << 4,
    OWN_THEME = 1 << 5,
    OWN_MARKUP = 1 << 6,
    OWN_TRANSLATE = 1 << 7,
    OWN_OF = 1 << 8,
    OWN_PADDING = 1 << 9,
    OWN_GAP = 1 << 10,
    OWN_BACKGROUND = 1 << 11
};

/* What a widget takes from its parent unless it says otherwise. */
typedef struct Style {
    TnAsset font;
    float font_size;
    TnColor color, accent;
    uint32_t navigation;
    const Theme *theme; /* null for the built-in look */
    bool markup, translate;
    TnName of; /* the entity whose values it shows */
} Style;

/* What using a control does. The nodes belong to the `yaml` of the widget or of an ancestor. */
typedef struct Effects {
    bool has_transition;
    uint32_t transition;
    TnName state, show, hide;
    const TnYaml *post, *set;
} Effects;

/* A widget that a plugin's `setup` added to a container of a document. */
typedef struct Guest {
    TnName container; /* null if the widget is no guest */
    TnOwner owner;
    const char *plugin; /* the name of `owner` */
    bool required;      /* the game does not start without its container */
} Guest;

enum { WATCH_NOTHING = 0, WATCH_NUMBER, WATCH_TEXT, WATCH_POOL, WATCH_STAT, WATCH_COOLDOWN };

typedef struct Scroll {
    bool is_allowed;
    double offset, content; /* in logical units */
    TnRect view;
} Scroll;

/* A list, slots and their like have no children. They ask their source about a cell only when it
 * is drawn or used, so their cost does not grow with their length. */
typedef struct Cells {
    const TnYaml *content; /* the value of the kind's key */
    TnYaml *own_content;   /* the same, if it came from C */
    const TnYaml *accepts;
    uint32_t count, least_count, most_rows, only_index;
    uint32_t cursor; /* the one that has the focus while the widget does */
    TnVec2 given_size, size;
    bool is_fixed;             /* its items cannot be dragged */
    bool loads;                /* of save slots; otherwise they save */
    TextBuilder texts;         /* rows from C, each with its terminator */
    ARRAY(uint32_t) text_ends; /* where each ends */
    bool has_own_rows;
} Cells;

typedef struct Widget Widget;
struct Widget {
    uint32_t kind, flags, depth;
    TnName name;
    Widget *parent;
    uint32_t place; /* among its siblings, at most: removing an earlier one moves it down */
    ARRAY(Widget *) children;
    Widget *next_namesake, *previous_namesake;
    TnYaml *yaml;
    TnEntity entity;  /* of a document's root */
    TnEntity subject; /* the one that `of` names, or else its document's */
    bool from_code;
    Guest guest;

    TnName states[MAX_LISTED];
    uint32_t keys[MAX_LISTED];
    TextBuilder text;
    TextBuilder words; /* what a text field holds, or the text that a label watches */
    uint32_t max_length;
    TnAsset image;
    const char *icon, *tooltip; /* null, or texts of the YAML */
    Style style;
    uint32_t own_style; /* OWN_ bits: what it does not take from its parent or its theme */
    TnColor background;
    uint32_t anchor, align, columns;
    TnVec2 offset, extent, padding;
    float gap, grow;
    Scroll scroll;
    Cells cells;

    double value, min, max, step;
    bool has_own_max;
    int decimals;
    TnName config;
    const TnYaml *options;
    uint32_t unconfirmed_option; /* from 1: the one last chosen, until the config shows it */
    uint32_t watch;
    TnTypeId watched_type;
    TnName watched_field; /* or the pool, the stat or the ability */
    Effects effects;
    uint64_t used_in_frame; /* plus 1, so that 0 is never */

    /* Set by the layout. */
    bool shown, enabled, holds_controls, is_clipped, shows_a_value;
    TnVec2 wanted;
    float slack; /* how much of its height it can give up by scrolling */
    float body_width;
    TnRect rect, clip;
    float glow; /* eases from 0 to 1 while it has the focus or the pointer */
};

/* A widget, and one of its cells or NO_CELL. */
typedef struct Spot {
    Widget *widget;
    uint32_t cell;
} Spot;

/* A tree from the config's `ui`, if `entity` is null, or from that entity's TnUiSource. */
typedef struct Document {
    TnEntity entity;
    uint64_t source; /* a hash of the component, to notice a change */
    TnName path;     /* normalised */
    Widget *root;    /* null if it could not be read */
    bool seen;
} Document;

/* It never moves, so that widgets can point to its theme while that is reloaded. */
typedef struct KnownTheme {
    TnName path;
    Theme theme;
    ARRAY(TnName) followed; /* the files that the last attempt to read it asked for */
    bool is_read;
} KnownTheme;

typedef struct Language {
    TnName name, path;
    TnYaml *yaml; /* null if it could not be read */
    Map texts;    /* a key's hash to its node */
} Language;

/* A name that a widget expects of the catalog, which is read later than the first widgets. */
typedef struct ExpectedName {
    size_t list; /* the offset of a member of TnCatalog */
    uint64_t name;
    TnError fault;
    bool stops_the_start;
} ExpectedName;

/* The kinds of names whose spelling `tenon check` compares. */
enum { WORD_ENTITY = 0, WORD_WIDGET, WORD_ITEM, WORD_TEXT, WORD_KIND_COUNT };

/* The first place that refers to a name. */
typedef struct Reference {
    TnName word;
    TnError warning;
} Reference;

typedef struct Vocabulary {
    ARRAY(TnName) words;
    ARRAY(Reference) references;
    Map known, referred_to; /* the hashes of each */
} Vocabulary;

/* A word or an icon of a text with markup. */
typedef struct Piece {
    uint32_t start; /* in `piece_texts` */
    const Icon *icon;
    TnColor color;
    bool has_color;
    uint32_t line;
    float x, width;
} Piece;

typedef struct OpenMenu {
    Widget *menu, *focused;
} OpenMenu;

/* What the pointer is doing while its button is down. */
enum { GESTURE_NONE = 0, GESTURE_PRESS, GESTURE_SLIDE, GESTURE_SCROLL, GESTURE_SCROLLBAR };

/* An item on its way from one slot to another. */
typedef struct Carry {
    Spot from;
    TnName item;
    bool by_pointer;
} Carry;

typedef struct Typing {
    Widget *field, *keyboard;
    uint32_t caret; /* in bytes */
    TextBuilder before;
    bool capitals;
} Typing;

typedef struct Tooltip {
    Spot of;
    double waited;
    bool shown;
    TnRect rect;
    TextBuilder text; /* markup */
} Tooltip;

typedef struct SaveSlots {
    Map written; /* a path's hash to the time of its save + 1 */
    bool is_listed, was_shown;
    Spot asking; /* the row that waits for a second press */
    bool asks_to_delete;
} SaveSlots;

struct TnInstance {
    const TnHost *host;
    const TnEcs *ecs;
    const TnReflect *reflect;
    const TnFiles *files;
    const TnAssets *assets;
    const TnScene *scene;
    const TnStates *states;
    const TnInput *input;
    const TnDraw *draw;
    const TnAbilities *abilities;
    const TnSave *save;

    Widget screen;
    Widget waiting; /* holds the guests whose containers are not there, and is never shown */
    uint32_t widget_count;
    Map names; /* to the first of a list of namesakes */
    ARRAY(Document) documents;
    Map document_places; /* an entity to its document's index + 1 */
    ARRAY(KnownTheme *) themes;
    ARRAY(Language) languages;
    const Language *language;
    ARRAY(ExpectedName) expected_names;
    Vocabulary vocabularies[WORD_KIND_COUNT];
    ARRAY(Piece) pieces;
    TextBuilder shown_text, scratch, piece_texts, row_text, plain_text;
    bool started, documents_opened, layout_due, has_catalog;
    bool reloading; /* a plugin's `setup` is running again */
    TnName laid_out_state;
    uint64_t laid_out_inputs;
    uint64_t transition_tick; /* the one that will apply the transition last asked for */

    Widget *front_menu, *focused;
    OpenMenu open_menus[MAX_OPEN_MENUS]; /* those behind the front one */
    uint32_t open_menu_count;
    Spot pressed, hovered, rebinding;
    Widget *scrolled; /* under the pointer when its button went down */
    uint32_t gesture;
    TnVec2 pointer, pressed_at;
    double scrolled_from;
    bool has_pointer, by_keys, by_touch, by_gamepad; /* the last three tell of the latest input */
    uint32_t shifts_held, fingers_down;
    uint32_t stick_key, repeating_key; /* directions, as keys of the gamepad's cross */
    double until_repeat;
    uint32_t injected_key; /* pressed for an action bar, and so not for the UI */
    Carry carry;
    Typing typing;
    Tooltip tooltip;
    SaveSlots saves;
};

static inline bool only_checks(const TnInstance *self) {
    return tn_host_purpose(self->host) == TN_PURPOSE_CHECK;
}

static inline bool is_container(const Widget *widget) {
    return widget->kind <= TN_UI_PANEL || widget->kind == TN_UI_GRID;
}

static inline bool has_cells(const Widget *widget) {
    return widget->kind >= TN_UI_LIST;
}

/* Whether its cells are lines of text. Those of the other kinds are boxes. */
static inline bool has_rows(const Widget *widget) {
    return widget->kind == TN_UI_LIST || widget->kind == TN_UI_KEY_BINDINGS ||
           widget->kind == TN_UI_SAVE_SLOTS;
}

static inline bool is_control(const Widget *widget) {
    if (has_cells(widget)) {
        return widget->kind != TN_UI_EFFECT_ICONS;
    }
    return (widget->kind >= TN_UI_BUTTON && widget->kind <= TN_UI_CHOICE) ||
           widget->kind == TN_UI_TEXT_FIELD;
}

static inline bool overflows(const Widget *widget) {
    return widget->scroll.is_allowed && widget->scroll.content > widget->scroll.view.height + 0.5;
}

static inline bool same_spot(Spot a, Spot b) {
    return a.widget == b.widget && (!a.widget || a.cell == b.cell);
}

static inline bool rect_contains(TnRect rect, TnVec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline TnRect rect_inset(TnRect rect, float x, float y) {
    return (TnRect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

/* texts.c. Each replaces what `text` held, and returns false if memory ran out. */
bool text_set(TextBuilder *text, const char *value);
bool text_set_yaml(const TnHost *host, TextBuilder *text, const TnYaml *node);
/* Each appends a text so that markup shows it as it is. */
void text_add_literal(TextBuilder *text, const char *value);
void text_add_literal_bytes(TextBuilder *text, const char *value, size_t length);
/* The length of the "{name}" that a text begins with, or 0. */
size_t text_mark_at(const char *text, char name[MARK_ROOM]);

/* languages.c */
TnResult languages_open(TnInstance *self, bool strict, TnError *error);
void languages_choose(TnInstance *self);
/* Fails if the game has languages, and this is none of them. */
TnResult languages_expect(TnInstance *self, const TnYaml *name, TnError *error);
void languages_file_changed(TnInstance *self, const char *path);
void languages_free(TnInstance *self);
const char *translate(TnInstance *self, const char *text);
const char *translate_for(TnInstance *self, const Widget *widget, const char *text);

/* markup.c */
TnResult markup_check(TnInstance *self, const Theme *theme, const TnYaml *node, TnError *error);
/* Fills `pieces`, which last until the next call, and returns the size of the whole. */
TnVec2 markup_lay_out(TnInstance *self, const Style *style, const char *text, float wrap);
/* The text without its tags. It lives until the next call. */
const char *markup_plain(TnInstance *self, const Style *style, const char *text);
float line_height_of(TnInstance *self, const Style *style);

/* theme_read.c. The caller frees the theme, after a failure too. */
TnResult theme_read(TnInstance *self, const char *path, Theme *theme, TnError *error);
void theme_free(TnInstance *self, Theme *theme);

/* tree.c */
void screen_init(Widget *screen, const Theme *theme);
uint32_t part_of(const Widget *widget);
/* Null if the theme leaves that kind of widget as it is built in. */
const Look *look_of(const Widget *widget, uint32_t state);
void style_take_look(Style *style, const Look *look);
TnResult widget_make(TnInstance *self, const Widget *parent, uint32_t kind, Widget **widget,
                     TnError *error);
TnResult widget_set_name(TnInstance *self, Widget *widget, TnName name, TnError *error);
TnResult widget_attach(Widget *parent, Widget *widget, Widget *in_place_of, TnError *error);
void widget_inherit(Widget *widget, const Widget *parent);
void widget_free(TnInstance *self, Widget *widget);
bool widget_is_within(const Widget *widget, const Widget *ancestor);
Widget *widget_find_under(const TnInstance *self, const Widget *under, uint64_t name);
Widget *widget_find(const TnInstance *self, uint64_t name);

/* themes.c */
TnResult themes_find(TnInstance *self, const TnYaml *path, const Theme **theme, TnError *error);
TnResult themes_follow_config(TnInstance *self, bool strict, TnError *error);
void themes_file_changed(TnInstance *self, const char *path);
void themes_keep_assets(TnInstance *self, TnAssetVisitor keep, void *data);
void themes_free(TnInstance *self);
void play_sound(TnInstance *self, const Widget *widget, uint32_t state);

/* guests.c */
Widget *guests_find_replaced(const TnInstance *self, const Widget *parent, Guest guest);
void guests_move_in(TnInstance *self, const Widget *root);
void guests_move_out(TnInstance *self, Widget *root);
TnResult guests_check(TnInstance *self, TnError *error);

/* read.c */
TnResult read_tree(TnInstance *self, const TnYaml *node, Widget **root, TnError *error);
TnResult read_description(TnInstance *self, const TnWidgetDesc *desc, const Widget *parent,
                          Widget **widget, TnError *error);

/* documents.c */
TnResult documents_open(TnInstance *self, bool strict, TnError *error);
TnResult documents_start(TnInstance *self, TnError *error);
void documents_follow_world(TnInstance *self);
void documents_file_changed(TnInstance *self, const char *path);
TnResult documents_read_scene_key(TnInstance *self, const TnWorld *world, TnEntity entity,
                                  const TnYaml *value, TnError *error);

/* subjects.c */
TnEntity subject_named(TnInstance *self, const Widget *widget);
/* The entity whose component of that type the widget shows, or null. */
TnEntity subject_with(TnInstance *self, const Widget *widget, const TnTypeDesc *type);
/* That component, or the resource; null if there is none. */
const char *subject_bytes(TnInstance *self, const Widget *widget, const TnTypeDesc *type);
/* `list` is the offset of a member of TnCatalog, and `what` says what it lists. */
TnResult catalog_expect(TnInstance *self, const TnYaml *name, size_t list, const char *what,
                        TnError *error);
/* Logs each name that the catalog lacks. */
void catalog_check_expected(TnInstance *self);
/* Fails on the first that stops the start. */
TnResult catalog_require_expected(TnInstance *self, TnError *error);

/* fields.c */
typedef struct FieldText {
    char digits[32];
} FieldText;
/* Reads "type.field" into the widget's `watched_type` and `watched_field`. Null if unknown. */
const TnTypeDesc *field_path_read(TnInstance *self, const char *path, Widget *widget);
const TnField *field_find(const TnTypeDesc *type, uint64_t name);
bool field_is_single(const TnField *field);
/* Whether a value of it can be shown as a name. */
bool field_names_things(const TnField *field);
/* One value as text, which may be in `room`. */
const char *field_text(TnInstance *self, const TnField *field, const void *value, FieldText *room);

/* watch.c */
TnResult watch_read(TnInstance *self, const TnYaml *node, Widget *widget, TnError *error);
void watch_follow(TnInstance *self, Widget *widget);
/* The seconds until an ability is ready, out of `whole`. */
double ability_wait(TnAbilityInfo info, double *whole);

/* values.c */
void values_follow(TnInstance *self, Widget *widget, TnEntity entity);
double value_fraction(const Widget *widget);
const char *shown_text(TnInstance *self, const Widget *widget);
uint32_t chosen_option(TnInstance *self, const Widget *widget);
const char *option_text(TnInstance *self, const Widget *widget, uint32_t index);

/* scroll.c */
float scrollbar_width(const Widget *widget);
/* Sets the view, less the scrollbar's room if it needs one, and keeps the offset within reach. */
void scroll_set_view(Widget *widget, TnRect inside, double content);
TnRect scrollbar_track(const Widget *widget);
TnRect scrollbar_thumb(const Widget *widget);
/* False if that moved nothing. */
bool scroll_to(TnInstance *self, Widget *widget, double offset);
/* The widget itself or the nearest container around it that overflows; null for none. */
Widget *scroller_of(Widget *widget);
void scroll_into_view(TnInstance *self, Widget *widget, TnRect rect);

/* measure.c */
void measure(TnInstance *self, Widget *widget);
TnVec2 measure_text(TnInstance *self, const Style *style, const char *text, float wrap);
TnVec2 measure_children(const Widget *widget);
bool takes_room(const Widget *widget);
TnTextStyle text_style_of(const Style *style, float wrap);
float control_inset(const Widget *widget);
float control_height(const Widget *widget, float text_height);
TnRect control_body(const Widget *widget);
TnRect slider_track(const Widget *widget);
TnVec2 grid_cell_size(const Widget *grid, uint32_t *row_count);

/* staleness.c. A hash of what the layout takes from the screen, the world and the assets. */
uint64_t layout_inputs(TnInstance *self);

/* layout.c */
/* Lays the widgets out again if the tree or the state has changed. */
void lay_out_if_due(TnInstance *self);
/* The same, and also if anything else that the layout depends on has. */
void lay_out_if_stale(TnInstance *self);

/* paint.c */
void paint(TnInstance *self, Widget *widget, float seconds);

/* tooltip.c */
void tooltip_follow(TnInstance *self, double seconds);
void tooltip_paint(TnInstance *self);

/* use.c */
TnResult messages_post(TnInstance *self, const TnYaml *node, bool only_check, TnError *error);
/* Takes the value, and does all that the widget's keys ask for. */
void change(TnInstance *self, Widget *widget, double value, uint32_t flags);
void use(TnInstance *self, Spot spot);
void nudge(TnInstance *self, Widget *widget, int direction);
void slide_to(TnInstance *self, Widget *widget, double value, bool last);

/* typing.c */
void typing_begin(TnInstance *self, Widget *field);
void typing_end(TnInstance *self, bool keeps);
void typing_insert(TnInstance *self, uint32_t character);
/* False for a key that still steers or clicks. */
bool typing_press(TnInstance *self, uint32_t key);
void typing_follow(TnInstance *self);

/* carry.c */
/* False if the spot holds nothing that can be moved. */
bool carry_begin(TnInstance *self, Spot from, bool by_pointer);
bool carry_fits(TnInstance *self, Spot to);
/* A spot with no widget is outside the UI. False if the item is still carried. */
bool carry_drop(TnInstance *self, Spot to);
void carry_follow(TnInstance *self);

/* focus.c */
bool is_navigable(const Widget *widget);
Spot focused_spot(const TnInstance *self);
TnRect spot_rect(Spot spot);
void focus_follow_layout(TnInstance *self);
/* Returns whether the key is one that steers. */
bool steer(TnInstance *self, uint32_t key);

/* pointer.c */
/* The topmost widget that stops the pointer there or, `for_tooltip`, that may have a tooltip. */
Widget *widget_at(Widget *widget, TnVec2 point, bool for_tooltip);
void pointer_follow_layout(TnInstance *self);
void pointer_move(TnInstance *self, TnVec2 position);
void pointer_press(TnInstance *self);
void pointer_release(TnInstance *self);
void pointer_cancel(TnInstance *self);
bool pointer_turn_wheel(TnInstance *self, const TnEvent *event);

/* interact.c */
bool filter_event(TnInstance *self, const TnEvent *event);
void repeat_held_direction(TnInstance *self, double seconds);

#endif
