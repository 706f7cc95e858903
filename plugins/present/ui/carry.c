/* Dragging an item from one slot to another. The world changes only when a tick acts on the
 * message that a drop posts. */
#include "cells.h"

/* Whether a scalar is the word, or a list has it. */
static bool lists(const TnHost *host, const TnYaml *words, const char *word) {
    for (uint32_t i = 0; i < tn_yaml_count(host, words); i++) {
        if (strcmp(tn_yaml_text(host, tn_yaml_item(host, words, i)), word) == 0) {
            return true;
        }
    }
    return *word && strcmp(tn_yaml_text(host, words), word) == 0;
}

static bool accepts(const TnInstance *self, const Widget *slots, const char *item) {
    const TnHost *host = self->host;
    const TnYaml *accepted = slots->cells.accepts;
    if (!accepted || !*item || lists(host, accepted, item)) {
        return true;
    }
    const Icon *icon = theme_icon(slots->style.theme, item);
    const TnYaml *tags = icon ? icon->tags : NULL;
    for (uint32_t i = 0; i < tn_yaml_count(host, tags); i++) {
        if (lists(host, accepted, tn_yaml_text(host, tn_yaml_item(host, tags, i)))) {
            return true;
        }
    }
    return lists(host, accepted, tn_yaml_text(host, tags));
}

static bool takes_part(Spot spot) {
    const Widget *widget = spot.widget;
    return widget && widget->kind == TN_UI_SLOTS && !widget->cells.is_fixed && widget->shown &&
           widget->enabled && spot.cell < widget->cells.count;
}

bool carry_begin(TnInstance *self, Spot from, bool by_pointer) {
    if (!takes_part(from)) {
        return false;
    }
    Cell cell;
    cell_describe(self, from, &cell);
    if (!*cell.name) {
        return false;
    }
    self->carry = (Carry){from, tn_name(self->host, cell.name), by_pointer};
    play_sound(self, from.widget, LOOK_PRESSED);
    return true;
}

/* A drop swaps two items, so each must be welcome where the other was. */
bool carry_fits(TnInstance *self, Spot to) {
    const Widget *from = self->carry.from.widget;
    if (!from || !takes_part(to) || !slots_hold_the_same(self, from, to.widget)) {
        return false;
    }
    Cell displaced;
    cell_describe(self, to, &displaced);
    return accepts(self, to.widget, tn_name_text(self->host, self->carry.item)) &&
           accepts(self, from, displaced.name);
}

/* The game may take the item away, or close the menu, while it is carried. */
void carry_follow(TnInstance *self) {
    Cell cell = {.name = ""};
    if (takes_part(self->carry.from)) {
        cell_describe(self, self->carry.from, &cell);
    }
    if (!*cell.name || tn_hash(cell.name) != self->carry.item.id) {
        self->carry.from.widget = NULL;
    }
}

bool carry_drop(TnInstance *self, Spot to) {
    carry_follow(self);
    Spot from = self->carry.from;
    if (!from.widget || same_spot(from, to)) {
        self->carry.from.widget = NULL;
        return true;
    }
    if (to.widget && !carry_fits(self, to)) {
        play_sound(self, from.widget, LOOK_DISABLED);
        return false;
    }
    TnSlotDropped drop = {.from = slot_of(self, from), .item = self->carry.item};
    if (to.widget) {
        drop.to = slot_of(self, to);
    }
    tn_post(tn_ecs_world(self->ecs), TN_ID(TnSlotDropped), &drop);
    play_sound(self, from.widget, LOOK_PRESSED);
    self->carry.from.widget = NULL;
    return true;
}
