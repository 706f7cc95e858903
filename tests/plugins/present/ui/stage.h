/* What the tests of themes, cells and typing share: a small game, and ways to play its UI. */
#ifndef TESTS_UI_STAGE_H
#define TESTS_UI_STAGE_H

#include <tenon/plugin.h>
#include <tenon/slots.h>
#include <tenon/testing.h>
#include <tenon/ui.h>

#include "scratch.h"

#define STAGE                                                                                      \
    "stock: []\nplugins: [import-image, import-font, ui, save, replay, gear]\n"                    \
    "window: {size: [800, 600]}\nstates: {play: {}, paused: {pauses_game: true}, options: {}}\n"   \
    "state: play\nui: ui.yaml\n"

typedef struct Stack {
    uint32_t count;
    TnName item;
} Stack;
TN_STRUCT(Stack, "gear.stack", TN_FIELD(Stack, count), TN_FIELD(Stack, item));

typedef struct Gear {
    TnName weapon, owner;
    TnList bag, stacks;
    TnVec2 reach;
} Gear;
TN_COMPONENT(Gear, "gear.gear", TN_FIELD(Gear, weapon), TN_FIELD(Gear, owner),
             TN_LIST_FIELD(Gear, bag, TnName), TN_STRUCT_LIST_FIELD(Gear, stacks, Stack),
             TN_FIELD(Gear, reach));

/* Carries out each drop. */
extern const TnPluginDesc gear_plugin;

/* Starts STAGE under more config, and plays a frame without an error. */
TnTest *stage_start(const char *widgets, const char *config);
/* Expects that the game does not start, for a cause that holds `fault`. */
void stage_refuses(const char *widgets, const char *config, const char *fault);
/* Writes a PNG whose pixels are 0xrrggbbaa, row by row. */
void write_png(const char *path, uint32_t width, uint32_t height, const uint32_t *pixels);
/* Changes a file as an editor would under --watch. */
void edit(TnTest *test, const char *path, const char *text);

TnWidgetInfo info(const TnTest *test, const char *name);
TnWidgetInfo cell(const TnTest *test, const char *name, uint32_t index);
void point_in(const TnTest *test, TnRect rect);
/* Each of these plays a frame. `keys` are names separated by spaces. */
void taps(TnTest *test, const char *keys);
void click_in(TnTest *test, TnRect rect);
void drag(TnTest *test, TnRect from, TnRect to);
void touch(TnTest *test, uint32_t kind, TnRect rect);
uint32_t pixel_in(TnTest *test, TnRect rect, float x, float y);
uint32_t count_pixels(TnTest *test, TnRect rect, uint32_t color);

#endif
