/* Whose values a widget shows, and whether the catalog has the names that it asks for. */
#include "ui_plugin.h"

/* The search walks every named entity, so the last answer is kept while it holds. */
TnEntity subject_named(TnInstance *self, const Widget *widget) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    const TnNamed *named = widget->subject.id ? TN_GET(world, widget->subject, TnNamed) : NULL;
    if (named && named->name.id == widget->style.of.id) {
        return widget->subject;
    }
    const char *name = tn_name_text(self->host, widget->style.of);
    return tn_scene_find(self->scene, world, (TnEntity){0}, name);
}

static TnEntity of_a_local_player(TnInstance *self, const TnTypeDesc *type) {
    uint32_t players = tn_input_local_players(self->input);
    if (!tn_reflect_type(self->reflect, TN_ID(TnPlayer))) {
        return (TnEntity){0};
    }
    TN_EACH(batch, tn_ecs_world(self->ecs), TN_READ(TnPlayer), {.type = type}) {
        for (uint32_t i = 0; i < batch->count; i++) {
            uint32_t number = TN_READS(batch, TnPlayer)[i].number;
            if (number < TN_MAX_PLAYERS && (players >> number & 1)) {
                return batch->entities[i];
            }
        }
    }
    return (TnEntity){0};
}

static TnEntity first_with(const TnWorld *world, const TnTypeDesc *type) {
    TnQuery query = tn_query_open(world, &(TnTerm){type, 0, 0}, 1);
    const TnBatch *batch = tn_query_next(world, query);
    TnEntity entity = {batch ? batch->entities[0].id : 0};
    tn_query_close(world, query);
    return entity;
}

/* The entity that `of` names; or else the document's, a local player's or any, in that order. */
TnEntity subject_with(TnInstance *self, const Widget *widget, const TnTypeDesc *type) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    TnTypeId id = {tn_hash(type->name)};
    if (type->role == TN_ROLE_RESOURCE || !tn_reflect_type(self->reflect, id)) {
        return (TnEntity){0};
    }
    if (widget->subject.id && tn_has(world, widget->subject, id)) {
        return widget->subject;
    }
    if (widget->style.of.id) {
        return (TnEntity){0};
    }
    TnEntity players = of_a_local_player(self, type);
    return players.id ? players : first_with(world, type);
}

const char *subject_bytes(TnInstance *self, const Widget *widget, const TnTypeDesc *type) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    TnTypeId id = {tn_hash(type->name)};
    if (type->role == TN_ROLE_RESOURCE) {
        return tn_resource(world, id, TN_ACCESS_READ);
    }
    TnEntity entity = subject_with(self, widget, type);
    return entity.id ? tn_get(world, entity, id, TN_ACCESS_READ) : NULL;
}

static bool catalog_has(TnInstance *self, size_t list, uint64_t name) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    const char *catalog = tn_resource(world, TN_ID(TnCatalog), TN_ACCESS_READ);
    if (!catalog) {
        return false;
    }
    TnList listed;
    uint32_t count = 0;
    memcpy(&listed, catalog + list, sizeof listed);
    const TnName *names = TN_LIST_ITEMS(world, listed, TnName, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (names[i].id == name) {
            return true;
        }
    }
    return false;
}

/* A check goes on past a catalog with errors. That one has no version, and lists no names. */
static bool catalog_lacks(TnInstance *self, const ExpectedName *expected) {
    const TnCatalog *catalog =
        tn_resource(tn_ecs_world(self->ecs), TN_ID(TnCatalog), TN_ACCESS_READ);
    bool is_broken =
        catalog && !catalog->version && tn_host_purpose(self->host) == TN_PURPOSE_CHECK;
    return !is_broken && !catalog_has(self, expected->list, expected->name);
}

/* The fault is worded now, while the node can still give its place. A document may be read twice,
 * so a name is kept only once. */
TnResult catalog_expect(TnInstance *self, const TnYaml *name, size_t list, const char *what,
                        TnError *error) {
    const char *text = "";
    TN_TRY(tn_yaml_get_text(self->host, name, &text, error));
    ExpectedName expected = {.list = list, .name = tn_hash(text)};
    ARRAY_EACH(known, self->expected_names) {
        if (known->list == list && known->name == expected.name) {
            return TN_OK;
        }
    }
    tn_yaml_fail(self->host, name, &expected.fault, "the catalog has no %s \"%s\"", what, text);
    if (!ARRAY_PUSH(self->expected_names, expected)) {
        return tn_out_of_memory(error);
    }
    if (self->has_catalog && tn_host_purpose(self->host) == TN_PURPOSE_CHECK) {
        catalog_check_expected(self); /* no frame follows */
    }
    return TN_OK;
}

/* A loaded world may bring a catalog that is older than the widgets. */
TnResult catalog_require_expected(TnInstance *self, TnError *error) {
    if (tn_ecs_info(self->ecs).restores) {
        return TN_OK;
    }
    ARRAY_EACH(expected, self->expected_names) {
        if (expected->stops_the_start && catalog_lacks(self, expected)) {
            return tn_fail(error, TN_INVALID, "%s", expected->fault.message);
        }
    }
    return TN_OK;
}

void catalog_check_expected(TnInstance *self) {
    self->has_catalog = true;
    ARRAY_EACH(expected, self->expected_names) {
        if (catalog_lacks(self, expected)) {
            tn_log(self->host, TN_LOG_ERROR, "%s", expected->fault.message);
        }
    }
    self->expected_names.count = 0;
}
