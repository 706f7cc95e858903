/* The output for people: three tables for each caster. */
#include "sim.h"

#include <inttypes.h>
#include <math.h>

/* Counts characters, not bytes, so that columns line up under names in any alphabet. */
int summary_length_of(const char *text) {
    int length = 0;
    for (; *text; text++) {
        length += ((unsigned char)*text & 0xc0) != 0x80;
    }
    return length;
}

void summary_print_name(const char *name, int width) {
    printf("  %s%*s", escape_line(name).text, width - summary_length_of(name), "");
}

/* To two places, and never "-0". */
static double rounded(double value) {
    return round(value * 100) / 100 + 0.0;
}

void summary_print_show(const Sim *sim, uint64_t tick, uint32_t actor) {
    const Scenario *scenario = sim->scenario;
    TnEntity entity = sim->players.items[actor].entity;
    printf("at %.2f s, %s:", (double)tick / sim->scenario->rate,
           escape_line(scenario->names.items[actor]).text);
    for (uint32_t i = 0; i < scenario->pools.count; i++) {
        const char *separator = i ? ", " : " ";
        const char *pool = scenario->pools.items[i];
        TnPoolLevel level = tn_pool_level(sim->abilities, sim->world, entity, pool);
        printf("%s%s %.10g/%.10g", separator, escape_line(pool).text, rounded(level.value),
               rounded(level.max));
    }
    for (uint32_t i = 0; i < scenario->stats.count; i++) {
        const char *separator = i || scenario->pools.count ? ", " : " ";
        const char *stat = scenario->stats.items[i];
        printf("%s%s %g", separator, escape_line(stat).text,
               tn_stat_value(sim->abilities, sim->world, entity, stat));
    }
    for (uint32_t i = 0; tn_ability_at(sim->abilities, sim->world, entity, i); i++) {
        const char *ability = tn_ability_at(sim->abilities, sim->world, entity, i);
        TnAbilityInfo info = tn_ability_info(sim->abilities, sim->world, entity, ability);
        printf("%s%s %" PRIu32 "/%" PRIu32, i ? ", " : "; charges: ", escape_line(ability).text,
               info.charges, info.max_charges);
    }
    putchar('\n');
}

static void print_ability(const Track *track) {
    printf(" %9" PRIu64 " %11" PRIu64 " %9" PRIu64, track->counts[CAST_ACCEPTED],
           track->counts[CAST_INTERRUPTED], track->counts[CAST_REJECTED]);
    for (uint32_t i = 0; i < track->rejections.count; i++) {
        const Tally *tally = &track->rejections.items[i];
        printf("%s%s %" PRIu64, i ? ", " : "  (", tally->reason, tally->count);
    }
    puts(track->rejections.count ? ")" : "");
}

static void print_effect(const Sim *sim, const Track *track) {
    uint64_t ticks = 0;
    for (uint32_t i = 0; i < track->spans.count; i++) {
        ticks += track->spans.items[i].to - track->spans.items[i].from;
    }
    printf(" %9" PRIu64 " %11" PRIu64 " %9" PRIu64, track->counts[EFFECT_APPLIED],
           track->counts[EFFECT_TICKED], track->counts[EFFECT_BLOCKED]);
    if (ticks) {
        printf(" %7.2f s (%.0f%%)", (double)ticks / sim->scenario->rate,
               100.0 * (double)ticks / (double)(sim->scenario->last_tick + 1));
    }
    putchar('\n');
}

/* What no cost or change accounts for is regen, less what a falling max cut off. */
static void print_pool(const Track *track) {
    double regen = track->end - track->start - track->gained + track->lost;
    printf(" %9.10g %11.10g %9.10g %9.10g %9.10g %9.10g\n", rounded(track->start),
           rounded(track->lost), rounded(track->gained), rounded(regen), rounded(track->end),
           rounded(track->lowest));
}

static void print_table(const Sim *sim, uint32_t actor, TrackKind kind, int width) {
    static const char *const titles[] = {"ability", "effect", "pool"};
    static const char *const columns[] = {
        "     casts interrupted  rejected", "   applied      ticked   blocked    uptime",
        "     start        lost    gained     regen       end    lowest"};
    bool titled = false;
    ARRAY_EACH(place, sim->players.items[actor].tracks) {
        const Track *track = &sim->tracks.items[*place];
        if (track->kind != kind) {
            continue;
        }
        if (!titled) {
            summary_print_name(titles[kind], width);
            puts(columns[kind]);
            titled = true;
        }
        summary_print_name(track->name, width);
        if (kind == ABILITY_TRACK) {
            print_ability(track);
        } else if (kind == EFFECT_TRACK) {
            print_effect(sim, track);
        } else {
            print_pool(track);
        }
    }
    fputs(titled ? "\n" : "", stdout);
}

void summary_print(const Sim *sim) {
    int width = summary_length_of("ability");
    for (uint32_t i = 0; i < sim->tracks.count; i++) {
        int length = summary_length_of(sim->tracks.items[i].name);
        width = length > width ? length : width;
    }
    printf("%s: %.6g s, ticks 0 to %" PRIu64 "\n\n", escape_line(sim->scenario->path).text,
           (double)sim->scenario->last_tick / sim->scenario->rate, sim->scenario->last_tick);
    for (uint32_t actor = 0; actor < sim->scenario->names.count; actor++) {
        puts(escape_line(sim->scenario->names.items[actor]).text);
        for (TrackKind kind = ABILITY_TRACK; kind <= POOL_TRACK; kind++) {
            print_table(sim, actor, kind, width);
        }
    }
}
