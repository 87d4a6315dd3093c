// Draws every piece on the stage, from meshes that stay on the GPU. Only the table of where they are is uploaded for
// each frame.
#pragma once

#include "view/draw/mesh_store.hpp"
#include "view/draw/palette.hpp"

namespace sunder::app::view {

class PieceRenderer {
public:
    void update(std::span<const Piece> pieces);

    /// With a program that has piece.vert. It is one draw, and one more for each mesh that several pieces share.
    void draw(Pass pass, Draws& draws) const;

    MeshCounts mesh_counts() const { return store_.counts(); }

private:
    Palette palette_;
    MeshStore store_;
    Table placements_;
    ByPass<std::vector<ElementRun>> runs_;
};

}  // namespace sunder::app::view
