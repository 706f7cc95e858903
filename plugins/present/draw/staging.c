/* Finding the sprites, shapes and texts of the world that show, and putting them on shelves to be
 * sorted. */
#include "motion/clips.h"
#include "motion/parallax.h"
#include "solid/solid.h"

enum { CHUNK = 256, KNOWN_IMAGES = 64 };

/* A part of a batch, with where its entities are drawn. */
typedef struct Chunk {
    const TnBatch *batch;
    uint32_t first, count;
    TnTransform transforms[CHUNK];
    const TnShading *shadings;     /* the batch's, or null */
    const TnBillboard *billboards; /* likewise */
    SizedImage *images; /* those met in this frame, which spare most sprites a call to `assets` */
    Shelf *shelf;
} Chunk;

static inline TnVec2 image_size(TnInstance *self, const Chunk *chunk, TnAsset asset) {
    if (!asset.id) {
        return tn_vec2(1, 1);
    }
    SizedImage *known = &chunk->images[asset.id % KNOWN_IMAGES];
    if (known->asset.id != asset.id) {
        *known = (SizedImage){asset, size_of_image(self, asset)};
        if (chunk->shelf == &self->scenery.shelf) {
            scenery_note_image(self, asset, known->size);
        }
    }
    return known->size;
}

static SortItem sort_item(uint32_t depth, float y, uint64_t stamp, uint32_t index) {
    uint32_t middle = depth & 1 ? sort_word(y + 0) : (uint32_t)(stamp >> 32);
    return (SortItem){{depth, middle, (uint32_t)stamp}, index};
}

static uint16_t texel(float value) {
    return (uint16_t)confine(value, 0, UINT16_MAX);
}

static inline void place_sprite(const TnSprite *sprite, const TnTransform *at, TnRect source,
                                TnRenderSprite *out) {
    bool sized = sprite->size.x != 0 && sprite->size.y != 0;
    TnVec2 size = sized ? sprite->size : tn_vec2(source.width, source.height);
    size.x *= sprite->flip_x ? -at->scale.x : at->scale.x;
    size.y *= sprite->flip_y ? -at->scale.y : at->scale.y;
    TnVec2 center = at->position;
    if (sprite->anchor.x != 0 || sprite->anchor.y != 0) {
        TnVec2 anchor = {sprite->anchor.x * size.x, sprite->anchor.y * size.y};
        anchor = at->rotation == 0 ? anchor : tn_vec2_rotate(anchor, at->rotation);
        center = tn_vec2_sub(center, anchor);
    }
    out->center = center;
    out->size = size;
    out->rotation = at->rotation;
    out->color = color_or_white(sprite->color);
}

/* Sets the sprite's texels, and returns them as a rectangle. */
static inline TnRect cut_source(const TnSprite *sprite, const TnAnimation *animation, TnVec2 image,
                                TnRenderSprite *out) {
    bool whole = !(sprite->source.width > 0 && sprite->source.height > 0);
    TnRect source = whole ? (TnRect){0, 0, image.x, image.y} : sprite->source;
    out->source_x = out->source_y = out->source_width = out->source_height = 0;
    if (animation || !whole) {
        source = animation ? animation_cell(animation, source, animation->frame) : source;
        out->source_x = texel(source.x);
        out->source_y = texel(source.y);
        out->source_width = texel(source.width);
        out->source_height = texel(source.height);
    }
    return source;
}

static uint32_t material_at(TnInstance *self, const Chunk *chunk, uint32_t index) {
    uint32_t row = chunk->first + index;
    return chunk->shadings ? materials_of(self, &chunk->shadings[row], chunk->batch->entities[row])
                           : 0;
}

static void stage_figure(TnInstance *self, StagedFigure figure, uint32_t depth, uint64_t stamp) {
    uint32_t index = self->staged_figures.count | FIGURE;
    if (allocated(self, ARRAY_PUSH(self->staged_figures, figure))) {
        SortItems *items = &self->moving.sorter.items;
        items->items[items->count++] = sort_item(depth, figure.place.origin.y, stamp, index);
    }
}

