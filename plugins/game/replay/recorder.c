#include "hook_order.h"
#include "replay.h"

#include <assert.h>
#include <errno.h>
#include <tenon/config.h>

/* Files are read throughout a run, so their list is brought up to date this often. */
enum { TICKS_PER_FILE_LIST = 60 };

static void write_text(Recorder *recorder, uint32_t kind, const char *text) {
    chunk_add(&recorder->writer, text, strlen(text) + 1);
    chunk_finish(&recorder->writer, kind);
}

static void write_source(TnInstance *self, const char *what, uint64_t hash) {
    Recorder *recorder = &self->recorder;
    if (!map_get(&recorder->sources, tn_hash(what)) &&
        map_put(&recorder->sources, tn_hash(what), 1)) {
        chunk_add(&recorder->writer, &hash, sizeof hash);
        write_text(recorder, CHUNK_SOURCE, what);
    }
}

/* Input may hold a name whose text the replaying run never comes to by itself. */
static void write_new_names(TnInstance *self) {
    Recorder *recorder = &self->recorder;
    const char *text = tn_name_at(self->host, recorder->names_written);
    while (text) {
        write_text(recorder, CHUNK_NAME, text);
        recorder->names_written++;
        text = tn_name_at(self->host, recorder->names_written);
    }
}

static void add_change(void *data, TnName part, uint64_t hash) {
    Recorder *recorder = data;
    if (!ARRAY_PUSH(recorder->changes, (PartHash){part.id, hash})) {
        recorder->writer.cause = ENOMEM;
    }
}

static int compare_names(const void *one, const void *other) {
    const PartHash *a = one, *b = other;
    return (a->name > b->name) - (a->name < b->name);
}

/* Sorted, as the order of a map differs from run to run. */
static void write_changes(Recorder *recorder) {
    recorder->changes.count = 0;
    each_changed_part(&recorder->last_parts, &recorder->parts, add_change, recorder);
    if (recorder->changes.count) {
        qsort(recorder->changes.items, recorder->changes.count, sizeof(PartHash), compare_names);
        chunk_add(&recorder->writer, recorder->changes.items,
                  recorder->changes.count * sizeof(PartHash));
    }
    chunk_finish(&recorder->writer, CHUNK_HASHES);
}

static void write_hashes(TnInstance *self) {
    Recorder *recorder = &self->recorder;
    Map older = recorder->last_parts;
    recorder->last_parts = recorder->parts;
    recorder->parts = older;
    if (!hash_parts(self, &recorder->parts)) {
        recorder->writer.cause = ENOMEM;
    }
    write_new_names(self);
    write_changes(recorder);
}

static void drop_open_tick(Recorder *recorder, uint32_t index) {
    ARRAY_FREE(recorder->open_ticks.items[index].input);
    map_free(&recorder->open_ticks.items[index].parts);
    ARRAY_REMOVE(recorder->open_ticks, index);
}

static void drop_ticks_after(Recorder *recorder, uint64_t tick) {
    for (uint32_t i = recorder->open_ticks.count; i-- > 0;) {
        if (recorder->open_ticks.items[i].tick > tick) {
            drop_open_tick(recorder, i);
        }
    }
}

/* Forgets those that a rollback has undone, and writes those that have become final. */
static void settle_open_ticks(TnInstance *self) {
    Recorder *recorder = &self->recorder;
    bool was_loaded = world_loads(self->ecs) != recorder->loads;
    drop_ticks_after(recorder, was_loaded ? 0 : tn_ecs_info(self->ecs).tick);
    while (recorder->open_ticks.count &&
           !tick_is_open(self->ecs, recorder->open_ticks.items->tick)) {
        OpenTick *oldest = recorder->open_ticks.items;
        write_new_names(self);
        chunk_add(&recorder->writer, oldest->input.items, oldest->input.count);
        chunk_finish(&recorder->writer, CHUNK_INPUT);
        Map spare = recorder->last_parts;
        recorder->last_parts = recorder->parts;
        recorder->parts = oldest->parts;
        oldest->parts = spare;
        write_changes(recorder);
        drop_open_tick(recorder, 0);
    }
}

/* Takes the input that is pending in the writer. */
static void hold_tick(Recorder *recorder, uint64_t tick) {
    OpenTick held = {.tick = tick};
    uint32_t length = recorder->writer.pending.count;
    recorder->writer.pending.count = 0;
    if (!ARRAY_RESERVE(recorder->open_ticks, recorder->open_ticks.count + 1) ||
        !ARRAY_RESERVE(held.input, length + 1)) {
        recorder->writer.cause = ENOMEM;
        return;
    }
    assert(held.input.items && (recorder->writer.pending.items || length == 0));
    for (; held.input.count < length; held.input.count++) {
        held.input.items[held.input.count] = recorder->writer.pending.items[held.input.count];
    }
    recorder->open_ticks.items[recorder->open_ticks.count++] = held;
}

static void write_snapshot(TnInstance *self, uint32_t kind) {
    ChunkWriter *writer = &self->recorder.writer;
    uint64_t length = tn_snapshot_write(self->snapshot, NULL, 0);
    if (!ARRAY_RESERVE(writer->pending, length)) {
        writer->cause = ENOMEM;
        return;
    }
    writer->pending.count =
        (uint32_t)tn_snapshot_write(self->snapshot, writer->pending.items, length);
    chunk_finish(writer, kind);
}

