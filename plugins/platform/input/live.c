/* An event's way from a device to a tick: past the filters, through the bindings, into the queue.
 * All of it happens outside the simulation, which learns only what is posted to it. */
#include <math.h>
#include <tenon/time.h>

#include "hook_order.h"
#include "input_plugin.h"
#include "rollbacks.h"

enum { MAX_NOTCHES = 64 };

/* Online, the mere motion of a pointer or a stick is sent in every third tick, and the
 * camera's under a still pointer in every sixth. */
enum { TICKS_PER_MOTION_ONLINE = 3, TICKS_PER_DRIFT_ONLINE = 6 };

/* A trigger goes down further in than it comes up, so that it does not chatter at the edge. */
#define TRIGGER_DOWN 0.5F
#define TRIGGER_UP 0.4F

static void receive(TnInstance *self, TnEvent event);

static TnVec2 convert(TnInstance *self, uint32_t conversion, TnVec2 point) {
    if (self->maps.count) {
        PointerMap map = self->maps.items[self->maps.count - 1];
        point = map.run(tn_host_owner(self->host, map.owner).instance, conversion, point);
    } else if (conversion == TN_PIXELS_TO_LOGICAL) {
        point = tn_vec2_scale(point, 1 / tn_window_info(self->window).scale);
    }
    return isfinite(point.x) && isfinite(point.y) ? point : tn_vec2(0, 0);
}

static void append(TnInstance *self, Events *events, TnEvent event) {
    TnEvent *last = events->count ? &events->items[events->count - 1] : NULL;
    if (last && last->kind == TN_EVENT_POINTER && event.kind == TN_EVENT_POINTER) {
        *last = event;
    } else {
        self->out_of_memory |= !ARRAY_PUSH(*events, event);
    }
}

static void queue_for_tick(TnInstance *self, TnEvent event) {
    append(self, &self->for_tick, event);
}

static void publish(TnInstance *self, TnEvent event) {
    append(self, &self->of_frame, event);
    if (event.kind != TN_EVENT_KEY_REPEAT) {
        queue_for_tick(self, event);
    }
}

static void set_action(TnInstance *self, TnName name, bool is_axis, TnVec2 value) {
    if (!same_vec2(held_value(&self->passed, name), value)) {
        TnEvent event = action_event(name, is_axis, value);
        held_apply(&self->passed, &event);
        publish(self, event);
    }
}

static void follow_bindings(TnInstance *self) {
    for (uint32_t i = self->passed.action_count; self->bindings_changed && i-- > 0;) {
        Active active = self->passed.actions[i];
        const Binding *binding = bindings_find(&self->bindings, active.name.id);
        if (!binding || binding->is_axis != active.is_axis) {
            set_action(self, active.name, active.is_axis, tn_vec2(0, 0));
        }
    }
    self->bindings_changed = false;
    for (uint32_t i = 0; i < self->bindings.count; i++) {
        const Binding *binding = &self->bindings.items[i];
        set_action(self, binding->name, binding->is_axis,
                   binding_value(binding, &self->passed.controls));
    }
}

static bool must_pass(const TnEvent *event) {
    return event->kind == TN_EVENT_KEY_UP || event->kind == TN_EVENT_TOUCH_UP ||
           event->kind == TN_EVENT_FOCUS_LOST || event->kind == TN_EVENT_CLOSE ||
           event->kind == TN_EVENT_PAD_REMOVED ||
           (event->kind == TN_EVENT_ANALOG && is_zero(event->value));
}

static bool passes_filters(TnInstance *self, const TnEvent *event) {
    for (uint32_t i = 0; i < self->filters.count; i++) {
        Filter filter = self->filters.items[i];
        tn_host_enter(self->host, filter.owner, "input filter");
        bool kept = filter.run(tn_host_owner(self->host, filter.owner).instance, event);
        tn_host_leave(self->host);
        if (kept && filter.order == FILTER_TOUCH_CONTROLS && event->kind == TN_EVENT_TOUCH_DOWN) {
            self->fingers_on_controls |= 1U << event->device;
        }
        if (kept && !must_pass(event)) {
            return false;
        }
    }
    return true;
}

static void pass(TnInstance *self, TnEvent event) {
    if (seats_take(self, event) || !controls_apply(&self->passed.controls, &event)) {
        return;
    }
    if (event_has_position(&event)) {
        event.world = convert(self, TN_LOGICAL_TO_WORLD, event.position);
    }
    publish(self, event);
    if (event.key) {
        follow_bindings(self);
    }
}

