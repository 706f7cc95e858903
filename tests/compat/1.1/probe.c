/* Prints what the files in data/ became. A game says what to print under `settings.probe`. */
#include <tenon/game.h>
#include <tenon/reflect.h>

enum { CALM, EAGER };
TN_ENUM(Mood, "probe.mood", TN_CONSTANT(CALM, "calm"), TN_CONSTANT(EAGER, "eager"));

typedef struct {
    int32_t low, high;
} Span;
TN_STRUCT(Span, "probe.span", TN_FIELD(Span, low), TN_FIELD(Span, high));

typedef struct {
    float speed;
    int32_t count, marks[3];
    uint32_t mood;
    bool lucky;
    TnColor color;
    TnVec2 flat;
    TnVec3 deep;
    TnQuat turn;
    TnRect area;
    Span span;
    TnList spans;
    TnString motto;
    TnEntity rival;
    TnAsset file;
    TnName title;
} All;
TN_TYPE(All, "probe.all", .role = TN_ROLE_COMPONENT, .former_names = "probe.every",
        TN_DEFAULTS(All, .speed = 60, .marks = {7, 8, 9}),
        TN_FIELDS(TN_RENAMED_FIELD(All, speed, "pace"), TN_FIELD(All, count),
                  TN_ARRAY_FIELD(All, marks), TN_ENUM_FIELD(All, mood, Mood), TN_FIELD(All, lucky),
                  TN_FIELD(All, color), TN_FIELD(All, flat), TN_FIELD(All, deep),
                  TN_FIELD(All, turn), TN_FIELD(All, area), TN_STRUCT_FIELD(All, span, Span),
                  TN_STRUCT_LIST_FIELD(All, spans, Span), TN_FIELD(All, motto),
                  TN_FIELD(All, rival), TN_FIELD(All, file), TN_FIELD(All, title)));
TN_TAG(Marked, "probe.marked");

typedef struct {
    TnString text;
    TnName author;
} Note;
TN_COMPONENT(Note, "probe.note", TN_FIELD(Note, text), TN_FIELD(Note, author));

typedef struct {
    int32_t number;
} Ping, Score;
TN_MESSAGE(Ping, "probe.ping", TN_FIELD(Ping, number));
TN_TYPE(Score, "probe.score", .role = TN_ROLE_RESOURCE, TN_DEFAULTS(Score, .number = 42),
        TN_FIELDS(TN_FIELD(Score, number)));

/* Item `index` of the list `settings.probe.<list>`, or null. */
static const char *asked(const TnGame *game, const char *list, uint32_t index) {
    const TnYaml *items = tn_yaml_find(game->host, tn_config(game->host, "settings.probe"), list);
    const TnYaml *item = tn_yaml_item(game->host, items, index);
    return item ? tn_yaml_text(game->host, item) : NULL;
}

#define EACH_ASKED(name, list) for (uint32_t i = 0; ((name) = asked(game, list, i)); i++)

static const TnTypeDesc *type_named(const TnGame *game, const char *name) {
    return tn_reflect_type(tn_host_lookup(game->host, TN_REFLECT), (TnTypeId){tn_hash(name)});
}

static void print_path(const TnGame *game, TnEntity entity) {
    const TnWorld *world = tn_ecs_world(game->ecs);
    const TnParent *parent = TN_GET(world, entity, TnParent);
    const TnNamed *named = TN_GET(world, entity, TnNamed);
    if (parent) {
        print_path(game, parent->entity);
    }
    printf("/%s", named ? tn_name_text(game->host, named->name) : "-");
}

static void print_struct(const TnGame *game, const TnTypeDesc *type, const char *value);

static void print_item(const TnGame *game, const TnField *field, const void *item) {
    const uint8_t *bytes = item;
    uint32_t kind = field->kind;
    if (kind == TN_KIND_F32 || (kind >= TN_KIND_VEC2 && kind <= TN_KIND_RECT)) {
        for (uint32_t i = 0; i < tn_field_item_bytes(field) / sizeof(float); i++) {
            double number = ((const float *)item)[i];
            printf("%s%.4g", i ? "," : "", number > -1e-4 && number < 1e-4 ? 0 : number);
        }
    } else if (kind == TN_KIND_COLOR) {
        printf("#%02x%02x%02x%02x", bytes[0], bytes[1], bytes[2], bytes[3]);
    } else if (kind == TN_KIND_ENTITY) {
        print_path(game, *(const TnEntity *)item);
    } else if (kind == TN_KIND_ASSET) {
        printf("%s", tn_asset_path(game->host, *(const TnAsset *)item));
    } else if (kind == TN_KIND_NAME) {
        printf("%s", tn_name_text(game->host, *(const TnName *)item));
    } else if (kind == TN_KIND_STRING) {
        const char *text = tn_string_text(tn_ecs_world(game->ecs), *(const TnString *)item);
        for (; *text; text++) {
            putchar(*text == '\n' ? '|' : *text);
        }
    } else if (kind == TN_KIND_ENUM) { /* each of these counts from 0 */
        printf("%s", tn_reflect_field(field->type, *(const uint32_t *)item)->name);
    } else if (kind == TN_KIND_STRUCT) {
        print_struct(game, field->type, item);
    } else {
        int32_t number = 0;
        memcpy(&number, item, kind == TN_KIND_BOOL ? 1 : sizeof number);
        printf("%d", number);
    }
}

