/* Random worlds against a model that tries everything, in doubles, and shares no method with the
 * plugin: it finds a sweep's first touch by searching the distance, which is convex along a line.
 */
#include "field.h"

TestSuite(model, .timeout = 120);

enum { COLLIDERS = 300, SIDE = 12, MOST_THINGS = COLLIDERS + SIDE * SIDE };

typedef struct Thing {
    TnEntity entity;
    TnVec2 at;
    TnCollider collider;
} Thing;

typedef struct Model {
    TnTest *test;
    uint64_t random;
    float origin, spread;
    double slack; /* distances within this may go either way */
    uint32_t count;
    Thing things[MOST_THINGS];
} Model;

static double distance(const Thing *thing, double x, double y, const TnCollider *probe) {
    double across = fabs(x - thing->at.x) - (thing->collider.size.x + probe->size.x) / 2.0;
    double down = fabs(y - thing->at.y) - (thing->collider.size.y + probe->size.y) / 2.0;
    double core = across > 0 && down > 0 ? sqrt(across * across + down * down) : fmax(across, down);
    return core - thing->collider.radius - probe->radius;
}

static double nearest_on_way(const Thing *thing, TnVec2 from, TnVec2 to, double until,
                             const TnCollider *probe) {
    double dx = (double)to.x - from.x;
    double dy = (double)to.y - from.y;
    double low = 0;
    double high = until;
    double gap = 0;
    for (int i = 0; i < 48; i++) {
        double first = low + (high - low) / 3;
        double second = high - (high - low) / 3;
        gap = distance(thing, from.x + dx * first, from.y + dy * first, probe);
        if (gap > (high - low) * (fabs(dx) + fabs(dy))) {
            break; /* too far to come back within what is left */
        }
        bool earlier = gap < distance(thing, from.x + dx * second, from.y + dy * second, probe);
        low = earlier ? low : first;
        high = earlier ? second : high;
    }
    return gap;
}

static bool sees(const TnCollider *probe, const Thing *thing) {
    return probe->mask ? probe->mask & thing->collider.layers : !thing->collider.sensor;
}

static float between(Model *model, float min, float max) {
    return random_between(&model->random, min, max);
}

static TnVec2 anywhere(Model *model) {
    float x = between(model, -model->spread, model->spread);
    return tn_vec2(model->origin + x, model->origin + between(model, -1, 1) * model->spread);
}

/* Circles, boxes and rounded boxes from 1 to 60 across, on many sets of layers. */
static TnCollider any_collider(Model *model) {
    float kind = between(model, 0, 3);
    float size = powf(30, between(model, 0, 1));
    TnCollider collider = {.radius = kind < 2 ? size / 2 : 0};
    if (kind > 1) {
        collider.size = tn_vec2(size, between(model, 0.1F, 1) * size);
    }
    collider.layers = between(model, 0, 1) < 0.7F ? 1 : (uint32_t)between(model, 1, 64);
    collider.mask = between(model, 0, 1) < 0.5F ? 0 : (uint32_t)between(model, 1, 64);
    return collider;
}

static void build(Model *model, uint64_t seed) {
    static const float origins[] = {0, 0, 0, 30000};
    static const float spreads[] = {200, 600, 3000, 400};
    *model = (Model){TN_TEST_START(.config = FIELD), seed, origins[seed % 4], spreads[seed % 4],
                     .slack = seed % 4 == 3 ? 0.05 : 0.005};
    for (; model->count < COLLIDERS; model->count++) {
        Thing *thing = &model->things[model->count];
        *thing = (Thing){.at = anywhere(model), .collider = any_collider(model)};
        thing->collider.sensor = model->count % 4 == 0;
        thing->entity = TN_SPAWN(model->test->world, TN_AT(thing->at.x, thing->at.y),
                                 {TN_ID(TnCollider), &thing->collider});
    }
    char cells[SIDE * (SIDE + 1) + 1] = {0};
    for (int i = 0; i < SIDE * (SIDE + 1); i++) {
        int column = i % (SIDE + 1);
        int row = i / (SIDE + 1);
        cells[i] = '\n';
        if (column < SIDE) {
            cells[i] = between(model, 0, 1) < 0.2F ? '#' : '.';
        }
        if (cells[i] == '#') {
            TnVec2 at = {model->origin + 24 * (float)column + 12,
                         model->origin + 24 * (float)row + 12};
            model->things[model->count++] = (Thing){{0}, at, {.size = {24, 24}, .layers = 1}};
        }
    }
    TnEntity grid = add_tiles(model->test, model->origin, model->origin, 24, cells);
    for (uint32_t i = COLLIDERS; i < model->count; i++) {
        model->things[i].entity = grid;
    }
    tn_test_step(model->test, 1);
}

