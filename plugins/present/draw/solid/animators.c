/* The simulation's part of 3D animation: which clip plays, its time, and its events. */
#include "rollbacks.h"
#include "solid.h"
#include "suggest.h"

/* What an animator plays while it has no clip. No clip's name is expected to be this. */
#define BLEND_NAME "tenon.blend"

enum { MOST_SUGGESTIONS = 256, MOST_SPEED = 100 };

static const RigClip *find_clip(const TnInstance *self, const Rig *rig, TnName name) {
    for (uint32_t i = 0; i < rig->clip_count; i++) {
        if (rig->clips[i].name == name.id) {
            return &rig->clips[i];
        }
    }
    const char *text = tn_name_text(self->host, name);
    char *end;
    unsigned long index = strtoul(text, &end, 10);
    return *text && !*end && index < rig->clip_count ? &rig->clips[index] : NULL;
}

/* The points on either side of the parameter, in whatever order they are listed. */
static Motion3 blend_of(const TnInstance *self, const TnWorld *world, const Rig *rig,
                        const TnAnimator *animator) {
    uint32_t count = 0;
    const TnBlendPoint *points = TN_LIST_ITEMS(world, animator->blend, TnBlendPoint, &count);
    const TnBlendPoint *below = NULL;
    const TnBlendPoint *above = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].at <= animator->parameter) {
            below = !below || points[i].at > below->at ? &points[i] : below;
        } else {
            above = !above || points[i].at < above->at ? &points[i] : above;
        }
    }
    below = below ? below : above;
    above = above ? above : below;
    if (!below) {
        return (Motion3){0};
    }
    float share = below == above ? 0 : (animator->parameter - below->at) / (above->at - below->at);
    Motion3 motion = {{find_clip(self, rig, below->clip), find_clip(self, rig, above->clip)},
                      confine(share, 0, 1),
                      1};
    return motion.clips[0] && motion.clips[1] ? motion : (Motion3){0};
}

Motion3 animators_motion(const TnInstance *self, const TnWorld *world, const Rig *rig,
                         const TnAnimator *animator, TnName playing) {
    if (playing.id == tn_hash(BLEND_NAME)) {
        return blend_of(self, world, rig, animator);
    }
    const RigClip *clip = playing.id ? find_clip(self, rig, playing) : NULL;
    return (Motion3){{clip, clip}, 0, clip ? clip->seconds : 0};
}

TnName animators_wanted(const TnInstance *self, const TnWorld *world, const Rig *rig,
                        const TnAnimator *animator, bool is_layer) {
    uint32_t points = 0;
    TN_LIST_ITEMS(world, animator->blend, TnBlendPoint, &points);
    if (animator->clip.id || (!points && (is_layer || !rig->clip_count))) {
        return animator->clip;
    }
    return tn_name(self->host, points ? BLEND_NAME : rig->clips[0].text);
}

/* The clips of a blend keep in step, so its cycle lasts something between theirs. */
static float step_of(const Motion3 *motion, float seconds) {
    float cycle = motion->clips[0]
                      ? tn_lerp(motion->clips[0]->seconds, motion->clips[1]->seconds, motion->share)
                      : 0;
    return cycle > 0 ? seconds * (motion->length / cycle) : 0;
}

float animators_time_after(const Motion3 *motion, float time, float seconds, bool once) {
    time = confine(time + step_of(motion, seconds), -1e6F, 1e6F);
    if (!once && motion->length > 0 && (time < 0 || time > motion->length)) {
        time -= floorf(time / motion->length) * motion->length;
    }
    return confine(time, 0, motion->length);
}

