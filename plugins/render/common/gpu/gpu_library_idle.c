/* For Windows, whose drivers are made to be unloaded, and for the web, which has no libraries. */
#include "gpu_library.h"

uint32_t gpu_library_count(void) {
    return 0;
}

void gpu_library_keep_since(uint32_t count) {
    (void)count;
}