static TnVec2 without_dead_zone(TnVec2 value, uint32_t key, float dead_zone) {
    value = is_stick(key) ? tn_vec2(tn_clamp(value.x, -1, 1), tn_clamp(value.y, -1, 1))
                          : tn_vec2(tn_clamp(value.x, 0, 1), 0);
    float length = tn_vec2_length(value);
    if (length <= dead_zone) {
        return tn_vec2(0, 0);
    }
    return tn_vec2_scale(value, tn_clamp((length - dead_zone) / (1 - dead_zone), 0, 1) / length);
}

static void forget_pad(Controls *controls, uint32_t pad) {
    controls->pad_buttons[pad] = 0;
    memset(&controls->analogs[pad * ANALOGS_PER_PAD], 0, ANALOGS_PER_PAD * sizeof(TnVec2));
}

static void release_held(TnInstance *self, const TnEvent *cause) {
    Controls before = self->devices, after = {0};
    if (cause->kind == TN_EVENT_PAD_REMOVED) {
        after = before;
        forget_pad(&after, cause->device);
    }
    controls_release(&before, &after, receive, self);
}

static void tap_wheel_keys(TnInstance *self, float notches) {
    self->wheel_rest = tn_clamp(self->wheel_rest + notches, -MAX_NOTCHES, MAX_NOTCHES);
    int whole = (int)self->wheel_rest;
    self->wheel_rest -= (float)whole;
    for (int i = 0; i < abs(whole); i++) {
        uint32_t key = whole > 0 ? TN_WHEEL_UP : TN_WHEEL_DOWN;
        receive(self, (TnEvent){TN_EVENT_KEY_DOWN, .key = key});
        receive(self, (TnEvent){TN_EVENT_KEY_UP, .key = key});
    }
}

static void touch_as_mouse(TnInstance *self, const TnEvent *touch) {
    receive(self, (TnEvent){TN_EVENT_POINTER, .position = touch->position});
    if (touch->kind != TN_EVENT_TOUCH_MOVE) {
        uint32_t kind = touch->kind == TN_EVENT_TOUCH_DOWN ? TN_EVENT_KEY_DOWN : TN_EVENT_KEY_UP;
        receive(self, (TnEvent){kind, .key = TN_MOUSE_LEFT});
    }
}

/* The first finger is the mouse, not counting those that are on a stick or a button. */
static void follow_finger(TnInstance *self, const TnEvent *touch) {
    uint32_t bit = 1U << touch->device, earlier = bit - 1;
    if (touch->kind == TN_EVENT_TOUCH_DOWN && !self->mouse_finger &&
        (self->fingers_on_controls & (bit | earlier)) == earlier) {
        self->mouse_finger = touch->device + 1;
    }
    bool is_mouse = self->mouse_finger == touch->device + 1;
    if (touch->kind == TN_EVENT_TOUCH_UP) {
        self->fingers_on_controls &= ~bit;
        self->mouse_finger = is_mouse ? 0 : self->mouse_finger;
    }
    if (is_mouse) {
        touch_as_mouse(self, touch);
    }
}

static void receive_consequences(TnInstance *self, const TnEvent *event, float travel) {
    if (event->kind == TN_EVENT_WHEEL) {
        tap_wheel_keys(self, event->value.y);
    } else if (event->kind == TN_EVENT_ANALOG && !is_stick(event->key) &&
               (travel >= TRIGGER_DOWN || travel < TRIGGER_UP || is_zero(event->value))) {
        bool down = travel >= TRIGGER_DOWN && !is_zero(event->value);
        receive(self, (TnEvent){down ? TN_EVENT_KEY_DOWN : TN_EVENT_KEY_UP, .key = event->key,
                                .device = event->device});
    } else if (event->kind == TN_EVENT_CLOSE &&
               !*tn_config_provider(self->host, "tenon.states/1")) {
        tn_host_quit(self->host, 0); /* there is no state to ask */
    }
}

static void note_pad_use(TnInstance *self, const TnEvent *event) {
    bool moves = event->kind == TN_EVENT_ANALOG && !is_zero(event->value);
    if (is_pad_key(event->key) && (moves || event->kind == TN_EVENT_KEY_DOWN)) {
        self->pad_uses[event->key - TN_PAD_A] =
            (PadUse){tn_time(self->host)->frame, (uint16_t)(event->device + 1)};
    }
}

