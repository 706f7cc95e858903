/* From the world to voices. Nothing goes the other way. */
#include "player.h"
#include "rollbacks.h"

#include <tenon/camera.h>
#include <tenon/time.h>

/* As far as tenon/scene.h says that chains of parents are followed. */
enum { MOST_PARENT_LINKS = 64 };

static bool is_same_play(const TnPlaySound *a, const TnPlaySound *b) {
    return a->clip.id == b->clip.id && a->volume == b->volume && a->pitch == b->pitch &&
           a->pan == b->pan && tn_vec3_length(tn_vec3_sub(a->position, b->position)) == 0;
}

/* Returns whether a rollback has withdrawn any. */
static bool mark_withdrawn(TnInstance *self) {
    uint32_t count = 0;
    const TnPlaySound *plays = TN_WITHDRAWN(self->ecs, TnPlaySound, &count);
    for (uint32_t i = 0; i < count; i++) {
        Voice *newest = NULL;
        ARRAY_EACH(voice, self->voices) {
            bool fits = !voice->is_withdrawn && is_same_play(&voice->cause, &plays[i]);
            newest = fits && (!newest || voice->id > newest->id) ? voice : newest;
        }
        if (newest) {
            newest->is_withdrawn = true;
        }
    }
    return count > 0;
}

/* A sound that a correction has only moved or retuned plays on, and does not start again. */
static Voice *take_over_withdrawn(TnInstance *self, TnAsset clip) {
    ARRAY_EACH(voice, self->voices) {
        if (voice->is_withdrawn && voice->cause.clip.id == clip.id) {
            voice->is_withdrawn = false;
            return voice;
        }
    }
    return NULL;
}

static void stop_withdrawn(TnInstance *self) {
    for (uint32_t i = self->voices.count; i-- > 0;) {
        if (self->voices.items[i].is_withdrawn) {
            voice_remove(self, &self->voices.items[i]);
        }
    }
}

static void play_messages(TnInstance *self, const TnBatch *batch) {
    uint32_t count = 0;
    const TnPlaySound *plays = TN_MESSAGES(batch->world, TnPlaySound, &count);
    bool has_withdrawn = mark_withdrawn(self);
    for (uint32_t i = 0; i < count; i++) {
        TnSound sound = {.clip = plays[i].clip,
                         .volume = plays[i].volume == 0 ? 1 : plays[i].volume,
                         .pitch = plays[i].pitch,
                         .pan = plays[i].pan,
                         .range = plays[i].range,
                         .bus = plays[i].bus};
        Voice *voice = has_withdrawn ? take_over_withdrawn(self, sound.clip) : NULL;
        voice = voice ? voice : voice_add(self, (TnEntity){0}, &sound);
        if (voice) {
            voice->position = plays[i].position;
            voice->cause = plays[i];
        }
    }
    if (has_withdrawn) {
        stop_withdrawn(self);
    }
}

/* Restoring a snapshot runs no hook, so a component without a voice is one that was loaded. The
 * clip is taken later, as a scene may still be filling the component in. */
static void on_add(TnInstance *self, const TnWorld *world, TnEntity entity, void *component) {
    (void)world;
    (void)component;
    Voice *old = voice_of_entity(self, entity);
    if (old && tick_is_repeat(self->ecs)) {
        return; /* it has played since the tick first ran */
    }
    if (old) {
        voice_remove(self, old);
    }
    voice_add(self, entity, &(TnSound){0});
}

/* Asking for a clip makes `assets` report a file of another kind. */
static TnResult check_clips(TnInstance *self, TnError *error) {
    (void)error;
    TN_EACH(batch, tn_ecs_world(self->ecs), TN_READ(TnSound)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            tn_clip_get(self->assets, TN_READS(batch, TnSound)[i].clip);
        }
    }
    return TN_OK;
}

TnResult world_register(TnInstance *self, TnError *error) {
    TN_TRY(tn_host_hook(self->host, TN_AT_CHECK, 0, check_clips, error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnListener), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnCamera3), error));
    TN_TRY(tn_ecs_add_type(self->ecs, TN_DESC(TnSound), error));
    TN_TRY(tn_ecs_add_hook(self->ecs, TN_DESC(TnSound), TN_ON_ADD, on_add, error));
    /* After every game's phases, so that what they post in this frame is heard in it. */
    return TN_ECS_SYSTEM(self->ecs, "tenon.sound.play", .run = play_messages, .set = TN_CORE,
                         .stage = TN_STAGE_UPDATE, .phase = TN_PHASE_LATE + 100,
                         .flags = TN_SYSTEM_MAIN_THREAD, TN_TERMS(TN_READ(TnPlaySound)));
}

