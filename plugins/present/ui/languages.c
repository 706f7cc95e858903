/* Translation: a table of texts for each language that the config lists. */
#include "ui_plugin.h"

enum { MOST_SUGGESTED = 64 };

static TnResult index_texts(TnInstance *self, const TnYaml *yaml, Map *texts, TnError *error) {
    const TnHost *host = self->host;
    TN_TRY(tn_yaml_expect(host, yaml, TN_YAML_MAP, error));
    for (uint32_t i = 0; i < tn_yaml_count(host, yaml); i++) {
        const char *key = tn_yaml_text(host, tn_yaml_key(host, yaml, i));
        const TnYaml *value = tn_yaml_item(host, yaml, i);
        uint32_t kind = tn_yaml_kind(host, value);
        if (kind == TN_YAML_LIST || kind == TN_YAML_MAP) {
            return tn_yaml_fail(host, value, error,
                                "the translation of \"%s\" is no text; put quotes around one that "
                                "begins with [ or {",
                                key);
        }
        /* One that is left empty has not been translated yet. */
        if (*key && kind == TN_YAML_SCALAR && !map_put_pointer(texts, tn_hash(key), value)) {
            return tn_out_of_memory(error);
        }
    }
    return TN_OK;
}

static void free_table(TnInstance *self, Language *language) {
    if (language->yaml) {
        tn_yaml_free(self->host, language->yaml);
    }
    map_free(&language->texts);
}

/* On failure the table stays as it was. */
static TnResult load(TnInstance *self, Language *language, TnError *error) {
    Language fresh = {.name = language->name, .path = language->path};
    const char *path = tn_name_text(self->host, language->path);
    TnResult result = tn_files_read_yaml(self->files, TN_IN_GAME, path, &fresh.yaml, error);
    if (result == TN_OK) {
        result = index_texts(self, fresh.yaml, &fresh.texts, error);
    }
    free_table(self, result == TN_OK ? language : &fresh);
    if (result == TN_OK) {
        *language = fresh;
        self->layout_due = true;
    }
    return result;
}

static TnResult add_language(TnInstance *self, const TnYaml *name, const TnYaml *file,
                             TnError *error) {
    const char *path = NULL;
    TnPath normal = {{0}};
    if (tn_yaml_kind(self->host, file) != TN_YAML_EMPTY) {
        TN_TRY(tn_yaml_get_text(self->host, file, &path, error));
    }
    if (path && tn_files_normalize(self->files, NULL, path, &normal, error) != TN_OK) {
        return tn_yaml_fail(self->host, file, error, "%s", error->message);
    }
    Language language = {.name = tn_name(self->host, tn_yaml_text(self->host, name)),
                         .path = tn_name(self->host, normal.text)};
    if (!ARRAY_PUSH(self->languages, language)) {
        return tn_out_of_memory(error);
    }
    Language *added = &self->languages.items[self->languages.count - 1];
    TnResult result = path ? load(self, added, error) : TN_OK;
    return result == TN_NOT_FOUND ? tn_yaml_fail(self->host, file, error, "%s", error->message)
                                  : result;
}

static TnResult log_unless(const TnInstance *self, bool strict, TnResult result,
                           const TnError *error) {
    if (result != TN_OK && !strict) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error->message);
    }
    return strict ? result : TN_OK;
}

/* Unless `strict`, a fault is logged, and the game goes on without that table. */
TnResult languages_open(TnInstance *self, bool strict, TnError *error) {
    const TnHost *host = self->host;
    const TnYaml *files = tn_config(host, "languages");
    languages_free(self);
    TnResult shape = tn_yaml_expect(host, files, TN_YAML_MAP, error);
    TN_TRY(log_unless(self, strict, shape, error));
    for (uint32_t i = 0; shape == TN_OK && i < tn_yaml_count(host, files); i++) {
        TnResult result =
            add_language(self, tn_yaml_key(host, files, i), tn_yaml_item(host, files, i), error);
        TN_TRY(log_unless(self, strict, result, error));
    }
    languages_choose(self);
    return TN_OK;
}

/* A player's saved choice may name a language that the game no longer has. */
void languages_choose(TnInstance *self) {
    const char *name = tn_config_text(self->host, "language");
    self->language = self->languages.count ? self->languages.items : NULL;
    self->layout_due = true;
    ARRAY_EACH(language, self->languages) {
        if (language->name.id == tn_hash(name)) {
            self->language = language;
            return;
        }
    }
    if (*name) {
        tn_log(self->host, TN_LOG_WARNING, "the config's `languages` has no language \"%s\"", name);
    }
}

TnResult languages_expect(TnInstance *self, const TnYaml *name, TnError *error) {
    const TnHost *host = self->host;
    if (!name || !self->languages.count) {
        return TN_OK;
    }
    ARRAY_EACH(language, self->languages) {
        if (language->name.id == tn_hash(tn_yaml_text(host, name))) {
            return TN_OK;
        }
    }
    const char *known[MOST_SUGGESTED];
    uint32_t count = 0;
    for (; count < self->languages.count && count < MOST_SUGGESTED; count++) {
        known[count] = tn_name_text(host, self->languages.items[count].name);
    }
    return tn_yaml_unknown(host, name, "language", known, count, error);
}

void languages_file_changed(TnInstance *self, const char *path) {
    TnError error;
    ARRAY_EACH(language, self->languages) {
        if (language->path.id == tn_hash(path) && load(self, language, &error) != TN_OK) {
            tn_log(self->host, TN_LOG_ERROR, "%s (the texts stay as they were)", error.message);
        }
    }
}

void languages_free(TnInstance *self) {
    ARRAY_EACH(language, self->languages) {
        free_table(self, language);
    }
    ARRAY_FREE(self->languages);
    self->language = NULL;
}

/* What the chosen language lacks is taken from the first. */
const char *translate(TnInstance *self, const char *text) {
    if (!self->language || !text || !*text) {
        return text;
    }
    uint64_t key = tn_hash(text);
    const TnYaml *found = map_get_pointer(&self->language->texts, key);
    found = found ? found : map_get_pointer(&self->languages.items[0].texts, key);
    return found ? tn_yaml_text(self->host, found) : text;
}

const char *translate_for(TnInstance *self, const Widget *widget, const char *text) {
    return widget->style.translate ? translate(self, text) : text;
}
