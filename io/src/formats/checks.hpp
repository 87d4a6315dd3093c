// One check for each format. Each refuses a file that is malformed, truncated or past a limit.
#pragma once

#include "files.hpp"
#include "formats/format.hpp"
#include "reading.hpp"

namespace sunder::io::detail {

CheckedFile check_fbx(ByteView file, const Reading& reading);
CheckedFile check_obj(ByteView file, Reading& reading);
CheckedFile check_stl(ByteView file, Reading& reading);
CheckedFile check_ply(ByteView file, Reading& reading);

// These refuse too many triangles while the file is still on disk. What they cannot tell is left to the checks above.
void screen_obj(const InputFile& file);
void screen_stl(const InputFile& file);
void screen_ply(const InputFile& file);

/// The statements of an MTL file that Assimp is given. A faulty one costs a warning, since the shape is unharmed.
std::string check_mtl(ByteView file, const std::string& name, Reading& reading);

}  // namespace sunder::io::detail
