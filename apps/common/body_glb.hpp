// A body as a GLB.
#pragma once

#include "script/player.hpp"

#include <sunder/io/asset_file.hpp>

#include <filesystem>
#include <functional>

namespace sunder::app {

/// A rigid body for each island, with its fragments at rest and in their loose form, and then one for each plug. A plug
/// takes a fragment number and an island past those of all the fragments.
Status write_body(const std::filesystem::path& path, const script::Player& player, const io::SourceNotes& notes);

/// The standing island as one rigid body, with each fragment in one colour, which is linear RGB, in place of materials.
Status write_painted_body(const std::filesystem::path& path, const Body& body,
                          const std::function<Vec3(FragmentId)>& color_of);

}  // namespace sunder::app
