// Applying a slice or a burst: the fragments are carved by the edit's planes, and shards take their place.
#pragma once

#include "body/apply/journal.hpp"

namespace sunder::detail {

/// Returns the edit's keeper or, if that was cut, its heaviest shard. It fails, with nothing changed, if the shards
/// would exceed the body's budget.
Result<Index> apply_cut(BodyData& body, const EditRecord& cut, Journal& journal, Memory* scratch);

}  // namespace sunder::detail
