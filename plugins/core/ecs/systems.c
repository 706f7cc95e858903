#include "systems.h"
#include "suggest.h"

#include "messages.h"
#include "query.h"
#include "schedule.h"
#include "switches.h"
#include "types.h"
#include "view.h"

#include <tenon/yaml.h>

enum { ALL_SYSTEM_FLAGS = TN_SYSTEM_CHAINED * 2 - 1 };

const char *stage_name(uint32_t stage) {
    static const char *const names[] = {"fixed", "startup", "update", "render"};
    return names[stage];
}

Set *set_find(const Ecs *ecs, const char *name) {
    return *name ? map_get_pointer(&ecs->set_by_name, tn_hash(name)) : NULL;
}

Set *set_add(Ecs *ecs, const char *name, int32_t order) {
    Set *set = set_find(ecs, name);
    if (set) {
        set->order = order;
        return set;
    }
    set = calloc(1, sizeof *set);
    char *copy = strdup(name);
    if (!set || !copy || !ARRAY_RESERVE(ecs->sets, ecs->sets.count + 1) ||
        !map_put_pointer(&ecs->set_by_name, tn_hash(name), set)) {
        free(set);
        free(copy);
        return NULL;
    }
    ecs->sets.items[ecs->sets.count++] = set;
    *set = (Set){.name = copy, .order = order, .index = ecs->sets.count};
    return set;
}

void sets_free(Ecs *ecs) {
    ARRAY_EACH(set, ecs->sets) {
        free((*set)->name);
        free(*set);
    }
    ARRAY_FREE(ecs->sets);
    map_free(&ecs->set_by_name);
}

System *system_find(const Ecs *ecs, uint64_t name_hash) {
    /* Two have one name only while a reload replaces the older. */
    System *system = map_get_pointer(&ecs->newest_system_by_name, name_hash);
    return system && !is_replaced(ecs, system->owner) ? system : NULL;
}

static void system_free(System *system) {
    ARRAY_EACH(lane, system->lanes) {
        view_free(*lane);
        free(*lane);
    }
    for (uint32_t i = 0; i < system->term_count; i++) {
        free(system->terms[i].name);
    }
    const char *texts[] = {system->desc.name, system->desc.set, system->desc.before,
                           system->desc.after, system->desc.while_field};
    for (uint32_t i = 0; i < TN_COUNT(texts); i++) {
        free((void *)texts[i]);
    }
    ARRAY_FREE(system->lanes);
    ARRAY_FREE(system->tables);
    free(system->terms);
    free(system->term_types);
    free(system->term_access);
    free(system);
}

static TnResult add_term(Ecs *ecs, System *system, TnTerm term, TnError *error) {
    if (!term_is_valid(&term)) {
        return tn_fail(error, TN_INVALID, "system \"%s\" has a term with no type, or a bad access",
                       system->desc.name);
    }
    TN_TRY(type_register(ecs, system->owner, term.type, error));
    Term *copy = &system->terms[system->term_count++];
    *copy = (Term){.id = tn_hash(term.type->name), .access = term.access, .system = system};
    copy->name = strdup(term.type->name);
    return copy->name ? TN_OK : tn_out_of_memory(error);
}

static bool copy_text(const char **text) {
    *text = strdup(*text ? *text : "");
    return *text;
}

static TnResult copy_desc(Ecs *ecs, System *system, const TnSystemDesc *given, TnError *error) {
    TnSystemDesc *desc = &system->desc;
    *desc = *given;
    bool in_core = desc->stage == TN_STAGE_STARTUP || desc->stage == TN_STAGE_RENDER;
    if (!desc->set) {
        desc->set = in_core ? TN_CORE : TN_RUNNING;
    }
    desc->flags |= desc->stage == TN_STAGE_RENDER ? TN_SYSTEM_MAIN_THREAD : 0;
    desc->terms = NULL;
    desc->while_resource = NULL;
    int copied = copy_text(&desc->name) + copy_text(&desc->set) + copy_text(&desc->before);
    copied += copy_text(&desc->after) + copy_text(&desc->while_field);
    size_t room = (size_t)given->term_count + 1;
    system->terms = calloc(room, sizeof *system->terms);
    system->term_types = calloc(room, sizeof *system->term_types);
    system->term_access = calloc(room, sizeof *system->term_access);
    if (copied != 5 || !system->terms || !system->term_types || !system->term_access) {
        return tn_out_of_memory(error);
    }
    for (uint32_t i = 0; i < given->term_count; i++) {
        TnTerm term;
        TN_TRY(TN_DESCRIPTOR_READ_AT(&term, given->terms, given->term_stride, i, "a term", error));
        TN_TRY(add_term(ecs, system, term, error));
    }
    system->has_while = given->while_resource != NULL;
    return system->has_while
               ? add_term(ecs, system, (TnTerm){given->while_resource, TN_ACCESS_READ, 0}, error)
               : TN_OK;
}

