#include "types.h"

#include "forgotten.h"
#include "migrate.h"
#include "names.h"
#include "tables.h"

bool store_reserve(Store *store, uint32_t bytes, uint64_t count) {
    if (count > store->capacity) {
        store->data = array_grow_(store->data, &store->capacity, count, bytes ? bytes : 1);
    }
    return count <= store->capacity;
}

bool store_append(Store *store, uint32_t bytes, const void *values, uint32_t count) {
    if (!store_reserve(store, bytes, (uint64_t)store->count + count)) {
        return false;
    }
    if (count && bytes) {
        memcpy(store->data + (size_t)store->count * bytes, values, (size_t)count * bytes);
    }
    store->count += count;
    return true;
}

void type_each_store(Type *type, StoreVisitor visit, void *data) {
    Store *stores[] = {&type->resource, &type->mail.input, &type->mail.tick, &type->mail.frame,
                       &type->mail.withdrawn};
    for (uint32_t i = 0; i < TN_COUNT(stores); i++) {
        if (stores[i]->capacity) {
            visit(data, type, &stores[i]->data, stores[i]->count, stores[i]->capacity);
        }
    }
    for (uint32_t i = 0; i < type->tables.count; i++) {
        Table *table = type->tables.items[i];
        for (uint32_t column = 0; column < table->column_count; column++) {
            if (table->columns[column].type == type) {
                visit(data, type, &table->columns[column].data, table->count, table->capacity);
            }
        }
    }
}

static void walk_store(void *walk, Type *type, char **values, uint32_t count, uint32_t capacity) {
    (void)capacity;
    walk_values(walk, type->layout, *values, count);
}

void type_walk(Type *type, Walk walk) {
    if (type->layout->holds & walk.kinds) {
        type_each_store(type, walk_store, &walk);
    }
}

static void take_layout(Type *type, Layout *layout) {
    type->layout = layout;
    type->id = layout->id;
    type->bytes = layout->desc.bytes;
    type->role = layout->desc.role;
    type->presentation = layout->desc.flags & TN_PRESENTATION;
    type->switchable = layout->desc.flags & TN_SWITCHABLE;
}

Type *type_adopt(Ecs *ecs, Layout *layout) {
    Type *type = calloc(1, sizeof *type);
    Place *places = calloc(ecs->place_count, sizeof *places);
    if (!type || !places || !ARRAY_RESERVE(ecs->types, ecs->types.count + 1) ||
        !ARRAY_RESERVE(ecs->message_types, ecs->message_types.count + 1) ||
        !map_put_pointer(&ecs->type_by_id, layout->id, type)) {
        free(type);
        free(places);
        return NULL;
    }
    type->places = places;
    take_layout(type, layout);
    ecs->types.items[ecs->types.count++] = type;
    if (type->role == TN_ROLE_MESSAGE) {
        ecs->message_types.items[ecs->message_types.count++] = type;
    }
    return type;
}

bool is_replaced(const Ecs *ecs, TnOwner owner) {
    ARRAY_EACH(replaced, ecs->replaced) {
        if (replaced->id == owner.id) {
            return true;
        }
    }
    return false;
}

/* An owner whose code will go on using the type's layout; null if there is none. */
static TnOwner holder_of(const Ecs *ecs, const Type *type) {
    ARRAY_EACH(owner, type->owners) {
        if (!is_replaced(ecs, *owner)) {
            return *owner;
        }
    }
    return (TnOwner){0};
}

static Type *find_by_any_name(const Ecs *ecs, const Layout *layout) {
    Type *type = type_find(ecs, layout->id);
    const char *names = layout->desc.former_names;
    const char *name = NULL;
    for (size_t length = next_name(&names, &name); length && !type;
         length = next_name(&names, &name)) {
        Type *former = type_find(ecs, hash_text(name, length));
        type = former && !former->staged && !holder_of(ecs, former).id ? former : NULL;
    }
    return type;
}

static TnResult check_agreement(const Ecs *ecs, const Type *type, TnOwner owner,
                                const Layout *layout, TnError *error) {
    const Layout *known = type_coming_layout(type);
    TnOwner holder = holder_of(ecs, type);
    bool same_role =
        known->desc.role == layout->desc.role && known->desc.flags == layout->desc.flags;
    if (known->id == layout->id && strcmp(known->desc.name, layout->desc.name) != 0) {
        return tn_fail(error, TN_INVALID, "the types \"%s\" and \"%s\" have one id; rename either",
                       known->desc.name, layout->desc.name);
    }
    bool alike = same_role && (layout_covers(known, layout) || layout_covers(layout, known));
    if (holder.id && (!alike || known->id != layout->id)) {
        return tn_fail(error, TN_INVALID,
                       "plugin \"%s\" describes type \"%s\" with another layout than plugin \"%s\" "
                       "uses; build both from the same header",
                       tn_host_owner(ecs->host, owner).name, layout->desc.name,
                       tn_host_owner(ecs->host, holder).name);
    }
    if (!same_role) {
        return tn_fail(error, TN_INVALID,
                       "type \"%s\" cannot change its role, or whether it is presentation or "
                       "switchable, while the game runs; rename it or start again",
                       layout->desc.name);
    }
    return TN_OK;
}

