// What a shell is, judged by the shells around it. Each is given as a solid of its own, by shell number.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// For each shell that is a cavity, the shell that it is a cavity of; `no_index` for the others. A cavity lies inside
/// another shell of its family and faces inward, or else the other does and the pair is inside out.
/// `volumes` are signed, and zero for sheets.
Array<Index> find_cavities(std::span<const Solid> shells, std::span<const double> volumes,
                           std::span<const Index> families, const ShellTable& table, Memory* scratch);

/// Those of `candidates` that wrap another shell: from most of their skin, looking inward, one sees another's.
/// Faces from `first_patch` on are patches.
Array<Index> find_sleeves(std::span<const Solid> shells, std::span<const Index> candidates, Index first_patch,
                          const ShellTable& table, Memory* scratch);

}  // namespace sunder::detail
