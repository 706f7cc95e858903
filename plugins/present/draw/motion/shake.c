#include "shake.h"

#include "../draw_plugin.h"
#include "rollbacks.h"

enum { DEFAULT_FREQUENCY = 15, MOST_FREQUENCY = 1000, MOST_STRENGTH = 10000 };

/* The end of a swing: from a half to 1 away, and on the other side than the one before. */
static float turning_point(uint64_t turn, uint64_t axis) {
    uint64_t bits = (turn * 3 + axis + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 31) * UINT64_C(0xbf58476d1ce4e5b9);
    float distance = 0.5F + (float)(bits >> 41) / (1 << 24);
    return turn % 2 ? -distance : distance;
}

/* Smooth noise from -1 to 1. Each axis has its own pace, so that the view does not keep to a line.
 */
static float swing(double swings, uint32_t axis) {
    static const double paces[] = {2, 1.63, 1.31};
    double turns = swings * paces[axis];
    uint64_t turn = (uint64_t)turns;
    float part = (float)(turns - (double)turn);
    return tn_lerp(turning_point(turn, axis), turning_point(turn + 1, axis),
                   part * part * (3 - 2 * part));
}

static bool is_over(const TnShake *shake, double seconds) {
    return shake->seconds != 0 && !(seconds < shake->seconds);
}

static void add_shake(const TnTime *time, const TnShake *shake, Tremor *tremor) {
    double seconds = fmax(shake->elapsed + time->alpha - 1, 0) * time->tick_seconds;
    if (is_over(shake, seconds)) {
        return;
    }
    float left = shake->seconds == 0 ? 1 : 1 - (float)seconds / shake->seconds;
    float strength = confine(shake->strength, 0, MOST_STRENGTH) * left * left;
    float roll = confine(shake->roll, 0, TN_PI) * left * left;
    double swings = seconds * (shake->frequency > 0 ? fmin(shake->frequency, MOST_FREQUENCY)
                                                    : DEFAULT_FREQUENCY);
    /* The strongest wins, so that twenty explosions at once do not throw the view off the map. */
    if (strength > tremor->reach) {
        tremor->reach = strength;
        tremor->offset = tn_vec2(strength * swing(swings, 0), strength * swing(swings, 1));
    }
    float turned = roll * swing(swings, 2);
    tremor->roll = fabsf(turned) > fabsf(tremor->roll) ? turned : tremor->roll;
}

Tremor shake_tremor(const TnInstance *self, TnEntity camera) {
    const TnTime *time = tn_time(self->host);
    Tremor tremor = {0};
    const TnShake *own = camera.id ? TN_GET(self->world, camera, TnShake) : NULL;
    if (own) {
        add_shake(time, own, &tremor);
    }
    TN_EACH(batch, self->world, TN_READ(TnShake), TN_WITHOUT(TnCamera)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            add_shake(time, &TN_READS(batch, TnShake)[i], &tremor);
        }
    }
    return tremor;
}

void shake_tick(TnInstance *self) {
    double step = tn_time(self->host)->tick_seconds;
    TN_EACH(batch, self->world, TN_WRITE(TnShake)) {
        if (entity_is_presentation(batch->entities[0]) && tick_is_repeat(self->ecs)) {
            continue;
        }
        TnShake *shakes = TN_WRITES(batch, TnShake);
        for (uint32_t i = 0; i < batch->count; i++) {
            if (!is_over(&shakes[i], shakes[i].elapsed * step - step)) {
                shakes[i].elapsed++;
            } else if (tn_has(self->world, batch->entities[i], TN_ID(TnLoneShake_))) {
                tn_despawn(self->world, batch->entities[i]);
            }
        }
    }
}
