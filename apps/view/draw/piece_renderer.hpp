// Draws every piece on the stage, from meshes that stay on the GPU. Only the table of where they are is uploaded for
// each frame.
#pragma once

#include "view/draw/mesh_store.hpp"
#include "view/draw/palette.hpp"

namespace sunder::app::view {

/// One way of shading what is opaque, compiled for each of its two passes.
struct OpaquePrograms {
    /// `view` is the name by which piece.vert chooses its projection.
    OpaquePrograms(Names fragment, std::string_view view)
        : closed({"piece.vert"}, fragment, {view}), two_sided({"piece.vert"}, fragment, {view, "CUTS_OUT"}) {}

    Program closed;
    Program two_sided;
};

class PieceRenderer {
public:
    void update(std::span<const Piece> pieces, vec3 eye);

    /// With a program that has piece.vert. It is one draw, and one more for each mesh that several pieces share.
    void draw(Pass pass, const Program& program, Draws& draws) const;
    /// The closed pass, with its back faces culled, and the two-sided one.
    void draw_opaque(const OpaquePrograms& programs, Draws& draws) const;

    MeshCounts mesh_counts() const { return store_.counts(); }

private:
    Palette palette_;
    MeshStore store_;
    Table placements_;
    ByPass<std::vector<ElementRun>> runs_;
};

}  // namespace sunder::app::view
