/* A window that has a size and a clear colour, and no screen. */
#include "window_common.h"

struct TnInstance {
    const TnHost *host;
    TnWindowInfo info;
    TnOwner presenter;
    TnEvent resize;
    bool resize_due, resized;
};

static void get_info(TnInstance *self, TnWindowInfo *info) {
    tn_descriptor_write(info, &self->info, sizeof self->info);
}

static const TnEvent *get_events(TnInstance *self, uint32_t *count) {
    *count = self->resized ? 1 : 0;
    return &self->resize;
}

static TnResult attach(TnInstance *self, TnOwner owner, TnError *error) {
    return presenter_attach(self->host, &self->presenter, owner, error);
}

static void detach(TnInstance *self, TnOwner owner) {
    presenter_detach(&self->presenter, owner);
}

static const char *const *vulkan_extensions(TnInstance *self, uint32_t *count) {
    (void)self;
    *count = 0;
    return NULL;
}

static TnResult vulkan_surface(TnInstance *self, void *instance, uint64_t *surface,
                               TnError *error) {
    (void)self;
    (void)instance;
    *surface = 0;
    return tn_fail(error, TN_UNSUPPORTED, "a headless window has no surface; draw offscreen");
}

static TnResult present(TnInstance *self, const void *pixels, uint32_t width, uint32_t height,
                        uint32_t stride, uint32_t order, TnError *error) {
    (void)self;
    (void)pixels;
    (void)width;
    (void)height;
    (void)stride;
    (void)order;
    (void)error;
    return TN_OK;
}

static TnResult recreate(TnInstance *self, TnOwner owner, TnError *error) {
    (void)self;
    (void)owner;
    (void)error;
    return TN_OK;
}

static TnResult poll_window(TnInstance *self, TnError *error) {
    (void)error;
    self->resized = self->resize_due;
    self->resize_due = false;
    return TN_OK;
}

static void config_changed(TnInstance *self, const char *key) {
    if (is_window_key(key)) {
        TnWindowInfo info = window_configured(self->host);
        self->resize_due |= info.width != self->info.width || info.height != self->info.height;
        self->info = info;
    }
}

static TnResult check(TnInstance *self, TnError *error) {
    (void)error;
    window_icon(self->host, tn_host_lookup(self->host, TN_ASSETS));
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->info = window_configured(host);
    self->resize.kind = TN_EVENT_RESIZE;
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, 0, check, error));
    return tn_host_hook(host, TN_AT_POLL, TN_POLL_WINDOW, poll_window, error);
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

TN_PLUGIN("window-headless", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_OPTIONAL_NEED(TN_ASSETS)), TN_PROVIDES(TN_PROVIDE(TN_WINDOW, &table)),
          WINDOW_KEYS, .registry = &registry, .setup = setup, .config_changed = config_changed);
