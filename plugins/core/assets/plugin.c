/* tenon.assets/1. */
#include "assets.h"
#include "hook_order.h"

#include <tenon/plugin.h>

/* A path that cannot be normalised keeps its spelling, and loading it says what is wrong. */
static TnAsset asset_of(TnInstance *self, const char *path) {
    TnPath normal;
    if (!path || !*path) {
        return (TnAsset){0};
    }
    bool valid = tn_files_normalize(self->files, NULL, path, &normal, NULL) == TN_OK;
    return (TnAsset){tn_name(self->host, valid ? normal.text : path).id};
}

static const void *get(TnInstance *self, TnAsset asset, const char *kind, bool wait) {
    Entry *entry = load_demand(self, asset);
    if (entry && (wait || self->headless)) {
        load_wait(self, entry);
    }
    if (!entry || entry->state == TN_ASSET_LOADING) {
        return NULL;
    }
    /* A check reads files in an order of its own, but a game that asks needs the answer now. */
    if (entry->unexplained && tn_host_purpose(self->host) != TN_PURPOSE_CHECK) {
        load_explain(self, entry);
    }
    if (entry->state == TN_ASSET_READY && strcmp(entry->kind, kind) == 0) {
        return entry->payload.data;
    }
    if (entry->state == TN_ASSET_READY && !entry->misuse_logged) {
        entry->misuse_logged = true;
        tn_log(self->host, TN_LOG_ERROR, "%s: it is used as \"%s\", but its kind is \"%s\"",
               shown_path(self, asset).text, kind, entry->kind);
    }
    return importer_placeholder(self, kind);
}

static uint64_t generation(TnInstance *self, TnAsset asset) {
    const Entry *entry = entry_find(self, asset);
    return entry ? entry->generation : 0;
}

/* Asks for an asset and all that it needs. Loading outweighs failed, which outweighs ready. */
static uint32_t request_tree(TnInstance *self, TnAsset asset) {
    Entry *entry = load_demand(self, asset);
    if (!entry) {
        return TN_ASSET_FAILED;
    }
    if (entry->visit == self->last_visit) {
        return TN_ASSET_READY;
    }
    entry->visit = self->last_visit;
    if (self->headless) {
        load_wait(self, entry);
    }
    uint32_t state = entry->state;
    ARRAY_EACH(need, entry->needs) {
        uint32_t other = request_tree(self, *need);
        state = state == TN_ASSET_LOADING || other == TN_ASSET_READY ? state : other;
    }
    return state;
}

static uint32_t request(TnInstance *self, TnAsset asset) {
    self->last_visit++;
    return request_tree(self, asset);
}

static void hold(TnInstance *self, TnOwner owner, Entry *entry) {
    entry->references++;
    entry->holder = tn_host_owner(self->host, owner).name;
}

static void acquire(TnInstance *self, TnOwner owner, TnAsset asset) {
    Entry *entry = load_demand(self, asset);
    if (entry) {
        hold(self, owner, entry);
    }
}

static void release(TnInstance *self, TnOwner owner, TnAsset asset) {
    Entry *entry = entry_find(self, asset);
    if (entry && entry->references) {
        if (--entry->references == 0) {
            entry->used_at = 0;
            self->sweep_due = true;
        }
    } else if (asset.id) {
        tn_log(self->host, TN_LOG_WARNING, "%s: %s released it more often than it was acquired",
               shown_path(self, asset).text, tn_host_owner(self->host, owner).name);
    }
}

static void *alloc(TnInstance *self, uint64_t bytes) {
    (void)self;
    return calloc(1, bytes ? bytes : 1);
}

static void discard(TnInstance *self, void *block) {
    (void)self;
    free(block);
}

static TnAsset put(TnInstance *self, TnOwner owner, const char *path, const char *kind,
                   void *block) {
    TnAsset asset = asset_of(self, path);
    Entry *entry = entry_find(self, asset);
    bool is_valid = block && kind && asset.id;
    if (is_valid && !entry) {
        entry = entry_make(self, asset);
    }
    if (!is_valid || !entry) {
        free(block);
        return (TnAsset){0};
    }
    load_cancel(self, entry);
    entry->from_memory = true;
    entry->kind = remember(self, kind);
    entry->needs.count = 0;
    entry_set(self, entry, TN_ASSET_READY, (Payload){block, NULL});
    hold(self, owner, entry);
    return asset;
}

