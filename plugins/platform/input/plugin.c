/* tenon.input/1: the table, the registrations of other plugins, and the lifecycle. */
#include "input_plugin.h"

static const TnEvent *frame_events(TnInstance *self, uint32_t *count) {
    *count = self->of_frame.count;
    return self->of_frame.items;
}

static TnResult find_key(TnInstance *self, const char *name, uint32_t *key, TnError *error) {
    (void)self;
    Source source;
    TN_TRY(source_named(name ? name : "", &source, error));
    if (source.pad > 1) {
        return tn_fail(error, TN_INVALID, "name \"%s\", and choose the gamepad by `device`",
                       key_name(source.key));
    }
    *key = source.key;
    return TN_OK;
}

static const char *name_key(TnInstance *self, uint32_t key) {
    (void)self;
    return key_name(key);
}

static uint32_t present_players(TnInstance *self) {
    return self->present;
}

static TnName action_at(TnInstance *self, uint32_t index) {
    return index < self->of_game.count ? self->of_game.items[index].name : (TnName){0};
}

static TnResult add_filter(TnInstance *self, TnOwner owner, int32_t order, TnInputFilter run,
                           TnError *error) {
    TnError why;
    Filter filter = {owner, order, run};
    if (!run) {
        tn_fail(&why, TN_INVALID, "an input filter needs a function");
        return tn_host_fail_setup(self->host, owner, &why, error);
    }
    if (!ARRAY_PUSH(self->filters, filter)) {
        tn_out_of_memory(&why);
        return tn_host_fail_setup(self->host, owner, &why, error);
    }
    Filter *filters = self->filters.items;
    for (uint32_t i = self->filters.count - 1; i > 0 && filters[i - 1].order > order; i--) {
        filters[i] = filters[i - 1];
        filters[i - 1] = filter;
    }
    return TN_OK;
}

/* The newest map counts. Older ones stay, since a reload that is undone brings one back. */
static void set_pointer_map(TnInstance *self, TnOwner owner, TnPointerMap run) {
    for (uint32_t i = self->maps.count; i-- > 0;) {
        if (self->maps.items[i].owner.id == owner.id) {
            ARRAY_REMOVE(self->maps, i);
        }
    }
    self->out_of_memory |= run && !ARRAY_PUSH(self->maps, (PointerMap){owner, run});
}

static void drop(TnInstance *self, TnOwner owner) {
    for (uint32_t i = self->filters.count; i-- > 0;) {
        if (self->filters.items[i].owner.id == owner.id) {
            ARRAY_REMOVE(self->filters, i);
        }
    }
    set_pointer_map(self, owner, NULL);
}

static void reload_bindings(TnInstance *self) {
    TnError error;
    if (bindings_load(self, &error) == TN_OK) {
        tn_log(self->host, TN_LOG_INFO, "reloaded the bindings");
    } else {
        tn_log(self->host, TN_LOG_ERROR, "%s (the bindings stay as they were)", error.message);
    }
}

static void file_changed(TnInstance *self, const char *path) {
    if (strcmp(path, self->bindings_path.text) == 0) {
        reload_bindings(self);
    }
}

static void config_changed(TnInstance *self, const char *key) {
    TnError error;
    if (strcmp(key, "bindings") == 0) {
        reload_bindings(self);
    } else if (strcmp(key, "rebind") == 0) {
        self->out_of_memory |= rebinds_load(self, NULL) != TN_OK;
        rebinds_apply(self);
    } else if (strcmp(key, "players.join") == 0 && seats_configure(self, &error) != TN_OK) {
        tn_log(self->host, TN_LOG_ERROR, "%s", error.message);
    }
}

