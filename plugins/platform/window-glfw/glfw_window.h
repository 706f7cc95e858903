/* What the files of the GLFW backend share. */
#ifndef GLFW_WINDOW_H
#define GLFW_WINDOW_H

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "array.h"
#include "mapping_text.h"
#include "window_common.h"

#include <tenon/files.h>

enum { MAX_PADS = 8, COMPOSED_BYTES = 256, WINDOW_KEY_COUNT = TN_MOUSE_FORWARD + 1 };

/* A key or a mouse button, as it was last reported. */
typedef struct HeldKey {
    bool down;
    int scancode;
} HeldKey;

typedef struct Pad {
    bool connected;
    int joystick;
    GLFWgamepadstate state;
    bool has_trigger[2]; /* left and right */
} Pad;

typedef ARRAY(TnEvent) Events;
typedef struct PixelBuffer PixelBuffer;

struct TnInstance {
    const TnHost *host;
    const TnFiles *files;
    const TnAssets *assets;
    GLFWwindow *window; /* null unless the host is there to run frames */
    TnWindowInfo info;
    TnOwner presenter;
    bool was_presented_to; /* by any presenter, since the native window was made */
    PixelBuffer *pixels;
    /* Another engine's poll runs this window's callbacks too, so they fill a list of their own. */
    Events incoming, polled;
    bool out_of_memory;
    HeldKey held[WINDOW_KEY_COUNT];
    uint32_t held_count;
    Pad pads[MAX_PADS];
    /* Of the joysticks whose mapping has been looked for, by GLFW's number. */
    char joystick_guids[GLFW_JOYSTICK_LAST + 1][GUID_DIGITS + 1];
    bool mappings_checked;
    bool minimised, unfocused;
    bool composing; /* the last press was part of a sequence, and has no text of its own */
    bool measure_due, pointer_due;
    bool fullscreen; /* it was put on a monitor, which may have been unplugged since */
    uint32_t polls;
    TnVec2 pixels_per_unit; /* of GLFW's screen coordinates */
    int windowed[4];        /* x, y, width and height to leave fullscreen for */
};

/* library.c */
TnResult library_acquire(TnError *error);
void library_release(void);
const char *library_error(void);

/* compose_linux.c or compose_windows.c */
/* `glfwInit`, with the Compose table left for later where that can be done. */
bool compose_init_glfw(void);
void compose_free(void);
/* Whether a press is part of a sequence. If it completes one, `text` is the outcome in UTF-8. */
bool compose_press(int scancode, char text[COMPOSED_BYTES]);
void compose_end_poll(void);

/* window.c */
TnResult window_open(TnInstance *self, TnError *error);
void window_close(TnInstance *self);
/* Makes the native window again, in the same place. */
TnResult window_reopen(TnInstance *self, TnError *error);
void window_set_icon(TnInstance *self);
void window_measure(TnInstance *self);
/* Follows monitors that were plugged in, unplugged or set to another mode. */
void window_follow_monitors(TnInstance *self);
void window_apply(TnInstance *self, const char *key);

/* devices.c */
void report(TnInstance *self, TnEvent event);
void devices_listen(GLFWwindow *window);
/* For a window that is about to go, and will never report that keys are up again. */
void devices_release_all(TnInstance *self);
/* Reports what has changed without an event. Call it after `glfwPollEvents`. */
void devices_catch_up(TnInstance *self);

/* pads.c */
void pads_poll(TnInstance *self);

/* mappings.c */
/* Gives GLFW the best mapping that there is for a joystick, and logs which one that is. */
void mappings_choose(TnInstance *self, int id);
/* Warns of a fault in the game's own file of mappings. */
void mappings_check(const TnInstance *self);

/* native_linux.c or native_windows.c */
/* Whether a window that one presenter has used may show nothing of the next. */
extern const bool native_window_serves_once;
/* `glfwInit`, on X11 if that is there. */
bool native_init_glfw(void);
void native_describe(GLFWwindow *window, TnWindowInfo *info);
/* Marks what `self->held` has as down, and the window system has as up. */
void native_find_released(const TnInstance *self, bool released[WINDOW_KEY_COUNT]);
TnResult native_present(TnInstance *self, const uint8_t *pixels, uint32_t width, uint32_t height,
                        uint32_t stride, uint32_t order, TnError *error);
void native_free_pixels(TnInstance *self);

#endif
