/* `tenon run` for a page, which calls for each frame when the browser is ready for one. */
#include "command.h"
#include "os/web/web.h"

#define FOR_THE_PAGE TN_EXPORT __attribute__((used))

/* `words` are the arguments that follow `run`, each ending in a zero. They must outlive the engine.
 * One that failed to start has ended already. Null if memory ran out. */
FOR_THE_PAGE TnEngineContext *tenon_open(const char *words, uint32_t count) {
    TnError error;
    TnEngineContext *engine = NULL;
    TnResult result = engine_new(&(TnEngineDesc){0}, &engine, &error);
    Words list = {0};
    for (uint32_t i = 0; result == TN_OK && i < count; i++) {
        result = ARRAY_PUSH(list, words) ? TN_OK : tn_out_of_memory(&error);
        words += strlen(words) + 1;
    }
    if (result == TN_OK) {
        result = command_open_game(engine, TN_PURPOSE_RUN, (int)count, list.items, &error);
    }
    result = result == TN_OK ? engine_start(engine, &error) : result;
    if (result != TN_OK && engine) {
        error.code = result;
        engine_fail(engine, &error);
    }
    ARRAY_FREE(list);
    return engine;
}

/* Frames a second: 0 for the screen's rate, and -1 for a headless run, which waits for nothing. */
FOR_THE_PAGE double tenon_frame_limit(TnEngineContext *engine) {
    return engine->config.headless ? -1 : clock_frame_limit(engine);
}

FOR_THE_PAGE bool tenon_step(TnEngineContext *engine, double seconds) {
    return engine->config.headless ? tn_engine_step(engine) : tn_engine_step_by(engine, seconds);
}

/* Returns the exit status. */
FOR_THE_PAGE int32_t tenon_close(TnEngineContext *engine) {
    Path report = config_path(&engine->config, config_get(&engine->config, "report"));
    int32_t status = tn_engine_destroy(engine);
    WEB_CALL("storage.noteReport", WEB_ADDRESS(report.text));
    return status;
}
