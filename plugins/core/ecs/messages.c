#include "messages.h"

#include "types.h"

static bool add_run(Mail *mail, const Set *set, uint64_t tick, uint32_t count) {
    Run *last = ARRAY_LAST(mail->runs);
    Run run = {mail->next, tick, set, count};
    mail->next += count;
    if (last && last->set == set && last->tick == tick && last->first + last->count == run.first) {
        last->count += count;
        return true;
    }
    return ARRAY_PUSH(mail->runs, run);
}

/* The values may be messages of this very type, which growing would move. */
static bool append_safely(Store *store, uint32_t bytes, const char **values, uint32_t count) {
    uintptr_t offset = (uintptr_t)*values - (uintptr_t)store->data;
    bool inside = offset < (size_t)store->count * bytes;
    if (!store_reserve(store, bytes, (uint64_t)store->count + count)) {
        return false;
    }
    *values = inside ? store->data + offset : *values;
    return store_append(store, bytes, *values, count);
}

static void deliver(Ecs *ecs, Type *type, Run run, const char *values) {
    Mail *mail = &type->mail;
    bool delivered = append_safely(&mail->frame, type->bytes, &values, run.count);
    if (delivered && !type->presentation) {
        delivered = ARRAY_RESERVE(mail->runs, mail->runs.count + 1) &&
                    append_safely(&mail->tick, type->bytes, &values, run.count) &&
                    add_run(mail, run.set, run.tick, run.count);
    }
    if (!delivered) {
        fault_out_of_memory(ecs);
    }
}

void message_send(Ecs *ecs, const System *writer, Type *type, const void *values, uint32_t count) {
    if (count) {
        deliver(ecs, type, (Run){0, ecs->tick, writer ? writer->set : NULL, count}, values);
    }
}

void message_post(Ecs *ecs, const System *writer, Type *type, const void *value) {
    value = value ? value : type->layout->desc.defaults;
    if (type->presentation || in_simulation(ecs)) {
        message_send(ecs, writer, type, value, 1);
    } else if (type->layout->holds & PART_ON_HEAP) {
        fault(ecs, writer,
              "posts \"%s\" as input, but it holds a string or a list, which a recording cannot; "
              "use a TnName or a fixed array",
              type_name(type));
    } else if (ARRAY_RESERVE(ecs->input_order, ecs->input_order.count + 1) &&
               store_append(&type->mail.input, type->bytes, value, 1)) {
        ecs->input_order.items[ecs->input_order.count++] = type;
    } else {
        fault_out_of_memory(ecs);
    }
}

static uint32_t messages_before(const Mail *mail, uint64_t number) {
    uint32_t count = 0;
    ARRAY_EACH(run, mail->runs) {
        uint64_t passed = number > run->first ? number - run->first : 0;
        count += passed < run->count ? (uint32_t)passed : run->count;
    }
    return count;
}

static uint64_t frame_end(const Mail *mail) {
    return mail->frame_first + mail->frame.count;
}

static uint32_t frame_messages_before(const Mail *mail, uint64_t number) {
    return number > mail->frame_first ? (uint32_t)(number - mail->frame_first) : 0;
}

static const void *between(const Type *type, bool for_tick, uint64_t from, uint64_t to,
                           uint32_t *count) {
    const Mail *mail = &type->mail;
    uint32_t (*before)(const Mail *, uint64_t) = for_tick ? messages_before : frame_messages_before;
    uint32_t first = before(mail, from);
    *count = before(mail, to) - first;
    const Store *store = for_tick ? &mail->tick : &mail->frame;
    INVARIANT(*count == 0 || first + (uint64_t)*count <= store->count);
    return *count ? store->data + (size_t)first * type->bytes : NULL;
}

void messages_advance(const System *system, Term *term) {
    const Mail *mail = &term->type->mail;
    term->unread_from = term->unread_to;
    term->unread_to = is_simulation_stage(system->desc.stage) ? mail->next : frame_end(mail);
}

const void *messages_shown(const System *system, const Term *term, uint32_t *count) {
    return between(term->type, is_simulation_stage(system->desc.stage), term->unread_from,
                   term->unread_to, count);
}

