/* A game as it was written for this release. It uses as much of the SDK as a short file can, and
 * reports what it finds in the world. It ends paused, so a save of it reports the same. */
#include <tenon/clip.h>
#include <tenon/game.h>
#include <tenon/jobs.h>
#include <tenon/reflect.h>
#include <tenon/report.h>
#include <tenon/tilemap.h>

enum { CALM, EAGER, WEARY };
TN_ENUM(Mood, "compat.mood", TN_CONSTANT(CALM, "calm"), TN_CONSTANT(EAGER, "eager"),
        TN_CONSTANT(WEARY, "weary"));

typedef struct {
    int8_t low;
    uint64_t high;
} Span;
TN_STRUCT(Span, "compat.span", TN_FIELD(Span, low), TN_FIELD(Span, high));

typedef struct {
    float speed;
    uint32_t mood;
    int16_t marks[3];
    bool lucky;
    Span span;
    TnList laps;
    TnString motto;
    TnEntity rival;
    TnAsset notes;
    TnName title;
} Runner;
TN_TYPE(Runner, "compat.runner", .role = TN_ROLE_COMPONENT, TN_DEFAULTS(Runner, .speed = 60),
        TN_FIELDS(TN_RENAMED_FIELD(Runner, speed, "pace"), TN_ENUM_FIELD(Runner, mood, Mood),
                  TN_ARRAY_FIELD(Runner, marks), TN_FIELD(Runner, lucky),
                  TN_STRUCT_FIELD(Runner, span, Span), TN_LIST_FIELD(Runner, laps, uint32_t),
                  TN_FIELD(Runner, motto), TN_FIELD(Runner, rival), TN_FIELD(Runner, notes),
                  TN_FIELD(Runner, title)));

TN_TAG(Spark, "compat.spark");

typedef struct {
    uint32_t number;
} Lap;
TN_MESSAGE(Lap, "compat.lap", TN_FIELD(Lap, number));

typedef struct {
    uint32_t laps, casts, contacts, deaths, releases, sparks, starts, cheers;
    bool counting;
} Tally;
TN_RESOURCE(Tally, "compat.tally", TN_FIELD(Tally, laps), TN_FIELD(Tally, casts),
            TN_FIELD(Tally, contacts), TN_FIELD(Tally, deaths), TN_FIELD(Tally, releases),
            TN_FIELD(Tally, sparks), TN_FIELD(Tally, starts), TN_FIELD(Tally, cheers),
            TN_FIELD(Tally, counting));

typedef struct {
    TnAsset image, clip;
    uint32_t squares[4];
} Data;

static void begin(TnGame *game, const TnBatch *batch) {
    TN_WRITES(batch, Tally)->counting = true;
    TN_SPAWN(batch->world, TN_AT(0, 0), TN_DEFAULT(Spark),
             TN_VALUE(TnNamed, tn_name(game->host, "spark")));
}

static void run(TnGame *game, const TnBatch *batch) {
    TnTransform *transform = TN_WRITES(batch, TnTransform);
    TnShape *shape = TN_WRITES(batch, TnShape);
    const Runner *runner = TN_READS(batch, Runner);
    TnVec2 step = tn_vec2_scale(tn_action_axis2(game, "move"), batch->dt);
    for (uint32_t i = 0; i < batch->count; i++) {
        transform[i].position =
            tn_vec2_add(transform[i].position, tn_vec2_scale(step, runner[i].speed));
        if (shape) {
            shape[i].color = tn_color(0x20c040ff);
        }
    }
}

static void act(TnGame *game, const TnBatch *batch) {
    Runner *runner = TN_WRITES(batch, Runner);
    if (tn_action_pressed(game, "strike")) {
        tn_ability_cast(game->abilities, batch->world, batch->entities[0], "strike",
                        &(TnAim){.target = runner->rival});
        TN_POST(batch->world, TnPlaySound, .clip = tn_asset(game->assets, "compat/click"));
    }
    if (tn_action_released(game, "strike")) {
        uint32_t number = ++TN_WRITES(batch, Tally)->releases;
        uint32_t *laps = TN_LIST_RESIZE(batch->world, &runner->laps, uint32_t, number);
        if (laps) {
            laps[number - 1] = number * 7;
        }
        runner->mood = WEARY;
        TN_SEND(batch->world, Lap, number);
    }
}

