/* Animations. */
#include "gltf.h"

/* Returns where the numbers begin in `keys`. */
static uint32_t add_keys(Gltf *gltf, const Accessor *accessor) {
    uint32_t first = gltf->keys.count;
    uint64_t end = first + (uint64_t)accessor->count * accessor->width;
    if (end > MOST_NUMBERS) {
        gltf_fail(gltf, "clips may have %d numbers in all", MOST_NUMBERS);
    }
    if (failed(gltf) || !gltf_has_room(gltf, ARRAY_RESERVE(gltf->keys, end))) {
        return 0;
    }
    for (uint32_t i = 0; i < accessor->count; i++) {
        accessor_read(gltf, accessor, i, gltf->keys.items + first + i * accessor->width);
    }
    for (uint32_t i = first; i < end; i++) {
        if (!isfinite(gltf->keys.items[i])) {
            gltf_fail(gltf, "a key is infinite or NaN");
        }
    }
    gltf->keys.count = (uint32_t)end;
    return first;
}

static RigCurve curve_of(const cJSON *sampler) {
    const char *name = text_of(sampler, "interpolation", "LINEAR");
    if (strcmp(name, "STEP") == 0) {
        return RIG_STEP;
    }
    return strcmp(name, "CUBICSPLINE") == 0 ? RIG_CUBIC : RIG_LINEAR;
}

/* Sets the channel's node, path and width. False if it moves nothing that Tenon has. */
static bool read_target(Gltf *gltf, const cJSON *target, RigChannel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    const char *path = text_of(target, "path", "");
    channel->node = index_in(gltf, member(target, "node"), NODES);
    for (RigPath i = RIG_POSITION; i <= RIG_WEIGHTS && channel->node != NO_ITEM; i++) {
        if (strcmp(path, paths[i]) == 0) {
            const uint32_t widths[] = {3, 4, 3, gltf->nodes.items[channel->node].weight_count};
            channel->path = i;
            channel->width = widths[i];
            return channel->width > 0;
        }
    }
    gltf_warn(gltf, "a channel that animates \"%.40s\" is left out", path);
    return false;
}

static void read_channel(Gltf *gltf, const cJSON *json, const Items *samplers, RigClip *clip) {
    RigChannel channel = {0};
    uint32_t index = whole_of(gltf, json, "sampler", NO_ITEM);
    if (!read_target(gltf, member(json, "target"), &channel)) {
        return;
    }
    const cJSON *sampler = index < samplers->count ? samplers->items[index] : NULL;
    uint32_t width = channel.path == RIG_WEIGHTS ? 1 : channel.width;
    Accessor times = accessor_of(gltf, sampler, "input", 1, 1);
    Accessor values = accessor_of(gltf, sampler, "output", width, width);
    channel.curve = curve_of(sampler);
    channel.key_count = times.count;
    uint64_t needed = (uint64_t)times.count * channel.width * (channel.curve == RIG_CUBIC ? 3 : 1);
    if (!times.plain.bytes || !times.count || (uint64_t)values.count * width < needed) {
        gltf_fail(gltf, "a channel lacks its sampler, its times or some of its values");
    }
    channel.first_time = add_keys(gltf, &times);
    channel.first_value = add_keys(gltf, &values);
    for (uint32_t i = 0; i < times.count && !failed(gltf); i++) {
        const float *time = gltf->keys.items + channel.first_time + i;
        if (i > 0 && time[0] < time[-1]) {
            gltf_fail(gltf, "the times of a channel do not ascend");
        }
        clip->seconds = fmaxf(clip->seconds, *time);
    }
    clip->channel_count += gltf_has_room(gltf, ARRAY_PUSH(gltf->channels, channel));
}

static const char *name_of(Gltf *gltf, const cJSON *json, uint32_t index) {
    enum { NUMBER_BYTES = 12 };
    const char *name = text_of(json, "name", "");
    char *number = *name ? NULL : gltf_alloc(gltf, NUMBER_BYTES, 1);
    if (number) {
        snprintf(number, NUMBER_BYTES, "%u", index);
    }
    return number ? number : name;
}

void clips_read(Gltf *gltf) {
    Items samplers = {0};
    for (uint32_t i = 0; i < gltf->lists[ANIMATIONS].count && !failed(gltf); i++) {
        const cJSON *json = gltf_enter(gltf, ANIMATIONS, i);
        RigClip clip = {name_of(gltf, json, i), .first_channel = gltf->channels.count};
        clip.name = tn_hash(clip.text);
        samplers.count = 0;
        for (const cJSON *sampler = first_of(gltf, json, "samplers"); sampler;
             sampler = sampler->next) {
            gltf_has_room(gltf, ARRAY_PUSH(samplers, sampler));
        }
        for (const cJSON *channel = first_of(gltf, json, "channels"); channel;
             channel = channel->next) {
            read_channel(gltf, channel, &samplers, &clip);
        }
        gltf_has_room(gltf, ARRAY_PUSH(gltf->clips, clip));
    }
    ARRAY_FREE(samplers);
}
