// A damaged body as a GLB.
#pragma once

#include "script/player.hpp"

#include <sunder/io/asset_file.hpp>

#include <filesystem>

namespace sunder::app {

/// Every fragment by rising id, at rest and in its loose form, and then the plugs. Each plug takes a fragment number
/// and an island past those of all the fragments.
Status write_body(const std::filesystem::path& path, const script::Player& player, const io::SourceNotes& notes);

}  // namespace sunder::app
