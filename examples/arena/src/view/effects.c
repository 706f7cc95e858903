/* Sparks, rings, beams and numbers. Each is a function of its entity's age, so there are no
 * particles to keep, and all of it stops in a pause and comes back with a save. */
#include "view.h"

enum { MOST_SPARKS = 64, DIGIT_WIDTH = 36, DIGIT_HEIGHT = 42 };

/* Takes a sprite's width and opacity from one value to another over its life. */
typedef struct {
    TnVec2 width, opacity;
} Swell;
TN_TYPE(Swell, "arena.swell", .role = TN_ROLE_COMPONENT, .flags = TN_PRESENTATION,
        TN_DEFAULTS(Swell, .opacity = {1, 0}),
        TN_FIELDS(TN_FIELD(Swell, width), TN_FIELD(Swell, opacity)));

/* Copies of an image that fly outwards and shrink. */
typedef struct {
    TnAsset image;
    uint32_t count;
    float reach, size;
    TnColor color;
    bool glows;
} Sparks;
TN_TYPE(Sparks, "arena.sparks", .role = TN_ROLE_COMPONENT, .flags = TN_PRESENTATION,
        TN_DEFAULTS(Sparks, .color = {255, 255, 255, 255}),
        TN_FIELDS(TN_FIELD(Sparks, image), TN_FIELD(Sparks, count), TN_FIELD(Sparks, reach),
                  TN_FIELD(Sparks, size), TN_FIELD(Sparks, color), TN_FIELD(Sparks, glows)));

/* Draws an area as light from its caster. */
typedef struct {
    TnAsset image, flare;
    TnColor color;
} Beam;
TN_TYPE(Beam, "arena.beam", .role = TN_ROLE_COMPONENT, .flags = TN_PRESENTATION,
        TN_FIELDS(TN_FIELD(Beam, image), TN_FIELD(Beam, flare), TN_FIELD(Beam, color)));

static float ease_out(float time) {
    return 1 - (1 - time) * (1 - time) * (1 - time);
}

static void swell(TnGame *game, const TnBatch *batch) {
    (void)game;
    const Life *life = TN_READS(batch, Life);
    const Swell *swelling = TN_READS(batch, Swell);
    TnSprite *sprite = TN_WRITES(batch, TnSprite);
    for (uint32_t i = 0; i < batch->count; i++) {
        float time = life_spent(&life[i]);
        float width = tn_lerp(swelling[i].width.x, swelling[i].width.y, ease_out(time));
        float opacity = tn_lerp(swelling[i].opacity.x, swelling[i].opacity.y, time * time);
        sprite[i].size = tn_vec2(width, width);
        sprite[i].color.a = faded(tn_color(0xffffffff), opacity).a;
    }
}

static void draw_burst(const TnGame *game, const Sparks *sparks, uint64_t seed, TnVec2 center,
                       float time) {
    TnRenderSprite sprites[MOST_SPARKS];
    uint32_t count = sparks->count < MOST_SPARKS ? sparks->count : MOST_SPARKS;
    for (uint32_t i = 0; i < count; i++) {
        float angle = 2 * TN_PI * ((float)i + noise(seed, 2 * i)) / (float)count;
        float luck = 0.45F + 0.55F * noise(seed, 2 * i + 1);
        float size = sparks->size * luck * (1 - time * time);
        TnVec2 flown = tn_vec2_rotate(tn_vec2(sparks->reach * luck * ease_out(time), 0), angle);
        sprites[i] = (TnRenderSprite){
            tn_vec2_add(center, flown), {size, size}, angle, .color = sparks->color};
    }
    TnPen pen = world_pen(game, LAYER_SPARKS);
    pen.style |= sparks->glows ? TN_STYLE_ADDITIVE : 0;
    tn_draw_sprites(&pen, sparks->image, sprites, count);
}

