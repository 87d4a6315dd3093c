// What the stage hands to the renderer. Positions are the stage's, and colours are linear.
#pragma once

#include "view/stage/look.hpp"

#include <sunder/mesh.hpp>
#include <sunder/spatter.hpp>

#include <memory>

namespace sunder::app::view {

struct Piece {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Look> look;
    mat4 transform{1};               ///< From the mesh's rest frame.
    vec4 tint{};                     ///< Replaces the colour, as far as its fourth number says.
    std::span<const Matrix> pose{};  ///< Skins the mesh before its transform. It lives until the stage next changes.
    bool shows_cracks = true;        ///< In panes, between the fragments of the mesh.
};

/// A spray, and how to draw it.
struct Particles {
    enum class Kind : std::uint8_t {
        drops,  ///< They fly the library's arcs, and end in its stains.
        haze,   ///< Mist or dust, which slows, spreads and fades.
        cloud,  ///< The dust of a building, which billows and hangs.
        fire,   ///< A charge's flash.
    };

    Spray spray;
    Kind kind = Kind::drops;
    float speed_scale = 1;
    float size = 1;  ///< Multiplies a drop's diameter; the radius to which the other kinds spread.
    vec3 color{};
};

/// A bullet's path, which shows for a few ticks.
struct Tracer {
    vec3 from;
    vec3 to;
    std::uint32_t tick = 0;
};

}  // namespace sunder::app::view
