// A snapshot as bytes, in the container of `serial/sections.hpp`. docs/formats.md describes it.
// A save is a snapshot with one more section, which holds the asset.
#pragma once

#include "body/state/body_data.hpp"
#include "serial/sections.hpp"

#include <memory>

namespace sunder::detail {

/// `asset_bytes` are those of `Asset::save`, or none.
void write_snapshot(const BodyData& body, std::span<const std::byte> asset_bytes, std::vector<std::byte>& out);

/// Checks the header and the checksums. It refers to the bytes.
Result<SectionReader> open_snapshot(std::span<const std::byte> bytes);

/// Empty unless the snapshot is a save.
std::span<const std::byte> asset_bytes_of(const SectionReader& snapshot);

using OwnedBodyData = std::unique_ptr<BodyData, decltype(&BodyData::destroy)>;

/// Of any version. `memory` is as in `BodyOptions`.
Result<OwnedBodyData> read_snapshot(SectionReader& sections, const Asset& asset, Memory* memory);

}  // namespace sunder::detail