static uint32_t received(const TnBatch *batch, TnTypeId type) {
    uint32_t count;
    tn_messages(batch->world, type, &count);
    return count;
}

static void count(TnGame *game, const TnBatch *batch) {
    (void)game;
    Tally *tally = TN_WRITES(batch, Tally);
    tally->laps += received(batch, TN_ID(Lap));
    tally->casts += received(batch, TN_ID(TnCastAccepted));
    tally->contacts += received(batch, TN_ID(TnContactEnter));
    tally->deaths += received(batch, TN_ID(TnDied));
    tally->cheers += received(batch, TN_ID(TnWidgetUsed));
}

static void paint(TnGame *game, const TnBatch *batch) {
    (void)batch;
    const Data *data = game->data;
    TnPen pen = tn_screen_pen(game->draw, 5);
    tn_draw_rect(&pen, (TnRect){0, 0, 10, 10}, tn_color(0xff0000ff));
    tn_draw_image(&pen, data->image, (TnRect){10, 0, 10, 10}, tn_color(0xffffffff));
    tn_draw_triangle(&pen, tn_vec2(20, 0), tn_vec2(40, 0), tn_vec2(20, 20), tn_color(0xffff00ff));
    tn_draw_styled_text(&pen, "1.0", tn_vec2(190, 0), TN_TEXT_STYLE(.align = TN_ALIGN_RIGHT),
                        tn_color(0xffffffff));
}

static void spark_added(TnGame *game, const TnWorld *world, TnEntity entity, void *component) {
    (void)game, (void)entity, (void)component;
    TN_GET_RESOURCE_MUT(world, Tally)->sparks++;
}

static bool is_in_range(TnGame *game, const TnWorld *world, const TnCastFact *cast) {
    (void)game;
    return tn_alive(world, cast->aim.target);
}

static void leave_title(TnGame *game, const TnWorld *world) {
    tn_state_replace(game, world, "play");
}

static void start_play(TnGame *game, const TnWorld *world) {
    (void)game;
    TN_GET_RESOURCE_MUT(world, Tally)->starts++;
}

static bool pause_on_space(TnGame *game, const TnWorld *world, const TnEvent *event) {
    bool pauses = tn_event_is_key(event, TN_KEY_SPACE);
    if (pauses) {
        tn_state_push(game, world, "paused");
    }
    return pauses;
}

static TnResult load_note(TnGame *game, const TnImport *import, void **data, TnError *error) {
    char *text = tn_assets_alloc(game->assets, import->bytes.length + 1);
    if (!text) {
        return tn_out_of_memory(error);
    }
    *data = memcpy(text, import->bytes.data, import->bytes.length);
    return TN_OK;
}

static void report_runner(TnGame *game, const TnWorld *world, TnEntity hero) {
    const TnHost *host = game->host;
    const Runner *runner = TN_GET(world, hero, Runner);
    uint32_t lap_count;
    const uint32_t *laps = TN_LIST_ITEMS(world, runner->laps, uint32_t, &lap_count);
    const char *note = tn_assets_wait(game->assets, runner->notes, "compat.note");
    tn_report_number(host, "speed", runner->speed);
    tn_report_number(host, "mood", runner->mood);
    tn_report_number(host, "mark", runner->marks[2]);
    tn_report_number(host, "lucky", runner->lucky);
    tn_report_number(host, "span", (double)runner->span.high + runner->span.low);
    tn_report_text(host, "motto", tn_string_text(world, runner->motto));
    tn_report_text(host, "title", tn_name_text(host, runner->title));
    tn_report_text(host, "rival", tn_name_text(host, TN_GET(world, runner->rival, TnNamed)->name));
    tn_report_text(host, "note", note ? note : "");
    tn_report_open_list(host, "laps");
    for (uint32_t i = 0; i < lap_count; i++) {
        tn_report_number(host, NULL, laps[i]);
    }
    tn_report_close(host);
}

