// What KHR_meshopt_compression adds to the older extension: version 1 of the attribute stream, and the colour filter.
// They follow that extension's specification, since the meshoptimizer that systems ship is older than it.
#pragma once

#include "files.hpp"

#include <span>

namespace sunder::io::detail {

inline constexpr unsigned char meshopt_version_1_header = 0xA1;

/// Fills `out` with elements of `stride` bytes, which is a multiple of 4 up to 256. Refuses a stream that is damaged.
void decode_meshopt_attributes(ByteView stream, std::size_t stride, std::span<unsigned char> out);

/// From luma, two chromas and alpha to RGBA, with components of 8 bits if `stride` is 4, or of 16 if it is 8.
void undo_meshopt_color_filter(std::span<unsigned char> elements, std::size_t stride);

[[noreturn]] void refuse_damaged_meshopt();

}  // namespace sunder::io::detail
