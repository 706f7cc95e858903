/* The frame's list of solids, and the surfaces that they share. */
#include "solid.h"

enum { MOST_PAINTS = 64 };

void solids_open(TnInstance *self) {
    Models *models = &self->models;
    if (models->is_finished) {
        models->is_finished = false;
        models->surfaces.count = models->solids.count = models->coats.count = models->paints.count =
            0;
        models->joints.count = models->vertices.count = models->instances.count =
            models->runs.count = 0;
        map_clear(&models->surface_places);
    }
}

static uint64_t mix_word(uint64_t key, uint64_t word) {
    return (key ^ key >> 29) * TN_FNV_PRIME ^ word;
}

static uint64_t key_of(const Surface *surface, const Coat *coat) {
    uint64_t words[] = {surface->image.id, surface->first_index, surface->index_count,
                        surface->style, surface->paint};
    uint64_t key = surface->mesh.id;
    for (uint32_t i = 0; i < TN_COUNT(words); i++) {
        key = mix_word(key, words[i]);
    }
    enum { LOOK_BYTES = sizeof(TnFinish) + sizeof(TnRect) };
    _Static_assert(offsetof(TnRenderSurface, uv) ==
                       offsetof(TnRenderSurface, finish) + sizeof(TnFinish),
                   "they are read as one");
    for (size_t at = 0; coat && at < LOOK_BYTES; at += sizeof key) {
        uint64_t word;
        memcpy(&word, (const char *)&coat->is + offsetof(TnRenderSurface, finish) + at,
               sizeof word);
        key = mix_word(key, word);
    }
    return key ? key : 1;
}

/* Its index + 1, or 0 if memory ran out. One that is posed is its solid's alone. */
static uint32_t find_surface(TnInstance *self, Surface surface, const Coat *coat) {
    Models *models = &self->models;
    bool is_posed = coat && (coat->is.joint_count || coat->is.vertex_count);
    uint64_t key = is_posed ? 0 : key_of(&surface, coat);
    uint64_t place = key ? map_get(&models->surface_places, key) : 0;
    if (place) {
        return (uint32_t)place;
    }
    surface.coat = coat ? models->coats.count + 1 : 0;
    bool is_added = (!coat || ARRAY_PUSH(models->coats, *coat)) &&
                    ARRAY_PUSH(models->surfaces, surface) &&
                    (!key || map_put(&models->surface_places, key, models->surfaces.count));
    return allocated(self, is_added) ? models->surfaces.count : 0;
}

void solids_add(TnInstance *self, Solid solid, Surface surface, const Coat *coat) {
    uint32_t place = find_surface(self, surface, coat);
    solid.surface = place - 1;
    if (place) {
        allocated(self, ARRAY_PUSH(self->models.solids, solid));
    }
}

uint32_t solids_paint(TnInstance *self, Paint paint) {
    Models *models = &self->models;
    for (uint32_t i = 0; i < models->paints.count; i++) {
        const Paint *other = &models->paints.items[i];
        if (other->material == paint.material && other->image.id == paint.image.id &&
            other->style == paint.style &&
            memcmp(&other->color, &paint.color, sizeof paint.color) == 0) {
            return i + 1;
        }
    }
    if (models->paints.count == MOST_PAINTS) {
        if (first_warning(self, "paints", 0)) {
            tn_log(self->host, TN_LOG_WARNING,
                   "models may have %d different pairs of a `material` and an image in a frame; "
                   "the others are drawn plainly",
                   MOST_PAINTS);
        }
        return 0;
    }
    return features_allow(self, TN_FEATURE_TARGETS) &&
                   allocated(self, ARRAY_PUSH(models->paints, paint))
               ? models->paints.count
               : 0;
}

void solids_finish(TnInstance *self) {
    Models *models = &self->models;
    ARRAY_EACH(coat, models->coats) {
        coat->is.joints = coat->is.joint_count ? models->joints.items + coat->first_joint : NULL;
        coat->is.vertices =
            coat->is.vertex_count ? models->vertices.items + coat->first_vertex : NULL;
    }
    models->is_finished = true;
}

void solids_free(Models *models) {
    ARRAY_FREE(models->lights);
    ARRAY_FREE(models->surfaces);
    ARRAY_FREE(models->coats);
    ARRAY_FREE(models->paints);
    ARRAY_FREE(models->joints);
    ARRAY_FREE(models->vertices);
    ARRAY_FREE(models->bounds);
    ARRAY_FREE(models->solids);
    ARRAY_FREE(models->instances);
    ARRAY_FREE(models->runs);
    map_free(&models->surface_places);
    map_free(&models->bounds_places);
    poses_free(&models->pose);
}
