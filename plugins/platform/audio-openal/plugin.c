/* The OpenAL Soft backend: the default device or, in a headless run, a loopback device. */
#include "backend.h"
#include "hook_order.h"

#include <tenon/plugin.h>

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    self->jobs = tn_host_lookup(host, TN_JOBS);
    self->headless = tn_config_bool(host, "headless") || tn_host_purpose(host) != TN_PURPOSE_RUN;
    return self->headless
               ? TN_OK
               : tn_host_hook(host, TN_AT_AUDIO, AUDIO_WATCH_DEVICE, device_watch, error);
}

static const TnAudioTable table = {
    .size = sizeof table,
    .open = queue_open,
    .close = queue_close,
    .push = queue_push,
    .control = queue_control,
    .backlog = queue_backlog,
    .render = device_render,
};

TN_PLUGIN("audio-openal", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_OPTIONAL_NEED(TN_JOBS)), TN_PROVIDES(TN_PROVIDE(TN_AUDIO, &table)),
          .setup = setup, .start = device_start, .stop = device_stop);
