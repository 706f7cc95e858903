/* The rules, as they apply to one caster. */
#ifndef GAMEPLAY_CASTER_H
#define GAMEPLAY_CASTER_H

#include "abilities.h"
#include "state.h"

/* What every rule needs at hand. It lasts for one system or one call. */
typedef struct Moment {
    Abilities *abilities;
    const Catalog *catalog;
    const TnWorld *world; /* the main view */
    Progress *progress;
    uint64_t now;
    uint32_t access; /* TN_ACCESS_READ or TN_ACCESS_WRITE */
} Moment;

typedef struct Caster {
    const Moment *moment;
    TnEntity entity;
    CasterState *state; /* null if the entity is no caster */
    Wake *wake;         /* null for a reader */
} Caster;

typedef SLICE(Grant) Grants;
typedef SLICE(Stat) Stats;
typedef SLICE(Pool) Pools;
typedef SLICE(Effect) Effects;
typedef SLICE(Detail) Details;

/* Some effects cost time by the square of their number, so a save's excess is left unread. */
enum { MOST_EFFECTS = 8192 };

#define DEFINE_LIST_OF(Slice, Item, member, most)                                                  \
    static inline Slice member##_of(const Caster *caster) {                                        \
        uint32_t count = 0;                                                                        \
        Item *items = TN_LIST_ITEMS(caster->moment->world, caster->state->member, Item, &count);   \
        return (Slice){items, count < (most) ? count : (most)};                                    \
    }
DEFINE_LIST_OF(Grants, Grant, grants, UINT32_MAX)
DEFINE_LIST_OF(Stats, Stat, stats, UINT32_MAX)
DEFINE_LIST_OF(Pools, Pool, pools, UINT32_MAX)
DEFINE_LIST_OF(Effects, Effect, effects, MOST_EFFECTS)

/* A new item at the end of a list, zeroed; null if memory ran out. */
static inline void *list_append(const TnWorld *world, TnList *list, uint32_t item_bytes) {
    uint32_t count = 0;
    tn_list_items(world, *list, item_bytes, &count);
    char *items = tn_list_resize(world, list, item_bytes, count + 1);
    return items ? items + (size_t)count * item_bytes : NULL;
}
#define LIST_APPEND(world, list, Item) ((Item *)list_append(world, list, sizeof(Item)))

/* Null unless the catalog is extended. */
static inline Extra *extra_of(const Caster *caster) {
    const Moment *moment = caster->moment;
    return moment->catalog->extended
               ? tn_get(moment->world, caster->entity, TN_ID(Extra), moment->access)
               : NULL;
}

static inline uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t after(uint64_t tick, uint64_t ticks) {
    return ticks > NEVER - tick ? NEVER : tick + ticks;
}

/* Call this after changing one of the three dues. */
static inline void caster_schedule(const Caster *caster) {
    const CasterState *state = caster->state;
    caster->wake->tick =
        earlier(state->recharge_due, earlier(state->effects_due, state->action_due));
}

/* caster.c */
Moment moment_of(Abilities *abilities, uint32_t access);
/* Ends the run unless `enough` is true, and returns it. */
bool moment_has_memory(const Moment *moment, bool enough);
Caster caster_of(const Moment *moment, TnEntity entity);
/* Makes an entity a caster. `loadout` may be null. */
void caster_enrol(const Moment *moment, TnEntity entity, const TnLoadout *loadout);
/* Brings every caster in line with the catalog, if that is not the one they last saw. */
void casters_follow_catalog(const Moment *moment);
/* The rule of that name. If there is none, it says so in the log, once. */
const void *rule_or_complain(const Moment *moment, uint32_t section, TnName name);

/* pools.c: stats and pools. */
Stat *stat_named(const Caster *caster, TnName name);
Pool *pool_named(const Caster *caster, TnName name);
double pool_value(const Caster *caster, const Pool *pool);
void pools_read_many(const Moment *moment, const TnEntity *entities, uint32_t count, TnName name,
                     TnPoolLevel *levels);
double pool_change(const Caster *caster, TnName name, double amount, TnEntity source);
void stats_derive(const Caster *caster);
void stat_set_base(const Caster *caster, TnName name, double base);
void stat_explain(const Caster *caster, TnName name, TnStatVisitor visit, void *data);
void stats_follow_catalog(const Caster *caster);
void stats_and_pools_follow_catalog(const Caster *caster);