/* One entity's sprite, with those of its companions that it has. */
typedef struct PlacedSprite {
    const TnSprite *sprite;
    uint32_t index; /* in its chunk */
    const TnAnimation *animation;
    const TnParallax *parallax;
} PlacedSprite;

static void stage_sprite(TnInstance *self, const Chunk *chunk, PlacedSprite placed) {
    const TnSprite *sprite = placed.sprite;
    const TnTransform *at = &chunk->transforms[placed.index];
    TnVec2 image = image_size(self, chunk, sprite->image);
    if (sprite->hidden || image.x == 0) {
        return;
    }
    Shelf *shelf = chunk->shelf;
    uint32_t index = shelf->sprites.count;
    TnRenderSprite *out = &shelf->sprites.items[index];
    SpriteLook look = {sprite->image, style_of(sprite->filter, sprite->blend), 0};
    place_sprite(sprite, at, cut_source(sprite, placed.animation, image, out), out);
    if (chunk->billboards) {
        uint32_t row = chunk->first + placed.index;
        billboards_add_entity(self, chunk->batch->entities[row], &chunk->billboards[row], *out,
                              look);
        return;
    }
    uint32_t space = sprite->screen ? TN_SPACE_SCREEN : TN_SPACE_WORLD;
    bool scrolls = placed.parallax && !sprite->screen;
    if (!scrolls && !sprite_reaches(out, shelf->wanted[space])) {
        return;
    }
    look.material = material_at(self, chunk, placed.index);
    shelf->looks.items[index] = look;
    shelf->sprites.count++;
    uint32_t depth = depth_of(space, sprite->layer, sprite->y_sort);
    if (scrolls) {
        StagedFigure figure = {
            .place.origin = at->position, .parallax = placed.parallax, .sprite = index};
        stage_figure(self, figure, depth, sprite->stamp);
    } else {
        shelf->sorter.items.items[shelf->sorter.items.count++] =
            sort_item(depth, at->position.y, sprite->stamp, index);
    }
}

/* Sprites are queried for reading, or none would ever count as still. */
static void restore_stamp(TnInstance *self, TnEntity entity) {
    TN_GET_MUT(self->world, entity, TnSprite)->stamp = stamps_find(self, entity);
}

/* As stage_sprite, for the many that have at most an animation. */
static void stage_plain_sprites(TnInstance *self, const Chunk *chunk, const TnSprite *sprites,
                                const TnAnimation *animations) {
    Shelf *shelf = chunk->shelf;
    TnRenderSprite *staged = shelf->sprites.items;
    SpriteLook *looks = shelf->looks.items;
    SortItem *item = shelf->sorter.items.items + shelf->sorter.items.count;
    uint32_t index = shelf->sprites.count;
    for (uint32_t i = 0, end = chunk->count; i < end; i++) {
        const TnSprite *sprite = &sprites[i];
        const TnTransform *at = &chunk->transforms[i];
        TnVec2 image = image_size(self, chunk, sprite->image);
        TnRenderSprite *out = &staged[index];
        place_sprite(sprite, at, cut_source(sprite, animations ? &animations[i] : NULL, image, out),
                     out);
        uint32_t space = sprite->screen ? TN_SPACE_SCREEN : TN_SPACE_WORLD;
        if (!sprite->hidden && image.x != 0 && sprite_reaches(out, shelf->wanted[space])) {
            looks[index] = (SpriteLook){sprite->image, style_of(sprite->filter, sprite->blend), 0};
            *item++ = sort_item(depth_of(space, sprite->layer, sprite->y_sort), at->position.y,
                                sprite->stamp, index++);
        }
    }
    shelf->sorter.items.count += index - shelf->sprites.count;
    shelf->sprites.count = index;
}

