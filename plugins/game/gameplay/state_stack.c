/* The state stack: events, transitions, which sets run, and the game clock. */
#include "fades.h"
#include "gameplay.h"
#include "hook_order.h"
#include "rollbacks.h"

#include <tenon/config.h>
#include <tenon/log.h>
#include <tenon/report.h>
#include <tenon/time.h>

/* The set in which the stack itself moves, ahead of every other. */
#define STACK_SET "states"

enum { STACK_SET_ORDER = -100, RUNNING_SET_ORDER = 0, CORE_SET_ORDER = 200 };
enum { MOST_RESTORED_STATES = 1024, MOST_TRANSITIONS = 256, TRANSITIONS_SHOWN = 6 };

typedef struct StateStack {
    TnList names; /* bottom first */
} StateStack;
TN_RESOURCE(StateStack, "tenon.state_stack", TN_LIST_FIELD(StateStack, names, TnName));

static void fail_for_memory(const States *states) {
    tn_log(states->host, TN_LOG_ERROR, "out of memory in the state stack");
    tn_host_quit(states->host, 1);
}

static TnName top_name(const States *states) {
    return states->stack.count ? states->stack.items[states->stack.count - 1] : (TnName){0};
}

/* A copy, as a callback may register states. One that nobody registered has no callbacks. */
static State top_state(const States *states) {
    const State *state = state_find(states, top_name(states));
    return state ? *state : (State){.name = top_name(states)};
}

static bool game_is_paused(const States *states) {
    return top_state(states).desc.flags & TN_STATE_PAUSES_GAME;
}

static bool is_on_stack(const States *states, TnName name) {
    ARRAY_EACH(standing, states->stack) {
        if (standing->id == name.id) {
            return true;
        }
    }
    return false;
}

static void call(const States *states, const State *state, TnStateCallback callback) {
    if (callback) {
        tn_host_enter(states->host, state->owner, state->desc.name);
        callback(state->instance, tn_ecs_world(states->ecs));
        tn_host_leave(states->host);
    }
}

/* Which sets run is a function of the stack alone. */
static void derive_modes(States *states) {
    for (uint32_t i = 0; i < states->with_set.count; i++) {
        TnName name = states->with_set.items[i];
        char set[SET_NAME_BYTES];
        state_set_name(states, name, set);
        uint32_t mode = is_on_stack(states, name) ? TN_SET_PAUSED : TN_SET_DISPOSED;
        tn_ecs_set_mode(states->ecs, set, name.id == top_name(states).id ? TN_SET_ACTIVE : mode);
    }
    tn_ecs_set_mode(states->ecs, TN_RUNNING,
                    game_is_paused(states) ? TN_SET_PAUSED : TN_SET_ACTIVE);
    states->modes_stale = false;
}

static void store_stack(States *states) {
    const TnWorld *world = tn_ecs_world(states->ecs);
    StateStack *stored = TN_GET_RESOURCE_MUT(world, StateStack);
    TnName *names = TN_LIST_RESIZE(world, &stored->names, TnName, states->stack.count);
    if (names) {
        memcpy(names, states->stack.items, states->stack.count * sizeof *names);
    }
}

static void copy_restored_stack(States *states) {
    uint64_t restores = tn_ecs_info(states->ecs).restores;
    if (restores == states->restores) {
        return;
    }
    const TnWorld *world = tn_ecs_world(states->ecs);
    uint32_t count = 0;
    const TnName *names =
        TN_LIST_ITEMS(world, TN_GET_RESOURCE(world, StateStack)->names, TnName, &count);
    states->restores = restores;
    states->modes_stale = true;
    states->stack.count = 0;
    if (count > MOST_RESTORED_STATES) {
        tn_log(
            states->host, TN_LOG_WARNING,
            "the restored world has %u states on its stack; those above the first %d are dropped",
            count, MOST_RESTORED_STATES);
        count = MOST_RESTORED_STATES;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (state_check(states, tn_name_text(states->host, names[i]), NULL) != TN_OK) {
            tn_log(states->host, TN_LOG_WARNING,
                   "the restored world is in the state \"%s\", which no plugin registers",
                   tn_name_text(states->host, names[i]));
        }
        if (!ARRAY_PUSH(states->stack, names[i])) {
            fail_for_memory(states);
        }
    }
}

static void follow_quit(States *states) {
    if (tn_ecs_info(states->ecs).tick < states->quit_tick) {
        states->quit_tick = 0;
    } else if (!tick_is_open(states->ecs, states->quit_tick)) {
        tn_host_quit(states->host, 0);
    }
}

