// A hash that cannot be worked out without its key: SipHash-2-4, of Aumasson and Bernstein (2012).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sunder::detail {

/// The key is the little-endian bytes of `low`, and then of `high`.
std::uint64_t keyed_hash(std::span<const std::byte> bytes, std::uint64_t low, std::uint64_t high);

}  // namespace sunder::detail
