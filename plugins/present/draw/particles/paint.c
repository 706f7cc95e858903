/* A group's particles as sprites, at the moment of this frame. */
#include "../four.h"
#include "../solid/solid.h"
#include "group.h"

enum { PREFETCH_AHEAD = 48, DOT_SIDE = 32, DOT_WIDTH = 8 };

/* In 3D, for particles that have no `size`. */
#define UNITS_OF_A_TEXEL 0.025F

/* What is the same for all of a group's particles in one frame. */
typedef struct Painter {
    const Group *group;
    float now; /* seconds after the epoch */
    Motion motion;
    float left, top, right, bottom; /* of what is visible */
    float own_width, aspect;        /* of a frame of the image */
    const float *sizes;
    float size_spans;
    const TnColor *ramp;
    TnRenderSprite blank; /* has the source of the first frame */
    TnRect sheet;
    float frame_rate; /* frames a second; 0 if they follow the life */
    Affine place;     /* for local particles */
    float rotation, scale, mirror;
} Painter;

/* Solid in the middle, and fading to nothing at its rim. */
static TnAsset make_dot(TnInstance *self) {
    TnImage *image = tn_image_alloc(self->assets, DOT_SIDE, DOT_SIDE);
    if (!image) {
        return (TnAsset){0};
    }
    float middle = (DOT_SIDE - 1) / 2.0F;
    for (uint32_t y = 0; y < DOT_SIDE; y++) {
        for (uint32_t x = 0; x < DOT_SIDE; x++) {
            float distance = tn_vec2_length(tn_vec2((float)x - middle, (float)y - middle)) / middle;
            float inside = confine((1 - distance) / 0.75F, 0, 1);
            uint8_t alpha = (uint8_t)(255 * inside * inside * (3 - 2 * inside) + 0.5F);
            image->pixels[y * DOT_SIDE + x] = (TnColor){255, 255, 255, alpha};
        }
    }
    return tn_assets_put(self->assets, "tenon/particle", TN_IMAGE_KIND, image);
}

static uint8_t mix_channel(uint8_t from, uint8_t to, float amount) {
    return (uint8_t)(tn_lerp(from, to, amount) + 0.5F);
}

static void refresh_ramp(Group *group) {
    const ColorKeys *colors = &group->settings.colors;
    if (memcmp(&group->ramp_keys, colors, sizeof *colors) == 0) {
        return;
    }
    group->ramp_keys = *colors;
    for (uint32_t step = 0; step <= RAMP_STEPS; step++) {
        float place = (float)(step * (colors->count - 1)) / RAMP_STEPS;
        uint32_t key = step < RAMP_STEPS ? (uint32_t)place : colors->count - 2;
        TnColor from = colors->keys[key];
        TnColor to = colors->keys[key + 1];
        float amount = place - (float)key;
        group->ramp[step] =
            (TnColor){mix_channel(from.r, to.r, amount), mix_channel(from.g, to.g, amount),
                      mix_channel(from.b, to.b, amount), mix_channel(from.a, to.a, amount)};
    }
}

static TnRect show_frame(const Painter *painter, uint32_t frame, TnRenderSprite *out) {
    const TnParticles *is = &painter->group->settings.is;
    TnAnimation cells = {.cell = is->cell, .first = is->first};
    TnRect cell = animation_cell(&cells, painter->sheet, frame);
    out->source_x = (uint16_t)confine(cell.x, 0, UINT16_MAX);
    out->source_y = (uint16_t)confine(cell.y, 0, UINT16_MAX);
    out->source_width = (uint16_t)cell.width;
    out->source_height = (uint16_t)cell.height;
    return cell;
}

