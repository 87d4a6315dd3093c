// Voronoi fracture.
#pragma once

#include <sunder/report.hpp>
#include <sunder/result.hpp>

#include "base/workers.hpp"
#include "piece/piece.hpp"

namespace sunder::detail {

/// Cuts some roots of `pieces` by the Voronoi cells of the sites, as one step of the hierarchy. Each root's children
/// are in the order of their sites. The result says why there are fewer pieces than sites, if there are.
Result<Shortfall> cut_by_sites(Array<Piece>& pieces, std::span<const Index> roots, const CutContext& context,
                               const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
