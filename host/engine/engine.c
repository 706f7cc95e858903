/* An engine's life, from tn_engine_create to tn_engine_destroy. */
#include "engine.h"

static const TnEngineTable engine_table = {
    sizeof(TnEngineTable), 0, tn_engine_create, tn_engine_step, tn_engine_step_by, tn_engine_host,
    tn_engine_destroy};

static TnResult read_program_config(TnEngineContext *engine, const TnEngineDesc *desc,
                                    TnError *error) {
    Config *config = &engine->config;
    if (desc->flags & TN_ENGINE_HEADLESS &&
        !ARRAY_PUSH(config->options, (Option){.flag = "headless"})) {
        return tn_out_of_memory(error);
    }
    TnResult result = desc->config ? yaml_parse("config", desc->config, strlen(desc->config),
                                                &config->program, error)
                                   : TN_OK;
    return result == TN_INVALID ? config_blame(error) : result;
}

void engine_set_purpose(TnEngineContext *engine, uint32_t purpose) {
    engine->loader.purpose = purpose;
    engine->config.is_checked = purpose == TN_PURPOSE_CHECK;
}

static void connect_parts(TnEngineContext *engine) {
    engine->table = &engine_table;
    engine->config.survey = keys_survey;
    engine->config.survey_data = &engine->loader;
    engine->loader.config = &engine->config;
    engine->loader.log = &engine->log;
    engine->loader.attach = services_attach;
}

#ifdef __EMSCRIPTEN__
/* `tenon pack` writes this list, which ends in a null. It stands for the folders of plugins. */
extern const TnPluginEntry tenon_packed_plugins[];

static TnResult add_packed_plugins(Loader *loader, TnError *error) {
    for (const TnPluginEntry *entry = tenon_packed_plugins; *entry; entry++) {
        const TnPluginDesc *desc = (*entry)(TN_ABI_VERSION);
        TN_TRY(search_add_catalogue(loader, &desc, 1, error));
    }
    return TN_OK;
}
#endif

TnResult engine_new(const TnEngineDesc *desc, TnEngineContext **made, TnError *error) {
    TnEngineContext *engine = calloc(1, sizeof *engine);
    *made = engine;
    if (!engine) {
        return tn_out_of_memory(error);
    }
    Loader *loader = &engine->loader;
    connect_parts(engine);
    engine_set_purpose(engine, desc->purpose);
    log_open(&engine->log, desc->instance, desc->log);
    loader->stock_folder = search_stock_folder();
    TN_TRY(config_open(&engine->config, &engine->log, error));
    clock_configure(engine);
    TnPluginDesc program = {.size = sizeof program, .name = "program"};
    TN_TRY(module_adopt(loader, &program, &loader->program, error));
    loader->program->instance = desc->instance;
    TN_TRY(search_add_catalogue(loader, desc->catalogue, desc->catalogue_count, error));
#ifdef __EMSCRIPTEN__
    TN_TRY(add_packed_plugins(loader, error));
#endif
    return read_program_config(engine, desc, error);
}

TnResult engine_read_config(TnEngineContext *engine, const char *game, TnError *error) {
    TN_TRY(config_read(&engine->config, game, error));
    return settings_apply_to_log(engine, true, error);
}

TnResult engine_load(TnEngineContext *engine, const TnEngineDesc *desc, TnError *error) {
    TN_TRY(enlist_listed(&engine->loader, desc, error));
    TN_TRY(providers_load(&engine->loader, error));
    TN_TRY(options_resolve(&engine->config, true, error));
    TN_TRY(config_evaluate(&engine->config, MIND_ALL, error));
    keys_warn_of_idle_names(&engine->loader);
    clock_configure(engine);
    return TN_OK;
}

static void check(TnEngineContext *engine) {
    engine_call_all_hooks(engine, TN_AT_CHECK);
    engine_set_status(engine, engine->log.errors != 0);
}

TnResult engine_start(TnEngineContext *engine, TnError *error) {
    Loader *loader = &engine->loader;
    loader->busy = true;
    TN_TRY(lifecycle_bring_up(loader, error));
    loader->busy = false;
    loader->ready = true;
    if (loader->purpose == TN_PURPOSE_CHECK) {
        check(engine);
    }
    if (loader->purpose != TN_PURPOSE_RUN || engine->clock.last_frame == 0) {
        engine->quitting = true;
    }
    return TN_OK;
}

static TnResult create(const TnEngineDesc *from, TnEngineContext **engine, TnError *error) {
    TnEngineDesc desc;
    TN_TRY(TN_DESCRIPTOR_READ(&desc, from, "the engine's descriptor", error));
    bool unknown =
        desc.flags > TN_ENGINE_HEADLESS || desc.purpose > TN_PURPOSE_INSPECT || desc.reserved;
    TN_TRY(tn_descriptor_check(unknown, "the engine's descriptor", error));
    TN_TRY(engine_new(&desc, engine, error));
    TN_TRY(engine_read_config(*engine, desc.game, error));
    TN_TRY(engine_load(*engine, &desc, error));
    return engine_start(*engine, error);
}

TnResult tn_engine_create(const TnEngineDesc *desc, TnEngineContext **engine, TnError *error) {
    TnError own;
    *engine = NULL;
    TnResult result = create(desc, engine, &own);
    if (result == TN_OK) {
        return TN_OK;
    }
    tn_engine_destroy(*engine);
    *engine = NULL;
    return tn_fail(error, result, "%s", own.message);
}

const TnHost *tn_engine_host(TnEngineContext *engine) {
    return &engine->loader.program->host;
}

/* The report is written at order 0 of TN_AT_FINISH, before the hooks of that order. */
static void finish(TnEngineContext *engine) {
    TnError error;
    HookPass pass = hooks_begin(&engine->loader, TN_AT_FINISH);
    engine_call_hooks_before(engine, &pass, 0);
    if (report_write(engine, &error) != TN_OK) {
        engine_fail(engine, &error);
    }
    engine_call_hooks_before(engine, &pass, INT64_MAX);
    config_save_pending(&engine->config);
}

int32_t tn_engine_destroy(TnEngineContext *engine) {
    if (!engine) {
        return 1;
    }
    if (engine->loader.ready) {
        finish(engine);
    }
    lifecycle_take_down(&engine->loader);
    if (engine->config.logged_problems || engine->loader.skipped_by_config) {
        engine_set_status(engine, 2);
    }
    int32_t status = engine->status;
    log_close(&engine->log);
    config_close(&engine->config);
    ARRAY_FREE(engine->names.in_order);
    texts_free(&engine->names.texts);
    free(engine);
    return status;
}
