// Sets what a blast has freed flying, and adds up the energy that it spent.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Fills in `Outcome::thrown` and `energy_spent`, once the rest of the outcome is finished. `weight_before` is what the
/// edit's island weighed.
void list_throws(const BodyData& body, const EditRecord& edit, std::uint64_t weight_before, Outcome& out);

}  // namespace sunder::detail
