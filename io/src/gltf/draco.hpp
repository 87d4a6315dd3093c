// KHR_draco_mesh_compression. Draco is called directly, since tinygltf's own use of it checks no index and reports no
// failure.
#pragma once

#include "gltf/accessors.hpp"
#include "limits.hpp"

#include <tiny_gltf.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sunder::io::detail {

struct DracoMesh {
    std::vector<std::uint32_t> indices;  ///< Three to a triangle, whatever the primitive's mode.
    std::map<std::string, Numbers> attributes;
};

/// Nothing if the primitive is not compressed.
std::optional<DracoMesh> decode_draco(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                      const std::string& name, const Budget& budget);

/// What the primitive's Draco stream says that it holds, without decoding it. 0 if it has none, or one that is damaged
/// or older than the version 2.2 that glTF asks for.
std::uint64_t draco_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

}  // namespace sunder::io::detail
