/* What is held, as it follows from events. The plugin keeps three copies: of the devices, of what
 * passed the filters, and of what the ticks have been told. The last is a resource. */
#ifndef INPUT_CONTROLS_H
#define INPUT_CONTROLS_H

#include <tenon/events.h>

enum {
    KEY_COUNT = TN_PAD_RIGHT_STICK + 1,
    MAX_PADS = 8,
    MAX_FINGERS = 32,
    ANALOGS_PER_PAD = 4,
    MAX_ACTIONS = 128
};

typedef struct Controls {
    uint32_t keys[TN_PAD_A / 32]; /* a bit each, as are the next two */
    uint32_t pad_buttons[MAX_PADS];
    uint32_t fingers;
    TnVec2 analogs[MAX_PADS * ANALOGS_PER_PAD];
    TnVec2 pointer, world_pointer;
    bool has_pointer;
} Controls;
TN_STRUCT(Controls, "input_controls", TN_ARRAY_FIELD(Controls, keys),
          TN_ARRAY_FIELD(Controls, pad_buttons), TN_FIELD(Controls, fingers),
          TN_ARRAY_FIELD(Controls, analogs), TN_FIELD(Controls, pointer),
          TN_FIELD(Controls, world_pointer), TN_FIELD(Controls, has_pointer));

/* An action that is held, or an axis that is off centre. */
typedef struct Active {
    TnName name;
    TnVec2 value;
    bool is_axis;
} Active;
TN_STRUCT(Active, "input_action", TN_FIELD(Active, name), TN_FIELD(Active, value),
          TN_FIELD(Active, is_axis));

typedef struct Held {
    Controls controls;
    uint32_t action_count;
    Active actions[MAX_ACTIONS]; /* by ascending name, so that history leaves no trace */
} Held;
TN_RESOURCE(Held, "tenon.input", TN_STRUCT_FIELD(Held, controls, Controls),
            TN_FIELD(Held, action_count), TN_STRUCT_ARRAY_FIELD(Held, actions, Active));

/* A world that has ever had another player than 0 has one entity with this. The resource stays
 * player 0's, so a game for one has nothing more to save or hash. */
typedef struct Roster {
    uint32_t present; /* a bit each */
    TnList others;    /* what players 1 and up hold */
} Roster;
TN_COMPONENT(Roster, "tenon.players", TN_FIELD(Roster, present),
             TN_STRUCT_LIST_FIELD(Roster, others, Held));

static inline bool is_pad_key(uint32_t key) {
    return key >= TN_PAD_A && key < KEY_COUNT;
}

static inline bool is_mouse_key(uint32_t key) {
    return key >= TN_MOUSE_LEFT && key < TN_PAD_A;
}

static inline bool is_analog(uint32_t key) {
    return key >= TN_PAD_LEFT_TRIGGER && key < KEY_COUNT;
}

static inline bool is_stick(uint32_t key) {
    return key == TN_PAD_LEFT_STICK || key == TN_PAD_RIGHT_STICK;
}

static inline bool same_vec2(TnVec2 a, TnVec2 b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool is_zero(TnVec2 value) {
    return value.x == 0 && value.y == 0;
}

bool event_is_valid(const TnEvent *event);
bool event_is_touch(const TnEvent *event);
bool event_has_position(const TnEvent *event);

bool controls_hold(const Controls *controls, uint32_t key, uint32_t device);
bool controls_hold_on_any_pad(const Controls *controls, uint32_t key);
TnVec2 controls_analog(const Controls *controls, uint32_t key, uint32_t device);
/* False if the event only repeats what `controls` say already. */
bool controls_apply(Controls *controls, const TnEvent *event);

typedef void (*EventSink)(TnInstance *self, TnEvent event);
/* Makes the events that let go of what `from` holds and `to` does not, and that move the analog
 * controls to where `to` has them. It never makes a press. */
void controls_release(const Controls *from, const Controls *to, EventSink sink, TnInstance *self);

const Active *held_find(const Held *held, TnName name);
TnVec2 held_value(const Held *held, TnName name);
void held_apply(Held *held, const TnEvent *event);
TnEvent action_event(TnName name, bool is_axis, TnVec2 value);

#endif
