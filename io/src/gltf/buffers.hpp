// A glTF file's buffers, from its binary chunk, from data URIs and from other files.
#pragma once

#include "appearance.hpp"
#include "gltf/container.hpp"
#include "reading.hpp"

#include <tiny_gltf.h>

#include <vector>

namespace sunder::io::detail {

/// All are found and charged to the budget before any file is read.
std::vector<tinygltf::Buffer> load_buffers(const Json& root, const InputFile& file, const Chunks& chunks,
                                           Reading& reading);

}  // namespace sunder::io::detail
