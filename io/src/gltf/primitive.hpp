// One glTF primitive as triangles.
#pragma once

#include "geometry.hpp"
#include "reading.hpp"
#include "skinning.hpp"

#include <tiny_gltf.h>

#include <cstdint>
#include <string>
#include <vector>

namespace sunder::io::detail {

/// How a node shows its mesh.
struct Deformation {
    std::vector<double> morph_weights;
    const Pose* pose = nullptr;  ///< Null for a node with no skin.
};

/// How many triangles the file says it has. Nothing is decoded.
std::uint64_t declared_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive);

/// Empty for points and lines. If the result has joints, it is posed and in model space.
Geometry read_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                        const Deformation& deformation, const std::string& name, Reading& reading);

}  // namespace sunder::io::detail