static TnResult follow_world(TnInstance *self, TnError *error) {
    (void)error;
    if (self->states.quit_tick) {
        follow_quit(&self->states);
    }
    copy_restored_stack(&self->states);
    if (self->states.modes_stale) {
        derive_modes(&self->states);
    }
    return TN_OK;
}

static void start_state(States *states, TnName name) {
    if (!ARRAY_PUSH(states->stack, name)) {
        fail_for_memory(states);
        return;
    }
    store_stack(states);
    derive_modes(states);
    State state = top_state(states);
    if (state.owner.id) {
        char set[SET_NAME_BYTES];
        state_set_name(states, name, set);
        tn_ecs_run_startup(states->ecs, set);
    }
    call(states, &state, state.desc.start);
}

static void despawn_entities_of(const States *states, TnName name) {
    const TnWorld *world = tn_ecs_world(states->ecs);
    TN_EACH(batch, world, TN_READ(TnInState)) {
        const TnInState *in = TN_READS(batch, TnInState);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (in[i].state.id == name.id) {
                tn_despawn(world, batch->entities[i]);
            }
        }
    }
}

/* A misspelt name would keep the entity for ever, and show nothing. */
static void check_in_state(TnInstance *self, const TnWorld *world, TnEntity entity, void *value) {
    States *states = &self->states;
    TnName name = ((const TnInState *)value)->state;
    TnError why;
    if (name.id && name.id != states->misspelt.id && !state_find(states, name) &&
        state_check(states, tn_name_text(states->host, name), &why) != TN_OK) {
        states->misspelt = name;
        tn_log(states->host, TN_LOG_ERROR, "an entity's in_state: %s", why.message);
    }
    (void)world, (void)entity;
}

static void stop_top_state(States *states) {
    State state = top_state(states);
    call(states, &state, state.desc.stop);
    if (state.owner.id) {
        char set[SET_NAME_BYTES];
        state_set_name(states, state.name, set);
        tn_ecs_set_mode(states->ecs, set, TN_SET_DISPOSED);
    }
    despawn_entities_of(states, state.name);
    states->stack.count--;
    store_stack(states);
}

static void stop_states_above(States *states, uint32_t kept) {
    while (states->stack.count > kept) {
        stop_top_state(states);
    }
}

/* The stack stays as it is until the run finishes, so that a save and the report still hold it. */
static void quit(States *states, int32_t status) {
    uint64_t tick = tn_ecs_info(states->ecs).tick;
    states->quitting = true;
    if (status || !tick_is_open(states->ecs, tick)) {
        tn_host_quit(states->host, status);
    } else if (!states->quit_tick) {
        states->quit_tick = tick;
    }
}

/* Whether `name` can start above the lowest `kept` states. */
static bool can_start(const States *states, TnName name, uint32_t kept) {
    const char *text = tn_name_text(states->host, name);
    TnError error;
    if (state_check(states, text, &error) != TN_OK) {
        tn_log(states->host, TN_LOG_ERROR, "a transition is ignored: %s", error.message);
        return false;
    }
    for (uint32_t i = 0; i < kept; i++) {
        if (states->stack.items[i].id == name.id) {
            tn_log(states->host, TN_LOG_WARNING,
                   "a transition is ignored: the state \"%s\" is already on the stack", text);
            return false;
        }
    }
    return true;
}

static void pop(States *states) {
    stop_top_state(states);
    derive_modes(states);
    State uncovered = top_state(states);
    call(states, &uncovered, uncovered.desc.resume);
}

/* Returns whether the top of the stack changed. */
static bool apply(States *states, TnTransition transition) {
    uint32_t depth = states->stack.count;
    if (transition.kind == TN_TRANSITION_POP && depth > 1) {
        pop(states);
        return true;
    }
    if (transition.kind == TN_TRANSITION_POP || transition.kind == TN_TRANSITION_QUIT) {
        quit(states, 0);
        return false;
    }
    uint32_t kept = transition.kind == TN_TRANSITION_PUSH              ? depth
                    : transition.kind == TN_TRANSITION_SWITCH && depth ? depth - 1
                                                                       : 0;
    if (!can_start(states, transition.state, kept)) {
        return false;
    }
    if (transition.kind == TN_TRANSITION_PUSH) {
        State covered = top_state(states);
        call(states, &covered, covered.desc.pause);
    }
    stop_states_above(states, kept);
    start_state(states, transition.state);
    return true;
}

