/* Each tick that may be undone notes what it gave to presentation: its messages, and the entities
 * that it spawned outside the simulation. A rollback marks those notes as undone. What the repeated
 * ticks give is dropped if an undone note is the same, in whichever tick, since a late input often
 * moves an event by a tick or two. The notes that are left over did not happen, and are withdrawn.
 */
#include "rollback.h"

#include "commands.h"
#include "entities.h"
#include "hash.h"
#include "messages.h"
#include "snapshot.h"
#include "types.h"

static bool is_noted(const Ecs *ecs) {
    const Journal *journal = &ecs->journal;
    return ecs->tick <= journal->repeated_until ||
           (journal->first_open && ecs->tick >= journal->first_open);
}

static uint64_t key_of(uint64_t hash) {
    return hash | 1;
}

static void mark_undone(Ecs *ecs) {
    Journal *journal = &ecs->journal;
    map_clear(&journal->undone);
    for (uint32_t i = journal->notes.count; i-- > 0;) {
        Note *note = &journal->notes.items[i];
        note->is_undone |= note->tick > ecs->tick;
        note->next_alike = (uint32_t)map_get(&journal->undone, note->key);
        if (note->is_undone && !map_put(&journal->undone, note->key, i + 1)) {
            fault_out_of_memory(ecs);
        }
    }
}

/* Returns whether presentation has had the same already. */
static bool claim_undone(Ecs *ecs, uint64_t key) {
    Journal *journal = &ecs->journal;
    uint64_t place = map_get(&journal->undone, key);
    if (!place) {
        return false;
    }
    Note *note = &journal->notes.items[place - 1];
    INVARIANT(note->is_undone && note->key == key);
    note->is_undone = false;
    note->tick = ecs->tick;
    map_remove(&journal->undone, key);
    if (note->next_alike && !map_put(&journal->undone, key, note->next_alike)) {
        fault_out_of_memory(ecs);
    }
    return true;
}

static void add_note(Ecs *ecs, Type *type, uint64_t key, const void *value, uint32_t bytes) {
    Journal *journal = &ecs->journal;
    Note note = {ecs->tick, key, type, .at = journal->values.count, .bytes = bytes};
    if (!store_append(&journal->values, 1, value, bytes) || !ARRAY_PUSH(journal->notes, note)) {
        fault_out_of_memory(ecs);
    }
}

static void note_messages(Ecs *ecs, Type *type) {
    Store *frame = &type->mail.frame;
    uint32_t kept = type->mail.frame_before_tick;
    for (uint32_t i = kept; i < frame->count; i++) {
        const char *message = frame->data + (size_t)i * type->bytes;
        uint64_t key = key_of(value_hash(ecs, type, message));
        if (!claim_undone(ecs, key)) {
            add_note(ecs, type, key, message, type->bytes);
            memmove(frame->data + (size_t)kept++ * type->bytes, message, type->bytes);
        }
    }
    frame->count = kept;
}

static void despawn_now(Ecs *ecs, TnEntity entity) {
    if (record_table(locate(ecs, entity))) {
        entity_despawn(ecs, entity);
        commands_flush(ecs);
    }
}

/* Two entities count as the same if they have the same kinds of component. */
static void note_spawns(Ecs *ecs) {
    const Journal *journal = &ecs->journal;
    const Space *space = &ecs->spaces[PRESENTATION];
    for (uint32_t index = 1; index < space->records.count; index++) {
        uint64_t now = space->records.items[index];
        uint64_t before = index < journal->records.count ? journal->records.items[index] : 0;
        bool is_old = record_table(before) && record_generation(before) == record_generation(now);
        if (!record_table(now) || is_old) {
            continue;
        }
        TnEntity entity = {index | (uint64_t)record_generation(now) << 32 | PRESENTATION_MARK};
        uint64_t key = key_of(ecs->tables.items[record_table(now)]->signature);
        if (claim_undone(ecs, key)) {
            despawn_now(ecs, entity);
        } else {
            add_note(ecs, NULL, key, &entity, sizeof entity);
        }
    }
}

