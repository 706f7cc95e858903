/* Healing, damage and death, in that order, between the physics and the late phase. */
#include "ability_rules.h"
#include "array.h"
#include "map.h"

#include <math.h>
#include <tenon/abilities.h>
#include <tenon/combat.h>
#include <tenon/ecs.h>
#include <tenon/log.h>
#include <tenon/plugin.h>

enum { PHASE_BLOWS = TN_PHASE_LATE - 50, PHASE_BURIAL = TN_PHASE_LATE + 50 };

/* Sums of doubles can leave this much of a pool that a designer expects to be empty. */
#define EMPTY 1e-6

/* A game may send an infinite blow, which shields and triggers take for this. */
#define LARGEST_BLOW 1e200

struct TnInstance {
    const TnHost *host;
    const TnAbilities *abilities;
    const AbilityRules *rules; /* null under another provider of abilities */
    TnName health;
    /* Within a tick. */
    ARRAY(TnBlow) from_params; /* the messages that `params` sent, with their effects */
    ARRAY(TnBlow) blows;       /* the damage that is about to land */
    ARRAY(TnEntity) fallen;
    Map last_blows; /* the source of the last loss of each entity's pool */
};

static void keep_running_if(const TnInstance *self, bool has_memory) {
    if (!has_memory) {
        tn_log(self->host, TN_LOG_ERROR, "out of memory");
        tn_host_quit(self->host, 1);
    }
}

static TnName pool_of(const TnInstance *self, const TnCombatant *combatant) {
    return combatant->pool.id ? combatant->pool : self->health;
}

static void send_for_params(TnInstance *self, const TnWorld *world, const TnEffectFact *fact,
                            const char *damage_param, const char *healing_param, double times) {
    double damage = tn_effect_param(self->abilities, fact->effect, damage_param, 0);
    double healing = tn_effect_param(self->abilities, fact->effect, healing_param, 0);
    TnBlow blow = {fact->target, fact->source, damage * times, .effect = fact->effect};
    if (damage > 0) {
        keep_running_if(self, ARRAY_PUSH(self->from_params, blow));
        TN_SEND(world, TnDamage, fact->target, fact->source, .amount = damage * times);
    }
    if (healing > 0) {
        blow.amount = healing * times;
        blow.heals = true;
        keep_running_if(self, ARRAY_PUSH(self->from_params, blow));
        TN_SEND(world, TnHealing, fact->target, fact->source, healing * times);
    }
}

static void listen_to_effects(TnInstance *self, const TnBatch *batch) {
    uint32_t count = 0;
    self->from_params.count = 0;
    if (self->rules && self->rules->table->deals_params(self->rules->self)) {
        return;
    }
    const TnEffectFact *facts = TN_MESSAGES(batch->world, TnEffectTicked, &count);
    for (uint32_t i = 0; i < count; i++) {
        send_for_params(self, batch->world, &facts[i], "damage_per_period", "healing_per_period",
                        facts[i].stacks);
    }
    facts = TN_MESSAGES(batch->world, TnEffectApplied, &count);
    for (uint32_t i = 0; i < count; i++) {
        send_for_params(self, batch->world, &facts[i], "damage", "healing", 1);
    }
}

/* The pool that blows to this entity move, or null if it takes none. */
static const char *living_pool(const TnInstance *self, const TnWorld *world, TnEntity entity) {
    const TnCombatant *combatant = TN_GET(world, entity, TnCombatant);
    if (!combatant || !tn_has(world, entity, TN_ID(TnCaster)) ||
        tn_has(world, entity, TN_ID(TnDead))) {
        return NULL;
    }
    return tn_name_text(self->host, pool_of(self, combatant));
}

/* Each 100 of armour adds the pool's own size to what it takes to empty it. Below 0, damage nears
 * double. */
static double mitigated(double amount, double armor) {
    return armor >= 0 ? amount * 100 / (100 + armor) : amount * (2 - 100 / (100 - armor));
}

static double catalog_number(const TnInstance *self, BlowNumber which, const TnBlow *blow,
                             double fallback) {
    double value = fallback;
    if (self->rules) {
        self->rules->table->blow_number(self->rules->self, which, blow, &value);
    }
    return value;
}

