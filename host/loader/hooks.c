/* Calling plugins at the moments of a run, and telling observers whose code runs. */
#include "invariant.h"
#include "loader.h"

const char *const moment_names[MOMENTS] = {
    "",       "ready",  "check", "graph",   "frame begin", "poll",   "tick",
    "update", "render", "audio", "present", "frame end",   "finish", "report"};

static bool runs_before(const Hook *a, const Hook *b) {
    return a->order != b->order ? a->order < b->order : a->plugin->order < b->plugin->order;
}

/* By insertion, which keeps one plugin's hooks in the order it added them. */
static void sort_moment(Loader *loader, uint32_t moment) {
    Hook *hooks = loader->hooks[moment].items;
    for (uint32_t i = 1; i < loader->hooks[moment].count; i++) {
        for (uint32_t at = i; at > 0 && runs_before(&hooks[at], &hooks[at - 1]); at--) {
            Hook earlier = hooks[at];
            hooks[at] = hooks[at - 1];
            hooks[at - 1] = earlier;
        }
    }
    loader->hook_edits++;
}

void hooks_sort(Loader *loader) {
    for (uint32_t moment = 0; moment < MOMENTS; moment++) {
        sort_moment(loader, moment);
    }
}

TnResult hooks_add(Plugin *plugin, uint32_t moment, int32_t order, TnHook call) {
    if (!moment || moment >= MOMENTS || !call) {
        return TN_INVALID;
    }
    if (!ARRAY_PUSH(plugin->loader->hooks[moment], (Hook){plugin, call, order, 0})) {
        return TN_OUT_OF_MEMORY;
    }
    sort_moment(plugin->loader, moment);
    return TN_OK;
}

TnResult hooks_observe(Plugin *plugin, TnObserver call) {
    for (uint32_t i = 0; call && i < MOST_OBSERVERS; i++) {
        Observer *observer = &plugin->loader->observers[i];
        if (!observer->call) {
            observer->plugin = plugin;
            observer->call = call;
            return TN_OK;
        }
    }
    return TN_INVALID;
}

void hooks_drop(Plugin *plugin) {
    Loader *loader = plugin->loader;
    for (uint32_t moment = 0; moment < MOMENTS; moment++) {
        for (uint32_t i = loader->hooks[moment].count; i-- > 0;) {
            if (loader->hooks[moment].items[i].plugin == plugin) {
                ARRAY_REMOVE(loader->hooks[moment], i);
            }
        }
    }
    for (uint32_t i = 0; i < MOST_OBSERVERS; i++) {
        if (loader->observers[i].plugin == plugin) {
            loader->observers[i].call = NULL;
        }
    }
    loader->hook_edits++;
}

void work_enter(Loader *loader, TnOwner owner, const char *work) {
#pragma GCC unroll 4
    for (uint32_t i = 0; i < MOST_OBSERVERS; i++) {
        TnObserver call = atomic_load_explicit(&loader->observers[i].call, memory_order_acquire);
        if (call) {
            call(loader->observers[i].plugin->instance, owner, work);
        }
    }
}

void work_leave(Loader *loader) {
    work_enter(loader, (TnOwner){0}, NULL);
}

HookPass hooks_begin(Loader *loader, uint32_t moment) {
    INVARIANT(moment > 0 && moment < MOMENTS);
    return (HookPass){loader, moment, .id = ++loader->hook_passes, .edits = loader->hook_edits};
}

Hook *hooks_due(HookPass *pass) {
    Loader *loader = pass->loader;
    /* After an edit the list is read from its start, and `Hook.pass` tells which have run. */
    if (pass->edits != loader->hook_edits) {
        pass->edits = loader->hook_edits;
        pass->next = 0;
    }
    for (; pass->next < loader->hooks[pass->moment].count; pass->next++) {
        Hook *hook = &loader->hooks[pass->moment].items[pass->next];
        bool was_readied = pass->moment == TN_AT_READY && hook->plugin->ready;
        if (hook->pass != pass->id && !was_readied) {
            return hook;
        }
    }
    return NULL;
}

/* An error that begins with a file's name says enough. */
static bool names_a_file(const char *message) {
    return text_has_place(message) || message[strcspn(message, " :")] == ':';
}

TnResult hooks_call(const HookPass *pass, Hook *hook, TnError *error) {
    Loader *loader = pass->loader;
    const Plugin *plugin = hook->plugin;
    INVARIANT(plugin == loader->program || plugin->state != PLUGIN_LOADED);
    TnHook call = hook->call;
    hook->pass = pass->id;
    error->message[0] = 0;
    loader->moment = pass->moment;
    loader->in_hook_of = plugin;
    work_enter(loader, plugin->host.owner, moment_names[pass->moment]);
    TnResult result = call(plugin->instance, error);
    work_leave(loader);
    loader->moment = 0;
    loader->in_hook_of = NULL;
    error->code = result;
    if (result != TN_OK && !names_a_file(error->message)) {
        tn_fail(error, result, "the plugin %s failed: %s", plugin->desc.name,
                error->message[0] ? error->message : "it gave no reason");
    }
    return result;
}

TnResult hooks_run(Loader *loader, uint32_t moment, TnError *error) {
    HookPass pass = hooks_begin(loader, moment);
    for (Hook *hook = hooks_due(&pass); hook; hook = hooks_due(&pass)) {
        TN_TRY(hooks_call(&pass, hook, error));
    }
    return TN_OK;
}
