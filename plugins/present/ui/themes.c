/* The themes that the config and the widgets name. Each follows its files. */
#include <tenon/sound.h>

#include "ui_plugin.h"

/* Asking early keeps a state's image from being missed in the frame that first needs it. */
static void request(void *data, TnAsset asset) {
    const TnInstance *self = data;
    tn_assets_request(self->assets, asset);
}

static void visit_assets(const Theme *theme, TnAssetVisitor visit, void *data) {
    for (uint32_t i = 0; i < PART_COUNT * LOOK_COUNT; i++) {
        const Look *look = &theme->looks[i / LOOK_COUNT][i % LOOK_COUNT];
        if (look->picture.image.id) {
            visit(data, look->picture.image);
        }
        if (look->sound.id) {
            visit(data, look->sound);
        }
    }
}

/* On failure the theme stays as it was. */
static TnResult load(TnInstance *self, KnownTheme *known, TnError *error) {
    Theme theme;
    TnResult result = theme_read(self, tn_name_text(self->host, known->path), &theme, error);
    known->followed.count = 0;
    ARRAY_EACH(file, theme.files) {
        if (!ARRAY_PUSH(known->followed, file->path)) {
            result = tn_out_of_memory(error);
        }
    }
    theme_free(self, result == TN_OK ? &known->theme : &theme);
    if (result == TN_OK) {
        known->theme = theme;
        known->is_read = true;
        visit_assets(&theme, request, self);
    }
    return result;
}

static KnownTheme *known_as(const TnInstance *self, TnName path) {
    ARRAY_EACH(known, self->themes) {
        if ((*known)->path.id == path.id) {
            return *known;
        }
    }
    return NULL;
}

static KnownTheme *add_known(TnInstance *self, TnName path) {
    KnownTheme *known = calloc(1, sizeof *known);
    if (!known || !ARRAY_PUSH(self->themes, known)) {
        free(known);
        return NULL;
    }
    known->path = path;
    known->theme.tooltip_delay = -1;
    return known;
}

/* In a check and under --watch, a theme with a fault is logged once and counts as empty. */
TnResult themes_find(TnInstance *self, const TnYaml *path, const Theme **theme, TnError *error) {
    const char *text = "";
    TnPath normal;
    *theme = NULL;
    if (tn_yaml_kind(self->host, path) != TN_YAML_EMPTY) {
        TN_TRY(tn_yaml_get_text(self->host, path, &text, error));
    }
    if (!*text) {
        return TN_OK;
    }
    if (tn_files_normalize(self->files, NULL, text, &normal, error) != TN_OK) {
        return tn_yaml_fail(self->host, path, error, "%s", error->message);
    }
    bool goes_on = only_checks(self) || tn_config_bool(self->host, "watch");
    KnownTheme *known = known_as(self, tn_name(self->host, normal.text));
    bool is_due = !known || (!known->is_read && !goes_on);
    known = known ? known : add_known(self, tn_name(self->host, normal.text));
    if (!known) {
        return tn_out_of_memory(error);
    }
    *theme = &known->theme;
    TnResult result = is_due ? load(self, known, error) : TN_OK;
    if (result == TN_NOT_FOUND) {
        result = tn_yaml_fail(self->host, path, error, "%s", error->message);
    }
    if (result != TN_OK && goes_on) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error->message);
        return TN_OK;
    }
    return result;
}

static void restyle(TnInstance *self, const Theme *theme) {
    Widget *const holders[] = {&self->screen, &self->waiting};
    for (uint32_t i = 0; i < TN_COUNT(holders); i++) {
        screen_init(holders[i], theme);
        ARRAY_EACH(child, holders[i]->children) {
            widget_inherit(*child, holders[i]);
        }
    }
    self->layout_due = true;
}

/* Unless `strict`, a fault is logged, and the widgets keep their look. */
TnResult themes_follow_config(TnInstance *self, bool strict, TnError *error) {
    const Theme *theme = NULL;
    TnResult result = themes_find(self, tn_config(self->host, "theme"), &theme, error);
    if (result == TN_OK) {
        restyle(self, theme);
    } else if (!strict) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error->message);
    }
    return strict ? result : TN_OK;
}

static bool follows(const KnownTheme *known, const char *path) {
    ARRAY_EACH(file, known->followed) {
        if (file->id == tn_hash(path)) {
            return true;
        }
    }
    return false;
}

void themes_file_changed(TnInstance *self, const char *path) {
    TnError error;
    ARRAY_EACH(known, self->themes) {
        if (!follows(*known, path)) {
            continue;
        }
        if (load(self, *known, &error) != TN_OK) {
            tn_log(self->host, TN_LOG_ERROR, "%s (the theme stays as it was)", error.message);
        }
        restyle(self, self->screen.style.theme);
    }
}

void themes_keep_assets(TnInstance *self, TnAssetVisitor keep, void *data) {
    ARRAY_EACH(known, self->themes) {
        visit_assets(&(*known)->theme, keep, data);
    }
}

void themes_free(TnInstance *self) {
    ARRAY_EACH(known, self->themes) {
        theme_free(self, &(*known)->theme);
        ARRAY_FREE((*known)->followed);
        free(*known);
    }
    ARRAY_FREE(self->themes);
}

/* Plays what the theme has for a control that enters a state. */
void play_sound(TnInstance *self, const Widget *widget, uint32_t state) {
    const Look *look = look_of(widget, state);
    if (look && look->sound.id && tn_reflect_type(self->reflect, TN_ID(TnPlaySound))) {
        TN_POST(tn_ecs_world(self->ecs), TnPlaySound, .clip = look->sound);
    }
}
