/* Sticks and buttons on a touch screen. Each acts as a key, so the bindings, the simulation and
 * recordings know nothing of them. */
#ifndef TOUCH_H
#define TOUCH_H

#include <tenon/draw.h>
#include <tenon/input.h>
#include <tenon/states.h>
#include <tenon/window.h>

enum { MOST_CONTROLS = 32, MOST_STATES = 8, LABEL_BYTES = 64 };

typedef struct Control {
    uint32_t key;
    bool is_stick;
    TnVec2 anchor; /* from (0, 0), the window's top left, to (1, 1) */
    TnVec2 offset; /* this and the radius are in hundredths of the window's shorter side */
    float radius;
    TnColor color;
    TnAsset image;
    char label[LABEL_BYTES];
    TnName states[MOST_STATES]; /* none means every state */
    uint32_t state_count;

    bool is_held;
    uint32_t finger;
    TnVec2 tilt; /* of a stick, at most 1 long */
} Control;

typedef struct Controls {
    Control items[MOST_CONTROLS];
    uint32_t count;
} Controls;

typedef enum Showing { SHOW_AUTO, SHOW_ALWAYS, SHOW_NEVER } Showing;

struct TnInstance {
    const TnHost *host;
    const TnAssets *assets;
    const TnDraw *draw;
    const TnInput *input;
    const TnStates *states;
    const TnWindow *window;
    Controls controls;
    Showing showing;
    bool is_touch_in_use;
};

/* In TN_SPACE_WINDOW. */
typedef struct Circle {
    TnVec2 center;
    float radius;
} Circle;

/* controls.c */
TnResult controls_read(const TnInstance *self, Controls *controls, TnError *error);
Circle control_place(const TnInstance *self, const Control *control);
bool control_is_shown(const TnInstance *self, const Control *control);

/* paint.c */
void control_paint(const TnInstance *self, const Control *control);

#endif