static void draw_sparks(TnGame *game, const TnBatch *batch) {
    const Life *life = TN_READS(batch, Life);
    const Sparks *sparks = TN_READS(batch, Sparks);
    for (uint32_t i = 0; i < batch->count; i++) {
        TnEntity entity = batch->entities[i];
        draw_burst(game, &sparks[i], entity.id, drawn_position(game, batch->world, entity),
                   life_spent(&life[i]));
    }
}

/* A pulse hits once, but its light follows the caster until the next. */
static void draw_beams(TnGame *game, const TnBatch *batch) {
    TnPen pen = world_pen(game, LAYER_BEAMS);
    pen.style |= TN_STYLE_ADDITIVE;
    for (uint32_t i = 0; i < batch->count; i++) {
        const Beam *beam = &TN_READS(batch, Beam)[i];
        const Area *area = &TN_READS(batch, Area)[i];
        TnEntity caster = TN_READS(batch, Cast)[i].caster;
        const Actor *actor = TN_GET(batch->world, caster, Actor);
        if (!actor) {
            continue;
        }
        TnVec2 at = drawn_position(game, batch->world, caster);
        TnVec2 from = tn_vec2_add(at, tn_vec2_scale(actor->facing, 34));
        TnVec2 to = area_end(game, area, at, actor->facing);
        float width = area->radius * (4 - life_spent(&TN_READS(batch, Life)[i]));
        TnRenderSprite ray = {tn_vec2_lerp(from, to, 0.5F),
                              {tn_vec2_length(tn_vec2_sub(to, from)), width},
                              tn_atan2(actor->facing.y, actor->facing.x),
                              .color = tn_color(0xffffffff)};
        tn_draw_sprites(&pen, beam->image, &ray, 1);
        tn_draw_image(&pen, beam->flare, square(from, 1.5F * width), beam->color);
        tn_draw_image(&pen, beam->flare, square(to, 2.2F * width), beam->color);
    }
}

static void draw_number(const TnPen *pen, TnAsset digits, Number number, TnVec2 at, float time) {
    char text[16];
    int length = snprintf(text, sizeof text, "%u", number.value);
    float scale = (number.value < 20 ? 0.5F : 0.85F) * (1.5F - 0.5F * ease_out(time));
    for (int i = 0; i < length; i++) {
        float across = ((float)i - (float)(length - 1) / 2) * 0.7F * DIGIT_WIDTH * scale;
        TnRenderSprite digit = {.center = {at.x + across, at.y},
                                .size = {DIGIT_WIDTH * scale, DIGIT_HEIGHT * scale},
                                .color = faded(number.color, 4 * (1 - time)),
                                .source_x = (uint16_t)((text[i] - '0') * DIGIT_WIDTH),
                                .source_width = DIGIT_WIDTH,
                                .source_height = DIGIT_HEIGHT};
        tn_draw_sprites(pen, digits, &digit, 1);
    }
}

static void draw_numbers(TnGame *game, const TnBatch *batch) {
    TnPen pen = world_pen(game, LAYER_NUMBERS);
    TnAsset digits = the_book(batch->world).digits;
    for (uint32_t i = 0; i < batch->count; i++) {
        draw_number(&pen, digits, TN_READS(batch, Number)[i],
                    drawn_position(game, batch->world, batch->entities[i]),
                    life_spent(&TN_READS(batch, Life)[i]));
    }
}

void add_effect_view(TnGame *game) {
    TN_SYSTEM(game, "arena.swell", .run = swell, .stage = TN_STAGE_UPDATE,
              TN_TERMS(TN_READ(Life), TN_READ(Swell), TN_WRITE(TnSprite)));
    TN_SYSTEM(game, "arena.sparks", .run = draw_sparks, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_READ(Life), TN_READ(Sparks)));
    TN_SYSTEM(game, "arena.beams", .run = draw_beams, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_READ(Beam), TN_READ(Area), TN_READ(Cast), TN_READ(Life)));
    TN_SYSTEM(game, "arena.numbers", .run = draw_numbers, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_READ(Number), TN_READ(Life)));
}
