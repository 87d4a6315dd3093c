// One round of the soak: a bake, then blows and cuts, audited at every step.
#pragma once

#include "soak/subjects.hpp"

#include <cstdint>

namespace sunder::test {

struct SoakCounts {
    std::uint64_t bakes = 0;
    std::uint64_t cuts = 0;    ///< Live cuts that changed the body.
    std::uint64_t misses = 0;  ///< Those that changed nothing.
    std::uint64_t blows = 0;   ///< With refinements, anchorings and releases.
    std::uint64_t pieces = 0;  ///< Fragments and plugs that were audited.
};

/// Cuts until `cut_count` have changed the body, or it will take no more. Throws at the first fault.
/// With `has_harm`, some of the cuts are harm in joules.
void soak_round(NamedSubject subject, Dice& dice, std::uint32_t cut_count, bool has_harm, SoakCounts& counts);

}  // namespace sunder::test
