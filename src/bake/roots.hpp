#pragma once

#include <sunder/report.hpp>

#include "bake/mend.hpp"
#include "bake/piece.hpp"
#include "bake/workers.hpp"

namespace sunder::detail {

/// The pieces that the hierarchy starts from: the supplied cells in their order, or else the subject's loose parts;
/// and after them, the kept parts. It sets the context's counts and the subject's clusters.
Result<Array<Piece>> make_roots(Mended mended, Subject& subject, BakeContext& context, BakeReport& report,
                                const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