const void *messages_recent(const Ecs *ecs, const Type *type, uint32_t *count) {
    const Mail *mail = &type->mail;
    return in_simulation(ecs) ? between(type, true, mail->tick_start, mail->next, count)
                              : between(type, false, mail->frame_start, frame_end(mail), count);
}

void messages_begin_frame(Ecs *ecs) {
    ARRAY_EACH(type, ecs->message_types) {
        Mail *mail = &(*type)->mail;
        uint32_t old = frame_messages_before(mail, mail->frame_start);
        if (old) {
            INVARIANT(old <= mail->frame.count);
            mail->frame.count -= old;
            mail->frame_first += old;
            memmove(mail->frame.data, mail->frame.data + (size_t)old * (*type)->bytes,
                    (size_t)mail->frame.count * (*type)->bytes);
        }
        mail->frame_start = mail->frame_closed;
        mail->withdrawn.count = 0;
    }
}

void messages_end_frame(Ecs *ecs) {
    ARRAY_EACH(type, ecs->message_types) {
        (*type)->mail.frame_closed = frame_end(&(*type)->mail);
    }
}

void messages_begin_tick(Ecs *ecs) {
    ARRAY_EACH(type, ecs->message_types) {
        Mail *mail = &(*type)->mail;
        mail->tick_start = mail->next;
        if (mail->input.count) {
            /* Dated a tick back, since every reader is still to come and it need last no longer. */
            deliver(ecs, *type, (Run){0, ecs->tick - 1, NULL, mail->input.count}, mail->input.data);
            mail->input.count = 0;
        }
    }
    ecs->input_order.count = 0;
}

static void expire(const Ecs *ecs, Type *type) {
    Mail *mail = &type->mail;
    uint32_t kept_runs = 0;
    size_t from = 0;
    mail->tick.count = 0;
    ARRAY_EACH(run, mail->runs) {
        size_t bytes = (size_t)run->count * type->bytes;
        if (run->tick >= ecs->tick || (run->set && run->set->mode == TN_SET_PAUSED)) {
            memmove(mail->tick.data + (size_t)mail->tick.count * type->bytes,
                    mail->tick.data + from, bytes);
            mail->tick.count += run->count;
            mail->runs.items[kept_runs++] = *run;
        }
        from += bytes;
    }
    mail->runs.count = kept_runs;
}

void messages_end_tick(Ecs *ecs) {
    ARRAY_EACH(type, ecs->message_types) {
        if ((*type)->mail.runs.count) {
            expire(ecs, *type);
        }
    }
}

void messages_each_input(Ecs *ecs, TnInputVisitor visit, void *data) {
    ARRAY_EACH(type, ecs->input_order) {
        (*type)->mail.input_visited = 0;
    }
    ARRAY_EACH(type, ecs->input_order) {
        Mail *mail = &(*type)->mail;
        INVARIANT(mail->input_visited < mail->input.count);
        char *message = mail->input.data + (size_t)mail->input_visited++ * (*type)->bytes;
        layout_clear_padding((*type)->layout, message, (*type)->bytes);
        visit(data, &(*type)->layout->desc, message);
    }
}

void messages_clear_input(Ecs *ecs) {
    ARRAY_EACH(type, ecs->input_order) {
        (*type)->mail.input.count = 0;
    }
    ecs->input_order.count = 0;
}

Term *messages_reader(const System *system, const Type *type) {
    for (uint32_t i = 0; i < system->term_count; i++) {
        if (system->terms[i].type == type && term_receives(&system->terms[i])) {
            return &system->terms[i];
        }
    }
    return NULL;
}

static void link_reader(const System *system) {
    for (Term *term = system->terms; term < system->terms + system->term_count; term++) {
        if (term_receives(term) && messages_reader(system, term->type) == term) {
            term->next_reader = term->type->first_reader;
            term->type->first_reader = term;
        }
    }
}

void messages_link_readers(Ecs *ecs) {
    ARRAY_EACH(type, ecs->message_types) {
        (*type)->first_reader = NULL;
    }
    for (uint32_t i = ecs->systems.count; i-- > 0;) {
        const System *system = ecs->systems.items[i];
        if (system->uses_messages && is_simulation_stage(system->desc.stage)) {
            link_reader(system);
        }
    }
}

uint32_t messages_seen(const Term *reader) {
    return messages_before(&reader->type->mail, reader->unread_to);
}
