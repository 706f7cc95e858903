/* Sprites, shapes and texts of the world: culled, sorted, and put on the canvas. */
#include "motion/clips.h"
#include "motion/parallax.h"
#include "solid/solid.h"

enum { CHUNK = 256, KNOWN_IMAGES = 64 };

/* Marks a sort item's index as one of a figure. */
#define FIGURE (1U << 31)

/* The sizes of the images met in this frame, which spare most sprites a call to `assets`. */
typedef struct KnownImage {
    TnAsset asset;
    TnVec2 size; /* zero while it loads */
} KnownImage;

/* A part of a batch, with where its entities are drawn. */
typedef struct Chunk {
    const TnBatch *batch;
    uint32_t first, count;
    TnTransform transforms[CHUNK];
    const TnShading *shadings;     /* the batch's, or null */
    const TnBillboard *billboards; /* likewise */
    KnownImage *images;
} Chunk;

static TnVec2 image_size(const TnInstance *self, KnownImage *images, TnAsset asset) {
    if (!asset.id) {
        return tn_vec2(1, 1);
    }
    KnownImage *known = &images[asset.id % KNOWN_IMAGES];
    if (known->asset.id != asset.id) {
        const TnImage *image = tn_image_get(self->assets, asset);
        known->asset = asset;
        known->size = image ? tn_vec2((float)image->width, (float)image->height) : tn_vec2(0, 0);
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

/* Returns how far the sprite reaches from its centre. */
static float place_sprite(const TnSprite *sprite, const TnTransform *at, TnRect source,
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
    return (fabsf(size.x) + fabsf(size.y)) / 2;
}

/* Sets the sprite's texels, and returns them as a rectangle. */
static TnRect cut_source(const TnSprite *sprite, const TnAnimation *animation, TnVec2 image,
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
        self->sorter.items.items[self->sorter.items.count++] =
            sort_item(depth, figure.place.origin.y, stamp, index);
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
    TnVec2 image = image_size(self, chunk->images, sprite->image);
    if (sprite->hidden || image.x == 0) {
        return;
    }
    uint32_t index = self->staged_sprites.count;
    StagedSprite *out = &self->staged_sprites.items[index];
    TnRect source = cut_source(sprite, placed.animation, image, &out->sprite);
    float reach = place_sprite(sprite, at, source, &out->sprite);
    if (chunk->billboards) {
        uint32_t row = chunk->first + placed.index;
        out->image = sprite->image;
        out->style = style_of(sprite->filter, sprite->blend);
        billboards_add_entity(self, chunk->batch->entities[row], &chunk->billboards[row], out);
        return;
    }
    uint32_t space = sprite->screen ? TN_SPACE_SCREEN : TN_SPACE_WORLD;
    bool scrolls = placed.parallax && !sprite->screen;
    if (!scrolls && !rect_reaches(self->views.spaces[space].visible, out->sprite.center, reach)) {
        return;
    }
    out->image = sprite->image;
    out->style = style_of(sprite->filter, sprite->blend);
    out->material = material_at(self, chunk, placed.index);
    self->staged_sprites.count++;
    uint32_t depth = depth_of(space, sprite->layer, sprite->y_sort);
    if (scrolls) {
        StagedFigure figure = {
            .place.origin = at->position, .parallax = placed.parallax, .sprite = index};
        stage_figure(self, figure, depth, sprite->stamp);
    } else {
        self->sorter.items.items[self->sorter.items.count++] =
            sort_item(depth, at->position.y, sprite->stamp, index);
    }
}

static void stage_sprites(TnInstance *self, const Chunk *chunk) {
    TnSprite *sprites = TN_WRITES(chunk->batch, TnSprite);
    const TnAnimation *animations = TN_READS(chunk->batch, TnAnimation);
    const TnSpriteClips *clips = TN_READS(chunk->batch, TnSpriteClips);
    const TnParallax *parallaxes = TN_READS(chunk->batch, TnParallax);
    if (!allocated(self, ARRAY_RESERVE(self->staged_sprites, self->staged_sprites.count + CHUNK))) {
        return;
    }
    for (uint32_t i = 0; i < chunk->count; i++) {
        uint32_t row = chunk->first + i;
        if (!sprites[row].stamp) {
            sprites[row].stamp = stamps_find(self, chunk->batch->entities[row]);
        }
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

static void stage_all(TnInstance *self, const TnTypeDesc *type, size_t screen_flag,
                      void (*stage)(TnInstance *self, const Chunk *chunk)) {
    KnownImage images[KNOWN_IMAGES] = {0};
    Chunk chunk;
    chunk.images = images;
    TN_EACH(batch, self->world, {type, TN_ACCESS_WRITE, 0}, TN_READ_OPTIONAL(TnTransform),
            TN_READ_OPTIONAL(TnParent), TN_READ_OPTIONAL(TnAnimation), TN_READ_OPTIONAL(TnShading),
            TN_READ_OPTIONAL(TnSpriteClips), TN_READ_OPTIONAL(TnParallax),
            TN_READ_OPTIONAL(TnOverhead), TN_READ_OPTIONAL(TnBillboard)) {
        SortItems *items = &self->sorter.items;
        if (!allocated(self, ARRAY_RESERVE(*items, (uint64_t)items->count + batch->count))) {
            break;
        }
        chunk.batch = batch;
        chunk.shadings = TN_READS(batch, TnShading);
        chunk.billboards = stage == stage_sprites ? TN_READS(batch, TnBillboard) : NULL;
        const TnOverhead *overheads = TN_READS(batch, TnOverhead);
        for (chunk.first = 0; chunk.first < batch->count; chunk.first += CHUNK) {
            chunk.count = batch->count - chunk.first < CHUNK ? batch->count - chunk.first : CHUNK;
            if (overheads || chunk.billboards) {
                put_in_3d(self, &chunk, overheads, type->bytes, screen_flag);
            } else {
                locate(self, &chunk);
            }
            if (self->views.on_grid) {
                put_on_grid(self, &chunk, type->bytes, screen_flag);
            }
            stage(self, &chunk);
        }
    }
}

static void draw_figure(TnInstance *self, const StagedFigure *figure, uint32_t depth) {
    Brush brush = {{.depth = depth, .material = figure->material}, figure->place};
    if (figure->parallax) {
        const StagedSprite *staged = &self->staged_sprites.items[figure->sprite];
        Ink ink = {depth, staged->style, .image = staged->image, .material = staged->material};
        parallax_draw(self, ink, &staged->sprite, figure->parallax);
        return;
    }
    if (figure->shape) {
        brush.ink.style = style_of(TN_FILTER_LINEAR, figure->shape->blend);
        shape_draw(self, &brush, figure->shape);
        return;
    }
    const TnText *text = figure->text;
    text_draw(self, &brush, tn_string_text(self->world, text->text),
              TN_TEXT_STYLE(.font_size = text->size, .font = text->font, .wrap = text->wrap,
                            .line_height = text->line_height, .align = text->align,
                            .vertical_align = text->vertical_align),
              color_or_white(text->color));
}

static bool look_alike(const StagedSprite *a, const StagedSprite *b) {
    return a->image.id == b->image.id && a->style == b->style && a->material == b->material;
}

/* Draws the sprites from `items` on that share the first one's ink, and returns their number. */
static uint32_t draw_sprites(TnInstance *self, const SortItem *items, uint32_t left,
                             uint32_t depth) {
    const StagedSprite *staged = self->staged_sprites.items;
    const StagedSprite *first = &staged[items->index];
    Ink ink = {depth, first->style, .image = first->image, .material = first->material};
    uint32_t count = 1;
    while (count < left && count < CHUNK && items[count].words[0] == items->words[0] &&
           !(items[count].index & FIGURE) && look_alike(first, &staged[items[count].index])) {
        count++;
    }
    TnRenderSprite *out = canvas_sprites(self, &ink, count);
    for (uint32_t i = 0; out && i < count; i++) {
        out[i] = staged[items[i].index].sprite;
    }
    return count;
}

void entities_draw(TnInstance *self) {
    self->sorter.items.count = 0;
    self->staged_sprites.count = 0;
    self->staged_figures.count = 0;
    /* The sort is stable, so this is the order of one entity's own components. */
    stage_all(self, TN_DESC(TnShape), offsetof(TnShape, screen), stage_shapes);
    stage_all(self, TN_DESC(TnSprite), offsetof(TnSprite, screen), stage_sprites);
    stage_all(self, TN_DESC(TnText), offsetof(TnText, screen), stage_texts);
    allocated(self, sorter_sort(&self->sorter));
    const SortItems *items = &self->sorter.items;
    for (uint32_t i = 0; i < items->count;) {
        const SortItem *item = &items->items[i];
        /* On the canvas the lowest bit is what puts calls over entities. */
        uint32_t depth = item->words[0] & ~1U;
        if (item->index & FIGURE) {
            draw_figure(self, &self->staged_figures.items[item->index & ~FIGURE], depth);
            i++;
        } else {
            i += draw_sprites(self, item, items->count - i, depth);
        }
    }
}
