#pragma once

#include <sunder/report.hpp>

#include "base/workers.hpp"
#include "fracture/bore.hpp"
#include "repair/repair.hpp"

namespace sunder::detail {

/// The pieces that the hierarchy starts from: the supplied cells in their order, or else the subject's loose parts;
/// and after them, the kept parts. It sets the context's counts and the subject's clusters.
Result<Array<Piece>> make_roots(Repaired repaired, Subject& subject, CutContext& context, BakeReport& report,
                                const Workers& workers, Memory* scratch);

/// Applies the options' bores in order. Shards take their root's place.
Status bore_roots(Array<Piece>& roots, Array<Ejected>& ejecta, const CutContext& context, const Workers& workers,
                  ScratchPool& pool);

}  // namespace sunder::detail