static void report_endless_chain(const States *states, uint32_t end) {
    static const char *const kinds[] = {"push ", "pop", "switch to ", "replace by ", "quit"};
    TnError chain = {0};
    for (uint32_t i = end - TRANSITIONS_SHOWN; i < end; i++) {
        const TnTransition *step = &states->pending.items[i];
        tn_fail(&chain, TN_FAILED, "%s%s%s, ", chain.message, kinds[step->kind],
                tn_name_text(states->host, step->state));
    }
    tn_log(states->host, TN_LOG_ERROR,
           "state transitions never settle: %sand so on. Ask for one of them from fixed_update, "
           "not from start, stop, pause or resume",
           chain.message);
}

/* Neither the new top state nor a game that it resumes may see the press that led to it. */
static void hide_this_ticks_input(const States *states) {
    tn_input_consume(states->input);
    tn_ecs_skip_messages(states->ecs, TN_RUNNING, TN_ID(TnEvent));
    if (top_state(states).owner.id) {
        char set[SET_NAME_BYTES];
        state_set_name(states, top_name(states), set);
        tn_ecs_skip_messages(states->ecs, set, TN_ID(TnEvent));
    }
}

/* The first `from_last_tick` requests are older than this tick's presses, so none led to them. */
static void settle(States *states, uint32_t from_last_tick) {
    uint32_t limit = states->pending.count + MOST_TRANSITIONS;
    bool led_by_input = states->pending.count > from_last_tick;
    states->quitting = false;
    for (uint32_t i = 0; i < states->pending.count && !states->quitting; i++) {
        if (i == limit) {
            report_endless_chain(states, i);
            quit(states, 1);
        } else if (apply(states, states->pending.items[i]) && led_by_input) {
            hide_this_ticks_input(states);
        }
    }
    states->pending.count = 0;
}

static void enqueue_at_once(States *states, TnTransition transition) {
    if (transition.kind > TN_TRANSITION_QUIT) {
        tn_log(states->host, TN_LOG_ERROR, "a transition is ignored: %u is no TN_TRANSITION_ value",
               transition.kind);
    } else if (!ARRAY_PUSH(states->pending, transition)) {
        fail_for_memory(states);
    }
}

static void enqueue(States *states, TnTransition transition) {
    if (!fades_take_over(states, transition)) {
        enqueue_at_once(states, transition);
    }
}

static void deliver_events(States *states, const TnWorld *world) {
    uint32_t count = 0;
    TN_MESSAGES(world, TnEvent, &count);
    State state = top_state(states);
    for (uint32_t i = 0; i < count; i++) {
        /* Fetched anew, since a callback that posts an event moves the array. */
        TnEvent event = TN_MESSAGES(world, TnEvent, &count)[i];
        bool handled = false;
        if (state.desc.event) {
            tn_host_enter(states->host, state.owner, state.desc.name);
            handled = state.desc.event(state.instance, world, &event);
            tn_host_leave(states->host);
        }
        if (!handled && event.kind == TN_EVENT_CLOSE) {
            enqueue(states, (TnTransition){.kind = TN_TRANSITION_QUIT});
        }
    }
}

static TnResult count_posted_requests(TnInstance *self, TnError *error) {
    (void)error;
    TN_MESSAGES(tn_ecs_world(self->states.ecs), TnTransition, &self->states.posted_as_input);
    return TN_OK;
}

static void tick(TnInstance *self, const TnBatch *batch) {
    States *states = &self->states;
    uint32_t count = 0;
    const TnTransition *asked = TN_MESSAGES(batch->world, TnTransition, &count);
    for (uint32_t i = 0; i < count; i++) {
        enqueue(states, asked[i]);
    }
    fades_advance(states, enqueue_at_once);
    uint32_t from_last_tick = states->posted_as_input ? 0 : states->pending.count;
    states->settling = true;
    deliver_events(states, tn_ecs_world(states->ecs));
    settle(states, from_last_tick);
    states->settling = false;

    if (!game_is_paused(states)) {
        TnClock *clock = TN_GET_RESOURCE_MUT(batch->world, TnClock);
        clock->ticks++;
        clock->seconds = (double)clock->ticks / tn_time(states->host)->tick_rate;
    }
    State state = top_state(states);
    call(states, &state, state.desc.fixed_update);
}

static TnResult update(TnInstance *self, TnError *error) {
    TN_TRY(follow_world(self, error));
    State state = top_state(&self->states);
    call(&self->states, &state, state.desc.update);
    return TN_OK;
}

/* A menu over a game in slow motion runs at full speed. */
static TnResult pace_ticks(TnInstance *self, TnError *error) {
    TN_TRY(follow_world(self, error));
    States *states = &self->states;
    double scale = TN_GET_RESOURCE(tn_ecs_world(states->ecs), TnClock)->scale;
    scale = scale > 0.01 ? scale : 0.01;
    scale = scale < 100 ? scale : 100;
    tn_time_set_scale(states->host, game_is_paused(states) ? 1 : scale);
    return TN_OK;
}

