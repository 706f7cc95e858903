/* From an entity's animators to the matrices of its model's nodes, at the moment of this frame. */
#include "solid.h"
#include "suggest.h"

enum { MOST_SUGGESTIONS = 512 };

/* Where a time lies among a channel's keys. */
typedef struct Between {
    const float *from, *to; /* the two keys' values */
    float part, seconds;
} Between;

static Between find_keys(const Rig *rig, const RigChannel *channel, float time) {
    const float *times = rig->keys + channel->first_time;
    uint32_t last = 0;
    for (uint32_t end = channel->key_count; end - last > 1;) {
        uint32_t middle = last + (end - last) / 2;
        last = times[middle] <= time ? middle : last;
        end = times[middle] <= time ? end : middle;
    }
    uint32_t next =
        last + 1 < channel->key_count && time > times[last] && channel->curve != RIG_STEP ? last + 1
                                                                                          : last;
    bool is_cubic = channel->curve == RIG_CUBIC;
    uint32_t stride = is_cubic ? 3 * channel->width : channel->width;
    const float *values = rig->keys + channel->first_value + (is_cubic ? channel->width : 0);
    float seconds = times[next] - times[last];
    return (Between){values + last * stride, values + next * stride,
                     seconds > 0 ? (time - times[last]) / seconds : 0, seconds};
}

/* A cubic key is a Hermite spline's, with its tangents on either side of its value. */
static float number_between(const RigChannel *channel, const Between *keys, uint32_t index) {
    float t = keys->part;
    if (channel->curve != RIG_CUBIC) {
        return tn_lerp(keys->from[index], keys->to[index], t);
    }
    float leaving = keys->from[channel->width + index] * keys->seconds;
    float arriving = (keys->to - channel->width)[index] * keys->seconds;
    return tn_lerp(keys->from[index], keys->to[index], t * t * (3 - 2 * t)) +
           t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

static TnVec3 vector_between(const RigChannel *channel, const Between *keys) {
    return tn_vec3(number_between(channel, keys, 0), number_between(channel, keys, 1),
                   number_between(channel, keys, 2));
}

static TnQuat rotation_at(const float *key) {
    return tn_quat_normalize((TnQuat){key[0], key[1], key[2], key[3]});
}

static TnQuat rotation_between(const RigChannel *channel, const Between *keys) {
    if (channel->curve != RIG_CUBIC) {
        return tn_quat_slerp(rotation_at(keys->from), rotation_at(keys->to), keys->part);
    }
    TnVec3 axis = vector_between(channel, keys);
    return tn_quat_normalize((TnQuat){axis.x, axis.y, axis.z, number_between(channel, keys, 3)});
}

/* One animator, as it poses a model. */
typedef struct Poser {
    TnInstance *self;
    const Rig *rig;   /* the model's */
    const Rig *clips; /* the one that has the clips */
    const TnAnimator *is;
} Poser;

static uint32_t matching_node(const Poser *poser, uint32_t node) {
    uint64_t name = poser->clips->nodes[node].name;
    bool is_same = node < poser->rig->node_count && poser->rig->nodes[node].name == name;
    return is_same ? node : rig_find_node(poser->rig, name);
}

static void apply_clip(const Poser *poser, const RigClip *clip, float time, Posture *posture) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const RigChannel *channel = &poser->clips->channels[clip->first_channel + i];
        uint32_t index = matching_node(poser, channel->node);
        if (index == NO_NODE) {
            continue;
        }
        Between keys = find_keys(poser->clips, channel, time);
        const RigNode *node = &poser->rig->nodes[index];
        TnTransform3 *transform = &posture->nodes.items[index];
        if (channel->path == RIG_POSITION) {
            transform->position = vector_between(channel, &keys);
        } else if (channel->path == RIG_ROTATION) {
            transform->rotation = rotation_between(channel, &keys);
        } else if (channel->path == RIG_SCALE) {
            transform->scale = vector_between(channel, &keys);
        }
        for (uint32_t w = 0;
             channel->path == RIG_WEIGHTS && w < channel->width && w < node->weight_count; w++) {
            posture->weights.items[node->first_weight + w] = number_between(channel, &keys, w);
        }
    }
}

static void copy_posture(const Rig *rig, Posture *to, const Posture *from) {
    memcpy(to->nodes.items, from->nodes.items, rig->node_count * sizeof *to->nodes.items);
    memcpy(to->weights.items, from->weights.items, rig->weight_count * sizeof *to->weights.items);
}

/* `masked` says which nodes, and may be null for all. */
static void mix_postures(const Rig *rig, Posture *into, const Posture *other, float share,
                         const bool *masked) {
    for (uint32_t i = 0; i < rig->node_count; i++) {
        if (masked && !masked[i]) {
            continue;
        }
        TnTransform3 *own = &into->nodes.items[i];
        const TnTransform3 *theirs = &other->nodes.items[i];
        *own = share >= 1 ? *theirs
                          : (TnTransform3){tn_vec3_lerp(own->position, theirs->position, share),
                                           tn_quat_lerp(own->rotation, theirs->rotation, share),
                                           tn_vec3_lerp(own->scale, theirs->scale, share)};
        for (uint32_t w = rig->nodes[i].first_weight, end = w + rig->nodes[i].weight_count; w < end;
             w++) {
            into->weights.items[w] =
                tn_lerp(into->weights.items[w], other->weights.items[w], share);
        }
    }
}

