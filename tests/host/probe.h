/* The interface that the probe fixtures offer each other. */
#ifndef PROBE_H
#define PROBE_H

#include <tenon/plugin.h>

typedef struct ProbeTable {
    uint32_t size;
    uint32_t reserved;
    const char *(*name)(TnInstance *self);
    uint32_t (*frames)(TnInstance *self); /* counted in the kept block */
    void (*restart)(TnInstance *self);
} ProbeTable;

TN_DECLARE_SLOT(Probe, ProbeTable);

static inline const char *probe_name(const Probe *probe) {
    return TN_HAS(probe, name) ? probe->table->name(probe->self) : "unsupported";
}

static inline uint32_t probe_frames(const Probe *probe) {
    return TN_HAS(probe, frames) ? probe->table->frames(probe->self) : UINT32_MAX;
}

static inline void probe_restart(const Probe *probe) {
    if (TN_HAS(probe, restart)) {
        probe->table->restart(probe->self);
    }
}

#endif