static const System *last_of(const Ecs *ecs, TnOwner owner) {
    for (uint32_t i = ecs->systems.count; i-- > 0;) {
        if (ecs->systems.items[i]->owner.id == owner.id) {
            return ecs->systems.items[i];
        }
    }
    return NULL;
}

static TnResult check_desc(const Ecs *ecs, const TnSystemDesc *desc, TnError *error) {
    if (!desc->name || !*desc->name || strpbrk(desc->name, " ?") || !desc->run ||
        desc->stage > TN_STAGE_RENDER || desc->flags > ALL_SYSTEM_FLAGS ||
        (desc->term_count && !desc->terms)) {
        return tn_fail(error, TN_INVALID,
                       "system \"%s\" needs a name with no space or ?, a `run`, and a known stage "
                       "and flags",
                       desc->name ? desc->name : "");
    }
    const System *twin = system_find(ecs, tn_hash(desc->name));
    if (twin) {
        return tn_fail(error, TN_INVALID,
                       "plugin \"%s\" has a system \"%s\" already; rename either",
                       tn_host_owner(ecs->host, twin->owner).name, desc->name);
    }
    return TN_OK;
}

static bool enlist(Ecs *ecs, System *system) {
    return ARRAY_RESERVE(ecs->systems, ecs->systems.count + 1) &&
           map_put_pointer(&ecs->newest_system_by_name, system->name_hash, system) &&
           ARRAY_PUSH(ecs->systems, system);
}

TnResult system_register(Ecs *ecs, TnOwner owner, const TnSystemDesc *desc, TnError *error) {
    TnSystemDesc given;
    TN_TRY(TN_DESCRIPTOR_READ(&given, desc, "a system's description", error));
    TN_TRY(check_desc(ecs, &given, error));
    System *system = calloc(1, sizeof *system);
    if (!system) {
        return tn_out_of_memory(error);
    }
    system->owner = owner;
    system->instance = tn_host_owner(ecs->host, owner).instance;
    system->name_hash = tn_hash(given.name);
    system->chained_to = given.flags & TN_SYSTEM_CHAINED ? last_of(ecs, owner) : NULL;
    TnResult result = copy_desc(ecs, system, &given, error);
    if (result == TN_OK && !enlist(ecs, system)) {
        result = tn_out_of_memory(error);
    }
    if (result != TN_OK) {
        system_free(system);
    }
    ecs->schedule_stale = true;
    return result;
}

static const char *term_problem(const System *system, const Term *term) {
    bool writes = term->access & TN_ACCESS_WRITE;
    bool simulates = is_simulation_stage(system->desc.stage);
    if (!simulates && writes && !term->type->presentation) {
        return "runs once a frame, so it may not write the simulation type \"%s\"; make it a fixed "
               "system, post a message to one, or describe the type as TN_PRESENTATION";
    }
    if (simulates && !writes && (term->access & TN_ACCESS_READ) && term->type->presentation) {
        return "is part of the simulation, so it may not read the presentation type \"%s\"; make "
               "it "
               "an update system";
    }
    if ((system->desc.flags & TN_SYSTEM_SPLIT) && writes && !term_is_column(term) &&
        term->type->role != TN_ROLE_MESSAGE) {
        return "is split over threads, so it may write \"%s\" in its own rows alone; use commands "
               "or messages, or drop TN_SYSTEM_SPLIT";
    }
    return NULL;
}

static TnResult resolve_term(Ecs *ecs, System *system, uint32_t index, TnError *error) {
    Term *term = &system->terms[index];
    term->type = type_find(ecs, term->id);
    const char *problem = term->type ? term_problem(system, term)
                                     : "uses \"%s\", which no plugin registers as a component, "
                                       "resource or message";
    if (problem) {
        tn_fail(error, TN_INVALID, problem, term->name);
        return tn_fail(error, TN_INVALID, "system \"%s\" %s", system->desc.name, error->message);
    }
    term->access = term_access(term->type, term->access);
    bool in_batch = term_is_column(term) || term->type->role == TN_ROLE_RESOURCE;
    system->term_types[index].id = term->id;
    system->term_access[index] = in_batch ? term->access : 0;
    system->matches_entities |= term_is_column(term);
    system->has_switches |= terms_have_switches(term, 1);
    system->uses_messages |= term->type->role == TN_ROLE_MESSAGE;
    return TN_OK;
}

