/* The simulation's side: what a tick's events make of the resource, and reading it. */
#include "input_plugin.h"
#include "rollbacks.h"

static uint32_t edge_index(const Edges *edges, uint64_t name) {
    uint32_t at = 0;
    while (at < edges->action_count && edges->actions[at].name.id != name) {
        at++;
    }
    return at;
}

static void add_edge(Edges *edges, ActionEdge edge) {
    uint32_t at = edge_index(edges, edge.name.id);
    if (at < edges->action_count) {
        edge.flags |= edges->actions[at].flags;
        edges->actions[at] = edge;
    } else if (at < MAX_ACTIONS) {
        edges->actions[edges->action_count++] = edge;
    }
}

static void apply_action(Edges *edges, Held *held, const TnEvent *event) {
    TnVec2 before = held_value(held, event->action);
    held_apply(held, event);
    TnVec2 after = held_value(held, event->action);
    if (is_zero(before) && !is_zero(after)) {
        add_edge(edges, (ActionEdge){event->action, TN_PRESSED, after});
    } else if (!is_zero(before) && is_zero(after)) {
        add_edge(edges, (ActionEdge){event->action, TN_RELEASED, before});
    }
}

static void apply(Edges *edges, Held *held, const TnEvent *event) {
    if (event->kind >= TN_EVENT_ACTION_DOWN) {
        apply_action(edges, held, event);
    } else if (controls_apply(&held->controls, event) &&
               (event->kind == TN_EVENT_KEY_DOWN || event->kind == TN_EVENT_KEY_UP)) {
        edges->keys[event->key] |= event->kind == TN_EVENT_KEY_DOWN ? TN_PRESSED : TN_RELEASED;
    }
}

/* A save or the inspector may have put anything in the count. */
static void bound_count(Held *held) {
    held->action_count = held->action_count < MAX_ACTIONS ? held->action_count : MAX_ACTIONS;
}

static void clear_edges(Edges *edges) {
    memset(edges->keys, 0, sizeof edges->keys);
    edges->action_count = 0;
}

static TnEntity find_roster(const TnWorld *world) {
    TN_EACH(batch, world, TN_WITH(Roster)) {
        return batch->entities[0];
    }
    return (TnEntity){0};
}

static void copy_held(Told *told, const Held *held) {
    if (held) {
        told->held = *held;
        bound_count(&told->held);
    } else {
        memset(&told->held, 0, sizeof told->held);
    }
}

void tick_copy_world(TnInstance *self) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    const Roster *roster = TN_GET(world, find_roster(world), Roster);
    uint32_t count = 0;
    const Held *others = roster ? TN_LIST_ITEMS(world, roster->others, Held, &count) : NULL;
    count = count < TN_MAX_PLAYERS ? count + 1 : TN_MAX_PLAYERS;
    self->present = roster ? roster->present % (1U << TN_MAX_PLAYERS) : 1;
    self->told_count = count > self->told_count ? count : self->told_count;
    copy_held(&self->told[0], TN_GET_RESOURCE(world, Held));
    for (uint32_t player = 1; player < self->told_count; player++) {
        copy_held(&self->told[player], player < count ? &others[player - 1] : NULL);
    }
}

/* Null if memory ran out, which ends the run. */
static Roster *roster_to_change(const TnWorld *world) {
    TnEntity entity = find_roster(world);
    entity = entity.id ? entity : TN_SPAWN(world, TN_VALUE(Roster, .present = 1));
    return TN_GET_MUT(world, entity, Roster);
}

/* Null for a number that no player can have. */
static Held *held_to_change(const TnWorld *world, uint32_t player) {
    if (player == 0) {
        return TN_GET_RESOURCE_MUT(world, Held);
    }
    Roster *roster = player < TN_MAX_PLAYERS ? roster_to_change(world) : NULL;
    uint32_t count = 0;
    Held *others = roster ? TN_LIST_ITEMS(world, roster->others, Held, &count) : NULL;
    if (roster && count < player) {
        others = TN_LIST_RESIZE(world, &roster->others, Held, player);
    }
    return others ? &others[player - 1] : NULL;
}

static void set_present(const TnWorld *world, uint32_t player, bool is_present) {
    Held *held = held_to_change(world, player);
    Roster *roster = held ? roster_to_change(world) : NULL;
    if (roster && is_present) {
        roster->present |= 1U << player;
    } else if (roster) {
        roster->present &= ~(1U << player);
        memset(held, 0, sizeof *held);
    }
}

static void apply_comings_and_goings(const TnWorld *world) {
    uint32_t count;
    const TnPlayerLeft *left = TN_MESSAGES(world, TnPlayerLeft, &count);
    for (uint32_t i = 0; i < count; i++) {
        set_present(world, left[i].player, false);
    }
    const TnPlayerJoined *joined = TN_MESSAGES(world, TnPlayerJoined, &count);
    for (uint32_t i = 0; i < count; i++) {
        set_present(world, joined[i].player, true);
    }
}

static void apply_for(TnInstance *self, uint32_t player, const TnEvent *event) {
    Held *held = event_is_valid(event) ? held_to_change(tn_ecs_world(self->ecs), player) : NULL;
    if (held) {
        bound_count(held);
        apply(&self->told[player].tick_edges, held, event);
    }
}