static void report_stock(TnGame *game, const TnWorld *world, TnEntity hero) {
    const TnHost *host = game->host;
    const TnAbilities *abilities = game->abilities;
    TnEntity ogre = TN_GET(world, hero, Runner)->rival;
    TnEntity label = tn_scene_find(game->scene, world, hero, "label");
    TnEntity gate = tn_scene_find(game->scene, world, (TnEntity){0}, "gate");
    TnVec2 label_at = tn_scene_world_transform(game->scene, world, label).position;
    TnHit hit =
        tn_collision_cast(game->collision, TN_PROBE(.position = {0, 150}), tn_vec2(200, 150));
    tn_report_number(host, "label_x", (int32_t)(label_at.x + 0.5F));
    tn_report_text(host, "label", tn_string_text(world, TN_GET(world, label, TnText)->text));
    tn_report_number(host, "green", TN_GET(world, hero, TnShape)->color.g);
    tn_report_number(host, "mana", tn_pool_level(abilities, world, hero, "mana").value);
    tn_report_number(host, "charges", tn_ability_info(abilities, world, hero, "strike").charges);
    tn_report_number(host, "ogre_health", tn_pool_level(abilities, world, ogre, "health").value);
    tn_report_number(host, "ogre_speed", tn_stat_value(abilities, world, ogre, "speed"));
    tn_report_number(host, "stacks", tn_effect_info(abilities, world, ogre, "slowed").stacks);
    tn_report_number(host, "wall_x", (int32_t)(hit.point.x + 0.5F));
    tn_report_number(host, "colliders", TN_COUNT_OF(world, TnCollider));
    tn_report_number(host, "gate_radius", TN_GET(world, gate, TnCollider)->radius);
    tn_report_number(host, "combatants", TN_COUNT_OF(world, TnCombatant));
    tn_report_number(host, "game_ticks", (double)TN_GET_RESOURCE(world, TnClock)->ticks);
    tn_report_number(host, "seed", (double)tn_ecs_info(game->ecs).seed);
    tn_report_number(host, "held", tn_action_held(game, "guard"));
    tn_report_text(host, "top", tn_states_at(game->states, 0));
    tn_report_text(host, "below", tn_states_at(game->states, 1));
}

static void report_tally(const TnHost *host, const TnTypeDesc *type, const Tally *tally) {
    tn_report_open_object(host, "tally");
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        uint32_t value = 0;
        memcpy(&value, (const char *)tally + field->offset, tn_field_item_bytes(field));
        tn_report_number(host, field->name, value);
    }
    tn_report_close(host);
}

static TnResult report(TnGame *game, TnError *error) {
    const TnHost *host = game->host;
    const TnWorld *world = tn_ecs_world(game->ecs);
    const Data *data = game->data;
    TnEntity hero = tn_scene_find(game->scene, world, (TnEntity){0}, "hero");
    if (!hero.id) {
        return tn_fail(error, TN_NOT_FOUND, "the hero is gone");
    }
    tn_report_open_object(host, "compat");
    report_runner(game, world, hero);
    report_stock(game, world, hero);
    report_tally(host, tn_reflect_type(tn_host_lookup(host, TN_REFLECT), TN_ID(Tally)),
                 TN_GET_RESOURCE(world, Tally));
    tn_report_number(host, "square", data->squares[3]);
    tn_report_number(host, "waves", (double)tn_config_int(host, "settings.compat.waves"));
    tn_report_text(host, "button", tn_ui_info(game->ui, "cheer").text);
    tn_report_close(host);
    return TN_OK;
}

static void square(void *squares, uint32_t item, uint32_t worker) {
    (void)worker;
    ((uint32_t *)squares)[item] = item * item;
}

