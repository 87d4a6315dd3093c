// What must be true of a body between edits, as assertions. Builds with `NDEBUG` check none of it.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Asserts that the tables agree with each other, and that the islands are exactly what unbroken bonds hold together.
///
/// That looks at the whole body. So that a game's debug build stays playable, a large body is checked only when its
/// count of edits is a power of two.
void assert_invariants(const BodyData& body);

}  // namespace sunder::detail
