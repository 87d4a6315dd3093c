// Things of real sizes and materials, for the tests of harm in joules.
#pragma once

#include "checks/harm.hpp"

#include <numbers>
#include <utility>
#include <vector>

namespace sunder::test {

inline constexpr float rifle_radius = 0.00285F;
inline constexpr double rifle_area = std::numbers::pi * rifle_radius * rifle_radius;

/// Along -z.
inline Bullet rifle_at(float x, float y, float energy = 1800) {
    return {{x, y, 2}, {x, y, -2}, rifle_radius, energy};
}

/// A square whose front is at z = 0, anchored along its bottom edge.
inline Asset bake_plate(BakeOptions options, float thickness, float width = 1, std::uint32_t pieces = 8) {
    options.pieces = pieces;
    options.anchors = {{{-width, -width, -1}, {width, 0.001F - width / 2, 1}}};
    return bake_shape(box({0, 0, -thickness / 2}, {width / 2, width / 2, thickness / 2}), options);
}

/// Each shape is a part, whose tag is its index.
inline Asset bake_together(const std::vector<std::pair<Shape, Material>>& things, const BakeOptions& options = {}) {
    std::vector<Part> parts;
    for (const auto& [shape, material] : things) {
        parts.push_back(shape.part());
        parts.back().material = material;
        parts.back().tag = parts.size() - 1;
    }
    return must(bake(parts, options));
}

/// A stone wall of 3 by 3 by 0.25 m about the origin, anchored at its foot. It has a pane of 1 m by 6 mm in its middle.
inline Asset bake_window(const Material& pane = material_of(glass())) {
    const Shape wall = blocks({{"###", "#.#", "###"}}).moved({-1.5F, -1.5F, -0.5F}).scaled({1, 1, 0.25F});
    return bake_together({{wall, material_of(stone())}, {box({}, {0.5F, 0.5F, 0.003F}), pane}},
                         {.anchors = {{{-2, -2, -1}, {2, -1.499F, 1}}}});
}

inline Outcome harmed(Body& body, const Harm& harm) {
    Outcome outcome;
    must(body.harm(body.standing(), harm, outcome));
    return outcome;
}

/// What the harm frees of a new body.
inline double mass_freed_by(const Harm& harm, const Asset& asset) {
    Body body(asset);
    const Outcome outcome = harmed(body, harm);
    return freed_mass(body, outcome);
}

/// Of the fragments that have this tag and are still anchored through their island.
inline double standing_mass(const Body& body, std::uint64_t tag) {
    double mass = 0;
    for (const FragmentId id : fragments_of(body)) {
        const LiveFragment fragment = must(body.fragment(id));
        if (fragment.tag == tag && must(body.island(fragment.island)).anchored) mass += fragment.mass.mass;
    }
    return mass;
}

}  // namespace sunder::test