static void report(const TnWorld *world, const TnBlow *blow, double absorbed, double taken) {
    TN_SEND(world, TnBlowReport, blow->target, blow->source, blow->type, blow->effect,
            blow->ability, blow->amount, absorbed, taken, blow->heals, blow->critical);
}

static void heal(const TnInstance *self, const TnWorld *world, const TnBlow *blow) {
    const char *pool = blow->amount > 0 ? living_pool(self, world, blow->target) : NULL;
    if (pool) {
        double room =
            tn_pool_change_now(self->abilities, blow->target, pool, blow->amount, blow->source);
        TN_SEND(world, TnHealed, blow->target, blow->source, room);
        report(world, blow, 0, room);
    }
}

/* TnDamage and TnHealing have no room for an effect. Those that `params` sent arrive in the order
 * in which they were noted, so one pass finds each again. */
static TnName effect_behind(const TnInstance *self, const TnBlow *blow, uint32_t *next) {
    while (*next < self->from_params.count && self->from_params.items[*next].heals != blow->heals) {
        ++*next;
    }
    const TnBlow *noted = *next < self->from_params.count ? &self->from_params.items[*next] : NULL;
    if (!noted || noted->target.id != blow->target.id || noted->source.id != blow->source.id ||
        noted->amount != blow->amount) {
        return (TnName){0};
    }
    ++*next;
    return noted->effect;
}

static void gather(TnInstance *self, const TnWorld *world, TnBlow blow) {
    if (!(blow.amount > 0) || !living_pool(self, world, blow.target)) {
        return;
    }
    double chance = catalog_number(self, BLOW_CRITICAL_CHANCE, &blow, 0);
    blow.critical |= chance > 0 && self->rules->table->roll(self->rules->self, chance);
    if (blow.critical) {
        blow.amount *= catalog_number(self, BLOW_CRITICAL_MULTIPLIER, &blow, 2);
    }
    keep_running_if(self, ARRAY_PUSH(self->blows, blow));
}

/* Healing goes first: after damage, it would save an entity from a blow of any size. */
static void settle(TnInstance *self, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    uint32_t count = 0;
    uint32_t next = 0;
    const TnHealing *healings = TN_MESSAGES(world, TnHealing, &count);
    for (uint32_t i = 0; i < count; i++) {
        TnBlow blow = {healings[i].target, healings[i].source, healings[i].amount, .heals = true};
        blow.effect = effect_behind(self, &blow, &next);
        heal(self, world, &blow);
    }
    uint32_t blow_count = 0;
    const TnBlow *blows = TN_MESSAGES(world, TnBlow, &blow_count);
    for (uint32_t i = 0; i < blow_count; i++) {
        if (blows[i].heals) {
            heal(self, world, &blows[i]);
        }
    }
    next = 0;
    const TnDamage *damages = TN_MESSAGES(world, TnDamage, &count);
    for (uint32_t i = 0; i < count; i++) {
        TnDamage damage = damages[i];
        TnBlow blow = {damage.target, damage.source, damage.amount, .stat = damage.stat};
        blow.effect = effect_behind(self, &blow, &next);
        gather(self, world, blow);
    }
    for (uint32_t i = 0; i < blow_count; i++) {
        if (!blows[i].heals) {
            gather(self, world, blows[i]);
        }
    }
}

static double after_defences(const TnInstance *self, const TnWorld *world, const TnBlow *blow) {
    const char *stat = blow->stat.id ? tn_name_text(self->host, blow->stat) : "armor";
    double armor = tn_stat_value(self->abilities, world, blow->target, stat);
    armor = blow->stat.id ? armor : catalog_number(self, BLOW_ARMOR, blow, armor);
    double resistance = catalog_number(self, BLOW_RESISTANCE, blow, 0);
    return resistance < 1 ? mitigated(blow->amount, armor) * (1 - resistance) : 0;
}

/* A source whose pool is already empty stays so, for the reason that healing goes first. */
static void steal_life(const TnInstance *self, const TnWorld *world, TnBlow blow, double taken) {
    double share = catalog_number(self, BLOW_LIFE_STEAL, &blow, 0);
    bool steals = share > 0 && blow.source.id != blow.target.id;
    const char *pool = steals ? living_pool(self, world, blow.source) : NULL;
    if (pool && tn_pool_level(self->abilities, world, blow.source, pool).value > EMPTY) {
        blow.target = blow.source;
        blow.amount = share * taken;
        blow.heals = true;
        heal(self, world, &blow);
    }
}

