/* Where emitters in 3D are. */
#include "../solid/solid.h"
#include "group.h"

bool solid_is_emitter(const TnInstance *self, TnEntity entity) {
    return lineage_has(self, entity, TN_ID(TnTransform3)) ||
           lineage_has(self, entity, TN_ID(TnPlace3));
}

/* A tick does not see a `place3`, so an emitter that has one emits where it was last drawn. */
void solid_follow_emitter(TnInstance *self, Group *group, bool ticked) {
    if (!group->is_solid) {
        return;
    }
    if (!ticked) {
        group->drawn_stand = drawn_matrix(self, group->entity);
        return;
    }
    group->last_position = tn_mat4_column(group->stand, 3);
    group->stand = lineage_has(self, group->entity, TN_ID(TnPlace3))
                       ? group->drawn_stand
                       : tn_scene_world_matrix(self->scene, self->world, group->entity);
}