static void stage_sprites(TnInstance *self, const Chunk *chunk) {
    const TnSprite *sprites = TN_READS(chunk->batch, TnSprite);
    const TnAnimation *animations = TN_READS(chunk->batch, TnAnimation);
    const TnSpriteClips *clips = TN_READS(chunk->batch, TnSpriteClips);
    const TnParallax *parallaxes = TN_READS(chunk->batch, TnParallax);
    if (!allocated(self, shelf_make_room(chunk->shelf, CHUNK))) {
        return;
    }
    for (uint32_t row = chunk->first; row < chunk->first + chunk->count; row++) {
        if (!sprites[row].stamp) {
            restore_stamp(self, chunk->batch->entities[row]);
        }
    }
    if (!clips && !parallaxes && !chunk->shadings && !chunk->billboards) {
        stage_plain_sprites(self, chunk, sprites + chunk->first,
                            animations ? animations + chunk->first : NULL);
        return;
    }
    for (uint32_t i = 0; i < chunk->count; i++) {
        uint32_t row = chunk->first + i;
        PlacedSprite placed = {&sprites[row], i, animations && !clips ? &animations[row] : NULL,
                               parallaxes ? &parallaxes[row] : NULL};
        TnSprite frame;
        if (clips) {
            frame = sprites[row];
            clips_show(self, &clips[row], &frame);
            placed.sprite = &frame;
        }
        stage_sprite(self, chunk, placed);
    }
}

static void stage_shapes(TnInstance *self, const Chunk *chunk) {
    TnShape *shape = TN_WRITES(chunk->batch, TnShape) + chunk->first;
    for (uint32_t i = 0; i < chunk->count; i++, shape++) {
        if (!shape->stamp) {
            shape->stamp = stamps_find(self, chunk->batch->entities[chunk->first + i]);
        }
        Affine place = affine_of(&chunk->transforms[i]);
        uint32_t space = shape->screen ? TN_SPACE_SCREEN : TN_SPACE_WORLD;
        float reach = fabsf(shape->size.x) + fabsf(shape->size.y) + fabsf(shape->radius) +
                      fabsf(shape->thickness);
        if (!shape->hidden && rect_reaches(self->views.spaces[space].visible, place.origin,
                                           reach * affine_scale(&place))) {
            stage_figure(
                self,
                (StagedFigure){place, .shape = shape, .material = material_at(self, chunk, i)},
                depth_of(space, shape->layer, shape->y_sort), shape->stamp);
        }
    }
}

static void stage_texts(TnInstance *self, const Chunk *chunk) {
    TnText *text = TN_WRITES(chunk->batch, TnText) + chunk->first;
    for (uint32_t i = 0; i < chunk->count; i++, text++) {
        if (!text->stamp) {
            text->stamp = stamps_find(self, chunk->batch->entities[chunk->first + i]);
        }
        uint32_t space = text->screen ? TN_SPACE_SCREEN : TN_SPACE_WORLD;
        if (!text->hidden && text->text.id) {
            Affine place = affine_of(&chunk->transforms[i]);
            stage_figure(
                self, (StagedFigure){place, .text = text, .material = material_at(self, chunk, i)},
                depth_of(space, text->layer, text->y_sort), text->stamp);
        }
    }
}

/* An entity with no transform is drawn where its parent is, or at the origin. */
static void locate(const TnInstance *self, Chunk *chunk) {
    const TnTransform *locals = TN_READS(chunk->batch, TnTransform);
    const TnParent *parents = TN_READS(chunk->batch, TnParent);
    TnTransform unmoved[CHUNK];
    for (uint32_t i = 0; !locals && i < chunk->count; i++) {
        unmoved[i] = (TnTransform){.scale = {1, 1}};
    }
    tn_scene_drawn_transforms(self->scene, chunk->batch->entities + chunk->first,
                              locals ? locals + chunk->first : unmoved,
                              parents ? parents + chunk->first : NULL, chunk->count,
                              chunk->transforms);
}

/* Whatever their sizes and anchors, entities then step from pixel to pixel as cameras do.
 * `screen_flag` is the offset of the component's `screen`. */
static void put_on_grid(const TnInstance *self, Chunk *chunk, size_t bytes, size_t screen_flag) {
    float in_world = grid_density(&self->views, TN_SPACE_WORLD);
    const char *component = (const char *)chunk->batch->term_data[0] + chunk->first * bytes;
    for (uint32_t i = 0; i < chunk->count; i++, component += bytes) {
        TnVec2 *position = &chunk->transforms[i].position;
        *position = grid_snap(*position, component[screen_flag] ? 1 : in_world);
    }
}

