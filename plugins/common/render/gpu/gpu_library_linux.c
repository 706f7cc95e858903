#include "gpu_library.h"

#include <dlfcn.h>
#include <stddef.h>

void gpu_library_keep(GpuFunction function) {
    Dl_info about;
    if (!dladdr((void *)function, &about) || !about.dli_fname) {
        return;
    }
    void *library = dlopen(about.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    if (library) {
        dlclose(library);
    }
}

GpuFunction gpu_library_function(const char *library, const char *name) {
    void *opened = dlopen(library, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (!opened) {
        return NULL;
    }
    GpuFunction function = (GpuFunction)dlsym(opened, name);
    dlclose(opened);
    return function;
}
