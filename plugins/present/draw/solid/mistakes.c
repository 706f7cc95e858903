/* Mistakes in a 3D scene that would otherwise pass in silence. */
#include "solid.h"
#include "wrong_transform.h"

static void warn_once(TnInstance *self, TnEntity entity, const char *component, const char *why) {
    if (first_warning(self, why, 0)) {
        tn_log(self->host, TN_LOG_WARNING, "the `%s` of %s %s", component,
               entity_label(self->host, self->world, entity), why);
    }
}

static void check_lights(TnInstance *self, const TnBatch *batch) {
    bool has_spot = tn_has(self->world, batch->entities[0], TN_ID(TnSpot));
    bool has_shadows = tn_has(self->world, batch->entities[0], TN_ID(TnShadows));
    for (uint32_t i = 0; (has_spot || has_shadows) && i < batch->count; i++) {
        uint32_t kind = TN_READS(batch, TnLight)[i].kind;
        if (has_spot && kind != TN_LIGHT_SPOT) {
            warn_once(self, batch->entities[i], "spot",
                      "does nothing until its `light` has `kind: spot`");
        } else if (has_shadows && kind != TN_LIGHT_SPOT && kind != TN_LIGHT_DIRECTIONAL) {
            warn_once(self, batch->entities[i], "shadows",
                      "do nothing, as only a directional light or a spot casts any");
        }
    }
}

void solid_warn_of_mistakes(TnInstance *self) {
    if (!mistakes_are_due(self->host)) {
        return;
    }
    TN_EACH(batch, self->world, TN_READ(TnCamera3)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            if (TN_READS(batch, TnCamera3)[i].fov > TN_PI) {
                warn_once(self, batch->entities[i], "camera3",
                          "has a `fov` over pi; it is in radians, so 60 degrees are 1.05");
            }
        }
    }
    TN_EACH(batch, self->world, TN_READ(TnLight)) {
        check_lights(self, batch);
    }
}
