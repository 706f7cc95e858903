/* The system's shared libraries, as graphics drivers need them handled. */
#ifndef COMMON_GPU_LIBRARY_H
#define COMMON_GPU_LIBRARY_H

typedef void (*GpuFunction)(void);

/* Keeps the library that holds `function` mapped until the process ends. Drivers leave threads,
 * exit handlers and memory behind, so unloading one crashes or leaks at every swap. */
void gpu_library_keep(GpuFunction function);

/* A function of a library that may be absent, and is then kept too. Null if there is none. */
GpuFunction gpu_library_function(const char *library, const char *name);

#endif
