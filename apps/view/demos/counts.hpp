// What several demos say of their stage, and how they step through an option's values.
#pragma once

#include "view/demos/viewer.hpp"

#include <algorithm>
#include <iterator>

namespace sunder::app::view {

/// "34 fragments in 3 islands", over all the actors.
std::string count_fragments(const Viewer& viewer);
/// "6 open wounds   120 stains   4 pools".
std::string count_blood(const Viewer& viewer);

/// The first of some ascending values that is above this one, or else the first of all.
template <class Values, class Value>
Value next_of(const Values& values, Value now) {
    for (const Value step : values) {
        if (step > now) return step;
    }
    return values.front();
}

}  // namespace sunder::app::view