/* Takes the layout. Outside a reload, the type's data is converted at once. */
static TnResult stage(Ecs *ecs, Type *type, Layout *layout, TnError *error) {
    type->staged = layout;
    bool mapped = map_put_pointer(&ecs->type_by_id, layout->id, type);
    if (ecs->replaced.count) {
        return mapped ? TN_OK : tn_out_of_memory(error);
    }
    TnResult result = mapped ? types_convert(ecs, error) : tn_out_of_memory(error);
    if (result == TN_OK) {
        types_commit(ecs);
    } else {
        types_abort(ecs);
    }
    return result;
}

/* Takes the layout, and finds or makes its type. */
static TnResult settle(Ecs *ecs, TnOwner owner, Layout *layout, Type **type, TnError *error) {
    TnResult result = TN_OK;
    *type = find_by_any_name(ecs, layout);
    if (!*type) {
        *type = type_adopt(ecs, layout);
        if (*type) {
            return TN_OK;
        }
        result = tn_out_of_memory(error);
    } else {
        result = check_agreement(ecs, *type, owner, layout, error);
        if (result == TN_OK && !(*type)->staged &&
            (!holder_of(ecs, *type).id || !layout_covers((*type)->layout, layout))) {
            return stage(ecs, *type, layout, error);
        }
    }
    layout_free(layout);
    return result;
}

static bool give_resource_a_value(const Ecs *ecs, Type *type) {
    if (type->role != TN_ROLE_RESOURCE || type->resource.count) {
        return true;
    }
    type->on_trial = ecs->replaced.count != 0;
    return store_append(&type->resource, type->bytes, type->layout->desc.defaults, 1);
}

/* A former name counts, since scenes may still use it. */
static TnResult check_names(const Ecs *ecs, TnOwner owner, const TnTypeDesc *desc, TnError *error) {
    const char *plugin = tn_host_owner(ecs->host, owner).name;
    const char *names = desc->former_names;
    const char *name = desc->name;
    for (size_t length = strlen(name); length; length = next_name(&names, &name)) {
        TN_TRY(name_check(name, length, plugin, error));
    }
    return TN_OK;
}

TnResult type_register(Ecs *ecs, TnOwner owner, const TnTypeDesc *desc, TnError *error) {
    Layout *layout;
    Type *type;
    if (desc && desc->size && desc->role == TN_ROLE_OPAQUE) {
        return TN_OK;
    }
    TN_TRY(layout_create(desc, &layout, error));
    bool is_part = layout->desc.role < TN_ROLE_COMPONENT;
    TnResult result = is_part ? TN_OK : check_names(ecs, owner, &layout->desc, error);
    if (result == TN_OK) {
        result = warn_of_forgotten_members(ecs, desc, layout, error);
    }
    if (is_part || result != TN_OK) {
        layout_free(layout);
        return result;
    }
    TN_TRY(settle(ecs, owner, layout, &type, error));
    ARRAY_EACH(known, type->owners) {
        if (known->id == owner.id) {
            return TN_OK;
        }
    }
    return give_resource_a_value(ecs, type) && ARRAY_PUSH(type->owners, owner)
               ? TN_OK
               : tn_out_of_memory(error);
}

static TnResult insert_hook(Hooks *hooks, Hook hook, TnError *error) {
    if (!ARRAY_PUSH(*hooks, hook)) {
        return tn_out_of_memory(error);
    }
    Hook *at = &hooks->items[hooks->count - 1];
    for (; at > hooks->items && at[-1].order > hook.order; at--) {
        at[0] = at[-1];
    }
    *at = hook;
    return TN_OK;
}

static Type *registered_component(const Ecs *ecs, const TnTypeDesc *desc) {
    Type *type = desc->name ? type_find(ecs, tn_hash(desc->name)) : NULL;
    return type && type->role == TN_ROLE_COMPONENT ? type : NULL;
}

