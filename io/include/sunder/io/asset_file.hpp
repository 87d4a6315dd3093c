// .sunder files that carry their model's materials, so that fragments can be exported with no source at hand.
#pragma once

#include <sunder/asset.hpp>
#include <sunder/io/glb.hpp>
#include <sunder/io/model.hpp>
#include <sunder/result.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace sunder::io {

struct PartNote {
    std::string name{};
    std::uint32_t triangles = 0;
    bool skinned = false;
    std::string material{};  ///< Its name, which may be empty.
    std::uint64_t tag = 0;   ///< `Part::tag`, by which a fragment names it. It is stored with a material's name.
};

/// One module of an assembly. A tag, a part's index and a cell's index each count within their module.
struct ModuleNote {
    std::string name{};            ///< Its model's.
    std::uint32_t first_part = 0;  ///< In `SourceNotes::parts`. Placements of one bake have the same.
    std::uint32_t part_count = 0;
    std::uint32_t first_cell = 0;  ///< In `SourceNotes::cell_names`.
    std::uint32_t cell_count = 0;
};

/// What an asset does not know of its source. It is stored as the asset's attachment.
struct SourceNotes {
    Model model{};          ///< Only its materials, textures and rig are stored.
    GlbOptions interior{};  ///< Only what cut faces are drawn with is stored.
    std::vector<PartNote> parts{};
    std::vector<std::string> cell_names{};
    std::vector<ModuleNote> modules{};  ///< By `Fragment::instance`. Empty unless the asset is an assembly.
};

struct StoredAsset {
    Asset asset;
    /// If the attachment is missing or is a game's own, these give plain materials and no names.
    SourceNotes notes;
};

/// Whether the path ends in .sunder, in any letter case.
bool is_asset_path(const std::filesystem::path& path);

/// An error's message starts with the file's path.
Result<StoredAsset> read_asset(const std::filesystem::path& path);

/// Both write beside `path` and then rename. Without notes, the asset keeps the attachment that it was loaded with.
Status write_asset(const std::filesystem::path& path, const Asset& asset, const SourceNotes& notes);
Status write_asset(const std::filesystem::path& path, const Asset& asset);

}  // namespace sunder::io
