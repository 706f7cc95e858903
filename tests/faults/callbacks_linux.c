#include "callbacks.h"

#include "fault.h"

#include <dlfcn.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <tenon/plugin.h>
#include <unistd.h>

enum { MOST_PLUGINS = 128 };

typedef enum Stage { LOADED, SET_UP, STARTED } Stage;

typedef struct Wrapped {
    TnPluginDesc real;
    const TnHost *host;
    TnInstance *instance;
    Stage stage;
    bool failed; /* a candidate that fails unwinds only itself */
} Wrapped;

static Wrapped plugins[MOST_PLUGINS];
static uint32_t plugin_count;
static const char *replaced;
static const TnHost *reloading_host;

static void require(bool holds, const char *name, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "%s %s\n", name, otherwise);
        abort();
    }
}

static Wrapped *find(const char *name, const TnInstance *instance) {
    for (Wrapped *plugin = plugins; plugin < plugins + plugin_count; plugin++) {
        if (name ? strcmp(plugin->real.name, name) == 0 : plugin->instance == instance) {
            return plugin;
        }
    }
    fprintf(stderr, "a callback was called for a plugin that is not set up\n");
    abort();
}

static uint32_t order_of(const Wrapped *plugin) {
    return tn_host_owner(plugin->host, plugin->host->owner).order;
}

static void step_down(Wrapped *plugin, Stage from) {
    const char *name = plugin->real.name;
    require(plugin->stage == from, name, "was stopped or torn down at the wrong stage");
    plugin->stage--;
    if (plugin->failed || (replaced && strstr(name, replaced) == name)) {
        return;
    }
    for (const Wrapped *other = plugins; other < plugins + plugin_count; other++) {
        require(other->stage < from || order_of(other) < order_of(plugin), name,
                "went before a plugin that came after it");
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    Wrapped *plugin = find(tn_host_owner(host, host->owner).name, NULL);
    require(plugin->stage == LOADED, plugin->real.name, "was set up twice");
    *plugin = (Wrapped){plugin->real, host, self, SET_UP, true};
    TN_TRY(plugin->real.setup ? plugin->real.setup(self, host, error) : TN_OK);
    TN_TRY(fault_strikes_callback() ? tn_fail(error, TN_FAILED, CALLBACK_FAILURE) : TN_OK);
    plugin->failed = false;
    return TN_OK;
}

static TnResult start(TnInstance *self, TnError *error) {
    Wrapped *plugin = find(NULL, self);
    require(plugin->stage == SET_UP && !plugin->failed, plugin->real.name, "was started wrongly");
    plugin->failed = true;
    TN_TRY(fault_strikes_callback() ? tn_fail(error, TN_FAILED, CALLBACK_FAILURE) : TN_OK);
    TN_TRY(plugin->real.start ? plugin->real.start(self, error) : TN_OK);
    plugin->failed = false;
    plugin->stage = STARTED;
    return TN_OK;
}

static void stop(TnInstance *self) {
    Wrapped *plugin = find(NULL, self);
    step_down(plugin, STARTED);
    if (plugin->real.stop) {
        plugin->real.stop(self);
    }
}

static void teardown(TnInstance *self) {
    Wrapped *plugin = find(NULL, self);
    /* A reload hands what `start` made to the new image, and stops nothing. */
    plugin->stage = reloading_host && plugin->stage == STARTED ? SET_UP : plugin->stage;
    step_down(plugin, SET_UP);
    plugin->instance = NULL;
    if (plugin->real.teardown) {
        plugin->real.teardown(self);
    }
}

/* The library stays open, so the host finds this very descriptor. */
static void wrap(const char *file) {
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "tn_plugin_entry") : NULL;
    require(symbol && plugin_count < MOST_PLUGINS, file, "cannot be wrapped");
    TnPluginEntry entry;
    memcpy(&entry, &symbol, sizeof entry);
    TnPluginDesc *desc = (TnPluginDesc *)entry(TN_ABI_VERSION);
    size_t offset = (uintptr_t)desc % (size_t)sysconf(_SC_PAGESIZE);
    require(mprotect((char *)desc - offset, offset + sizeof *desc, PROT_READ | PROT_WRITE) == 0,
            file, "has a descriptor that cannot be changed");
    plugins[plugin_count++].real = *desc;
    desc->setup = setup;
    desc->start = start;
    desc->stop = stop;
    desc->teardown = teardown;
}

void callbacks_wrap(const char *pattern) {
    glob_t files;
    require(glob(pattern, 0, NULL, &files) == 0, pattern, "matches no plugin");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        wrap(files.gl_pathv[i]);
    }
    globfree(&files);
}

static void observe(TnInstance *self, TnOwner owner, const char *work) {
    if (work && strcmp(work, "setup") == 0 && fault_strikes_callback()) {
        TnError error;
        tn_fail(&error, TN_FAILED, CALLBACK_FAILURE);
        tn_host_fail_setup(reloading_host, owner, &error, NULL);
    }
    (void)self;
}

void callbacks_follow_reloads(const TnHost *host) {
    reloading_host = host;
    require(tn_host_observe(host, observe, NULL) == TN_OK, "the host", "takes no observer");
}

void callbacks_expect_to_replace(const char *prefix) {
    replaced = prefix;
}

void callbacks_expect_none_left(void) {
    for (const Wrapped *plugin = plugins; plugin < plugins + plugin_count; plugin++) {
        require(plugin->stage == LOADED, plugin->real.name, "was never torn down");
    }
}
