// Bakes a cube, strikes it, and prints what comes off.
#include <sunder/sunder.hpp>

#include <array>
#include <cstdlib>
#include <iostream>

namespace {

constexpr std::array<sunder::Vec3, 8> positions = {
    {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}};
constexpr std::array<std::uint16_t, 36> indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                                   1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};

int report(const sunder::Error& error) {
    std::cerr << "quickstart: " << error.message << '\n';
    return EXIT_FAILURE;
}

/// A game would upload the mesh here, and make a rigid body of the hulls and the mass.
void spawn(const sunder::Mesh& mesh, const std::vector<sunder::Hull>& hulls, const sunder::MassProperties& mass) {
    std::cout << "  " << mass.mass << " kg, " << mesh.indices.size() / 3 << " triangles, " << hulls.size()
              << " hulls\n";
}

}  // namespace

int main() {
    const sunder::Part part{.positions = positions, .indices = indices};
    const auto asset = sunder::bake(part, {.pieces = 32, .seed = 7});
    if (!asset) return report(asset.error());

    sunder::Body body(*asset);
    std::cout << "Baked a cube into " << body.fragment_count() << " fragments.\n";

    sunder::Outcome outcome;
    const sunder::Blast blast{.at = {1, 1, 1}, .inner = 0.4F, .outer = 0.9F};
    if (const auto struck = body.strike(body.standing(), blast, outcome); !struck) return report(struck.error());

    std::cout << "A blast broke " << outcome.broken.size() << " bonds. These pieces came off:\n";
    for (const sunder::IslandId island : outcome.detached) {
        spawn(*body.mesh(island), *body.hulls(island), *body.mass(island));
    }
    return EXIT_SUCCESS;
}
