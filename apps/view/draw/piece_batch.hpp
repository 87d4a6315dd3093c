// Every piece on the stage in one vertex buffer, which is made anew only when a mesh comes or goes.
#pragma once

#include "view/draw/palette.hpp"

namespace sunder::app::view {

class PieceBatch {
public:
    PieceBatch();

    void update(std::span<const Piece> pieces);

    // Each is one draw, with a program that has piece.vert.
    void draw_opaque(Draws& draws) const;
    void draw_clear(Draws& draws) const;
    /// The borders of clear sheets, as lines: the edges and cracks of a pane.
    void draw_rims(Draws& draws) const;

private:
    void upload_meshes(std::span<const Piece> pieces);

    Palette palette_;
    Table placements_;
    VertexBuffer vertices_;
    GlObject indices_{GlKind::buffer};
    std::vector<std::shared_ptr<const Mesh>> meshes_;  ///< Those that were uploaded, in order.
    std::size_t opaque_count_ = 0;                     ///< Of indices. The clear ones follow, and then the rims.
    std::size_t clear_count_ = 0;
    std::size_t rim_count_ = 0;
};

}  // namespace sunder::app::view
