/* Native handles on X11 and Wayland. On X11 also what is held, and presenting pixels. */
#include "glfw_window.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>
#include <sys/shm.h>

/* A GLFW is built for X11, for Wayland or for both. The getters that it lacks are null. */
Display *glfwGetX11Display(void) __attribute__((weak));
Window glfwGetX11Window(GLFWwindow *window) __attribute__((weak));
void *glfwGetWaylandDisplay(void) __attribute__((weak));
void *glfwGetWaylandWindow(GLFWwindow *window) __attribute__((weak));

/* GLFW 3.4 has these, and may stand in at run time for the 3.3 that was built against. */
#ifndef GLFW_PLATFORM
enum { GLFW_PLATFORM = 0x50003, GLFW_ANY_PLATFORM = 0x60000, GLFW_PLATFORM_X11 = 0x60004 };
#endif
int glfwPlatformSupported(int platform) __attribute__((weak));

/* Left to itself GLFW prefers Wayland, where the software renderer cannot present. */
bool native_init_glfw(void) {
    if (glfwPlatformSupported && glfwPlatformSupported(GLFW_PLATFORM_X11)) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        if (glfwInit()) {
            return true;
        }
        glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
    }
    return glfwInit();
}

struct PixelBuffer {
    XWindowAttributes window;
    GC context;
    uint32_t width, height;  /* of the last frame */
    XImage *image;           /* null until a frame has needed it */
    XShmSegmentInfo segment; /* its address is null unless the server shares the memory */
};

const bool native_window_serves_once = false;

void native_describe(GLFWwindow *window, TnWindowInfo *info) {
    XWindowAttributes attributes;
    if (glfwGetX11Display && glfwGetX11Display()) {
        info->native = TN_NATIVE_X11;
        info->native_display = glfwGetX11Display();
        info->native_window = glfwGetX11Window(window);
        if (XGetWindowAttributes(info->native_display, info->native_window, &attributes)) {
            info->native_visual = (uint32_t)XVisualIDFromVisual(attributes.visual);
        }
    } else if (glfwGetWaylandDisplay && glfwGetWaylandDisplay()) {
        info->native = TN_NATIVE_WAYLAND;
        info->native_display = glfwGetWaylandDisplay();
        info->native_window = (uintptr_t)glfwGetWaylandWindow(window);
    }
}

/* X11 keeps the state of the first three buttons only. */
static void find_released_buttons(const TnInstance *self, bool released[WINDOW_KEY_COUNT]) {
    static const struct {
        uint32_t key, mask;
    } buttons[] = {{TN_MOUSE_LEFT, Button1Mask},
                   {TN_MOUSE_MIDDLE, Button2Mask},
                   {TN_MOUSE_RIGHT, Button3Mask}};
    for (uint32_t i = 0; i < TN_COUNT(buttons); i++) {
        Window root, child;
        int root_x, root_y, x, y;
        unsigned down = 0;
        if (self->held[buttons[i].key].down) {
            XQueryPointer(self->info.native_display, self->info.native_window, &root, &child,
                          &root_x, &root_y, &x, &y, &down);
            released[buttons[i].key] = !(down & buttons[i].mask);
        }
    }
}

/* While another program grabs a device, X11 sends that program the releases, and GLFW ignores the
 * news of the grab. Wayland takes the focus away, which releases everything. */
void native_find_released(const TnInstance *self, bool released[WINDOW_KEY_COUNT]) {
    if (self->info.native != TN_NATIVE_X11) {
        return;
    }
    char down[32];
    XQueryKeymap(self->info.native_display, down);
    for (uint32_t key = 0; key < TN_MOUSE_LEFT; key++) {
        uint8_t code = (uint8_t)self->held[key].scancode;
        released[key] = self->held[key].down && !(down[code / 8] >> code % 8 & 1);
    }
    find_released_buttons(self, released);
}

/* Xlib's error handler is process-wide, and is handed no pointer of ours. */
static _Thread_local bool request_failed;

static int note_failure(Display *display, XErrorEvent *event) {
    (void)display;
    (void)event;
    request_failed = true;
    return 0;
}

/* A server on another machine offers shared memory too, and fails only when asked to attach it. */
static bool server_attaches(Display *display, XShmSegmentInfo *segment) {
    XSync(display, False);
    request_failed = false;
    XErrorHandler previous = XSetErrorHandler(note_failure);
    XShmAttach(display, segment);
    XSync(display, False);
    XSetErrorHandler(previous);
    return !request_failed;
}

static bool share_memory(Display *display, XShmSegmentInfo *segment, size_t bytes) {
    segment->shmid = shmget(IPC_PRIVATE, bytes, IPC_CREAT | 0600);
    if (segment->shmid < 0) {
        return false;
    }
    void *address = shmat(segment->shmid, NULL, 0);
    bool mapped = (intptr_t)address != -1;
    segment->shmaddr = address;
    segment->readOnly = True;
    bool shared = mapped && server_attaches(display, segment);
    shmctl(segment->shmid, IPC_RMID, NULL); /* it now goes with its last user, even after a crash */
    if (mapped && !shared) {
        shmdt(address);
    }
    segment->shmaddr = shared ? address : NULL;
    return shared;
}

