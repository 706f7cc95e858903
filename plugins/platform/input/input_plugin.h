/* What the files of the input plugin share. */
#ifndef INPUT_PLUGIN_H
#define INPUT_PLUGIN_H

#include <stdatomic.h>
#include <tenon/ecs.h>
#include <tenon/files.h>
#include <tenon/input.h>
#include <tenon/log.h>
#include <tenon/plugin.h>
#include <tenon/window.h>

#include "array.h"
#include "controls.h"

enum { MAX_KEYS_BOUND = 8, MAX_NAME = 64, KEYS_TEXT = 256, MAX_WARNINGS = 32 };

/* A key, and for a gamepad's which one: from 1, or 0 for any. */
typedef struct Source {
    uint16_t key, pad;
} Source;

typedef struct Sources {
    Source items[MAX_KEYS_BOUND];
    uint32_t count;
} Sources;

/* An action has the last part alone, and an axis the others. */
enum { PART_LEFT, PART_RIGHT, PART_UP, PART_DOWN, PART_STICK, PART_BUTTON, PART_COUNT };

typedef struct Binding {
    TnName name;
    bool is_axis;
    Sources parts[PART_COUNT];
} Binding;

enum { BINDING_SLOTS = 2 * MAX_ACTIONS };

typedef struct Bindings {
    Binding items[MAX_ACTIONS]; /* in the order of the files, which is that of their events */
    uint32_t count;
    uint8_t slots[BINDING_SLOTS]; /* a hash table by name, of places in `items` counted from 1 */
    float dead_zone;
} Bindings;

/* One of the player's choices. It stays text, so that one this game cannot use is saved again. */
typedef struct Rebind {
    char action[2 * MAX_NAME];
    char keys[KEYS_TEXT];
    bool withdrawn;
} Rebind;

/* What went down and up during a tick or a frame. */
typedef struct ActionEdge {
    TnName name;
    uint32_t flags;
    TnVec2 last_value; /* while it was held */
} ActionEdge;

typedef struct Edges {
    uint8_t keys[KEY_COUNT];
    ActionEdge actions[MAX_ACTIONS];
    uint32_t action_count;
} Edges;

typedef struct Filter {
    TnOwner owner;
    int32_t order;
    TnInputFilter run;
} Filter;

typedef struct PointerMap {
    TnOwner owner;
    TnPointerMap run;
} PointerMap;

typedef struct Step {
    uint64_t frame;
    uint32_t place;       /* in the file, which breaks ties */
    const TnYaml *config; /* what to set, if the step is no event */
    TnEvent event;
} Step;

typedef struct Script {
    TnYaml *root;
    ARRAY(Step) steps;
    uint32_t next_event, next_config;
} Script;

/* The last time that any gamepad pressed or moved one control. */
typedef struct PadUse {
    uint64_t frame;
    uint16_t pad; /* from 1, or 0 if none has */
} PadUse;

typedef ARRAY(TnEvent) Events;

/* One player, as the ticks have been told. Systems may read this with no declaration. */
typedef struct Told {
    Held held; /* a copy of the world's */
    Edges tick_edges, frame_edges;
} Told;

/* A gamepad that has joined. */
typedef struct Seat {
    uint32_t player; /* 0 if it has not */
    Held held;
} Seat;

struct TnInstance {
    const TnHost *host;
    const TnEcs *ecs;
    const TnFiles *files;
    const TnWindow *window;

    Bindings of_game, bindings; /* before and after the player's choices */
    ARRAY(Rebind) rebinds;
    TnPath bindings_path;
    bool bindings_changed;
    char binding_text[KEYS_TEXT];
    _Atomic uint64_t warned_of[MAX_WARNINGS];

    ARRAY(Filter) filters;
    ARRAY(PointerMap) maps;
    Script script;

    Controls devices;
    PadUse pad_uses[KEY_COUNT - TN_PAD_A];
    Held passed;
    uint32_t fingers_on_controls; /* a bit each */
    uint32_t mouse_finger;        /* from 1, or 0 if none is down */
    float wheel_rest;             /* the part of a notch that has not become a tap */
    bool has_had_events;
    uint64_t loads;
    TnEvent posted_pointer;
    uint64_t motion_tick; /* the last one that was given mere motion */
    Events injected, of_frame, for_tick;
    bool out_of_memory;

    Seat seats[MAX_PADS];
    ARRAY(TnPlayerEvent) for_seats;
    uint32_t join_key;
    uint32_t first_local; /* TN_MAX_PLAYERS for a spectator */
    bool is_online;
    bool players_changed, world_changed; /* since the last tick */