TnResult type_add_hook(Ecs *ecs, Hook hook, const TnTypeDesc *desc, TnError *error) {
    TN_TRY(type_register(ecs, hook.owner, desc, error));
    Type *type = registered_component(ecs, desc);
    if (!type || !hook.run || (hook.when != TN_ON_ADD && hook.when != TN_ON_REMOVE)) {
        return tn_fail(error, TN_INVALID,
                       "a hook needs a registered component, a function, and TN_ON_ADD or "
                       "TN_ON_REMOVE");
    }
    ecs->last_spawn.table = NULL;
    return insert_hook(&type->hooks, hook, error);
}

TnResult type_add_check(Ecs *ecs, Hook hook, const TnTypeDesc *desc, TnError *error) {
    TN_TRY(type_register(ecs, hook.owner, desc, error));
    Type *type = registered_component(ecs, desc);
    if (!type || !hook.check) {
        return tn_fail(error, TN_INVALID, "a check needs a registered component and a function");
    }
    return insert_hook(&type->checks, hook, error);
}

typedef struct Conversion {
    Ecs *ecs;
    bool out_of_memory;
} Conversion;

static void convert_store(void *data, Type *type, char **values, uint32_t count,
                          uint32_t capacity) {
    Conversion *conversion = data;
    Ecs *ecs = conversion->ecs;
    char *converted = migrate(&ecs->heap, type->staged, type->layout, *values, count, capacity,
                              &(Growth){.most = UINT64_MAX});
    if (!converted || !ARRAY_PUSH(ecs->converted, (Converted){values, converted})) {
        free(converted);
        conversion->out_of_memory = true;
    }
}

TnResult types_convert(Ecs *ecs, TnError *error) {
    Conversion conversion = {ecs, false};
    ecs->heap.pass++;
    ARRAY_EACH(each, ecs->types) {
        Type *type = *each;
        if (type->staged && type->staged->shape != type->layout->shape) {
            migrate_warn(ecs->host, type->staged, type->layout);
            type_each_store(type, convert_store, &conversion);
        }
    }
    return conversion.out_of_memory ? tn_out_of_memory(error) : TN_OK;
}

void types_commit(Ecs *ecs) {
    ARRAY_EACH(converted, ecs->converted) {
        free(*converted->target);
        *converted->target = converted->data;
    }
    ARRAY_FREE(ecs->converted);
    ARRAY_EACH(each, ecs->types) {
        Type *type = *each;
        type->on_trial = false;
        if (!type->staged) {
            continue;
        }
        if (type->staged->id != type->id) {
            map_remove(&ecs->type_by_id, type->id);
        }
        layout_free(type->layout);
        take_layout(type, type->staged);
        type->staged = NULL;
    }
    tables_refresh(ecs);
}

void types_abort(Ecs *ecs) {
    ARRAY_EACH(converted, ecs->converted) {
        free(converted->data);
    }
    ARRAY_FREE(ecs->converted);
    ARRAY_EACH(each, ecs->types) {
        Type *type = *each;
        if (type->staged && type->staged->id != type->id) {
            map_remove(&ecs->type_by_id, type->staged->id);
        }
        layout_free(type->staged);
        type->staged = NULL;
        type->resource.count = type->on_trial ? 0 : type->resource.count;
        type->on_trial = false;
    }
}

static void drop_hooks(Hooks *hooks, TnOwner owner) {
    for (uint32_t i = hooks->count; i-- > 0;) {
        if (hooks->items[i].owner.id == owner.id) {
            ARRAY_REMOVE(*hooks, i);
        }
    }
}

void types_drop(Ecs *ecs, TnOwner owner) {
    ARRAY_EACH(each, ecs->types) {
        Type *type = *each;
        drop_hooks(&type->hooks, owner);
        drop_hooks(&type->checks, owner);
        for (uint32_t i = type->owners.count; i-- > 0;) {
            if (type->owners.items[i].id == owner.id) {
                ARRAY_REMOVE(type->owners, i);
            }
        }
    }
}

void types_free(Ecs *ecs) {
    ARRAY_EACH(each, ecs->types) {
        Type *type = *each;
        layout_free(type->layout);
        ARRAY_FREE(type->owners);
        ARRAY_FREE(type->hooks);
        ARRAY_FREE(type->checks);
        ARRAY_FREE(type->tables);
        ARRAY_FREE(type->mail.runs);
        free(type->resource.data);
        free(type->mail.input.data);
        free(type->mail.tick.data);
        free(type->mail.frame.data);
        free(type->mail.withdrawn.data);
        free(type->places);
        free(type);
    }
    ARRAY_FREE(ecs->types);
    ARRAY_FREE(ecs->message_types);
    ARRAY_FREE(ecs->input_order);
    map_free(&ecs->type_by_id);
    map_free(&ecs->forgotten_members);
}
