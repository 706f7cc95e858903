/* One tick of abilities, as a chain of systems.
 *
 * They are exclusive: a game's gates may read anything, and with no other writer any system can
 * read a caster without declaring it. */
#include "../gameplay.h"
#include "field.h"
#include "hook_order.h"

enum { SCAN_ROWS = 1024, CACHE_LINE = 64, CASTERS_WARMED = 64, ITEMS_WARMED = 8 };

static void clear_commands(const Moment *moment, TnList *list) {
    if (list->id) {
        TN_LIST_RESIZE(moment->world, list, Command, 0);
    }
}

/* Commands have two readers, this and the next, so that a pause loses none. Each hides what it has
 * seen from the other. */
static void take_commands(TnInstance *self, const TnBatch *batch) {
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    tn_ecs_skip_messages(self->abilities.ecs, TN_CORE, TN_ID(Command));
    casters_follow_catalog(&moment);
    self->abilities.rolls = 0;
    commands_receive(&moment, batch->world, true);
    self->abilities.ran = true;
}

static void take_late_commands(TnInstance *self, const TnBatch *batch) {
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    tn_ecs_skip_messages(self->abilities.ecs, TN_RUNNING, TN_ID(Command));
    casters_follow_catalog(&moment);
    commands_receive(&moment, batch->world, self->abilities.ran);
    self->abilities.ran = false;
}

static void prefetch(const void *start, size_t bytes) {
    __asm__ volatile(""); /* or gcc finds the function pure, and drops every call */
    for (size_t at = 0; at < bytes; at += CACHE_LINE) {
        __builtin_prefetch((const char *)start + at);
    }
    if (bytes) {
        __builtin_prefetch((const char *)start + bytes - 1);
    }
}

/* Few rows are due, and which is anyone's guess, so the scan has no branch to mispredict. */
static bool gather_due(const Moment *moment, const TnBatch *batch) {
    Abilities *abilities = moment->abilities;
    CasterState *states = TN_WRITES(batch, CasterState);
    Wake *wakes = TN_WRITES(batch, Wake);
    uint64_t now = moment->now;
    uint32_t rows[SCAN_ROWS];
    for (uint32_t first = 0; first < batch->count; first += SCAN_ROWS) {
        uint32_t end = batch->count - first < SCAN_ROWS ? batch->count : first + SCAN_ROWS;
        uint32_t found = 0;
#pragma GCC unroll 4
        for (uint32_t row = first; row < end; row++) {
            rows[found] = row;
            found += wakes[row].tick <= now;
        }
        for (uint32_t i = 0; i < found; i++) {
            Caster caster = {moment, batch->entities[rows[i]], &states[rows[i]], &wakes[rows[i]]};
            prefetch(caster.state, offsetof(CasterState, grants));
            if (!ARRAY_PUSH(abilities->due, caster)) {
                return false;
            }
        }
    }
    return true;
}

/* Gives each of `due` its turn. An entity that is no caster comes last. */
static uint32_t take_turns(const Moment *moment) {
    Abilities *abilities = moment->abilities;
    bool enough = true;
    abilities->turns.count = 0;
    for (uint32_t i = 0; i < abilities->due.count && enough; i++) {
        const CasterState *state = abilities->due.items[i].state;
        enough = turns_add(&abilities->turns, state ? state->order : NEVER, i);
    }
    turns_sort(&abilities->turns);
    moment_has_memory(moment, enough);
    return abilities->turns.count;
}

static void find_due(const Moment *moment) {
    moment->abilities->due.count = 0;
    TN_EACH(batch, moment->world, TN_WRITE(CasterState), TN_WRITE(Wake)) {
        moment_has_memory(moment, gather_due(moment, batch));
    }
}

static const Caster *due_at(const Abilities *abilities, uint32_t turn) {
    return &abilities->due.items[abilities->turns.items[turn].index];
}

/* A caster's lists are several cache misses away. In a loop this tight, those of many overlap. */
static void warm(const Moment *moment, uint32_t first, size_t list, size_t item_bytes) {
    const Abilities *abilities = moment->abilities;
    uint32_t end = (uint32_t)earlier(first + CASTERS_WARMED, abilities->turns.count);
    const void *items[CASTERS_WARMED];
    uint32_t counts[CASTERS_WARMED];
    for (uint32_t i = first; i < end; i++) {
        const char *state = (const char *)due_at(abilities, i)->state;
        TnList handle = state ? *(const TnList *)(const void *)(state + list) : (TnList){0};
        items[i - first] =
            tn_list_items(moment->world, handle, (uint32_t)item_bytes, &counts[i - first]);
    }
    for (uint32_t i = 0; i < end - first; i++) {
        prefetch(items[i], earlier(counts[i], ITEMS_WARMED) * item_bytes);
    }
}

