/* Plays what the world and presentation ask for, on whichever audio backend there is. */
#include "hook_order.h"
#include "pack_signs.h"
#include "player.h"

#include <tenon/plugin.h>
#include <tenon/states.h>
#include <tenon/time.h>

static void change(TnInstance *self, TnVoice handle, const TnSound *sound) {
    Voice *voice = voice_of_handle(self, handle);
    if (voice) {
        voice_change(self, voice, sound);
        voice->sound.range = 0;
    }
}

static TnVoice play(TnInstance *self, const TnSound *sound) {
    Voice *voice = sound->clip.id ? voice_add(self, (TnEntity){0}, sound) : NULL;
    if (!voice) {
        return (TnVoice){0};
    }
    voice->sound.range = 0;
    return (TnVoice){voice->id};
}

static void stop_voice(TnInstance *self, TnVoice handle) {
    Voice *voice = voice_of_handle(self, handle);
    if (voice) {
        voice_remove(self, voice);
    }
}

static double time_of(TnInstance *self, TnVoice handle) {
    const Voice *voice = voice_of_handle(self, handle);
    if (!voice) {
        return -1;
    }
    return voice->rate ? voice->cursor / voice->rate : 0;
}

static const int16_t *last_mix(TnInstance *self, uint32_t *frames) {
    *frames = self->output.mix.count / 2;
    return self->output.mix.items;
}

static TnResult play_frame(TnInstance *self, TnError *error) {
    voices_notice_swap(self);
    if (!self->headless) {
        voices_advance(self, tn_time(self->host)->delta);
    }
    world_follow(self);
    voices_prepare(self);
    if (self->headless) {
        return output_render(self, error);
    }
    voices_feed(self);
    return TN_OK;
}

static void read_config(TnInstance *self) {
    const TnHost *host = self->host;
    double volume = tn_config_number(host, "sound.volume");
    self->effects_volume = (float)(volume * tn_config_number(host, "sound.effects"));
    self->music_volume = (float)(volume * tn_config_number(host, "sound.music"));
    self->most_voices = (uint32_t)tn_config_int(host, "sound.voices");
    self->heard = tn_config_bool(host, "sound.mix") || *tn_config_text(host, "sound.out");
}

static void config_changed(TnInstance *self, const char *key) {
    read_config(self);
    if (strcmp(key, "sound.mix") == 0 && !self->heard) {
        ARRAY_EACH(voice, self->voices) {
            voice_drop_queue(self, voice);
        }
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->audio = tn_host_lookup(host, TN_AUDIO);
    self->decoder = tn_host_lookup(host, TN_CLIP_DECODER);
    self->draw = tn_host_lookup(host, TN_DRAW);
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->scene = tn_host_lookup(host, TN_SCENE);
    self->ability_rules = tn_host_lookup(host, ABILITY_RULES);
    self->headless = tn_config_bool(host, "headless");
    read_config(self);
    TN_TRY(tn_assets_add_roots(self->assets, voices_keep_recent, error));
    TN_TRY(tn_host_hook(host, TN_AT_READY, READY_OPEN_SOUND_FILE, output_open, error));
    TN_TRY(tn_host_hook(host, TN_AT_AUDIO, 0, play_frame, error));
    TN_TRY(tn_host_hook(host, TN_AT_FINISH, 0, output_finish, error));
    return world_register(self, error);
}

static void stop(TnInstance *self) {
    while (self->voices.count) {
        voice_remove(self, &self->voices.items[self->voices.count - 1]);
    }
}

static void teardown(TnInstance *self) {
    output_finish(self, NULL);
    free(self->output.path);
    ARRAY_FREE(self->output.mix);
    ARRAY_FREE(self->voices);
    ARRAY_FREE(self->audible);
    map_free(&self->places);
    map_free(&self->recent);
}

static const TnSoundTable table = {.size = sizeof table,
                                   .play = play,
                                   .change = change,
                                   .stop = stop_voice,
                                   .time = time_of,
                                   .mix = last_mix};

#define VOLUME_KEY(name, what)                                                                     \
    { .key = (name), .initial = "1", .help = (what), .kind = TN_CONFIG_NUMBER, .max = 1 }

PACKED_IF(.file_types = SOUND_FILE_TYPES, .scene_keys = "sound listener",
          .code_texts = TN_CLIP_KIND);

TN_PLUGIN("sound", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ASSETS, TnAssetsTable, add_roots),
                   TN_NEED(TN_CLIP_DECODER, TnClipDecoderTable, close),
                   TN_NEED(TN_AUDIO, TnAudioTable, open), TN_NEED(TN_ECS, TnEcsTable, info),
                   TN_NEED(TN_STATES, TnStatesTable, add),
                   TN_NEED(TN_SCENE, TnSceneTable, world_matrix), TN_OPTIONAL_NEED(TN_DRAW),
                   TN_OPTIONAL_NEED(ABILITY_RULES)),
          TN_PROVIDES(TN_PROVIDE(TN_SOUND, &table)),
          TN_KEYS(VOLUME_KEY("sound.volume", "the volume of everything, from 0 to 1"),
                  VOLUME_KEY("sound.effects", "the volume of the effects bus, from 0 to 1"),
                  VOLUME_KEY("sound.music", "the volume of the music bus, from 0 to 1"),
                  {.key = "sound.voices",
                   .initial = "64",
                   .help = "how many sounds are heard at once",
                   .kind = TN_CONFIG_INT,
                   .min = 1,
                   .max = 255},
                  {.key = "sound.mix",
                   .initial = "false",
                   .help = "mixes a headless run, for a test to read",
                   .kind = TN_CONFIG_BOOL},
                  {.key = "sound.out",
                   .help = "writes the mix of a headless run: 16-bit stereo at 48 kHz",
                   .flag = "audio-out FILE.wav",
                   .kind = TN_CONFIG_TEXT}),
          .setup = setup, .teardown = teardown, .start = output_check_config, .stop = stop,
          .config_changed = config_changed);
