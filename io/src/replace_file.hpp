// Writing a file so that a failure leaves no half of it and harms no old one.
#pragma once

#include "files.hpp"

#include <filesystem>
#include <vector>

namespace sunder::io::detail {

/// Writes the pieces in order to a new file beside `path`, and then renames it. A link is followed, and a device or
/// a pipe is written to directly, since renaming would replace it.
void replace_file(const std::filesystem::path& path, const std::vector<ByteView>& pieces);

}  // namespace sunder::io::detail
