/* Entities and resources. */
#include <inttypes.h>

#include "inspector.h"

#define LIST_SHARE 0.33F

static bool matches_search(TnInstance *self, TnEntity entity) {
    bool found = !self->search[0] || strstr(entity_name(self, entity), self->search);
    const TnTypeDesc *type;
    for (uint32_t i = 0; !found && (type = tn_reflect_component_at(self->reflect, entity, i));
         i++) {
        found = strstr(type->name, self->search) != NULL;
    }
    return found;
}

static void list_entity(void *data, TnEntity entity) {
    Pane *pane = data;
    TnInstance *self = pane->self;
    TnRect row;
    if (!matches_search(self, entity) || !pane_row(pane, &row)) {
        return;
    }
    if (was_clicked(self, row) || !self->selected.id) {
        self->selected = entity;
    }
    if (entity.id == self->selected.id) {
        tn_draw_box(&self->pen, row, 3, 0, COLOR_SELECTED);
    }
    char components[LINE_BYTES] = "";
    const TnTypeDesc *type;
    for (uint32_t i = 0; (type = tn_reflect_component_at(self->reflect, entity, i)); i++) {
        size_t length = strlen(components);
        if (!is_internal(type)) {
            snprintf(components + length, sizeof components - length, "%s%s", length ? ", " : "",
                     type->name);
        }
    }
    cut_left(&row, 5);
    put_text(self, cut_left(&row, row.width * 0.35F), TN_ALIGN_LEFT, COLOR_TEXT, "#%" PRIu32 " %s",
             (uint32_t)entity.id, entity_name(self, entity));
    TnColor color = entity.id == self->selected.id ? COLOR_TEXT : COLOR_DIM;
    put_text(self, row, TN_ALIGN_LEFT, color, "%s", components);
}

static void show_search(TnInstance *self, TnRect row) {
    if (was_clicked(self, row)) {
        self->typing = TYPING_SEARCH;
    }
    if (self->typing == TYPING_SEARCH) {
        text_box(self, row, self->search, false);
        return;
    }
    tn_draw_box(&self->pen, (TnRect){row.x + 1, row.y + 1, row.width - 2, row.height - 2}, 3, 0,
                tn_color(0x0b0d14ff));
    cut_left(&row, 5);
    put_text(self, row, TN_ALIGN_LEFT, self->search[0] ? COLOR_TEXT : COLOR_DIM, "%s",
             self->search[0] ? self->search : "Search names and components");
}

static void mark_in_world(TnInstance *self, TnEntity entity) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    if (tn_has(world, entity, TN_ID(TnTransform))) {
        TnVec2 position = tn_scene_world_transform(self->scene, world, entity).position;
        TnPen below_panel = self->pen;
        below_panel.layer--;
        below_panel.clip = (TnRect){0};
        tn_draw_ring(&below_panel, in_window(self, tn_draw_to_screen(self->draw, position)), 22, 2,
                     COLOR_WARNING);
    }
}

static void show_selected(TnInstance *self, TnRect area) {
    const TnWorld *world = tn_ecs_world(self->ecs);
    TnEntity entity = self->selected;
    if (!entity.id || !tn_alive(world, entity)) {
        put_text(self, cut_top(&area, ROW), TN_ALIGN_LEFT, COLOR_DIM, "%s",
                 entity.id ? "That entity is gone." : "No entity is selected.");
        return;
    }
    mark_in_world(self, entity);
    Pane pane = pane_begin(self, area, &self->details_scroll);
    show_stats(&pane, entity);
    const TnTypeDesc *type;
    for (uint32_t i = 0; (type = tn_reflect_component_at(self->reflect, entity, i)); i++) {
        TnTypeId id = {tn_hash(type->name)};
        show_type(&pane, entity, type,
                  type->bytes ? tn_get(world, entity, id, TN_ACCESS_READ) : NULL);
    }
    pane_end(&pane);
}

void view_entities(TnInstance *self, TnRect area) {
    show_search(self, cut_top(&area, ROW + 4));
    cut_top(&area, 4);
    float rows = (float)(int)(area.height * LIST_SHARE / ROW);
    Pane pane = pane_begin(self, cut_top(&area, rows * ROW), &self->scrolls[TAB_ENTITIES]);
    tn_reflect_each_entity(self->reflect, list_entity, &pane);
    pane_end(&pane);
    TnRect rule = cut_top(&area, MARGIN);
    tn_draw_rect(&self->pen, (TnRect){rule.x, rule.y + 4, rule.width, 1}, tn_color(0x3a4460ff));
    show_selected(self, area);
}

void view_resources(TnInstance *self, TnRect area) {
    show_search(self, cut_top(&area, ROW + 4));
    cut_top(&area, 4);
    Pane pane = pane_begin(self, area, &self->scrolls[TAB_RESOURCES]);
    const TnTypeDesc *type;
    for (uint32_t i = 0; (type = tn_reflect_type_at(self->reflect, i)); i++) {
        if (type->role == TN_ROLE_RESOURCE && strstr(type->name, self->search)) {
            TnTypeId id = {tn_hash(type->name)};
            show_type(&pane, (TnEntity){0}, type,
                      tn_resource(tn_ecs_world(self->ecs), id, TN_ACCESS_READ));
        }
    }
    pane_end(&pane);
}
