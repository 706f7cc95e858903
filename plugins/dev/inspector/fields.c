/* A described value as rows of editable cells. */
#include <inttypes.h>

#include "inspector.h"
#include "os/number.h"
#include "shader_values.h"

enum { INDENT = 12, MOST_ITEMS_SHOWN = 1000 };

#define LABEL_SHARE 0.36F

/* The value being shown, and the path to where the walk stands in it. */
typedef struct Walk {
    TnInstance *self;
    Pane *pane;
    TnEntity entity;
    const TnTypeDesc *type;
    char path[LINE_BYTES];
    uint32_t depth;
} Walk;

static uint32_t constant_index(const TnTypeDesc *type, const void *bytes) {
    uint32_t index = 0;
    while (index < type->field_count &&
           (uint32_t)tn_reflect_field(type, index)->value != *(const uint32_t *)bytes) {
        index++;
    }
    return index;
}

static void spell_whole_number(const TnField *field, const void *bytes, char text[LINE_BYTES]) {
    uint32_t size = tn_field_item_bytes(field), unused_bits = 64 - 8 * size;
    uint64_t bits = 0;
    memcpy(&bits, bytes, size);
    if (field->kind <= TN_KIND_I64) {
        snprintf(text, LINE_BYTES, "%" PRId64, (int64_t)(bits << unused_bits) >> unused_bits);
    } else {
        snprintf(text, LINE_BYTES, "%" PRIu64, bits);
    }
}

static void spell_entity(TnInstance *self, TnEntity entity, char text[LINE_BYTES]) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    const TnNamed *named = entity.id ? TN_GET(world, entity, TnNamed) : NULL;
    if (named || !entity.id) {
        snprintf(text, LINE_BYTES, "%s", named ? tn_name_text(self->host, named->name) : "");
    } else {
        snprintf(text, LINE_BYTES, "#%" PRIu32 "%s", (uint32_t)entity.id,
                 tn_alive(world, entity) ? "" : " (dead)");
    }
}

static void spell(TnInstance *self, const TnField *field, const void *bytes,
                  char text[LINE_BYTES]) {
    const TnColor *color = bytes;
    uint32_t kind = field->kind;
    uint32_t constant = kind == TN_KIND_ENUM ? constant_index(field->type, bytes) : 0;
    if (kind == TN_KIND_BOOL) {
        snprintf(text, LINE_BYTES, "%s", *(const uint8_t *)bytes ? "true" : "false");
    } else if (kind == TN_KIND_F32 || kind == TN_KIND_F64) {
        os_format(text, LINE_BYTES, "%.6g",
                  kind == TN_KIND_F32 ? *(const float *)bytes : *(const double *)bytes);
    } else if (kind == TN_KIND_COLOR) {
        snprintf(text, LINE_BYTES, "#%02x%02x%02x%02x", color->r, color->g, color->b, color->a);
    } else if (kind == TN_KIND_ENTITY) {
        spell_entity(self, *(const TnEntity *)bytes, text);
    } else if (kind == TN_KIND_ASSET || kind == TN_KIND_NAME) {
        snprintf(text, LINE_BYTES, "%s", tn_name_text(self->host, *(const TnName *)bytes));
    } else if (kind == TN_KIND_STRING) {
        snprintf(text, LINE_BYTES, "%s",
                 tn_string_text(tn_ecs_world(self->ecs), *(const TnString *)bytes));
    } else if (kind == TN_KIND_ENUM && constant < field->type->field_count) {
        snprintf(text, LINE_BYTES, "%s", tn_reflect_field(field->type, constant)->name);
    } else {
        spell_whole_number(field, bytes, text);
    }
    trim_to_whole_characters(text);
}

/* A bool flips and an enum moves on at once. Anything else is typed. */
static void begin_edit(Walk *walk, const TnField *field, const void *bytes, const char *text) {
    TnInstance *self = walk->self;
    self->edit = (Edit){
        walk->entity, tn_name(self->host, walk->type->name), tn_name(self->host, walk->path), {0}};
    self->complaint[0] = '\0';
    if (field->kind == TN_KIND_BOOL) {
        submit_edit(self, *(const uint8_t *)bytes ? "false" : "true");
    } else if (field->kind == TN_KIND_ENUM && field->type->field_count) {
        uint32_t next = (constant_index(field->type, bytes) + 1) % field->type->field_count;
        submit_edit(self, tn_reflect_field(field->type, next)->name);
    } else {
        self->typing = TYPING_VALUE;
        self->replaces_on_typing = true;
        snprintf(self->typed, sizeof self->typed, "%s", text);
    }
}

