// The last step of repair: building the `Solid` that will be cut from the repaired shells.
#pragma once

#include "repair/soup.hpp"
#include "subject/subject.hpp"

namespace sunder::detail {

/// Builds one solid from all the shells. A position that two shells share becomes a separate point in each. Patches are
/// numbered in order, after the source's triangles. It also sets `SourceTriangle::moves_apart`.
Solid join_shells(std::span<const ShellDraft> shells, const Soup& soup, Source& source, Memory* scratch);

}  // namespace sunder::detail
