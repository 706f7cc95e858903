/* The scenes that every backend draws. Each list ends with one that has no name. */
#ifndef SCENES_H
#define SCENES_H

#include "props.h"

#include <math.h>

/* A scene whose every pixel is worked out from the rules in docs/backends.md. */
typedef struct ExactScene {
    const char *name;
    void (*build)(Stage *stage);
    /* Its rows, with a space between them: letters of `color_of_letter`, or digits. */
    const char *picture;
    uint32_t digits[10]; /* their colours, as 0xrrggbb */
    uint8_t slack;       /* how far a digit's channels may be off, where the rules round */
} ExactScene;

extern const ExactScene exact_2d_scenes[];
extern const ExactScene exact_3d_scenes[];
extern const ExactScene bad_input_scenes[];
extern const ExactScene multiply_scenes[];
extern const ExactScene target_scenes[];
extern const ExactScene material_scenes[];
extern const ExactScene surface_scenes[];
extern const ExactScene material_and_target_scenes[];

/* A scene on which backends must agree. */
typedef struct RichScene {
    const char *name;
    void (*build)(Stage *stage);
} RichScene;

enum { RICH_WIDTH = 301, RICH_HEIGHT = 203 };

extern const RichScene rich_scenes[];
extern const RichScene rich_effect_scenes[];
extern const RichScene rich_surface_scenes[];

#define PLAIN ((TnRenderBatch){0})

/* A sprite by its top left corner. */
static inline TnRenderSprite sprite_at(float x, float y, float width, float height, TnColor color) {
    return (TnRenderSprite){
        {x + fabsf(width) / 2, y + fabsf(height) / 2}, {width, height}, .color = color};
}

static inline TnRenderSprite with_source(TnRenderSprite sprite, uint16_t x, uint16_t y,
                                         uint16_t width, uint16_t height) {
    return (TnRenderSprite){sprite.center, sprite.size, sprite.rotation, sprite.color, x, y,
                            width,         height};
}

/* A camera that sees the frame's pixels as world units: x to the right and y up from the bottom
 * left corner, and z from 0 to -10. */
static inline TnMat4 pixel_camera(const Stage *stage) {
    TnVec2 half = {(float)stage->frame.width / 2, (float)stage->frame.height / 2};
    return orthographic_from((TnVec3){half.x, half.y, 0}, 0, half, 10);
}

/* Puts `prop_square` over such pixels. */
static inline TnMat4 square_at(float x, float y, float width, float height, float z) {
    return placed((TnVec3){x + width / 2, y + height / 2, z}, (TnVec3){width / 2, height / 2, 1}, 0,
                  0);
}

#endif
