// Classifies shells by how they nest: cavities inside other shells, and sleeves around them. Each shell is given as a
// solid of its own, indexed by shell.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// For each shell that is a cavity, the shell that contains it, and `no_index` for the others. A cavity lies inside
/// another shell of the same family, and at least one of the two faces inward. `volumes` are signed, and are zero for
/// sheets.
Array<Index> find_cavities(std::span<const Solid> shells, std::span<const double> volumes,
                           std::span<const Index> families, const ShellTable& table, Memory* scratch);

/// Those of `candidates` that wrap another shell, as clothing does: most rays cast inward from their skin hit another
/// shell first. Faces whose source is `first_patch` or higher are patches.
Array<Index> find_sleeves(std::span<const Solid> shells, std::span<const Index> candidates, Index first_patch,
                          const ShellTable& table, Memory* scratch);

}  // namespace sunder::detail