/* False while the image loads. */
static bool choose_image(TnInstance *self, Painter *painter, Ink *ink) {
    const TnParticles *is = &painter->group->settings.is;
    Particles *all = self->particles;
    painter->own_width = DOT_WIDTH;
    painter->aspect = 1;
    if (!is->image.id && is->filter != TN_FILTER_NEAREST) {
        all->dot = all->dot.id ? all->dot : make_dot(self);
        ink->image = all->dot;
        return allocated(self, all->dot.id != 0);
    }
    ink->image = is->image;
    const TnImage *image = is->image.id ? tn_image_get(self->assets, is->image) : NULL;
    if (image) {
        TnRect whole = {0, 0, (float)image->width, (float)image->height};
        painter->sheet = is->source.width > 0 && is->source.height > 0 ? is->source : whole;
        TnRect cell = show_frame(painter, 0, &painter->blank);
        painter->own_width = cell.width;
        painter->aspect = cell.height / cell.width;
    }
    return image || !is->image.id;
}

static uint32_t frame_of(const Painter *painter, const Particle *particle, float age, float part) {
    const TnParticles *is = &painter->group->settings.is;
    float played = is->random_frame ? 0 : part * (float)is->frames;
    if (is->frame_ticks) {
        /* The small addition keeps a frame that begins on a tick from being rounded late. */
        played = confine(age * painter->frame_rate + 1e-3F, 0, 1e9F);
    }
    return (particle->frame + (uint32_t)played) % is->frames;
}

/* What only some particles need: frames, alignment and their emitter's space. */
static void add_extras(const Painter *painter, const Particle *particle, float age, float part,
                       TnRenderSprite *out) {
    const TnParticles *is = &painter->group->settings.is;
    if (is->frames > 1 && is->image.id) {
        show_frame(painter, frame_of(painter, particle, age, part), out);
    }
    if (is->align) {
        const Motion *motion = &painter->motion;
        TnVec2 velocity =
            tn_vec2_add(tn_vec2_scale(particle->velocity, motion->keep), motion->gain);
        out->rotation += tn_atan2(velocity.y, velocity.x);
        out->size.x += tn_vec2_length(velocity) * is->stretch;
    }
    if (is->local) {
        out->center = affine_apply(&painter->place, out->center);
        out->size = tn_vec2_scale(out->size, painter->scale);
        out->rotation = painter->rotation + out->rotation * painter->mirror;
        out->size.x *= is->align && painter->group->drawn_place.scale.x < 0 ? -1 : 1;
    }
}

_Static_assert(offsetof(Particle, velocity) == 8 && offsetof(Particle, born) == 16 &&
                   offsetof(Particle, rotation) == 28 && offsetof(TnRenderSprite, size) == 8,
               "paint_four reads and writes these members four at a time");

/* The four floats from `member` on, of each of four particles, as a row for each float. */
static inline FourByFour members_from(const Particle *four, size_t member) {
    return four_transpose(*(const Four *)((const char *)&four[0] + member),
                          *(const Four *)((const char *)&four[1] + member),
                          *(const Four *)((const char *)&four[2] + member),
                          *(const Four *)((const char *)&four[3] + member));
}

static inline Four size_factors(const Painter *painter, Four part) {
    const float *sizes = painter->sizes;
    if (painter->size_spans <= 1) {
        return sizes[0] + (sizes[1] - sizes[0]) * part;
    }
    Four place = part * painter->size_spans;
    FourInts key = four_whole(place);
    Four from = {sizes[key[0]], sizes[key[1]], sizes[key[2]], sizes[key[3]]};
    Four to = {sizes[key[0] + 1], sizes[key[1] + 1], sizes[key[2] + 1], sizes[key[3] + 1]};
    return from + (to - from) * (place - __builtin_convertvector(key, Four));
}

static inline FourInts are_in_sight(const Painter *painter, Four x, Four y, Four reach) {
    return (x + reach >= painter->left) & (x - reach <= painter->right) &
           (y + reach >= painter->top) & (y - reach <= painter->bottom);
}

