// Blows, cuts and harm, which are one struct each in C and a variant in C++.
#pragma once

#include <sunder/c/blow.h>
#include <sunder/c/cut.h>
#include <sunder/c/harm.h>
#include <sunder/blow.hpp>
#include <sunder/cut.hpp>
#include <sunder/harm.hpp>

#include <vector>

namespace sunder::c {

Blow blow_of(const sunder_blow* given);
Cut cut_of(const sunder_cut* given);
std::vector<Bore> bores_of(const sunder_cut* first, std::uint32_t count);
Harm harm_of(const sunder_harm* given);
Bullet bullet_of(const sunder_harm* given);
StrikeOptions strike_options_of(const sunder_strike_options* given);

}  // namespace sunder::c
