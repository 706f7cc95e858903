/* The keys that say where an ability reaches, what it spawns and how it looks, and rotations. */
#include "catalog_reader.h"

#include <math.h>

TnResult read_targets(const Reader *reader, const TnYaml *node, Targets *targets) {
    static const char *const known[] = {"enemies", "allies", "others", "all"};
    uint32_t index = *targets;
    TN_TRY(read_keyword(reader, node, known, TN_COUNT(known), &index));
    *targets = index;
    return TN_OK;
}

static TnResult read_at_aim(const Reader *reader, const TnYaml *node, bool *at_aim) {
    static const char *const known[] = {"caster", "aim"};
    uint32_t index = 0;
    TN_TRY(read_keyword(reader, node, known, TN_COUNT(known), &index));
    *at_aim = index;
    return TN_OK;
}

TnResult read_area_keys(const Reader *reader, const TnYaml *node, Area *area) {
    bool is_line = AT("length") || AT("width");
    bool is_whole = is_line ? AT("length") && AT("width") && !AT("radius") && !AT("cone")
                            : AT("radius") != NULL;
    if (!is_whole) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "an area needs a `radius`, which a `cone` may narrow, or else a "
                            "`length` and a `width`");
    }
    area->is_line = is_line;
    area->cone.constant = 360;
    area->most = UINT32_MAX;
    TN_TRY(read_size(reader, AT("radius"), &area->radius));
    TN_TRY(read_size(reader, AT("cone"), &area->cone));
    TN_TRY(read_size(reader, AT("length"), &area->length));
    TN_TRY(read_size(reader, AT("width"), &area->width));
    TN_TRY(AT("most") ? read_count(reader, AT("most"), "most", &area->most) : TN_OK);
    TN_TRY(read_at_aim(reader, AT("at"), &area->at_aim));
    return read_targets(reader, AT("targets"), &area->targets);
}

TnResult read_area(const Reader *reader, const TnYaml *node, const Area **result) {
    if (!node) {
        return TN_OK;
    }
    reader_extend(reader, "area");
    TN_TRY(CHECK_KEYS("radius", "cone", "length", "width", "most", "at", "targets"));
    Area *area = reader_allocate(reader, 1, sizeof *area);
    *result = area;
    return area ? read_area_keys(reader, node, area) : TN_OUT_OF_MEMORY;
}

/* It stays null in an engine that has no assets. */
static TnResult read_asset(const Reader *reader, const TnYaml *node, TnAsset *asset) {
    const char *path = "";
    TN_TRY(tn_yaml_get_text(reader->host, node, &path, reader->error));
    *asset = tn_asset(reader->assets, path);
    if (*path && !ARRAY_PUSH(reader->catalog->files, (NamedFile){*asset, node})) {
        return tn_out_of_memory(reader->error);
    }
    return TN_OK;
}

/* A cue is presentation, so none of it goes into the catalog's version. */
TnResult read_cue(const Reader *reader, const TnYaml *node, bool lasts, const Cue **result) {
    if (!node) {
        return TN_OK;
    }
    TN_TRY(CHECK_KEYS("burst", "sound", "particles", "loop", "height"));
    const TnYaml *lasting = AT("particles") ? AT("particles") : AT("loop");
    if (lasting && !lasts) {
        return tn_yaml_fail(
            reader->host, lasting, reader->error,
            "`particles` and `loop` need a channel or an effect with a duration; use "
            "`burst` and `sound` here");
    }
    Cue *cue = reader_allocate(reader, 1, sizeof *cue);
    if (!cue) {
        return TN_OUT_OF_MEMORY;
    }
    *result = cue;
    reader->catalog->has_lasting_cues |= lasting != NULL;
    double height = 0;
    TN_TRY(tn_yaml_get_number(reader->host, AT("height"), -1e9, 1e9, &height, reader->error));
    cue->height = (float)height;
    TN_TRY(read_asset(reader, AT("burst"), &cue->burst));
    TN_TRY(read_asset(reader, AT("sound"), &cue->sound));
    TN_TRY(read_asset(reader, AT("particles"), &cue->particles));
    return read_asset(reader, AT("loop"), &cue->loop);
}

static TnResult check_spawn(const Reader *reader, const TnYaml *node) {
    static const char *const of_projectiles[] = {"radius", "pierce", "homing"};
    for (uint32_t i = 0; i < TN_COUNT(of_projectiles); i++) {
        if (AT(of_projectiles[i]) && !AT("speed")) {
            return tn_yaml_fail(reader->host, AT(of_projectiles[i]), reader->error,
                                "`%s` is for a projectile, which needs a `speed`",
                                of_projectiles[i]);
        }
    }
    bool is_bare = !AT("prefab") && !AT("kind");
    const char *mistake = NULL;
    if (AT("period") && !AT("area")) {
        mistake = "a spawn with a `period` needs an `area`";
    } else if (AT("on_hit") && !AT("speed") && !AT("area")) {
        mistake = "a spawn with `on_hit` needs a `speed` or an `area`";
    } else if (AT("area") && !AT("speed") && !AT("period") && !AT("lifetime")) {
        mistake = "a spawn with an `area` needs a `speed`, a `period` or a `lifetime`";
    } else if (is_bare && (AT("rotation") || AT("stats"))) {
        mistake = "this spawn needs a `prefab` or a `kind`";
    } else if (is_bare && !AT("on_hit")) {
        mistake = "this spawn needs `on_hit`, a `prefab` or a `kind`; the effects that a spawn "
                  "lands go under its `on_hit`, not under `on_target`";
    } else if (tn_yaml_find(reader->host, AT("area"), "at")) {
        mistake = "a spawn's area lies at the spawn, so `at` belongs beside `area`";
    }
    return mistake ? tn_yaml_fail(reader->host, node, reader->error, "%s", mistake) : TN_OK;
}