static bool is_in_sight(const Painter *painter, const TnRenderSprite *sprite) {
    return are_in_sight(painter, four_of(sprite->center.x), four_of(sprite->center.y),
                        four_of(fabsf(sprite->size.x) + sprite->size.y))[0];
}

/* Writes a sprite for each of four particles, and then keeps those that show. Returns the end of
 * those kept. It is inlined so that `extras` is a constant.
 */
__attribute__((always_inline)) static inline TnRenderSprite *
paint_four(const Painter *restrict painter, const Particle *restrict four, bool extras,
           TnRenderSprite *restrict out) {
    FourByFour motion = members_from(four, offsetof(Particle, position));
    FourByFour life = members_from(four, offsetof(Particle, born));
    Four x = motion.rows[0] + (motion.rows[2] * painter->motion.glide + painter->motion.fall.x);
    Four y = motion.rows[1] + (motion.rows[3] * painter->motion.glide + painter->motion.fall.y);
    Four age = painter->now - life.rows[0];
    Four lived = age * life.rows[1];
    Four part = four_unit(lived);
    Four width = four_max(life.rows[2], life.rows[2] * -painter->own_width);
    width *= size_factors(painter, part);
    Four height = width * painter->aspect;
    Four rotation =
        life.rows[3] + (Four){four[0].spin, four[1].spin, four[2].spin, four[3].spin} * age;
    FourInts step = four_whole(part * (float)RAMP_STEPS + 0.5F);
    /* The margin is for the rounding of one that is born, or dies, at this very moment. */
    FourInts alive = (lived > -1e-5F) & (lived < 1 - 1e-5F);
    FourInts shows = alive & are_in_sight(painter, x, y, width + height);
    FourByFour boxes = four_transpose(x, y, width, height);
    TnRenderSprite *const first = out;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        *(Four *)&first[i] = boxes.rows[i];
        first[i].rotation = rotation[i];
        first[i].color = painter->ramp[step[i]];
        memcpy(&first[i].source_x, &painter->blank.source_x, 4 * sizeof out->source_x);
    }
    if (!extras && four_all(shows)) {
        return out + 4;
    }
    for (int i = 0; i < 4; i++) {
        if (extras) {
            add_extras(painter, &four[i], age[i], part[i], &first[i]);
            shows[i] = alive[i] && is_in_sight(painter, &first[i]);
        }
        *out = first[i];
        out += shows[i] & 1;
    }
    return out;
}

/* `sprites` has room for three more than the particles. Returns the number written. */
static uint32_t paint_all(Painter painter, TnRenderSprite *sprites) {
    const TnParticles *is = &painter.group->settings.is;
    const Particle *particles = painter.group->particles.items;
    uint32_t count = painter.group->particles.count;
    bool extras = is->frames > 1 || is->align || is->local;
    TnRenderSprite *out = sprites;
    uint32_t done = 0;
    for (; !extras && done + 4 <= count; done += 4) {
        const Particle *later =
            particles + (done + PREFETCH_AHEAD + 4 < count ? done + PREFETCH_AHEAD : done);
        __builtin_prefetch(later);
        __builtin_prefetch(later + 1);
        __builtin_prefetch(later + 2);
        __builtin_prefetch(later + 3);
        __builtin_prefetch(out + ((size_t)(later - particles) - done));
        __builtin_prefetch(out + ((size_t)(later - particles) - done) + 2);
        out = paint_four(&painter, particles + done, false, out);
    }
    for (; done < count; done += 4) {
        Particle four[4];
        for (uint32_t i = 0; i < 4; i++) {
            Particle unborn = {.born = painter.now + 1, .ageing = 1};
            four[i] = done + i < count ? particles[done + i] : unborn;
        }
        out = paint_four(&painter, four, true, out);
    }
    return (uint32_t)(out - sprites);
}

