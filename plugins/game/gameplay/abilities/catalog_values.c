/* The values that a catalog is made of: numbers, times, names, tags and amounts. */
#include "catalog_reader.h"

#include <float.h>
#include <math.h>
#include <tenon/time.h>

enum { LARGEST_COUNT = 1000000000 };

uint64_t ticks_of(const TnHost *host, double seconds) {
    if (seconds == INFINITY) {
        return NEVER;
    }
    double ticks = ceil(fmin(seconds, LONGEST_SECONDS) * tn_time(host)->tick_rate - SLACK);
    return ticks > 0 ? (uint64_t)ticks : 0;
}

void *reader_allocate(const Reader *reader, size_t count, size_t bytes) {
    void *block = calloc(count + 1, bytes);
    if (!block || !ARRAY_PUSH(reader->catalog->blocks, block)) {
        free(block);
        tn_out_of_memory(reader->error);
        return NULL;
    }
    return block;
}

void reader_mix(const Reader *reader, uint64_t value) {
    uint64_t mixed = (reader->catalog->version ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    reader->catalog->version = (mixed ^ (mixed >> 29)) + 1;
}

void reader_extend(const Reader *reader, const char *what) {
    reader->catalog->extended = true;
    reader_mix(reader, tn_hash(what));
}

static bool is_formula(const Reader *reader, const TnYaml *node) {
    double number = 0;
    return tn_yaml_kind(reader->host, node) == TN_YAML_SCALAR &&
           tn_yaml_get_number(reader->host, node, -DBL_MAX, DBL_MAX, &number, NULL) != TN_OK;
}

TnResult read_number(const Reader *reader, const TnYaml *node, double *value) {
    TN_TRY(tn_yaml_get_number(reader->host, node, -LARGEST_AMOUNT, LARGEST_AMOUNT, value,
                              reader->error));
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    reader_mix(reader, bits);
    return TN_OK;
}

TnResult read_value(const Reader *reader, const TnYaml *node, Sight sight, Number *value) {
    if (sight == SEES_NOTHING || !is_formula(reader, node)) {
        return read_number(reader, node, &value->constant);
    }
    value->constant = 0;
    return read_formula(reader, node, sight, &value->formula);
}

TnResult read_size(const Reader *reader, const TnYaml *node, Number *value) {
    TN_TRY(read_value(reader, node, SEES_ALL, value));
    if (value->constant < 0) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "this cannot be negative, and it is %s",
                            tn_yaml_text(reader->host, node));
    }
    return TN_OK;
}

TnResult read_flag(const Reader *reader, const TnYaml *node, bool *flag) {
    TN_TRY(tn_yaml_get_bool(reader->host, node, flag, reader->error));
    reader_mix(reader, *flag);
    return TN_OK;
}

TnResult read_count(const Reader *reader, const TnYaml *node, const char *what, uint32_t *count) {
    int64_t value = *count;
    if (tn_yaml_get_int(reader->host, node, INT64_MIN, 0, &value, NULL) == TN_OK && value < 1) {
        return tn_yaml_fail(reader->host, node, reader->error, "%s must be at least 1, not %s",
                            what, tn_yaml_text(reader->host, node));
    }
    TN_TRY(tn_yaml_get_int(reader->host, node, 1, LARGEST_COUNT, &value, reader->error));
    *count = (uint32_t)value;
    reader_mix(reader, *count);
    return TN_OK;
}

TnResult read_ticks(const Reader *reader, const TnYaml *node, uint64_t least, uint64_t *ticks) {
    double seconds = 0;
    if (tn_yaml_get_number(reader->host, node, -1e308, 0, &seconds, NULL) == TN_OK && seconds < 0) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "a time cannot be negative, and this is %s seconds",
                            tn_yaml_text(reader->host, node));
    }
    if (node) {
        TN_TRY(tn_yaml_get_number(reader->host, node, 0, LONGEST_SECONDS, &seconds, reader->error));
        *ticks = ticks_of(reader->host, seconds);
        *ticks = *ticks < least ? least : *ticks;
    }
    reader_mix(reader, *ticks);
    return TN_OK;
}

TnResult read_time(const Reader *reader, const TnYaml *node, uint64_t least, uint64_t *ticks,
                   Number *seconds) {
    if (is_formula(reader, node)) {
        *ticks = 1;
        return read_value(reader, node, SEES_ALL, seconds);
    }
    TN_TRY(read_ticks(reader, node, least, ticks));
    return tn_yaml_get_number(reader->host, node, 0, LONGEST_SECONDS, &seconds->constant,
                              reader->error);
}

TnResult read_keyword(const Reader *reader, const TnYaml *node, const char *const *known,
                      uint32_t count, uint32_t *index) {
    TN_TRY(tn_yaml_get_keyword(reader->host, node, known, count, index, reader->error));
    reader_mix(reader, *index);
    return TN_OK;
}