    Told told[TN_MAX_PLAYERS + 1]; /* the last is nobody */
    uint32_t present;              /* a bit for each player */
    uint32_t told_count;           /* the others have never held anything */
    bool in_tick;
};

/* Gathers the faults of a file: all of them for `tenon check`, and otherwise the first. */
typedef struct Faults {
    const TnHost *host;
    TnError latest, first;
} Faults;

/* Notes `faults->latest` unless `result` is TN_OK, and returns whether it is. */
static inline bool passes(Faults *faults, TnResult result) {
    if (result != TN_OK && tn_host_purpose(faults->host) == TN_PURPOSE_CHECK) {
        tn_log(faults->host, TN_LOG_ERROR, "%s", faults->latest.message);
    } else if (result != TN_OK && faults->first.code == TN_OK) {
        faults->first = faults->latest;
    }
    return result == TN_OK;
}

static inline TnResult first_fault(const Faults *faults, TnError *error) {
    if (faults->first.code != TN_OK && error) {
        *error = faults->first;
    }
    return faults->first.code;
}

/* One scalar stands for a list of one. */
static inline uint32_t listed_count(const TnHost *host, const TnYaml *node) {
    uint32_t kind = tn_yaml_kind(host, node);
    return kind == TN_YAML_SCALAR || kind == TN_YAML_MAP ? 1 : tn_yaml_count(host, node);
}

static inline const TnYaml *listed_item(const TnHost *host, const TnYaml *node, uint32_t index) {
    return tn_yaml_kind(host, node) == TN_YAML_LIST ? tn_yaml_item(host, node, index) : node;
}

/* keys.c */
const char *key_name(uint32_t key);
TnResult source_named(const char *name, Source *source, TnError *error);
TnResult source_read(const TnHost *host, const TnYaml *node, Source *source, TnError *error);
void sources_spell(const Sources *sources, char text[KEYS_TEXT]);

/* bindings.c */
extern const char *const part_names[PART_BUTTON];
TnResult bindings_load(TnInstance *self, TnError *error);
Binding *bindings_find(Bindings *bindings, uint64_t name);
TnResult sources_add(Sources *sources, uint32_t part, Source source, TnError *error);
TnVec2 binding_value(const Binding *binding, const Controls *controls);

/* rebind.c */
TnResult rebinds_load(TnInstance *self, TnError *error);
void rebinds_apply(TnInstance *self);
TnResult rebind(TnInstance *self, const char *action, const char *keys, TnError *error);
const char *binding_text(TnInstance *self, const char *action);

/* seats.c */
TnResult seats_configure(TnInstance *self, TnError *error);
uint32_t seats_local_players(TnInstance *self);
void seats_set_online(TnInstance *self, bool is_online, uint32_t player);
/* Whether the event is a seat's, and so is dealt with. */
bool seats_take(TnInstance *self, TnEvent event);
/* Whether the event is a press that gives its gamepad a seat. */
bool seats_offer(TnInstance *self, const TnEvent *event);
void seats_post(TnInstance *self);

/* live.c */
TnResult live_poll(TnInstance *self, TnError *error);
TnResult live_post(TnInstance *self, TnError *error);
void live_set_online(TnInstance *self, bool is_online, uint32_t player);
TnResult live_inject(TnInstance *self, const TnEvent *event, TnError *error);

/* tick.c */
TnResult tick_begin(TnInstance *self, TnError *error);
TnResult tick_end(TnInstance *self, TnError *error);
void tick_copy_world(TnInstance *self);
void tick_clear_frame(TnInstance *self);
uint32_t read_player_action(TnInstance *self, uint32_t player, const char *action);
TnVec2 read_player_axis(TnInstance *self, uint32_t player, const char *axis);
TnVec2 read_player_pointer(TnInstance *self, uint32_t player, uint32_t space);
uint32_t read_action(TnInstance *self, const char *action);
TnVec2 read_axis(TnInstance *self, const char *axis);
uint32_t read_key(TnInstance *self, uint32_t key);
TnVec2 read_pointer(TnInstance *self, uint32_t space);
void consume_presses(TnInstance *self);

/* script.c */
TnResult script_load(TnInstance *self, TnError *error);
TnResult script_inject(TnInstance *self, TnError *error);
TnResult script_configure(TnInstance *self, TnError *error);
void script_free(TnInstance *self);

#endif
