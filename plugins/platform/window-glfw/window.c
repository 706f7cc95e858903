/* The window itself: opening it, following the config, and pacing the frames. */
#include "escape.h"
#include "glfw_window.h"

#include <tenon/time.h>

enum { MINIMISED_FPS = 20, USUAL_REFRESH_RATE = 60 };

/* GLFW takes only UTF-8, which a folder's name need not be. */
static EscapedLine configured_title(const TnHost *host) {
    const char *title = tn_config_text(host, "window.title");
    const char *name = tn_config_text(host, "name");
    if (*title) {
        return escape_line(title);
    }
    return escape_line(*name ? name : "Tenon");
}

/* The monitor under the window's centre. Null if there is none at all. */
static GLFWmonitor *current_monitor(GLFWwindow *window) {
    int x = 0, y = 0, width, height, count;
    glfwGetWindowPos(window, &x, &y);
    glfwGetWindowSize(window, &width, &height);
    x += width / 2;
    y += height / 2;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left, top;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (mode && x >= left && x < left + mode->width && y >= top && y < top + mode->height) {
            return monitors[i];
        }
    }
    return glfwGetPrimaryMonitor();
}

static int fastest_refresh_rate(void) {
    int count, fastest = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        fastest = mode && mode->refreshRate > fastest ? mode->refreshRate : fastest;
    }
    return fastest > 0 ? fastest : USUAL_REFRESH_RATE;
}

/* Not every presenter waits for the screen, so vsync has a limit too. It lies just above the
 * refresh rate, where it never holds back a presenter that does wait. */
static void limit_frames(TnInstance *self) {
    double fps = tn_config_number(self->host, "window.max_fps");
    if (self->info.width == 0) {
        fps = MINIMISED_FPS;
    } else if (self->info.flags & TN_WINDOW_VSYNC) {
        fps = fastest_refresh_rate() + 1;
    }
    tn_time_limit(self->host, fps);
}

void window_measure(TnInstance *self) {
    int width, height, units_wide, units_high;
    TnWindowInfo info = window_configured(self->host);
    glfwGetFramebufferSize(self->window, &width, &height);
    glfwGetWindowSize(self->window, &units_wide, &units_high);
    glfwGetWindowContentScale(self->window, &info.scale, NULL);
    info.scale = info.scale > 0 ? info.scale : 1; /* after an error, GLFW gives 0 */
    bool shown = !self->minimised && width > 0 && height > 0 && units_wide > 0 && units_high > 0;
    info.width = shown ? (uint32_t)width : 0;
    info.height = shown ? (uint32_t)height : 0;
    if (shown) {
        self->pixels_per_unit =
            tn_vec2((float)width / (float)units_wide, (float)height / (float)units_high);
    }
    info.flags &= TN_WINDOW_VSYNC;
    info.flags |= self->unfocused ? 0 : TN_WINDOW_FOCUSED;
    info.flags |= glfwGetWindowMonitor(self->window) ? TN_WINDOW_FULLSCREEN : 0;
    native_describe(self->window, &info);
    bool first = self->info.flags & TN_WINDOW_OFFSCREEN;
    if (!first && (info.width != self->info.width || info.height != self->info.height)) {
        report(self, (TnEvent){.kind = TN_EVENT_RESIZE});
    }
    self->info = info;
    self->measure_due = false;
    limit_frames(self);
}

static void remember_place(TnInstance *self) {
    int *place = self->windowed;
    if (!self->fullscreen) {
        glfwGetWindowPos(self->window, &place[0], &place[1]);
        glfwGetWindowSize(self->window, &place[2], &place[3]);
    }
}

