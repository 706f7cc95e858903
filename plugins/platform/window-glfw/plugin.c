/* tenon.window/1 on GLFW. */
#include "glfw_window.h"

/* A monitor's mode changes without an event, and asking for it takes several round trips. */
enum { POLLS_PER_LOOK_AT_MONITORS = 60 };

/* GLFW declares this only beside the Vulkan headers, which a build without Vulkan lacks. */
int glfwCreateWindowSurface(void *instance, GLFWwindow *window, const void *allocator,
                            uint64_t *surface);

static void get_info(TnInstance *self, TnWindowInfo *info) {
    tn_descriptor_write(info, &self->info, sizeof self->info);
}

static const TnEvent *get_events(TnInstance *self, uint32_t *count) {
    *count = self->polled.count;
    return self->polled.items;
}

static TnResult attach(TnInstance *self, TnOwner owner, TnError *error) {
    bool is_new = self->presenter.id == 0;
    if (is_new && self->window && self->was_presented_to && native_window_serves_once) {
        TN_TRY(window_reopen(self, error));
    }
    TN_TRY(presenter_attach(self->host, &self->presenter, owner, error));
    self->was_presented_to = true;
    return TN_OK;
}

static void detach(TnInstance *self, TnOwner owner) {
    if (presenter_detach(&self->presenter, owner)) {
        native_free_pixels(self);
    }
}

static const char *const *vulkan_extensions(TnInstance *self, uint32_t *count) {
    *count = 0;
    return self->window ? glfwGetRequiredInstanceExtensions(count) : NULL;
}

static TnResult vulkan_surface(TnInstance *self, void *instance, uint64_t *surface,
                               TnError *error) {
    *surface = 0;
    if (!self->window) {
        return tn_fail(error, TN_UNSUPPORTED, "no window is open; draw offscreen");
    }
    if (glfwCreateWindowSurface(instance, self->window, NULL, surface) != 0) {
        return tn_fail(error, TN_FAILED, "the window has no Vulkan surface: %s", library_error());
    }
    return TN_OK;
}

static TnResult present(TnInstance *self, const void *pixels, uint32_t width, uint32_t height,
                        uint32_t stride, uint32_t order, TnError *error) {
    TN_TRY(presenter_clip(&self->info, pixels, &width, &height, stride, order, error));
    if (!self->window || width == 0 || height == 0) {
        return TN_OK;
    }
    return native_present(self, pixels, width, height, stride, order, error);
}

static TnResult recreate(TnInstance *self, TnOwner owner, TnError *error) {
    if (self->presenter.id != owner.id) {
        return tn_fail(error, TN_INVALID, "only the attached presenter may make the window again");
    }
    TN_TRY(self->window ? window_reopen(self, error) : TN_OK);
    self->was_presented_to = true;
    return TN_OK;
}

static TnResult poll_window(TnInstance *self, TnError *error) {
    if (!self->window) {
        return TN_OK;
    }
    glfwPollEvents();
    compose_end_poll();
    if (++self->polls % POLLS_PER_LOOK_AT_MONITORS == 0) {
        window_follow_monitors(self);
    }
    if (self->measure_due) {
        window_measure(self);
        self->pointer_due = true;
    }
    devices_catch_up(self);
    pads_poll(self);
    Events spare = self->polled;
    self->polled = self->incoming;
    self->incoming = spare;
    self->incoming.count = 0;
    return self->out_of_memory ? tn_out_of_memory(error) : TN_OK;
}

static void config_changed(TnInstance *self, const char *key) {
    if (self->window) {
        window_apply(self, key);
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->files = tn_host_lookup(host, TN_FILES);
    self->assets = tn_host_lookup(host, TN_ASSETS);
    self->info = window_configured(host);
    return tn_host_hook(host, TN_AT_POLL, TN_POLL_WINDOW, poll_window, error);
}

static TnResult start(TnInstance *self, TnError *error) {
    if (tn_host_purpose(self->host) == TN_PURPOSE_CHECK) {
        mappings_check(self);
        window_icon(self->host, self->assets);
    }
    if (tn_host_purpose(self->host) != TN_PURPOSE_RUN) {
        return TN_OK;
    }
    TN_TRY(library_acquire(error));
    TnResult result = window_open(self, error);
    if (result != TN_OK) {
        library_release();
    }
    return result;
}

static void stop(TnInstance *self) {
    if (self->window) {
        window_close(self);
        library_release();
    }
    ARRAY_FREE(self->incoming);
    ARRAY_FREE(self->polled);
}

static const TnWindowTable table = {.size = sizeof table,
                                    .info = get_info,
                                    .events = get_events,
                                    .attach = attach,
                                    .detach = detach,
                                    .vulkan_extensions = vulkan_extensions,
                                    .vulkan_surface = vulkan_surface,
                                    .present = present,
                                    .recreate = recreate};

static const TnRegistry registry = {.size = sizeof registry, .drop = detach};

TN_PLUGIN("window-glfw", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_OPTIONAL_NEED(TN_FILES), TN_OPTIONAL_NEED(TN_ASSETS)),
          TN_PROVIDES(TN_PROVIDE(TN_WINDOW, &table)), WINDOW_KEYS, .registry = &registry,
          .setup = setup, .start = start, .stop = stop, .config_changed = config_changed);
