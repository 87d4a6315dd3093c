// Reading the material libraries of an OBJ file.
#pragma once

#include "files.hpp"
#include "formats/materials.hpp"
#include "reading.hpp"

#include <map>
#include <string>

namespace sunder::io::detail {

using MaterialLibrary = std::map<std::string, SourceMaterial>;

/// Adds the file's materials by their names. A faulty line costs a warning, since the shape is unharmed.
void read_mtl(ByteView file, const std::string& name, MaterialLibrary& library, Reading& reading);

}  // namespace sunder::io::detail