static TnResult check_writer(TnInstance *self, TnError *error) {
    ChunkWriter *writer = &self->recorder.writer;
    int cause = writer->cause;
    if (!cause) {
        return TN_OK;
    }
    chunks_close(writer);
    writer->cause = 0;
    return tn_fail(error, TN_FAILED, "%s: cannot write the recording: %s",
                   tn_config_text(self->host, "record"), strerror(cause));
}

static TnResult begin(TnInstance *self, TnError *error) {
    Recorder *recorder = &self->recorder;
    chunks_create(&recorder->writer, tn_config_text(self->host, "record"));
    recorder->loads = world_loads(self->ecs);
    each_plugin(self, write_source);
    each_setting(self, write_source);
    each_file_read(self, write_source);
    /* After the sources, which Tenon 1.0 expects to come first. */
    write_text(recorder, CHUNK_GAME, tn_config_text(self->host, "name"));
    write_snapshot(self, recorder->loads ? CHUNK_SNAPSHOT : CHUNK_FIRST_WORLD);
    write_hashes(self);
    chunks_flush(&recorder->writer);
    return check_writer(self, error);
}

static void add_message(void *data, const TnTypeDesc *type, const void *message) {
    TnInstance *self = data;
    ChunkWriter *writer = &self->recorder.writer;
    uint64_t id = tn_name(self->host, type->name).id;
    chunk_add(writer, &id, sizeof id);
    chunk_add(writer, &type->bytes, sizeof type->bytes);
    chunk_add(writer, message, type->bytes);
}

/* The input is out before the tick runs, so that a tick which crashes can be replayed. */
static TnResult record_input(TnInstance *self, TnError *error) {
    Recorder *recorder = &self->recorder;
    TnEcsInfo world = tn_ecs_info(self->ecs);
    if (recorder->writer.file) {
        settle_open_ticks(self);
        if (world_loads(self->ecs) != recorder->loads) {
            recorder->loads = world_loads(self->ecs);
            write_snapshot(self, CHUNK_JUMP);
        }
        if (world.tick % TICKS_PER_FILE_LIST == 1) {
            each_file_read(self, write_source);
        }
        write_new_names(self);
        tn_snapshot_each_input(self->snapshot, add_message, self);
        if (tick_is_open(self->ecs, world.tick + 1)) {
            hold_tick(recorder, world.tick + 1);
        } else {
            chunk_finish(&recorder->writer, CHUNK_INPUT);
        }
        chunks_flush(&recorder->writer);
    }
    return check_writer(self, error);
}

static TnResult record_hashes(TnInstance *self, TnError *error) {
    Recorder *recorder = &self->recorder;
    OpenTick *held = ARRAY_LAST(recorder->open_ticks);
    if (recorder->writer.file && !held) {
        write_hashes(self);
    } else if (recorder->writer.file && !hash_parts(self, &held->parts)) {
        recorder->writer.cause = ENOMEM;
    }
    return check_writer(self, error);
}

void recorder_stop(TnInstance *self, const char *reason) {
    ChunkWriter *writer = &self->recorder.writer;
    if (!writer->file) {
        return;
    }
    settle_open_ticks(self);
    each_file_read(self, write_source);
    chunk_finish(writer, CHUNK_END);
    chunks_close(writer);
    if (reason) {
        tn_log(self->host, TN_LOG_WARNING, "%s: the recording ends here, as %s",
               tn_config_text(self->host, "record"), reason);
    }
}

/* The recording goes on, since many such keys are read only by presentation. */
void recorder_note_change(TnInstance *self, const char *key) {
    if (self->recorder.writer.file && key_reaches_ticks(key)) {
        write_text(&self->recorder, CHUNK_CHANGE, key);
    }
}

static TnResult finish(TnInstance *self, TnError *error) {
    recorder_stop(self, NULL);
    return check_writer(self, error);
}

static void file_changed(TnInstance *self, const char *path) {
    recorder_stop(self, "a file was reloaded");
    (void)path;
}

TnResult recorder_setup(TnInstance *self, TnError *error) {
    TN_TRY(tn_files_subscribe(self->files, file_changed, error));
    TN_TRY(tn_host_hook(self->host, TN_AT_READY, READY_FIRST_RECORDED_WORLD, begin, error));
    TN_TRY(tn_host_hook(self->host, TN_AT_TICK, TICK_RECORD_INPUT, record_input, error));
    TN_TRY(tn_host_hook(self->host, TN_AT_TICK, TICK_HASH_WORLD, record_hashes, error));
    return tn_host_hook(self->host, TN_AT_FINISH, 0, finish, error);
}

void recorder_free(Recorder *recorder) {
    chunks_close(&recorder->writer);
    drop_ticks_after(recorder, 0);
    ARRAY_FREE(recorder->open_ticks);
    map_free(&recorder->sources);
    map_free(&recorder->parts);
    map_free(&recorder->last_parts);
    ARRAY_FREE(recorder->changes);
}
