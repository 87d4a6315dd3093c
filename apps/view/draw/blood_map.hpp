// How deep blood lies on the floor, as a texture. Stains add up and pools only grow, so it is never drawn anew, and
// neighbours run together into one surface.
#pragma once

#include "view/draw/gl.hpp"

#include <sunder/blood.hpp>

namespace sunder::app::view {

class BloodMap {
public:
    BloodMap();

    /// For another stage.
    void wipe() { drawn_stains_ = 0; }
    /// Adds what has landed and spread since the last call. `unit` of the blood's lengths make a metre.
    void update(const Blood& blood, float unit, Draws& draws);

    bool is_wet() const { return drawn_stains_ > 0; }

private:
    Canvas canvas_;
    GlObject splats_{GlKind::texture};
    Program stain_program_;
    Program pool_program_;
    VertexBuffer stains_;
    VertexBuffer pools_;
    std::uint64_t drawn_stains_ = 0;
};

}  // namespace sunder::app::view
