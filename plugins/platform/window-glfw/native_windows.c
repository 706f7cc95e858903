/* Native handles on Windows, and presenting pixels through GDI. */
#include "os/windows/win32.h"

#include "glfw_window.h"

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>

/* A window keeps its OpenGL pixel format for good, and GDI no longer shows in one that a flipping
 * swapchain has had. Neither gives an error to fall back on. */
const bool native_window_serves_once = true;

/* Only for pixels that are not in GDI's order. */
struct PixelBuffer {
    ARRAY(uint32_t) pixels;
};

bool native_init_glfw(void) {
    return glfwInit();
}

void native_describe(GLFWwindow *window, TnWindowInfo *info) {
    HWND handle = glfwGetWin32Window(window);
    info->native = TN_NATIVE_WIN32;
    info->native_display = (void *)GetWindowLongPtrW(handle, GWLP_HINSTANCE);
    info->native_window = (uintptr_t)handle;
}

/* GLFW itself looks for the releases that Windows does not send. */
void native_find_released(const TnInstance *self, bool released[WINDOW_KEY_COUNT]) {
    (void)self;
    memset(released, 0, WINDOW_KEY_COUNT * sizeof *released);
}

void native_free_pixels(TnInstance *self) {
    if (self->pixels) {
        ARRAY_FREE(self->pixels->pixels);
    }
    free(self->pixels);
    self->pixels = NULL;
}

/* As BGRA with no gap between rows. Null if memory ran out. */
static const uint32_t *convert(TnInstance *self, const uint8_t *pixels, uint32_t width,
                               uint32_t height, uint32_t stride, uint32_t order) {
    self->pixels = self->pixels ? self->pixels : calloc(1, sizeof *self->pixels);
    if (!self->pixels || !ARRAY_RESERVE(self->pixels->pixels, (uint64_t)width * height)) {
        return NULL;
    }
    size_t red = order == TN_PIXELS_BGRA ? 2 : 0;
    uint32_t *to = self->pixels->pixels.items;
    for (size_t y = 0; to && y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const uint8_t *pixel = pixels + y * stride + x * 4;
            *to++ = (uint32_t)pixel[red] << 16 | (uint32_t)pixel[1] << 8 | pixel[2 - red];
        }
    }
    return self->pixels->pixels.items;
}

TnResult native_present(TnInstance *self, const uint8_t *pixels, uint32_t width, uint32_t height,
                        uint32_t stride, uint32_t order, TnError *error) {
    bool suits_gdi = order == TN_PIXELS_BGRA && stride % 4 == 0;
    const void *rows =
        suits_gdi ? (const void *)pixels : convert(self, pixels, width, height, stride, order);
    if (!rows) {
        return tn_out_of_memory(error);
    }
    /* A negative height puts the top row first. */
    BITMAPINFO format = {.bmiHeader = {.biSize = sizeof format.bmiHeader,
                                       .biWidth = (LONG)(suits_gdi ? stride / 4 : width),
                                       .biHeight = -(LONG)height,
                                       .biPlanes = 1,
                                       .biBitCount = 32}};
    HWND window = (HWND)(uintptr_t)self->info.native_window;
    HDC device = GetDC(window);
    SetDIBitsToDevice(device, 0, 0, width, height, 0, 0, 0, height, rows, &format, DIB_RGB_COLORS);
    ReleaseDC(window, device);
    return TN_OK;
}
