// The meshes that go into a bake.
#pragma once

#include <sunder/material.hpp>
#include <sunder/vector.hpp>
#include <sunder/view.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sunder {

/// The four joints that move a vertex, numbered as the game numbers them.
using Joints = std::array<std::uint16_t, 4>;

inline constexpr std::uint16_t no_joint = 0xFFFF;

enum class Role : std::uint8_t {
    automatic,  ///< Each shell is a solid, unless it is shallow, a sleeve, or plainly open.
    solid,      ///< Holes are patched and cuts are capped, whatever the shape.
    sheet,      ///< A surface with no inside, such as a cape or a pane: no patches and no caps.
    kept,       ///< Never cut. It is one fragment, or part of one: see `Part::keep_group`.
};

/// One triangle mesh of a subject. It may be open, unwelded, wound either way, and may cross itself and the others.
/// Only `positions` is required; any other channel is empty or as long as `positions`.
/// The viewed memory must stay valid until `bake` returns, and no longer.
struct Part {
    View<Vec3> positions{};
    IndexView indices{};  ///< Three to a triangle. If empty, every three positions are a triangle.

    View<Vec3> normals{};   ///< If empty, they are made: smooth, but sharp across creases.
    View<Vec4> tangents{};  ///< w is the handedness, +1 or -1, as in glTF.
    std::vector<View<Vec2>> uv_sets{};
    std::vector<View<Vec4>> color_sets{};
    View<Joints> joints{};
    View<Vec4> weights{};  ///< One for each of `joints`.

    Matrix transform = identity_matrix;  ///< From the part's space to model space. It may mirror.

    std::uint32_t slot = 0;           ///< The game's number for what the skin is drawn with. See `Primitive::slot`.
    std::uint32_t interior_slot = 0;  ///< The same, for cut faces and patches.
    Role role = Role::automatic;
    std::uint32_t keep_group = 0;        ///< Kept parts of one group make one fragment. With 0, each is its own.
    std::optional<Material> material{};  ///< If empty, `BakeOptions::material`. See `material_of`.

    /// The game's own, which changes no result. It comes back in `Fragment::tag` and `VertexSource::tag`.
    std::uint64_t tag = 0;
    std::string name{};  ///< For error messages.
};

}  // namespace sunder