static void withdraw(Ecs *ecs, const Note *note) {
    const char *value = ecs->journal.values.data + note->at;
    Type *type = note->type;
    if (!type) {
        TnEntity entity;
        memcpy(&entity, value, sizeof entity);
        despawn_now(ecs, entity);
    } else if (type->bytes == note->bytes && /* a reload may have changed it */
               !store_append(&type->mail.withdrawn, type->bytes, value, 1)) {
        fault_out_of_memory(ecs);
    }
}

/* Withdraws what is still undone, and forgets what can no longer be. */
static void settle(Ecs *ecs) {
    Journal *journal = &ecs->journal;
    uint32_t kept = 0;
    uint32_t kept_bytes = 0;
    ARRAY_EACH(note, journal->notes) {
        if (note->is_undone) {
            withdraw(ecs, note);
        } else if (journal->first_open && note->tick >= journal->first_open) {
            if (note->bytes) {
                memmove(journal->values.data + kept_bytes, journal->values.data + note->at,
                        note->bytes);
            }
            note->at = kept_bytes;
            kept_bytes += note->bytes;
            journal->notes.items[kept++] = *note;
        }
    }
    journal->notes.count = kept;
    journal->values.count = kept_bytes;
    map_clear(&journal->undone);
}

void rollback_begin_tick(Ecs *ecs) {
    Journal *journal = &ecs->journal;
    journal->notes_this_tick = is_noted(ecs);
    if (!journal->notes_this_tick) {
        return;
    }
    ARRAY_EACH(type, ecs->message_types) {
        (*type)->mail.frame_before_tick = (*type)->mail.frame.count;
    }
    const Space *space = &ecs->spaces[PRESENTATION];
    journal->records.count = 0;
    if (!ARRAY_RESERVE(journal->records, space->records.count + 1)) {
        fault_out_of_memory(ecs);
        return;
    }
    ARRAY_EACH(record, space->records) {
        journal->records.items[journal->records.count++] = *record;
    }
}

void rollback_end_tick(Ecs *ecs) {
    if (!ecs->journal.notes_this_tick) {
        return;
    }
    ARRAY_EACH(type, ecs->message_types) {
        note_messages(ecs, *type);
    }
    note_spawns(ecs);
    if (ecs->tick >= ecs->journal.repeated_until) {
        settle(ecs);
    }
}

void rollback_open_from(Ecs *ecs, uint64_t first_tick) {
    ecs->journal.first_open = first_tick;
    if (!first_tick) {
        ecs->journal.repeated_until = 0;
        settle(ecs);
    }
}

TnResult rollback_to(Ecs *ecs, const void *bytes, uint64_t length, TnError *error) {
    Journal *journal = &ecs->journal;
    uint64_t newest = ecs->tick > journal->repeated_until ? ecs->tick : journal->repeated_until;
    TN_TRY(snapshot_restore(ecs, bytes, length, error));
    journal->rollbacks++;
    journal->repeated_until = newest;
    mark_undone(ecs);
    return TN_OK;
}

TnResult rollback_load(Ecs *ecs, const void *bytes, uint64_t length, TnError *error) {
    Journal *journal = &ecs->journal;
    TN_TRY(snapshot_restore(ecs, bytes, length, error));
    messages_clear_input(ecs);
    journal->repeated_until = 0;
    journal->notes.count = journal->values.count = 0;
    map_clear(&journal->undone);
    return TN_OK;
}

const void *rollback_withdrawn(Ecs *ecs, TnTypeId id, uint32_t *count) {
    const Type *type = type_find(ecs, id.id);
    *count = type ? type->mail.withdrawn.count : 0;
    return *count ? type->mail.withdrawn.data : NULL;
}

void rollback_free(Ecs *ecs) {
    ARRAY_FREE(ecs->journal.notes);
    ARRAY_FREE(ecs->journal.records);
    free(ecs->journal.values.data);
    map_free(&ecs->journal.undone);
}
