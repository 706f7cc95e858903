/* Making casters, and keeping them in line with the catalog. */
#include "numbers.h"
#include "suggest.h"

#include <tenon/log.h>

Moment moment_of(Abilities *abilities, uint32_t access) {
    const TnWorld *world = tn_ecs_world(abilities->ecs);
    Progress *progress = tn_resource(world, TN_ID(Progress), access);
    return (Moment){abilities, abilities->catalog, world, progress, progress->now, access};
}

bool moment_has_memory(const Moment *moment, bool enough) {
    if (!enough) {
        tn_log(moment->abilities->host, TN_LOG_ERROR, "out of memory in the ability system");
        tn_host_quit(moment->abilities->host, 1);
    }
    return enough;
}

Caster caster_of(const Moment *moment, TnEntity entity) {
    Caster caster = {.moment = moment, .entity = entity};
    caster.state = tn_get(moment->world, entity, TN_ID(CasterState), moment->access);
    if (caster.state && moment->access == TN_ACCESS_WRITE) {
        caster.wake = TN_GET_MUT(moment->world, entity, Wake);
        caster.state = caster.wake ? caster.state : NULL;
    }
    return caster;
}

const void *rule_or_complain(const Moment *moment, uint32_t section, TnName name) {
    const void *rule = catalog_find(moment->catalog, section, name);
    Abilities *abilities = moment->abilities;
    uint64_t key = (name.id + section) * 2 + 1;
    if (rule || abilities->unsound || map_get(&abilities->warned, key)) {
        return rule;
    }
    moment_has_memory(moment, map_put(&abilities->warned, key, 1));
    const Section *known = &moment->catalog->sections[section];
    const char *text = tn_name_text(abilities->host, name);
    if (known->count) {
        tn_log(abilities->host, TN_LOG_ERROR, "unknown %s \"%s\"; %s", catalog_noun(section), text,
               suggest(text, known->names, known->count).text);
    } else {
        tn_log(abilities->host, TN_LOG_ERROR,
               "unknown %s \"%s\"; the catalog, named by `abilities` in game.yaml, has none",
               catalog_noun(section), text);
    }
    return NULL;
}

static void grant_all(const Caster *caster, Names abilities) {
    SLICE_EACH(const TnName, name, abilities) {
        const AbilityRule *ability = rule_or_complain(caster->moment, ABILITIES, *name);
        if (ability) {
            grant_add(caster, ability);
        }
    }
}

static void equip(const Caster *caster, const TnLoadout *loadout) {
    const Moment *moment = caster->moment;
    const KindRule *kind = loadout->kind.id ? rule_or_complain(moment, KINDS, loadout->kind) : NULL;
    if (kind) {
        grant_all(caster, kind->abilities);
        SLICE_EACH(const TnName, effect, kind->effects) {
            command_keep(moment, &moment->progress->landings,
                         &(Command){caster->entity, *effect, .aim.target = caster->entity,
                                    .kind = COMMAND_APPLY});
        }
    }
    Names own = {0};
    own.items = TN_LIST_ITEMS(moment->world, loadout->abilities, TnName, &own.count);
    grant_all(caster, own);
}

void caster_enrol(const Moment *moment, TnEntity entity, const TnLoadout *loadout) {
    CasterState state = {.order = ++moment->progress->casters,
                         .recharge_due = NEVER,
                         .effects_due = NEVER,
                         .action_due = NEVER,
                         .pools_at = moment->now,
                         .timers_at = moment->now,
                         .cooldown_rate = 1,
                         .kind = loadout ? loadout->kind : (TnName){0},
                         .born = moment->now};
    Wake wake = {NEVER};
    Caster caster = {moment, entity, &state, &wake};
    Extra *old = TN_GET_MUT(moment->world, entity, Extra);
    if (old) {
        *old = (Extra){0};
    }
    stats_and_pools_follow_catalog(&caster);
    if (loadout) {
        equip(&caster, loadout);
    }
    /* The others have yet to follow this catalog. Should the old one return first, all must. */
    TnCatalog *published = TN_GET_RESOURCE_MUT(moment->world, TnCatalog);
    published->version = published->version == moment->catalog->version ? published->version : 0;
    if (moment->catalog->extended) {
        TN_ADD(moment->world, entity, Extra);
    }
    tn_set(moment->world, entity, TN_ID(Wake), &wake);
    tn_set(moment->world, entity, TN_ID(CasterState), &state);
}

static void publish_names(const Moment *moment, uint32_t index, TnList *list) {
    const Section *section = &moment->catalog->sections[index];
    TnName *names = TN_LIST_RESIZE(moment->world, list, TnName, section->count);
    for (uint32_t i = 0; names && i < section->count; i++) {
        names[i] = (TnName){tn_hash(section->names[i])};
    }
}

static void give_extras(const Moment *moment) {
    TN_EACH(batch, moment->world, TN_WITH(CasterState), TN_WITHOUT(Extra)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            TN_ADD(moment->world, batch->entities[i], Extra);
        }
    }
}

/* Pools are left alone here, since a max may be too low until its modifiers are worked out again.
 */
static void follow_with_extra(const Caster *caster, Extra *extra) {
    if (caster->moment->catalog->extended) {
        stats_follow_catalog(caster);
        details_follow_catalog(caster);
    } else {
        TN_REMOVE(caster->moment->world, caster->entity, Extra);
    }
    loans_settle(caster, extra);
}

void casters_follow_catalog(const Moment *moment) {
    TnCatalog *published = TN_GET_RESOURCE_MUT(moment->world, TnCatalog);
    /* A catalog with errors is left at version 0, so that a check judges no name by it. */
    if (published->version == moment->catalog->version || moment->abilities->unsound) {
        return;
    }
    published->version = moment->catalog->version;
    publish_names(moment, STATS, &published->stats);
    publish_names(moment, POOLS, &published->pools);
    publish_names(moment, ABILITIES, &published->abilities);
    publish_names(moment, EFFECTS, &published->effects);
    map_clear(&moment->abilities->warned);
    moment->abilities->rolls = 0;
    if (moment->catalog->extended) {
        give_extras(moment);
    }
    TN_EACH(batch, moment->world, TN_WRITE(CasterState), TN_WRITE(Wake)) {
        CasterState *states = TN_WRITES(batch, CasterState);
        Wake *wakes = TN_WRITES(batch, Wake);
        for (uint32_t i = 0; i < batch->count; i++) {
            Caster caster = {moment, batch->entities[i], &states[i], &wakes[i]};
            Extra *extra = TN_GET_MUT(moment->world, caster.entity, Extra);
            if (extra) {
                follow_with_extra(&caster, extra);
            }
            effects_follow_catalog(&caster);
            stats_and_pools_follow_catalog(&caster);
            timers_follow_catalog(&caster);
            cast_follow_catalog(&caster);
            cast_break_if_blocked(&caster);
        }
    }
}