/* The first player lets go of all that the gamepad held for it. */
static void hand_over_pad(TnInstance *self, uint32_t pad) {
    Controls before = self->passed.controls, after = before;
    Seat seat = self->seats[pad];
    forget_pad(&after, pad);
    self->seats[pad].player = 0;
    controls_release(&before, &after, pass, self);
    self->seats[pad] = seat;
}

static void receive(TnInstance *self, TnEvent event) {
    float travel = event.value.x;
    if (event.kind == TN_EVENT_ANALOG) {
        event.value = without_dead_zone(event.value, event.key, self->bindings.dead_zone);
    } else if (event.kind == TN_EVENT_WHEEL || is_mouse_key(event.key)) {
        event.position = self->devices.pointer;
    }
    event.world = tn_vec2(0, 0);
    self->has_had_events = true;
    if (!controls_apply(&self->devices, &event)) {
        return;
    }
    note_pad_use(self, &event);
    if (is_pad_key(event.key) && !self->seats[event.device].player && seats_offer(self, &event)) {
        hand_over_pad(self, event.device);
    } else if (passes_filters(self, &event)) {
        if (event.kind == TN_EVENT_FOCUS_LOST || event.kind == TN_EVENT_PAD_REMOVED) {
            release_held(self, &event);
        }
        pass(self, event);
        receive_consequences(self, &event, travel);
    }
    /* Even a touch that a filter kept, so that a filter has only the mouse to understand. */
    if (event_is_touch(&event)) {
        follow_finger(self, &event);
    }
}

static void receive_injected(TnInstance *self) {
    /* What a filter injects waits for the next round, so one that answers itself cannot hang. */
    uint32_t count = self->injected.count;
    for (uint32_t i = 0; i < count; i++) {
        receive(self, self->injected.items[i]);
    }
    if (count) {
        self->injected.count -= count;
        memmove(self->injected.items, self->injected.items + count,
                self->injected.count * sizeof(TnEvent));
    }
}

/* Tells a restored world what is held now. It is told of no press: the key that loaded a save may
 * still be down, and would load it again. */
static void reconcile(TnInstance *self) {
    const Held *told = &self->told[self->first_local].held, *now = &self->passed;
    controls_release(&told->controls, &now->controls, queue_for_tick, self);
    for (const Active *was = told->actions; was < told->actions + told->action_count; was++) {
        if (!held_find(now, was->name)) {
            queue_for_tick(self, action_event(was->name, was->is_axis, tn_vec2(0, 0)));
        }
    }
    for (const Active *is = now->actions; is < now->actions + now->action_count; is++) {
        if (is->is_axis && !same_vec2(is->value, held_value(told, is->name))) {
            queue_for_tick(self, action_event(is->name, true, is->value));
        }
    }
}

static void follow_restores(TnInstance *self) {
    uint64_t loads = world_loads(self->ecs);
    if (loads == self->loads) {
        return;
    }
    self->loads = loads;
    self->for_tick.count = self->for_seats.count = 0;
    self->posted_pointer = (TnEvent){0};
    self->world_changed = true;
    tick_copy_world(self);
    if (tn_config_bool(self->host, "headless") && !self->has_had_events) {
        /* There is no device to ask, and a script goes on from where the saved one stopped. */
        self->passed = self->told[self->first_local].held;
        self->passed.controls.world_pointer = tn_vec2(0, 0);
        self->devices = self->passed.controls;
        self->mouse_finger = self->devices.fingers & 1;
    } else {
        reconcile(self);
    }
}

TnResult live_poll(TnInstance *self, TnError *error) {
    self->of_frame.count = 0;
    tick_clear_frame(self);
    follow_restores(self);
    if (self->bindings_changed) {
        follow_bindings(self);
    }
    uint32_t count;
    const TnEvent *events = tn_window_events(self->window, &count);
    for (uint32_t i = 0; i < count; i++) {
        TnEvent event = events[i];
        if (event_has_position(&event)) {
            event.position = convert(self, TN_PIXELS_TO_LOGICAL, event.position);
        }
        if (event_is_valid(&event) && event.kind < TN_EVENT_ACTION_DOWN) {
            receive(self, event);
        }
    }
    TN_TRY(script_inject(self, error));
    receive_injected(self);
    return self->out_of_memory ? tn_out_of_memory(error) : TN_OK;
}

