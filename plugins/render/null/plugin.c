/* A renderer that checks each frame and draws nothing: for servers, simulations and tests. */
#include "render_frame.h"

#include <tenon/image.h>
#include <tenon/plugin.h>

static void info(TnInstance *self, TnRenderInfo *out) {
    (void)self;
    TnRenderInfo about = {.size = sizeof about,
                          .max_image_side = TN_MAX_IMAGE_SIDE,
                          .name = "null",
                          .device = "none",
                          .features = RENDER_FEATURES};
    tn_descriptor_write(out, &about, sizeof about);
}

static TnResult draw(TnInstance *self, const TnRenderFrame *given, TnError *error) {
    (void)self;
    TnRenderFrame frame;
    return render_frame_read(&frame, given, error);
}

static TnResult read_frame(TnInstance *self, TnColor *pixels, uint32_t width, uint32_t height,
                           TnError *error) {
    (void)self;
    (void)pixels;
    (void)width;
    (void)height;
    return tn_fail(error, TN_UNSUPPORTED,
                   "the null renderer makes no pixels; choose another, such as software");
}

static const TnRenderTable table = {
    .size = sizeof table, .info = info, .draw = draw, .read = read_frame};

TN_PLUGIN("render-null", .version = "1.1.0", TN_PROVIDES(TN_PROVIDE(TN_RENDER, &table)));
