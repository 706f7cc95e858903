#include "hook_order.h"
#include "replay.h"

#include <inttypes.h>
#include <tenon/config.h>

static const char *path_of(const TnInstance *self) {
    return tn_config_text(self->host, "replay");
}

static TnResult survey_chunk(TnInstance *self, Chunk chunk, TnError *error) {
    Player *player = &self->player;
    player->ticks_left += chunk.kind == CHUNK_INPUT;
    player->ended_well |= chunk.kind == CHUNK_END;
    player->has_first_world |= chunk.kind == CHUNK_FIRST_WORLD;
    if (chunk.kind == CHUNK_GAME && chunk_is_text(chunk)) {
        player->game = (const char *)chunk.bytes;
    } else if (chunk.kind == CHUNK_NAME && chunk_is_text(chunk)) {
        tn_name(self->host, (const char *)chunk.bytes);
    } else if (chunk.kind == CHUNK_SNAPSHOT) {
        return tn_snapshot_restore(self->snapshot, chunk.bytes, chunk.length, error);
    } else if (chunk.kind == CHUNK_SOURCE) {
        uint64_t hash = chunk_number(&chunk, sizeof hash);
        /* The low bit tells a recorded hash of 0 from none. */
        if (chunk_is_text(chunk) &&
            !map_put(&player->sources, tn_hash((const char *)chunk.bytes), hash | 1)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

static TnResult survey(TnInstance *self, TnError *error) {
    TN_TRY(chunks_check(&self->player.left, error));
    TnBytes rest = self->player.chunks = self->player.left;
    for (Chunk chunk = chunk_take(&rest); chunk.kind; chunk = chunk_take(&rest)) {
        TN_TRY(survey_chunk(self, chunk, error));
    }
    return TN_OK;
}

TnResult player_open(TnInstance *self, TnError *error) {
    Player *player = &self->player;
    TnError problem;
    TN_TRY(tn_files_read(self->files, TN_IN_SYSTEM, path_of(self), &player->file, error));
    player->left = player->file;
    if (survey(self, &problem) != TN_OK) {
        return tn_fail(error, problem.code, "%s: %s", path_of(self), problem.message);
    }
    if (!player->ended_well) {
        tn_log(self->host, TN_LOG_WARNING,
               "%s: the recording was cut short; it plays the %" PRIu64 " ticks that it has",
               path_of(self), player->ticks_left);
    }
    player->playing = true;
    return TN_OK;
}

/* The next chunk of this kind, if it comes before the next tick's input. */
static Chunk take(Player *player, uint32_t kind) {
    TnBytes rest = player->left;
    for (Chunk chunk = chunk_take(&rest); chunk.kind; chunk = chunk_take(&rest)) {
        if (chunk.kind == kind) {
            player->left = rest;
            return chunk;
        }
        if (chunk.kind == CHUNK_INPUT) {
            break;
        }
    }
    return (Chunk){0};
}

enum { MOST_NAMED_PARTS = 16 };

/* The first names in the alphabet, since the parts come in no fixed order. */
typedef struct Differences {
    const TnHost *host;
    const char *names[MOST_NAMED_PARTS + 1];
    uint32_t count;
} Differences;

static void name_part(void *data, TnName part, uint64_t hash) {
    Differences *found = data;
    const char *name = tn_name_text(found->host, part);
    uint32_t at = found->count < MOST_NAMED_PARTS ? found->count : MOST_NAMED_PARTS;
    for (; at > 0 && strcmp(found->names[at - 1], name) > 0; at--) {
        found->names[at] = found->names[at - 1];
    }
    found->names[at] = name;
    found->count++;
    (void)hash;
}

static TnResult fail_diverged(TnInstance *self, const Differences *found, TnError *error) {
    tn_fail(error, TN_FAILED, "%s: the replay diverges at tick %" PRIu64 ", in", path_of(self),
            tn_ecs_info(self->ecs).tick);
    for (uint32_t i = 0; i < found->count && i < MOST_NAMED_PARTS; i++) {
        tn_fail(error, TN_FAILED, "%s%s \"%s\"", error->message, i ? "," : "", found->names[i]);
    }
    return tn_fail(error, TN_FAILED, "%s%s", error->message,
                   found->count > MOST_NAMED_PARTS ? " and others" : "");
}

static TnResult compare_hashes(TnInstance *self, Chunk chunk, TnError *error) {
    Player *player = &self->player;
    bool complete = hash_parts(self, &player->live_parts);
    while (chunk.length) {
        uint64_t name = chunk_number(&chunk, sizeof name);
        uint64_t hash = chunk_number(&chunk, sizeof hash);
        complete &= !name || map_put(&player->parts, name, hash);
    }
    if (!complete) {
        return tn_out_of_memory(error);
    }
    Differences found = {.host = self->host};
    each_changed_part(&player->parts, &player->live_parts, name_part, &found);
    if (!found.count) {
        return TN_OK;
    }
    player->playing = false;
    explain_divergence(self);
    return fail_diverged(self, &found, error);
}

TnResult player_check(TnInstance *self, TnError *error) {
    Chunk hashes = take(&self->player, CHUNK_HASHES);
    return self->player.playing && hashes.kind ? compare_hashes(self, hashes, error) : TN_OK;
}

static TnResult check_tick(TnInstance *self, TnError *error) {
    Player *player = &self->player;
    if (tick_is_repeat(self->ecs)) {
        return TN_OK;
    }
    TN_TRY(player_check(self, error));
    if (player->playing && player->ticks_left == 0) {
        player->playing = false;
        tn_log(self->host, TN_LOG_INFO, "%s: the replay matches up to its end, at tick %" PRIu64,
               path_of(self), tn_ecs_info(self->ecs).tick);
        tn_host_quit(self->host, 0);
    }
    return TN_OK;
}

static TnResult check_start(TnInstance *self, TnError *error) {
    TN_TRY(note_settings(self, error));
    return check_tick(self, error);
}

/* Whether posting these bytes is safe: input holds no string or list, and a bool is 0 or 1. */
static bool input_is_valid(const TnTypeDesc *type, const uint8_t *bytes) {
    bool valid = true;
    for (uint32_t i = 0; valid && i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        valid = field->kind != TN_KIND_STRING && !(field->flags & TN_FIELD_IS_LIST);
        for (size_t item = 0; valid && (!item || item < field->count); item++) {
            const uint8_t *at = bytes + field->offset + item * tn_field_item_bytes(field);
            valid = field->kind == TN_KIND_STRUCT ? input_is_valid(field->type, at)
                                                  : field->kind != TN_KIND_BOOL || *at <= 1;
        }
    }
    return valid;
}

static TnResult post_message(TnInstance *self, Chunk *chunk, TnError *error) {
    TnTypeId id = {chunk_number(chunk, sizeof(uint64_t))};
    uint32_t length = (uint32_t)chunk_number(chunk, sizeof length);
    const TnTypeDesc *type = tn_reflect_type(self->reflect, id);
    if (!type || type->role != TN_ROLE_MESSAGE || type->bytes != length || length > chunk->length) {
        name_what_differs(self);
        return tn_fail(error, TN_FAILED,
                       "%s: the replay diverges at tick %" PRIu64 ", whose input \"%s\" has "
                       "changed or is gone",
                       path_of(self), tn_ecs_info(self->ecs).tick + 1,
                       tn_name_text(self->host, (TnName){id.id}));
    }
    if (type->flags & TN_PRESENTATION || !input_is_valid(type, chunk->bytes)) {
        return tn_fail(error, TN_INVALID,
                       "%s: the recording is damaged: no run made its input \"%s\"", path_of(self),
                       type->name);
    }
    if (!ARRAY_RESERVE(self->player.message, length / sizeof(uint64_t) + 1)) {
        return tn_out_of_memory(error);
    }
    tn_post(tn_ecs_world(self->ecs), id, memcpy(self->player.message.items, chunk->bytes, length));
    chunk->bytes += length;
    chunk->length -= length;
    return TN_OK;
}

static TnResult play_jump(TnInstance *self, TnError *error) {
    TnError problem;
    Chunk jump = self->player.ticks_left ? take(&self->player, CHUNK_JUMP) : (Chunk){0};
    if (jump.kind &&
        tn_snapshot_restore(self->snapshot, jump.bytes, jump.length, &problem) != TN_OK) {
        return tn_fail(error, problem.code, "%s: %s", path_of(self), problem.message);
    }
    return TN_OK;
}

TnResult player_feed(TnInstance *self, TnError *error) {
    if (next_tick_is_repeat(self->ecs)) {
        return TN_OK;
    }
    TN_TRY(play_jump(self, error));
    Chunk chunk = take(&self->player, CHUNK_INPUT);
    self->player.ticks_left -= chunk.kind != 0;
    self->player.ticks_played += chunk.kind != 0;
    tn_snapshot_clear_input(self->snapshot);
    while (chunk.length) {
        TN_TRY(post_message(self, &chunk, error));
    }
    return TN_OK;
}

/* Live input never reaches a tick, so the window's close button is answered here. */
static TnResult let_the_viewer_leave(TnInstance *self, TnError *error) {
    uint32_t count;
    const TnEvent *events = tn_input_events(self->input, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == TN_EVENT_CLOSE) {
            tn_host_quit(self->host, 0);
        }
    }
    (void)error;
    return TN_OK;
}

TnResult player_setup(TnInstance *self, TnError *error) {
    TN_TRY(tn_host_hook(self->host, TN_AT_READY, TN_READY_LOAD, player_open, error));
    TN_TRY(tn_host_hook(self->host, TN_AT_READY, READY_FIRST_RECORDED_WORLD, check_start, error));
    TN_TRY(tn_host_hook(self->host, TN_AT_TICK, TICK_PLAY_INPUT, player_feed, error));
    TN_TRY(tn_host_hook(self->host, TN_AT_TICK, TICK_HASH_WORLD, check_tick, error));
    return tn_host_hook(self->host, TN_AT_UPDATE, 0, let_the_viewer_leave, error);
}

void player_free(TnInstance *self) {
    Player *player = &self->player;
    if (player->file.data) {
        tn_files_free(self->files, player->file);
    }
    map_free(&player->sources);
    builder_free(&player->other_settings);
    map_free(&player->parts);
    map_free(&player->live_parts);
    ARRAY_FREE(player->message);
}