static uint32_t times_in(const TnEntity *found, uint32_t count, TnEntity entity) {
    uint32_t times = 0;
    for (uint32_t i = 0; i < count; i++) {
        times += found[i].id == entity.id;
    }
    return times;
}

/* `found` must be, once each, the entities that `probe` overlaps. */
static void check_overlaps(const Model *model, const Thing *probe, const TnEntity *found,
                           uint32_t count) {
    uint32_t explained = 0;
    for (uint32_t i = 0; i < model->count;) {
        TnEntity entity = model->things[i].entity;
        double gap = INFINITY;
        for (; i < model->count && model->things[i].entity.id == entity.id; i++) {
            if (sees(&probe->collider, &model->things[i]) && entity.id != probe->entity.id) {
                gap = fmin(gap,
                           distance(&model->things[i], probe->at.x, probe->at.y, &probe->collider));
            }
        }
        uint32_t times = times_in(found, count, entity);
        if (times > (gap < model->slack) || times < (gap < -model->slack)) {
            cr_assert_fail("found %u times at a distance of %g", times, gap);
        }
        explained += times;
    }
    cr_assert_eq(explained, count);
}

static const TnProbe *as_probe(const Thing *thing, TnProbe *probe) {
    *probe = *TN_PROBE(.position = thing->at, .radius = thing->collider.radius,
                       .box = thing->collider.size, .mask = thing->collider.mask);
    return probe;
}

Test(model, overlaps_and_sensors_find_what_it_finds) {
    static Model model;
    uint32_t total = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        build(&model, seed);
        TnEntity found[MOST_THINGS];
        for (int i = 0; i < 200; i++) {
            Thing probe = {.at = anywhere(&model), .collider = any_collider(&model)};
            probe.collider.radius *= i % 10 ? 1 : 40;
            uint32_t count =
                tn_collision_overlap(tn_test_lookup(model.test, TN_COLLISION),
                                     as_probe(&probe, &(TnProbe){0}), found, MOST_THINGS);
            check_overlaps(&model, &probe, found, count);
            total += count;
        }
        uint32_t enter_count;
        const TnContactEnter *enters = TN_MESSAGES(model.test->world, TnContactEnter, &enter_count);
        for (uint32_t i = 0; i < COLLIDERS; i += 4) {
            uint32_t count = 0;
            for (uint32_t k = 0; k < enter_count; k++) {
                found[count] = enters[k].other;
                count += enters[k].entity.id == model.things[i].entity.id;
            }
            check_overlaps(&model, &model.things[i], found, count);
        }
        stop_cleanly(model.test);
    }
    cr_expect_gt(total, 2000);
}

/* Nothing solid may lie on the way up to `fraction`, where `hit`, if any, must be touched. */
static void check_way(const Model *model, const Thing *probe, TnVec2 to, TnHit hit, double slack) {
    double x = probe->at.x + ((double)to.x - probe->at.x) * hit.fraction;
    double y = probe->at.y + ((double)to.y - probe->at.y) * hit.fraction;
    double touch = INFINITY;
    for (const Thing *thing = model->things; thing < model->things + model->count; thing++) {
        if (!sees(&probe->collider, thing)) {
            continue;
        }
        if (thing->entity.id == hit.entity.id) {
            touch = fmin(touch, distance(thing, x, y, &probe->collider));
        }
        double gap = nearest_on_way(thing, probe->at, to, hit.fraction, &probe->collider);
        if (hit.fraction > 0 && gap < -slack) {
            cr_assert_fail("it went %g deep into something", -gap);
        }
    }
    cr_assert(hit.entity.id ? touch < slack : hit.fraction == 1, "it stopped %g short", touch);
}

