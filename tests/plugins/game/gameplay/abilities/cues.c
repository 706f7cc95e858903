/* Cues, as they are seen and heard. */
#include "arena.h"

#include <tenon/scene.h>
#include <tenon/sound.h>

TestSuite(cues, .init = scratch_enter, .fini = scratch_leave, .timeout = 120);

#define RED 0xff0000ff

#define CATALOG(lit, flash, beam)                                                                  \
    "effects: {lit: {duration: 0.5" lit "}, flash: {" flash "}}\n"                                 \
    "abilities: {beam: {channel: {duration: 0.5, period: 0.5" beam "}}}\n"                         \
    "kinds: {hero: {abilities: [beam]}}"

static const char catalog[] =
    CATALOG(", cue: {particles: glow.yaml, loop: hum.wav}",
            "cue: {burst: glow.yaml, sound: hum.wav}", ", cue: {particles: ray.yaml}");

/* A tenth of a second at one level, in 16-bit mono at 8 kHz. */
static void write_hum(void) {
    static const char header[] = "RIFF\x64\x06\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0"
                                 "\x80\x3e\0\0\2\0\x10\0data\x40\x06\0\0";
    char file[sizeof header - 1 + 1600];
    memset(file, 0x20, sizeof file);
    memcpy(file, header, sizeof header - 1);
    scratch_write_bytes("hum.wav", file, sizeof file);
}

#define RED_DOTS "speed: 0, life: 0.1, size: 8, filter: nearest, colors: ['#f00']"

static TnTest *start(const char *text) {
    write_hum();
    scratch_write("glow.yaml", "particles: {rate: 120, " RED_DOTS "}");
    scratch_write("ray.yaml", "particles: {rate: 2000, shape: line, extent: [1, 0], " RED_DOTS "}");
    TnTest *test = arena_try(text, "stock: [import-sound]\nplugins: [draw, sound]\n"
                                   "window: {size: [96, 96]}\nsound: {mix: true}");
    cr_assert(test->engine, "%s", test->error.message);
    return test;
}

static TnEntity spawn_hero(const TnTest *test) {
    return TN_SPAWN(test->world, TN_VALUE(TnLoadout, .kind = tn_name(test->host, "hero")),
                    TN_AT(20, 20));
}

static bool is_heard(const TnTest *test) {
    uint32_t frames = 0;
    const int16_t *mix = tn_sound_mix(tn_test_lookup(test, TN_SOUND), &frames);
    return frames && mix[frames] != 0;
}

Test(cues, particles_and_a_loop_follow_an_effect_while_it_lasts) {
    TnTest *test = start(catalog);
    TnEntity hero = spawn_hero(test);
    apply_to(test, hero, "lit", NO_ONE);
    tn_test_step(test, 10);
    cr_assert_eq(tn_test_pixel(test, 20, 20), RED);
    TN_GET_MUT(test->world, hero, TnTransform)->position.x = 70;
    tn_test_step(test, 10);
    cr_assert(is_heard(test), "the clip is over, so only its loop can be heard");
    cr_assert(tn_test_pixel(test, 70, 20) == RED && tn_test_pixel(test, 20, 20) != RED);
    tn_test_step(test, 20);
    cr_assert(!is_heard(test) && tn_test_pixel(test, 70, 20) != RED);
    arena_finish(test);
}

Test(cues, a_burst_and_a_sound_play_once) {
    TnTest *test = start(catalog);
    apply_to(test, spawn_hero(test), "flash", NO_ONE);
    tn_test_step(test, 1);
    cr_assert(is_heard(test) && tn_test_pixel(test, 20, 20) == RED);
    tn_test_step(test, 20);
    cr_assert(!is_heard(test) && tn_test_pixel(test, 20, 20) != RED);
    arena_finish(test);
}

Test(cues, a_height_lifts_the_particles) {
    TnTest *test = start(CATALOG(", cue: {particles: glow.yaml, height: 12}",
                                 "cue: {burst: glow.yaml, height: -30}", ""));
    TnEntity hero = spawn_hero(test);
    apply_to(test, hero, "lit", NO_ONE);
    apply_to(test, hero, "flash", NO_ONE);
    tn_test_step(test, 3);
    cr_assert(tn_test_pixel(test, 20, 8) == RED && tn_test_pixel(test, 20, 50) == RED);
    cr_assert_neq(tn_test_pixel(test, 20, 20), RED);
    arena_finish(test);
}

Test(cues, a_channels_line_reaches_its_aim) {
    TnTest *test = start(catalog);
    tn_ability_cast(ON(test), spawn_hero(test), "beam", &(TnAim){.point = {20, 70, 0}});
    tn_test_step(test, 10);
    cr_assert(tn_test_pixel(test, 20, 25) == RED && tn_test_pixel(test, 20, 65) == RED);
    cr_assert(tn_test_pixel(test, 20, 80) != RED && tn_test_pixel(test, 40, 20) != RED);
    arena_finish(test);
}

static uint64_t hash_with(const char *text) {
    TnTest *test = start(text);
    TnEntity hero = spawn_hero(test);
    tn_ability_cast(ON(test), hero, "beam", NULL);
    apply_to(test, hero, "lit", NO_ONE);
    apply_to(test, hero, "flash", NO_ONE);
    uint64_t hash = tn_test_hash(test);
    arena_finish(test);
    return hash;
}

Test(cues, they_leave_the_hash_alone) {
    cr_assert_eq(hash_with(CATALOG("", "", "")), hash_with(catalog));
}