static TnResult build_stock_sets(TnInstance *self, TnError *error) {
    (void)error;
    tn_ecs_set_mode(self->states.ecs, STACK_SET, TN_SET_ACTIVE);
    tn_ecs_set_mode(self->states.ecs, TN_RUNNING, TN_SET_ACTIVE);
    tn_ecs_set_mode(self->states.ecs, TN_CORE, TN_SET_ACTIVE);
    return TN_OK;
}

static TnResult start_first_state(TnInstance *self, TnError *error) {
    States *states = &self->states;
    copy_restored_stack(states);
    if (!states->restores && tn_host_purpose(states->host) == TN_PURPOSE_RUN) {
        const char *first = tn_config_text(states->host, "state");
        start_state(states, tn_name(states->host, *first ? first : BUILT_IN_STATE));
    }
    return pace_ticks(self, error);
}

static TnResult stop_every_state(TnInstance *self, TnError *error) {
    TN_TRY(follow_world(self, error));
    stop_states_above(&self->states, 0);
    return TN_OK;
}

static TnResult report(TnInstance *self, TnError *error) {
    (void)error;
    States *states = &self->states;
    copy_restored_stack(states);
    uint64_t ticks = TN_GET_RESOURCE(tn_ecs_world(states->ecs), TnClock)->ticks;
    tn_report_number(states->host, "ticks", (double)ticks);
    tn_report_open_list(states->host, "states");
    ARRAY_EACH(name, states->stack) {
        tn_report_text(states->host, NULL, tn_name_text(states->host, *name));
    }
    tn_report_close(states->host);
    return TN_OK;
}

TnResult stack_setup(States *states, TnError *error) {
    const TnHost *host = states->host;
    TN_TRY(tn_ecs_add_set(states->ecs, STACK_SET, STACK_SET_ORDER, error));
    TN_TRY(tn_ecs_add_set(states->ecs, TN_RUNNING, RUNNING_SET_ORDER, error));
    TN_TRY(tn_ecs_add_set(states->ecs, TN_CORE, CORE_SET_ORDER, error));
    TN_TRY(tn_ecs_add_type(states->ecs, TN_DESC(StateStack), error));
    TN_TRY(tn_ecs_add_type(states->ecs, TN_DESC(TnClock), error));
    TN_TRY(tn_ecs_add_hook(states->ecs, TN_DESC(TnInState), TN_ON_ADD, check_in_state, error));
    TN_TRY(TN_ECS_SYSTEM(states->ecs, "tenon.states.tick", .run = tick, .set = STACK_SET,
                         .flags = TN_SYSTEM_EXCLUSIVE, .phase = TN_PHASE_EARLY,
                         TN_TERMS(TN_READ(TnEvent), TN_READ(TnTransition))));
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_BUILD_STATE_SETS, build_stock_sets, error));
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_START_FIRST_STATE, start_first_state, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_FOLLOW_STATE_STACK, follow_world, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TICK_COUNT_STATE_REQUESTS, count_posted_requests, error));
    TN_TRY(tn_host_hook(host, TN_AT_UPDATE, UPDATE_STATES, update, error));
    TN_TRY(tn_host_hook(host, TN_AT_FRAME_END, 0, pace_ticks, error));
    TN_TRY(tn_host_hook(host, TN_AT_REPORT, 0, report, error));
    return tn_host_hook(host, TN_AT_FINISH, FINISH_STOP_STATES, stop_every_state, error);
}

TnResult stack_check_first_state(const States *states, TnError *error) {
    const char *first = tn_config_text(states->host, "state");
    TnError why;
    if (!*first || state_check(states, first, &why) == TN_OK) {
        return TN_OK;
    }
    tn_yaml_fail(states->host, tn_config(states->host, "state"), &why, "%s", why.message);
    return state_refuse_config(states, &why, error);
}

void stack_request(States *states, const TnWorld *world, uint32_t kind, const char *state) {
    TnTransition transition = {tn_name(states->host, state ? state : ""), kind};
    /* A start-up system of a new state may ask too, and on any thread. */
    if (world->self == tn_ecs_world(states->ecs)->self && states->settling) {
        enqueue(states, transition);
    } else {
        tn_post(world, TN_ID(TnTransition), &transition);
    }
}

const char *stack_at(States *states, uint32_t depth) {
    /* This finds work only between frames: a tick has followed the world before any system runs. */
    copy_restored_stack(states);
    if (depth >= states->stack.count) {
        return NULL;
    }
    return tn_name_text(states->host, states->stack.items[states->stack.count - 1 - depth]);
}
