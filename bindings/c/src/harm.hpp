// Blows and cuts, which are one struct each in C and a variant in C++.
#pragma once

#include <sunder/c/blow.h>
#include <sunder/c/cut.h>
#include <sunder/blow.hpp>
#include <sunder/cut.hpp>

#include <vector>

namespace sunder::c {

Blow blow_of(const sunder_blow* given);
Cut cut_of(const sunder_cut* given);
std::vector<Bore> bores_of(const sunder_cut* first, std::uint32_t count);
StrikeOptions strike_options_of(const sunder_strike_options* given);

}  // namespace sunder::c
