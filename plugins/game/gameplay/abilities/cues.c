/* Particles and sounds for casts and effects. None of it is simulation.
 *
 * What lasts is listed anew in each frame, from the effects and channels that there are, for `draw`
 * and `sound` to play. So a load, a rollback and a reload need no care of their own. */
#include "../gameplay.h"
#include "field.h"

#include <tenon/math3.h>
#include <tenon/particles.h>
#include <tenon/sound.h>

void cue_play(const Caster *caster, const Cue *cue) {
    const TnWorld *world = caster->moment->world;
    const TnTransform3 *solid = TN_GET(world, caster->entity, TnTransform3);
    if (cue->burst.id && solid) {
        tn_burst3(world, cue->burst, tn_vec3_add(solid->position, tn_vec3(0, cue->height, 0)));
    } else if (cue->burst.id) {
        TnVec2 position = position_of(world, caster->entity);
        tn_burst(world, cue->burst, tn_vec2(position.x, position.y - cue->height));
    }
    if (cue->sound.id) {
        TN_POST(world, TnPlaySound, .clip = cue->sound);
    }
}

/* Null for a cue that does not last. The pointer lives until the next call. */
static LastingCue *list_cue(const Caster *caster, const Cue *cue, TnName name) {
    if (!cue || (!cue->particles.id && !cue->loop.id)) {
        return NULL;
    }
    Abilities *abilities = caster->moment->abilities;
    uint64_t key = ((caster->entity.id * TN_FNV_PRIME) ^ name.id) * TN_FNV_PRIME;
    LastingCue lasting = {key ^ cue->particles.id, caster->entity, cue->particles, cue->loop,
                          .height = cue->height};
    lasting.key |= !lasting.key;
    bool enough = moment_has_memory(caster->moment, ARRAY_PUSH(abilities->cues, lasting));
    return enough ? ARRAY_LAST(abilities->cues) : NULL;
}

static void list_channel(const Caster *caster, const AbilityRule *ability) {
    LastingCue *cue = list_cue(caster, ability->pulse.cue, ability->entry.name);
    if (!cue) {
        return;
    }
    const TnAim *aim = &caster->state->cast.aim;
    Heading heading = heading_of(caster->moment->world, caster->entity, aim);
    cue->angle = tn_atan2(heading.direction.y, heading.direction.x);
    cue->length = heading.gap;
    const Area *area = ability->pulse.area;
    if (area && area->is_line) {
        Use use = {caster, ability, aim->target, NULL};
        Cause cause = cause_of_use(&use);
        Scope scope = scope_of_use(&use, &cause);
        cue->length = size_in(&scope, area->length);
    }
}

static void list_all_of(const Caster *caster) {
    const Catalog *catalog = caster->moment->catalog;
    const AbilityRule *ability = catalog_find(catalog, ABILITIES, caster->state->cast.ability);
    if (ability && caster->state->next_pulse) {
        list_channel(caster, ability);
    }
    Effects effects = effects_of(caster);
    SLICE_EACH(const Effect, effect, effects) {
        const EffectRule *rule = catalog_find(catalog, EFFECTS, effect->name);
        list_cue(caster, rule ? rule->cue : NULL, effect->name);
    }
}

static void list_cues(TnInstance *self, const TnBatch *unused) {
    (void)unused;
    self->abilities.cues.count = 0;
    if (!self->abilities.catalog->has_lasting_cues) {
        return;
    }
    Moment moment = moment_of(&self->abilities, TN_ACCESS_READ);
    TN_EACH(batch, moment.world, TN_WITH(CasterState)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            Caster caster = caster_of(&moment, batch->entities[i]);
            list_all_of(&caster);
        }
    }
}

TnResult cues_setup(Abilities *abilities, TnError *error) {
    TN_TRY(tn_ecs_add_type(abilities->ecs, TN_DESC(TnBurst), error));
    TN_TRY(tn_ecs_add_type(abilities->ecs, TN_DESC(TnPlaySound), error));
    return TN_ECS_SYSTEM(abilities->ecs, "tenon.abilities.cues", .run = list_cues, .set = TN_CORE,
                         .stage = TN_STAGE_UPDATE, .phase = TN_PHASE_EARLY,
                         .flags = TN_SYSTEM_EXCLUSIVE);
}