static TnResult setup(TnInstance *self, const TnHost *host, TnError *error) {
    self->host = host;
    self->ecs = tn_host_lookup(host, TN_ECS);
    self->files = tn_host_lookup(host, TN_FILES);
    self->window = tn_host_lookup(host, TN_WINDOW);
    self->present = self->told_count = 1;
    const TnTypeDesc *types[] = {
        TN_DESC(TnEvent),       TN_DESC(Held),           TN_DESC(Roster),      TN_DESC(TnPlayer),
        TN_DESC(TnPlayerEvent), TN_DESC(TnPlayerJoined), TN_DESC(TnPlayerLeft)};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        TN_TRY(tn_ecs_add_type(self->ecs, types[i], error));
    }
    TN_TRY(tn_files_subscribe(self->files, file_changed, error));
    TN_TRY(tn_host_hook(host, TN_AT_READY, 0, script_configure, error));
    TN_TRY(tn_host_hook(host, TN_AT_POLL, TN_POLL_INPUT, live_poll, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TN_TICK_POST_INPUT, live_post, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TN_TICK_APPLY_INPUT, tick_begin, error));
    TN_TRY(tn_host_hook(host, TN_AT_TICK, TN_TICK_END, tick_end, error));
    return tn_host_hook(host, TN_AT_FRAME_END, 0, script_configure, error);
}

static TnResult start(TnInstance *self, TnError *error) {
    TN_TRY(rebinds_load(self, error));
    TN_TRY(bindings_load(self, error));
    TN_TRY(seats_configure(self, error));
    return script_load(self, error);
}

static void teardown(TnInstance *self) {
    script_free(self);
    ARRAY_FREE(self->rebinds);
    ARRAY_FREE(self->filters);
    ARRAY_FREE(self->maps);
    ARRAY_FREE(self->injected);
    ARRAY_FREE(self->of_frame);
    ARRAY_FREE(self->for_tick);
    ARRAY_FREE(self->for_seats);
}

/* A tick must get the same answer on every peer. */
static uint32_t local_players(TnInstance *self) {
    return self->in_tick ? present_players(self) : seats_local_players(self);
}

static const TnInputTable table = {.size = sizeof table,
                                   .action = read_action,
                                   .axis = read_axis,
                                   .key = read_key,
                                   .pointer = read_pointer,
                                   .consume = consume_presses,
                                   .events = frame_events,
                                   .inject = live_inject,
                                   .find_key = find_key,
                                   .key_name = name_key,
                                   .bind = rebind,
                                   .binding = binding_text,
                                   .add_filter = add_filter,
                                   .set_pointer_map = set_pointer_map,
                                   .player_action = read_player_action,
                                   .player_axis = read_player_axis,
                                   .player_pointer = read_player_pointer,
                                   .players = present_players,
                                   .local_players = local_players,
                                   .set_online = live_set_online,
                                   .action_at = action_at};

static const TnRegistry registry = {.size = sizeof registry, .drop = drop};

TN_PLUGIN("input", .version = "1.1.0", .instance_size = sizeof(TnInstance),
          TN_NEEDS(TN_NEED(TN_ECS, TnEcsTable, info), TN_NEED(TN_FILES, TnFilesTable, subscribe),
                   TN_NEED(TN_WINDOW, TnWindowTable, events)),
          TN_PROVIDES(TN_PROVIDE(TN_INPUT, &table)),
          TN_KEYS({.key = "bindings", .help = "the game's bindings file, or the bindings in place"},
                  {.key = "rebind", .help = "the player's own keys, by action"},
                  {.key = "players.join",
                   .kind = TN_CONFIG_TEXT,
                   .help = "the button with which a gamepad becomes a player of its own"},
                  {.key = "players.most",
                   .initial = "8",
                   .kind = TN_CONFIG_INT,
                   .min = 1,
                   .max = TN_MAX_PLAYERS,
                   .help = "how many players the game takes, here or online"},
                  {.key = "input",
                   .kind = TN_CONFIG_TEXT,
                   .flag = "input FILE",
                   .help = "plays scripted input"}),
          .registry = &registry, .setup = setup, .teardown = teardown, .start = start,
          .config_changed = config_changed);
