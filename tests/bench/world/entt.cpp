// EnTT by its fast paths: cached storage, and an owning group for iteration.
#include "work.h"

#include <entt/entity/registry.hpp>
#include <vector>

namespace {

// Its default ids have room for a million entities and no more.
template <typename Entity> struct Game {
    struct Tag {};

    entt::basic_registry<Entity> registry;
    entt::storage_for_t<Position, Entity> &positions = registry.template storage<Position>();
    entt::storage_for_t<Velocity, Entity> &velocities = registry.template storage<Velocity>();
    std::vector<Entity> ids;
    const Work &work;

    explicit Game(const Work &given) : ids(given.count), work(given) {
    }

    void populate() {
        for (uint32_t i = 0; i < work.count; i++) {
            ids[i] = registry.create();
            positions.emplace(ids[i], start_of(i), 0.0F);
            velocities.emplace(ids[i], 2.0F, 4.0F);
        }
    }

    void depopulate() {
        for (Entity entity : ids) {
            registry.destroy(entity);
        }
    }

    double checked(double moved, double cost) {
        double sum = 0;
        for (Entity entity : ids) {
            sum += positions.get(entity).x;
        }
        check_positions(work.count, sum, moved);
        return cost;
    }

    double spawn() {
        populate();
        depopulate();
        double begun = bench_nanoseconds();
        populate();
        return checked(0, nanoseconds_each(begun, work.count));
    }

    double despawn() {
        populate();
        double begun = bench_nanoseconds();
        depopulate();
        bench_check(positions.empty(), "despawned");
        return nanoseconds_each(begun, work.count);
    }

    double memory() {
        double before = bytes_in_use();
        populate();
        return checked(0, (bytes_in_use() - before) / work.count);
    }

    double time_moving() {
        auto group = registry.template group<Position, Velocity>();
        double begun = 0;
        for (int pass = -1; pass < PASSES; pass++) {
            begun = pass == 0 ? bench_nanoseconds() : begun;
            group.each([](Position &position, const Velocity &velocity) {
                position.x += velocity.x * STEP;
                position.y += velocity.y * STEP;
            });
        }
        return checked(PASSES + 1, nanoseconds_each(begun, double(work.count) * int(PASSES)));
    }

    double iterate() {
        populate();
        return time_moving();
    }

    double fragmented() {
        populate();
        for (entt::id_type tag = 0; tag < TAG_COUNT; tag++) {
            auto &tagged = registry.template storage<Tag>(tag);
            for (uint32_t i = 0; i < work.count; i++) {
                if (i >> tag & 1) {
                    tagged.emplace(ids[i]);
                }
            }
        }
        return time_moving();
    }

    template <typename Get> double time_getting(Get position_of) {
        populate();
        std::vector<Entity> order(work.count);
        for (uint32_t i = 0; i < work.count; i++) {
            order[i] = ids[work.shuffled[i]];
        }
        double begun = bench_nanoseconds();
        double sum = 0;
        for (Entity entity : order) {
            sum += position_of(entity).x;
        }
        double cost = nanoseconds_each(begun, work.count);
        check_positions(work.count, sum, 0);
        return cost;
    }

    double get() {
        return time_getting([&](Entity entity) { return registry.template get<Position>(entity); });
    }

    double get_many() {
        return time_getting([&](Entity entity) { return positions.get(entity); });
    }

    double toggle() {
        populate();
        auto &extras = registry.template storage<Extra>();
        double begun = 0;
        for (int round = 0; round < 2; round++) {
            begun = bench_nanoseconds();
            for (Entity entity : ids) {
                extras.emplace(entity, 1.0F, 2.0F, 3.0F, 4.0F);
            }
            bench_check(extras.size() == work.count, "added");
            for (Entity entity : ids) {
                extras.erase(entity);
            }
            bench_check(extras.empty(), "removed");
        }
        return checked(0, nanoseconds_each(begun, work.count));
    }
};

enum class WideEntity : uint64_t {};

} // namespace

#define DEFINE_ROW(row)                                                                            \
    double peer_entt_##row(void *given) {                                                          \
        const Work &work = *static_cast<const Work *>(given);                                      \
        return work.count < (1U << 20) - 1 ? Game<entt::entity>(work).row()                        \
                                           : Game<WideEntity>(work).row();                         \
    }

DEFINE_ROW(spawn)
DEFINE_ROW(despawn)
DEFINE_ROW(memory)
DEFINE_ROW(iterate)
DEFINE_ROW(fragmented)
DEFINE_ROW(get)
DEFINE_ROW(get_many)
DEFINE_ROW(toggle)
