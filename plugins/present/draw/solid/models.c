/* From the models of the world, and those that code draws, to solids. */
#include "solid.h"

enum { CHUNK = 64 };

/* The mesh last asked for, which spares most entities a call to `assets`. */
typedef struct KnownMesh {
    TnAsset asked, asset; /* a mesh that failed is drawn as a magenta cube */
    bool is_loaded;
    TnMesh mesh;
    MeshBounds bounds;
} KnownMesh;

/* A model with its companions, which may be null. */
typedef struct Shown {
    const TnModel *model;
    const KnownMesh *known;
    TnMat4 matrix;
    TnEntity entity;
    const TnSurface *surface;
    const TnModelNode *node;
    uint32_t material;
    bool is_animated;
} Shown;

static MeshBounds measure_mesh(const TnMesh *mesh, uint64_t generation) {
    TnVec3 low = {INFINITY, INFINITY, INFINITY};
    TnVec3 high = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        TnVec3 at = mesh->vertices[i].position;
        if (isfinite(at.x + at.y + at.z)) {
            low = (TnVec3){fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)};
            high = (TnVec3){fmaxf(high.x, at.x), fmaxf(high.y, at.y), fmaxf(high.z, at.z)};
        }
    }
    TnVec3 half = tn_vec3_scale(tn_vec3_sub(high, low), 0.5F);
    return (MeshBounds){generation, tn_vec3_add(low, half), tn_vec3_length(half)};
}

static MeshBounds bounds_of(TnInstance *self, TnAsset asset, const TnMesh *mesh) {
    Models *models = &self->models;
    uint64_t generation = tn_assets_generation(self->assets, asset);
    uint64_t place = map_get(&models->bounds_places, asset.id);
    if (!place) {
        MeshBounds bounds = measure_mesh(mesh, generation);
        allocated(self, ARRAY_PUSH(models->bounds, bounds) &&
                            map_put(&models->bounds_places, asset.id, models->bounds.count));
        return bounds;
    }
    MeshBounds *bounds = &models->bounds.items[place - 1];
    if (bounds->generation != generation) {
        *bounds = measure_mesh(mesh, generation);
    }
    return *bounds;
}

static KnownMesh find_mesh(TnInstance *self, TnAsset asset) {
    KnownMesh known = {asset, .asset = asset};
    const TnMesh *mesh = tn_mesh_get(self->assets, asset);
    if (!mesh && tn_assets_generation(self->assets, asset) != 0) {
        known.asset = tn_asset(self->assets, TN_CUBE);
        mesh = tn_mesh_get(self->assets, known.asset);
    }
    if (mesh) {
        known.is_loaded = true;
        known.mesh = tn_mesh_whole(mesh);
        known.bounds = bounds_of(self, known.asset, mesh);
    }
    return known;
}