TnResult tick_begin(TnInstance *self, TnError *error) {
    (void)error;
    const TnWorld *world = tn_ecs_world(self->ecs);
    for (uint32_t player = 0; player < self->told_count; player++) {
        clear_edges(&self->told[player].tick_edges);
    }
    apply_comings_and_goings(world);
    bound_count(TN_GET_RESOURCE_MUT(world, Held));
    uint32_t count;
    const TnEvent *events = TN_MESSAGES(world, TnEvent, &count);
    for (uint32_t i = 0; i < count; i++) {
        apply_for(self, 0, &events[i]);
    }
    const TnPlayerEvent *others = TN_MESSAGES(world, TnPlayerEvent, &count);
    for (uint32_t i = 0; i < count; i++) {
        apply_for(self, others[i].player, &others[i].event);
    }
    tick_copy_world(self);
    self->in_tick = true;
    return TN_OK;
}

static void add_to_frame(Told *told) {
    for (uint32_t key = 0; key < KEY_COUNT; key++) {
        told->frame_edges.keys[key] |= told->tick_edges.keys[key];
    }
    for (uint32_t i = 0; i < told->tick_edges.action_count; i++) {
        add_edge(&told->frame_edges, told->tick_edges.actions[i]);
    }
}

/* An earlier frame has seen the presses of a tick that runs again. */
TnResult tick_end(TnInstance *self, TnError *error) {
    (void)error;
    uint32_t count = tick_is_repeat(self->ecs) ? 0 : self->told_count;
    for (uint32_t player = 0; player < count; player++) {
        add_to_frame(&self->told[player]);
    }
    self->in_tick = false;
    return TN_OK;
}

void tick_clear_frame(TnInstance *self) {
    for (uint32_t player = 0; player < self->told_count; player++) {
        clear_edges(&self->told[player].frame_edges);
    }
}

static void clear_presses(Edges *edges) {
    for (uint32_t key = 0; key < KEY_COUNT; key++) {
        edges->keys[key] &= TN_RELEASED;
    }
    for (uint32_t i = 0; i < edges->action_count; i++) {
        edges->actions[i].flags &= TN_RELEASED;
    }
}

void consume_presses(TnInstance *self) {
    for (uint32_t player = 0; player < self->told_count; player++) {
        clear_presses(&self->told[player].tick_edges);
        clear_presses(&self->told[player].frame_edges);
    }
}

/* Systems on several threads may ask for the same name at once, and one of them wins the slot. */
static bool is_first_warning(TnInstance *self, uint64_t name) {
    for (uint32_t i = 0; i < MAX_WARNINGS; i++) {
        uint64_t known = atomic_load_explicit(&self->warned_of[i], memory_order_relaxed);
        if (known == 0 && atomic_compare_exchange_strong(&self->warned_of[i], &known, name)) {
            return true;
        }
        if (known == name) {
            break;
        }
    }
    return false;
}

static const Told *told_of(const TnInstance *self, uint32_t player) {
    return &self->told[player < TN_MAX_PLAYERS ? player : TN_MAX_PLAYERS];
}

static uint32_t unnamed_player(const TnInstance *self) {
    return self->in_tick ? 0 : self->first_local;
}

static const Edges *current_edges(const TnInstance *self, const Told *told) {
    return self->in_tick ? &told->tick_edges : &told->frame_edges;
}

/* A tap that began and ended within the tick still gives its value, for that one tick. */
static ActionEdge look_up(TnInstance *self, const Told *told, const char *action) {
    TnName name = {tn_hash(action ? action : "")};
    const Edges *edges = current_edges(self, told);
    const Active *active = held_find(&told->held, name);
    uint32_t at = edge_index(edges, name.id);
    ActionEdge state = at < edges->action_count ? edges->actions[at] : (ActionEdge){.name = name};
    if (active) {
        state.flags |= TN_HELD;
        state.last_value = active->value;
    } else if (!(state.flags & TN_PRESSED)) {
        state.last_value = tn_vec2(0, 0);
    }
    if (!state.flags && !bindings_find(&self->bindings, name.id) &&
        is_first_warning(self, name.id)) {
        tn_log(self->host, TN_LOG_WARNING,
               "no action or axis is named \"%s\"; add it to the file that `bindings` names",
               action ? action : "");
    }
    return state;
}

uint32_t read_player_action(TnInstance *self, uint32_t player, const char *action) {
    return look_up(self, told_of(self, player), action).flags;
}

TnVec2 read_player_axis(TnInstance *self, uint32_t player, const char *axis) {
    return look_up(self, told_of(self, player), axis).last_value;
}

TnVec2 read_player_pointer(TnInstance *self, uint32_t player, uint32_t space) {
    const Controls *controls = &told_of(self, player)->held.controls;
    return space == TN_POINTER_WORLD ? controls->world_pointer : controls->pointer;
}

uint32_t read_action(TnInstance *self, const char *action) {
    return read_player_action(self, unnamed_player(self), action);
}

TnVec2 read_axis(TnInstance *self, const char *axis) {
    return read_player_axis(self, unnamed_player(self), axis);
}

TnVec2 read_pointer(TnInstance *self, uint32_t space) {
    return read_player_pointer(self, unnamed_player(self), space);
}

uint32_t read_key(TnInstance *self, uint32_t key) {
    if (key >= KEY_COUNT) {
        return 0;
    }
    const Told *told = told_of(self, unnamed_player(self));
    uint32_t held = controls_hold_on_any_pad(&told->held.controls, key) ? TN_HELD : 0;
    return held | current_edges(self, told)->keys[key];
}
