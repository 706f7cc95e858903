/* Windows' drivers are made to be unloaded, and volk never frees Vulkan's loader. */
#include "gpu_library.h"

uint32_t gpu_library_count(void) {
    return 0;
}

void gpu_library_keep_since(uint32_t count) {
    (void)count;
}
