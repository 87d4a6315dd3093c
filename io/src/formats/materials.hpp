// A material as FBX and MTL describe one, with a map for each property, and its conversion to glTF's.
#pragma once

#include "appearance.hpp"
#include "reading.hpp"
#include "transform.hpp"

#include <array>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace sunder::io::detail {

/// How a map lies on a mesh. UVs, with V running up, are scaled, turned counter-clockwise, and then offset.
struct MapPlacement {
    std::size_t uv_set = 0;
    std::array<double, 2> scale{1, 1};
    double radians = 0;
    std::array<double, 2> offset{};
    std::array<bool, 2> is_clamped{};

    friend bool operator==(const MapPlacement&, const MapPlacement&) = default;
};

struct SourceMap {
    std::string path{};  ///< Empty if there is no such map.
    MapPlacement placement{};
    std::shared_ptr<const Bytes> embedded{};  ///< The image's file, if the model holds it.

    /// Equal for maps of one image. Embedded files may differ and yet have one path.
    using Identity = std::pair<std::string, const Bytes*>;
    Identity identity() const { return {path, embedded.get()}; }
};

/// In modelling tools a map takes the place of its number or colour, which is often left grey or black.
struct SourceMaterial {
    std::string name = "DefaultMaterial";
    Vector color{1, 1, 1};
    double opacity = 1;
    double metallic = 0;
    double roughness = 0.8;
    Vector emission{};
    double emission_strength = 1;  ///< Multiplies the colour or the map.
    double normal_strength = 1;

    SourceMap color_map{};
    SourceMap opacity_map{};
    bool is_white_clear = false;  ///< In an `opacity_map` that has no alpha.
    SourceMap metallic_map{};
    SourceMap roughness_map{};
    bool has_gloss_for_roughness = false;  ///< In `roughness_map`, white is then smooth.
    SourceMap normal_map{};
    SourceMap bump_map{};  ///< It may hold heights or normals.
    SourceMap emission_map{};
    SourceMap occlusion_map{};

    std::vector<std::string> lost{};  ///< What else the file gives it, by the file's own names. Each gets a warning.
};

/// Undoes the rule by which Blender writes roughness as a Phong exponent of at most `greatest`.
double roughness_of_shininess(double shininess, double greatest);

/// In the same order, with their textures embedded.
Appearance convert_materials(std::span<const SourceMaterial> materials, Reading& reading);

}  // namespace sunder::io::detail
