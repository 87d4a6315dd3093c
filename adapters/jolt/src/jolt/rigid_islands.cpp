#include "jolt/engine.hpp"
#include "jolt/step_hook.hpp"
#include "rigid/islands.hpp"

namespace sunder::jolt {

struct detail::IslandsData {
    IslandsData(JPH::PhysicsSystem& system, const Options& options)
        : engine(system, options, PassingPairs::Owner::islands),
          islands(engine, options.hold_standing),
          hook(system, [this](const Step& step) { before_step(step); }) {}

    void before_step(const Step& step) {
        islands.for_each_actor([&](Actor& actor) { actor.before_step(step); });
        islands.siblings().review();
        islands.siblings().count_step(step.duration);
    }

    Engine engine;
    rigid::Islands<Engine> islands;
    StepHook hook;
};

Result<RigidIslands> RigidIslands::create(JPH::PhysicsSystem& system, const Body& body, const Matrix& rest_to_world,
                                          const Options& options) {
    if (const Status status = detail::check_options(options); !status) return status.error();
    auto data = std::make_unique<detail::IslandsData>(system, options);
    if (const Status status = data->islands.add_all(body, rest_to_world); !status) return status.error();
    return RigidIslands(std::move(data));
}

RigidIslands::RigidIslands(std::unique_ptr<detail::IslandsData> data) : data_(std::move(data)) {}
RigidIslands::RigidIslands(RigidIslands&& other) noexcept = default;
RigidIslands& RigidIslands::operator=(RigidIslands&& other) noexcept = default;
RigidIslands::~RigidIslands() = default;

Status RigidIslands::follow(const Body& body, const Outcome& outcome, const Throw& thrown) {
    return data_->islands.follow(body, {&outcome, 1}, {&thrown, 1});
}

Status RigidIslands::follow(const Body& body, std::span<const Outcome> outcomes, std::span<const Throw> throws) {
    return data_->islands.follow(body, outcomes, throws);
}

Status RigidIslands::follow_pose(const Body& body, IslandId island) {
    return data_->islands.follow_pose(body, island);
}

Status RigidIslands::sync(const Body& body) {
    return data_->islands.sync(body);
}

Status RigidIslands::hold_standing(const Body& body, bool held) {
    return data_->islands.hold_standing(body, held);
}

Status RigidIslands::place(IslandId island, const Matrix& rest_to_world) {
    return data_->islands.place(island, rest_to_world);
}

Result<Matrix> RigidIslands::rest_to_world(IslandId island) const {
    return data_->islands.rest_to_world(island);
}

JPH::BodyID RigidIslands::rigid_body(IslandId island) const {
    const detail::Actor* actor = data_->islands.find(island);
    return actor == nullptr ? JPH::BodyID() : actor->key();
}

IslandId RigidIslands::island_of(JPH::BodyID id) const {
    return data_->islands.island_of(id);
}

bool RigidIslands::touches_anything(IslandId island) const {
    const detail::Actor* actor = data_->islands.find(island);
    const auto counts = [&](JPH::BodyID other) { return !data_->islands.siblings().has(island, island_of(other)); };
    return actor != nullptr && actor->touches(counts);
}

Status RigidIslands::cast_ray(const Body& body, Vec3 from, Vec3 to, std::optional<WorldHit>& out) const {
    return data_->islands.cast_ray(body, {from, to}, out);
}

}  // namespace sunder::jolt
