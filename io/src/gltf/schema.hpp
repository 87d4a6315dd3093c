// Checks on a glTF file's JSON. tinygltf takes a property of the wrong type as absent, which would misread the model.
#pragma once

#include "appearance.hpp"

#include <cstdint>
#include <string_view>

namespace sunder::io::detail {

/// Parses the JSON and refuses another version of glTF, a required extension that cannot be honoured, and any
/// property that bears on the geometry and has the wrong type. An integer written as 3.0 becomes 3.
Json parse_gltf_json(std::string_view text, std::uint64_t max_mesh_nodes);

}  // namespace sunder::io::detail
