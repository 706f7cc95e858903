#include "commands.h"

#include "entities.h"
#include "messages.h"
#include "provisional.h"
#include "types.h"

/* Hooks that answer each other's commands for this many rounds will never stop. */
enum { MOST_HOOK_ROUNDS = 100000 };

/* A value follows it. After a spawn come its TnValues, and then the value of each that has one. */
typedef struct Command {
    uint32_t words; /* of the whole command */
    uint32_t verb;
    TnEntity entity;
    union {
        Type *type;
        uint64_t value_count;
    };
} Command;

enum { COMMAND_WORDS = sizeof(Command) / sizeof(uint64_t) };

static uint32_t words_for(size_t bytes) {
    return (uint32_t)((bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t));
}

static inline Command *append(View *view, Verb verb, TnEntity entity, uint32_t value_words) {
    INVARIANT(view->deferring > 0);
    uint32_t words = COMMAND_WORDS + value_words;
    if (!ARRAY_RESERVE(view->commands, (uint64_t)view->commands.count + words)) {
        fault_out_of_memory(view->ecs);
        return NULL;
    }
    Command *command = (Command *)(view->commands.items + view->commands.count);
    view->commands.count += words;
    command->words = words;
    command->verb = verb;
    command->entity = entity;
    return command;
}

void command_defer(View *view, Verb verb, TnEntity entity, Type *type, const void *value) {
    uint32_t bytes = value ? type->bytes : 0;
    Command *command = append(view, verb, entity, words_for(bytes));
    if (command) {
        command->type = type;
        copy_value(command + 1, value, bytes);
    }
}

/* Only the main thread uses the main view, so its ids can be real from the start. */
static TnEntity id_for_spawn(View *view, uint32_t space) {
    if (view->is_main) {
        await_the_wave(view->ecs);
        return reserve_entity(view->ecs, space);
    }
    TnEntity entity = {view->next_provisional | (space ? PRESENTATION_MARK : 0)};
    /* No world has room for more, and the count would run into the lane's bits. */
    if (view->spawned.count == MOST_ROWS || !ARRAY_PUSH(view->spawned, entity)) {
        fault_out_of_memory(view->ecs);
        return (TnEntity){0};
    }
    view->next_provisional++;
    return entity;
}

TnEntity command_spawn(View *view, const TnValue *values, uint32_t count, uint32_t space) {
    uint32_t words = words_for(count * sizeof *values);
    for (uint32_t i = 0; i < count; i++) {
        const Type *type = component_type(view->ecs, view->system, values[i].type);
        if (!type) {
            return (TnEntity){0};
        }
        words += values[i].bytes ? words_for(type->bytes) : 0;
    }
    TnEntity entity = id_for_spawn(view, space);
    Command *command = entity.id ? append(view, SPAWN, entity, words) : NULL;
    if (!command) {
        return (TnEntity){0};
    }
    command->value_count = count;
    TnValue *copies = (TnValue *)(command + 1);
    uint64_t *next = (uint64_t *)(copies + count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bytes = values[i].bytes ? type_find(view->ecs, values[i].type.id)->bytes : 0;
        copies[i] = values[i];
        copy_value(next, values[i].bytes, bytes);
        next += words_for(bytes);
    }
    return command->entity;
}

static inline void rewrite_value(Ecs *ecs, const Type *type, void *value) {
    if (ecs->underway.has_real_ids && value && (type->layout->holds & PART_ENTITY)) {
        Rewriting rewriting = {ecs, type};
        Walk walk = provisional_rewriting(&rewriting);
        walk_values(&walk, type->layout, value, 1);
    }
}

static void apply_spawn(Ecs *ecs, Command *command, TnEntity entity) {
    TnValue *values = (TnValue *)(command + 1);
    uint64_t *next = (uint64_t *)(values + command->value_count);
    for (uint32_t i = 0; i < command->value_count; i++) {
        if (values[i].bytes) {
            const Type *type = type_find(ecs, values[i].type.id);
            rewrite_value(ecs, type, next);
            values[i].bytes = next;
            next += words_for(type->bytes);
        }
    }
    INVARIANT(next == (uint64_t *)command + command->words);
    entity_spawn(ecs, entity, values, (uint32_t)command->value_count);
}

