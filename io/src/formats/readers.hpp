// The readers of OBJ, STL and PLY. Each adds the file's meshes to `builder`, and returns what they are drawn with.
// Each refuses a file that is malformed, truncated or past a limit.
#pragma once

#include "files.hpp"
#include "model_builder.hpp"
#include "reading.hpp"

namespace sunder::io::detail {

Appearance read_obj(const InputFile& file, Reading& reading, ModelBuilder& builder);
Appearance read_stl(const InputFile& file, Reading& reading, ModelBuilder& builder);
Appearance read_ply(const InputFile& file, Reading& reading, ModelBuilder& builder);

}  // namespace sunder::io::detail
