// One check for each format. Each refuses a file that is malformed, truncated or past a limit.
#pragma once

#include "files.hpp"
#include "formats/format.hpp"
#include "reading.hpp"

namespace sunder::io::detail {

CheckedFile check_fbx(ByteView file, const Budget& budget);
CheckedFile check_obj(ByteView file, Reading& reading);
CheckedFile check_stl(ByteView file);
CheckedFile check_ply(ByteView file);

/// The statements of an MTL file that Assimp is given. A faulty one costs a warning, since the shape is unharmed.
std::string check_mtl(ByteView file, const std::string& name, Reading& reading);

}  // namespace sunder::io::detail
