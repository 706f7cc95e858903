/* Three states, and the three ways to say when a system runs:
 *
 * 1. The sets `running` and `core`. The balls stop in a pause, and the tick count goes on.
 * 2. A state's own set. The pause banner is drawn only while `paused` is on top.
 * 3. A pausable system. The wind blows only while a resource says so. */
#include <tenon/game.h>

enum { WIDTH = 640, HEIGHT = 360, BALLS = 12, RADIUS = 12, LOADING_TICKS = 6 };

typedef struct {
    TnVec2 velocity;
} Ball;
TN_COMPONENT(Ball, "states.ball", TN_FIELD(Ball, velocity));

typedef struct {
    bool blowing;
} Wind;
TN_RESOURCE(Wind, "states.wind", TN_FIELD(Wind, blowing));

static void bounce(float *position, float *velocity, float limit) {
    if ((*position < RADIUS && *velocity < 0) || (*position > limit - RADIUS && *velocity > 0)) {
        *velocity = -*velocity;
    }
}

static void move_balls(TnGame *game, const TnBatch *batch) {
    (void)game;
    TnTransform *transform = TN_WRITES(batch, TnTransform);
    Ball *ball = TN_WRITES(batch, Ball);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnVec2 *at = &transform[i].position;
        *at = tn_vec2_add(*at, tn_vec2_scale(ball[i].velocity, batch->dt));
        bounce(&at->x, &ball[i].velocity.x, WIDTH);
        bounce(&at->y, &ball[i].velocity.y, HEIGHT);
    }
}

static void blow(TnGame *game, const TnBatch *batch) {
    (void)game;
    Ball *ball = TN_WRITES(batch, Ball);
    for (uint32_t i = 0; i < batch->count; i++) {
        ball[i].velocity.x += 400 * batch->dt;
    }
}

static void draw_status(TnGame *game, const TnBatch *batch) {
    char status[200];
    snprintf(status, sizeof status,
             "Space pauses, W turns the wind %s, Escape quits\n%s: tick %lu, game time %.1f s",
             TN_READS(batch, Wind)->blowing ? "off" : "on", tn_states_at(game->states, 0),
             (unsigned long)batch->tick, TN_READS(batch, TnClock)->seconds);
    TnPen pen = tn_screen_pen(game->draw, 1);
    tn_draw_text(&pen, status, tn_vec2(12, 10), 16, tn_color(0xffffffff));
}

/* A real game would wait here until TnLoading says that its assets are in. */
static void loading_tick(TnGame *game, const TnWorld *world) {
    if (tn_ecs_info(game->ecs).tick >= LOADING_TICKS) {
        tn_state_switch(game, world, "main");
    }
}

/* The balls belong to `main`, so they go when it stops. */
static void main_start(TnGame *game, const TnWorld *world) {
    TnEntity none = {0};
    for (uint64_t draw = 0; draw < 3 * (uint64_t)BALLS; draw += 3) {
        TnVec2 at = {tn_random_range(world, none, draw, RADIUS, WIDTH - RADIUS),
                     tn_random_range(world, none, draw + 1, RADIUS, HEIGHT - RADIUS)};
        float heading = tn_random_range(world, none, draw + 2, 0, 2 * TN_PI);
        TN_SPAWN(world, TN_VALUE(TnTransform, .position = at, .scale = {1, 1}),
                 TN_VALUE(TnShape, .kind = TN_SHAPE_CIRCLE, .radius = RADIUS,
                          .color = tn_color(0xffb347ff)),
                 TN_VALUE(Ball, tn_vec2_rotate(tn_vec2(120, 0), heading)),
                 TN_VALUE(TnInState, tn_name(game->host, "main")));
    }
}

static bool main_event(TnGame *game, const TnWorld *world, const TnEvent *event) {
    if (tn_event_is_action(event, "pause")) {
        tn_state_push(game, world, "paused");
    } else if (tn_event_is_action(event, "wind")) {
        Wind *wind = TN_GET_RESOURCE_MUT(world, Wind);
        wind->blowing = !wind->blowing;
    } else if (tn_event_is_action(event, "quit")) {
        tn_state_quit(game, world);
    }
    return false;
}

static bool paused_event(TnGame *game, const TnWorld *world, const TnEvent *event) {
    if (tn_event_is_action(event, "pause")) {
        tn_state_pop(game, world);
    } else if (tn_event_is_action(event, "quit")) {
        tn_state_quit(game, world);
    }
    return false;
}

static void draw_banner(TnGame *game, const TnBatch *batch) {
    (void)batch;
    TnPen pen = tn_screen_pen(game->draw, 0);
    tn_draw_rect(&pen, (TnRect){0, 0, WIDTH, HEIGHT}, tn_color(0x101018b0));
    tn_draw_styled_text(
        &pen, "Paused", tn_vec2(WIDTH / 2.0F, HEIGHT / 2.0F),
        TN_TEXT_STYLE(.font_size = 48, .align = TN_ALIGN_CENTER, .vertical_align = TN_ALIGN_MIDDLE),
        tn_color(0xffffffff));
}

static void paused_systems(TnGame *game, const char *set) {
    TN_SYSTEM(game, "states.banner", .set = set, .stage = TN_STAGE_RENDER, .run = draw_banner);
}

static void setup(TnGame *game) {
    TN_STATE(game, "loading", .flags = TN_STATE_PAUSES_GAME, .fixed_update = loading_tick);
    TN_STATE(game, "main", .start = main_start, .event = main_event);
    TN_STATE(game, "paused", .flags = TN_STATE_PAUSES_GAME, .systems = paused_systems,
             .event = paused_event);

    TN_SYSTEM(game, "states.move", .set = TN_RUNNING, .run = move_balls,
              TN_TERMS(TN_WRITE(TnTransform), TN_WRITE(Ball)));
    TN_SYSTEM(game, "states.blow", .set = TN_RUNNING, .run = blow, TN_WHILE(Wind, blowing, true),
              TN_TERMS(TN_WRITE(Ball)));
    TN_SYSTEM(game, "states.status", .set = TN_CORE, .stage = TN_STAGE_RENDER, .run = draw_status,
              TN_TERMS(TN_READ(Wind), TN_READ(TnClock)));
}

TN_GAME("states", .setup = setup);
