/* The silent backend. It never has a queue to give, so sounds only keep time and nothing is
 * decoded or mixed. */
#include <tenon/audio.h>
#include <tenon/plugin.h>

static TnAudioQueue open_queue(TnInstance *self, uint32_t rate, uint32_t channels) {
    (void)self;
    (void)rate;
    (void)channels;
    return (TnAudioQueue){0};
}

static const TnAudioTable table = {.size = sizeof table, .open = open_queue};

TN_PLUGIN("audio-null", .version = "1.1.0", TN_PROVIDES(TN_PROVIDE(TN_AUDIO, &table)));