static TnResult resolve_while(System *system, TnError *error) {
    const Type *type = system->terms[system->term_count - 1].type;
    const Layout *layout = type_coming_layout(type);
    for (uint32_t i = 0; type->role == TN_ROLE_RESOURCE && i < layout->desc.field_count; i++) {
        const TnField *field = &layout->fields[i];
        if (strcmp(field->name, system->desc.while_field) == 0 && !field->count && !field->flags &&
            (field->kind <= TN_KIND_U64 || field->kind == TN_KIND_ENUM)) {
            system->while_offset = field->offset;
            system->while_bytes = tn_field_item_bytes(field);
            return TN_OK;
        }
    }
    return tn_fail(
        error, TN_INVALID,
        "system \"%s\" waits on \"%s\" of \"%s\", which is not a bool, a whole number or "
        "an enum of a resource",
        system->desc.name, system->desc.while_field, layout->desc.name);
}

static TnResult fail_unknown_set(const Ecs *ecs, const System *system, TnError *error) {
    const char **names = calloc((size_t)ecs->sets.count + 1, sizeof *names);
    if (!names) {
        return tn_out_of_memory(error);
    }
    for (uint32_t i = 0; i < ecs->sets.count; i++) {
        names[i] = ecs->sets.items[i]->name;
    }
    Suggestion suggestion = suggest(system->desc.set, names, ecs->sets.count);
    free(names);
    return tn_fail(error, TN_INVALID, "system \"%s\" is in the unknown set \"%s\"; %s",
                   system->desc.name, system->desc.set, suggestion.text);
}

TnResult system_resolve(Ecs *ecs, System *system, TnError *error) {
    system->set = set_find(ecs, system->desc.set);
    if (!system->set) {
        return fail_unknown_set(ecs, system, error);
    }
    for (uint32_t i = 0; i < system->term_count; i++) {
        TN_TRY(resolve_term(ecs, system, i, error));
    }
    return system->has_while ? resolve_while(system, error) : TN_OK;
}

void system_make_ready(Ecs *ecs, System *system, bool ready) {
    void (*callback)(TnInstance *, void *) = ready ? system->desc.setup : system->desc.dispose;
    bool changes = system->is_set_up != ready;
    system->is_set_up = ready;
    if (changes && callback) {
        tn_host_enter(ecs->host, system->owner, system->desc.name);
        callback(system->instance, system->desc.data);
        tn_host_leave(ecs->host);
    }
}

void systems_follow_sets(Ecs *ecs) {
    for (uint32_t i = 0; ecs->ready && i < ecs->systems.count; i++) {
        System *system = ecs->systems.items[i];
        system_make_ready(ecs, system, system->scheduled && system->set->mode != TN_SET_DISPOSED);
    }
}

static void inherit(System *heir, const System *old) {
    heir->runs = old->runs;
    heir->nanoseconds = old->nanoseconds;
    if (is_simulation_stage(heir->desc.stage) != is_simulation_stage(old->desc.stage)) {
        return;
    }
    for (Term *term = heir->terms; term < heir->terms + heir->term_count; term++) {
        const Term *former = messages_reader(old, term->type);
        term->unread_to = former ? former->unread_to : 0;
    }
}

void systems_inherit(Ecs *ecs) {
    ARRAY_EACH(old, ecs->systems) {
        System *heir = is_replaced(ecs, (*old)->owner) ? system_find(ecs, (*old)->name_hash) : NULL;
        if (heir) {
            inherit(heir, *old);
        }
    }
}

void systems_drop(Ecs *ecs, TnOwner owner) {
    uint32_t count = ecs->systems.count;
    ecs->systems.count = 0;
    map_clear(&ecs->newest_system_by_name);
    for (uint32_t i = 0; i < count; i++) {
        System *system = ecs->systems.items[i];
        if (owner.id && system->owner.id != owner.id) {
            enlist(ecs, system); /* there was room for it before */
            continue;
        }
        if (system->scheduled) {
            schedule_free(&ecs->schedule);
            ecs->schedule_stale = true;
        }
        system_free(system);
    }
}