static void report_unknown(TnInstance *self, const Rig *rig, TnAsset file, TnName name) {
    if (find_clip(self, rig, name) || !first_warning(self, "3D clip", file.id + name.id)) {
        return;
    }
    const char *names[MOST_SUGGESTIONS];
    uint32_t count = 0;
    for (; count < rig->clip_count && count < MOST_SUGGESTIONS; count++) {
        names[count] = rig->clips[count].text;
    }
    const char *text = tn_name_text(self->host, name);
    tn_log(self->host, TN_LOG_ERROR, "%s: there is no clip \"%.200s\"; %s",
           tn_asset_path(self->host, file), text,
           count ? suggest(text, names, count).text : "the file has none");
}

/* Null, after a message, if its file is no glTF file. */
static const Rig *checked_rig(TnInstance *self, const TnWorld *world, const TnAnimator *animator) {
    const TnMesh *mesh =
        animator->file.id ? tn_assets_wait(self->assets, animator->file, TN_MESH_KIND) : NULL;
    const Rig *rig = rig_of(mesh);
    if (!rig) {
        if ((mesh || !animator->file.id) && first_warning(self, "animator", animator->file.id)) {
            tn_log(self->host, TN_LOG_WARNING,
                   "an `animator` does nothing unless its entity's `model`, or its own `file`, is "
                   "a glTF file");
        }
        return NULL;
    }
    if (animator->clip.id) {
        report_unknown(self, rig, animator->file, animator->clip);
    }
    uint32_t count = 0;
    const TnBlendPoint *points = TN_LIST_ITEMS(world, animator->blend, TnBlendPoint, &count);
    for (uint32_t i = 0; i < count; i++) {
        report_unknown(self, rig, animator->file, points[i].clip);
    }
    const TnClipMark *marks = TN_LIST_ITEMS(world, animator->events, TnClipMark, &count);
    for (uint32_t i = 0; i < count && !animator->started; i++) {
        report_unknown(self, rig, animator->file, marks[i].clip);
    }
    return rig;
}

/* One entity's animator, during a tick. */
typedef struct Playing {
    TnInstance *self;
    const TnBatch *batch;
    TnEntity entity;
    TnAnimator *is;
    const Rig *rig;
    bool is_layer;
} Playing;

/* The first clip keeps the time that it was given, and does not fade in. A clip that the file lacks
 * leaves the one before it playing. */
static void start_wanted(const Playing *playing) {
    TnAnimator *is = playing->is;
    const TnWorld *world = playing->batch->world;
    TnName wanted = animators_wanted(playing->self, world, playing->rig, is, playing->is_layer);
    Motion3 motion = animators_motion(playing->self, world, playing->rig, is, wanted);
    if (wanted.id != is->playing.id && (motion.clips[0] || !wanted.id)) {
        if (is->started) {
            is->faded = is->playing;
            is->faded_time = is->time;
            is->faded_once = is->finished;
            is->fading = is->playing.id || playing->is_layer ? 1 : 0;
            is->time = is->speed < 0 ? motion.length : 0;
        }
        is->playing = wanted;
        is->finished = false;
    }
    is->started = true;
}

/* Of a blend, those of its stronger clip. A mark counts as passed when the time leaves it. */
static void send_events(const Playing *playing, const Motion3 *motion, float step) {
    const TnAnimator *is = playing->is;
    const RigClip *clip = motion->clips[motion->share > 0.5F];
    uint32_t count = 0;
    const TnClipMark *marks = TN_LIST_ITEMS(playing->batch->world, is->events, TnClipMark, &count);
    for (uint32_t i = 0; i < count && clip->seconds > 0; i++) {
        float at = confine(marks[i].time, 0, clip->seconds) * (motion->length / clip->seconds);
        float ahead = step < 0 ? is->time - at : at - is->time;
        ahead += ahead < 0 && !is->once ? motion->length : 0;
        if (ahead >= 0 && ahead < fabsf(step) &&
            find_clip(playing->self, playing->rig, marks[i].clip) == clip) {
            TN_SEND(playing->batch->world, TnAnimatorEvent, playing->entity, marks[i].clip,
                    marks[i].name);
        }
    }
}

