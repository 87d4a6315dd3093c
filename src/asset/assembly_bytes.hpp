// The section MODS of a stored assembly: each distinct module as a stored asset, their placements, the space that they
// share and the bonds between them. Loading places the modules again, and measures nothing.
#pragma once

#include "asset/asset_data.hpp"
#include "serial/bytes.hpp"

namespace sunder::detail {

using SaveModule = void (*)(const AssetData& data, std::vector<std::byte>& out);
using LoadModule = Result<Asset> (*)(std::span<const std::byte> bytes, Memory* memory);

void write_modules(ByteWriter& bytes, const AssetData& assembly, SaveModule save);

/// Unsound bytes fail the reader. It returns any error from loading or placing a module.
Status read_modules(ByteReader& bytes, AssetData& assembly, LoadModule load, Memory* memory);

}  // namespace sunder::detail
