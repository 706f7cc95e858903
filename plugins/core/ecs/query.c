#include "query.h"

#include "commands.h"
#include "switches.h"
#include "table_list.h"
#include "tables.h"
#include "types.h"
#include "view.h"

enum { MOST_QUERY_TERMS = 32 };

struct Query {
    TnBatch batch;
    const TableList *candidates;
    const Table *switched; /* the table whose runs are being shown, if any */
    uint32_t next_table, next_row;
    bool simulation_only, has_switches;
    bool is_empty; /* no table can match, so the batch and the candidates are not set */
    Term terms[MOST_QUERY_TERMS];
    TnTypeId term_types[MOST_QUERY_TERMS];
    uint32_t term_access[MOST_QUERY_TERMS];
    void *term_data[MOST_QUERY_TERMS];
};

bool term_is_valid(const TnTerm *term) {
    return term->type && term->type->name && term->access < TN_ACCESS_ANY * 2 && !term->reserved;
}

uint32_t term_access(const Type *type, uint32_t declared) {
    bool is_message = type && type->role == TN_ROLE_MESSAGE;
    bool reads = (declared & TN_ACCESS_WRITE) || (type && type->switchable);
    return reads && !is_message ? declared | TN_ACCESS_READ : declared;
}

static bool term_is_needed(const Term *term) {
    return term_is_column(term) && !(term->access & (TN_ACCESS_OPTIONAL | TN_ACCESS_EXCLUDE));
}

const TableList *terms_candidates(Ecs *ecs, const Term *terms, uint32_t count) {
    Type *rarest = NULL;
    for (const Term *term = terms; term < terms + count; term++) {
        bool is_needed = term->type && term_is_needed(term);
        if (is_needed && (!rarest || term->type->tables.count < rarest->tables.count)) {
            rarest = term->type;
        }
    }
    return tables_with(ecs, rarest);
}

