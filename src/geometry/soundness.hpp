// Validates solids that were loaded from stored bytes, in linear time, before the cutter is trusted with them.
#pragma once

#include "geometry/solid.hpp"

#include <cstdint>

namespace sunder::detail {

/// Checks the invariants that the cutter relies on: the solid is closed, each cap's outline is closed, and each point
/// is used by exactly one shell.
///
/// The test for closure is randomised. Each point index is given random 2D coordinates, modulo 2^64. The signed areas
/// of a closed surface's faces then sum to exactly zero, and those of an open one almost surely do not.
class SoundnessCheck {
public:
    /// `salt` seeds the coordinates, and must be something that a forged solid cannot be fitted to. To check convex
    /// cells, pass an empty table.
    SoundnessCheck(const ShellTable& table, std::uint64_t salt, Memory* scratch);

    /// The caller must already have checked that the solid's indices are in range.
    bool passes(const Solid& solid);

private:
    ShellTable table_;
    bool is_one_solid_shell_;  ///< There is one shell, it is no sheet, and every source face belongs to it.
    std::uint64_t salt_;
    Array<std::uint64_t> xs_;
    Array<std::uint64_t> ys_;
    Array<Index> owners_;  ///< The shell of each point of the current solid.
};

}  // namespace sunder::detail