/* A billboard is placed later, and an overhead that is behind the camera lands far out of sight. */
static void put_in_3d(TnInstance *self, Chunk *chunk, const TnOverhead *overheads, size_t bytes,
                      size_t screen_flag) {
    const char *component = (const char *)chunk->batch->term_data[0] + chunk->first * bytes;
    for (uint32_t i = 0; i < chunk->count; i++, component += bytes) {
        uint32_t row = chunk->first + i;
        TnVec2 point = {0, 0};
        if (!chunk->billboards) {
            bool shows =
                overheads_point(self, chunk->batch->entities[row], &overheads[row], &point);
            point = component[screen_flag] ? point : cameras_convert(self, point, TN_SPACE_WORLD);
            point = shows ? point : tn_vec2(-1e9F, -1e9F);
        }
        chunk->transforms[i] = (TnTransform){point, .scale = {1, 1}};
    }
}

/* A component that draws. `screen_flag` is the offset of its `screen`. */
typedef struct Kind {
    TnTerm term;
    size_t screen_flag;
    void (*stage)(TnInstance *self, const Chunk *chunk);
} Kind;

static void stage_batch(TnInstance *self, const Kind *kind, Chunk *chunk) {
    const TnBatch *batch = chunk->batch;
    SortItems *items = &chunk->shelf->sorter.items;
    if (!allocated(self, ARRAY_RESERVE(*items, (uint64_t)items->count + batch->count))) {
        return;
    }
    chunk->shadings = TN_READS(batch, TnShading);
    chunk->billboards = kind->stage == stage_sprites ? TN_READS(batch, TnBillboard) : NULL;
    const TnOverhead *overheads = TN_READS(batch, TnOverhead);
    size_t bytes = kind->term.type->bytes;
    for (chunk->first = 0; chunk->first < batch->count; chunk->first += CHUNK) {
        chunk->count = batch->count - chunk->first < CHUNK ? batch->count - chunk->first : CHUNK;
        if (overheads || chunk->billboards) {
            put_in_3d(self, chunk, overheads, bytes, kind->screen_flag);
        } else {
            locate(self, chunk);
        }
        if (self->views.on_grid) {
            put_on_grid(self, chunk, bytes, kind->screen_flag);
        }
        kind->stage(self, chunk);
    }
}

static void stage_all(TnInstance *self, Kind kind) {
    SizedImage images[2][KNOWN_IMAGES] = {0};
    Chunk chunk;
    TN_EACH(batch, self->world, kind.term, TN_READ_OPTIONAL(TnTransform),
            TN_READ_OPTIONAL(TnParent), TN_READ_OPTIONAL(TnAnimation), TN_READ_OPTIONAL(TnShading),
            TN_READ_OPTIONAL(TnSpriteClips), TN_READ_OPTIONAL(TnParallax),
            TN_READ_OPTIONAL(TnOverhead), TN_READ_OPTIONAL(TnBillboard)) {
        bool is_scenery = kind.stage == stage_sprites && scenery_has(&self->scenery, batch);
        chunk.batch = batch;
        chunk.shelf = is_scenery ? &self->scenery.shelf : &self->moving;
        chunk.images = images[is_scenery];
        if (!is_scenery || self->scenery.stale) {
            stage_batch(self, &kind, &chunk);
        }
    }
}

void staging_run(TnInstance *self) {
    Shelf *moving = &self->moving;
    shelf_clear(moving);
    moving->wanted[TN_SPACE_WORLD] = self->views.spaces[TN_SPACE_WORLD].visible;
    moving->wanted[TN_SPACE_SCREEN] = self->views.spaces[TN_SPACE_SCREEN].visible;
    self->staged_figures.count = 0;
    scenery_review(self);
    /* The sort is stable, so this is the order of one entity's own components. */
    stage_all(self, (Kind){TN_WRITE(TnShape), offsetof(TnShape, screen), stage_shapes});
    stage_all(self, (Kind){TN_READ(TnSprite), offsetof(TnSprite, screen), stage_sprites});
    stage_all(self, (Kind){TN_WRITE(TnText), offsetof(TnText, screen), stage_texts});
    allocated(self, shelf_finish(moving));
    if (self->scenery.stale) {
        allocated(self, shelf_finish(&self->scenery.shelf));
    }
}
