/* Logs what the window reports. The keys V, O and S choose a renderer, F fills the screen, and Q
 * saves and quits. */
#include <tenon/files.h>
#include <tenon/log.h>
#include <tenon/plugin.h>
#include <tenon/render.h>
#include <tenon/window.h>

struct TnInstance {
    const TnHost *host;
    const TnWindow *window;
    const TnRender *render;
    uint32_t render_generation;
};

static void save_and_quit(const TnHost *host) {
    const TnFiles *files = tn_host_lookup(host, TN_FILES);
    TnError error;
    tn_files_write(files, TN_IN_USER, "slots/last", "saved", strlen("saved"), NULL);
    if (tn_files_write(files, TN_IN_USER, "12:30", "", 0, &error) != TN_OK) {
        tn_log(host, TN_LOG_INFO, "%s", error.message);
    }
    tn_host_quit(host, 0);
}

static void press(const TnHost *host, uint32_t key) {
    static const char *const renderers[] = {
        [TN_KEY_O] = "opengl", [TN_KEY_S] = "software", [TN_KEY_V] = "vulkan"};
    tn_log(host, TN_LOG_INFO, "key %u down", key);
    if (key < TN_COUNT(renderers) && renderers[key]) {
        tn_config_set(host, "renderer", renderers[key], 0, NULL);
    } else if (key == TN_KEY_F) {
        tn_config_set(host, "window.fullscreen", "true", TN_CONFIG_SAVE, NULL);
    } else if (key == TN_KEY_Q) {
        save_and_quit(host);
    }
}

static void hear(const TnHost *host, const TnEvent *event) {
    if (event->kind == TN_EVENT_KEY_DOWN) {
        press(host, event->key);
    } else if (event->kind == TN_EVENT_TEXT) {
        tn_log(host, TN_LOG_INFO, "text U+%04X", event->character);
    } else if (event->kind == TN_EVENT_POINTER) {
        tn_log(host, TN_LOG_INFO, "pointer %g,%g", event->position.x, event->position.y);
    } else if (event->kind == TN_EVENT_WHEEL) {
        tn_log(host, TN_LOG_INFO, "wheel %g", event->value.y);
    }
}

static TnResult update(TnInstance *self, TnError *error) {
    (void)error;
    uint32_t count;
    const TnEvent *events = tn_window_events(self->window, &count);
    for (uint32_t i = 0; i < count; i++) {
        hear(self->host, &events[i]);
    }
    if (self->render_generation != self->render->generation) {
        self->render_generation = self->render->generation;
        tn_log(self->host, TN_LOG_INFO, "drawing with %s", tn_render_info(self->render).name);
    }
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    *self = (TnInstance){host, tn_host_lookup(host, TN_WINDOW), tn_host_lookup(host, TN_RENDER), 0};
    return tn_host_hook(host, TN_AT_UPDATE, 0, update, error);
}

TN_PLUGIN("player", .instance_size = sizeof(TnInstance), .setup = setup,
          TN_NEEDS(TN_BARE_NEED(TN_WINDOW), TN_BARE_NEED(TN_RENDER), TN_BARE_NEED(TN_FILES)));