static uint8_t times(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

uint32_t models_style(const TnModel *model, TnColor color) {
    return (style_of(model->filter, model->blend) & ~(uint32_t)TN_STYLE_MULTIPLY) |
           (model->unlit ? TN_STYLE_UNLIT : 0U) | (model->cutout ? TN_STYLE_CUTOUT : 0U) |
           (model->translucent || (color.a < 255 && !model->cutout) ? TN_STYLE_TRANSLUCENT : 0U) |
           (model->two_sided ? TN_STYLE_TWO_SIDED : 0U);
}

static Solid solid_at(const TnMat4 *matrix, TnVec3 center, float radius) {
    return (Solid){.instance.transform = *matrix,
                   .center = tn_mat4_point(*matrix, center),
                   .radius = radius * matrix_stretch(matrix)};
}

static void take_surface(const TnSurface *surface, TnRenderSurface *to) {
    const TnAsset maps[TN_MAPS] = {surface->metal_map, surface->normal_map, surface->occlusion_map,
                                   surface->emissive_map};
    TnFinish *finish = &to->finish;
    for (uint32_t i = 0; i < TN_MAPS; i++) {
        finish->maps[i] = maps[i].id ? maps[i] : finish->maps[i];
        finish->map_sampling[i] = maps[i].id ? (uint8_t)finish->sampling : finish->map_sampling[i];
    }
    TnColor glow = surface->emissive_map.id ? color_or_white(surface->emissive) : surface->emissive;
    TnVec3 squares = {(float)(glow.r * glow.r), (float)(glow.g * glow.g), (float)(glow.b * glow.b)};
    finish->emissive =
        tn_vec3_scale(squares, (surface->glow != 0 ? surface->glow : 1) / (255 * 255));
    finish->metallic = surface->metallic;
    finish->roughness = surface->roughness;
    to->uv = (TnRect){0, 0, surface->repeat.x, surface->repeat.y};
}

/* False if the part needs none. */
static bool finish_coat(const Shown *shown, uint32_t part, Coat *coat) {
    const TnMesh *mesh = &shown->known->mesh;
    TnRenderSurface *is = &coat->is;
    bool has_finish = mesh->finishes && mesh->part_count;
    if (has_finish) {
        is->finish = mesh->finishes[part];
    }
    if (shown->surface) {
        take_surface(shown->surface, is);
    }
    coat->is_vital = mesh->extras || is->vertex_count || is->finish.sampling ||
                     is->finish.cutoff != 0.5F || !rect_is_zero(is->uv);
    return coat->is_vital || has_finish || shown->surface;
}

/* The shader takes over the colour, and what it discards is cut out. */
static void apply_material(TnInstance *self, uint32_t material, Surface *surface, TnColor *color) {
    surface->paint = solids_paint(self, (Paint){surface->image, *color, material,
                                                .style = surface->style & TN_STYLE_NEAREST});
    if (surface->paint) {
        *color = (TnColor){255, 255, 255, 255};
        surface->style |= surface->style & BLENDED ? 0U : TN_STYLE_CUTOUT;
    }
}

/* Adds a run of a part's triangles. `coat` has its joints and its vertices, if any. */
static void add_run(TnInstance *self, const Shown *shown, uint32_t part, TnMeshPart run,
                    Solid solid, Coat coat) {
    const TnModel *model = shown->model;
    bool has_failed = shown->known->asset.id != shown->known->asked.id;
    TnColor tint = has_failed ? (TnColor){255, 0, 255, 255} : color_or_white(model->color);
    TnColor own = run.material.color;
    Surface surface = {shown->known->asset, model->image.id ? model->image : run.material.image,
                       run.first_index, run.index_count,
                       .style = models_style(model, tint) | run.material.style};
    surface.style |= (has_failed ? TN_STYLE_UNLIT : 0U) |
                     (matrix_mirrors(&solid.instance.transform) ? TN_STYLE_TWO_SIDED : 0U);
    solid.instance.color = (TnColor){times(own.r, tint.r), times(own.g, tint.g),
                                     times(own.b, tint.b), times(own.a, tint.a)};
    solid.entity = shown->entity;
    if (shown->material) {
        apply_material(self, shown->material, &surface, &solid.instance.color);
    }
    solids_add(self, solid, surface, finish_coat(shown, part, &coat) ? &coat : NULL);
}

static void add_parts(TnInstance *self, const Shown *shown) {
    const TnMesh *mesh = &shown->known->mesh;
    const TnMeshPart whole = {0, mesh->index_count, {.color = {255, 255, 255, 255}}};
    Solid solid =
        solid_at(&shown->matrix, shown->known->bounds.center, shown->known->bounds.radius);
    for (uint32_t i = 0; i == 0 || i < mesh->part_count; i++) {
        TnMeshPart part = mesh->part_count ? mesh->parts[i] : whole;
        /* To a renderer, a count of 0 would mean the rest of the mesh. */
        if (part.index_count) {
            add_run(self, shown, i, part, solid, plain_coat());
        }
    }
}

/* Sets the coat's joints, and gives the sphere around what they move. */
static Solid skinned_solid(TnInstance *self, const Shown *shown, const RigPiece *piece,
                           Coat *coat) {
    Models *models = &self->models;
    const RigJoint *joints = ((const Rig *)shown->known->mesh.rig_)->joints + piece->first_joint;
    if (!allocated(self, ARRAY_RESERVE(models->joints,
                                       (uint64_t)models->joints.count + piece->joint_count))) {
        return (Solid){0};
    }
    coat->first_joint = models->joints.count;
    coat->is.joint_count = piece->joint_count;
    TnVec3 center = {0, 0, 0};
    for (uint32_t i = 0; i < piece->joint_count; i++) {
        TnMat4 node = models->pose.matrices.items[joints[i].node];
        models->joints.items[models->joints.count++] = tn_mat4_mul(node, joints[i].inverse_bind);
        center = moved(center, tn_mat4_column(node, 3), 1 / (float)piece->joint_count);
    }
    float radius = 0;
    for (uint32_t i = 0; i < piece->joint_count; i++) {
        const TnMat4 *node = &models->pose.matrices.items[joints[i].node];
        radius = fmaxf(radius, tn_vec3_length(tn_vec3_sub(tn_mat4_column(*node, 3), center)) +
                                   joints[i].reach * matrix_stretch(node));
    }
    return solid_at(&shown->matrix, center, radius);
}

/* Returns how far it moves any vertex. */
static float apply_target(const RigDelta *deltas, float weight, TnMeshVertex *vertices,
                          uint32_t count) {
    float furthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        vertices[i].position = moved(vertices[i].position, deltas[i].position, weight);
        vertices[i].normal = moved(vertices[i].normal, deltas[i].normal, weight);
        furthest = fmaxf(furthest, tn_vec3_dot(deltas[i].position, deltas[i].position));
    }
    return sqrtf(furthest) * fabsf(weight);
}

