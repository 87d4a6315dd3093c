#pragma once

#include "body/apply/journal.hpp"

namespace sunder::detail {

/// Parts each island of `Workspace::seeds` into what unbroken bonds still hold together, and empties the seeds. Every
/// part must have a seed. One part keeps the id: anchored before loose, then that of `keeper`, then the heaviest, then
/// that with the lowest fragment. The others take the next ids, by their lowest fragment.
///
/// It searches from all seeds in turn, and stops when only one search has not run out or met another. So it costs what
/// comes off, and not what stays.
void split_islands(BodyData& body, Index keeper, Journal& journal);

}  // namespace sunder::detail