static void *edit(TnInstance *self, TnAsset asset) {
    Entry *entry = entry_find(self, asset);
    if (!entry || !entry->from_memory) {
        return NULL;
    }
    entry->generation = ++self->last_generation;
    return entry->payload.data;
}

static TnResult add_roots(TnInstance *self, TnOwner owner, TnAssetRoots ask, TnError *error) {
    TnError why;
    if (!ask) {
        tn_fail(&why, TN_INVALID, "tn_assets_add_roots needs a function");
    } else if (ARRAY_PUSH(self->roots, (Roots){owner, ask})) {
        return TN_OK;
    } else {
        tn_out_of_memory(&why);
    }
    return tn_host_fail_setup(self->host, owner, &why, error);
}

static void drop(TnInstance *self, TnOwner owner) {
    importers_drop(self, owner);
    for (uint32_t i = self->roots.count; i-- > 0;) {
        if (self->roots.items[i].owner.id == owner.id) {
            ARRAY_REMOVE(self->roots, i);
        }
    }
}

static TnResult begin_frame(TnInstance *self, TnError *error) {
    (void)error;
    self->frame++;
    load_collect(self, self->headless);
    load_explain_all(self);
    retired_free(self);
    sweep(self);
    return TN_OK;
}

static TnResult finish_loads(TnInstance *self, TnError *error) {
    (void)error;
    load_collect(self, true);
    load_explain_all(self);
    return TN_OK;
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    (void)error;
    self->host = host;
    self->files = tn_host_lookup(host, TN_FILES);
    self->jobs = tn_host_lookup(host, TN_JOBS);
    self->headless = tn_config_bool(host, "headless") || tn_host_purpose(host) != TN_PURPOSE_RUN;
    self->frame = 1;
    TN_TRY(tn_files_subscribe(self->files, load_changed, error));
    TN_TRY(tn_host_hook(host, TN_AT_CHECK, CHECK_FINISH_LOADS, finish_loads, error));
    return tn_host_hook(host, TN_AT_FRAME_BEGIN, FRAME_BEGIN_COLLECT_ASSETS, begin_frame, error);
}

static void teardown(TnInstance *self) {
    load_explain_all(self);
    ARRAY_EACH(entry, self->entries) {
        if ((*entry)->references) {
            tn_log(self->host, TN_LOG_WARNING,
                   "%s: leaked with %u reference(s), last acquired by %s; call tn_assets_release",
                   tn_asset_path(self->host, (*entry)->asset), (*entry)->references,
                   (*entry)->holder);
        }
        entry_free(self, *entry);
    }
    retired_free(self);
    ARRAY_EACH(importer, self->importers) {
        free(*importer);
    }
    ARRAY_FREE(self->importers);
    ARRAY_FREE(self->entries);
    ARRAY_FREE(self->loading);
    ARRAY_FREE(self->retired);
    ARRAY_FREE(self->roots);
    map_free(&self->by_id);
    map_free(&self->readers);
}

static const TnAssetsTable table = {
    .size = sizeof table,
    .asset = asset_of,
    .get = get,
    .generation = generation,
    .request = request,
    .acquire = acquire,
    .release = release,
    .alloc = alloc,
    .discard = discard,
    .put = put,
    .edit = edit,
    .add_importer = importer_add,
    .import_read = import_read,
    .import_need = import_need,
    .import_put = import_put,
    .add_roots = add_roots,
};

static const TnRegistry registry = {.size = sizeof registry, .drop = drop, .drain = load_drain};

TN_PLUGIN("assets", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_JOBS, TnJobsTable, done), TN_NEED(TN_FILES, TnFilesTable, subscribe)),
          TN_PROVIDES(TN_PROVIDE(TN_ASSETS, &table)), .registry = &registry, .setup = setup,
          .teardown = teardown);
