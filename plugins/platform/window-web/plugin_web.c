/* tenon.window/1 on a page's canvas. web/window.js listens to the browser. */
#include "array.h"
#include "os/web/web.h"
#include "window_common.h"

/* As web/window.js writes them. */
typedef struct Happening {
    double kind, key, device, character, x, y;
} Happening;

typedef struct Measures {
    double width, height, pixel_ratio, is_focused, is_fullscreen, has_touch;
} Measures;

struct TnInstance {
    const TnHost *host;
    TnWindowInfo info;
    TnOwner presenter;
    ARRAY(TnEvent) events;
    bool is_open;
};

/* A canvas that is smaller than `window.size` shows all of that, in smaller units. */
static float scale_of(const Measures *canvas, const TnWindowInfo *wanted) {
    float across = (float)canvas->width / (float)wanted->width;
    float down = (float)canvas->height / (float)wanted->height;
    float fitting = across < down ? across : down;
    return fitting > 0 && fitting < canvas->pixel_ratio ? fitting : (float)canvas->pixel_ratio;
}

static void measure(TnInstance *self) {
    Measures canvas = {0};
    WEB_CALL("window.measure", WEB_ADDRESS(&canvas));
    TnWindowInfo info = window_configured(self->host);
    info.scale = scale_of(&canvas, &info);
    info.width = (uint32_t)canvas.width;
    info.height = (uint32_t)canvas.height;
    info.flags = TN_WINDOW_VSYNC;
    info.flags |= canvas.is_focused != 0 ? TN_WINDOW_FOCUSED : 0;
    info.flags |= canvas.is_fullscreen != 0 ? TN_WINDOW_FULLSCREEN : 0;
    info.flags |= canvas.has_touch != 0 ? TN_WINDOW_TOUCH : 0;
    info.native = TN_NATIVE_CANVAS;
    self->info = info;
}

static TnEvent event_of(const Happening *happening) {
    TnEvent event = {(uint32_t)happening->kind, (uint32_t)happening->key,
                     (uint32_t)happening->device, .character = (uint32_t)happening->character};
    bool is_amount = event.kind == TN_EVENT_WHEEL || event.kind == TN_EVENT_ANALOG;
    *(is_amount ? &event.value : &event.position) =
        tn_vec2((float)happening->x, (float)happening->y);
    return event;
}

static TnResult poll_window(TnInstance *self, TnError *error) {
    if (!self->is_open) {
        return TN_OK;
    }
    TnWindowInfo before = self->info;
    measure(self);
    self->events.count = 0;
    bool is_same = before.width == self->info.width && before.height == self->info.height;
    bool fits = is_same || ARRAY_PUSH(self->events, (TnEvent){.kind = TN_EVENT_RESIZE});
    WEB_ASK("window.pollGamepads");
    Happening happening = {0};
    while (fits && WEB_CALL("window.takeEvent", WEB_ADDRESS(&happening)) != 0) {
        fits = ARRAY_PUSH(self->events, event_of(&happening));
    }
    return fits ? TN_OK : tn_out_of_memory(error);
}

static void get_info(TnInstance *self, TnWindowInfo *info) {
    tn_descriptor_write(info, &self->info, sizeof self->info);
}

static const TnEvent *get_events(TnInstance *self, uint32_t *count) {
    *count = self->events.count;
    return self->events.items;
}

static TnResult attach(TnInstance *self, TnOwner owner, TnError *error) {
    return presenter_attach(self->host, &self->presenter, owner, error);
}

static void detach(TnInstance *self, TnOwner owner) {
    if (presenter_detach(&self->presenter, owner) && self->is_open) {
        WEB_ASK("screen.forgetPixels");
    }
}

static TnResult present(TnInstance *self, const void *pixels, uint32_t width, uint32_t height,
                        uint32_t stride, uint32_t order, TnError *error) {
    TN_TRY(presenter_clip(&self->info, pixels, &width, &height, stride, order, error));
    if (self->is_open && width && height &&
        WEB_CALL("screen.present", WEB_ADDRESS(pixels), width, height, stride,
                 order == TN_PIXELS_BGRA) == 0) {
        return tn_fail(error, TN_FAILED, "the canvas has a context of another kind already");
    }
    return TN_OK;
}

static void config_changed(TnInstance *self, const char *key) {
    if (self->is_open && strcmp(key, "window.capture") == 0) {
        WEB_CALL("window.wantCapture", tn_config_bool(self->host, key));
    }
    if (self->is_open && strcmp(key, "window.cursor") == 0) {
        WEB_CALL("window.showCursor", tn_config_bool(self->host, key));
    } else if (self->is_open && strcmp(key, "window.fullscreen") == 0) {
        WEB_CALL("window.wantFullscreen", tn_config_bool(self->host, key));
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->info = window_configured(host);
    return tn_host_hook(host, TN_AT_POLL, TN_POLL_WINDOW, poll_window, error);
}

static TnResult start(TnInstance *self, TnError *error) {
    if (tn_host_purpose(self->host) != TN_PURPOSE_RUN) {
        return TN_OK;
    }
    if (WEB_CALL("window.open", self->info.width, self->info.height) == 0) {
        return tn_fail(error, TN_FAILED,
                       "Tenon.start was given no canvas; give one, or --headless");
    }
    self->is_open = true;
    measure(self);
    config_changed(self, "window.cursor");
    config_changed(self, "window.capture");
    if (tn_config_bool(self->host, "window.fullscreen")) {
        config_changed(self, "window.fullscreen");
    }
    return TN_OK;
}

static void stop(TnInstance *self) {
    if (self->is_open) {
        WEB_ASK("window.close");
    }
    ARRAY_FREE(self->events);
}

/* The canvas serves one renderer after another as it is. */
static TnResult recreate(TnInstance *self, TnOwner owner, TnError *error) {
    (void)self;
    (void)owner;
    (void)error;
    return TN_OK;
}

static const TnWindowTable table = {.size = sizeof table,
                                    .info = get_info,
                                    .events = get_events,
                                    .attach = attach,
                                    .detach = detach,
                                    .present = present,
                                    .recreate = recreate};

static const TnRegistry registry = {.size = sizeof registry, .drop = detach};

TN_PLUGIN("window-web", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_PROVIDES(TN_PROVIDE(TN_WINDOW, &table)), WINDOW_KEYS, .registry = &registry,
          .setup = setup, .start = start, .stop = stop, .config_changed = config_changed);