bool terms_match(const Term *terms, uint32_t count, const Table *table) {
    for (const Term *term = terms; term < terms + count; term++) {
        if (term_is_column(term) && !(term->access & TN_ACCESS_OPTIONAL)) {
            bool has = term->type && term->type->places[table->index].base;
            bool excludes = term->access & TN_ACCESS_EXCLUDE;
            if (has == excludes && !(has && term->type->switchable)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_term(View *view, Query *query, const TnTerm *given) {
    uint64_t id = tn_hash(given->type->name);
    Type *type = type_find(view->ecs, id);
    uint32_t access = term_access(type, given->access) & ~(uint32_t)TN_ACCESS_ANY;
    if (type && given->type->role != TN_ROLE_OPAQUE && given->type->bytes != type->bytes) {
        fault(view->ecs, view->system, "queries \"%s\" with another layout than the registered one",
              given->type->name);
        return false;
    }
    if (type && (access & TN_ACCESS_READ)) {
        view_check_access(view, type, access & TN_ACCESS_WRITE ? TN_ACCESS_WRITE : TN_ACCESS_READ,
                          true);
    }
    uint32_t at = query->batch.term_count++;
    query->terms[at] = (Term){.id = id, .type = type, .access = access};
    query->term_types[at].id = id;
    query->term_access[at] = access;
    return true;
}

static Query *take_query(View *view) {
    if (view->open_queries == view->queries.count) {
        Query *query = malloc(sizeof *query);
        if (!query || !ARRAY_PUSH(view->queries, query)) {
            free(query);
            fault_out_of_memory(view->ecs);
            return NULL;
        }
    }
    return view->queries.items[view->open_queries];
}

static bool read_term(TnTerm *term, const TnTerm *terms, uint32_t stride, uint32_t index) {
    if (terms && stride == sizeof *term) {
        *term = terms[index];
        return true;
    }
    return TN_DESCRIPTOR_READ_AT(term, terms, stride, index, "a term", NULL) == TN_OK;
}

/* Whether a term needs a component that no entity has. */
static bool rules_out_all(const Term *term) {
    return term_is_needed(term) && (!term->type || term->type->tables.count == 0);
}

/* Plugins query in each frame for much that a game does not use. Once a term rules out every
 * entity, the rest matter only if their access may be a fault. */
static bool add_terms(View *view, Query *query, const TnTerm *terms, uint32_t count,
                      uint32_t stride) {
    for (uint32_t i = 0; i < count; i++) {
        TnTerm term;
        if (!read_term(&term, terms, stride, i) || !term_is_valid(&term) || i == MOST_QUERY_TERMS) {
            fault(view->ecs, view->system, "opens a query with a bad term, or more than %d",
                  MOST_QUERY_TERMS);
            return false;
        }
        if (query->is_empty && view->is_main && !(term.access & TN_ACCESS_WRITE)) {
            continue;
        }
        if (!add_term(view, query, &term)) {
            return false;
        }
        query->is_empty |= rules_out_all(&query->terms[query->batch.term_count - 1]);
    }
    return true;
}

static void find_candidates(const View *view, Query *query) {
    uint32_t count = query->batch.term_count;
    query->batch = view_batch(view);
    query->batch.term_count = count;
    query->batch.term_types = query->term_types;
    query->batch.term_access = query->term_access;
    query->batch.term_data = query->term_data;
    query->next_table = 0;
    query->switched = NULL;
    query->simulation_only = in_simulation(view->ecs);
    query->has_switches = terms_have_switches(query->terms, count);
    /* A lane may be on any thread, so there must be nothing left for it to sort. */
    INVARIANT(view->is_main || table_list_is_sorted(&view->ecs->ordered));
    query->candidates = terms_candidates(view->ecs, query->terms, count);
}

TnQuery query_open(View *view, const TnTerm *terms, uint32_t count, uint32_t stride) {
    Query *query = take_query(view);
    if (!query) {
        return (TnQuery){0};
    }
    query->is_empty = false;
    query->batch.term_count = 0;
    if (!add_terms(view, query, terms, count, stride)) {
        return (TnQuery){0};
    }
    if (!query->is_empty) {
        find_candidates(view, query);
    }
    view->deferring++;
    return (TnQuery){++view->open_queries};
}

static const Table *next_table(Query *query) {
    while (query->next_table < query->candidates->count) {
        const Table *table = query->candidates->items[query->next_table++];
        if (table->count && !(query->simulation_only && table->space == PRESENTATION) &&
            terms_match(query->terms, query->batch.term_count, table)) {
            return table;
        }
    }
    return NULL;
}

static const TnBatch *next_run(Query *query) {
    while (!query->switched ||
           !switches_show_run(&query->batch, query->term_data, query->terms, query->switched,
                              &query->next_row, query->switched->count)) {
        query->switched = next_table(query);
        query->next_row = 0;
        if (!query->switched) {
            return NULL;
        }
    }
    return &query->batch;
}

const TnBatch *query_next(View *view, TnQuery handle) {
    Query *query = handle.id - 1 < view->open_queries ? view->queries.items[handle.id - 1] : NULL;
    if (!query || query->is_empty) {
        return NULL;
    }
    if (query->has_switches) {
        return next_run(query);
    }
    const Table *table = next_table(query);
    if (!table) {
        return NULL;
    }
    batch_show(&query->batch, query->term_data, query->terms, table, 0, table->count);
    return &query->batch;
}

void query_close(View *view, TnQuery handle) {
    while (handle.id && view->open_queries >= handle.id) {
        INVARIANT(view->deferring > 0);
        view->open_queries--;
        view->deferring--;
    }
    if (view->is_main) {
        commands_flush(view->ecs);
    }
}

void queries_free(View *view) {
    ARRAY_EACH(query, view->queries) {
        free(*query);
    }
    ARRAY_FREE(view->queries);
}
