// Files that are not what their names say.
#pragma once

#include "files.hpp"

#include <string_view>

namespace sunder::io::detail {

/// For a file that could not be read: refuses it by what it really is, if its first bytes tell. They are only a hint,
/// since a binary STL file may begin with anything. `extension` is in lower case, with its dot.
void refuse_if_mistaken(const InputFile& file, std::string_view extension);

}  // namespace sunder::io::detail
