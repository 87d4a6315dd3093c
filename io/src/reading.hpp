// What every step of reading one model shares.
#pragma once

#include "files.hpp"
#include "limits.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace sunder::io::detail {

struct Reading {
    Folders folders;
    std::uint64_t max_nodes = 0;  ///< As in `ReadOptions`.
    Budget budget{};
    std::vector<std::string> warnings{};

    /// Says each thing once, and stops at a number that a person might still read.
    void warn(const std::string& warning) {
        constexpr std::size_t most = 100;
        const bool is_new = std::find(warnings.begin(), warnings.end(), warning) == warnings.end();
        if (is_new && warnings.size() < most) warnings.push_back(warning);
    }

    void warn_of_points_or_lines() { warn("points and lines are left out, since they have no surface"); }
};

}  // namespace sunder::io::detail