#define WARM(moment, turn, list, Item) warm(moment, turn, offsetof(CasterState, list), sizeof(Item))

/* Steps 1 to 3. The global cooldown, other cooldowns and regen need only the new `now`. */
static void advance(TnInstance *self, const TnBatch *batch) {
    (void)batch;
    Abilities *abilities = &self->abilities;
    Moment moment = moment_of(abilities, TN_ACCESS_WRITE);
    moment.now = ++moment.progress->now;
    find_due(&moment);
    uint32_t count = take_turns(&moment);
    for (uint32_t i = 0; i < count; i++) {
        const Caster *caster = due_at(abilities, i);
        if (caster->state->recharge_due <= moment.now) {
            Grants grants = grants_of(caster);
            prefetch(grants.items, earlier(grants.count, ITEMS_WARMED) * sizeof(Grant));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const Caster *caster = due_at(abilities, i);
        if (caster->state->recharge_due <= moment.now) {
            timers_catch_up(caster);
            timers_schedule(caster);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i % CASTERS_WARMED == 0) {
            WARM(&moment, i, effects, Effect);
            WARM(&moment, i, pools, Pool);
        }
        if (due_at(abilities, i)->state->effects_due <= moment.now) {
            effects_advance(due_at(abilities, i));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const Caster *caster = due_at(abilities, i);
        if (caster->state->action_due <= moment.now) {
            cast_advance(caster);
            if (caster->state->held.ability.id) {
                moment_has_memory(&moment, ARRAY_PUSH(abilities->holders, caster->entity));
            }
        }
    }
}

static void line_up(const Moment *moment, TnEntity entity) {
    Caster caster = caster_of(moment, entity);
    if (caster.state) {
        prefetch(caster.state, sizeof *caster.state);
        prefetch(caster.wake, 1);
    }
    moment_has_memory(moment, ARRAY_PUSH(moment->abilities->due, caster));
}

/* `request` is the first of `count` that are left in its list. */
static void answer(const Caster *caster, const Command *request, uint32_t count) {
    rule_or_complain(caster->moment, ABILITIES, request->name);
    if (request->amount == 0) {
        cast_request(caster, request->name, &request->aim, NULL);
        return;
    }
    Arguments arguments = {0};
    command_arguments(request, count, &arguments);
    cast_request(caster, request->name, &request->aim, &arguments);
}

/* Step 4. */
static void answer_requests(TnInstance *self, const TnBatch *batch) {
    (void)batch;
    Abilities *abilities = &self->abilities;
    Moment moment = moment_of(abilities, TN_ACCESS_WRITE);
    uint32_t count = 0;
    const Command *requests =
        TN_LIST_ITEMS(moment.world, moment.progress->requests, Command, &count);
    abilities->due.count = 0;
    ARRAY_EACH(holder, abilities->holders) {
        line_up(&moment, *holder);
    }
    uint32_t held = abilities->due.count;
    for (uint32_t i = 0; i < count; i++) {
        line_up(&moment, requests[i].entity);
    }
    uint32_t turns = take_turns(&moment);
    /* While a query is open, nothing that a gate does can move a row. */
    TnQuery guard = tn_query_open(moment.world, &(TnTerm)TN_WITH(Wake), 1);
    for (uint32_t i = 0; i < turns; i++) {
        if (i % CASTERS_WARMED == 0) {
            WARM(&moment, i, grants, Grant);
            WARM(&moment, i, pools, Pool);
        }
        const Turn *turn = &abilities->turns.items[i];
        const Caster *caster = &abilities->due.items[turn->index];
        if (turn->index < held) {
            if (caster->state) {
                cast_retry_held(caster);
            }
        } else if (caster->state || tn_alive(moment.world, caster->entity)) {
            const Command *request = &requests[turn->index - held];
            answer(caster, request, count - (turn->index - held));
        }
    }
    abilities->holders.count = 0;
    clear_commands(&moment, &moment.progress->requests);
    tn_query_close(moment.world, guard);
    abilities->crowd.listed = false;
    rotations_follow(&moment);
}

/* `command` is the first of `count`. Returns how many it took, with its arguments. */
static uint32_t land_direct(const Moment *moment, const Command *command, uint32_t count) {
    Cause cause = no_cause;
    uint32_t taken = command_arguments(command, count, &cause.arguments);
    const double *level =
        taken ? argument_named(&cause.arguments, (TnName){tn_hash("level")}) : NULL;
    cause.level = level ? *level : 1;
    Caster target = caster_of(moment, command->entity);
    bool all = command->kind == COMMAND_REMOVE && !command->name.id;
    const EffectRule *rule = all ? NULL : rule_or_complain(moment, EFFECTS, command->name);
    if (target.state && rule && command->kind == COMMAND_APPLY) {
        effect_land(&target, rule, command->aim.target, &cause);
    } else if (target.state && (rule || all)) {
        effects_remove(&target, command->name);
    }
    return 1 + taken;
}

/* Step 5. */
static void land(TnInstance *self, const TnBatch *batch) {
    (void)batch;
    Abilities *abilities = &self->abilities;
    Moment moment = moment_of(abilities, TN_ACCESS_WRITE);
    abilities->crowd.listed = false;
    landings_begin(&moment);
    turns_sort(&abilities->delivery_turns);
    ARRAY_EACH(turn, abilities->delivery_turns) {
        const Delivery *delivery = &abilities->deliveries.items[turn->index];
        if (delivery->launch) {
            launch_land(&moment, &abilities->launches.items[delivery->launch - 1]);
            continue;
        }
        const AbilityRule *rule = catalog_find(moment.catalog, ABILITIES, delivery->ability);
        Caster target = caster_of(&moment, delivery->target);
        if (rule && target.state) {
            effects_land(&target, (delivery->pulse ? &rule->pulse : &rule->commit)->on_target,
                         delivery->caster, &no_cause);
        }
    }
    abilities->deliveries.count = abilities->delivery_turns.count = abilities->launches.count = 0;
    uint32_t count = 0;
    const Command *direct = TN_LIST_ITEMS(moment.world, moment.progress->landings, Command, &count);
    for (uint32_t i = 0; i < count;) {
        i += land_direct(&moment, &direct[i], count - i);
    }
    clear_commands(&moment, &moment.progress->landings);
    auras_spread(&moment);
    triggers_land(&moment);
    landings_end(&moment);
}

/* A cast can only be blocked by a tag that has just landed. */
static void interrupt_shaken(const Moment *moment) {
    Abilities *abilities = moment->abilities;
    abilities->due.count = 0;
    ARRAY_EACH(entity, abilities->shaken) {
        line_up(moment, *entity);
    }
    abilities->shaken.count = 0;
    uint32_t count = take_turns(moment);
    for (uint32_t i = 0; i < count; i++) {
        if (due_at(abilities, i)->state) {
            cast_break_if_blocked(due_at(abilities, i));
        }
    }
}

/* Step 6. */
static void interrupt_blocked(TnInstance *self, const TnBatch *batch) {
    (void)batch;
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    interrupt_shaken(&moment);
}

void systems_finish_landings(const Moment *moment) {
    triggers_land(moment);
    interrupt_shaken(moment);
}

static void steer(TnInstance *self, const TnBatch *batch) {
    (void)batch;
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    flights_steer(&moment);
}

static void strike(TnInstance *self, const TnBatch *batch) {
    (void)batch;
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    self->abilities.crowd.listed = false;
    flights_strike(&moment);
    systems_finish_landings(&moment);
}

static void loadout_added(TnInstance *self, const TnWorld *world, TnEntity entity,
                          void *component) {
    (void)world;
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    caster_enrol(&moment, entity, component);
}

static TnResult follow_catalog(TnInstance *self, TnError *error) {
    (void)error;
    Moment moment = moment_of(&self->abilities, TN_ACCESS_WRITE);
    casters_follow_catalog(&moment);
    return TN_OK;
}

static TnResult add_types(const TnEcs *ecs, TnError *error) {
    const TnTypeDesc *const types[] = {TN_DESC(TnLoadout),
                                       TN_DESC(CasterState),
                                       TN_DESC(Wake),
                                       TN_DESC(TnCatalog),
                                       TN_DESC(Progress),
                                       TN_DESC(Command),
                                       TN_DESC(TnCastStarted),
                                       TN_DESC(TnCastAccepted),
                                       TN_DESC(TnCastRejected),
                                       TN_DESC(TnCastInterrupted),
                                       TN_DESC(TnChannelPulsed),
                                       TN_DESC(TnChannelEnded),
                                       TN_DESC(TnChargeRestored),
                                       TN_DESC(TnEffectApplied),
                                       TN_DESC(TnEffectTicked),
                                       TN_DESC(TnEffectExpired),
                                       TN_DESC(TnEffectBlocked),
                                       TN_DESC(TnEffectRemoved),
                                       TN_DESC(TnPoolChanged),
                                       TN_DESC(Extra),
                                       TN_DESC(Flight),
                                       TN_DESC(Dash),
                                       TN_DESC(TnTeam),
                                       TN_DESC(TnAutocast),
                                       TN_DESC(TnSpawned),
                                       TN_DESC(TnBlow),
                                       TN_DESC(TnTransform),
                                       TN_DESC(TnPrefab)};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(tn_ecs_add_type(ecs, types[i], error));
    }
    return TN_OK;
}

#define CHAINED_STEP .phase = TN_PHASE_ABILITIES, .flags = TN_SYSTEM_EXCLUSIVE | TN_SYSTEM_CHAINED

TnResult systems_setup(Abilities *abilities, TnError *error) {
    static const char *const reasons[REASON_COUNT] = {
        "not_granted", "blocked",    "missing_tag", "casting",     "global_cooldown",
        "cooldown",    "no_charges", "cost",        "replaced",    "cancelled",
        "no_target",   "tenon.team", "tenon.range", "tenon.combo", "tenon.toggled_off"};
    for (uint32_t i = 0; i < REASON_COUNT; i++) {
        abilities->reasons[i] = tn_name(abilities->host, reasons[i]);
    }
    abilities->damage_name = tn_name(abilities->host, "damage");
    const TnEcs *ecs = abilities->ecs;
    TN_TRY(add_types(ecs, error));
    TN_TRY(tn_ecs_add_hook(ecs, TN_DESC(TnLoadout), TN_ON_ADD, loadout_added, error));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.abilities.commands", .run = take_commands,
                         .phase = TN_PHASE_ABILITIES, .flags = TN_SYSTEM_EXCLUSIVE,
                         TN_TERMS(TN_READ(Command))));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.abilities.advance", .run = advance, CHAINED_STEP));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.abilities.requests", .run = answer_requests, CHAINED_STEP));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.abilities.land", .run = land, CHAINED_STEP));
    TN_TRY(
        TN_ECS_SYSTEM(ecs, "tenon.abilities.interrupts", .run = interrupt_blocked, CHAINED_STEP));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.abilities.steer", .run = steer, .phase = TN_PHASE_PHYSICS - 1,
                         .flags = TN_SYSTEM_EXCLUSIVE, .after = "tenon.paths.follow?"));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.abilities.strike", .run = strike,
                         .phase = TN_PHASE_PHYSICS + 10, .flags = TN_SYSTEM_EXCLUSIVE));
    TN_TRY(cues_setup(abilities, error));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.abilities.late_commands", .run = take_late_commands,
                         .set = TN_CORE, .phase = TN_PHASE_LATE + 50, .flags = TN_SYSTEM_EXCLUSIVE,
                         TN_TERMS(TN_READ(Command))));
    return tn_host_hook(abilities->host, TN_AT_READY, READY_FOLLOW_CATALOG, follow_catalog, error);
}

void systems_free(Abilities *abilities) {
    ARRAY_FREE(abilities->inbox);
    ARRAY_FREE(abilities->due);
    ARRAY_FREE(abilities->holders);
    ARRAY_FREE(abilities->shaken);
    ARRAY_FREE(abilities->deliveries);
    ARRAY_FREE(abilities->turns);
    ARRAY_FREE(abilities->delivery_turns);
    ARRAY_FREE(abilities->stat_sums);
    ARRAY_FREE(abilities->launches);
    ARRAY_FREE(abilities->auras);
    ARRAY_FREE(abilities->firings);
    ARRAY_FREE(abilities->crowd.members);
    ARRAY_FREE(abilities->crowd.by_x);
    ARRAY_FREE(abilities->crowd.found);
    ARRAY_FREE(abilities->cues);
    ledgers_free(&abilities->ledgers);
}
