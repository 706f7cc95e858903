// A plugin in C++. The SDK's describing macros are C, so it fills the descriptors itself: zeroed,
// then the size, then the members that it needs. No exception may leave a callback.
#include <array>
#include <tenon/ecs.h>
#include <tenon/plugin.h>
#include <tenon/scene.h>

namespace {

struct Orbit {
    TnVec2 center{};
    float radius = 100;
    float speed = TN_PI / 2; // radians a second
    float angle = 0;
};

constexpr const char *orbit_name = "cpp.orbit";

void turn(TnInstance *, const TnBatch *batch) noexcept {
    auto *transform = TN_WRITES(batch, TnTransform);
    auto *orbits =
        static_cast<Orbit *>(tn_batch_data(batch, {tn_hash(orbit_name)}, TN_ACCESS_WRITE));
    for (uint32_t i = 0; i < batch->count; i++) {
        Orbit &orbit = orbits[i];
        orbit.angle += orbit.speed * batch->dt;
        transform[i].position =
            tn_vec2_add(orbit.center, tn_vec2_rotate({orbit.radius, 0}, orbit.angle));
    }
}

TnField field(const char *name, uint32_t kind, size_t offset) {
    TnField made{};
    made.name = name;
    made.kind = kind;
    made.offset = static_cast<uint32_t>(offset);
    return made;
}

TnTypeDesc type(const char *name, uint32_t role) {
    TN_SIZED(TnTypeDesc, made);
    made.name = name;
    made.role = role;
    return made;
}

TnTerm written(const TnTypeDesc &component) {
    TnTerm made{};
    made.type = &component;
    made.access = TN_ACCESS_WRITE;
    return made;
}

// Receivers copy what they are given, so all of these descriptors may be locals.
TnResult setup(TnInstance *, const TnHost *host, TnError *error) noexcept {
    const Orbit defaults;
    const std::array fields{field("center", TN_KIND_VEC2, offsetof(Orbit, center)),
                            field("radius", TN_KIND_F32, offsetof(Orbit, radius)),
                            field("speed", TN_KIND_F32, offsetof(Orbit, speed)),
                            field("angle", TN_KIND_F32, offsetof(Orbit, angle))};
    TnTypeDesc orbit = type(orbit_name, TN_ROLE_COMPONENT);
    orbit.bytes = sizeof(Orbit);
    orbit.fields = fields.data();
    orbit.field_count = fields.size();
    orbit.field_stride = sizeof(TnField);
    orbit.defaults = &defaults;

    // The scene plugin describes this one, so its name is enough.
    const TnTypeDesc transform = type("transform", TN_ROLE_OPAQUE);

    const std::array terms{written(orbit), written(transform)};
    TN_SIZED(TnSystemDesc, system);
    system.name = "cpp.turn";
    system.run = turn;
    system.terms = terms.data();
    system.term_count = terms.size();
    system.term_stride = sizeof(TnTerm);
    return tn_ecs_add_system(static_cast<const TnEcs *>(tn_host_lookup(host, TN_ECS)), &system,
                             error);
}

constexpr std::array needs{TnNeed TN_NEED(TN_ECS, TnEcsTable, add_system),
                           TnNeed TN_BARE_NEED(TN_SCENE)};

constexpr TnPluginDesc describe() {
    TN_SIZED(TnPluginDesc, plugin);
    plugin.name = "cpp";
    plugin.needs = needs.data();
    plugin.need_count = needs.size();
    plugin.need_stride = sizeof(TnNeed);
    plugin.setup = setup;
    return plugin;
}

constexpr TnPluginDesc plugin = describe();

} // namespace

TN_EXPORT const TnPluginDesc *tn_plugin_entry(uint32_t) {
    return &plugin;
}