static bool is_being_typed(const Walk *walk) {
    const Edit *edit = &walk->self->edit;
    return walk->self->typing == TYPING_VALUE && edit->entity.id == walk->entity.id &&
           edit->type.id == tn_hash(walk->type->name) && edit->path.id == tn_hash(walk->path);
}

static void show_cell(Walk *walk, TnRect cell, const TnField *field, const void *bytes) {
    TnInstance *self = walk->self;
    char text[LINE_BYTES];
    spell(self, field, bytes, text);
    if (was_clicked(self, cell)) {
        begin_edit(walk, field, bytes, text);
    }
    if (is_being_typed(walk)) {
        text_box(self, cell, self->typed, self->replaces_on_typing);
        return;
    }
    tn_draw_box(&self->pen, (TnRect){cell.x + 1, cell.y + 1, cell.width - 2, ROW - 2}, 3, 0,
                COLOR_CELL);
    cut_left(&cell, 5);
    if (field->kind == TN_KIND_COLOR) {
        tn_draw_rect(&self->pen, (TnRect){cell.x, cell.y + 4, 12, 12}, *(const TnColor *)bytes);
        cut_left(&cell, 17);
    }
    cell.width -= 3;
    put_text(self, cell, TN_ALIGN_LEFT, COLOR_TEXT, "%s", text);
}

/* Returns the length to cut the path back to. */
static size_t enter_field(Walk *walk, const char *name) {
    size_t length = strlen(walk->path);
    snprintf(walk->path + length, sizeof walk->path - length, "%s%s",
             length && *name != '[' ? "." : "", name);
    return length;
}

static TnRect show_label(Walk *walk, TnRect row, const char *mark, const char *label) {
    TnRect cell = cut_left(&row, row.width * LABEL_SHARE);
    cut_left(&cell, (float)(walk->depth * INDENT));
    put_text(walk->self, cell, TN_ALIGN_LEFT, COLOR_DIM, "%s%s", mark, label);
    return row;
}

/* Whether the row at this path was clicked out of the way it starts. It is the same for all
 * entities, so a component stays folded from one to the next. */
static bool is_flipped(Walk *walk, bool clicked) {
    TnInstance *self = walk->self;
    uint64_t id = tn_hash(walk->type->name) * TN_FNV_PRIME + tn_hash(walk->path);
    for (uint32_t i = 0; i < MOST_UNFOLDED; i++) {
        if (self->unfolded[i] == id) {
            self->unfolded[i] = clicked ? 0 : id;
            return !clicked;
        }
    }
    if (clicked) {
        self->unfolded[self->next_unfolded++ % MOST_UNFOLDED] = id;
    }
    return clicked;
}

static bool show_fold(Walk *walk, const char *label, const char *summary) {
    TnRect row;
    bool in_sight = pane_row(walk->pane, &row);
    bool unfolded = is_flipped(walk, in_sight && was_clicked(walk->self, row));
    if (in_sight) {
        row = show_label(walk, row, unfolded ? "▾ " : "▸ ", label);
        cut_left(&row, 5);
        put_text(walk->self, row, TN_ALIGN_LEFT, COLOR_DIM, "%s", summary);
    }
    return unfolded;
}

static void show_fields(Walk *walk, const TnTypeDesc *type, const char *bytes);

static void show_value(Walk *walk, const char *label, const TnField *field, const char *bytes) {
    const TnTypeDesc *parts = parts_of(field);
    TnRect row;
    if (field->kind == TN_KIND_STRUCT) {
        if (show_fold(walk, label, parts->name)) {
            show_fields(walk, parts, bytes);
        }
        return;
    }
    if (!pane_row(walk->pane, &row)) {
        return;
    }
    row = show_label(walk, row, "", label);
    if (!parts) {
        show_cell(walk, row, field, bytes);
    }
    for (uint32_t i = 0; parts && i < parts->field_count; i++) {
        const TnField *part = tn_reflect_field(parts, i);
        size_t length = enter_field(walk, part->name);
        TnRect cell = cut_left(&row, row.width / (float)(parts->field_count - i));
        show_cell(walk, cell, part, bytes + part->offset);
        walk->path[length] = '\0';
    }
}

