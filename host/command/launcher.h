/* What a pack's launcher does on one system, around the run. */
#ifndef HOST_LAUNCHER_H
#define HOST_LAUNCHER_H

#ifdef _WIN32

/* The launcher has no console. These find a place for its output, and show why a run failed. */
void launcher_begin(void);
void launcher_end(int status);

#else

static inline void launcher_begin(void) {
}

static inline void launcher_end(int status) {
    (void)status;
}

#endif

#endif
