#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "chunks.h"
#include "kept_world.h"
#include "map.h"
#include "rollbacks.h"
#include "text_builder.h"
#include "tick_settings.h"
#include <tenon/ecs.h>
#include <tenon/input.h>
#include <tenon/log.h>
#include <tenon/reflect.h>
#include <tenon/snapshot.h>

/* As a chunk of hashes lists it. */
typedef struct PartHash {
    uint64_t name, hash;
} PartHash;

/* A tick that a rollback may still undo, and that is not written until none can. */
typedef struct OpenTick {
    uint64_t tick;
    ARRAY(uint8_t) input;
    Map parts;
} OpenTick;

typedef struct Recorder {
    ChunkWriter writer; /* its file is open while it records */
    uint64_t loads;
    ARRAY(OpenTick) open_ticks;
    uint32_t names_written;
    Map sources;           /* those written, by the hash of their text */
    Map parts, last_parts; /* the world's hashes, by name */
    ARRAY(PartHash) changes;
} Recorder;

typedef struct Player {
    TnBytes file, chunks, left;
    const char *game; /* that made the recording; null if it does not say */
    bool playing, ended_well, has_first_world;
    uint64_t ticks_left, ticks_played;
    TextBuilder other_settings; /* those that differed at the start, each ended by a zero */
    Map sources, parts;         /* as recorded */
    Map live_parts;
    ARRAY(uint64_t) message; /* an aligned copy of the one being posted */
} Player;

typedef struct SyncTest {
    bool is_again; /* the tick under way, or the next, is the second run */
    bool differs, out_of_memory;
    KeptWorld before, after;
    ARRAY(uint64_t) input; /* for each message its type, its length in words, and its bytes */
    uint64_t step;
    Map first_run; /* the hash after each step, and that of each part */
    TnName system; /* the first that differed */
    char part[128];
} SyncTest;

struct TnInstance {
    const TnHost *host;
    const TnFiles *files;
    const TnEcs *ecs;
    const TnReflect *reflect;
    const TnSnapshot *snapshot;
    const TnInput *input;
    Recorder recorder;
    Player player;
    SyncTest sync;
};

/* Is told of something that a run depends on: `what` is as in "the plugin arena". */
typedef void (*SourceVisitor)(TnInstance *self, const char *what, uint64_t hash);

#define KEY_SOURCE "the config key "

void each_plugin(TnInstance *self, SourceVisitor visit);
void each_setting(TnInstance *self, SourceVisitor visit);
void each_file_read(TnInstance *self, SourceVisitor visit);

/* Fills `parts` with the world's hashes by name. False if memory ran out. */
bool hash_parts(TnInstance *self, Map *parts);

typedef void (*PartVisitor)(void *data, TnName part, uint64_t hash_now);

/* Visits each part whose hash differs. One that is absent has the hash 0. */
void each_changed_part(const Map *before, const Map *now, PartVisitor visit, void *data);

TnResult recorder_setup(TnInstance *self, TnError *error);
void recorder_stop(TnInstance *self, const char *reason);
void recorder_note_change(TnInstance *self, const char *key);
void recorder_free(Recorder *recorder);

/* Notes, and does not yet say, which config keys are not as they were recorded. */
TnResult note_settings(TnInstance *self, TnError *error);

/* Warns of each plugin, config key and file that is not as it was recorded. */
void name_what_differs(TnInstance *self);

/* The same, and then how to see the values that differ. */
void explain_divergence(TnInstance *self);

TnResult player_setup(TnInstance *self, TnError *error);
/* Its steps: reading the recording, posting the input of the next tick, and comparing the hashes of
 * the last. */
TnResult player_open(TnInstance *self, TnError *error);
TnResult player_feed(TnInstance *self, TnError *error);
TnResult player_check(TnInstance *self, TnError *error);
void player_free(TnInstance *self);

TnResult sync_test_setup(TnInstance *self, TnError *error);
void sync_test_free(SyncTest *test);

#endif