static TnResult init(TnGame *game, TnError *error) {
    Data *data = game->data;
    TnImage *image = tn_image_alloc(game->assets, 1, 1);
    if (!image) {
        return tn_out_of_memory(error);
    }
    image->pixels[0] = tn_color(0x0000ffff);
    data->image = tn_assets_put(game->assets, "compat/blue", TN_IMAGE_KIND, image);
    data->clip = tn_assets_put(game->assets, "compat/click", TN_CLIP_KIND,
                               tn_clip_alloc(game->assets, 8000, 1, 80));
    tn_jobs_for(tn_host_lookup(game->host, TN_JOBS), "squares", 4, square, data->squares);
    return TN_OK;
}

static void dispose(TnGame *game) {
    const Data *data = game->data;
    tn_assets_release(game->assets, data->image);
    tn_assets_release(game->assets, data->clip);
}

/* The host compares each of these descriptions with that of the stock plugin which owns the type.
 */
static void share_stock_types(TnGame *game) {
    const TnTypeDesc *const types[] = {
        TN_DESC(TnEvent), TN_DESC(TnSprite),     TN_DESC(TnCamera),  TN_DESC(TnModel),
        TN_DESC(TnLight), TN_DESC(TnSound),      TN_DESC(TnTilemap), TN_DESC(TnCollider),
        TN_DESC(TnText),  TN_DESC(TnTransition), TN_DESC(TnLoadout), TN_DESC(TnSaveRequest)};
    for (uint32_t i = 0; i < TN_COUNT(types); i++) {
        tn_ecs_add_type(game->ecs, types[i], NULL);
    }
}

static void setup(TnGame *game) {
    share_stock_types(game);
    TN_HOOK(game, Spark, TN_ON_ADD, spark_added);
    TN_SYSTEM(game, "compat.begin", .stage = TN_STAGE_STARTUP, .run = begin,
              TN_TERMS(TN_WRITE(Tally)));
    TN_SYSTEM(game, "compat.run", .flags = TN_SYSTEM_SPLIT, .run = run,
              TN_TERMS(TN_WRITE(TnTransform), TN_WRITE_OPTIONAL(TnShape), TN_READ(Runner),
                       TN_WITHOUT(TnDead)));
    TN_SYSTEM(game, "compat.act", .after = "compat.run", .run = act,
              TN_TERMS(TN_WRITE(Runner), TN_WITH(TnCaster), TN_WRITE(Tally), TN_WRITE(Lap)));
    TN_SYSTEM(game, "compat.count", .phase = TN_PHASE_LATE, .run = count,
              TN_WHILE(Tally, counting, true),
              TN_TERMS(TN_WRITE(Tally), TN_READ(Lap), TN_READ(TnCastAccepted),
                       TN_READ(TnContactEnter), TN_READ(TnDied), TN_READ(TnWidgetUsed)));
    TN_SYSTEM(game, "compat.paint", .stage = TN_STAGE_RENDER, .run = paint);
    TN_STATE(game, "title", .flags = TN_STATE_PAUSES_GAME, .start = leave_title);
    TN_STATE(game, "play", .start = start_play, .event = pause_on_space);
    TN_STATE(game, "paused", .flags = TN_STATE_PAUSES_GAME);
    TN_WIDGET(game->ui, TN_UI_BUTTON, .name = "cheer", .text = "Cheer",
              .anchor = TN_ANCHOR_BOTTOM_RIGHT, .extent = {60, 24});
    tn_abilities_add_gate(game->abilities, "range", is_in_range, NULL);
    TnImporterDesc notes = {
        .size = sizeof notes, .kind = "compat.note", .extensions = "note", .load = load_note};
    tn_assets_add_importer(game->assets, &notes, NULL);
    tn_host_hook(game->host, TN_AT_REPORT, 0, report, NULL);
}

TN_GAME_NEEDING((TN_NEED(TN_JOBS, TnJobsTable, wait), TN_BARE_NEED(TN_REFLECT)), "compat",
                .version = "1", .data_size = sizeof(Data), .setup = setup, .init = init,
                .dispose = dispose,
                TN_KEYS({.key = "settings.compat.waves",
                         .initial = "1",
                         .flag = "waves N",
                         .kind = TN_CONFIG_INT,
                         .min = 1,
                         .max = 9}));
