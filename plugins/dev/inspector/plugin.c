/* The inspector's keys and its lifecycle. While it is closed, each hook returns at once. */
#include "hook_order.h"
#include "inspector.h"
#include "pack_signs.h"

enum { FILTER_ORDER = -200 };

static void set_open(TnInstance *self, bool open) {
    self->open = open && self->enabled;
    self->typing = TYPING_NOTHING;
    self->button_held = self->scrubbing = self->clicked = false;
    self->complaint[0] = '\0';
    self->frames = (FrameTimes){0};
    tn_reflect_time_systems(self->reflect, self->open);
    if (!self->open) {
        set_paused(self, false);
    }
    if (!self->open && !self->always_records) {
        history_free(&self->history);
    }
}

/* The text that is being typed. A value that was only clicked is replaced by the first key. */
static char *typed_text(TnInstance *self) {
    if (self->typing == TYPING_SEARCH) {
        return self->search;
    }
    if (self->replaces_on_typing) {
        self->typed[0] = '\0';
    }
    self->replaces_on_typing = false;
    return self->typed;
}

static void type_character(char *text, uint32_t character) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t more = (uint32_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    size_t length = strlen(text);
    if (character < ' ' || length + more + 1 >= LINE_BYTES) {
        return;
    }
    text[length++] = (char)(leads[more] | character >> 6 * more);
    while (more-- > 0) {
        text[length++] = (char)(0x80 | (character >> 6 * more & 0x3f));
    }
    text[length] = '\0';
}

static void type_key(TnInstance *self, uint32_t key) {
    bool enters = key == TN_KEY_ENTER || key == TN_KEY_KP_ENTER;
    if (key == TN_KEY_BACKSPACE) {
        char *text = typed_text(self);
        text[*text ? strlen(text) - 1 : 0] = '\0';
        trim_to_whole_characters(text);
    } else if (key == TN_KEY_END || key == TN_KEY_RIGHT) {
        self->replaces_on_typing = false;
    } else if (enters && self->typing == TYPING_VALUE && !self->replaces_on_typing) {
        submit_edit(self, self->typed);
    } else if (enters || key == TN_KEY_ESCAPE) {
        self->typing = TYPING_NOTHING; /* what is shown may be rounded, so it is not written back */
        self->complaint[0] = '\0';
    }
}

static bool press_key(TnInstance *self, const TnEvent *event) {
    uint32_t key = event->key;
    bool is_repeat = event->kind == TN_EVENT_KEY_REPEAT;
    if (key == TN_KEY_F4 && !is_repeat) {
        self->tab = (self->tab + 1) % TAB_COUNT;
        self->typing = TYPING_NOTHING;
    } else if (key == TN_KEY_F5 && !is_repeat) {
        set_paused(self, !self->paused);
    } else if (key == TN_KEY_F6) {
        history_step_back(self, 1);
    } else if (key == TN_KEY_F7) {
        step(self);
    } else if (key == TN_KEY_F8) {
        history_step_back(self, tn_time(self->host)->tick_rate);
    } else if (self->typing && key < TN_MOUSE_LEFT) {
        type_key(self, key);
    } else {
        return false;
    }
    return true;
}

/* Returns whether the event lies on the panel. */
static bool point(TnInstance *self, const TnEvent *event) {
    self->pointer = in_window(self, event->position);
    bool on_panel = rect_contains(panel_rect(self), self->pointer);
    if (event->kind == TN_EVENT_KEY_DOWN && event->key == TN_MOUSE_LEFT) {
        self->typing = TYPING_NOTHING;
        self->clicked = self->button_held = on_panel;
        self->click = self->pointer;
    } else if (event->kind == TN_EVENT_WHEEL && on_panel) {
        self->wheel += event->value.y;
    }
    return on_panel;
}

static bool filter_event(TnInstance *self, const TnEvent *event) {
    if (self->enabled && tn_event_is_key(event, TN_KEY_F1)) {
        set_open(self, !self->open);
        return true;
    }
    switch (self->open ? event->kind : TN_EVENT_NONE) {
    case TN_EVENT_KEY_DOWN:
    case TN_EVENT_KEY_REPEAT:
        return event->key >= TN_MOUSE_LEFT && event->key < TN_PAD_A ? point(self, event)
                                                                    : press_key(self, event);
    case TN_EVENT_KEY_UP:
        self->button_held &= event->key != TN_MOUSE_LEFT;
        return false;
    case TN_EVENT_POINTER:
    case TN_EVENT_WHEEL:
    case TN_EVENT_TOUCH_DOWN:
        return point(self, event);
    case TN_EVENT_TEXT:
        if (self->typing) {
            type_character(typed_text(self), event->character);
        }
        return self->typing != TYPING_NOTHING;
    case TN_EVENT_CLOSE:
        set_paused(self, false); /* it takes a tick to quit */
        return false;
    default:
        return false;
    }
}