static inline void apply(Ecs *ecs, Command *command) {
    INVARIANT(command->words >= COMMAND_WORDS && command->verb <= POST);
    INVARIANT(!ecs->wave.id);
    TnEntity entity = command->entity;
    void *value = command->words > COMMAND_WORDS ? command + 1 : NULL;
    if (is_provisional(entity) && ecs->underway.has_real_ids) {
        entity = provisional_resolve(ecs, entity);
    }
    switch ((Verb)command->verb) {
    case SPAWN:
        apply_spawn(ecs, command, entity);
        break;
    case DESPAWN:
        entity_despawn(ecs, entity);
        break;
    case SET:
        rewrite_value(ecs, command->type, value);
        entity_set(ecs, entity, command->type, value);
        break;
    case REMOVE:
        entity_remove(ecs, entity, command->type);
        break;
    case POST:
        rewrite_value(ecs, command->type, value);
        message_post(ecs, ecs->applying ? ecs->applying : ecs->main.system, command->type, value);
        break;
    }
}

void commands_apply_main(Ecs *ecs) {
    View *view = &ecs->main;
    INVARIANT(!view->deferring && !view->open_queries);
    view->deferring++;
    for (uint32_t round = 0; view->commands.count; round++) {
        /* Hooks add commands, which must not move those being applied. */
        uint64_t *words = view->commands.items;
        uint32_t count = round < MOST_HOOK_ROUNDS ? view->commands.count : 0;
        uint32_t capacity = view->commands.capacity;
        view->commands.items = ecs->spare_commands.items;
        view->commands.capacity = ecs->spare_commands.capacity;
        view->commands.count = 0;
        if (count == 0) {
            fault(ecs, view->system, "set off add and remove hooks that never settle");
        }
        /* In a full world, each hook that is still to run would only ask for more. */
        for (uint32_t at = 0; at < count && !ecs->full; at += ((Command *)(words + at))->words) {
            apply(ecs, (Command *)(words + at));
        }
        ecs->spare_commands.items = words;
        ecs->spare_commands.capacity = capacity;
    }
    view->deferring--;
}

/* Returns whether there were any. */
static bool make_ids_real(Ecs *ecs, const Group *group) {
    bool any = false;
    ARRAY_EACH(system, group->systems) {
        for (uint32_t lane = 0; lane < (*system)->lane_count; lane++) {
            ARRAY_EACH(entity, (*system)->lanes.items[lane]->spawned) {
                *entity = reserve_entity(ecs, entity_space(*entity));
                any = true;
            }
        }
    }
    return any;
}

static void rewrite_what_was_written(Ecs *ecs, const Group *group) {
    ecs->sync_points++;
    ARRAY_EACH(each, group->systems) {
        const System *system = *each;
        for (uint32_t i = 0; system->lane_count && i < system->term_count; i++) {
            Type *type = system->terms[i].type;
            if ((system->terms[i].access & TN_ACCESS_WRITE) &&
                type->rewritten_at != ecs->sync_points) {
                type->rewritten_at = ecs->sync_points;
                Rewriting rewriting = {ecs, type};
                type_walk(type, provisional_rewriting(&rewriting));
            }
        }
    }
}

static void apply_lane(Ecs *ecs, View *lane) {
    uint64_t *words = lane->commands.items;
    for (uint32_t at = 0; at < lane->commands.count; at += ((Command *)(words + at))->words) {
        apply(ecs, (Command *)(words + at));
        commands_flush(ecs);
    }
    lane->commands.count = 0;
}

void commands_sync(Ecs *ecs) {
    const Group *group = ecs->underway.group;
    ecs->underway.has_real_ids = make_ids_real(ecs, group);
    if (ecs->underway.has_real_ids) {
        rewrite_what_was_written(ecs, group);
    }
    ARRAY_EACH(system, group->systems) {
        ecs->applying = *system;
        for (uint32_t lane = 0; lane < (*system)->lane_count; lane++) {
            apply_lane(ecs, (*system)->lanes.items[lane]);
        }
        show_step(ecs, *system);
    }
    ecs->applying = NULL;
    ecs->underway.has_real_ids = false;
    ARRAY_EACH(system, group->systems) {
        for (uint32_t lane = 0; lane < (*system)->lane_count; lane++) {
            (*system)->lanes.items[lane]->spawned.count = 0;
        }
    }
}
