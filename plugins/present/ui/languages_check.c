/* What `tenon check` finds in the tables of texts. These are only warnings, since a table does not
 * say which widget shows a text. */
#include "spelling.h"

static const char *const ready_made_texts[] = {"Press a key", "Slot {}",    "Empty",
                                               "Just now",    "{} min ago", "{} h ago",
                                               "{} days ago", "Overwrite?", "Delete?"};

/* Warns once for each table that lacks texts which `other` has. */
static void warn_of_gaps(TnInstance *self, const Language *language, const Language *other) {
    const TnHost *host = self->host;
    const char *first = NULL;
    uint32_t missing = 0;
    for (uint32_t i = 0; i < tn_yaml_count(host, other->yaml); i++) {
        const char *key = tn_yaml_text(host, tn_yaml_key(host, other->yaml, i));
        if (*key && !map_get(&language->texts, tn_hash(key))) {
            first = first ? first : key;
            missing++;
        }
    }
    if (first) {
        tn_log(host, TN_LOG_WARNING, "%s: it lacks %u of the texts in %s, such as \"%s\"",
               tn_name_text(host, language->path), missing, tn_name_text(host, other->path), first);
    }
}

/* Finds the name of a mark that `text` has and `other` lacks. */
static bool find_extra_mark(const char *text, const char *other, char name[MARK_ROOM]) {
    for (const char *at = text; *at; at++) {
        char mark[MARK_ROOM + 2];
        size_t length = text_mark_at(at, name);
        memcpy(mark, at, length);
        mark[length] = '\0';
        if (length && !strstr(other, mark)) {
            return true;
        }
    }
    return false;
}

/* A key with no marks may be an identifier, whose text is in the first language's table. */
static const char *original_of(const TnInstance *self, const char *key) {
    const TnYaml *first = map_get_pointer(&self->languages.items[0].texts, tn_hash(key));
    return first && !strchr(key, '{') ? tn_yaml_text(self->host, first) : key;
}

static TnResult check_marks(TnInstance *self, const char *key, const TnYaml *value,
                            TnError *error) {
    const char *original = original_of(self, key);
    const char *text = tn_yaml_text(self->host, value);
    char name[MARK_ROOM];
    if (strchr(original, '{') && find_extra_mark(text, original, name)) {
        return tn_yaml_fail(self->host, value, error,
                            "the translation of \"%s\" has {%s}, which the original lacks", key,
                            name);
    }
    if (*text && find_extra_mark(original, text, name)) {
        return tn_yaml_fail(self->host, value, error, "the translation of \"%s\" lacks its {%s}",
                            key, name);
    }
    return TN_OK;
}

/* Code may ask for any text, so a key that no widget has is suspect only beside a like text that
 * the table lacks. */
static TnResult check_key(TnInstance *self, const Language *language, const TnYaml *node,
                          TnError *error) {
    const char *key = tn_yaml_text(self->host, node);
    if (spelling_knows(self, WORD_TEXT, key)) {
        return TN_OK;
    }
    ARRAY_EACH(each, self->vocabularies[WORD_TEXT].words) {
        const char *text = tn_name_text(self->host, *each);
        if (!map_get(&language->texts, each->id) && is_typo_of(key, text)) {
            return tn_yaml_fail(self->host, node, error,
                                "no widget has the text \"%s\"; did you mean \"%s\"?", key, text);
        }
    }
    return TN_OK;
}

static void warn_if_failed(const TnInstance *self, TnResult result, const TnError *slip) {
    if (result != TN_OK) {
        tn_log(self->host, TN_LOG_WARNING, "%s", slip->message);
    }
}

static void warn_of_slips(TnInstance *self, const Language *language) {
    const TnHost *host = self->host;
    const Theme *theme = self->screen.style.theme;
    for (uint32_t i = 0; i < tn_yaml_count(host, language->yaml); i++) {
        const TnYaml *key = tn_yaml_key(host, language->yaml, i);
        const TnYaml *value = tn_yaml_item(host, language->yaml, i);
        TnError slip;
        warn_if_failed(self, check_key(self, language, key, &slip), &slip);
        warn_if_failed(self, check_marks(self, tn_yaml_text(host, key), value, &slip), &slip);
        if (!theme_has_failed(theme)) {
            warn_if_failed(self, markup_check(self, theme, value, &slip), &slip);
        }
    }
}

void languages_check(TnInstance *self) {
    for (uint32_t i = 0; i < TN_COUNT(ready_made_texts); i++) {
        spelling_define(self, WORD_TEXT, ready_made_texts[i]);
    }
    const Language *fullest = self->languages.items;
    ARRAY_EACH(language, self->languages) {
        fullest = language->texts.count > fullest->texts.count ? language : fullest;
    }
    ARRAY_EACH(language, self->languages) {
        if (language->yaml) {
            warn_of_gaps(self, language, fullest);
            warn_of_slips(self, language);
        }
    }
}
