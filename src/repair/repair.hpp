// From any triangles to closed shells and sheets.
#pragma once

#include <sunder/report.hpp>

#include "base/workers.hpp"
#include "subject/subject.hpp"

namespace sunder::detail {

struct Repaired {
    Solid breakable;                 ///< Empty if everything is kept.
    Array<Solid> kept;               ///< One for each group.
    std::uint64_t source_print = 0;  ///< The fingerprint of the subject's source.
};

/// Fills in the subject and the report, and returns its solids in scratch memory. The input must be valid.
/// No triangle with area is dropped, and no position moves but to join another within 1e-6 of the diagonal.
Result<Repaired> repair_parts(std::span<const Part> parts, const BakeOptions& options, Subject& subject,
                              BakeReport& report, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
