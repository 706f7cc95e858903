/* A stress scene: each bouncing ball is an entity with a sprite. */
#include <tenon/game.h>

enum { WIDTH = 1280, HEIGHT = 720, SIDE = 32, STEP = 5000 };

#define BALL_IMAGE "sprites/ball"

typedef struct {
    TnVec2 velocity;
} Ball;
TN_COMPONENT(Ball, "sprites.ball", TN_FIELD(Ball, velocity));

/* A grey ball lit from the top left, for each sprite to tint. */
static TnResult paint_ball(TnGame *game, TnError *error) {
    TnImage *image = tn_image_alloc(game->assets, SIDE, SIDE);
    if (!image) {
        return tn_out_of_memory(error);
    }
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            TnVec2 at = {(float)x - 15.5F, (float)y - 15.5F};
            float shade = tn_vec2_length(tn_vec2_add(at, tn_vec2(6, 6)));
            uint8_t grey = (uint8_t)tn_clamp(275 - 8 * shade, 0, 255);
            uint8_t alpha = (uint8_t)(255 * tn_clamp(16 - tn_vec2_length(at), 0, 1));
            image->pixels[y * SIDE + x] = (TnColor){grey, grey, grey, alpha};
        }
    }
    tn_assets_put(game->assets, BALL_IMAGE, TN_IMAGE_KIND, image);
    return TN_OK;
}

static void release_ball(TnGame *game) {
    tn_assets_release(game->assets, tn_asset(game->assets, BALL_IMAGE));
}

static void add_balls(TnGame *game, const TnWorld *world, uint64_t count) {
    TnAsset image = tn_asset(game->assets, BALL_IMAGE);
    TnEntity none = {0};
    for (uint64_t draw = 0; draw < 5 * count; draw += 5) {
        TN_SPAWN(
            world,
            TN_AT(tn_random_range(world, none, draw, 0, WIDTH),
                  tn_random_range(world, none, draw + 1, 0, HEIGHT)),
            TN_VALUE(Ball, {tn_random_range(world, none, draw + 2, -150, 150),
                            tn_random_range(world, none, draw + 3, -150, 150)}),
            TN_VALUE(TnSprite, .image = image, .filter = TN_FILTER_NEAREST,
                     .color = tn_color((uint32_t)tn_random(world, none, draw + 4) | 0x404040ff)));
    }
}

static void remove_balls(const TnWorld *world, uint32_t count) {
    TN_EACH(balls, world, TN_READ(Ball)) {
        for (uint32_t i = balls->count; i > 0 && count > 0; i--, count--) {
            tn_despawn(world, balls->entities[i - 1]);
        }
    }
}

static void populate(TnGame *game, const TnBatch *batch) {
    add_balls(game, batch->world, (uint64_t)tn_config_int(game->host, "settings.sprites.count"));
}

static void control(TnGame *game, const TnBatch *batch) {
    if (tn_action_pressed(game, "more")) {
        add_balls(game, batch->world, STEP);
    }
    if (tn_action_pressed(game, "fewer")) {
        remove_balls(batch->world, STEP);
    }
    if (tn_action_pressed(game, "quit")) {
        tn_state_quit(game, batch->world);
    }
}

static float rebound(float speed, float position, float limit) {
    return (position < 0 && speed < 0) || (position > limit && speed > 0) ? -speed : speed;
}

static void bounce(TnGame *game, const TnBatch *batch) {
    (void)game;
    TnTransform *transform = TN_WRITES(batch, TnTransform);
    Ball *ball = TN_WRITES(batch, Ball);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnVec2 at = tn_vec2_add(transform[i].position, tn_vec2_scale(ball[i].velocity, batch->dt));
        transform[i].position = at;
        ball[i].velocity = tn_vec2(rebound(ball[i].velocity.x, at.x, WIDTH),
                                   rebound(ball[i].velocity.y, at.y, HEIGHT));
    }
}

static void show_counter(TnGame *game, const TnBatch *batch) {
    uint32_t count = 0;
    TN_EACH(balls, batch->world, TN_READ(Ball)) {
        count += balls->count;
    }
    char text[64];
    snprintf(text, sizeof text, "%u sprites, %.0f fps", count, tn_time(game->host)->fps);
    TnPen pen = tn_screen_pen(game->draw, 0);
    tn_draw_box(&pen, (TnRect){16, 16, 360, 76}, 10, 0, tn_color(0x101018e8));
    tn_draw_text(&pen, text, tn_vec2(32, 26), 26, tn_color(0xffffffff));
    tn_draw_text(&pen, "↑ adds 5000, ↓ removes 5000", tn_vec2(32, 62), 16, tn_color(0xb0b8d0ff));
}

static void setup(TnGame *game) {
    TN_SYSTEM(game, "sprites.populate", .run = populate, .stage = TN_STAGE_STARTUP);
    TN_SYSTEM(game, "sprites.control", .run = control, TN_TERMS(TN_READ_ANY(Ball)));
    TN_SYSTEM(game, "sprites.bounce", .run = bounce, .flags = TN_SYSTEM_SPLIT,
              TN_TERMS(TN_WRITE(TnTransform), TN_WRITE(Ball)));
    TN_SYSTEM(game, "sprites.counter", .run = show_counter, .stage = TN_STAGE_RENDER);
}

TN_GAME("sprites", .setup = setup, .init = paint_ball, .dispose = release_ball,
        TN_KEYS({.key = "settings.sprites.count",
                 .initial = "10000",
                 .help = "how many sprites there are at first",
                 .kind = TN_CONFIG_INT,
                 .max = 10000000}));
