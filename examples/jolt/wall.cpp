// A small game in Jolt. It shoots a vase, throws a rock through a window, blows up a wall, and beheads a walker.
#include "models.hpp"
#include "physics.hpp"
#include "renderer.hpp"

#include <sunder/jolt.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>

using namespace sunder;

namespace {

/// This game stops at the first call that fails. So does `*` on a `Result`.
void check(const auto& answer) {
    if (answer) return;
    std::fprintf(stderr, "jolt_wall: %s\n", answer.error().message.c_str());
    std::exit(EXIT_FAILURE);
}

void draw(const Scene& scene, game::Renderer& renderer) {
    const auto drop = [&](SceneBatch id) { renderer.models.erase(id); };
    const auto upload = [&](SceneBatch id) { check(scene.mesh(id, renderer.models[id].mesh)); };
    const auto move = [&](const PlacedBatch& to) { renderer.models[to.batch].to_world = to.rest_to_world; };
    std::ranges::for_each(scene.changes().batches.retired, drop);
    std::ranges::for_each(scene.changes().batches.created, upload);
    std::ranges::for_each(scene.changes().batches.changed, upload);
    std::ranges::for_each(scene.changes().placed, move);
    for (const auto& [id, model] : renderer.models) {
        renderer.draw(model, scene.pose_of(id));
    }
}

/// Sounds and dust would start here. This tells only of the first event of each kind on each model.
void tell(const Scene& scene, float time) {
    static std::set<std::pair<std::uint64_t, SceneEventKind>> told;
    for (const SceneEvent& event : scene.changes().events) {
        if (!told.emplace(event.part_tag, event.kind).second) continue;
        const char* name = game::model_names.at(event.part_tag);
        if (event.kind == SceneEventKind::struck) std::printf("%.2f s: the %s is hit.\n", time, name);
        if (event.kind == SceneEventKind::broke) std::printf("%.2f s: the %s breaks.\n", time, name);
    }
}

}  // namespace

int main() {
    game::Physics& world = game::start_jolt();
    game::Renderer renderer;
    Scene scene({.level = {.floor = SurfacePoint{}}});  // Blood lands on the ground.
    auto physics = *jolt::ScenePhysics::create(world.system(), scene, {.layer = game::moving_layer});
    check(scene.add(*game::bake_wall(), placement({-4, 0, 0})));
    check(scene.add(*game::bake_vase(), placement({-4, 0, 0.5F})));
    check(scene.add(*game::bake_window(), placement({0, 0, 0})));
    const BodyId walker = *scene.add(*game::bake_walker(), placement({0, 0, 4}), {.is_held = true});

    JPH::BodyID rock;
    for (int tick = 0; tick < 300; ++tick) {
        const float time = static_cast<float>(tick) / 60;
        check(scene.place(walker, placement({time, 0, 4})));
        check(scene.pose(walker, game::walk_cycle(time)));

        if (tick == 30) check(scene.attack(Bullet{{-4, 1, 5}, {-4, 0, -2}, 0.00285F, 1800}));  // A rifle's.
        if (tick == 60) rock = world.throw_rock({0, 1.5F, 3}, {0, 0, -25});
        if (tick == 120) check(scene.attack(Explosion{.at = {-4, 0.8F, 0.2F}, .radius = 0.7F, .energy = 2e5F}));
        if (tick == 180) check(scene.attack(Slice{.at = {time, 1.55F, 4}, .normal = {0.3F, 1, 0}, .radius = 0.3F}));

        world.step();
        check(physics.step());
        draw(scene, renderer);
        tell(scene, time);
    }
    std::printf("The rock is %.0f m past the window.\n", -world.system().GetBodyInterface().GetPosition(rock).GetZ());
    std::printf("%u pieces of rubble and %zu stains are left.\n", scene.rubble_count(), scene.blood().stains().size());
}
