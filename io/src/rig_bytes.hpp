// A rig as a block of an asset's attachment. docs/models.md gives the layout.
#pragma once

#include "files.hpp"

#include <sunder/io/rig.hpp>

namespace sunder::io::detail {

Bytes encode_rig(const Rig& rig);

/// Refuses bytes that are cut short or run on, and what `validate` does.
Rig decode_rig(ByteView bytes);

}  // namespace sunder::io::detail