static XImage *make_image(Display *display, const XWindowAttributes *window,
                          XShmSegmentInfo *segment, uint32_t width, uint32_t height) {
    size_t bytes = (size_t)width * height * 4;
    unsigned depth = (unsigned)window->depth;
    if (XShmQueryExtension(display) && share_memory(display, segment, bytes)) {
        return XShmCreateImage(display, window->visual, depth, ZPixmap, segment->shmaddr, segment,
                               width, height);
    }
    XImage *image =
        XCreateImage(display, window->visual, depth, ZPixmap, 0, NULL, width, height, 32, 0);
    if (image) {
        image->byte_order = LSBFirst;
        image->data = malloc(bytes);
    }
    return image;
}

void native_free_pixels(TnInstance *self) {
    PixelBuffer *buffer = self->pixels;
    Display *display = self->info.native_display;
    if (!buffer) {
        return;
    }
    if (buffer->segment.shmaddr) {
        XShmDetach(display, &buffer->segment);
        XSync(display, False);
        shmdt(buffer->segment.shmaddr);
    }
    if (buffer->image) {
        XDestroyImage(buffer->image);
    }
    XFreeGC(display, buffer->context);
    free(buffer);
    self->pixels = NULL;
}

static TnResult make_buffer(TnInstance *self, uint32_t width, uint32_t height, TnError *error) {
    Display *display = self->info.native_display;
    XWindowAttributes window;
    native_free_pixels(self);
    if (!XGetWindowAttributes(display, self->info.native_window, &window) || window.depth < 24 ||
        window.visual->red_mask != 0xff0000 || window.visual->blue_mask != 0xff) {
        tn_fail(error, TN_UNSUPPORTED,
                "presenting pixels needs a screen with 24-bit colour; use another renderer");
        return TN_UNSUPPORTED;
    }
    PixelBuffer *buffer = self->pixels = calloc(1, sizeof *buffer);
    if (!buffer) {
        return tn_out_of_memory(error);
    }
    buffer->context = XCreateGC(display, self->info.native_window, 0, NULL);
    buffer->window = window;
    buffer->width = width;
    buffer->height = height;
    return TN_OK;
}

/* Shared memory costs more to set up than a frame does to send. So it waits for the second frame of
 * a size, which a window that is being resized never gets to. False if the pixels do not suit. */
static bool send_directly(TnInstance *self, const uint8_t *pixels, uint32_t stride) {
    Display *display = self->info.native_display;
    const PixelBuffer *buffer = self->pixels;
    XImage *image =
        XCreateImage(display, buffer->window.visual, (unsigned)buffer->window.depth, ZPixmap, 0,
                     (char *)pixels, buffer->width, buffer->height, 32, (int)stride);
    if (!image) {
        return false;
    }
    image->byte_order = LSBFirst;
    XPutImage(display, self->info.native_window, buffer->context, image, 0, 0, 0, 0, buffer->width,
              buffer->height);
    XFlush(display);
    image->data = NULL;
    XDestroyImage(image);
    return true;
}

static void copy_row(uint32_t *restrict to, const uint8_t *restrict from, uint32_t width,
                     uint32_t order) {
    typedef uint32_t Four __attribute__((vector_size(16)));
    if (order == TN_PIXELS_BGRA) {
        memcpy(to, from, (size_t)width * 4);
        return;
    }
    size_t x = 0;
    for (; x + 4 <= width; x += 4) {
        Four four;
        memcpy(&four, from + x * 4, sizeof four);
        four = (four & 0xff00ff00) | (four >> 16 & 0xff) | (four & 0xff) << 16;
        memcpy(to + x, &four, sizeof four);
    }
    for (; x < width; x++) {
        const uint8_t *pixel = from + x * 4;
        to[x] = 0xff000000 | (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    }
}

TnResult native_present(TnInstance *self, const uint8_t *pixels, uint32_t width, uint32_t height,
                        uint32_t stride, uint32_t order, TnError *error) {
    if (self->info.native != TN_NATIVE_X11) {
        return tn_fail(error, TN_UNSUPPORTED,
                       "presenting pixels needs X11 or XWayland; use another renderer");
    }
    Display *display = self->info.native_display;
    Window window = self->info.native_window;
    if (!self->pixels || self->pixels->width != width || self->pixels->height != height) {
        TN_TRY(make_buffer(self, width, height, error));
        if (order == TN_PIXELS_BGRA && send_directly(self, pixels, stride)) {
            return TN_OK;
        }
    }
    PixelBuffer *buffer = self->pixels;
    if (!buffer->image) {
        buffer->image = make_image(display, &buffer->window, &buffer->segment, width, height);
    }
    if (!buffer->image || !buffer->image->data) {
        native_free_pixels(self);
        return tn_out_of_memory(error);
    }
    XSync(display, False); /* the server has read the previous frame */
    for (size_t y = 0; y < height; y++) {
        copy_row((uint32_t *)(void *)buffer->image->data + y * width, pixels + y * stride, width,
                 order);
    }
    if (buffer->segment.shmaddr) {
        XShmPutImage(display, window, buffer->context, buffer->image, 0, 0, 0, 0, width, height,
                     False);
    } else {
        XPutImage(display, window, buffer->context, buffer->image, 0, 0, 0, 0, width, height);
    }
    XFlush(display);
    return TN_OK;
}
