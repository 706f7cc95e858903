/* The gameplay plugin: the state stack, the system sets, the game clock, tweens and abilities. */
#include "fades.h"
#include "gameplay.h"

#include <tenon/plugin.h>
#include <tenon/targeting.h>

static TnResult add_state(TnInstance *self, TnOwner owner, const TnStateDesc *desc,
                          TnError *error) {
    return state_add(&self->states, owner, desc, error);
}

static void request(TnInstance *self, const TnWorld *world, uint32_t kind, const char *state) {
    stack_request(&self->states, world, kind, state);
}

static const char *state_at(TnInstance *self, uint32_t depth) {
    return stack_at(&self->states, depth);
}

static TnResult check_state(TnInstance *self, const char *state, TnError *error) {
    return state_check(&self->states, state ? state : "", error);
}

static const TnStatesTable states_table = {.size = sizeof states_table,
                                           .add = add_state,
                                           .request = request,
                                           .at = state_at,
                                           .check = check_state};

static void drop(TnInstance *self, TnOwner owner) {
    state_drop(&self->states, owner);
    sources_drop(&self->abilities, owner);
    tweens_forget_places(&self->tweens);
}

static void begin_reload(TnInstance *self, TnOwner old_owner, TnOwner new_owner) {
    if (!ARRAY_PUSH(self->states.replaced, old_owner) ||
        !ARRAY_PUSH(self->abilities.replaced, old_owner)) {
        TnError error;
        tn_out_of_memory(&error);
        tn_host_fail_setup(self->states.host, new_owner, &error, NULL);
    }
}

static TnResult validate_reload(TnInstance *self, TnError *error) {
    TN_TRY(state_validate_reload(&self->states, error));
    return sources_validate_reload(&self->abilities, error);
}

static void commit_reload(TnInstance *self) {
    self->states.replaced.count = 0;
    sources_end_reload(&self->abilities, true);
}

static void abort_reload(TnInstance *self) {
    self->states.replaced.count = 0;
    sources_end_reload(&self->abilities, false);
}

static const TnRegistry registry = {.size = sizeof registry,
                                    .drop = drop,
                                    .begin = begin_reload,
                                    .validate = validate_reload,
                                    .commit = commit_reload,
                                    .abort = abort_reload};

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->states.host = host;
    self->states.ecs = tn_host_lookup(host, TN_ECS);
    self->states.input = tn_host_lookup(host, TN_INPUT);
    self->abilities.host = host;
    self->abilities.ecs = self->states.ecs;
    self->abilities.files = tn_host_lookup(host, TN_FILES);
    self->abilities.assets = tn_host_lookup(host, TN_ASSETS);
    self->abilities.reflect = tn_host_lookup(host, TN_REFLECT);
    TN_TRY(stack_setup(&self->states, error));
    TN_TRY(fades_setup(&self->states, error));
    TN_TRY(state_add_configured(&self->states, error));
    TN_TRY(sources_setup(&self->abilities, error));
    TN_TRY(systems_setup(&self->abilities, error));
    if (!TN_HAS(self->states.ecs, add_check)) {
        return TN_OK; /* a third party's ECS that was built for 1.0 */
    }
    TN_TRY(tweens_setup(&self->tweens, host, error));
    TN_TRY(tn_ecs_add_check(self->states.ecs, TN_DESC(TnAutocast), check_autocast, error));
    return tn_ecs_add_check(self->states.ecs, TN_DESC(TnLoadout), abilities_table.check_loadout,
                            error);
}

static TnResult start(TnInstance *self, TnError *error) {
    TN_TRY(stack_check_first_state(&self->states, error));
    TN_TRY(fades_check_config(&self->states, error));
    return sources_start(&self->abilities, error);
}

static void config_changed(TnInstance *self, const char *key) {
    sources_config_changed(&self->abilities, key);
}

static void teardown(TnInstance *self) {
    states_free(&self->states);
    tweens_free(&self->tweens);
    sources_free(&self->abilities);
    systems_free(&self->abilities);
}

TN_PLUGIN(
    "gameplay", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
    .start = start, .teardown = teardown, .config_changed = config_changed, .registry = &registry,
    TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, skip_messages), TN_OPTIONAL_NEED(TN_INPUT),
             TN_OPTIONAL_NEED(TN_FILES), TN_OPTIONAL_NEED(TN_REFLECT), TN_OPTIONAL_NEED(TN_ASSETS)),
    TN_PROVIDES(TN_PROVIDE(TN_STATES, &states_table), TN_PROVIDE(TN_ABILITIES, &abilities_table),
                TN_PROVIDE(ABILITY_RULES, &ability_rules_table)),
    TN_KEYS({.key = "state", .kind = TN_CONFIG_TEXT, .help = "the first state"},
            {.key = "states", .help = "states with no code, as in {menu: {pauses_game: true}}"},
            {.key = "fades",
             .help = "the fade that leads to each state, as in {cave: {kind: wipe}}"},
            {.key = "abilities",
             .kind = TN_CONFIG_TEXT,
             .help = "the catalog of abilities and effects"}));
