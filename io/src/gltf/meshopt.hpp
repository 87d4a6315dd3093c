// Buffer views that meshoptimizer has compressed.
#pragma once

#include "limits.hpp"

#include <tiny_gltf.h>

#include <array>

namespace sunder::io::detail {

inline constexpr std::array<const char*, 2> meshopt_extensions{"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// Takes from the budget what the compressed views decode to. It needs no buffer.
void charge_meshopt_views(const tinygltf::Model& model, Budget& budget);

/// Decodes each compressed view into a new buffer, and points the view at that.
void decode_meshopt_views(tinygltf::Model& model);

}  // namespace sunder::io::detail
