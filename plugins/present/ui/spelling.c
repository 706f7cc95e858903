/* Gathers the names that are defined and those that are referred to, and compares them. */
#include "spelling.h"

#include "ascii.h"

enum { SHORTEST_JUDGED = 4 };

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* As in "boss2" or "door_b", whose siblings differ from them by one character on purpose. */
static bool is_numbering(const char *word, size_t at) {
    bool is_lone_letter = at > 0 && strchr("_-. ", word[at - 1]) && word[at] && !word[at + 1];
    return is_digit(word[at]) || is_lone_letter;
}

/* Both texts begin at their first difference. */
static bool is_one_edit_apart(const char *a, const char *b) {
    bool is_added = *a && strcmp(a + 1, b) == 0;
    bool is_dropped = *b && strcmp(a, b + 1) == 0;
    if (is_added || is_dropped || !*a || !*b) {
        return is_added || is_dropped;
    }
    bool is_swapped = a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0;
    return is_swapped || strcmp(a + 1, b + 1) == 0;
}

/* A typo is another letter case, or one character that is added, dropped, changed or swapped. */
bool is_typo_of(const char *word, const char *known) {
    size_t at = 0;
    while (word[at] && word[at] == known[at]) {
        at++;
    }
    if (word[at] == known[at] || is_numbering(word, at) || is_numbering(known, at)) {
        return false;
    }
    bool is_long = strlen(word) >= SHORTEST_JUDGED || strlen(known) >= SHORTEST_JUDGED;
    return ascii_same(word, known) || (is_long && is_one_edit_apart(word + at, known + at));
}

bool spelling_knows(const TnInstance *self, uint32_t kind, const char *word) {
    return map_get(&self->vocabularies[kind].known, tn_hash(word)) != 0;
}

void spelling_define(TnInstance *self, uint32_t kind, const char *word) {
    Vocabulary *vocabulary = &self->vocabularies[kind];
    bool is_new = word && *word && !spelling_knows(self, kind, word);
    if (is_new && only_checks(self) && ARRAY_PUSH(vocabulary->words, tn_name(self->host, word))) {
        map_put(&vocabulary->known, tn_hash(word), 1);
    }
}

void spelling_define_all(TnInstance *self, uint32_t kind, const TnYaml *words) {
    spelling_define(self, kind, tn_yaml_text(self->host, words));
    for (uint32_t i = 0; i < tn_yaml_count(self->host, words); i++) {
        spelling_define(self, kind, tn_yaml_text(self->host, tn_yaml_item(self->host, words, i)));
    }
}

/* The warning is worded now, while the node can still give its place. */
static void refer_to(TnInstance *self, uint32_t kind, const TnYaml *node) {
    static const char *const subjects[] = {"entity", "widget", "tag or icon"};
    const char *word = tn_yaml_text(self->host, node);
    Vocabulary *vocabulary = &self->vocabularies[kind];
    if (!*word || map_get(&vocabulary->referred_to, tn_hash(word))) {
        return;
    }
    Reference reference = {.word = tn_name(self->host, word)};
    tn_yaml_fail(self->host, node, &reference.warning, "no %s is named \"%s\"", subjects[kind],
                 word);
    if (ARRAY_PUSH(vocabulary->references, reference)) {
        map_put(&vocabulary->referred_to, tn_hash(word), 1);
    }
}

static void define_texts(const Reader *reader) {
    const Widget *widget = reader->widget;
    TnInstance *self = reader->self;
    spelling_define(self, WORD_TEXT, builder_text(&widget->text));
    spelling_define(self, WORD_TEXT, widget->tooltip);
    spelling_define_all(self, WORD_TEXT, widget->options);
    if (widget->kind == TN_UI_LIST || widget->kind == TN_UI_KEY_BINDINGS) {
        spelling_define_all(self, WORD_TEXT, widget->cells.content);
    }
}

/* A widget that watches a caster fills in only `{}` and `{max}`. */
static void warn_of_unknown_marks(const Reader *reader) {
    const Widget *widget = reader->widget;
    char name[MARK_ROOM];
    for (const char *at = builder_text(&widget->text); *at; at++) {
        if (text_mark_at(at, name) && *name && strcmp(name, "max") != 0) {
            TnError warning;
            tn_yaml_fail(reader->host, reader->map, &warning,
                         "{%s} stands for nothing here; write {} or {max}", name);
            tn_log(reader->host, TN_LOG_WARNING, "%s", warning.message);
        }
    }
}

void spelling_note_widget(const Reader *reader) {
    TnInstance *self = reader->self;
    const Widget *widget = reader->widget;
    if (!only_checks(self)) {
        return;
    }
    spelling_define(self, WORD_WIDGET, tn_name_text(self->host, widget->name));
    refer_to(self, WORD_ENTITY, reader_at(reader, "of"));
    refer_to(self, WORD_WIDGET, reader_at(reader, "show"));
    refer_to(self, WORD_WIDGET, reader_at(reader, "hide"));
    refer_to(self, WORD_ITEM, widget->cells.accepts);
    for (uint32_t i = 0; i < tn_yaml_count(self->host, widget->cells.accepts); i++) {
        refer_to(self, WORD_ITEM, tn_yaml_item(self->host, widget->cells.accepts, i));
    }
    define_texts(reader);
    if (widget->watch >= WATCH_POOL) {
        warn_of_unknown_marks(reader);
    }
}

static void define_icons(TnInstance *self, const Theme *theme) {
    ARRAY_EACH(icon, theme->icons) {
        spelling_define(self, WORD_ITEM, icon->name);
        spelling_define_all(self, WORD_ITEM, icon->tags);
        spelling_define(self, WORD_TEXT, icon->title);
        spelling_define_all(self, WORD_TEXT, icon->tooltip);
    }
}

static void judge(TnInstance *self, uint32_t kind, const Reference *reference) {
    const char *word = tn_name_text(self->host, reference->word);
    if (spelling_knows(self, kind, word)) {
        return;
    }
    ARRAY_EACH(each, self->vocabularies[kind].words) {
        const char *known = tn_name_text(self->host, *each);
        if (is_typo_of(word, known)) {
            tn_log(self->host, TN_LOG_WARNING, "%s; did you mean \"%s\"?",
                   reference->warning.message, known);
            return;
        }
    }
}

TnResult spelling_check(TnInstance *self, TnError *error) {
    (void)error;
    ARRAY_EACH(known, self->themes) {
        define_icons(self, &(*known)->theme);
    }
    if (self->vocabularies[WORD_ENTITY].references.count) {
        spelling_define_entities(self);
    }
    for (uint32_t kind = 0; kind < WORD_KIND_COUNT; kind++) {
        ARRAY_EACH(reference, self->vocabularies[kind].references) {
            judge(self, kind, reference);
        }
    }
    languages_check(self);
    return TN_OK;
}

void spelling_free(TnInstance *self) {
    for (uint32_t kind = 0; kind < WORD_KIND_COUNT; kind++) {
        Vocabulary *vocabulary = &self->vocabularies[kind];
        ARRAY_FREE(vocabulary->words);
        ARRAY_FREE(vocabulary->references);
        map_free(&vocabulary->known);
        map_free(&vocabulary->referred_to);
    }
}
