/* For random scenes and inputs, every way to run a game ends on one hash. */
#include "scratch.h"

#include <tenon/game.h>
#include <tenon/testing.h>

TestSuite(properties, .init = scratch_enter, .fini = scratch_leave, .timeout = 300);

enum { SEEDS = 8, ENTITIES = 90, TICKS = 100 };

static uint32_t draw_below(uint64_t *random, uint32_t end) {
    *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(((*random >> 32) * end) >> 32);
}

/* Each `?` becomes a number from 4 to 19, each `$` one from -150 to 150, and each `@` an entity. */
static const char *const kinds[] = {
    "collider: {radius: ?}, body: {velocity: [$, $], mass: ?}",
    "collider: {size: [?, ?]}",
    "collider: {radius: ?, sensor: true}, projectile: {velocity: [$, $]}",
    "collider: {radius: ?}, body: {}, path_follower: {target: @, speed: ?0}, ground: {}",
    "path_obstacle: {size: [?, ?]}, tween: {field: transform.position.x, to: $, seconds: 0.?}",
    "rigid_shape: {kind: circle, radius: ?}, rigid_body: {velocity: [$, $]}",
    "rigid_shape: {size: [?, ?]}, rigid_body: {}",
    "rigid_shape: {size: [?0, ?]}",
    "character: {size: [?, ?], move_axis: move, jump_action: jump}",
    "loadout: {abilities: [bolt, ward]}, combatant: {despawn: true}",
    "loadout: {abilities: [bolt]}, combatant: {}, collider: {radius: ?}, body: {velocity: [$, $]}",
    "model: arm.gltf, transform3: {}, animator: {clip: Lift, speed: 0.?}"};

static const char catalog[] =
    "pools: {health: {max: 30, regen: 1}}\n"
    "abilities:\n"
    "  bolt: {cooldown: 0.1, cast_time: 0.05, on_target: [burning]}\n"
    "  ward: {channel: {duration: 0.3, period: 0.1, on_self: [mended]}}\n"
    "effects:\n"
    "  burning: {duration: 0.5, period: 0.1, max_stacks: 3, params: {damage_per_period: 4}}\n"
    "  mended: {params: {healing: 3}}\n";

static void write_filled(FILE *file, const char *pattern, uint64_t *random) {
    for (; *pattern; pattern++) {
        if (*pattern == '?') {
            fprintf(file, "%u", 4 + draw_below(random, 16));
        } else if (*pattern == '$') {
            fprintf(file, "%d", (int)draw_below(random, 301) - 150);
        } else if (*pattern == '@') {
            fprintf(file, "e%u", draw_below(random, ENTITIES));
        } else {
            fputc(*pattern, file);
        }
    }
}

static void write_game(uint64_t random) {
    scratch_write("abilities.yaml", catalog);
    scratch_write("game.yaml",
                  "plugins: [collision, combat, tenon-physics, tenon-paths, import-model]\n"
                  "mounts: ['" SOURCE_DIR "/tests/golden/runs/data']\n"
                  "renderer: null\naudio: null\nscene: scene.yaml\nabilities: abilities.yaml\n"
                  "physics: {gravity: [0, 400]}\nbindings: {actions: {jump: space}}\n");
    FILE *file = fopen("scene.yaml", "w");
    cr_assert(file);
    fputs("entities:\n- transform: {position: [-160, -160]}\n"
          "  tile_collider: {cell_size: [40, 40], cells: \"",
          file);
    for (int cell = 1; cell <= 64; cell++) {
        fprintf(file, "%c%s", draw_below(&random, 6) ? '.' : '#', cell % 8 ? "" : "\\n");
    }
    fputs("\"}\n", file);
    for (int i = 0; i < ENTITIES; i++) {
        fprintf(file, "- {name: e%d, ", i);
        write_filled(file, "transform: {position: [$, $]}, ", &random);
        write_filled(file, kinds[draw_below(&random, TN_COUNT(kinds))], &random);
        fputs("}\n", file);
    }
    fclose(file);
}

static TnEntity any_caster(const TnTest *test, uint64_t *random) {
    TnEntity picked = {0};
    uint32_t met = 0;
    TN_EACH(batch, test->world, TN_WITH(TnCombatant)) {
        for (uint32_t i = 0; i < batch->count; i++) {
            picked = draw_below(random, ++met) ? picked : batch->entities[i];
        }
    }
    return picked;
}

/* Keys are tapped, so none is held across a save. */
static void play(TnTest *test, uint64_t seed, uint64_t last) {
    static const char *const keys[] = {"left", "right", "space", "down"};
    for (uint64_t tick = tn_ecs_info(test->ecs).tick; tick < last; tick++) {
        uint64_t random = seed << 32 | tick;
        tn_test_tap(test, keys[draw_below(&random, TN_COUNT(keys))]);
        TnAim aim = {.target = any_caster(test, &random)};
        TnEntity caster = any_caster(test, &random);
        tn_ability_cast(tn_test_lookup(test, TN_ABILITIES), test->world, caster,
                        draw_below(&random, 4) ? "bolt" : "ward", &aim);
        cr_assert(tn_test_step(test, 1), "seed %d: %s", (int)seed, test->log);
    }
}

static uint64_t hash_of_run(uint64_t seed, const char *config, uint64_t last) {
    TnTest *test = TN_TEST_START(.game = ".", .config = config);
    play(test, seed, last);
    uint64_t hash = tn_test_hash(test);
    cr_assert_eq(test->errors, 0, "seed %d: %s", (int)seed, test->log);
    cr_assert_eq(tn_test_stop(test), 0);
    return hash;
}

Test(properties, threads_saves_rollback_and_replay_give_one_hash) {
    uint64_t last_hash = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        write_game(seed);
        uint64_t hash = hash_of_run(seed, "threads: 1\nrecord: run.rec", TICKS);
        cr_assert_neq(hash, last_hash);
        last_hash = hash;
        cr_expect_eq(hash_of_run(seed, "threads: 3", TICKS), hash, "seed %d: threads", (int)seed);
        cr_expect_eq(hash_of_run(seed, "sync_test: true", TICKS), hash, "seed %d: rollback",
                     (int)seed);

        hash_of_run(seed, "save: first.save", 5 * seed);
        hash_of_run(seed, "load: first.save\nsave: second.save", 50 + seed);
        cr_expect_eq(hash_of_run(seed, "load: second.save", TICKS), hash, "seed %d: saves",
                     (int)seed);

        TnTest *replay = TN_TEST_START(.game = ".", .config = "replay: run.rec");
        tn_test_step(replay, TICKS);
        cr_expect_eq(tn_test_hash(replay), hash, "seed %d: replay", (int)seed);
        cr_assert_eq(tn_test_stop(replay), 0);
    }
}