static TnResult read_flight(const Reader *reader, const TnYaml *node, Spawn *spawn) {
    spawn->flies = AT("speed") != NULL;
    TN_TRY(read_size(reader, AT("speed"), &spawn->speed));
    TN_TRY(read_size(reader, AT("radius"), &spawn->radius));
    TN_TRY(read_size(reader, AT("pierce"), &spawn->pierce));
    TN_TRY(read_flag(reader, AT("homing"), &spawn->homing));
    return read_targets(reader, AT("targets"), &spawn->targets);
}

static TnResult read_spawn(const Reader *reader, const TnYaml *node, Spawn *spawn) {
    TN_TRY(CHECK_KEYS("prefab", "at", "lifetime", "count", "spread", "speed", "radius", "pierce",
                      "homing", "targets", "on_hit", "area", "period", "kind", "rotation",
                      "stats"));
    TN_TRY(check_spawn(reader, node));
    TN_TRY(read_asset(reader, AT("prefab"), &spawn->prefab));
    reader_extend(reader, tn_yaml_text(reader->host, AT("prefab")));
    TN_TRY(read_at_aim(reader, AT("at"), &spawn->at_aim));
    spawn->lifetime.constant = INFINITY;
    TN_TRY(read_size(reader, AT("lifetime"), &spawn->lifetime));
    spawn->count.constant = 1;
    TN_TRY(read_size(reader, AT("count"), &spawn->count));
    if (spawn->count.constant > MOST_SPAWNED) {
        return tn_yaml_fail(reader->host, AT("count"), reader->error, "`count` is at most %d",
                            MOST_SPAWNED);
    }
    TN_TRY(read_size(reader, AT("spread"), &spawn->spread));
    TN_TRY(read_flight(reader, node, spawn));
    TN_TRY(read_names(reader, AT("on_hit"), EFFECTS, &spawn->on_hit));
    TN_TRY(read_area(reader, AT("area"), &spawn->area));
    spawn->pulses = AT("period") != NULL;
    TN_TRY(read_size(reader, AT("period"), &spawn->period));
    TN_TRY(read_name(reader, AT("kind"), KINDS, &spawn->kind));
    TN_TRY(read_name(reader, AT("rotation"), ROTATIONS, &spawn->rotation));
    return read_amounts(reader, AT("stats"), STATS, SEES_ALL, &spawn->stats);
}

static TnResult read_dash(const Reader *reader, const TnYaml *node, DashRule *dash) {
    TN_TRY(CHECK_KEYS("distance", "duration"));
    if (!AT("distance") || !AT("duration")) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "a dash needs a `distance` and a `duration`");
    }
    reader_extend(reader, "dash");
    TN_TRY(read_value(reader, AT("distance"), SEES_ALL, &dash->distance));
    return read_size(reader, AT("duration"), &dash->duration);
}

TnResult read_reach(const Reader *reader, const TnYaml *node, Payload *payload) {
    TN_TRY(read_area(reader, AT("area"), &payload->area));
    if (AT("spawn")) {
        Spawn *spawn = reader_allocate(reader, 1, sizeof *spawn);
        payload->spawn = spawn;
        TN_TRY(spawn ? read_spawn(reader, AT("spawn"), spawn) : TN_OUT_OF_MEMORY);
    }
    if (AT("dash")) {
        DashRule *dash = reader_allocate(reader, 1, sizeof *dash);
        payload->dash = dash;
        TN_TRY(dash ? read_dash(reader, AT("dash"), dash) : TN_OUT_OF_MEMORY);
    }
    return TN_OK;
}

/* An ability's name, or a map. */
static TnResult read_choice(const Reader *reader, const TnYaml *node, void *item) {
    static const char *const aims[] = {"target", "self"};
    Choice *choice = item;
    if (tn_yaml_kind(reader->host, node) == TN_YAML_SCALAR) {
        return read_name(reader, node, ABILITIES, &choice->ability);
    }
    TN_TRY(CHECK_KEYS("cast", "if", "at"));
    if (!AT("cast")) {
        return tn_yaml_fail(reader->host, node, reader->error,
                            "a line of a rotation needs a `cast`");
    }
    uint32_t aim = 0;
    TN_TRY(read_name(reader, AT("cast"), ABILITIES, &choice->ability));
    TN_TRY(read_keyword(reader, AT("at"), aims, TN_COUNT(aims), &aim));
    choice->at_self = aim;
    return read_formula(reader, AT("if"), SEES_ALL, &choice->condition);
}

TnResult read_rotation(const Reader *reader, RotationRule *rotation) {
    const TnYaml *node = rotation->entry.node;
    const TnYaml *priority = node;
    reader_extend(reader, "rotation");
    if (tn_yaml_kind(reader->host, node) == TN_YAML_MAP) {
        TN_TRY(CHECK_KEYS("priority", "sight", "speed", "reach"));
        priority = AT("priority");
    }
    rotation->sight.constant = INFINITY;
    rotation->walks = AT("speed") != NULL;
    TN_TRY(read_size(reader, AT("sight"), &rotation->sight));
    TN_TRY(read_size(reader, AT("speed"), &rotation->speed));
    TN_TRY(read_size(reader, AT("reach"), &rotation->reach));
    return READ_LIST(reader, priority, read_choice, rotation->priority);
}
