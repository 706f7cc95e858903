/* Entities that follow a node of their parent's model. */
#include "solid.h"
#include "wrong_transform.h"

/* From the node to the parent. False while its model loads, or if it has no such node. */
static bool find_node(TnInstance *self, TnEntity entity, TnName name, TnMat4 *matrix) {
    TnEntity parent = parent_of(self, entity);
    const TnModel *model = parent.id ? TN_GET(self->world, parent, TnModel) : NULL;
    const TnMesh *mesh = model ? tn_mesh_get(self->assets, model->mesh) : NULL;
    const Rig *rig = rig_of(mesh);
    if (!rig && (mesh || !model) && first_warning(self, "socket", 0)) {
        tn_log(self->host, TN_LOG_WARNING,
               "the `socket` of %s does nothing until its parent's `model` is a glTF file",
               entity_label(self->host, self->world, entity));
    }
    uint32_t node = model && rig ? poses_find_node(self, rig, model->mesh, name) : NO_NODE;
    if (node == NO_NODE || !poses_evaluate(self, rig, parent)) {
        return false;
    }
    *matrix = self->models.pose.matrices.items[node];
    return true;
}

static void place_one(TnInstance *self, TnEntity entity) {
    const TnSocket *socket = TN_GET(self->world, entity, TnSocket);
    TnPlace3 *place = socket ? TN_GET_MUT(self->world, entity, TnPlace3) : NULL;
    TnMat4 node;
    if (!place || !find_node(self, entity, socket->node, &node)) {
        return;
    }
    const TnTransform3 *grip = TN_GET(self->world, entity, TnTransform3);
    TnMat4 matrix = tn_mat4_mul(drawn_matrix(self, parent_of(self, entity)), node);
    matrix = grip ? tn_mat4_mul(matrix, matrix_of(*grip)) : matrix;
    TnTransform3 parts = matrix_decompose(&matrix);
    *place = (TnPlace3){parts.position, parts.rotation, parts.scale, .absolute = true};
}

/* The parent may hang on a socket itself, so each line is placed from its top. */
static void place_line(TnInstance *self, TnEntity entity, uint32_t links) {
    if (entity.id && links < MOST_LINKS) {
        place_line(self, parent_of(self, entity), links + 1);
        place_one(self, entity);
    }
}

void sockets_place(TnInstance *self) {
    TN_EACH(batch, self->world, TN_WITH(TnSocket)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            place_line(self, batch->entities[i], 0);
        }
    }
}
