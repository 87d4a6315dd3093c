// Hollowing: gives each shell whose style has `hollow` an inner wall at that depth.
#pragma once

#include "base/workers.hpp"
#include "subject/subject.hpp"

namespace sunder::detail {

/// Fails if a part's wall is too thin, beside the subject, for floats to keep it apart from the skin.
Status check_wall_thickness(const Subject& subject);

/// Takes the solid of all the shells, before any cut. The skin is left as it is. A sheet that gains a wall is no longer
/// a sheet, and an open shell that gains one loses its patches. A closed shell that gains one has its depth as its
/// `Shell::thickness`.
void hollow_shells(Solid& whole, Subject& subject, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