/* Sets `posture` to the pose so far, with what `name` stands for laid over it. */
static void apply_motion(const Poser *poser, TnName name, float time, float rewind, bool once,
                         Posture *posture) {
    TnInstance *self = poser->self;
    Pose *pose = &self->models.pose;
    Motion3 motion = animators_motion(self, self->world, poser->clips, poser->is, name);
    copy_posture(poser->rig, posture, &pose->now);
    if (!motion.clips[0]) {
        return;
    }
    time = animators_time_after(&motion, time, -rewind, once);
    float part = motion.length > 0 ? time / motion.length : 0;
    bool is_one_clip = motion.length == motion.clips[0]->seconds;
    apply_clip(poser, motion.clips[0], is_one_clip ? time : part * motion.clips[0]->seconds,
               posture);
    if (motion.share > 0) {
        copy_posture(poser->rig, &pose->second, &pose->now);
        apply_clip(poser, motion.clips[1], part * motion.clips[1]->seconds, &pose->second);
        mix_postures(poser->rig, posture, &pose->second, motion.share, NULL);
    }
}

uint32_t poses_find_node(TnInstance *self, const Rig *rig, TnAsset file, TnName name) {
    uint32_t node = rig_find_node(rig, name.id);
    if (node != NO_NODE || !first_warning(self, "node", file.id + name.id)) {
        return node;
    }
    const char *names[MOST_SUGGESTIONS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->node_count && count < MOST_SUGGESTIONS; i++) {
        names[count] = rig->nodes[i].text;
        count += rig->nodes[i].name != 0;
    }
    const char *text = tn_name_text(self->host, name);
    tn_log(self->host, TN_LOG_ERROR, "%s: there is no node \"%.200s\"; %s",
           tn_asset_path(self->host, file), text,
           count ? suggest(text, names, count).text : "none of the file's has a name");
    return NO_NODE;
}

static const bool *mask_of(const Poser *poser) {
    const Rig *rig = poser->rig;
    bool *masked = poser->self->models.pose.masked.items;
    if (!poser->is->mask.id) {
        return NULL;
    }
    uint32_t top = poses_find_node(poser->self, rig, poser->is->file, poser->is->mask);
    for (uint32_t i = 0; i < rig->node_count; i++) {
        uint32_t node = rig->order[i];
        masked[node] =
            node == top || (rig->nodes[node].parent != NO_NODE && masked[rig->nodes[node].parent]);
    }
    return masked;
}

static void apply_animator(TnInstance *self, const Rig *rig, const TnAnimator *is, bool is_layer) {
    Poser poser = {self, rig, is->file.id ? rig_of(tn_mesh_get(self->assets, is->file)) : rig, is};
    if (!poser.clips) {
        return;
    }
    Pose *pose = &self->models.pose;
    float lag =
        is->started
            ? (float)(game_clock_lag(&self->clock, self->host) * tn_time(self->host)->tick_seconds)
            : 0;
    TnName name =
        is->started ? is->playing : animators_wanted(self, self->world, poser.clips, is, is_layer);
    apply_motion(&poser, name, is->time, is->finished ? 0 : lag * is->speed, is->once, &pose->to);
    if (is->fading > 0 && is->fade > 0) {
        apply_motion(&poser, is->faded, is->faded_time, is->faded_once ? 0 : lag * is->speed,
                     is->faded_once, &pose->from);
        mix_postures(rig, &pose->to, &pose->from, confine(is->fading + lag / is->fade, 0, 1), NULL);
    }
    mix_postures(rig, &pose->now, &pose->to, confine(is->weight, 0, 1), mask_of(&poser));
}

static bool make_room(Pose *pose, const Rig *rig) {
    Posture *postures[] = {&pose->now, &pose->from, &pose->to, &pose->second};
    bool has_room = ARRAY_RESERVE(pose->matrices, rig->node_count + 1) &&
                    ARRAY_RESERVE(pose->masked, rig->node_count + 1);
    for (uint32_t i = 0; i < TN_COUNT(postures); i++) {
        has_room = has_room && ARRAY_RESERVE(postures[i]->nodes, rig->node_count + 1) &&
                   ARRAY_RESERVE(postures[i]->weights, rig->weight_count + 1);
    }
    return has_room;
}

bool poses_evaluate(TnInstance *self, const Rig *rig, TnEntity entity) {
    Pose *pose = &self->models.pose;
    if (!allocated(self, make_room(pose, rig))) {
        return false;
    }
    for (uint32_t i = 0; i < rig->node_count; i++) {
        pose->now.nodes.items[i] = rig->nodes[i].rest;
    }
    memcpy(pose->now.weights.items, rig->weights, rig->weight_count * sizeof *rig->weights);
    const TnAnimator *base = entity.id ? TN_GET(self->world, entity, TnAnimator) : NULL;
    const TnAnimatorLayer *layer = entity.id ? TN_GET(self->world, entity, TnAnimatorLayer) : NULL;
    if (base) {
        apply_animator(self, rig, base, false);
    }
    if (layer) {
        apply_animator(self, rig, layer, true);
    }
    TnMat4 *matrices = pose->matrices.items;
    for (uint32_t i = 0; i < rig->node_count; i++) {
        uint32_t node = rig->order[i];
        uint32_t parent = rig->nodes[node].parent;
        TnMat4 local = matrix_of(pose->now.nodes.items[node]);
        matrices[node] = parent == NO_NODE ? local : tn_mat4_mul(matrices[parent], local);
    }
    return true;
}

void poses_free(Pose *pose) {
    Posture *postures[] = {&pose->now, &pose->from, &pose->to, &pose->second};
    for (uint32_t i = 0; i < TN_COUNT(postures); i++) {
        ARRAY_FREE(postures[i]->nodes);
        ARRAY_FREE(postures[i]->weights);
    }
    ARRAY_FREE(pose->matrices);
    ARRAY_FREE(pose->masked);
}
