/* The plugin around a GpuBackend: its lifecycle, its config, and the TnRenderTable. */
#ifndef COMMON_GPU_RENDERER_H
#define COMMON_GPU_RENDERER_H

#include "gpu_list.h"

#include <tenon/plugin.h>

struct TnInstance {
    const GpuBackend *backend;
    const TnHost *host;
    const TnWindow *window;
    const TnAssets *assets;
    Gpu *gpu; /* null while no device is open */
    GpuAbout about;
    GpuList list;
    bool presents;
    bool lost; /* and waiting to be restarted */
    uint32_t kept_width, kept_height;
};

extern const TnRenderTable gpu_render_table;

TnResult gpu_setup(TnInstance *self, const TnHost *host, const GpuBackend *backend);
TnResult gpu_start(TnInstance *self, TnError *error);
void gpu_stop(TnInstance *self);
void gpu_config_changed(TnInstance *self, const char *key);

/* Defines the export. `set_up` calls `gpu_setup` with the plugin's backend. */
#define GPU_PLUGIN(plugin_name, set_up)                                                            \
    TN_PLUGIN(plugin_name, .version = "1.1.0", .instance_size = sizeof(TnInstance),                \
              .setup = set_up, .start = gpu_start, .stop = gpu_stop,                               \
              .config_changed = gpu_config_changed,                                                \
              TN_PROVIDES(TN_PROVIDE(TN_RENDER, &gpu_render_table)),                               \
              TN_NEEDS(TN_NEED(TN_WINDOW, TnWindowTable, recreate),                                \
                       TN_NEED(TN_ASSETS, TnAssetsTable, request)),                                \
              TN_KEYS({.key = "gpu.validate",                                                      \
                       .initial = "false",                                                         \
                       .help = "Logs misuse of Vulkan or OpenGL as errors; slow",                  \
                       .kind = TN_CONFIG_BOOL},                                                    \
                      {.key = "gpu.device",                                                        \
                       .help = "A part of the name of the Vulkan device to draw on",               \
                       .kind = TN_CONFIG_TEXT}))

#endif
