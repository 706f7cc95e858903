/* Trees of widgets that come from the config and from entities, and follow their files. */
#include "start.h"
#include "ui_plugin.h"

/* The tree takes `yaml`, even on failure. */
static TnResult build(TnInstance *self, TnYaml *yaml, Widget **root, TnError *error) {
    TnResult result = read_tree(self, yaml, root, error);
    if (result == TN_OK) {
        (*root)->yaml = yaml;
        return TN_OK;
    }
    widget_free(self, *root);
    *root = NULL;
    tn_yaml_free(self->host, yaml);
    return result;
}

static TnResult build_file(TnInstance *self, const char *path, Widget **root, TnError *error) {
    TnYaml *yaml = NULL;
    TN_TRY(tn_files_read_yaml(self->files, TN_IN_GAME, path, &yaml, error));
    return build(self, yaml, root, error);
}

static TnResult build_text(TnInstance *self, const char *text, Widget **root, TnError *error) {
    TnYaml *yaml = NULL;
    TN_TRY(tn_yaml_parse(self->host, "a `ui` value", text, strlen(text), &yaml, error));
    return build(self, yaml, root, error);
}

static void free_tree(TnInstance *self, Widget *root) {
    if (root) {
        guests_move_out(self, root);
        widget_free(self, root);
    }
}

/* Reads the document's file, or else `text`. On failure it keeps the tree that it has. */
static TnResult load(TnInstance *self, Document *document, const char *text, TnError *error) {
    Widget *root = NULL;
    Widget *old = document->root;
    TN_TRY(document->path.id
               ? build_file(self, tn_name_text(self->host, document->path), &root, error)
               : build_text(self, text, &root, error));
    if (widget_attach(&self->screen, root, old, error) != TN_OK) {
        widget_free(self, root);
        return TN_OUT_OF_MEMORY;
    }
    document->root = root;
    root->entity = document->entity;
    free_tree(self, old);
    guests_move_in(self, root);
    values_follow(self, root, document->entity);
    return TN_OK;
}

static TnResult set_path(TnInstance *self, Document *document, const char *path, TnError *error) {
    TnPath normal = {{0}};
    TN_TRY(*path ? tn_files_normalize(self->files, NULL, path, &normal, error) : TN_OK);
    document->path = tn_name(self->host, normal.text);
    return TN_OK;
}

static void close_document(TnInstance *self, uint32_t index) {
    Document *document = &self->documents.items[index];
    const Document *last = ARRAY_LAST(self->documents);
    free_tree(self, document->root);
    /* Putting back what was just removed needs no memory. */
    map_remove(&self->document_places, document->entity.id);
    if (last != document && last->entity.id) {
        map_remove(&self->document_places, last->entity.id);
        map_put(&self->document_places, last->entity.id, index + 1);
    }
    *document = *last;
    self->documents.count--;
}

/* A value of `ui` is a file's name, or widgets. It is read here only to find its faults, which have
 * their true places for as long as it has not been turned into text. */
static TnResult check(TnInstance *self, const TnYaml *value, bool takes_guests, TnError *error) {
    Widget *root = NULL;
    TnResult result = tn_yaml_kind(self->host, value) == TN_YAML_SCALAR
                          ? build_file(self, tn_yaml_text(self->host, value), &root, error)
                          : read_tree(self, value, &root, error);
    if (result == TN_OK && takes_guests) {
        guests_move_in(self, root);
    }
    widget_free(self, root);
    return result == TN_NOT_FOUND ? tn_yaml_fail(self->host, value, error, "%s", error->message)
                                  : result;
}

static TnResult open_configured(TnInstance *self, const TnYaml *value, TnError *error) {
    bool is_file = tn_yaml_kind(self->host, value) == TN_YAML_SCALAR;
    TnResult checked = check(self, value, only_checks(self), error);
    if (only_checks(self) || (checked != TN_OK && !is_file)) {
        return checked;
    }
    /* A file with a fault is still followed, so that mending it shows at once. */
    if (!ARRAY_PUSH(self->documents, (Document){0}) ||
        !text_set_yaml(self->host, &self->scratch, value)) {
        return tn_out_of_memory(error);
    }
    Document *document = &self->documents.items[self->documents.count - 1];
    TN_TRY(set_path(self, document, is_file ? tn_yaml_text(self->host, value) : "", error));
    return checked == TN_OK ? load(self, document, builder_text(&self->scratch), error) : checked;
}

