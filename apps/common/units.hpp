// Telling from a model's size that it is not in metres.
#pragma once

#include "script/recipe.hpp"

#include <sunder/report.hpp>

#include <optional>
#include <string>

namespace sunder::app {

/// A warning that names --scale, or nothing if the size is likely. A scale of 1 that was asked for vouches for it.
std::optional<std::string> doubt_units(const BakeReport& report, bool has_rig, const script::BakeRequest& request);

}  // namespace sunder::app
