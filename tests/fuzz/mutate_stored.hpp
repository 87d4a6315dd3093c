// Mutations of stored things that keep their length.
#pragma once

#include "fuzz/target.hpp"

namespace sunder::test {

/// Most of a stored thing is lengths and arrays, which an insertion only spoils. This changes values in place.
Bytes change_in_place(Input input, std::uint32_t seed);

/// The same within one section of a container. Each is as likely as any other, so that the small ones get their turn.
Bytes change_one_section(Input input, std::uint32_t seed);

}  // namespace sunder::test