/* The camera moves the world under a pointer that lies still. */
static void queue_moved_pointer(TnInstance *self) {
    const Controls *now = &self->passed.controls, *told = &self->told[0].held.controls;
    /* Online, the world has yet to hear of the last few. */
    TnVec2 position = self->is_online ? self->posted_pointer.position : told->pointer;
    TnVec2 world = self->is_online ? self->posted_pointer.world : told->world_pointer;
    ARRAY_EACH(event, self->for_tick) {
        if (event->kind == TN_EVENT_POINTER) {
            return;
        }
    }
    if (now->has_pointer && (!same_vec2(position, now->pointer) ||
                             !same_vec2(world, convert(self, TN_LOGICAL_TO_WORLD, now->pointer)))) {
        queue_for_tick(self, (TnEvent){TN_EVENT_POINTER, .position = now->pointer});
    }
}

static bool only_moves(const Events *events) {
    ARRAY_EACH(event, *events) {
        if (event->kind != TN_EVENT_POINTER && event->kind != TN_EVENT_ANALOG &&
            event->kind != TN_EVENT_AXIS && event->kind != TN_EVENT_TOUCH_MOVE) {
            return false;
        }
    }
    return events->count > 0;
}

static bool is_superseded(const Events *events, uint32_t index) {
    const TnEvent *event = &events->items[index];
    for (const TnEvent *later = event + 1; later < events->items + events->count; later++) {
        if (later->kind == event->kind && later->key == event->key &&
            later->device == event->device && later->action.id == event->action.id) {
            return true;
        }
    }
    return false;
}

static bool holds_motion_back(TnInstance *self) {
    if (!self->is_online || !only_moves(&self->for_tick)) {
        return false;
    }
    for (uint32_t i = self->for_tick.count; i-- > 0;) {
        if (is_superseded(&self->for_tick, i)) {
            ARRAY_REMOVE(self->for_tick, i);
        }
    }
    uint64_t tick = tn_ecs_info(self->ecs).tick;
    const TnEvent *first = self->for_tick.items;
    bool only_drifts = self->for_tick.count == 1 && first->kind == TN_EVENT_POINTER &&
                       same_vec2(first->position, self->posted_pointer.position);
    bool is_early =
        tick - self->motion_tick < (only_drifts ? TICKS_PER_DRIFT_ONLINE : TICKS_PER_MOTION_ONLINE);
    self->motion_tick = is_early ? self->motion_tick : tick;
    return is_early;
}

/* Its first player is another one now, and the others have gone. */
void live_set_online(TnInstance *self, bool is_online, uint32_t player) {
    seats_set_online(self, is_online, player < TN_MAX_PLAYERS ? player : TN_MAX_PLAYERS);
    self->posted_pointer = (TnEvent){0};
    tick_copy_world(self);
    reconcile(self);
}

/* A tick that runs again has had its input. What has come since waits for a new one. */
TnResult live_post(TnInstance *self, TnError *error) {
    if (next_tick_is_repeat(self->ecs)) {
        return TN_OK;
    }
    follow_restores(self);
    receive_injected(self);
    queue_moved_pointer(self);
    seats_post(self);
    if (holds_motion_back(self)) {
        return TN_OK;
    }
    ARRAY_EACH(event, self->for_tick) {
        if (event_has_position(event)) {
            event->world = convert(self, TN_LOGICAL_TO_WORLD, event->position);
        }
        self->posted_pointer = event->kind == TN_EVENT_POINTER ? *event : self->posted_pointer;
        tn_post(tn_ecs_world(self->ecs), TN_ID(TnEvent), event);
    }
    self->for_tick.count = 0;
    return self->out_of_memory ? tn_out_of_memory(error) : TN_OK;
}

TnResult live_inject(TnInstance *self, const TnEvent *event, TnError *error) {
    if (!event || !event_is_valid(event)) {
        return tn_fail(error, TN_INVALID,
                       "an injected event needs a known kind, a key and a device that suit it, and "
                       "finite numbers");
    }
    if (event->kind >= TN_EVENT_ACTION_DOWN) {
        return tn_fail(error, TN_INVALID,
                       "an action cannot be injected; inject a key that is bound to it");
    }
    return ARRAY_PUSH(self->injected, *event) ? TN_OK : tn_out_of_memory(error);
}
