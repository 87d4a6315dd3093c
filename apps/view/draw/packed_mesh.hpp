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

/// Rims are the borders of clear sheets, as lines: the edges and cracks of a pane.
enum Pass : std::uint8_t { opaque_pass, clear_pass, rim_pass };

inline constexpr std::array passes{opaque_pass, clear_pass, rim_pass};

template <class T>
using ByPass = std::array<T, passes.size()>;

struct PackedMesh {
    std::vector<PieceVertex> vertices;
    ByPass<std::vector<std::uint32_t>> indices;
};

/// Filling `out` again reuses its memory.
void pack_mesh(const Piece& piece, std::uint32_t slot, PackedMesh& out);

}  // namespace sunder::app::view
