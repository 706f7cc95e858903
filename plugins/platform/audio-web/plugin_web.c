/* tenon.audio/1 on Web Audio. web/audio.js has the queues, and web/mixer.js mixes them. */
#include "os/web/web.h"

#include <math.h>
#include <tenon/audio.h>
#include <tenon/math.h>
#include <tenon/plugin.h>

struct TnInstance {
    const TnHost *host;
};

static TnAudioQueue open_queue(TnInstance *self, uint32_t rate, uint32_t channels) {
    (void)self;
    bool is_valid = rate > 0 && (channels == 1 || channels == 2);
    return (TnAudioQueue){is_valid ? (uint64_t)WEB_CALL("audio.open", rate, channels) : 0};
}

static void close_queue(TnInstance *self, TnAudioQueue queue) {
    (void)self;
    WEB_CALL("audio.close", (double)queue.id);
}

static bool push(TnInstance *self, TnAudioQueue queue, const int16_t *samples, uint32_t frames) {
    (void)self;
    return frames && WEB_CALL("audio.push", (double)queue.id, WEB_ADDRESS(samples), frames) != 0;
}

static float within(float value, float least, float most, float if_nan) {
    return isnan(value) ? if_nan : tn_clamp(value, least, most);
}

static void control(TnInstance *self, TnAudioQueue queue, const TnAudioControls *given) {
    (void)self;
    TnAudioControls wanted;
    if (TN_DESCRIPTOR_READ(&wanted, given, "TnAudioControls", NULL) == TN_OK) {
        WEB_CALL("audio.control", (double)queue.id, within(wanted.volume, 0, 4, 0),
                 within(wanted.pitch, 0.125F, 8, 1), within(wanted.pan, -1, 1, 0));
    }
}

static bool backlog(TnInstance *self, TnAudioQueue queue, TnAudioBacklog *out) {
    (void)self;
    double blocks = WEB_CALL("audio.blocksLeft", (double)queue.id);
    if (blocks < 0) {
        return false;
    }
    TnAudioBacklog left = {sizeof left, (uint32_t)blocks,
                           (uint64_t)WEB_CALL("audio.framesLeft", (double)queue.id)};
    tn_descriptor_write(out, &left, sizeof left);
    return true;
}

static void render(TnInstance *self, int16_t *mix, uint32_t frames) {
    (void)self;
    WEB_CALL("audio.render", WEB_ADDRESS(mix), frames);
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    return TN_OK;
}

static TnResult start(TnInstance *self, TnError *error) {
    bool is_headless =
        tn_config_bool(self->host, "headless") || tn_host_purpose(self->host) != TN_PURPOSE_RUN;
    return WEB_CALL("audio.start", is_headless, TN_AUDIO_RATE) != 0
               ? TN_OK
               : tn_fail(error, TN_UNSUPPORTED, "this browser has no Web Audio");
}

static void stop(TnInstance *self) {
    (void)self;
    WEB_ASK("audio.stop");
}

static const TnAudioTable table = {.size = sizeof table,
                                   .open = open_queue,
                                   .close = close_queue,
                                   .push = push,
                                   .control = control,
                                   .backlog = backlog,
                                   .render = render};

TN_PLUGIN("audio-web", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_PROVIDES(TN_PROVIDE(TN_AUDIO, &table)), .setup = setup, .start = start, .stop = stop);
