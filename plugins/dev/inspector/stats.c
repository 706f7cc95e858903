/* A caster's stats, each with its base and its modifiers. */
#include <inttypes.h>

#include "inspector.h"

#define NAME_SHARE 0.55F

enum { INDENT = 14 };

static void put_line(Pane *pane, float indent, TnColor color, const char *name, const char *value) {
    TnRect row;
    if (pane_row(pane, &row)) {
        TnRect left = cut_left(&row, row.width * NAME_SHARE);
        cut_left(&left, indent);
        put_text(pane->self, left, TN_ALIGN_LEFT, color, "%s", name);
        put_text(pane->self, row, TN_ALIGN_LEFT, color, "%s", value);
    }
}

static void name_part(TnInstance *self, const TnStatPart *part, char *name) {
    if (part->what == TN_PART_OWN_BASE) {
        snprintf(name, LINE_BYTES, "its own base");
    } else if (part->what != TN_PART_MODIFIER) {
        snprintf(name, LINE_BYTES, "base%s%s", *part->name ? ": " : "", part->name);
    } else if (!part->source.id) {
        snprintf(name, LINE_BYTES, "%s", part->name);
    } else {
        snprintf(name, LINE_BYTES, "%s from #%" PRIu32 " %s", part->name, (uint32_t)part->source.id,
                 entity_name(self, part->source));
    }
}

static void spell_terms(const TnStatPart *part, char *value) {
    const struct {
        bool shown;
        const char *before;
        double number;
        const char *after;
    } terms[] = {{part->add != 0, part->add > 0 ? "+" : "", part->add, ""},
                 {part->percent != 0, part->percent > 0 ? "+" : "", part->percent, "%"},
                 {part->multiply != 1, "×", part->multiply, ""},
                 {part->stacks > 1, "(", part->stacks, " stacks)"}};
    for (uint32_t i = 0; i < TN_COUNT(terms); i++) {
        size_t length = strlen(value);
        if (terms[i].shown) {
            snprintf(value + length, LINE_BYTES - length, "%s%g%s ", terms[i].before,
                     terms[i].number, terms[i].after);
        }
    }
}

static void show_part(void *data, const TnStatPart *part) {
    Pane *pane = data;
    char name[LINE_BYTES];
    char value[LINE_BYTES] = "";
    name_part(pane->self, part, name);
    if (part->what == TN_PART_MODIFIER) {
        spell_terms(part, value);
    } else {
        snprintf(value, sizeof value, "%g", part->add);
    }
    put_line(pane, 2 * INDENT, COLOR_DIM, name, value);
}

void show_stats(Pane *pane, TnEntity entity) {
    TnInstance *self = pane->self;
    const TnWorld *world = tn_ecs_world(self->ecs);
    if (!TN_HAS(self->abilities, explain) || !tn_has(world, entity, TN_ID(TnCaster))) {
        return;
    }
    uint32_t count = 0;
    const TnName *stats =
        TN_LIST_ITEMS(world, TN_GET_RESOURCE(world, TnCatalog)->stats, TnName, &count);
    if (!count || !show_heading(pane, "stats")) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const char *stat = tn_name_text(self->host, stats[i]);
        char value[LINE_BYTES];
        snprintf(value, sizeof value, "%g", tn_stat_value(self->abilities, world, entity, stat));
        put_line(pane, INDENT, COLOR_TEXT, stat, value);
        tn_stat_explain(self->abilities, world, entity, stat, show_part, pane);
    }
}
