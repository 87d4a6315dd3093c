// Closes open shells so that the subject still looks as it did, and leaves as sheets those that cannot be closed so.
#pragma once

#include "repair/sight.hpp"

namespace sunder::detail {

/// Takes surveyed shells. Each solid one that has a rim ends with patches, as a sheet, or as part of another shell to
/// which a band has joined it. One may still be inside out if it cannot be seen, since it may be a cavity.
void close_shells(std::span<ShellDraft> shells, Soup& soup, Sight& sight, Memory* scratch);

}  // namespace sunder::detail
