/* The abilities that a caster has only while an effect grants them. */
#include "caster.h"

static Names lent_of(const Caster *caster, const Extra *extra) {
    Names lent = {0};
    lent.items = TN_LIST_ITEMS(caster->moment->world, extra->lent, TnName, &lent.count);
    return lent;
}

void loan_forget(const Caster *caster, TnName ability) {
    Extra *extra = extra_of(caster);
    Names lent = extra ? lent_of(caster, extra) : (Names){0};
    uint32_t kept = 0;
    SLICE_EACH(const TnName, name, lent) {
        if (name->id != ability.id) {
            lent.items[kept++] = *name;
        }
    }
    if (kept < lent.count) {
        TN_LIST_RESIZE(caster->moment->world, &extra->lent, TnName, kept);
    }
}

static bool is_granted_by_an_effect(const Caster *caster, TnName ability) {
    Effects effects = effects_of(caster);
    SLICE_EACH(const Effect, effect, effects) {
        const EffectRule *rule = catalog_find(caster->moment->catalog, EFFECTS, effect->name);
        if (rule && names_have(rule->grants, ability)) {
            return true;
        }
    }
    return false;
}

static void lend(const Caster *caster, Extra *extra, Names abilities) {
    const Moment *moment = caster->moment;
    SLICE_EACH(const TnName, ability, abilities) {
        TnName *entry =
            grant_named(caster, *ability) ? NULL : LIST_APPEND(moment->world, &extra->lent, TnName);
        if (entry) {
            *entry = *ability;
            grant_add(caster, catalog_find(moment->catalog, ABILITIES, *ability));
        }
    }
}

void loans_settle(const Caster *caster, Extra *extra) {
    for (uint32_t i = lent_of(caster, extra).count; i-- > 0;) {
        Names lent = lent_of(caster, extra);
        TnName ability = i < lent.count ? lent.items[i] : (TnName){0};
        if (ability.id && !is_granted_by_an_effect(caster, ability)) {
            loan_forget(caster, ability);
            cast_stop(caster, ability, NOT_GRANTED);
            grant_remove(caster, ability);
        }
    }
    Effects effects = effects_of(caster);
    SLICE_EACH(const Effect, effect, effects) {
        const EffectRule *rule = catalog_find(caster->moment->catalog, EFFECTS, effect->name);
        if (rule) {
            lend(caster, extra, rule->grants);
        }
    }
}