static void show_shader_cell(Walk *walk, TnRect cell, const char *path, uint32_t kind,
                             const void *bytes) {
    size_t length = enter_field(walk, path);
    show_cell(walk, cell, &(TnField){.name = path, .kind = kind}, bytes);
    walk->path[length] = '\0';
}

/* Under its uniform's name, with a cell for each number that it uses, and four of them to a row. */
static void show_shader_value(Walk *walk, const TnShaderValue *value) {
    uint32_t count = tn_shader_value_count(value->kind);
    uint32_t across = count < 4 ? count : 4;
    for (uint32_t first = 0; first == 0 || first < count; first += 4) {
        TnRect row;
        if (!pane_row(walk->pane, &row)) {
            continue;
        }
        row = show_label(walk, row, "", first ? "" : tn_name_text(walk->self->host, value->name));
        if (value->kind == TN_VALUE_IMAGE) {
            show_shader_cell(walk, row, "image", TN_KIND_ASSET, &value->image);
        }
        for (uint32_t i = 0; i < across; i++) {
            char path[32];
            snprintf(path, sizeof path, "numbers[%" PRIu32 "]", first + i);
            show_shader_cell(walk, cut_left(&row, row.width / (float)(across - i)), path,
                             TN_KIND_F64, &value->numbers[first + i]);
        }
    }
}

static void show_items(Walk *walk, const TnField *field, const char *items) {
    uint32_t count = field->count, size = tn_field_item_bytes(field);
    char label[64];
    if (field->flags & TN_FIELD_IS_LIST) {
        items = tn_list_items(tn_ecs_world(walk->self->ecs), *(const TnList *)(const void *)items,
                              size, &count);
    }
    snprintf(label, sizeof label, "%" PRIu32 " item%s%s", count, count == 1 ? "" : "s",
             count > MOST_ITEMS_SHOWN ? "; the first 1000 show" : "");
    if (!show_fold(walk, field->name, label)) {
        return;
    }
    walk->depth++;
    for (uint32_t i = 0; i < count && i < MOST_ITEMS_SHOWN; i++) {
        snprintf(label, sizeof label, "[%" PRIu32 "]", i);
        size_t length = enter_field(walk, label);
        if (field_holds_shader_values(field)) {
            show_shader_value(walk, (const TnShaderValue *)(const void *)items + i);
        } else {
            show_value(walk, label, field, items + (size_t)i * size);
        }
        walk->path[length] = '\0';
    }
    walk->depth--;
}

static void show_fields(Walk *walk, const TnTypeDesc *type, const char *bytes) {
    walk->depth++;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        size_t length = enter_field(walk, field->name);
        if (field->count || field->flags & TN_FIELD_IS_LIST) {
            show_items(walk, field, bytes + field->offset);
        } else {
            show_value(walk, field->name, field, bytes + field->offset);
        }
        walk->path[length] = '\0';
    }
    walk->depth--;
}

bool show_heading(Pane *pane, const char *title) {
    TnTypeDesc stand_in = {.name = title};
    Walk walk = {pane->self, pane, {0}, &stand_in, "", 0};
    TnRect row;
    bool in_sight = pane_row(pane, &row);
    bool folded = is_flipped(&walk, in_sight && was_clicked(pane->self, row));
    if (in_sight) {
        put_text(pane->self, row, TN_ALIGN_LEFT, COLOR_WARNING, "%s%s", folded ? "▸ " : "▾ ",
                 title);
    }
    return !folded;
}

void show_type(Pane *pane, TnEntity entity, const TnTypeDesc *type, const void *value) {
    TnInstance *self = pane->self;
    Walk walk = {self, pane, entity, type, "", 0};
    TnRect row;
    bool in_sight = pane_row(pane, &row);
    bool folded = is_flipped(&walk, in_sight && was_clicked(self, row)) != is_internal(type);
    if (in_sight) {
        const char *arrow = folded ? "▸ " : "▾ ";
        const char *mark = type->field_count ? arrow : "• ";
        put_text(self, row, TN_ALIGN_LEFT, tn_color(0x8ab8ffff), "%s%s", mark, type->name);
        put_text(self, row, TN_ALIGN_RIGHT, COLOR_DIM, "%s",
                 type->flags & TN_PRESENTATION ? "presentation" : "");
    }
    if (!folded && value) {
        show_fields(&walk, type, value);
    }
}
