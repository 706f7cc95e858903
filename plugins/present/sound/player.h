/* A voice knows where it is in its clip, and has one of the backend's queues only while it is
 * heard. Without one it keeps time by the clock. So a pause, a swap of the backend, a lost device
 * and a run that nobody listens to are all the same case. */
#ifndef SOUND_PLAYER_H
#define SOUND_PLAYER_H

#include "ability_rules.h"
#include "array.h"
#include "map.h"

#include <tenon/audio.h>
#include <tenon/clip.h>
#include <tenon/config.h>
#include <tenon/draw.h>
#include <tenon/ecs.h>
#include <tenon/log.h>
#include <tenon/math3.h>
#include <tenon/scene.h>
#include <tenon/sound.h>

enum { BLOCK_MOST_FRAMES = 65536 };

typedef struct Voice {
    uint64_t id;
    TnEntity entity; /* null unless it plays a TnSound component; or a cue's key */
    TnSound sound;
    TnVec3 position;
    uint64_t seen; /* the last frame that found its entity */
    bool restored; /* it came with a snapshot, where it had begun long before */
    bool ended;    /* an entity's voice stays, so that it does not play again */
    bool running;  /* its time passes */
    bool music;
    TnPlaySound cause; /* the message that started it, if one did */
    bool is_withdrawn;

    const TnClip *clip; /* null while it loads; taken anew in each frame */
    uint64_t generation;
    uint64_t frames;
    uint64_t loop_start, loop_end; /* the whole clip, unless it has loop points */
    uint32_t rate;
    double cursor; /* the frame being heard */

    TnAudioControls controls;
    TnAudioQueue queue;
    TnClipStream stream;
    uint64_t fed; /* the next frame to push, counting on through loops */
} Voice;

typedef struct Ear {
    TnVec3 position, right;
} Ear;

/* The headless mix, and the WAV file that it goes to. */
typedef struct Output {
    ARRAY(int16_t) mix;
    uint64_t frames; /* since the start */
    FILE *file;
    char *path;
    uint64_t file_bytes;
} Output;

struct TnInstance {
    const TnHost *host;
    const TnAssets *assets;
    const TnAudio *audio;
    const TnClipDecoder *decoder;
    const TnDraw *draw;
    const TnEcs *ecs;
    const TnScene *scene;
    const AbilityRules *ability_rules;

    bool headless, heard;
    float effects_volume, music_volume;
    uint32_t most_voices;

    ARRAY(Voice) voices;
    ARRAY(Voice *) audible;
    Map places; /* from an entity or a handle to its voice's index, plus one */
    Map recent; /* from a clip to the second in which it last played */
    uint64_t last_id;
    uint64_t loads;
    uint32_t backend; /* the generation that the queues belong to */
    Ear ear;
    Output output;
    int16_t block[BLOCK_MOST_FRAMES * 2];
};

/* voices.c. A pointer to a voice lives until the next is added or removed. */
Voice *voice_add(TnInstance *self, TnEntity entity, const TnSound *sound);
Voice *voice_of_entity(TnInstance *self, TnEntity entity);
/* Null if that voice has ended. */
Voice *voice_of_handle(TnInstance *self, TnVoice handle);
void voice_change(TnInstance *self, Voice *voice, const TnSound *sound);
void voice_remove(TnInstance *self, Voice *voice);
/* Takes this frame's clips, levels and pans, and chooses the voices that are heard. */
void voices_prepare(TnInstance *self);
void voices_keep_recent(TnInstance *self, TnAssetVisitor keep, void *data);

/* feed.c */
void voice_drop_queue(TnInstance *self, Voice *voice);
void voices_notice_swap(TnInstance *self);
void voices_advance(TnInstance *self, double seconds);
void voices_feed(TnInstance *self);

/* world.c */
TnResult world_register(TnInstance *self, TnError *error);
void world_follow(TnInstance *self);

/* output.c */
TnResult output_check_config(TnInstance *self, TnError *error);
TnResult output_open(TnInstance *self, TnError *error);
TnResult output_render(TnInstance *self, TnError *error);
TnResult output_finish(TnInstance *self, TnError *error);

#endif
