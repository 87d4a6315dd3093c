// The lengths of KHR_materials_volume, which must follow when a mesh's scale is baked into its fragments.
#pragma once

#include "appearance.hpp"

#include <cstdint>
#include <map>
#include <utility>

namespace sunder::io::detail {

/// A material's thickness is in its mesh's own units, and its attenuation distance in the scene's.
class VolumeScaler {
public:
    /// `scene_scale` multiplies the whole model.
    VolumeScaler(Json& materials, double scene_scale);

    /// The material for a mesh that its node scales by `node_scale`. Glass that is shown at a second scale gets a copy.
    std::uint32_t slot_at(std::uint32_t slot, double node_scale);

private:
    Json& materials_;
    Json as_written_;
    double scene_scale_;
    std::map<std::uint32_t, std::map<int, std::uint32_t>> slots_;  ///< By the file's slot, and by steps of scale.
};

}  // namespace sunder::io::detail