Test(model, casts_stop_where_it_does) {
    static Model model;
    uint32_t hits = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        build(&model, seed);
        for (int i = 0; i < 250; i++) {
            Thing probe = {.at = anywhere(&model), .collider = any_collider(&model)};
            probe.collider = i % 2 ? probe.collider : (TnCollider){.mask = probe.collider.mask};
            TnVec2 to = anywhere(&model);
            to = i % 5 == 0   ? tn_vec2(to.x, probe.at.y)
                 : i % 5 == 1 ? tn_vec2(probe.at.x, to.y)
                              : to;
            TnHit hit = tn_collision_cast(tn_test_lookup(model.test, TN_COLLISION),
                                          as_probe(&probe, &(TnProbe){0}), to);
            check_way(&model, &probe, to, hit, model.slack + (i % 2 ? 0.2 : 0));
            hits += hit.fraction > 0 && hit.fraction < 1;
        }
        stop_cleanly(model.test);
    }
    cr_expect_gt(hits, 700);
}

static double deepest_in_a_wall(const Model *model, TnVec2 at, const TnCollider *collider) {
    double depth = -INFINITY;
    for (const Thing *thing = model->things; thing < model->things + model->count; thing++) {
        depth =
            thing->collider.sensor ? depth : fmax(depth, -distance(thing, at.x, at.y, collider));
    }
    return depth;
}

static Thing in_the_open(Model *model) {
    Thing thing;
    do {
        thing = (Thing){.at = anywhere(model), .collider = any_collider(model)};
    } while (deepest_in_a_wall(model, thing.at, &thing.collider) > -0.1);
    thing.collider.mask = 0;
    return thing;
}

Test(model, projectiles_stop_where_it_does) {
    static Model model;
    for (uint64_t seed = 0; seed < 4; seed++) {
        build(&model, seed);
        for (int i = 0; i < 200; i++) {
            Thing shot = in_the_open(&model);
            TnVec2 step = tn_vec2_rotate(tn_vec2(i % 2 ? 20 : 500, 0), (float)i);
            shot.entity = TN_SPAWN(model.test->world, TN_AT(shot.at.x, shot.at.y),
                                   {TN_ID(TnCollider), &shot.collider},
                                   TN_VALUE(TnProjectile, tn_vec2_scale(step, 60)));
            tn_test_step(model.test, 1);
            uint32_t count;
            const TnContactEnter *enters = TN_MESSAGES(model.test->world, TnContactEnter, &count);
            TnVec2 end = position_of(model.test, shot.entity);
            cr_assert_leq(count, 1);
            TnHit hit = {.entity = count ? enters[0].other : (TnEntity){0}, .fraction = 1};
            check_way(&model, &shot, end, hit, model.slack);
            if (!count) {
                EXPECT_AT(end, shot.at.x + step.x, shot.at.y + step.y, 0.01F);
            }
            tn_despawn(model.test->world, shot.entity);
        }
        stop_cleanly(model.test);
    }
}

Test(model, jostling_bodies_never_end_in_a_wall) {
    static Model model;
    for (uint64_t seed = 0; seed < 8; seed += 4) {
        build(&model, seed);
        Thing bodies[100];
        for (Thing *body = bodies; body < bodies + TN_COUNT(bodies); body++) {
            *body = in_the_open(&model);
            body->entity = TN_SPAWN(model.test->world, TN_AT(body->at.x, body->at.y),
                                    {TN_ID(TnCollider), &body->collider},
                                    TN_VALUE(TnBody, .mass = between(&model, 1, 9)));
        }
        for (int tick = 0; tick < 120; tick++) {
            for (uint32_t i = 0; i < TN_COUNT(bodies); i++) {
                int spell = tick / 20;
                steer(model.test, bodies[i].entity,
                      tn_vec2_rotate(tn_vec2(i % 3 ? 2 : 40, 0), (float)i + 2.5F * (float)spell));
            }
            tn_test_step(model.test, 1);
            for (const Thing *body = bodies; body < bodies + TN_COUNT(bodies); body++) {
                double depth = deepest_in_a_wall(&model, position_of(model.test, body->entity),
                                                 &body->collider);
                if (depth > (body->collider.radius + body->collider.size.y / 2) / 50) {
                    cr_assert_fail("a body is %g deep at tick %d", depth, tick);
                }
            }
        }
        stop_cleanly(model.test);
    }
}
