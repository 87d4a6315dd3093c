// Builds a gallery of two storeys from one column and one slab, and blasts its columns until its own weight fells it.
#include <sunder/sunder.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr float bay = 4;              // From one column to the next, in metres.
constexpr float thickness = 0.4F;     // Of a column, and of a slab.
constexpr float clear_height = 2.4F;  // From a floor to its ceiling.
constexpr float storey = clear_height + thickness;

void check(const sunder::Status& status) {
    if (status) return;
    std::fprintf(stderr, "collapse: %s\n", status.error().message.c_str());
    std::exit(EXIT_FAILURE);
}

template <class T>
T check(sunder::Result<T> result) {
    if (!result) check(sunder::Status(result.error()));
    return *std::move(result);
}

/// A stone box that stands on its origin.
sunder::Asset bake_block(sunder::Vec3 size, std::uint32_t pieces) {
    const auto [x, y, z] = std::array{size.x / 2, size.y, size.z / 2};
    const std::array<sunder::Vec3, 8> positions = {
        {{-x, 0, -z}, {x, 0, -z}, {-x, y, -z}, {x, y, -z}, {-x, 0, z}, {x, 0, z}, {-x, y, z}, {x, y, z}}};
    constexpr std::array<std::uint16_t, 36> indices = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                                       1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};
    sunder::BakeOptions options = sunder::stone();
    options.pieces = pieces;
    return check(sunder::bake({.positions = positions, .indices = indices}, options));
}

/// Two bakes serve all of it. Whatever touches is bonded, and the anchor is the ground.
sunder::Asset build_gallery() {
    const sunder::Asset column = bake_block({thickness, clear_height, thickness}, 8);
    const sunder::Asset slab = bake_block({bay, thickness, 3}, 24);
    std::vector<sunder::Module> modules;
    for (const float floor : {0.0F, storey}) {
        for (const float x : {0.5F * bay, 1.5F * bay, 2.5F * bay}) {
            modules.push_back({column, sunder::placement({x, floor, -1})});
            modules.push_back({column, sunder::placement({x, floor, 1})});
            modules.push_back({slab, sunder::placement({x, floor + clear_height, 0})});
        }
    }
    return check(sunder::assemble(modules, {.anchors = {{{-50, -1, -50}, {50, 0, 50}}}}));
}

/// Prints what stands, from the front, with a ray for each letter of 0.2 by 0.4 m. A game would draw its batches.
void draw(const sunder::Body& gallery) {
    std::optional<sunder::Hit> hit;
    for (int row = 13; row >= 0; --row) {
        std::string line;
        for (int letter = 0; letter < 60; ++letter) {
            const float x = 0.1F + 0.2F * letter;
            const float y = 0.2F + 0.4F * row;
            check(gallery.cast_ray(gallery.standing(), {x, y, 5}, {x, y, -5}, hit));
            if (hit) line += std::string(letter - line.size(), ' ') + '#';
        }
        if (!line.empty()) std::printf("  %s\n", line.c_str());
    }
}

/// Gives the solver about a millisecond of each tick, until nothing more gives way.
void settle(sunder::Body& gallery) {
    sunder::Outcome outcome;
    int ticks = 0;
    while (!outcome.is_settled) {
        check(gallery.settle(outcome, {.work = 1000, .strained_use = 0.5F}));
        ++ticks;
    }

    // A game would make a rigid body of each island that fell, and play a creak at each strained bond.
    float fallen = 0;
    for (const sunder::IslandId island : outcome.detached) {
        fallen += check(gallery.mass(island)).mass;
    }
    std::printf("Settled on tick %d, and %.1f tonnes fall. Bonds broken: %zu. Bonds strained: %zu.\n", ticks,
                fallen / 1000, outcome.broken.size(), outcome.strained.size());
}

}  // namespace

int main() {
    sunder::Body gallery(build_gallery());
    std::printf("A gallery of %zu modules, in %u fragments.\n", sunder::modules_of(gallery.asset()).size(),
                gallery.fragment_count());
    settle(gallery);
    draw(gallery);

    sunder::Outcome outcome;
    for (const float z : {1.0F, -1.0F}) {
        std::printf("\nA charge takes out the %s column on the right.\n", z > 0 ? "front" : "back");
        check(gallery.harm(gallery.standing(), sunder::Explosion{{2.5F * bay, 1.2F, z}, 0.8F, 1e6F}, outcome));
        settle(gallery);
    }
    draw(gallery);
}