/* A model's morphed pieces share one copy of its first vertices, whose place + 1 is `*copy`.
 * Returns how far the piece's have moved. */
static float morph(TnInstance *self, const TnMesh *mesh, const RigPiece *piece, uint32_t *copy,
                   Coat *coat) {
    Models *models = &self->models;
    const Rig *rig = mesh->rig_;
    uint32_t first = rig->nodes[piece->node].first_weight;
    float furthest = 0;
    for (uint32_t i = 0; i < piece->target_count; i++) {
        float weight = models->pose.now.weights.items[first + i] - rig->weights[first + i];
        if (weight == 0) {
            continue;
        }
        if (!*copy) {
            if (!allocated(self, ARRAY_RESERVE(models->vertices, (uint64_t)models->vertices.count +
                                                                     rig->morphed_vertices))) {
                return 0;
            }
            memcpy(models->vertices.items + models->vertices.count, mesh->vertices,
                   rig->morphed_vertices * sizeof *mesh->vertices);
            *copy = models->vertices.count + 1;
            models->vertices.count += rig->morphed_vertices;
        }
        coat->first_vertex = *copy - 1;
        coat->is.vertex_count = piece->first_vertex + piece->vertex_count;
        furthest += apply_target(rig->deltas + piece->first_delta + i * piece->vertex_count, weight,
                                 models->vertices.items + coat->first_vertex + piece->first_vertex,
                                 piece->vertex_count);
    }
    return furthest;
}

static void add_piece(TnInstance *self, const Shown *shown, const RigPiece *piece, bool is_posed,
                      uint32_t *copy) {
    const TnMesh *mesh = &shown->known->mesh;
    const RigPiece *twin = &((const Rig *)mesh->rig_)->pieces[piece->twin];
    Coat coat = plain_coat();
    float slack = is_posed ? morph(self, mesh, piece, copy, &coat) : 0;
    Solid solid;
    if (piece->joint_count) {
        solid = skinned_solid(self, shown, piece, &coat);
        solid.radius += slack * matrix_stretch(&shown->matrix);
    } else {
        TnMat4 node =
            shown->node ? shown->matrix
                        : tn_mat4_mul(shown->matrix, self->models.pose.matrices.items[piece->node]);
        TnMat4 matrix = tn_mat4_mul(node, twin->to_node);
        solid = solid_at(&matrix, twin->center, twin->radius + slack);
    }
    add_run(self, shown, piece->part,
            (TnMeshPart){twin->first_index, twin->index_count, mesh->parts[piece->part].material},
            solid, coat);
}

