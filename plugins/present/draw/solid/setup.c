/* The 3D types, and the steps of a frame. */
#include "solid.h"

static void add_place(TnInstance *self, const TnWorld *world, TnEntity entity, void *component) {
    (void)self;
    (void)component;
    TN_ADD(world, entity, TnPlace3);
}

TnResult solid_setup(TnInstance *self, TnError *error) {
    const TnTypeDesc *const types[] = {
        TN_DESC(TnPlace3),    TN_DESC(TnModelNode),   TN_DESC(TnSurface),   TN_DESC(TnSpot),
        TN_DESC(TnShadows),   TN_DESC(TnEnvironment), TN_DESC(TnCameraRig), TN_DESC(TnSocket),
        TN_DESC(TnBillboard), TN_DESC(TnOverhead),    TN_DESC(TnBar),       TN_DESC(TnPointerRay),
        TN_DESC(TnPointerAim)};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(tn_ecs_add_type(self->ecs, types[i], error));
    }
    TN_TRY(tn_ecs_add_hook(self->ecs, TN_DESC(TnCameraRig), TN_ON_ADD, add_place, error));
    TN_TRY(tn_ecs_add_hook(self->ecs, TN_DESC(TnSocket), TN_ON_ADD, add_place, error));
    TN_TRY(animators_setup(self, error));
    return pointer_rays_setup(self, error);
}

void solid_place(TnInstance *self, float seconds) {
    sockets_place(self);
    rigs_move(self, seconds);
    views3_place(self);
}

void solid_draw(TnInstance *self) {
    Models *models = &self->models;
    solids_open(self);
    if (models->view_count) {
        models_gather(self);
        lighting_choose(self);
    }
    for (View3 *view = models->views; view < models->views + models->view_count; view++) {
        view->runs = batches_of_view(self, view);
        shadow_maps_plan(self, view);
    }
    solids_finish(self);
}

/* Drawing says what is wrong, so a check goes as far as that, once the models are in. */
void solid_check(TnInstance *self) {
    animators_check(self);
    canvas_open(self);
    sockets_place(self);
    solids_open(self);
    models_gather(self);
    lighting_choose(self);
    solids_finish(self);
}
