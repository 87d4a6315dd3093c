// Puts a stone cube in a scene, sets off a charge at its corner, and prints what comes off.
#include <sunder/sunder.hpp>

#include <array>
#include <cstdlib>
#include <iostream>

namespace {

constexpr std::array<sunder::Vec3, 8> positions = {
    {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}};
constexpr std::array<std::uint16_t, 36> indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                                   1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};

/// Stops at the first call that fails. So does `*` on a `Result`.
template <class Answer>
void check(const Answer& answer) {
    if (answer) return;
    std::cerr << "quickstart: " << answer.error().message << '\n';
    std::exit(EXIT_FAILURE);
}

}  // namespace

int main() {
    const sunder::Asset cube = *sunder::bake({.positions = positions, .indices = indices}, sunder::stone());

    sunder::Scene scene;
    check(scene.add(cube, sunder::placement({10, 0, 0})));
    check(scene.step());  // Its changes announce the whole cube.

    check(scene.attack(sunder::Explosion{.at = {11, 1, 1}, .radius = 0.2F, .energy = 2000}));
    check(scene.step());

    // A game would give these to its physics engine, and upload `scene.mesh` of each batch.
    const sunder::SceneChanges& changes = scene.changes();
    std::cout << changes.physics.made.size() << " pieces came off, and " << changes.batches.created.size()
              << " meshes are new:\n";
    for (const sunder::RigidBodyChange& piece : changes.physics.made) {
        std::cout << "  " << piece.mass.mass << " kg, in " << piece.added.size() << " hulls\n";
    }
    return changes.physics.made.empty() ? EXIT_FAILURE : EXIT_SUCCESS;
}
