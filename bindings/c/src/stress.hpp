// The options of the calls that solve for stress, as the core takes them.
#pragma once

#include <sunder/c/stress.h>
#include <sunder/stress.hpp>

#include <vector>

namespace sunder::c {

// Each fills `loads`, which the options then point into.
StressOptions stress_options_of(const sunder_stress_options* given, std::vector<Load>& loads);
SettleOptions settle_options_of(const sunder_settle_options* given, std::vector<Load>& loads);

}  // namespace sunder::c
