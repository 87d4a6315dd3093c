// The paints and textures of every look on the stage, as one table and one array of images, so that pieces of any
// number of materials are one draw.
#pragma once

#include "view/draw/gl.hpp"
#include "view/stage/piece.hpp"

#include <map>

namespace sunder::app::view {

class Palette {
public:
    /// Uploads the pieces' looks, unless it has them all. Then any row may have changed.
    void update(std::span<const Piece> pieces);

    /// The row of a look's first paint.
    std::size_t first_row_of(const std::shared_ptr<const Look>& look) const { return first_rows_.at(look); }

private:
    void upload_images(const std::vector<const io::Image*>& images);

    std::map<std::shared_ptr<const Look>, std::size_t> first_rows_;
    Table paints_;
    GlObject textures_{GlKind::texture};
};

}  // namespace sunder::app::view
