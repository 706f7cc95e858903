/* The action bar and the effect icons of a caster. */
#include <math.h>

#include "cells.h"

enum { MOST_SHOWN = 256 };

static TnEntity caster_of(TnInstance *self, const Widget *widget) {
    return subject_with(self, widget, TN_DESC(TnCaster));
}

static TnResult read_names(const Reader *reader, const TnYaml *content, size_t list,
                           const char *what) {
    TN_TRY(content_check_names(reader, content));
    for (uint32_t i = 0; i < tn_yaml_count(reader->host, content); i++) {
        const TnYaml *name = content_name(reader->host, content, i);
        TN_TRY(catalog_expect(reader->self, name, list, what, reader->error));
    }
    return TN_OK;
}

static TnResult read_bar(const Reader *reader, const TnYaml *content) {
    TN_TRY(read_names(reader, content, offsetof(TnCatalog, abilities), "ability"));
    for (uint32_t i = 0; tn_yaml_key(reader->host, content, i); i++) {
        TN_TRY(binding_expect(reader, tn_yaml_item(reader->host, content, i)));
    }
    return TN_OK;
}

/* Null past the last. */
static const char *ability_at(TnInstance *self, const Widget *bar, uint32_t index) {
    if (tn_yaml_count(self->host, bar->cells.content)) {
        const TnYaml *name = content_name(self->host, bar->cells.content, index);
        return name ? tn_yaml_text(self->host, name) : NULL;
    }
    return tn_ability_at(self->abilities, tn_ecs_world(self->ecs), caster_of(self, bar), index);
}

/* The action that the game casts it by: the one that the bar gives it, or else its namesake. */
static const char *action_at(TnInstance *self, const Widget *bar, uint32_t index) {
    const TnYaml *content = bar->cells.content;
    return tn_yaml_key(self->host, content, index)
               ? tn_yaml_text(self->host, tn_yaml_item(self->host, content, index))
               : ability_at(self, bar, index);
}

static uint32_t count_abilities(TnInstance *self, const Widget *bar) {
    uint32_t count = 0;
    while (count < MOST_SHOWN && ability_at(self, bar, count)) {
        count++;
    }
    return count;
}

/* A refusal that time will lift is shown by the sweep, and one about the aim is no fault here. */
static bool cannot_be_cast(const char *refusal) {
    static const char *const lasting[] = {"not_granted", "blocked", "missing_tag", "cost"};
    for (uint32_t i = 0; refusal && i < TN_COUNT(lasting); i++) {
        if (strcmp(refusal, lasting[i]) == 0) {
            return true;
        }
    }
    return false;
}

static float share_of(double part, double whole) {
    return whole > 0 && isfinite(whole) ? (float)fmin(fmax(part / whole, 0), 1) : 0;
}

static void describe_ability(TnInstance *self, const Widget *bar, uint32_t index, Cell *cell) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    const char *name = ability_at(self, bar, index);
    if (!name) {
        return;
    }
    TnEntity caster = caster_of(self, bar);
    TnAbilityInfo info = tn_ability_info(self->abilities, world, caster, name);
    const char *casting = tn_cast_info(self->abilities, world, caster).ability;
    double whole;
    cell->name = name;
    cell->seconds = ability_wait(info, &whole);
    cell->value = fmax(cell->seconds, info.global_left);
    cell->covered = info.global_left > cell->seconds ? share_of(info.global_left, info.global)
                                                     : share_of(cell->seconds, whole);
    cell->count = info.max_charges > 1 ? info.charges : 0;
    cell->is_lit = casting && strcmp(casting, name) == 0;
    cell->is_dimmed = !info.granted || cannot_be_cast(tn_ability_refusal(self->abilities, world,
                                                                         caster, name, NULL));
    binding_describe(self, action_at(self, bar, index), false, cell);
}

/* Pressing the action's key lets the game aim as it always does, and works online. */
static void use_ability(TnInstance *self, Spot spot) {
    const char *name = ability_at(self, spot.widget, spot.cell);
    if (!name) {
        return;
    }
    uint32_t key = binding_first_key(self, action_at(self, spot.widget, spot.cell));
    if (key) {
        self->injected_key = key;
        tn_input_inject(self->input, &(TnEvent){TN_EVENT_KEY_DOWN, .key = key}, NULL);
        tn_input_inject(self->input, &(TnEvent){TN_EVENT_KEY_UP, .key = key}, NULL);
    } else {
        tn_ability_cast(self->abilities, tn_ecs_world(self->ecs), caster_of(self, spot.widget),
                        name, NULL);
    }
    change(self, spot.widget, spot.cell, 0);
}

const CellSource action_bar_source = {read_bar, count_abilities, describe_ability, use_ability,
                                      NULL};

static TnResult read_effects(const Reader *reader, const TnYaml *content) {
    TN_TRY(tn_yaml_expect(reader->host, content, TN_YAML_LIST, reader->error));
    return read_names(reader, content, offsetof(TnCatalog, effects), "effect");
}

/* With no list, the theme's icons say which effects the player is to see, if it has any. */
static bool shows_effect(const TnInstance *self, const Widget *widget, const char *effect) {
    const TnYaml *listed = widget->cells.content;
    const Theme *theme = widget->style.theme;
    for (uint32_t i = 0; i < tn_yaml_count(self->host, listed); i++) {
        if (strcmp(tn_yaml_text(self->host, tn_yaml_item(self->host, listed, i)), effect) == 0) {
            return true;
        }
    }
    return !tn_yaml_count(self->host, listed) &&
           (!theme || !theme->icons.count || theme_icon(theme, effect));
}

static bool is_among(const char *const *names, uint32_t count, const char *name) {
    while (count && strcmp(names[count - 1], name) != 0) {
        count--;
    }
    return count > 0;
}

/* Oldest first. An effect that has an instance for each source is listed once. */
static uint32_t gather_effects(TnInstance *self, const Widget *widget,
                               const char *names[MOST_SHOWN]) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    TnEntity target = caster_of(self, widget);
    uint32_t count = 0;
    for (uint32_t i = 0; count < MOST_SHOWN; i++) {
        const char *name = tn_effect_at(self->abilities, world, target, i);
        if (!name) {
            break;
        }
        if (shows_effect(self, widget, name) && !is_among(names, count, name)) {
            names[count++] = name;
        }
    }
    return count;
}

static uint32_t count_effects(TnInstance *self, const Widget *widget) {
    const char *names[MOST_SHOWN];
    return gather_effects(self, widget, names);
}

static void describe_effect(TnInstance *self, const Widget *widget, uint32_t index, Cell *cell) {
    const char *names[MOST_SHOWN];
    if (index >= gather_effects(self, widget, names)) {
        return;
    }
    TnEffectInfo info = tn_effect_info(self->abilities, tn_ecs_world(self->ecs),
                                       caster_of(self, widget), names[index]);
    cell->name = names[index];
    cell->value = info.stacks;
    cell->count = info.stacks > 1 ? info.stacks : 0;
    if (isfinite(info.left)) {
        cell->seconds = info.left;
        cell->covered = 1 - share_of(info.left, info.duration);
    }
}

const CellSource effect_icons_source = {read_effects, count_effects, describe_effect, NULL, NULL};