TnResult read_name(const Reader *reader, const TnYaml *node, uint32_t section, TnName *name) {
    const char *text = "";
    TN_TRY(tn_yaml_get_text(reader->host, node, &text, reader->error));
    if (node && (!*text || strlen(text) > LONGEST_NAME)) {
        return tn_yaml_fail(reader->host, node, reader->error, "a name has 1 to %d bytes",
                            LONGEST_NAME);
    }
    *name = tn_name(reader->host, text);
    reader_mix(reader, name->id);
    if (node && section != ANY_NAME && !catalog_find(reader->catalog, section, *name)) {
        const Section *known = &reader->catalog->sections[section];
        return tn_yaml_unknown(reader->host, node, catalog_noun(section), known->names,
                               known->count, reader->error);
    }
    return TN_OK;
}

TnResult read_names(const Reader *reader, const TnYaml *node, uint32_t section, Names *names) {
    TN_TRY(tn_yaml_expect(reader->host, node, TN_YAML_LIST, reader->error));
    uint32_t count = tn_yaml_count(reader->host, node);
    reader_mix(reader, count);
    names->items = count ? reader_allocate(reader, count, sizeof(TnName)) : NULL;
    if (count && !names->items) {
        return TN_OUT_OF_MEMORY;
    }
    for (; names->count < count; names->count++) {
        TN_TRY(read_name(reader, tn_yaml_item(reader->host, node, names->count), section,
                         &names->items[names->count]));
    }
    return TN_OK;
}

TnResult read_amounts(const Reader *reader, const TnYaml *node, uint32_t section, Sight sight,
                      Amounts *amounts) {
    TN_TRY(tn_yaml_expect(reader->host, node, TN_YAML_MAP, reader->error));
    uint32_t count = tn_yaml_count(reader->host, node);
    reader_mix(reader, count);
    amounts->items = count ? reader_allocate(reader, count, sizeof(Amount)) : NULL;
    if (count && !amounts->items) {
        return TN_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        Amount *amount = &amounts->items[amounts->count++];
        TN_TRY(read_name(reader, tn_yaml_key(reader->host, node, i), section, &amount->name));
        TN_TRY(read_value(reader, tn_yaml_item(reader->host, node, i), sight, &amount->number));
    }
    return TN_OK;
}

TnResult read_terms(const Reader *reader, const TnYaml *node, Terms *terms) {
    terms->multiply.constant = 1;
    TN_TRY(read_value(reader, AT("add"), SEES_ALL, &terms->add));
    TN_TRY(read_value(reader, AT("percent"), SEES_ALL, &terms->percent));
    return read_value(reader, AT("multiply"), SEES_ALL, &terms->multiply);
}

TnResult read_list(const Reader *reader, const TnYaml *node, ItemReader read, size_t item_bytes,
                   void *items, uint32_t *count) {
    TN_TRY(tn_yaml_expect(reader->host, node, TN_YAML_LIST, reader->error));
    uint32_t wanted = tn_yaml_count(reader->host, node);
    reader_mix(reader, wanted);
    char *block = wanted ? reader_allocate(reader, wanted, item_bytes) : NULL;
    if (wanted && !block) {
        return TN_OUT_OF_MEMORY;
    }
    memcpy(items, (const void *)&block, sizeof block);
    for (; *count < wanted; ++*count) {
        TN_TRY(read(reader, tn_yaml_item(reader->host, node, *count), block + *count * item_bytes));
    }
    return TN_OK;
}

/* Text that is exactly a stat's name is that stat, even if it reads as a number or a formula. */
TnResult read_quantity(const Reader *reader, const TnYaml *node, Quantity *quantity) {
    const char *text = tn_yaml_text(reader->host, node);
    quantity->stat = catalog_find(reader->catalog, STATS, (TnName){tn_hash(text)});
    if (!quantity->stat) {
        return read_value(reader, node, SEES_STATS, &quantity->number);
    }
    TnName name = {0};
    return read_name(reader, node, STATS, &name);
}

TnResult read_tags(const Reader *reader, const TnYaml *node, Names *tags) {
    TN_TRY(read_names(reader, node, ANY_NAME, tags));
    for (uint32_t i = 0; i < tags->count; i++) {
        const char *tag = tn_name_text(reader->host, tags->items[i]);
        if (tag[0] == '.' || tag[strlen(tag) - 1] == '.' || strstr(tag, "..")) {
            return tn_yaml_fail(reader->host, tn_yaml_item(reader->host, node, i), reader->error,
                                "the tag \"%s\" has an empty part; write it as in debuff.fire",
                                tag);
        }
    }
    return TN_OK;
}

TnResult read_granted_tags(const Reader *reader, const TnYaml *node, Names *tags) {
    Names written = {0};
    TN_TRY(read_tags(reader, node, &written));
    size_t room = written.count;
    SLICE_EACH(const TnName, tag, written) {
        for (const char *at = tn_name_text(reader->host, *tag); *at; at++) {
            room += *at == '.';
        }
    }
    tags->items = room ? reader_allocate(reader, room, sizeof(TnName)) : NULL;
    if (room && !tags->items) {
        return TN_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; room && i < written.count; i++) {
        char text[LONGEST_NAME + 1];
        snprintf(text, sizeof text, "%s", tn_name_text(reader->host, written.items[i]));
        for (char *end = strchr(text, 0); end; end = strrchr(text, '.')) {
            *end = 0;
            tags->items[tags->count++] = tn_name(reader->host, text);
        }
    }
    return TN_OK;
}