/* Unless `strict`, a fault is logged, and the game goes on without those widgets. */
TnResult documents_open(TnInstance *self, bool strict, TnError *error) {
    const TnHost *host = self->host;
    const TnYaml *setting = tn_config(host, "ui");
    bool is_list = tn_yaml_kind(host, setting) == TN_YAML_LIST;
    uint32_t count =
        is_list ? tn_yaml_count(host, setting) : tn_yaml_kind(host, setting) > TN_YAML_EMPTY;
    for (uint32_t i = self->documents.count; i-- > 0;) {
        if (!self->documents.items[i].entity.id) {
            close_document(self, i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        TnResult result =
            open_configured(self, is_list ? tn_yaml_item(host, setting, i) : setting, error);
        TN_TRY(strict ? result : TN_OK);
        if (result != TN_OK) {
            tn_log(host, TN_LOG_ERROR, "%s", error->message);
        }
    }
    return TN_OK;
}

TnResult documents_start(TnInstance *self, TnError *error) {
    bool strict = start_needs_its_files(self->host);
    TN_TRY(themes_follow_config(self, strict, error));
    TN_TRY(languages_open(self, strict, error));
    self->documents_opened = true;
    TN_TRY(documents_open(self, strict, error));
    ARRAY_EACH(expected, self->expected_names) {
        expected->stops_the_start = strict;
    }
    return TN_OK;
}

/* Null if memory ran out. */
static Document *document_of(TnInstance *self, TnEntity entity) {
    uint64_t place = map_get(&self->document_places, entity.id);
    if (!place) {
        place = self->documents.count + 1;
        if (!ARRAY_PUSH(self->documents, (Document){.entity = entity})) {
            return NULL;
        }
        if (!map_put(&self->document_places, entity.id, place)) {
            self->documents.count--;
            return NULL;
        }
    }
    return &self->documents.items[place - 1];
}

static void follow_source(TnInstance *self, Document *document, const TnUiSource *source) {
    const char *text = tn_string_text(tn_ecs_world(self->ecs), source->yaml);
    uint64_t hash = source->file.id ^ tn_hash(text);
    TnError error;
    document->seen = true;
    if (document->source == hash) {
        return;
    }
    document->source = hash;
    if (set_path(self, document, tn_name_text(self->host, source->file), &error) != TN_OK ||
        load(self, document, text, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
}

/* Mirroring the components, and not their hooks, is what brings widgets back after a load. */
void documents_follow_world(TnInstance *self) {
    TN_EACH(batch, tn_ecs_world(self->ecs), TN_READ(TnUiSource)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            Document *document = document_of(self, batch->entities[i]);
            if (document) {
                follow_source(self, document, &TN_READS(batch, TnUiSource)[i]);
            }
        }
    }
    for (uint32_t i = self->documents.count; i-- > 0;) {
        Document *document = &self->documents.items[i];
        if (document->entity.id && !document->seen) {
            close_document(self, i);
        } else {
            document->seen = false;
        }
    }
}

void documents_file_changed(TnInstance *self, const char *path) {
    TnError error;
    themes_file_changed(self, path);
    languages_file_changed(self, path);
    ARRAY_EACH(document, self->documents) {
        if (document->path.id == tn_hash(path) && load(self, document, "", &error) != TN_OK) {
            tn_log(self->host, TN_LOG_ERROR, "%s (the widgets stay as they were)", error.message);
            return;
        }
    }
}

TnResult documents_read_scene_key(TnInstance *self, const TnWorld *world, TnEntity entity,
                                  const TnYaml *value, TnError *error) {
    TnError fault;
    TnUiSource source = {0};
    if (!entity.id) {
        TnResult result = check(self, value, false, &fault);
        return result == TN_OK ? TN_OK : tn_fail(error, result, "%s", fault.message);
    }
    if (tn_yaml_kind(self->host, value) == TN_YAML_SCALAR) {
        source.file = tn_name(self->host, tn_yaml_text(self->host, value));
    } else if (text_set_yaml(self->host, &self->scratch, value)) {
        source.yaml = tn_string(world, builder_text(&self->scratch));
    } else {
        return tn_out_of_memory(error);
    }
    tn_set(world, entity, TN_ID(TnUiSource), &source);
    return TN_OK;
}
