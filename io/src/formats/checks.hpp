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

}  // namespace sunder::io::detail
