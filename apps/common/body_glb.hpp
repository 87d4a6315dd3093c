// A damaged body as a GLB.
#pragma once

#include "script/player.hpp"

#include <sunder/io/asset_file.hpp>

#include <filesystem>

namespace sunder::app {

/// A rigid body for each island, with its fragments at rest and in their loose form, and then one for each plug. A plug
/// takes a fragment number and an island past those of all the fragments.
Status write_body(const std::filesystem::path& path, const script::Player& player, const io::SourceNotes& notes);

}  // namespace sunder::app
