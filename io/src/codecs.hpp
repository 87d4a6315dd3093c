// Decoding and encoding images, and inflating zlib streams. This is the one file that stb is compiled into.
#pragma once

#include "files.hpp"

#include <sunder/io/materials.hpp>

#include <optional>
#include <span>

namespace sunder::io::detail {

/// By the header alone. Nothing if it is no image that can be decoded.
std::optional<std::uint64_t> pixel_count(ByteView encoded);

/// Nothing if it is damaged.
std::optional<Image> decode_rgba(ByteView encoded);

/// An opaque image of at most 256 colours gets a palette.
Bytes encode_png(const Image& image);

/// False unless the stream fills `out` exactly.
bool inflate(ByteView stream, std::span<unsigned char> out);

}  // namespace sunder::io::detail
