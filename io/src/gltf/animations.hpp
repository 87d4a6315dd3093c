// A glTF file's animations.
#pragma once

#include "reading.hpp"

#include <sunder/io/rig.hpp>

#include <tiny_gltf.h>

#include <cstdint>
#include <vector>

namespace sunder::io::detail {

/// Only the channels that move nodes. `node_numbers` has the rig's number for each of the file's nodes.
Animation read_animation(const tinygltf::Model& model, const tinygltf::Animation& animation,
                         const std::vector<std::uint32_t>& node_numbers, Reading& reading);

}  // namespace sunder::io::detail
