// A piece's mesh in the form that the GPU takes: interleaved vertices, and indices sorted by the pass that draws them.
#pragma once

#include "view/stage/piece.hpp"

#include <array>

namespace sunder::app::view {

/// As piece.vert takes it.
struct PieceVertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    std::uint32_t slot;   ///< Its mesh's, among those on the GPU.
    std::uint32_t paint;  ///< Among its look's.
    Joints joints;
    vec4 weights;
};

enum Pass : std::uint8_t {
    closed_pass,     ///< Opaque, with backs that can never be seen.
    two_sided_pass,  ///< Opaque sheets, and all that is opaque in a subject that can be seen into.
    clear_pass,
    rim_pass,  ///< The borders of clear sheets and of glass, as lines: the edges and cracks of a pane.
};

inline constexpr std::array passes{closed_pass, two_sided_pass, clear_pass, rim_pass};

template <class T>
using ByPass = std::array<T, passes.size()>;

struct PackedMesh {
    std::vector<PieceVertex> vertices;
    ByPass<std::vector<std::uint32_t>> indices;
    vec3 center{};  ///< Of its AABB.
};

/// Filling `out` again reuses its memory.
void pack_mesh(const Piece& piece, std::uint32_t slot, PackedMesh& out);

}  // namespace sunder::app::view