static void cover_monitor(TnInstance *self) {
    GLFWmonitor *monitor = current_monitor(self->window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode && !glfwGetWindowMonitor(self->window)) {
        remember_place(self);
        glfwSetWindowMonitor(self->window, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
        self->fullscreen = true;
        self->measure_due = true;
    }
}

static void set_fullscreen(TnInstance *self, bool wanted) {
    const int *place = self->windowed;
    if (wanted) {
        cover_monitor(self);
    } else if (self->fullscreen) {
        glfwSetWindowMonitor(self->window, NULL, place[0], place[1], place[2], place[3], 0);
        self->fullscreen = false;
    }
}

void window_follow_monitors(TnInstance *self) {
    /* GLFW takes a window out of fullscreen when its monitor is unplugged. */
    if (tn_config_bool(self->host, "window.fullscreen") && !glfwGetWindowMonitor(self->window)) {
        cover_monitor(self);
    }
    limit_frames(self);
}

/* At least 1: under a scale below 1 a side could round to 0, which GLFW does not allow. */
static int in_screen_units(uint32_t side, float scale) {
    int units = (int)((float)side * scale + 0.5F);
    return units > 0 ? units : 1;
}

static void set_size(TnInstance *self) {
    TnWindowInfo wanted = window_configured(self->host);
    float scale = self->info.scale;
    self->windowed[2] = in_screen_units(wanted.width, scale / self->pixels_per_unit.x);
    self->windowed[3] = in_screen_units(wanted.height, scale / self->pixels_per_unit.y);
    if (!glfwGetWindowMonitor(self->window)) {
        glfwSetWindowSize(self->window, self->windowed[2], self->windowed[3]);
    }
}

static void set_cursor(TnInstance *self) {
    bool shown = tn_config_bool(self->host, "window.cursor");
    int free_mode = shown ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN;
    bool captured = tn_config_bool(self->host, "window.capture");
    glfwSetInputMode(self->window, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : free_mode);
}

void window_set_icon(TnInstance *self) {
    const TnImage *image = window_icon(self->host, self->assets);
    if (image) {
        GLFWimage icon = {(int)image->width, (int)image->height, (unsigned char *)image->pixels};
        glfwSetWindowIcon(self->window, 1, &icon);
    }
}

void window_apply(TnInstance *self, const char *key) {
    if (strcmp(key, "window.title") == 0 || strcmp(key, "name") == 0) {
        glfwSetWindowTitle(self->window, configured_title(self->host).text);
    } else if (strcmp(key, "window.size") == 0) {
        set_size(self);
    } else if (strcmp(key, "window.fullscreen") == 0) {
        set_fullscreen(self, tn_config_bool(self->host, key));
    } else if (strcmp(key, "window.cursor") == 0 || strcmp(key, "window.capture") == 0) {
        set_cursor(self);
    } else if (strcmp(key, "window.icon") == 0) {
        window_set_icon(self);
    }
    self->measure_due |= is_window_key(key);
}

static void on_resize(GLFWwindow *window, int width, int height) {
    (void)width;
    (void)height;
    ((TnInstance *)glfwGetWindowUserPointer(window))->measure_due = true;
}

static void on_rescale(GLFWwindow *window, float x, float y) {
    (void)x;
    (void)y;
    ((TnInstance *)glfwGetWindowUserPointer(window))->measure_due = true;
}

static void on_minimise(GLFWwindow *window, int minimised) {
    TnInstance *self = glfwGetWindowUserPointer(window);
    self->minimised = minimised;
    self->measure_due = true;
}

static void on_focus(GLFWwindow *window, int focused) {
    TnInstance *self = glfwGetWindowUserPointer(window);
    /* A window counts as focused from the start, so a run does not open with an event. */
    if (self->unfocused == (focused != 0)) {
        self->unfocused = !focused;
        self->measure_due = true;
        report(self, (TnEvent){.kind = focused ? TN_EVENT_FOCUS_GAINED : TN_EVENT_FOCUS_LOST});
    }
}

static void on_close(GLFWwindow *window) {
    TnInstance *self = glfwGetWindowUserPointer(window);
    glfwSetWindowShouldClose(window, GLFW_FALSE);
    report(self, (TnEvent){.kind = TN_EVENT_CLOSE});
    if (!*tn_config_provider(self->host, "tenon.input/1")) {
        tn_host_quit(self->host, 0);
    }
}

/* GLFW would ask X11 for a side of 0, at which Xlib ends the process. */
static bool survives_scaling(int width, int height) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    float x = 1, y = 1;
    if (monitor) {
        glfwGetMonitorContentScale(monitor, &x, &y);
    }
    return (float)width * x >= 1 && (float)height * y >= 1;
}

static TnResult create(TnInstance *self, int width, int height, bool scaled, GLFWwindow **window,
                       TnError *error) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scaled && survives_scaling(width, height));
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    *window = glfwCreateWindow(width, height, configured_title(self->host).text, NULL, NULL);
    if (!*window) {
        return tn_fail(error, TN_FAILED,
                       "the window cannot be opened (%s); use --headless to run without one",
                       library_error());
    }
    return TN_OK;
}

static void adopt(TnInstance *self, GLFWwindow *window) {
    self->window = window;
    self->was_presented_to = false;
    self->minimised = false;
    self->fullscreen = false;
    glfwSetWindowUserPointer(window, self);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetWindowContentScaleCallback(window, on_rescale);
    glfwSetWindowIconifyCallback(window, on_minimise);
    glfwSetWindowFocusCallback(window, on_focus);
    glfwSetWindowCloseCallback(window, on_close);
    devices_listen(window);
    set_cursor(self);
    window_set_icon(self);
    set_fullscreen(self, tn_config_bool(self->host, "window.fullscreen"));
    window_measure(self);
}

TnResult window_open(TnInstance *self, TnError *error) {
    GLFWwindow *window;
    TN_TRY(create(self, (int)self->info.width, (int)self->info.height, true, &window, error));
    self->pixels_per_unit = tn_vec2(1, 1);
    adopt(self, window);
    return TN_OK;
}

void window_close(TnInstance *self) {
    native_free_pixels(self);
    glfwDestroyWindow(self->window);
    self->window = NULL;
}

TnResult window_reopen(TnInstance *self, TnError *error) {
    const int *place = self->windowed;
    remember_place(self);
    GLFWwindow *window;
    /* The focus moves to the new window, which is no loss of it. */
    glfwSetWindowFocusCallback(self->window, NULL);
    TnResult result = create(self, place[2], place[3], false, &window, error);
    if (result != TN_OK) {
        glfwSetWindowFocusCallback(self->window, on_focus);
        return result;
    }
    glfwSetWindowPos(window, place[0], place[1]);
    devices_release_all(self);
    window_close(self);
    adopt(self, window);
    on_focus(window, GLFW_TRUE);
    return TN_OK;
}