static TnResult begin_frame(TnInstance *self, TnError *error) {
    (void)error;
    if (!self->open) {
        return TN_OK;
    }
    FrameTimes *frames = &self->frames;
    uint64_t now = tn_time_now(self->host);
    if (frames->began) {
        frames->whole[frames->next] = (float)(now - frames->began) / 1e6F;
        frames->work[frames->next] = (float)(frames->ended - frames->began) / 1e6F;
        frames->next = (frames->next + 1) % FRAMES_SHOWN;
    }
    frames->began = frames->ended = now;
    if (self->history.wanted_tick) {
        history_travel(self);
    }
    return TN_OK;
}

static TnResult update(TnInstance *self, TnError *error) {
    (void)error;
    if (self->open) {
        draw_panel(self);
    }
    return TN_OK;
}

static TnResult end_frame(TnInstance *self, TnError *error) {
    (void)error;
    if (self->open) {
        self->frames.ended = tn_time_now(self->host);
    }
    return TN_OK;
}

static void config_changed(TnInstance *self, const char *key) {
    if (strncmp(key, "inspector.", strlen("inspector.")) == 0) {
        self->enabled = tn_config_bool(self->host, "inspector.enabled");
        self->always_records = self->enabled && tn_config_bool(self->host, "inspector.record");
        set_open(self,
                 strcmp(key, "inspector.open") == 0 ? tn_config_bool(self->host, key) : self->open);
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->reflect = tn_host_lookup(host, TN_REFLECT);
    self->snapshot = tn_host_lookup(host, TN_SNAPSHOT);
    self->scene = tn_host_lookup(host, TN_SCENE);
    self->states = tn_host_lookup(host, TN_STATES);
    self->input = tn_host_lookup(host, TN_INPUT);
    self->draw = tn_host_lookup(host, TN_DRAW);
    self->window = tn_host_lookup(host, TN_WINDOW);
    self->abilities = tn_host_lookup(host, TN_ABILITIES);
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(Edit), error));
    TN_TRY(tn_input_add_filter(self->input, FILTER_ORDER, filter_event, error));
    TN_TRY(tn_log_add_sink(host, keep_log_line, error));
    TN_TRY(tn_host_hook(host, TN_AT_FRAME_BEGIN, FRAME_BEGIN_INSPECTOR, begin_frame, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_APPLY_INSPECTOR_EDITS, apply_posted_edits, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_RECORD_HISTORY, history_record, error));
    TN_TRY(tn_host_hook(host, TN_AT_UPDATE, UPDATE_INSPECTOR, update, error));
    return tn_host_hook(host, TN_AT_FRAME_END, FRAME_END_INSPECTOR, end_frame, error);
}

static TnResult start(TnInstance *self, TnError *error) {
    (void)error;
    config_changed(self, "inspector.open");
    return TN_OK;
}

static void teardown(TnInstance *self) {
    history_free(&self->history);
    ARRAY_FREE(self->system_microseconds);
}

NOT_PACKED;

TN_PLUGIN(
    "inspector", .version = "1.1.0", .instance_size = sizeof(TnInstance),
    TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, info), TN_NEED(TN_REFLECT, TnReflectTable, time_systems),
             TN_NEED(TN_SNAPSHOT, TnSnapshotTable, restore),
             TN_NEED(TN_SCENE, TnSceneTable, read_value), TN_NEED(TN_STATES, TnStatesTable, at),
             TN_NEED(TN_INPUT, TnInputTable, add_filter), TN_NEED(TN_DRAW, TnDrawTable, info),
             TN_NEED(TN_WINDOW, TnWindowTable, info), TN_OPTIONAL_NEED(TN_ABILITIES)),
    TN_KEYS({"inspector.enabled", "true", "lets F1 open the inspector", .kind = TN_CONFIG_BOOL},
            {"inspector.open", "false", "opens the inspector", .kind = TN_CONFIG_BOOL},
            {"inspector.record", "false", "keeps ticks to rewind to while it is closed too",
             .kind = TN_CONFIG_BOOL}),
    .setup = setup, .teardown = teardown, .start = start, .config_changed = config_changed);
