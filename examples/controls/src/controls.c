/* Actions, an axis and the pointer in a tick, and rebinding from outside one. */
#include <tenon/game.h>

typedef struct {
    TnVec2 position;
    float radius;
} Puck;
TN_TYPE(Puck, "controls.puck", .role = TN_ROLE_RESOURCE, TN_DEFAULTS(Puck, {400, 280}, 24),
        TN_FIELDS(TN_FIELD(Puck, position), TN_FIELD(Puck, radius)));

typedef struct {
    bool awaits_key;
} Rebinding;

static void steer(TnGame *game, const TnBatch *batch) {
    Puck *puck = TN_WRITES(batch, Puck);
    float speed = tn_action_held(game, "dash") ? 700 : 250;
    TnVec2 step = tn_vec2_scale(tn_action_axis2(game, "move"), speed * batch->dt);
    puck->position = tn_vec2_add(puck->position, step);
    if (tn_action_pressed(game, "teleport")) {
        puck->position = tn_input_pointer(game->input, TN_POINTER_WORLD);
    }
    int growth = tn_action_pressed(game, "grow") - tn_action_pressed(game, "shrink");
    puck->radius = tn_clamp(puck->radius + 4 * (float)growth, 8, 80);
}

/* A filter sees keys before the bindings do, and keeps those for which it returns true. */
static bool rebind_dash(TnGame *game, const TnEvent *event) {
    Rebinding *rebinding = game->data;
    if (event->kind != TN_EVENT_KEY_DOWN || (!rebinding->awaits_key && event->key != TN_KEY_R)) {
        return false;
    }
    if (rebinding->awaits_key) {
        tn_input_bind(game->input, "dash", tn_input_key_name(game->input, event->key), NULL);
    }
    rebinding->awaits_key = !rebinding->awaits_key;
    return true;
}

static void draw(TnGame *game, const TnBatch *batch) {
    const Puck *puck = TN_READS(batch, Puck);
    const Rebinding *rebinding = game->data;
    TnPen pen = tn_world_pen(game->draw, 0);
    char help[512];
    snprintf(help, sizeof help,
             "WASD, the arrows or a stick move. A click teleports, and the wheel resizes.\n"
             "Dash: %s. R rebinds it, for the next run too.",
             rebinding->awaits_key ? "press a key" : tn_input_binding(game->input, "dash"));
    tn_draw_text(&pen, help, tn_vec2(20, 20), 18, tn_color(0xdde3f0ff));
    tn_draw_circle(&pen, puck->position, puck->radius,
                   tn_color(tn_action_held(game, "dash") ? 0xffc14eff : 0x4f8ff7ff));
}

static void setup(TnGame *game) {
    tn_input_add_filter(game->input, 0, rebind_dash, NULL);
    TN_SYSTEM(game, "controls.steer", .run = steer, TN_TERMS(TN_WRITE(Puck)));
    TN_SYSTEM(game, "controls.draw", .run = draw, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_READ(Puck)));
}

TN_GAME("controls", .setup = setup, .data_size = sizeof(Rebinding));
