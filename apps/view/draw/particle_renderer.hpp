// Drops, mist and dust. Only the sprays are uploaded: the GPU flies each particle from its hash.
#pragma once

#include "view/draw/gl.hpp"
#include "view/stage/piece.hpp"

namespace sunder::app::view {

class ParticleRenderer {
public:
    ParticleRenderer();

    /// One draw, as they are after `tick` ticks. The caller sets the blending.
    void draw(std::span<const Particles> sprays, std::uint32_t tick, float gravity, Draws& draws);

private:
    Program program_;
    VertexBuffer runs_;
    bool has_drawn_ = false;
};

}  // namespace sunder::app::view
