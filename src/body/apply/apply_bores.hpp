// Applying an edit's bores. Each fragment is drilled by all that may cross it, and is replaced once.
#pragma once

#include "body/apply/journal.hpp"

namespace sunder::detail {

/// Returns the edit's keeper or, if that was replaced, its heaviest child. It fails, with nothing changed, if the
/// shards would exceed the body's budget.
Result<Index> apply_bores(BodyData& body, const EditRecord& edit, Journal& journal, Memory* scratch);

}  // namespace sunder::detail
