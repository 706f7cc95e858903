/* An OpenGL context through WGL. There is none without a window, so offscreen a hidden one is made.
 */
#include "os/windows/win32.h"

#include "context.h"
#include "os/module.h"

#include <GL/glcorearb.h>
#include <GL/wglext.h>
#include <stdlib.h>

struct Context {
    HWND window;
    bool owns_window;
    HDC device;
    HGLRC handle;
    PFNWGLSWAPINTERVALEXTPROC set_interval; /* null if the driver has none */
    int interval;                           /* -1 until it is set */
};

static TnResult fail(TnError *error, const char *what) {
    return tn_fail(error, TN_FAILED, "cannot %s: the driver refused (%.300s)", what,
                   win32_cause(GetLastError()).text);
}

/* WGL gives only the functions that came after OpenGL 1.1, and small numbers for the others. */
GpuFunction context_function(const char *name) {
    intptr_t found = (intptr_t)wglGetProcAddress(name);
    if (found >= -1 && found <= 3) {
        found = (intptr_t)GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    }
    return (GpuFunction)found;
}

/* Frames are drawn offscreen and copied, so the window needs no depth. */
static bool set_pixel_format(HDC device) {
    PIXELFORMATDESCRIPTOR wanted = {.nSize = sizeof wanted,
                                    .nVersion = 1,
                                    .dwFlags =
                                        PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                    .iPixelType = PFD_TYPE_RGBA,
                                    .cColorBits = 24};
    return SetPixelFormat(device, ChoosePixelFormat(device, &wanted), &wanted);
}

/* The call that makes a modern context can be found only while an old one is current. */
static PFNWGLCREATECONTEXTATTRIBSARBPROC find_creator(HDC device) {
    HGLRC old = wglCreateContext(device);
    GpuFunction creator = NULL;
    if (old && wglMakeCurrent(device, old)) {
        creator = context_function("wglCreateContextAttribsARB");
        wglMakeCurrent(NULL, NULL);
    }
    if (old) {
        wglDeleteContext(old);
    }
    return (PFNWGLCREATECONTEXTATTRIBSARBPROC)creator;
}

static HGLRC create_handle(HDC device, bool debug) {
    PFNWGLCREATECONTEXTATTRIBSARBPROC create = find_creator(device);
    int wanted[][2] = {{WGL_CONTEXT_MAJOR_VERSION_ARB, 3},
                       {WGL_CONTEXT_MINOR_VERSION_ARB, 3},
                       {WGL_CONTEXT_PROFILE_MASK_ARB, WGL_CONTEXT_CORE_PROFILE_BIT_ARB},
                       {WGL_CONTEXT_FLAGS_ARB, debug ? WGL_CONTEXT_DEBUG_BIT_ARB : 0},
                       {WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB, WGL_LOSE_CONTEXT_ON_RESET_ARB},
                       {0, 0}};
    HGLRC handle = create ? create(device, NULL, (const int *)wanted) : NULL;
    if (create && !handle) {
        /* Not every driver can report a reset. */
        wanted[TN_COUNT(wanted) - 2][0] = 0;
        handle = create(device, NULL, (const int *)wanted);
    }
    return handle;
}

static void choose_window(Context *context, const TnWindow *window) {
    TnWindowInfo info = tn_window_info(window);
    context->owns_window = info.flags & TN_WINDOW_OFFSCREEN;
    if (context->owns_window) {
        context->window =
            CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
    } else if (info.native == TN_NATIVE_WIN32) {
        context->window = (HWND)(uintptr_t)info.native_window;
    }
}

TnResult context_open(Context **opened, const GpuSettings *settings, bool *window_refused,
                      TnError *error) {
    Context *context = *opened = calloc(1, sizeof *context);
    if (!context) {
        return tn_out_of_memory(error);
    }
    /* The driver's threads may outlive this plugin. */
    os_module_close(os_module_open_system("opengl32.dll"));
    context->interval = -1;
    choose_window(context, settings->window);
    context->device = context->window ? GetDC(context->window) : NULL;
    if (!context->device || !set_pixel_format(context->device)) {
        *window_refused = context->device && !context->owns_window;
        return tn_fail(error, TN_UNSUPPORTED,
                       "the driver has no OpenGL for this window; choose another renderer");
    }
    context->handle = create_handle(context->device, settings->validate);
    if (!context->handle) {
        return tn_fail(error, TN_UNSUPPORTED,
                       "the driver lacks OpenGL 3.3 core; update it, or choose another renderer");
    }
    TN_TRY(context_use(context, error));
    context->set_interval = (PFNWGLSWAPINTERVALEXTPROC)context_function("wglSwapIntervalEXT");
    return TN_OK;
}

void context_close(Context *context) {
    if (!context) {
        return;
    }
    if (context->handle) {
        wglDeleteContext(context->handle); /* which first makes it not current */
    }
    if (context->device) {
        ReleaseDC(context->window, context->device);
    }
    if (context->owns_window && context->window) {
        DestroyWindow(context->window);
    }
    free(context);
}

TnResult context_use(Context *context, TnError *error) {
    bool is_current = wglGetCurrentContext() == context->handle ||
                      wglMakeCurrent(context->device, context->handle);
    return is_current ? TN_OK : fail(error, "use the OpenGL context");
}

void context_fit(Context *context, uint32_t width, uint32_t height, bool vsync) {
    (void)width;
    (void)height;
    if (context->set_interval && context->interval != vsync) {
        context->set_interval(vsync);
        context->interval = vsync;
    }
}

TnResult context_present(Context *context, TnError *error) {
    return SwapBuffers(context->device) ? TN_OK : fail(error, "present a frame");
}
