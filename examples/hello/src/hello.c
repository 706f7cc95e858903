#include <tenon/game.h>

typedef struct {
    float speed;
} Mover;
TN_COMPONENT(Mover, "hello.mover", TN_FIELD(Mover, speed));

static void move(TnGame *game, const TnBatch *batch) {
    TnTransform *transform = TN_WRITES(batch, TnTransform);
    const Mover *mover = TN_READS(batch, Mover);
    TnVec2 direction = tn_action_axis2(game, "move");
    for (uint32_t i = 0; i < batch->count; i++) {
        transform[i].position.x += direction.x * mover[i].speed * batch->dt;
        transform[i].position.y += direction.y * mover[i].speed * batch->dt;
    }
}

static void setup(TnGame *game) {
    TN_REGISTER(game, Mover);
    TN_SYSTEM(game, "hello.move", .set = TN_RUNNING, .run = move,
              TN_TERMS(TN_WRITE(TnTransform), TN_READ(Mover)));
}

TN_GAME("hello", .setup = setup);
