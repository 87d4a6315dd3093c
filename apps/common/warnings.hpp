// What a person should know of a bake that succeeded.
#pragma once

#include "common/job.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace sunder::app {

struct Wording {
    std::string_view key;   ///< In JSON.
    std::string_view text;  ///< For a person.
};

Wording wording_of(Shortfall shortfall);

/// What the reader left out, and why there are fewer pieces than were asked for.
std::vector<std::string> warnings_of(const Baked& baked);
void print_warnings(const Baked& baked);

}  // namespace sunder::app