static Painter painter_of(const TnInstance *self, const Group *group, TnRect visible) {
    const TnTime *time = tn_time(self->host);
    const TnTransform *place = &group->drawn_place;
    uint32_t frame_ticks = group->settings.is.frame_ticks;
    double ticks = (double)(self->clock.ticks - group->epoch);
    double now = (ticks - game_clock_lag(&self->clock, self->host)) * time->tick_seconds;
    return (Painter){.group = group,
                     .now = (float)now,
                     .motion = motion_over(group->forces, now),
                     .left = visible.x,
                     .top = visible.y,
                     .right = visible.x + visible.width,
                     .bottom = visible.y + visible.height,
                     .sizes = group->settings.sizes,
                     .ramp = group->ramp,
                     .size_spans = (float)(group->settings.size_count - 1),
                     .frame_rate = frame_ticks ? (float)time->tick_rate / (float)frame_ticks : 0,
                     .place = affine_of(place),
                     .rotation = place->rotation,
                     .scale = mean_scale(place),
                     .mirror = place->scale.x * place->scale.y < 0 ? -1 : 1};
}

/* One at a time, as each becomes a solid that the views sort. */
static void paint_solids(TnInstance *self, Painter *painter, const Ink *ink) {
    const Group *group = painter->group;
    const TnParticles *is = &group->settings.is;
    if ((is->align || is->stretch != 0 || group->look.shader.id) &&
        first_warning(self, "solid particles", 0)) {
        tn_log(self->host, TN_LOG_WARNING,
               "particles in 3D ignore `align`, `stretch` and `material`");
    }
    Standing standing = {.image = ink->image,
                         .facing = FACES_THE_VIEW,
                         .style = (ink->style & ~(uint32_t)TN_STYLE_MULTIPLY) | TN_STYLE_UNLIT |
                                  TN_STYLE_TRANSLUCENT};
    painter->own_width *= UNITS_OF_A_TEXEL;
    painter->left = painter->top = -INFINITY;
    painter->right = painter->bottom = INFINITY;
    for (uint32_t i = 0; i < group->particles.count; i++) {
        const Particle *particle = &group->particles.items[i];
        const Particle unborn = {.born = painter->now + 1, .ageing = 1};
        TnRenderSprite sprites[4];
        if (paint_four(painter, (const Particle[]){*particle, unborn, unborn, unborn}, false,
                       sprites) == sprites) {
            continue;
        }
        float age = painter->now - particle->born;
        if (is->frames > 1 && is->image.id) {
            show_frame(painter,
                       frame_of(painter, particle, age, confine(age * particle->ageing, 0, 1)),
                       sprites);
        }
        Depth depth = group->depths.items[i];
        standing.center = tn_vec3(sprites->center.x, -sprites->center.y,
                                  depth.position + depth.velocity * painter->motion.glide);
        if (is->local) {
            standing.center = tn_mat4_point(group->drawn_stand, standing.center);
            sprites->size = tn_vec2_scale(sprites->size, matrix_stretch(&group->drawn_stand));
        }
        sprites->center = tn_vec2(0, 0);
        billboards_add(self, &standing, sprites);
    }
}

void paint_group(TnInstance *self, Group *group) {
    const TnParticles *is = &group->settings.is;
    if (is->hidden || !group->particles.count) {
        return;
    }
    uint32_t space = is->screen ? TN_SPACE_SCREEN : TN_SPACE_WORLD;
    Ink ink = {.depth = depth_of(space, is->layer, false),
               .style = style_of(is->filter, is->blend)};
    Painter painter = painter_of(self, group, self->views.spaces[space].visible);
    if (!choose_image(self, &painter, &ink)) {
        return;
    }
    refresh_ramp(group);
    if (group->is_solid) {
        paint_solids(self, &painter, &ink);
        return;
    }
    ink.material = look_material(self, &group->look, group->entity);
    TnRenderSprite *sprites = canvas_room(self, group->particles.count + 3);
    if (sprites) {
        canvas_sprites(self, &ink, paint_all(painter, sprites));
    }
}
