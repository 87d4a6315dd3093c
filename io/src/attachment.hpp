// `SourceNotes` as the bytes of an asset's attachment. docs/models.md gives the layout.
#pragma once

#include "files.hpp"

#include <sunder/io/asset_file.hpp>

namespace sunder::io::detail {

Bytes encode_notes(const SourceNotes& notes);

/// False for no attachment, and for a game's own.
bool holds_notes(ByteView attachment);

/// Refuses notes that are malformed, or from a later release. The fragments are those of its asset.
SourceNotes decode_notes(ByteView attachment, std::span<const Fragment> fragments);

}  // namespace sunder::io::detail