/* timers.c: grants, cooldowns and charges. */
Grant *grant_named(const Caster *caster, TnName ability);
double timer_left(const Caster *caster, double timer);
void timers_catch_up(const Caster *caster);
void timers_schedule(const Caster *caster);
/* A null `ability` means all. */
void timers_shorten(const Caster *caster, TnName ability, double ticks);
void timers_reset(const Caster *caster, TnName ability);
void timers_follow_catalog(const Caster *caster);
void grant_add(const Caster *caster, const AbilityRule *ability);
void grant_remove(const Caster *caster, TnName ability);

/* loans.c */
/* Grants what the caster's effects grant, and takes back what they no longer do. */
void loans_settle(const Caster *caster, Extra *extra);
/* From now on the ability does not go with an effect. */
void loan_forget(const Caster *caster, TnName ability);

/* details.c. A caster's details may be fewer than its effects, as in a damaged save. */
Details details_of(const Caster *target);
Detail *detail_of(const Caster *target, const Effect *effect);
void details_resize(const Caster *target, uint32_t count);

/* triggers.c */
void triggers_fire(const Moment *moment, TnEntity entity, const Incident *incident);
void triggers_fire_instance(const Caster *bearer, const EffectRule *rule, const Effect *effect,
                            const Incident *incident);
/* Lands the effects of those that have fired, and of those that fire meanwhile. */
void triggers_land(const Moment *moment);

/* effects.c */
uint32_t tag_count(const Caster *caster, TnName tag);
bool has_any_tag(const Caster *caster, Names tags);
void effect_land(const Caster *target, const EffectRule *rule, TnEntity source, const Cause *cause);
void effects_land(const Caster *target, Names effects, TnEntity source, const Cause *cause);
/* Lands it if the target lacks it, and otherwise only keeps it from running out. */
void effect_hold(const Caster *target, const EffectRule *rule, TnEntity source, const Cause *cause);
/* Landings between these two calls may leave stats and turns stale until the second. */
void landings_begin(const Moment *moment);
void landings_end(const Moment *moment);
void effects_advance(const Caster *target);
/* A null `name` means all. */
void effects_remove(const Caster *target, TnName name);
void effect_remove_instance(const Caster *target, const EffectRule *rule, TnEntity source);
/* Ends the shields whose `absorb` is negative. */
void effects_remove_broken(const Caster *target);
void effects_follow_catalog(const Caster *target);

/* gates.c. Here and in casts.c, `arguments` may be null. */
uint64_t *global_cooldown_of(const Caster *caster);
bool is_toggled(const Caster *caster, const AbilityRule *rule);
/* What a request for `ability` casts now: the next step of the combo that it opens, or itself. */
TnName combo_step(const Caster *caster, TnName ability);
/* The reason of the first gate that fails, or null. The game's gates are shown `view`. */
TnName cast_refusal(const Caster *caster, const TnWorld *view, TnName ability, const TnAim *aim,
                    const Arguments *arguments);

/* casts.c */
void cast_request(const Caster *caster, TnName ability, const TnAim *aim,
                  const Arguments *arguments);
/* Ends the effects of a toggle. */
void toggle_off(const Caster *caster, const AbilityRule *rule);
void cast_retry_held(const Caster *caster);
void cast_advance(const Caster *caster);
void cast_break_if_blocked(const Caster *caster);
/* Ends the cast and the held request of `ability`, or of any if that is null. */
void cast_stop(const Caster *caster, TnName ability, Reason reason);
void cast_follow_catalog(const Caster *caster);

/* commands.c */
void command_keep(const Moment *moment, TnList *list, const Command *command);
/* Carries out what the calling system has received, or keeps it for its step. */
void commands_receive(const Moment *moment, const TnWorld *view, bool keep_casts);
/* Gathers the arguments of the first of `count` commands. Returns how many commands they took. */
uint32_t command_arguments(const Command *commands, uint32_t count, Arguments *arguments);

/* systems.c: after landings outside step 5, lands what they set off and interrupts what they block.
 */
void systems_finish_landings(const Moment *moment);

#endif