static void advance(const Playing *playing) {
    TnAnimator *is = playing->is;
    const TnWorld *world = playing->batch->world;
    float dt = playing->batch->dt;
    float seconds = confine(is->speed, -MOST_SPEED, MOST_SPEED) * dt;
    if (is->fading > 0) {
        Motion3 faded = animators_motion(playing->self, world, playing->rig, is, is->faded);
        is->faded_time = animators_time_after(&faded, is->faded_time, seconds, is->faded_once);
        is->fading = is->fade > 0 ? confine(is->fading - dt / is->fade, 0, 1) : 0;
    }
    Motion3 motion = animators_motion(playing->self, world, playing->rig, is, is->playing);
    is->finished &= is->once;
    if (!motion.clips[0] || is->finished) {
        return;
    }
    float step = step_of(&motion, seconds);
    send_events(playing, &motion, step);
    is->finished =
        is->once && (motion.length == 0 || is->time + step > motion.length || is->time + step < 0);
    is->time = animators_time_after(&motion, is->time, seconds, is->once);
    if (is->finished) {
        TN_SEND(world, TnAnimatorEvent, playing->entity, .clip = is->playing);
        is->clip = playing->is_layer ? (TnName){0} : is->clip;
    }
}

static void play(TnInstance *self, const TnBatch *batch) {
    TnAnimator *animators = batch->term_data[0];
    bool is_layer = batch->term_types[0].id == TN_ID(TnAnimatorLayer).id;
    for (uint32_t i = 0; i < batch->count; i++) {
        Playing playing = {self,
                           batch,
                           batch->entities[i],
                           &animators[i],
                           checked_rig(self, batch->world, &animators[i]),
                           is_layer};
        if (playing.rig) {
            start_wanted(&playing);
            advance(&playing);
        }
    }
}

/* A tick may not read the model, which is presentation, so an animator takes its file as either is
 * added. */
static void take_file(TnInstance *self, const TnWorld *world, TnEntity entity, void *component) {
    (void)self;
    (void)component;
    const TnTypeId types[] = {TN_ID(TnAnimator), TN_ID(TnAnimatorLayer)};
    for (uint32_t i = 0; i < TN_COUNT(types) && !entity_is_presentation(entity); i++) {
        const TnAnimator *animator = tn_get(world, entity, types[i], TN_ACCESS_READ);
        const TnModel *model =
            animator && !animator->file.id ? TN_GET(world, entity, TnModel) : NULL;
        if (model) {
            ((TnAnimator *)tn_get(world, entity, types[i], TN_ACCESS_WRITE))->file = model->mesh;
        }
    }
}

void animators_check(TnInstance *self) {
    const TnTypeDesc *const types[] = {TN_DESC(TnAnimator), TN_DESC(TnAnimatorLayer)};
    for (uint32_t type = 0; type < TN_COUNT(types); type++) {
        TN_EACH(batch, self->world, {types[type], TN_ACCESS_READ, 0}) {
            for (uint32_t i = 0; i < batch->count; i++) {
                checked_rig(self, self->world, (const TnAnimator *)batch->term_data[0] + i);
            }
        }
    }
}

TnResult animators_setup(TnInstance *self, TnError *error) {
    const TnTypeDesc *const types[] = {TN_DESC(TnAnimator), TN_DESC(TnAnimatorLayer)};
    const char *const names[] = {"tenon.play_animators", "tenon.play_animator_layers"};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(TN_ECS_SYSTEM(self->ecs, names[i], .run = play, .phase = TN_PHASE_LATE,
                             .flags = TN_SYSTEM_MAIN_THREAD,
                             TN_TERMS({types[i], TN_ACCESS_WRITE, 0}, TN_WRITE(TnAnimatorEvent))));
        TN_TRY(tn_ecs_add_hook(self->ecs, types[i], TN_ON_ADD, take_file, error));
    }
    return tn_ecs_add_hook(self->ecs, TN_DESC(TnModel), TN_ON_ADD, take_file, error);
}
