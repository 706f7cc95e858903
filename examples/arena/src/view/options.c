/* The key that changes the renderer, and a notice of that or of a save. */
#include <tenon/render.h>

#include "view.h"

#define NOTICE_SECONDS 2.5F

typedef struct {
    TnName text;  /* null names the renderer */
    TnName asked; /* the renderer last asked for, until it is seen at work */
    float left;   /* seconds */
} Notice;
TN_TYPE(Notice, "arena.notice", .role = TN_ROLE_RESOURCE, .flags = TN_PRESENTATION,
        TN_FIELDS(TN_FIELD(Notice, text), TN_FIELD(Notice, asked), TN_FIELD(Notice, left)));

static const char *renderer_at_work(const TnGame *game) {
    const char *plugin = tn_config_provider(game->host, TN_RENDER);
    const char *dash = strchr(plugin, '-');
    return dash ? dash + 1 : plugin;
}

static const char *renderer_after(const char *name) {
    static const char *const renderers[] = {"vulkan", "opengl", "software"};
    for (uint32_t i = 0; i + 1 < TN_COUNT(renderers); i++) {
        if (strcmp(name, renderers[i]) == 0) {
            return renderers[i + 1];
        }
    }
    return renderers[0];
}

/* A renderer that does not start leaves the old one at work. The next press skips it. */
static void change_renderer(TnGame *game, const TnBatch *batch) {
    Notice *notice = TN_WRITES(batch, Notice);
    const char *now = renderer_at_work(game);
    if (notice->asked.id == tn_hash(now)) {
        notice->asked.id = 0;
    }
    if (tn_action_pressed(game, "next_renderer")) {
        const char *next =
            renderer_after(notice->asked.id ? tn_name_text(game->host, notice->asked) : now);
        *notice = (Notice){.asked = tn_name(game->host, next), .left = NOTICE_SECONDS};
        TnError error;
        if (tn_config_set(game->host, "renderer", next, 0, &error) != TN_OK) {
            tn_log(game->host, TN_LOG_WARNING, "%s", error.message);
        }
    }
}

static void notice_saves(TnGame *game, const TnBatch *batch) {
    static const char *const texts[2][2] = {{"The game could not be saved", "Saved"},
                                            {"There is no save that can be loaded", "Loaded"}};
    Notice *notice = TN_WRITES(batch, Notice);
    uint32_t count;
    const TnSaveResult *results = TN_MESSAGES(batch->world, TnSaveResult, &count);
    for (uint32_t i = 0; i < count; i++) {
        notice->text = tn_name(game->host, texts[results[i].load][results[i].succeeded]);
        notice->left = NOTICE_SECONDS;
    }
}

static void draw_notice(TnGame *game, const TnBatch *batch) {
    Notice *notice = TN_WRITES(batch, Notice);
    if (notice->left > 0) {
        char renderer[64];
        snprintf(renderer, sizeof renderer, "Renderer: %s", renderer_at_work(game));
        TnPen pen = tn_screen_pen(game->draw, TN_UI_LAYER + 1);
        draw_label(&pen, notice->text.id ? tn_name_text(game->host, notice->text) : renderer,
                   tn_vec2(SCREEN_WIDTH / 2, 40), 20, faded(tn_color(PARCHMENT), 2 * notice->left));
        notice->left -= batch->dt;
    }
}

void add_options(TnGame *game) {
    TN_SYSTEM(game, "arena.renderer", .set = TN_CORE, .run = change_renderer,
              .stage = TN_STAGE_UPDATE, .flags = TN_SYSTEM_MAIN_THREAD, TN_TERMS(TN_WRITE(Notice)));
    TN_SYSTEM(game, "arena.saves", .set = TN_CORE, .run = notice_saves, .stage = TN_STAGE_UPDATE,
              TN_TERMS(TN_WRITE(Notice), TN_READ(TnSaveResult)));
    TN_SYSTEM(game, "arena.notice", .run = draw_notice, .stage = TN_STAGE_RENDER,
              TN_TERMS(TN_WRITE(Notice)));
}
