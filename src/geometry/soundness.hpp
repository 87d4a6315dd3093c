#pragma once

#include "geometry/solid.hpp"

#include <cstdint>

namespace sunder::detail {

/// Tells whether solids from outside keep the promises that the cutter relies on: each is closed, its caps' outlines
/// are too, and each point is used by exactly one shell.
///
/// Each point's number is given a random place in a plane. Whatever is closed then sweeps no area there.
class SoundnessCheck {
public:
    /// `salt` must be such that no solid could be fitted to it. The table of exact cells is empty.
    SoundnessCheck(const ShellTable& table, std::uint64_t salt, Memory* scratch);

    /// Its indices must be in range.
    bool passes(const Solid& solid);

private:
    ShellTable table_;
    bool is_one_solid_shell_;  ///< With no face left out.
    std::uint64_t salt_;
    Array<std::uint64_t> xs_;
    Array<std::uint64_t> ys_;
    Array<Index> owners_;  ///< The shell of each point of the solid in hand.
};

}  // namespace sunder::detail