static void add_pieces(TnInstance *self, const Shown *shown, const Rig *rig) {
    uint32_t first = 0;
    uint32_t count = rig->piece_count;
    if (shown->node) {
        uint32_t node = shown->node->name.id
                            ? poses_find_node(self, rig, shown->known->asset, shown->node->name)
                            : shown->node->index;
        first = node < rig->node_count ? rig->nodes[node].first_piece : 0;
        count = node < rig->node_count ? rig->nodes[node].piece_count : 0;
    }
    bool is_posed = !shown->node || shown->is_animated;
    for (uint32_t i = 0; i < count; i++) {
        is_posed |= rig->pieces[first + i].joint_count > 0;
    }
    if (is_posed && !poses_evaluate(self, rig, shown->entity)) {
        return;
    }
    uint32_t copy = 0;
    for (uint32_t i = 0; i < count; i++) {
        add_piece(self, shown, &rig->pieces[first + i], is_posed, &copy);
    }
}

static void add_model(TnInstance *self, const Shown *shown) {
    const Rig *rig = shown->known->mesh.rig_;
    if (shown->model->blend == TN_BLEND_MULTIPLY && first_warning(self, "model multiply", 0)) {
        tn_log(self->host, TN_LOG_WARNING,
               "%s: `blend: multiply` is for what is drawn in 2D, so this model has `alpha`",
               tn_asset_path(self->host, shown->known->asked));
    }
    if (rig && rig->has_lights && !shown->node &&
        first_warning(self, "model lights", shown->known->asset.id)) {
        tn_log(self->host, TN_LOG_WARNING,
               "%s: a `model` leaves out the file's lights; as a `prefab` it has them",
               tn_asset_path(self->host, shown->known->asset));
    }
    if (rig && (shown->node || shown->is_animated || rig->needs_pose)) {
        add_pieces(self, shown, rig);
    } else {
        add_parts(self, shown);
    }
}

static void add_chunk(TnInstance *self, const TnBatch *batch, uint32_t first, KnownMesh *known) {
    const TnModel *models = TN_READS(batch, TnModel);
    const TnTransform3 *locals = TN_READS(batch, TnTransform3);
    const TnParent *parents = TN_READS(batch, TnParent);
    const TnSurface *surfaces = TN_READS(batch, TnSurface);
    const TnModelNode *nodes = TN_READS(batch, TnModelNode);
    const TnShading *shadings = TN_READS(batch, TnShading);
    bool is_animated = TN_READS(batch, TnAnimator) || TN_READS(batch, TnAnimatorLayer);
    uint32_t count = batch->count - first < CHUNK ? batch->count - first : CHUNK;
    TnMat4 matrices[CHUNK];
    tn_scene_drawn_matrices(self->scene, batch->entities + first, locals ? locals + first : NULL,
                            parents ? parents + first : NULL, count, matrices);
    for (uint32_t row = first; row < first + count; row++) {
        if (models[row].hidden || !models[row].mesh.id) {
            continue;
        }
        if (known->asked.id != models[row].mesh.id) {
            *known = find_mesh(self, models[row].mesh);
        }
        Shown shown = {&models[row],
                       known,
                       matrices[row - first],
                       batch->entities[row],
                       surfaces ? &surfaces[row] : NULL,
                       nodes ? &nodes[row] : NULL,
                       shadings ? materials_of(self, &shadings[row], batch->entities[row]) : 0,
                       is_animated};
        if (known->is_loaded && shown.material != MATERIAL_LOADING) {
            add_model(self, &shown);
        }
    }
}

void models_gather(TnInstance *self) {
    KnownMesh known = {0};
    TN_EACH(batch, self->world, TN_READ(TnModel), TN_READ_OPTIONAL(TnTransform3),
            TN_READ_OPTIONAL(TnParent), TN_READ_OPTIONAL(TnSurface), TN_READ_OPTIONAL(TnModelNode),
            TN_READ_OPTIONAL(TnShading), TN_READ_OPTIONAL(TnAnimator),
            TN_READ_OPTIONAL(TnAnimatorLayer)) {
        for (uint32_t first = 0; first < batch->count; first += CHUNK) {
            add_chunk(self, batch, first, &known);
        }
    }
}

void models_draw_one(TnInstance *self, const TnModel *model, const TnMat4 *transform) {
    if (!model || model->hidden || !canvas_may_draw(self)) {
        return;
    }
    KnownMesh known =
        find_mesh(self, model->mesh.id ? model->mesh : tn_asset(self->assets, TN_CUBE));
    solids_open(self);
    if (known.is_loaded) {
        add_model(self, &(Shown){model, &known, .matrix = *transform});
    }
}
