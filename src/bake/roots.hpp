// The first stage of fracture: divides the repaired subject into the root pieces of the hierarchy, and cuts the
// options' bores through them.
#pragma once

#include <sunder/report.hpp>

#include "base/workers.hpp"
#include "fracture/bore.hpp"
#include "repair/repair.hpp"

namespace sunder::detail {

/// The pieces that the hierarchy starts from. They are the supplied cells in their order if there are any, or else a
/// character's limbs, or else the subject's separate components. The kept parts come after those.
///
/// It also sets the context's `piece_count` and `typical_matter`, and the clusters of the subject's shells.
Result<Array<Piece>> make_roots(Repaired repaired, Subject& subject, CutContext& context, BakeReport& report,
                                const Workers& workers, Memory* scratch);

/// Applies the options' bores in order. A root that is hit is replaced by what is left of it, which become roots too.
Status bore_roots(Array<Piece>& roots, Array<Ejected>& ejecta, const CutContext& context, const Workers& workers,
                  ScratchPool& pool);

}  // namespace sunder::detail
