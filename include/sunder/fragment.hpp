// Fragments, the nodes of a bake's hierarchy, with their mass properties and convex hulls.
#pragma once

#include <sunder/material.hpp>
#include <sunder/vector.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace sunder {

/// Fragments are numbered from 0 in the order they were made, roots first.
enum class FragmentId : std::uint32_t { none = 0xFFFFFFFF };

struct MassProperties {
    float mass = 0;  ///< Always above 0.
    Vec3 center{};   ///< The centre of mass, in model space.
    /// The symmetric 3 by 3 inertia tensor about `center`, along the model's axes.
    std::array<float, 9> inertia{};
};

struct Fragment {
    FragmentId id = FragmentId::none;
    FragmentId parent = FragmentId::none;       ///< `none` for a root.
    FragmentId first_child = FragmentId::none;  ///< Children have consecutive ids. `none` for a leaf.
    std::uint32_t child_count = 0;
    std::uint32_t depth = 0;  ///< Steps from its root.

    float volume = 0;       ///< The space that its solid shells fill, counted once. Sheets add nothing.
    float cell_volume = 0;  ///< The volume of its convex cell.
    Vec3 cell_center{};     ///< The mean of its cell's corners, in model space.
    MassProperties mass{};

    std::uint64_t tag = 0;       ///< The tag of the part that most of it comes from.
    Material material{};         ///< That part's material.
    bool kept = false;           ///< It is made of `Role::kept` parts.
    std::uint32_t instance = 0;  ///< In an assembly, the index of its module. See `modules_of`.
};

/// A closed, convex, outward triangle mesh.
struct Hull {
    Vec3 origin{};             ///< In model space: the centre of mass of its fragment or island.
    std::vector<Vec3> points;  ///< Relative to `origin`.
    std::vector<std::uint32_t> indices;
};

}  // namespace sunder
