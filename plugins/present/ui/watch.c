/* The key `watch`: a widget that shows a field, a pool, a stat or a cooldown. */
#include <math.h>

#include "field_number.h"
#include "ui_plugin.h"

static bool is_number(const TnField *field) {
    return field && field->kind <= TN_KIND_F64 && field_is_single(field);
}

static bool is_text(const TnField *field) {
    return field && field->kind >= TN_KIND_NAME && field->kind <= TN_KIND_ENUM &&
           field_is_single(field);
}

static TnResult no_such_number(TnInstance *self, const TnYaml *node, const TnTypeDesc *type,
                               TnError *error) {
    TextBuilder numbers = {0};
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        if (is_number(field)) {
            builder_add(&numbers, "%s%s", numbers.chars.count ? ", " : "", field->name);
        }
    }
    TnResult result = tn_yaml_fail(self->host, node, error, "\"%s\" is no number; %s has %s",
                                   tn_yaml_text(self->host, node), type->name,
                                   numbers.chars.count ? builder_text(&numbers) : "none");
    builder_free(&numbers);
    return result;
}

static TnResult read_field(TnInstance *self, const TnYaml *node, Widget *widget, TnError *error) {
    const char *path = "";
    TN_TRY(tn_yaml_get_text(self->host, node, &path, error));
    const TnTypeDesc *type = field_path_read(self, path, widget);
    if (!type) {
        return tn_yaml_fail(self->host, node, error,
                            "\"%s\" is no number in a resource or a component; write type.field, "
                            "as in clock.seconds",
                            path);
    }
    const TnField *field = field_find(type, widget->watched_field.id);
    if (is_text(field) && (widget->kind == TN_UI_LABEL || widget->kind == TN_UI_TEXT_FIELD)) {
        widget->watch = WATCH_TEXT;
        return TN_OK;
    }
    if (widget->kind == TN_UI_TEXT_FIELD) {
        return tn_yaml_fail(self->host, node, error, "\"%s\" is no name or string", path);
    }
    widget->watch = WATCH_NUMBER;
    return is_number(field) ? TN_OK : no_such_number(self, node, type, error);
}

static TnResult read_of_caster(TnInstance *self, const TnYaml *map, Widget *widget,
                               TnError *error) {
    static const char *const keys[] = {"pool", "stat", "cooldown"};
    static const char *const listed[] = {"pool", "stat", "ability"};
    static const size_t lists[] = {offsetof(TnCatalog, pools), offsetof(TnCatalog, stats),
                                   offsetof(TnCatalog, abilities)};
    const TnHost *host = self->host;
    uint32_t which = 0;
    if (tn_yaml_count(host, map) != 1) {
        return tn_yaml_fail(host, map, error,
                            "`watch` takes one of `pool`, `stat` and `cooldown`, as in "
                            "{pool: health}");
    }
    TN_TRY(
        tn_yaml_get_keyword(host, tn_yaml_key(host, map, 0), keys, TN_COUNT(keys), &which, error));
    const TnYaml *name = tn_yaml_item(host, map, 0);
    widget->watch = WATCH_POOL + which;
    widget->watched_field = tn_name(host, tn_yaml_text(host, name));
    return catalog_expect(self, name, lists[which], listed[which], error);
}

TnResult watch_read(TnInstance *self, const TnYaml *node, Widget *widget, TnError *error) {
    if (!node) {
        return TN_OK;
    }
    return tn_yaml_kind(self->host, node) == TN_YAML_MAP && widget->kind != TN_UI_TEXT_FIELD
               ? read_of_caster(self, node, widget, error)
               : read_field(self, node, widget, error);
}

double ability_wait(TnAbilityInfo info, double *whole) {
    bool recharges = !info.charges && info.recharge_left > info.cooldown_left;
    *whole = recharges ? info.recharge : info.cooldown;
    return recharges ? info.recharge_left : info.cooldown_left;
}

static void follow_caster(TnInstance *self, Widget *widget) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    const char *name = tn_name_text(self->host, widget->watched_field);
    TnEntity caster = subject_with(self, widget, TN_DESC(TnCaster));
    double max = widget->max;
    if (widget->watch == WATCH_POOL) {
        TnPoolLevel level = tn_pool_level(self->abilities, world, caster, name);
        widget->value = level.value;
        max = level.max;
    } else if (widget->watch == WATCH_STAT) {
        widget->value = tn_stat_value(self->abilities, world, caster, name);
    } else {
        widget->value = ability_wait(tn_ability_info(self->abilities, world, caster, name), &max);
    }
    if (!widget->has_own_max && isfinite(max)) {
        widget->max = max;
    }
}

/* The field is looked up each time, as a reload may move it. */
static void follow_field(TnInstance *self, Widget *widget) {
    const TnTypeDesc *type = tn_reflect_type(self->reflect, widget->watched_type);
    const TnField *field = field_find(type, widget->watched_field.id);
    bool fits = widget->watch == WATCH_TEXT ? is_text(field) : is_number(field);
    const char *bytes = fits ? subject_bytes(self, widget, type) : NULL;
    FieldText room;
    if (widget->watch == WATCH_TEXT) {
        text_set(&widget->words,
                 bytes ? field_text(self, field, bytes + field->offset, &room) : "");
    } else {
        widget->value = bytes ? field_number_at(bytes + field->offset, field->kind) : 0;
    }
}

void watch_follow(TnInstance *self, Widget *widget) {
    if (widget->watch >= WATCH_POOL) {
        follow_caster(self, widget);
    } else {
        follow_field(self, widget);
    }
    widget->value = isfinite(widget->value) ? widget->value : 0;
}
