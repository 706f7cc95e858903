/* The states that plugins registered (state_list.c) and the stack they stand on (state_stack.c). */
#ifndef GAMEPLAY_STATES_H
#define GAMEPLAY_STATES_H

#include "array.h"
#include <tenon/input.h>
#include <tenon/states.h>

enum { LONGEST_STATE_NAME = 100, SET_NAME_BYTES = LONGEST_STATE_NAME + sizeof "state." };

/* The first state of a game that names none. */
#define BUILT_IN_STATE "default"

typedef struct State {
    TnName name;
    TnOwner owner;
    TnInstance *instance;
    TnStateDesc desc;
} State;

typedef struct States {
    const TnHost *host;
    const TnEcs *ecs;
    const TnInput *input;

    ARRAY(State) known;
    ARRAY(TnName) with_set;  /* a set outlives the image that asked for it */
    ARRAY(TnOwner) replaced; /* by the reload under way */

    ARRAY(TnName) stack; /* a copy of the world's, which any thread may read during a phase */
    uint64_t restores;   /* of the world, when the copy was taken */
    bool modes_stale;
    TnName misspelt; /* the last unknown state that an entity was given */

    ARRAY(TnTransition) pending;
    uint32_t posted_as_input; /* how many of this tick's requests presentation made */
    bool settling;            /* a request now joins `pending`, not the next tick */
    bool quitting;
    uint64_t quit_tick; /* if not 0, the run ends once no rollback can undo this tick */
} States;

const State *state_find(const States *states, TnName name);
void state_set_name(const States *states, TnName name, char set[SET_NAME_BYTES]);
/* Fails, with the nearest name, unless a state has this one. */
TnResult state_check(const States *states, const char *name, TnError *error);
/* Fails over a mistake in the config, except that `tenon check` logs it and goes on. */
TnResult state_refuse_config(const States *states, const TnError *why, TnError *error);
/* Adds the states of the config key `states`, which have no callbacks. */
TnResult state_add_configured(States *states, TnError *error);
TnResult state_add(States *states, TnOwner owner, const TnStateDesc *desc, TnError *error);
void state_drop(States *states, TnOwner owner);
TnResult state_validate_reload(const States *states, TnError *error);

TnResult stack_setup(States *states, TnError *error);
TnResult stack_check_first_state(const States *states, TnError *error);
void stack_request(States *states, const TnWorld *world, uint32_t kind, const char *state);
const char *stack_at(States *states, uint32_t depth);
void states_free(States *states);

#endif
