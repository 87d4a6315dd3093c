// What a demo looks like just now, as plain arrays for the renderer.
#pragma once

#include "view/demos/viewer.hpp"

#include <sunder/audit.hpp>

namespace sunder::app::view {

struct Verdict {
    std::string_view meaning;
    vec3 color;
};

/// From best to worst.
inline constexpr std::array<Verdict, 3> verdicts{{
    {"closed and manifold", {0.10F, 0.60F, 0.16F}},
    {"closed only", {0.95F, 0.50F, 0.03F}},
    {"open", {0.85F, 0.04F, 0.75F}},
}};

/// What the tint of use gives an island with no anchor, which is not solved for.
inline constexpr vec3 loose_color{0.45F, 0.45F, 0.45F};

/// It stays still unless a demo has close-ups, so that the edges of shadows do not crawl.
struct Sun {
    vec3 toward = glm::normalize(vec3(-0.52F, 0.74F, 0.5F));
    vec3 middle{0, 0.6F, 0};  ///< Of what it casts shadows on.
    float reach = 5;          ///< From that middle.
};

struct Picture {
    Camera camera;  ///< With its shake.
    Sun sun;
    bool is_outdoors = false;
    std::vector<Piece> pieces;
    std::vector<DecalVertex> marks;    ///< Triangles.
    std::vector<DecalVertex> tracers;  ///< Triangles.
    std::vector<DecalVertex> lines;    ///< Hidden by what is in front of them.
    std::vector<DecalVertex> x_rays;   ///< Lines that show through everything.
};

/// It builds the meshes that have changed since the last, with `parallel_for` unless that is empty.
Picture picture_of(Viewer& viewer, const ParallelFor& parallel_for);

}  // namespace sunder::app::view