static void hurt(const TnInstance *self, const TnWorld *world, TnBlow blow) {
    const char *pool = blow.amount > 0 ? living_pool(self, world, blow.target) : NULL;
    if (!pool) {
        return;
    }
    const AbilityRules *rules = self->rules;
    blow.amount = after_defences(self, world, &blow);
    double absorbed =
        rules ? rules->table->absorb(rules->self, &blow, fmin(blow.amount, LARGEST_BLOW)) : 0;
    double amount = blow.amount - absorbed;
    double taken = 0 - tn_pool_change_now(self->abilities, blow.target, pool, -amount, blow.source);
    TN_SEND(world, TnDamaged, blow.target, blow.source, amount, taken);
    report(world, &blow, absorbed, taken);
    steal_life(self, world, blow, taken);
    if (rules && blow.amount > 0) {
        rules->table->struck(rules->self, &blow, fmin(blow.amount, LARGEST_BLOW));
    }
}

static void land(TnInstance *self, const TnBatch *batch) {
    ARRAY_EACH(blow, self->blows) {
        if (blow->heals) {
            heal(self, batch->world, blow);
        } else {
            hurt(self, batch->world, *blow);
        }
    }
    self->blows.count = 0;
}

static uint64_t blow_key(TnEntity entity, TnName pool) {
    return entity.id ^ pool.id;
}

static void index_blows(TnInstance *self, const TnBatch *batch) {
    const TnWorld *world = batch->world;
    uint32_t count = 0;
    const TnPoolChanged *changes = TN_MESSAGES(world, TnPoolChanged, &count);
    map_clear(&self->last_blows);
    self->fallen.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (changes[i].amount < 0 &&
            !map_put(&self->last_blows, blow_key(changes[i].entity, changes[i].pool),
                     changes[i].source.id)) {
            keep_running_if(self, false);
            return;
        }
    }
}

/* A pool that the catalog lacks reads as empty, and must kill nobody. */
static bool catalog_has(const TnWorld *world, TnName pool) {
    uint32_t count = 0;
    const TnName *pools =
        TN_LIST_ITEMS(world, TN_GET_RESOURCE(world, TnCatalog)->pools, TnName, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (pools[i].id == pool.id) {
            return true;
        }
    }
    return false;
}

enum { MOST_LOOKED_AT = 256 /* in one call */ };

static void kill_the_empty(TnInstance *self, const TnWorld *world, const TnEntity *entities,
                           uint32_t count, TnName pool) {
    TnPoolLevel levels[MOST_LOOKED_AT];
    tn_pool_levels(self->abilities, world, entities, count, tn_name_text(self->host, pool), levels);
    for (uint32_t i = 0; i < count; i++) {
        if (levels[i].value > EMPTY || !catalog_has(world, pool)) {
            continue;
        }
        TN_SEND(world, TnDied, entities[i],
                {map_get(&self->last_blows, blow_key(entities[i], pool))});
        TN_ADD(world, entities[i], TnDead);
        tn_ability_cancel(self->abilities, world, entities[i]);
    }
}

/* A pool can empty with no message, by regen or a falling max, so every combatant is looked at. */
static void find_deaths(TnInstance *self, const TnBatch *batch) {
    const TnCombatant *combatants = TN_READS(batch, TnCombatant);
    for (uint32_t first = 0, end = 1; first < batch->count; first = end++) {
        TnName pool = pool_of(self, &combatants[first]);
        while (end < batch->count && end - first < MOST_LOOKED_AT &&
               pool_of(self, &combatants[end]).id == pool.id) {
            end++;
        }
        kill_the_empty(self, batch->world, batch->entities + first, end - first, pool);
    }
}

static void note_fallen(TnInstance *self, const TnWorld *world, TnEntity entity, void *tag) {
    (void)world;
    (void)tag;
    keep_running_if(self, ARRAY_PUSH(self->fallen, entity));
}

/* This learns of deaths by a hook, since the world hash tells who has read a message. */
static void land_triggers(TnInstance *self, const TnBatch *batch) {
    if (!self->rules) {
        return;
    }
    ARRAY_EACH(entity, self->fallen) {
        const TnCombatant *combatant = TN_GET(batch->world, *entity, TnCombatant);
        if (combatant) {
            uint64_t killer =
                map_get(&self->last_blows, blow_key(*entity, pool_of(self, combatant)));
            self->rules->table->died(self->rules->self, *entity, (TnEntity){killer});
        }
    }
    self->rules->table->land_triggered(self->rules->self);
}

