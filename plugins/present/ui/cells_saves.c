/* Rows that save to, load from and delete the files slot1.save, slot2.save and so on. */
#include "cells.h"
#include "os/clock.h"

enum { USUAL_SLOTS = 3, MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

typedef struct SlotFile {
    char path[32];
} SlotFile;

static SlotFile file_of(uint32_t index) {
    SlotFile file;
    snprintf(file.path, sizeof file.path, "slot%u.save", index + 1);
    return file;
}

static void note_save(void *data, const TnSaveInfo *info) {
    SaveSlots *saves = data;
    uint64_t written = info->written > 0 ? (uint64_t)info->written : 0;
    saves->is_listed &= map_put(&saves->written, tn_hash(info->path), written + 1);
}

/* 0 for an empty slot, and otherwise the time of its save + 1. */
static uint64_t written_at(TnInstance *self, uint32_t index) {
    SaveSlots *saves = &self->saves;
    TnError error;
    if (!saves->is_listed) {
        saves->is_listed = true;
        map_clear(&saves->written);
        if (tn_save_list(self->save, "", note_save, saves, &error) != TN_OK) {
            tn_log(self->host, TN_LOG_WARNING, "the saves cannot be listed: %s", error.message);
        }
    }
    saves->was_shown = true;
    return map_get(&saves->written, tn_hash(file_of(index).path));
}

/* The folder is listed when the rows appear and after each save, and not in every frame. */
void saves_follow(TnInstance *self) {
    SaveSlots *saves = &self->saves;
    uint32_t results = 0;
    if (saves->was_shown && tn_reflect_type(self->reflect, TN_ID(TnSaveResult))) {
        tn_messages(tn_ecs_world(self->ecs), TN_ID(TnSaveResult), &results);
    }
    saves->is_listed &= saves->was_shown && !results;
    saves->was_shown = false;
    if (!same_spot(saves->asking, focused_spot(self)) && !same_spot(saves->asking, self->hovered)) {
        saves->asking.widget = NULL;
    }
}

static TnResult read_purpose(const Reader *reader, const TnYaml *content) {
    static const char *const purposes[] = {"save", "load"};
    Widget *widget = reader->widget;
    uint32_t purpose = 0;
    TN_TRY(tn_yaml_get_keyword(reader->host, content, purposes, TN_COUNT(purposes), &purpose,
                               reader->error));
    widget->cells.loads = purpose == 1;
    if (!TN_HAS(reader->self->save, list)) {
        return tn_yaml_fail(reader->host, content, reader->error,
                            "`save_slots` needs the plugin save; add it to `plugins` in game.yaml");
    }
    if (widget->cells.loads && widget->effects.has_transition) {
        return tn_yaml_fail(reader->host, reader->map, reader->error,
                            "a load brings back the saved states, so it takes no transition");
    }
    return TN_OK;
}

static uint32_t count_slots(TnInstance *self, const Widget *widget) {
    (void)self;
    return widget->cells.least_count ? widget->cells.least_count : USUAL_SLOTS;
}

/* Translates a phrase, and puts a number in the place of its "{}". */
static void write_phrase(TnInstance *self, const char *phrase, uint64_t number, Cell *cell) {
    const char *text = translate(self, phrase);
    const char *mark = strstr(text, "{}");
    if (mark) {
        snprintf(cell->note, sizeof cell->note, "%.*s%u%s", (int)(mark - text), text,
                 (uint32_t)number, mark + strlen("{}"));
    } else {
        snprintf(cell->note, sizeof cell->note, "%s", text);
    }
}

static void write_age(TnInstance *self, uint64_t written, Cell *cell) {
    uint64_t now = os_file_clock() / OS_SECOND;
    uint64_t age = now > written ? now - written : 0;
    if (age < MINUTE) {
        write_phrase(self, "Just now", 0, cell);
    } else if (age < HOUR) {
        write_phrase(self, "{} min ago", age / MINUTE, cell);
    } else if (age / DAY < 2) {
        write_phrase(self, "{} h ago", age / HOUR, cell);
    } else {
        write_phrase(self, "{} days ago", age / DAY, cell);
    }
}

static void describe_slot(TnInstance *self, const Widget *widget, uint32_t index, Cell *cell) {
    const SaveSlots *saves = &self->saves;
    uint64_t written = written_at(self, index);
    write_phrase(self, "Slot {}", index + 1, cell);
    text_add_literal(&self->row_text, cell->note);
    cell->value = written != 0;
    cell->can_be_deleted = written != 0;
    cell->is_dimmed = !written && widget->cells.loads;
    cell->is_lit = saves->asking.widget == widget && saves->asking.cell == index;
    if (cell->is_lit) {
        write_phrase(self, saves->asks_to_delete ? "Delete?" : "Overwrite?", 0, cell);
    } else if (written) {
        write_age(self, written - 1, cell);
    } else {
        write_phrase(self, "Empty", 0, cell);
    }
}

/* Losing a save takes the same press twice. */
static bool is_confirmed(TnInstance *self, Spot spot, bool deletes) {
    SaveSlots *saves = &self->saves;
    bool was_asked = same_spot(saves->asking, spot) && saves->asks_to_delete == deletes;
    saves->asking = was_asked ? (Spot){0} : spot;
    saves->asks_to_delete = deletes;
    return was_asked;
}

static void delete_slot(TnInstance *self, Spot spot) {
    TnError error;
    if (!written_at(self, spot.cell) || !is_confirmed(self, spot, true)) {
        return;
    }
    if (tn_save_delete(self->save, file_of(spot.cell).path, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
    self->saves.is_listed = false;
}

static void use_slot(TnInstance *self, Spot spot) {
    bool loads = spot.widget->cells.loads;
    bool is_taken = written_at(self, spot.cell) != 0;
    if (same_spot(self->saves.asking, spot) && self->saves.asks_to_delete) {
        self->saves.asking.widget = NULL; /* any other press answers no */
        return;
    }
    if (loads ? !is_taken : is_taken && !is_confirmed(self, spot, false)) {
        return;
    }
    TN_POST(tn_ecs_world(self->ecs), TnSaveRequest, tn_name(self->host, file_of(spot.cell).path),
            loads);
    change(self, spot.widget, spot.cell, 0);
}

const CellSource save_slots_source = {read_purpose, count_slots, describe_slot, use_slot,
                                      delete_slot};
