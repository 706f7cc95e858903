/* Characters in the world: their controls, their transforms, and the order of their steps. */
#include "character.h"

#include "mover.h"

#include <tenon/input.h>
#include <tenon/log.h>

struct Characters {
    const TnHost *host;
    const TnInput *input;
    const TnScene *scene;
    const TnTilemaps *maps;
    Space *space;
    Obstacles near;
    bool warned_of_numbers;
};

TnResult characters_setup(Characters **characters, const TnHost *host, Space *space,
                          TnError *error) {
    static const TnTypeDesc *const types[] = {TN_DESC(TnCharacter), TN_DESC(TnCharacterJump),
                                              TN_DESC(TnCharacterLand), TN_DESC(TnCharacterCrush)};
    *characters = malloc(sizeof **characters);
    if (!*characters) {
        return tn_out_of_memory(error);
    }
    **characters = (Characters){.host = host,
                                .input = tn_host_lookup(host, TN_INPUT),
                                .scene = tn_host_lookup(host, TN_SCENE),
                                .maps = tn_host_lookup(host, TN_TILEMAPS),
                                .space = space};
    const TnEcs *ecs = tn_host_lookup(host, TN_ECS);
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(tn_ecs_add_type(ecs, types[i], error));
    }
    return TN_OK;
}

void characters_free(Characters *characters) {
    if (characters) {
        ARRAY_FREE(characters->near);
        free(characters);
    }
}

static uint32_t read_action(const Characters *self, uint32_t player, TnName action) {
    return action.id ? tn_input_player_action(self->input, player, tn_name_text(self->host, action))
                     : 0;
}

/* An axis is at most 1 long, but holding up or down as well must not slow a run. */
static float run_part(TnVec2 axis) {
    float larger = geo_max(geo_abs(axis.x), geo_abs(axis.y));
    return larger > 0 ? axis.x / larger * geo_min(tn_vec2_length(axis) * 1.0001F, 1) : 0;
}

static void read_controls(const Characters *self, uint32_t player, TnCharacter *character) {
    TnVec2 axis = {0, 0};
    if (character->move_axis.id) {
        axis = tn_input_player_axis(self->input, player,
                                    tn_name_text(self->host, character->move_axis));
        TnVec2 way = character->flying ? axis : tn_vec2(run_part(axis), 0);
        character->wanted_velocity = tn_vec2_scale(way, character->speed);
    }
    if (character->jump_action.id) {
        uint32_t state = read_action(self, player, character->jump_action);
        character->jump |= (state & TN_PRESSED) != 0;
        character->drop |= (state & TN_PRESSED) && axis.y > 0.5F;
        character->cut_jump = !(state & TN_HELD);
    }
    character->drop |= (read_action(self, player, character->drop_action) & TN_PRESSED) != 0;
}

/* The name of a field that is NaN or absurdly large, or null. */
static const char *faulty_field(const TnCharacter *character) {
    const TnTypeDesc *type = TN_DESC(TnCharacter);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = &type->fields[i];
        uint32_t count = (field->kind == TN_KIND_F32) + 2U * (field->kind == TN_KIND_VEC2);
        float values[2] = {0, 0};
        memcpy(values, (const char *)character + field->offset, count * sizeof(float));
        if (!(geo_abs(values[0]) <= 1e9F && geo_abs(values[1]) <= 1e9F)) {
            return field->name;
        }
    }
    return NULL;
}

static bool is_fit_to_move(Characters *self, const TnWorld *world, TnEntity entity,
                           const TnCharacter *character) {
    const char *field = faulty_field(character);
    if (field && !self->warned_of_numbers) {
        const TnNamed *named = TN_GET(world, entity, TnNamed);
        self->warned_of_numbers = true;
        tn_log(self->host, TN_LOG_WARNING,
               "the character %s (entity %u) has a `%s` that is NaN or beyond 1e9, so it stays "
               "where it is",
               named ? tn_name_text(self->host, named->name) : "with no name", entity_index(entity),
               field);
    }
    return !field;
}

static void write_position(const Characters *self, const Mover *mover, TnTransform *transform) {
    const TnParent *parent = TN_GET(mover->world, mover->entity, TnParent);
    if (!parent) {
        transform->position = mover->position;
        return;
    }
    TnTransform above = tn_scene_world_transform(self->scene, mover->world, parent->entity);
    GeoPose pose = {above.position, geo_rotation(above.rotation)};
    TnVec2 local = geo_to_local(pose, mover->position);
    if (above.scale.x != 0 && above.scale.y != 0) {
        transform->position = tn_vec2(local.x / above.scale.x, local.y / above.scale.y);
    }
}

static Body *body_of(const Characters *self, TnEntity entity) {
    Body *body = &self->space->bodies.items[space_own_body(self->space, entity)];
    return body->is_character && space_piece_from(self->space, space_own_shape(self->space, entity))
               ? body
               : NULL;
}

static void move_one(Characters *self, Mover *mover, TnTransform *transform, Touches *touches) {
    Body *body = body_of(self, mover->entity);
    if (body && !mover->character->ignores_input) {
        const TnPlayer *player = TN_GET(mover->world, mover->entity, TnPlayer);
        read_controls(self, player ? player->number : 0, mover->character);
    }
    if (!body || !is_fit_to_move(self, mover->world, mover->entity, mover->character)) {
        return;
    }
    TnVec2 start = body->pose.position;
    mover->position = start;
    mover_begin(mover, &self->near);
    mover_step(mover);
    mover_find_touches(mover, touches);
    if (mover->position.x != start.x || mover->position.y != start.y) {
        write_position(self, mover, transform);
        space_move_body(self->space, body, mover->position, 0);
        space_settle(self->space);
    }
}

void characters_press(Characters *characters, const TnWorld *world, float dt) {
    TN_EACH(batch, world, TN_WRITE(TnCharacter)) {
        TnCharacter *all = TN_WRITES(batch, TnCharacter);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (body_of(characters, batch->entities[i]) && !faulty_field(&all[i])) {
                character_press_floor(characters->space, &all[i], dt);
            }
        }
    }
}

void characters_move(Characters *characters, const TnWorld *world, float dt, Touches *touches) {
    TN_EACH(batch, world, TN_WRITE(TnCharacter), TN_WRITE(TnTransform)) {
        TnCharacter *all = TN_WRITES(batch, TnCharacter);
        TnTransform *transforms = TN_WRITES(batch, TnTransform);
        for (uint32_t i = 0; i < batch->count; i++) {
            Mover mover = {.space = characters->space,
                           .maps = characters->maps,
                           .world = world,
                           .dt = dt,
                           .entity = batch->entities[i],
                           .character = &all[i]};
            move_one(characters, &mover, &transforms[i], touches);
        }
    }
}