/* Only the fields that differ from the type's defaults. */
static void print_struct(const TnGame *game, const TnTypeDesc *type, const char *value) {
    const char *gap = "";
    printf("{");
    for (uint32_t i = 0; i < type->field_count; i++) {
        const TnField *field = tn_reflect_field(type, i);
        const char *items = value + field->offset;
        bool is_list = field->flags & TN_FIELD_IS_LIST;
        uint32_t bytes = tn_field_item_bytes(field), count = field->count ? field->count : 1;
        if (memcmp(items, (const char *)type->defaults + field->offset,
                   is_list ? sizeof(TnList) : bytes * count) == 0) {
            continue;
        }
        if (is_list) {
            items = (const char *)TN_LIST_ITEMS(tn_ecs_world(game->ecs),
                                                *(const TnList *)(const void *)items, Span, &count);
        }
        printf("%s%s=", gap, field->name);
        for (uint32_t j = 0; j < count; j++) {
            printf(j ? "," : "");
            print_item(game, field, items + j * bytes);
        }
        gap = " ";
    }
    printf("}");
}

static void print_entity(void *data, TnEntity entity) {
    const TnGame *game = data;
    const char *name;
    print_path(game, entity);
    EACH_ASKED(name, "components") {
        const TnWorld *world = tn_ecs_world(game->ecs);
        TnTypeId id = {tn_hash(name)};
        if (tn_has(world, entity, id)) {
            printf(" %s", name);
            print_struct(game, type_named(game, name), tn_get(world, entity, id, TN_ACCESS_READ));
        }
    }
    printf("\n");
}

static void print_messages(TnGame *game, const TnBatch *batch) {
    const char *name;
    EACH_ASKED(name, "messages") {
        const TnTypeDesc *type = type_named(game, name);
        uint32_t count;
        const char *all = tn_messages(batch->world, (TnTypeId){tn_hash(name)}, &count);
        for (uint32_t j = 0; j < count; j++) {
            printf("frame %d: %s", (int)tn_time(game->host)->frame, name);
            print_struct(game, type, all + j * type->bytes);
            printf("\n");
        }
    }
}

static TnResult print_the_rest(TnGame *game, TnError *error) {
    const char *name;
    EACH_ASKED(name, "keys") {
        uint32_t key = 0;
        TN_TRY(tn_input_find_key(game->input, name, &key, error));
        printf("%s=%u%s", name, key, i % 8 == 7 || !asked(game, "keys", i + 1) ? "\n" : " ");
    }
    EACH_ASKED(name, "bindings") {
        printf("%s is bound to %s\n", name, tn_input_binding(game->input, name));
    }
    EACH_ASKED(name, "config") {
        printf("%s is %s\n", name, tn_config_text(game->host, name));
    }
    EACH_ASKED(name, "params") {
        TnName entry = tn_name(game->host, name);
        printf("%s has the range %g as an ability, and %g as an effect\n", name,
               tn_ability_param(game->abilities, entry, "range", 0),
               tn_effect_param(game->abilities, entry, "range", 0));
    }
    EACH_ASKED(name, "places") {
        TnRect rect = tn_ui_info(game->ui, name).rect;
        printf("%s is at %g,%g, and %g by %g\n", name, rect.x, rect.y, rect.width, rect.height);
    }
    EACH_ASKED(name, "widgets") {
        TnWidgetInfo info = tn_ui_info(game->ui, name);
        printf("%s %s \"%s\"\n", name, info.shown ? "shows" : "hides", info.text);
    }
    if (asked(game, "components", 0)) {
        tn_reflect_each_entity(tn_host_lookup(game->host, TN_REFLECT), print_entity, game);
    }
    return TN_OK;
}

static void setup(TnGame *game) {
    TN_REGISTER(game, All);
    TN_REGISTER(game, Marked);
    TN_REGISTER(game, Note);
    TN_REGISTER(game, Score);
    TN_SYSTEM(
        game, "probe.hear", .set = TN_CORE, .phase = TN_PHASE_LATE, .run = print_messages,
        TN_TERMS(TN_READ(TnEvent), TN_READ(TnTransition), TN_READ(TnWidgetUsed), TN_READ(Ping)));
    tn_host_hook(game->host, TN_AT_FINISH, -1, print_the_rest, NULL);
}

TN_GAME_NEEDING((TN_BARE_NEED(TN_REFLECT)), "probe", .version = "1", .setup = setup);
