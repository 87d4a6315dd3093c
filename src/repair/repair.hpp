// Mesh repair: turns any triangle soup into closed, outward-facing shells, and sheets for what encloses nothing.
#pragma once

#include <sunder/report.hpp>

#include "base/workers.hpp"
#include "subject/subject.hpp"

namespace sunder::detail {

struct Repaired {
    Solid breakable;                 ///< All that may be cut. Empty if every part is `Role::kept`.
    Array<Solid> kept;               ///< One for each group of kept parts.
    std::uint64_t source_print = 0;  ///< The fingerprint of the subject's source.
};

/// Fills in the subject and the report, and returns the solids in scratch memory. The input must be valid. No triangle
/// with area is dropped, and a position moves only to be welded to another across a hairline gap.
Result<Repaired> repair_parts(std::span<const Part> parts, const BakeOptions& options, Subject& subject,
                              BakeReport& report, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