static void bury(TnInstance *self, const TnBatch *batch) {
    (void)self;
    const TnCombatant *combatants = TN_READS(batch, TnCombatant);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (combatants[i].despawn) {
            tn_despawn(batch->world, batch->entities[i]);
        }
    }
}

static bool is_living(TnInstance *self, const TnWorld *world, const TnCastFact *cast) {
    (void)self;
    return !tn_has(world, cast->caster, TN_ID(TnDead));
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    const TnEcs *ecs = tn_host_lookup(host, TN_ECS);
    self->host = host;
    self->abilities = tn_host_lookup(host, TN_ABILITIES);
    self->health = tn_name(host, "health");
    const AbilityRules *rules = tn_host_lookup(host, ABILITY_RULES);
    if (TN_HAS(rules, land_triggered)) {
        self->rules = rules;
        rules->table->attach_combat(rules->self);
    }
    TN_TRY(tn_ecs_add_type(ecs, TN_DESC(TnBlowReport), error));
    TN_TRY(tn_ecs_add_hook(ecs, TN_DESC(TnDead), TN_ON_ADD, note_fallen, error));
    TN_TRY(tn_ecs_add_type(ecs, TN_DESC(TnDamaged), error));
    TN_TRY(tn_ecs_add_type(ecs, TN_DESC(TnHealed), error));
    TN_TRY(tn_ecs_add_type(ecs, TN_DESC(TnDied), error));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.combat.listen", .run = listen_to_effects, .phase = PHASE_BLOWS,
                         TN_TERMS(TN_READ(TnEffectApplied), TN_READ(TnEffectTicked),
                                  TN_WRITE(TnDamage), TN_WRITE(TnHealing))));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.combat.settle", .run = settle, .phase = PHASE_BLOWS,
                         .flags = TN_SYSTEM_EXCLUSIVE | TN_SYSTEM_CHAINED,
                         TN_TERMS(TN_READ(TnDamage), TN_READ(TnHealing), TN_READ(TnBlow))));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.combat.land", .run = land, .phase = PHASE_BLOWS,
                         .flags = TN_SYSTEM_EXCLUSIVE | TN_SYSTEM_CHAINED));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.combat.killers", .run = index_blows, .phase = PHASE_BLOWS,
                         .flags = TN_SYSTEM_EXCLUSIVE | TN_SYSTEM_CHAINED,
                         TN_TERMS(TN_READ(TnPoolChanged))));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.combat.deaths", .run = find_deaths, .phase = PHASE_BLOWS,
                         .flags = TN_SYSTEM_SPLIT | TN_SYSTEM_CHAINED,
                         TN_TERMS(TN_READ(TnCombatant), TN_WITH(TnCaster), TN_WITHOUT(TnDead),
                                  TN_READ(TnCatalog), TN_WRITE(TnDied))));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.combat.triggers", .run = land_triggers,
                         .phase = PHASE_BLOWS + 1, .flags = TN_SYSTEM_EXCLUSIVE));
    TN_TRY(TN_ECS_SYSTEM(ecs, "tenon.combat.bury", .run = bury, .phase = PHASE_BURIAL,
                         TN_TERMS(TN_READ(TnCombatant), TN_WITH(TnDead))));
    return tn_abilities_add_gate(self->abilities, "dead", is_living, error);
}

static void teardown(TnInstance *self) {
    map_free(&self->last_blows);
    ARRAY_FREE(self->from_params);
    ARRAY_FREE(self->blows);
    ARRAY_FREE(self->fallen);
}

static TnBlow *pending_blows(TnInstance *self, uint32_t *count) {
    *count = self->blows.count;
    return self->blows.items;
}

static const TnCombatTable table = {.size = sizeof table, .blows = pending_blows};

TN_PLUGIN("combat", .version = "1.1.0", .instance_size = sizeof(TnInstance), .setup = setup,
          .teardown = teardown,
          TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, world),
                   TN_NEED(TN_ABILITIES, TnAbilitiesTable, param), TN_OPTIONAL_NEED(ABILITY_RULES)),
          TN_PROVIDES(TN_PROVIDE(TN_COMBAT, &table)));