/* An entity with no transform is where its parent is. */
static bool is_in_3d(const TnWorld *world, TnEntity entity) {
    for (uint32_t links = 0; links <= MOST_PARENT_LINKS; links++) {
        if (tn_has(world, entity, TN_ID(TnTransform3))) {
            return true;
        }
        const TnParent *parent = TN_GET(world, entity, TnParent);
        if (!parent || tn_has(world, entity, TN_ID(TnTransform))) {
            return false;
        }
        entity = parent->entity;
    }
    return false;
}

static Ear place_of(const TnInstance *self, const TnWorld *world, TnEntity entity) {
    if (!is_in_3d(world, entity)) {
        TnVec2 at = tn_scene_world_transform(self->scene, world, entity).position;
        return (Ear){{at.x, at.y, 0}, {1, 0, 0}};
    }
    TnMat4 matrix = tn_scene_world_matrix(self->scene, world, entity);
    return (Ear){tn_mat4_column(matrix, 3), tn_vec3_normalize(tn_mat4_column(matrix, 0))};
}

static Ear ear_of_camera(const TnInstance *self, const TnWorld *world, TnEntity entity,
                         const TnCamera3 *camera) {
    Ear ear = place_of(self, world, entity);
    if (tn_alive(world, camera->look_at)) {
        TnVec3 target = place_of(self, world, camera->look_at).position;
        TnVec2 ahead =
            tn_vec2_normalize(tn_vec2(target.x - ear.position.x, target.z - ear.position.z));
        ear.right = (TnVec3){-ahead.y, 0, ahead.x};
    }
    return ear;
}

static Ear find_ear(const TnInstance *self, const TnWorld *world) {
    TnDrawInfo info = tn_draw_info(self->draw);
    /* A provider of tenon.draw/1 from before targets does not give the first. */
    TnRect seen = info.visible_on_screen.width > 0 ? info.visible_on_screen : info.visible;
    Ear ear = {{seen.x + seen.width / 2, seen.y + seen.height / 2, 0}, {1, 0, 0}};
    TN_EACH(batch, world, TN_READ(TnCamera3)) {
        ear = ear_of_camera(self, world, batch->entities[0], TN_READS(batch, TnCamera3));
        break;
    }
    TN_EACH(batch, world, TN_WITH(TnListener)) {
        ear = place_of(self, world, batch->entities[0]);
        break;
    }
    return ear;
}

static void follow_entity(TnInstance *self, const TnWorld *world, TnEntity entity,
                          const TnSound *sound, bool after_restore) {
    Voice *voice = voice_of_entity(self, entity);
    if (voice && after_restore && voice->ended && voice->sound.clip.id) {
        voice_remove(self, voice);
        voice = NULL;
    }
    if (voice) {
        voice_change(self, voice, sound);
    } else {
        voice = voice_add(self, entity, sound);
        if (!voice) {
            return;
        }
        voice->restored = !sound->paused;
    }
    voice->seen = tn_time(self->host)->frame;
    if (sound->range > 0 && !voice->ended) {
        voice->position = place_of(self, world, entity).position;
    }
}

/* A cue's key stands in for an entity. It has no range, so no place is ever asked of it. */
static void follow_cues(TnInstance *self, const TnWorld *world) {
    uint32_t count = 0;
    const LastingCue *cues = lasting_cues(self->ability_rules, &count);
    for (uint32_t i = 0; i < count; i++) {
        TnSound sound = {.clip = cues[i].loop, .volume = 1, .bus = TN_BUS_EFFECTS, .loop = true};
        if (sound.clip.id) {
            follow_entity(self, world, (TnEntity){cues[i].key}, &sound, false);
        }
    }
}

void world_follow(TnInstance *self) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    uint64_t loads = world_loads(self->ecs);
    TN_EACH(batch, world, TN_READ(TnSound)) {
        const TnSound *sounds = TN_READS(batch, TnSound);
        for (uint32_t i = 0; i < batch->count; i++) {
            follow_entity(self, world, batch->entities[i], &sounds[i], loads != self->loads);
        }
    }
    follow_cues(self, world);
    self->loads = loads;
    uint64_t frame = tn_time(self->host)->frame;
    bool any_placed = false;
    for (uint32_t i = self->voices.count; i-- > 0;) {
        Voice *voice = &self->voices.items[i];
        any_placed |= voice->sound.range > 0;
        if (voice->entity.id && voice->seen != frame) {
            voice_remove(self, voice);
        }
    }
    if (any_placed) {
        self->ear = find_ear(self, world);
    }
}
