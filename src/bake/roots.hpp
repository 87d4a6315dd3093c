// The first stage of fracture: divides the repaired subject into the root pieces of the hierarchy, and cuts the
// options' bores through them.
#pragma once

#include <sunder/report.hpp>

#include "bake/fracture_plan.hpp"
#include "base/workers.hpp"
#include "fracture/bore.hpp"

namespace sunder::detail {

/// The pieces that the hierarchy starts from. They are the supplied cells in their order if there are any, or else a
/// character's limbs, or the bricks or planks that it is built of, or its separate components. The kept parts come
/// last.
///
/// None has two materials, unless it is kept. This takes the plan's solids, and sets the clusters of the shells.
Result<Array<Piece>> make_roots(FracturePlan& plan, Array<Solid> kept, Subject& subject, const CutContext& context,
                                BakeReport& report, const Workers& workers, Memory* scratch);

/// Applies the options' bores in order. A root that is hit is replaced by what is left of it, which become roots too.
Status bore_roots(Array<Piece>& roots, Array<Ejected>& ejecta, const CutContext& context, const Workers& workers,
                  ScratchPool& pool);

}  // namespace sunder::detail
