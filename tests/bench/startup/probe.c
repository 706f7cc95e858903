/* Says on standard output that the first frame is in the window, and ends the run. */
#include <tenon/plugin.h>
#include <tenon/render.h>
#include <tenon/window.h>

struct TnInstance {
    const TnHost *host;
    const TnRender *render;
    const TnWindow *window;
};

static TnResult presented(TnInstance *self, TnError *error) {
    if ((tn_window_info(self->window).flags & TN_WINDOW_OFFSCREEN) ||
        strcmp(tn_render_info(self->render).name, "software") != 0) {
        return tn_fail(error, TN_FAILED, "the software renderer is not drawing in a window");
    }
    puts("presented");
    fflush(stdout);
    tn_host_quit(self->host, 0);
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    *self = (TnInstance){host, tn_host_lookup(host, TN_RENDER), tn_host_lookup(host, TN_WINDOW)};
    return tn_host_hook(host, TN_AT_PRESENT, INT32_MAX, presented, error);
}

TN_PLUGIN("startup-probe", .instance_size = sizeof(TnInstance), .setup = setup,
          TN_NEEDS(TN_NEED(TN_RENDER, TnRenderTable, info),
                   TN_NEED(TN_WINDOW, TnWindowTable, info)));
